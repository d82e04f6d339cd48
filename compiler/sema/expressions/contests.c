// Checks `any`, `top` and `run`, and the rules that code names: as choices, and for their history.
#include <string.h>

#include "base/limits.h"
#include "sema/checker.h"
#include "sema/choices.h"
#include "sema/fold.h"
#include "sema/observer/observer.h"

static const ExprNode *argument(const ExprNode *call, int index) { return call->arguments.items[index].value; }

// ---- `any` ----

bool is_any(const Checker *checker, const ExprNode *node) {
    node = without_parentheses(node);
    return node->kind == NODE_CALL && strcmp(node->name.text, "any") == 0 && find_builtin(checker, node->name.text);
}

// Any other single argument is a term of a filter.
static bool is_sequence(const Checker *checker, const ExprNode *node) {
    node = without_parentheses(node);
    if (node->kind == NODE_UNARY || node->kind == NODE_CHAIN) return false;
    if (node->kind != NODE_NAME || find_binding(checker, node->name.text)) return true;
    const Symbol *symbol = find_symbol(checker, node->name.text);
    return symbol && symbol->kind == SYMBOL_CONSTANT;
}

Expr *check_any(Checker *checker, const ExprNode *call) {
    Expr *expr = new_expr(checker, EXPR_ANY, basic_type(TYPE_ENTITY), call->span, 0);
    if (call->arguments.count == 1)
        observe_wanted(checker, bare_name(argument(call, 0)), (Wanted){.kind = WANTED_CROWD});
    if (call->arguments.count > 1 || call->arguments.items->name.text || !is_sequence(checker, argument(call, 0))) {
        expr->search.filter = check_filter(checker, &call->arguments, call->span);
        return expr;
    }
    const ExprNode *node = argument(call, 0);
    Expr *crowd = check_ends(checker, node, TYPE_VOID, node->span);
    if (!crowd) crowd = check_value(checker, node, NULL);
    if (is_error(crowd)) return crowd;
    if (crowd->type->kind != TYPE_VOID && element_type(crowd->type) != basic_type(TYPE_ENTITY))
        return reject(checker, node->span,
                      "`any` needs a filter, a list or an array of entities, `targets` or `sources`, but this is `%s`",
                      crowd->type->name);
    PUSH(checker->arena, expr->operands, crowd);
    return expr;
}

// ---- `top` and `run` ----

static bool is_query(const Checker *checker, const ExprNode *node) {
    const Symbol *symbol = node->kind == NODE_CALL ? find_symbol(checker, node->name.text) : NULL;
    return symbol && symbol->kind == SYMBOL_RULESET;
}

static bool is_query_first(const Checker *checker, const ExprNode *call) {
    return is_query(checker, argument(call, 0)) && !is_query(checker, argument(call, 1));
}

Expr *check_top(Checker *checker, const ExprNode *call) {
    if (is_query_first(checker, call))
        return reject(checker, call->span, "the number of offers comes first, as in `top(3, %s(...))`",
                      argument(call, 0)->name.text);
    int32_t count = check_i32_constant(checker, argument(call, 0), "the number of offers", 1, 0);
    Expr *query = check_query(checker, argument(call, 1), EXPR_SCORE, "top");
    if (count > MAX_OFFERS)
        report(checker->context, CODE_LIMIT, argument(call, 0)->span, "`top` gives at most %d offers", MAX_OFFERS);
    if (!count || count > MAX_OFFERS || is_error(query)) return error_expr(checker, call->span);
    Expr *expr =
        new_expr(checker, EXPR_TOP, list_type(checker, choice_type(checker), count, call->span), call->span, 1);
    expr->operands.items[0] = query;
    query->ruleset->is_offered = true;
    return expr;
}

