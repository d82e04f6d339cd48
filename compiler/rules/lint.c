#include "rules/lint.h"

#include "rules/lint_parts.h"

static const char *place_of(Span span) { return span.source->text + span.begin; }

bool rule_may_get(const Linter *linter, const Rule *rule, Code code) {
    return !(rule->declared.allowed & CODE_BIT(code)) &&
           !map_get(&linter->impossible_rules, place_of(rule->declared.span));
}

void lint_program(Context *context, const Program *program, CodeSet silenced) {
    Linter linter = {.context = context, .arena = context->arena, .program = program};
    FOR_EACH(Diagnostic *, diagnostic, context->diagnostics) {
        if ((*diagnostic)->code == CODE_NEVER_MATCHES)
            map_put(linter.arena, &linter.impossible_rules, place_of((*diagnostic)->span), *diagnostic);
    }
    if (!(silenced & CODE_BIT(CODE_DUPLICATE_RULE)))
        FOR_EACH(Ruleset *, ruleset, program->rulesets) find_duplicate_rules(&linter, *ruleset);
    if (!(silenced & CODE_BIT(CODE_SIMILAR_STRING))) find_similar_strings(&linter);
    if (!(silenced & CODE_BIT(CODE_UNUSED))) find_unused(&linter);
}
