#include "analysis/lint/lint.h"

#include "analysis/lint/parts.h"

static const char *place_of(Span span) { return span.source->text + span.begin; }

static bool never_matches(const Linter *linter, const Rule *rule) {
    return map_get(&linter->impossible_rules, place_of(rule->declared.span));
}

bool rule_may_get(const Linter *linter, const Rule *rule, Code code) {
    return !(rule->declared.allowed & CODE_BIT(code)) && !never_matches(linter, rule);
}

bool criterion_may_get(const Linter *linter, const Rule *first, int position, Code code) {
    RuleList rules = first->ruleset->rules;
    for (int i = first->id - 1; i < rules.count; i++) {
        CriterionList when = rules.items[i]->when;
        if (position >= when.count || when.items[position] != first->when.items[position]) break;
        if (rule_may_get(linter, rules.items[i], code)) return true;
    }
    return false;
}

static void add_runnable(const Linter *linter, RunnableList *list, const Body *body, CodeSet allowed, bool is_test) {
    if (body->block.count) PUSH(linter->arena, *list, (Runnable){body, allowed | linter->silenced, is_test});
}

static RunnableList runnables_of(const Linter *linter) {
    const Program *program = linter->program;
    RunnableList list = {0};
    FOR_EACH(Function *, function, program->functions)
        add_runnable(linter, &list, &(*function)->body, (*function)->declared.allowed, false);
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        FOR_EACH(Rule *, rule, (*ruleset)->rules)
            if (!never_matches(linter, *rule))
                add_runnable(linter, &list, &(*rule)->body, (*rule)->declared.allowed, false);
    FOR_EACH(System *, system, program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks)
            add_runnable(linter, &list, &(*block)->body, (*block)->declared.allowed, false);
    FOR_EACH(Test *, test, program->tests) add_runnable(linter, &list, &(*test)->body, (*test)->declared.allowed, true);
    return list;
}

void lint_program(Context *context, const Program *program, CodeSet silenced) {
    Linter linter = {.context = context, .arena = context->arena, .program = program, .silenced = silenced};
    FOR_EACH(Diagnostic *, diagnostic, context->diagnostics) {
        if ((*diagnostic)->code == CODE_NEVER_MATCHES)
            map_put(linter.arena, &linter.impossible_rules, place_of((*diagnostic)->span), *diagnostic);
    }
    linter.runnables = runnables_of(&linter);
    if (!(silenced & CODE_BIT(CODE_DUPLICATE_RULE)))
        FOR_EACH(Ruleset *, ruleset, program->rulesets) find_duplicate_rules(&linter, *ruleset);
    if (!(silenced & CODE_BIT(CODE_SIMILAR_STRING))) find_similar_strings(&linter);
    if (!(silenced & CODE_BIT(CODE_UNUSED))) find_unused(&linter);
    if (!(silenced & CODE_BIT(CODE_LOST_WRITE))) find_lost_writes(&linter);
    if (!(silenced & CODE_BIT(CODE_NEVER_WRITTEN))) find_unwritten_fields(&linter);
    if (!(silenced & CODE_BIT(CODE_REPEATED_ENTRY))) find_repeated_entries(&linter);
    if (!(silenced & CODE_BIT(CODE_ENDLESS_WAIT))) find_endless_waits(&linter);
    if (!(silenced & CODE_BIT(CODE_TRAILING_DOC))) find_trailing_docs(&linter);
    if (!(silenced & CODE_BIT(CODE_COMPARED_LINE))) find_compared_lines(&linter);
    find_flawed_constants(&linter);
}
