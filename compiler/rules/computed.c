#include "rules/computed.h"

#include "sema/builtins.h"
#include "sema/program.h"
#include "sema/spelling.h"

// ---- When a value is missing ----

static bool is_arithmetic(const Expr *expr) {
    return expr->kind == EXPR_CONVERT || expr->kind == EXPR_ARITHMETIC ||
           (expr->kind == EXPR_UNARY && expr->op != OP_NOT) || is_mathematics(expr);
}

// Such a test is false where its operands are missing.
static bool is_test(const Expr *expr) {
    return expr->kind == EXPR_COMPARE || expr->kind == EXPR_AND || expr->kind == EXPR_OR || expr->kind == EXPR_HAS ||
           expr->kind == EXPR_CRITERION;
}

static bool may_refuse(const Function *function) {
    FOR_EACH(Local *, parameter, function->parameters)
        if ((*parameter)->filter) return true;
    return function->is_extern || function->is_recursive || (function->body.effects & EFFECT_FAULTS);
}

static bool find_needs_of_code(Facts *facts, const Expr *expr, const Local *holder, FactList *needed) {
    FactList of_branches = {0};
    switch (expr->kind) {
    case EXPR_COUNT: return true;
    case EXPR_FIELD:
    case EXPR_RECORD: return find_needs_of_operands(facts, expr, holder, needed);
    case EXPR_CALL: return find_needs_of_operands(facts, expr, holder, needed) && !may_refuse(expr->function);
    case EXPR_INDEX: return find_needs_of_operands(facts, expr, holder, needed) && expr->operands.items[0]->type->index;
    case EXPR_CONDITIONAL: return find_needs_of_operands(facts, expr, holder, &of_branches) && !of_branches.count;
    default: return is_test(expr);
    }
}

bool find_needed_facts(Facts *facts, const Expr *expr, const Local *holder, FactList *needed) {
    if (expr->is_constant || (expr->kind == EXPR_FALLBACK && LAST(expr->operands)->is_constant)) return true;
    Fact *fact = fact_of_expr(facts, expr, holder);
    if (fact && (fact->may_be_missing || fact->is_guarded)) PUSH(facts->arena, *needed, fact);
    if (fact) return true;
    if (is_arithmetic(expr)) return find_needs_of_operands(facts, expr, holder, needed);
    return may_derive(facts) && find_needs_of_code(facts, expr, holder, needed);
}

bool find_needs_of_operands(Facts *facts, const Expr *expr, const Local *holder, FactList *needed) {
    FOR_EACH(Expr *, operand, expr->operands)
        if (!find_needed_facts(facts, *operand, holder, needed)) return false;
    return true;
}

// ---- What an integer can be ----

static Key select_key(Builtin selection, Key a, Key b) { return (a > b) == (selection == BUILTIN_MAX) ? a : b; }

static KeyRange select_range(Builtin selection, KeyRange a, KeyRange b) {
    return (KeyRange){select_key(selection, a.low, b.low), select_key(selection, a.high, b.high)};
}

static KeyRange bounds_of(const Expr *expr) {
    KeyRange all = keys_of_type(expr->type);
    Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_LITERAL)
        return (KeyRange){key_of(expr->type, expr->scalar), key_of(expr->type, expr->scalar)};
    if (expr->kind == EXPR_COUNT) return (KeyRange){key_of(expr->type, (Scalar){0}), all.high};
    if (expr->kind != EXPR_BUILTIN) return all;
    if (expr->builtin == BUILTIN_CLAMP) {
        KeyRange low = bounds_of(operands[1]);
        KeyRange high = bounds_of(operands[2]);
        return low.high <= high.low ? (KeyRange){low.low, high.high} : all;
    }
    if (expr->builtin != BUILTIN_MIN && expr->builtin != BUILTIN_MAX) return all;
    KeyRange bounds = bounds_of(operands[0]);
    for (int i = 1; i < expr->operands.count; i++) bounds = select_range(expr->builtin, bounds, bounds_of(operands[i]));
    return bounds;
}

// ---- Identity ----

static void spell_name(void *bytes, const Expr *expr) {
    if (expr->kind == EXPR_LOCAL) spell_address(bytes, expr->local);
    if (expr->kind == EXPR_CRITERION) spell_address(bytes, expr->criterion);
    if (expr->kind == EXPR_ROLL) spell_address(bytes, expr->roll.holder);
}

const void *identity_of_value(Facts *facts, const Expr *expr) {
    Text *bytes = &facts->spelling;
    bytes->arena = facts->arena;
    Speller speller = {bytes, &facts->spellings, &facts->constant_spellings, bytes, spell_name, NULL};
    spell_expr(&speller, expr);
    return finish_spelling(&speller, 0);
}

Fact *fact_of_computed(Facts *facts, const Expr *expr, const Local *holder) {
    if (expr->type->kind == TYPE_BOOL || type_is_compound(expr->type) || !may_derive(facts)) return NULL;
    const void *identity = identity_of_value(facts, expr);
    Fact *fact = map_get(&facts->roots, identity);
    if (fact) return fact;

    FactList needs = {0};
    bool needs_no_more = find_needed_facts(facts, expr, holder, &needs);
    fact = add_fact(facts, FACT_COMPUTED, NULL, expr->type, "");
    map_put(facts->arena, &facts->roots, identity, fact);
    fact->needs = needs;
    fact->is_guarded = needs.count > 0;
    fact->may_be_missing = !needs_no_more;
    if (type_is_integer(expr->type)) {
        KeyRange *bounds = NEW(facts->arena, KeyRange);
        *bounds = bounds_of(expr);
        cut_fact(facts, fact, *bounds);
        fact->bounds = bounds;
    }
    return fact;
}
