#include "c/explainer.h"

#include "c/code.h"
#include "c/expr.h"
#include "c/index_faults.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"
#include "rules/mentions.h"

typedef struct {
    Emitter *emitter;
    const Ruleset *ruleset;
    StringList rules, uses, criteria;
    Map numbers; // from a Criterion or a NamedCriterion to its place in `criteria`
} Explainer;

// The runtime calls these without knowing the query's type.
static Routine *begin(Explainer *explainer, const char *result, const char *name, const char *parameters,
                      const Rule *rule) {
    Emitter *emitter = explainer->emitter;
    Routine *routine =
        routine_begin(emitter, "static %s%s(tn_world *w, const void *query%s)", result, name, parameters);
    if (rule) routine->group = group_of_rule(rule);
    fresh_name(routine, "query");
    declare_if_used(routine, "q", "const %s *q = query;",
                    public_name(emitter, explainer->ruleset->declared.name, "_query"));
    if (rule && rule->holder) bind_local(routine, rule->holder, "holder");
    routine->in_criterion = true;
    return routine;
}

static bool looks_at(const Expr *expr, const Local *holder) {
    if (expr->kind == EXPR_LOCAL) return expr->local == holder;
    if (expr->kind == EXPR_ROLL && expr->roll.holder == holder) return true;
    FOR_EACH(Expr *, operand, expr->operands)
        if (looks_at(*operand, holder)) return true;
    return false;
}

static void write_fact(Routine *routine, Mention mention, bool is_first) {
    Emitter *emitter = routine->emitter;
    Value value = emit_expr(routine, mention.expr);
    bool is_presence = value.type->kind >= TYPE_RECORD;
    const char *name = format(emitter, "%s%s", is_first ? "" : ", ", mention.name);
    open_if(routine, value.present);
    emit_write_text(routine, format(emitter, "%s%s", name, is_presence ? " is present" : " = "));
    if (!is_presence) emit_write(routine, value, true);
    if (!value.present) return;
    line(routine, "} else {");
    emit_write_text(routine, format(emitter, "%s is missing", name));
    write_index_faults(routine, mention);
    line(routine, "}");
}

static const char *describe_criterion(Explainer *explainer, const Rule *rule, const Criterion *criterion) {
    Emitter *emitter = explainer->emitter;
    const Expr *condition = criterion->condition;
    const char *holds =
        private_name(emitter, "%s_holds_%d", explainer->ruleset->declared.name, explainer->criteria.count);
    Routine *routine = begin(explainer, "bool ", holds, ", tn_entity holder, uint64_t roll", rule);
    const char *truth =
        emit_criterion(routine, condition->kind == EXPR_CRITERION ? condition->criterion->condition : condition);
    line(routine, "return %s;", bare(emitter, truth));
    routine_end(routine);

    const char *facts =
        private_name(emitter, "%s_facts_%d", explainer->ruleset->declared.name, explainer->criteria.count);
    routine = begin(explainer, "void ", facts, ", tn_entity holder", rule);
    MentionList mentions = facts_mentioned(emitter->arena, condition);
    for (int i = 0; i < mentions.count; i++) write_fact(routine, mentions.items[i], i == 0);
    routine_end(routine);

    return format(emitter, "{%s, %s, %s, %s, %s}", c_string(emitter, criterion_text(emitter->arena, criterion)), holds,
                  facts, rule->holder && looks_at(condition, rule->holder) ? "true" : "false",
                  condition->effects & EFFECT_ASKS_HOST ? "true" : "false");
}

static void add_uses(Explainer *explainer, const Rule *rule, CriterionList criteria) {
    Emitter *emitter = explainer->emitter;
    FOR_EACH(Criterion *, each, criteria) {
        const Criterion *criterion = *each;
        const void *key = criterion;
        if (criterion->condition->kind == EXPR_CRITERION) key = criterion->condition->criterion;
        const char *number = map_get(&explainer->numbers, key);
        if (!number) {
            number = format(emitter, "%d", explainer->criteria.count);
            map_put(emitter->arena, &explainer->numbers, key, number);
            const char *entry = describe_criterion(explainer, rule, criterion);
            PUSH(emitter->arena, explainer->criteria, entry);
        }
        PUSH(emitter->arena, explainer->uses, format(emitter, "{%s, %d}", number, (int)criterion->weight));
    }
}

