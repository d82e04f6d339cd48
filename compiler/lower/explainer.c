// The small routines from which the runtime explains a query: one for each criterion's truth, and one for its facts.
#include <tenet/module.h>

#include "lower/code.h"
#include "rules/mentions.h"

typedef struct {
    Lowering *lowering;
    const Ruleset *ruleset;
    Explainer *explainer;
    Map numbers; // from a Criterion or a NamedCriterion to its place in the explainer
} ExplainerBuilder;

// Its parameters are the query and, if it is about a rule, the holder.
static Builder *begin(const ExplainerBuilder *builder, const char *name, TypeKind result, const Rule *rule) {
    Lowering *lowering = builder->lowering;
    name = arena_format(lowering->arena, "%s_%s", builder->ruleset->declared.name, name);
    Builder *b = begin_routine(lowering, name, basic_type(result), (Span){0});
    b->routine->kind = ROUTINE_OF_QUERY;
    b->routine->rule = rule;
    b->in_criterion = true;
    add_query_parameter(b, builder->ruleset);
    const IrVariable *holder = rule ? add_parameter(b, "holder", basic_type(TYPE_ENTITY)) : NULL;
    if (rule && rule->holder) bind_local(b, rule->holder, holder);
    return b;
}

// ---- Criteria ----

static bool looks_at(const Expr *expr, const Local *holder) {
    if (expr->kind == EXPR_LOCAL) return expr->local == holder;
    if (expr->kind == EXPR_ROLL && expr->roll.holder == holder) return true;
    FOR_EACH(Expr *, operand, expr->operands)
        if (looks_at(*operand, holder)) return true;
    return false;
}

// For a fact that is missing: writes which of its indices is out of range, if one is.
static void write_index_faults(Builder *b, Mention mention) {
    Arena *arena = b->arena;
    FOR_EACH(const Expr *, element, mention.elements) {
        Value array = lower_expr(b, (*element)->operands.items[0]);
        Value index = lower_expr(b, (*element)->operands.items[1]);
        IrExpr *is_outside = ir_not(arena, index_check(b, *element, array.expr, index.expr));
        int start = b->statements.count;
        write_text(b, INDEX_FAULT_START);
        write_value(b, index.expr, true);
        write_text(b, index_fault_end(arena, *element));
        if (type_is_list(array.type)) {
            write_value(b, length_of(b, array.expr), true);
            write_text(b, ")");
        }
        run_only_if(b, start, ir_both(arena, ir_both(arena, array.present, index.present), is_outside));
    }
}

static void write_fact(Builder *b, Mention mention, bool is_first) {
    Arena *arena = b->arena;
    Value value = lower_expr(b, mention.expr);
    bool is_presence = !shows_value(value.type) && !type_is_choice(value.type);
    const char *name = arena_format(arena, "%s%s", is_first ? "" : ", ", mention.name);
    int start = b->statements.count;
    write_text(b, arena_format(arena, "%s%s", name, is_presence ? " is present" : " = "));
    if (!is_presence) write_value(b, value.expr, true);
    if (!value.present) return;
    IrArmList arms = {0};
    PUSH(arena, arms, (IrArm){.test = value.present, .body = take_statements(b, start)});
    write_text(b, arena_format(arena, "%s is missing", name));
    write_index_faults(b, mention);
    PUSH(arena, arms, (IrArm){.body = take_statements(b, start)});
    add_if(b, arms);
}

static ExplainedCriterion explain_criterion(const ExplainerBuilder *builder, const Rule *rule,
                                            const Criterion *criterion) {
    Arena *arena = builder->lowering->arena;
    const Expr *condition = criterion->condition;
    int number = builder->explainer->criteria.count;
    ExplainedCriterion explained = {.text = criterion_text(arena, criterion),
                                    .needs_holder = rule->holder && looks_at(condition, rule->holder),
                                    .asks_host = condition->effects & EFFECT_ASKS_HOST};

    Builder *b = begin(builder, arena_format(arena, "holds_%d", number), TYPE_BOOL, rule);
    b->roll = add_parameter(b, "roll", basic_type(TYPE_U64));
    return_truth(b, condition->kind == EXPR_CRITERION ? condition->criterion->condition : condition);
    explained.holds = end_routine(b);

    b = begin(builder, arena_format(arena, "facts_%d", number), TYPE_VOID, rule);
    MentionList mentions = facts_mentioned(arena, condition);
    for (int i = 0; i < mentions.count; i++) write_fact(b, mentions.items[i], i == 0);
    explained.write_facts = end_routine(b);
    return explained;
}

static void add_uses(ExplainerBuilder *builder, const Rule *rule, CriterionList criteria) {
    Arena *arena = builder->lowering->arena;
    Explainer *explainer = builder->explainer;
    FOR_EACH(Criterion *, each, criteria) {
        const Criterion *criterion = *each;
        const void *key = criterion;
        if (criterion->condition->kind == EXPR_CRITERION) key = criterion->condition->criterion;
        int number = map_index(arena, &builder->numbers, key);
        if (number == explainer->criteria.count) {
            ExplainedCriterion explained = explain_criterion(builder, rule, criterion);
            PUSH(arena, explainer->criteria, explained);
        }
        PUSH(arena, explainer->uses, (CriterionUse){number, criterion->weight});
    }
}

// ---- Rules and filters ----

static void explain_filters(const ExplainerBuilder *builder) {
    Builder *b = begin(builder, "unmet_filter", TYPE_I32, NULL);
    Arena *arena = b->arena;
    Explainer *explainer = builder->explainer;
    FOR_EACH(Local *, fact, builder->ruleset->facts) {
        if (!(*fact)->filter) continue;
        PUSH(arena, explainer->filter_texts, unmet_filter_text(arena, *fact));
        IrExpr *fails = ir_not(arena, passes_filter(b, local_expr(b, *fact), (*fact)->filter));
        return_if(b, ir_both(arena, local_presence(b, *fact), fails),
                  ir_integer(arena, TYPE_I32, explainer->filter_texts.count));
    }
    add_return(b, default_result(b));
    explainer->unmet_filter = end_routine(b);
}

void add_explainer(Lowering *lowering, const Ruleset *ruleset) {
    Arena *arena = lowering->arena;
    RulesetImage *image = &lowering->image->rulesets[ruleset->index];
    if (image->explainer) return;
    ExplainerBuilder builder = {.lowering = lowering, .ruleset = ruleset, .explainer = NEW(arena, Explainer)};
    image->explainer = builder.explainer;
    FOR_EACH(Rule *, each, ruleset->rules) {
        const Rule *rule = *each;
        Span span = rule->declared.span;
        ExplainedRule explained = {.first_use = builder.explainer->uses.count};
        explained.where = arena_format(arena, "%s:%d", shown_path(arena, lowering->image, span.source),
                                       source_line_at(span.source, span.begin));
        add_uses(&builder, rule, rule->when);
        add_uses(&builder, rule, rule->prefer);
        PUSH(arena, builder.explainer->rules, explained);
    }
    explain_filters(&builder);
}
