// Rules that Swarm and Mapbase do not try for a query that they were written for, since they are filed elsewhere.
#include "talker/lint/audit.h"

static bool names_other_value(const TalkerCriterion *test, const void *filed) {
    return tests_one_text(test) && test->weight > 0 &&
           test->matcher.text != ((const TalkerCriterion *)filed)->matcher.text;
}

// The rule is filed under the matcher as it is written, signs and all.
static bool is_plain(const TalkerCriterion *filed) {
    const TalkerMatcher *matcher = &filed->matcher;
    return (matcher->kind == MATCHER_TEXT || matcher->kind == MATCHER_NUMBER) && !matcher->is_negated &&
           matcher->text == filed->value.lower;
}

static const char *engine_caveat(const ScriptAudit *audit) {
    return audit->script->has_default_engine ? "; that engine is only the default, and `--engine 2013` tries every rule"
                                             : "";
}

// False if all is well with this key.
static bool warn_of_filing(ScriptAudit *audit, const TalkerRule *rule, const TalkerCriterion *filed) {
    const char *key = filed->key.lower;
    const char *fault = "which the engine takes as plain text, so it is never tried";
    const TalkerCriterion *shown = filed;
    if (is_plain(filed)) {
        const TalkerCriterion *required = required_text(rule, key);
        if (required && required->matcher.text == filed->matcher.text) return false;
        shown = find_test(audit, rule->criteria, key, names_other_value, filed);
        if (!shown) return false;
        fault =
            arena_format(audit->arena, "its first, so it is never tried for `%s`", audit_excerpt(audit, shown->value));
    }
    Diagnostic *warning =
        report(audit->context, CODE_UNFILED_RULE, rule->name.span, "%s files rule `%s` under the %s `%s`, %s%s",
               talker_engine_title(audit->script->engine), audit_excerpt(audit, rule->name), key,
               audit_excerpt(audit, filed->value), fault, engine_caveat(audit));
    add_note(audit->context, warning, shown->value.span, "write a rule for each %s", key);
    return true;
}

void lint_filing(ScriptAudit *audit) {
    if (!talker_files_rules(audit->script)) return;
    // Where no rule tests for a concept, the queries need not have one either.
    bool has_concepts = map_get(&audit->keys, intern(audit->context, "concept")) != NULL;
    FOR_EACH(TalkerRule *, each, audit->script->rules) {
        const TalkerRule *rule = *each;
        if (!rule->filed_concept && has_concepts)
            report(audit->context, CODE_UNFILED_RULE, rule->name.span,
                   "rule `%s` has no `concept` criterion, and %s tries only the rules filed under a query's concept%s",
                   audit_excerpt(audit, rule->name), talker_engine_title(audit->script->engine), engine_caveat(audit));
        else if (!(rule->filed_concept && warn_of_filing(audit, rule, rule->filed_concept)) && rule->filed_subject)
            warn_of_filing(audit, rule, rule->filed_subject);
    }
}