Expr *check_run(Checker *checker, const ExprNode *call) {
    if (is_query_first(checker, call))
        return reject(checker, call->span, "the choice comes first, as in `run(choice, %s(...))`",
                      argument(call, 0)->name.text);
    Expr *choice = check_as(checker, argument(call, 0), choice_type(checker));
    Expr *query = check_query(checker, argument(call, 1), EXPR_MATCH, "run");
    if (is_error(choice) || is_error(query)) return error_expr(checker, call->span);
    if (any_in(query))
        return reject(checker, any_in(query)->span,
                      "`run` is for one entity; in place of `any`, pass that entity, such as an offer's `chosen`");
    Expr *expr = new_expr(checker, EXPR_RUN, query->type, call->span, 2);
    expr->operands.items[0] = choice;
    expr->operands.items[1] = query;
    query->ruleset->is_offered = true;
    return expr;
}

// ---- Rules by name ----

bool resolve_rule_path(Checker *checker, const ExprNode *node, Expr *expr) {
    const ExprNode *ruleset = node->kind == NODE_FIELD ? node->operand : node;
    observe_wanted(checker, bare_name(node), (Wanted){.symbols = SYMBOL_RULESET});
    if (ruleset->kind != NODE_NAME) {
        if (ruleset->kind != NODE_ERROR) reject(checker, node->span, "expected a rule, written `Ruleset.rule`");
        return false;
    }
    const Symbol *symbol = resolve_symbol(checker, ruleset->name, SYMBOL_RULESET, "ruleset");
    if (!symbol) return false;
    expr->ruleset = symbol->ruleset;
    if (node == ruleset) return true;
    expr->rule = resolve_rule(checker, symbol, node->name);
    return expr->rule != NULL;
}

// For a name that no declaration has: a rule without its ruleset, or a variable that holds a choice.
static Expr *reject_bare_name(Checker *checker, const ExprNode *call, Name name) {
    observe_wanted(checker, name, (Wanted){.symbols = SYMBOL_RULESET});
    if (find_binding(checker, name.text))
        return reject(checker, name.span, "`%s` needs a rule, written `Ruleset.rule`, but `%s` is a variable",
                      call->name.text, name.text);
    return reject(checker, name.span, "`%s` needs a rule with its ruleset, as in `Ruleset.%s`", call->name.text,
                  name.text);
}

Expr *check_history(Checker *checker, const ExprNode *call, TypeKind result) {
    if (checker->constant_purpose) return reject_as_not_constant(checker, call->span);
    const ExprNode *node = argument(call, 0);
    if (node->kind == NODE_NAME && !find_symbol(checker, node->name.text))
        return reject_bare_name(checker, call, node->name);
    Expr *expr = new_expr(checker, EXPR_HISTORY, basic_type(result), call->span, 0);
    if (!resolve_rule_path(checker, node, expr)) return error_expr(checker, call->span);
    if (expr->rule) return expr;
    return reject(checker, node->span, "`%s` is about one rule, written `%s.rule`", call->name.text,
                  expr->ruleset->declared.name);
}

Expr *check_rule_as_choice(Checker *checker, const ExprNode *node) {
    Expr path = {0};
    if (!resolve_rule_path(checker, node, &path)) return error_expr(checker, node->span);
    Expr *title = plain_title(checker, path.rule);
    Expr *expr = new_expr(checker, EXPR_RECORD, choice_type(checker), node->span, title ? 3 : 2);
    expr->slots = NEW_ARRAY(checker->arena, int, 3);
    uint64_t key = key_of_rule(path.rule);
    Expr *values[] = {new_literal(checker, basic_type(TYPE_I32), node->span, (Scalar){.bits = (uint64_t)path.rule->id}),
                      new_literal(checker, basic_type(TYPE_U64), node->span, (Scalar){.bits = key}), title};
    static const int slots[] = {CHOICE_RULE, CHOICE_KEY, CHOICE_TITLE};
    for (int i = 0; i < COUNT_OF(values) && values[i]; i++) {
        expr->operands.items[i] = values[i];
        expr->slots[i] = slots[i];
    }
    return fold(checker->context, expr);
}
