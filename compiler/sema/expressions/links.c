// Checks the uses of relations.
#include <string.h>
#include <tenet/links.h>

#include "sema/checker.h"
#include "sema/observer/observer.h"

static const ExprNode *argument(const ExprNode *call, int index) { return call->arguments.items[index].value; }

static Expr *check_entity(Checker *checker, const ExprNode *node) {
    return check_as(checker, node, basic_type(TYPE_ENTITY));
}

static bool names_relation(const Checker *checker, Name name) {
    const Symbol *symbol = name.text ? find_symbol(checker, name.text) : NULL;
    return symbol && symbol->kind == SYMBOL_RELATION;
}

static const Record *resolve_relation(Checker *checker, Name name) {
    const Symbol *symbol = resolve_symbol(checker, name, SYMBOL_RELATION, "relation");
    return symbol && symbol->is_resolved ? symbol->record : NULL;
}

static Expr *unless_an_error(Checker *checker, Expr *expr, const Record *relation) {
    FOR_EACH(Expr *, operand, expr->operands)
        if (is_error(*operand)) return error_expr(checker, expr->span);
    return relation ? expr : error_expr(checker, expr->span);
}

// ---- `a.Likes[b]` ----

Expr *check_link_data(Checker *checker, const ExprNode *node, Expr *source) {
    if (checker->constant_purpose) return reject_as_not_constant(checker, node->span);
    const Record *relation = resolve_relation(checker, node->operand->name);
    Expr *expr = new_expr(checker, EXPR_LINK, relation ? relation->type : basic_type(TYPE_ERROR), node->span, 2);
    expr->operands.items[0] = source;
    expr->operands.items[1] = check_entity(checker, node->right);
    if (!relation || relation->fields.count) return unless_an_error(checker, expr, relation);
    return reject(checker, node->span, "`%s` has no fields; to test for a link, write `linked(%s, %s, %s)`",
                  relation->declared.name, quote(checker, source->span), relation->declared.name,
                  quote(checker, node->right->span));
}

// ---- Calls ----

static const char *example_of(Builtin builtin) {
    if (builtin == BUILTIN_TARGETS) return "source, Relation";
    return builtin == BUILTIN_SOURCES ? "Relation, target" : "source, Relation, target";
}

// Its one argument that is not an entity names the relation; in `link`, it may be a value of that.
static Expr *check_operands(Checker *checker, const ExprNode *call, Builtin builtin, TypeKind result) {
    if (checker->constant_purpose) return reject_as_not_constant(checker, call->span);
    int place = builtin != BUILTIN_SOURCES;
    for (int i = 0; i < call->arguments.count; i++)
        if (i != place && names_relation(checker, bare_name(argument(call, i))) &&
            !find_binding(checker, argument(call, i)->name.text))
            return reject(checker, argument(call, i)->span, "the relation belongs elsewhere: write `%s(%s)`",
                          call->name.text, example_of(builtin));
    Expr *expr = new_expr(checker, EXPR_BUILTIN, basic_type(result), call->span, 0);
    expr->builtin = builtin;
    for (int i = 0; i < call->arguments.count; i++) {
        const ExprNode *node = argument(call, i);
        Expr *operand = NULL;
        if (i != place) {
            operand = check_entity(checker, node);
        } else if (builtin == BUILTIN_LINK) {
            observe_wanted(checker, bare_name(node), (Wanted){.likely_symbols = SYMBOL_RELATION});
            operand = require_record(checker, check_value(checker, node, NULL), RECORD_RELATION);
            expr->relation = operand->type->record;
        } else if (node->kind == NODE_NAME) {
            expr->relation = resolve_relation(checker, node->name);
        } else if (node->kind != NODE_ERROR) {
            reject(checker, node->span, "expected the name of a relation, as in `%s(%s)`", call->name.text,
                   example_of(builtin));
        }
        if (operand) PUSH(checker->arena, expr->operands, operand);
    }
    return unless_an_error(checker, expr, expr->relation);
}

Expr *check_link_call(Checker *checker, const ExprNode *call, Builtin builtin, bool is_expected) {
    Expr *expr = check_operands(checker, call, builtin, builtin == BUILTIN_LINKED ? TYPE_BOOL : TYPE_VOID);
    if (is_error(expr) || is_expected || (builtin != BUILTIN_TARGETS && builtin != BUILTIN_SOURCES)) return expr;
    Expr *error = reject(checker, call->span, "`%s` is not a value; it belongs in `for ... in`, `len` or `first`",
                         call->name.text);
    advise(checker, "to test for one link, write `linked(source, %s, target)`", expr->relation->declared.name);
    return error;
}

bool names_ends(const char *name) { return strcmp(name, "targets") == 0 || strcmp(name, "sources") == 0; }

Expr *check_ends(Checker *checker, const ExprNode *node, TypeKind result, Span span) {
    node = without_parentheses(node);
    const char *name = node->kind == NODE_CALL ? node->name.text : "";
    const BuiltinCall *builtin = names_ends(name) ? find_builtin(checker, name) : NULL;
    if (!builtin) return NULL;
    Expr *ends = check_builtin(checker, builtin, node, basic_type(TYPE_VOID));
    if (is_error(ends)) return ends;
    ends->type = basic_type(result);
    ends->span = span;
    if (result == TYPE_VOID)
        checker->program->link_cursor = array_type(checker, basic_type(TYPE_U64), TN_LINK_CURSOR_WORDS, span);
    return ends;
}