static void check_limit(Routine *routine, const Rule *rule, const Local *per, const char *limit, const char *outcome) {
    const char *entity = per ? local_text(routine, per) : "TN_NONE";
    if (per && per->is_optional) line(routine, "if (!q->has_%s) return TN_UNHELD;", per->declared.name);
    if (per) line(routine, "if (!tn_is_alive(w, %s)) return TN_UNHELD;", entity);
    line(routine, "if (!tn_rule_is_ready(w, %d, %d, %s, %s)) return %s;", rule->ruleset->index, rule->id, limit, entity,
         outcome);
}

static const char *describe_state(Explainer *explainer, const Rule *rule) {
    if (!rule->is_once && !rule->has_cooldown) return "NULL";
    const char *name =
        private_name(explainer->emitter, "%s_%s_state", rule->ruleset->declared.name, rule->declared.name);
    Routine *routine = begin(explainer, "tn_outcome ", name, ", tn_entity holder", rule);
    if (rule->is_once) check_limit(routine, rule, rule->once_per, "TN_ONCE", "TN_SPENT");
    if (rule->has_cooldown) check_limit(routine, rule, rule->cooldown_per, "TN_COOLDOWN", "TN_COOLING");
    line(routine, "return TN_OUTRANKED;");
    routine_end(routine);
    return name;
}

static void add_rule(Explainer *explainer, const Rule *rule) {
    Emitter *emitter = explainer->emitter;
    int first_use = explainer->uses.count;
    add_uses(explainer, rule, rule->when);
    add_uses(explainer, rule, rule->prefer);
    const char *holders = rule->holder ? format(emitter, "1 + %s", filter_number(emitter, rule->holder->filter)) : "0";
    const char *state = describe_state(explainer, rule);
    PUSH(emitter->arena, explainer->rules,
         format(emitter, "{%s, %d, %d, %d, %d, %s, %s}", c_file_and_line(emitter, rule->declared.span), first_use,
                rule->when.count, rule->prefer.count, (int)rule->priority, holders, state));
}

static const char *describe_filters(Explainer *explainer) {
    Emitter *emitter = explainer->emitter;
    const char *name = private_name(emitter, "%s_unmet_filter", explainer->ruleset->declared.name);
    Routine *routine = begin(explainer, "const char *", name, "", NULL);
    FOR_EACH(Local *, each, explainer->ruleset->facts) {
        const Local *fact = *each;
        if (!fact->filter) continue;
        const char *is_given = fact->is_optional ? format(emitter, "q->has_%s", fact->declared.name) : NULL;
        const char *fails = negated(routine, emit_filter_test(routine, local_text(routine, fact), fact->filter));
        line(routine, "if (%s) return %s;", bare(emitter, both(routine, is_given, fails)),
             c_string(emitter, unmet_filter_text(emitter->arena, fact)));
    }
    line(routine, "return NULL;");
    routine_end(routine);
    return name;
}

const char *explainer_of(Emitter *emitter, const Ruleset *ruleset) {
    const char *name = emitter->rulesets.items[ruleset->index].explainer;
    if (name) return name;
    const char *stem = ruleset->declared.name;
    name = emitter->rulesets.items[ruleset->index].explainer = private_name(emitter, "%s_explainer", stem);

    Explainer explainer = {.emitter = emitter, .ruleset = ruleset};
    FOR_EACH(Rule *, rule, ruleset->rules) add_rule(&explainer, *rule);
    const char *unmet_filter = describe_filters(&explainer);
    Schema schema = {.emitter = emitter};
    const char *rules = add_array(&schema, "tn_rule_info", format(emitter, "%s_rules", stem), explainer.rules);
    const char *uses = add_array(&schema, "tn_criterion_use", format(emitter, "%s_uses", stem), explainer.uses);
    const char *criteria =
        add_array(&schema, "tn_criterion_info", format(emitter, "%s_criteria", stem), explainer.criteria);
    add_lines(emitter->arena, &emitter->definitions, schema.tables);
    add_line(emitter->arena, &emitter->definitions, "static const tn_explainer %s = {%d, %s, %s, %s, %s, %s};", name,
             ruleset->index, rules, uses, criteria, public_name(emitter, stem, "_rule_name"), unmet_filter);
    add_line(emitter->arena, &emitter->definitions, "%s", "");
    return name;
}
