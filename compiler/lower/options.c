// The routines from which a contest works out a rule's options. tn_rule_options says what each gives.
#include <math.h>

#include "lower/code.h"
#include "sema/walk.h"

static Builder *begin(Lowering *lowering, const Rule *rule, const char *option, TypeKind result) {
    const char *name = name_in_ruleset(lowering, rule->ruleset, rule->declared.name, "rule", rule->id);
    Builder *b = begin_routine(lowering, arena_format(lowering->arena, "%s_%s", name, option), basic_type(result),
                               rule->declared.span);
    b->routine->kind = ROUTINE_OF_QUERY;
    b->routine->rule = rule;
    b->in_criterion = true;
    add_query_parameter(b, rule->ruleset);
    const IrVariable *holder =
        add_parameter(b, rule->holder ? rule->holder->declared.name : "holder", basic_type(TYPE_ENTITY));
    if (rule->holder) bind_local(b, rule->holder, holder);
    b->roll = add_parameter(b, "roll", basic_type(TYPE_U64));
    return b;
}

static IrExpr *real(Builder *b, double value) {
    return ir_scalar(b->arena, basic_type(TYPE_F64), (Scalar){.real = value});
}

// Where it is missing, the routine returns `otherwise`.
static IrExpr *lower_present(Builder *b, const Expr *option, IrExpr *otherwise) {
    Value value = lower_expr(b, option);
    if (value.present) return_if(b, ir_not(b->arena, value.present), otherwise);
    return value.expr;
}

static const IrRoutine *lower_utility(Lowering *lowering, const Rule *rule) {
    Builder *b = begin(lowering, rule, "utility", TYPE_F64);
    add_return(b, ir_convert(b->arena, lower_present(b, rule->utility, real(b, NAN)), b->routine->result));
    return end_routine(b);
}

static const IrRoutine *lower_odds(Lowering *lowering, const Rule *rule) {
    Builder *b = begin(lowering, rule, "odds", TYPE_F64);
    if (rule->title && !rule->title->is_constant) lower_present(b, rule->title, real(b, 0));
    FOR_EACH(const Limit, limit, rule->limits)
        if (limit->computed) lower_present(b, limit->computed, real(b, 0));
    add_return(b, rule->computed_odds
                      ? ir_convert(b->arena, lower_present(b, rule->computed_odds, real(b, 0)), b->routine->result)
                      : real(b, rule->odds));
    return end_routine(b);
}

static const IrRoutine *lower_title(Lowering *lowering, const Rule *rule) {
    Builder *b = begin(lowering, rule, "title", TYPE_VOID);
    IrVariable *title = add_parameter(b, "title", rule->title->type);
    title->is_reference = title->is_result = true;
    assign_if_present(b, ir_variable(b->arena, title), lower_expr(b, rule->title));
    return end_routine(b);
}

const IrRoutine *lower_cooldown(Lowering *lowering, const Rule *rule, const Expr *seconds) {
    Builder *b = begin(lowering, rule, "cooldown", TYPE_F64);
    add_return(b, lower_present(b, seconds, real(b, 0)));
    return end_routine(b);
}

void lower_options(Lowering *lowering, const Rule *rule, RuleImage *image) {
    if (rule->utility) image->utility = lower_utility(lowering, rule);
    if (rule->computed_odds || has_computed_cooldown(rule) || (rule->title && !rule->title->is_constant))
        image->odds = lower_odds(lowering, rule);
    if (rule->title) image->title = lower_title(lowering, rule);
}
