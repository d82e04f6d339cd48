// Checks the uses of events: `send`, `post`, `unpost` and `cancel`.
#include <string.h>

#include "sema/checker.h"
#include "sema/observer/observer.h"

static bool is_event(const Expr *value) {
    return value->type->kind == TYPE_RECORD && value->type->record->kind == RECORD_EVENT;
}

// Fills in the target, if there is one, and the event, from the first `count` arguments.
static bool check_message(Checker *checker, const ExprNode *call, int count, Expr *expr) {
    Expr **operands = expr->operands.items;
    observe_wanted(checker, bare_name(call->arguments.items[count - 1].value),
                   (Wanted){.likely_symbols = SYMBOL_EVENT});
    for (int i = 0; i < count; i++) operands[i] = check_value(checker, call->arguments.items[i].value, NULL);
    if (count == 2 && is_event(operands[0])) {
        if (expr->kind == EXPR_POST && type_is_number(operands[1]->type))
            reject(checker, operands[1]->span, "the delay needs its name: `after: %s`",
                   quote(checker, operands[1]->span));
        else if (!is_error(operands[1]))
            reject(checker, operands[0]->span, "the target comes first, as in `%s(entity, %s)`", call->name.text,
                   operands[0]->type->name);
        return false;
    }
    if (count == 2) operands[0] = coerce(checker, operands[0], basic_type(TYPE_ENTITY), NULL);
    operands[count - 1] = require_record(checker, operands[count - 1], RECORD_EVENT);
    return !is_error(operands[count - 1]);
}

Expr *check_send(Checker *checker, const ExprNode *call) {
    Expr *expr = new_expr(checker, EXPR_SEND, NULL, call->span, call->arguments.count);
    if (!check_message(checker, call, call->arguments.count, expr)) return error_expr(checker, call->span);
    expr->type = LAST(expr->operands)->type;
    return expr;
}

Expr *check_post(Checker *checker, const ExprNode *call) {
    const ArgumentNode *last = &LAST(call->arguments);
    FOR_EACH(const ArgumentNode, argument, call->arguments) {
        if (!argument->name.text || (argument == last && strcmp(argument->name.text, "after") == 0)) continue;
        return reject(checker, argument->name.span,
                      "only the delay of a `post` has a name, and it comes last: `post(entity, Event, after: 2)`");
    }
    int count = call->arguments.count - (last->name.text != NULL);
    if (count == 0) return reject(checker, call->span, "`post` needs an event, as in `post(entity, Event, after: 2)`");
    if (count == 3)
        return reject(checker, last->value->span, "the delay needs its name: `after: %s`",
                      quote(checker, last->value->span));

    Expr *expr = new_expr(checker, EXPR_POST, basic_type(TYPE_VOID), call->span, call->arguments.count);
    bool is_valid = check_message(checker, call, count, expr);
    if (last->name.text) LAST(expr->operands) = check_as(checker, last->value, basic_type(TYPE_F64));
    return is_valid ? expr : error_expr(checker, call->span);
}

Expr *check_unpost(Checker *checker, const ExprNode *call) {
    Expr *expr = new_expr(checker, EXPR_UNPOST, basic_type(TYPE_VOID), call->span, call->arguments.count - 1);
    const ExprNode *event = LAST(call->arguments).value;
    if (expr->operands.count)
        expr->operands.items[0] = check_as(checker, call->arguments.items[0].value, basic_type(TYPE_ENTITY));
    if (event->kind == NODE_ERROR) return error_expr(checker, call->span);
    if (event->kind != NODE_NAME)
        return reject(checker, event->span, "`unpost` needs only the name of an event, as in `unpost(entity, Event)`");
    const Symbol *symbol = resolve_symbol(checker, event->name, SYMBOL_EVENT, "event");
    if (!symbol) return error_expr(checker, call->span);
    expr->event = symbol->record;
    return expr;
}

Stmt *check_cancel(Checker *checker, Span span) {
    const SystemBlock *block = checker->owner.block;
    if (block && block->kind == BLOCK_EVENT) return new_stmt(checker, STMT_CANCEL, span);
    reject(checker, span, "`cancel` belongs inside an event's handler");
    if (block) advise(checker, "this block has no event to cancel; to leave it, write `return;`");
    return new_stmt(checker, STMT_RETURN, span);
}
