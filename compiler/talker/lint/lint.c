// Gathers what a script's rules test and say, and runs each lint on that.
#include "talker/lint/lint.h"

#include "base/spelling.h"
#include "talker/lint/audit.h"

enum { MOST_NOTES = 4, LEAST_STEPS = 1000000, STEPS_FOR_A_BYTE = 4 };

bool audit_can_afford(ScriptAudit *audit, int steps) { return (audit->steps_left -= steps) >= 0; }

const char *audit_excerpt(const ScriptAudit *audit, TalkerWord word) {
    return script_excerpt(audit->arena, word.written);
}

const char *audit_suggestion(ScriptAudit *audit, const char *wanted, StringList names) {
    Nearest nearest = {.wanted = wanted};
    for (int i = 0; i < names.count && audit->comparisons_left > 0; i++, audit->comparisons_left--)
        nearest_consider(&nearest, names.items[i]);
    if (!nearest.best || nearest.distance > 2) return "";
    return arena_format(audit->arena, "; did you mean `%s`?", script_excerpt(audit->arena, nearest.best));
}

bool audit_joins_earlier(ScriptAudit *audit, const Map *warnings, const void *fault, Span span, const char *words) {
    Diagnostic *earlier = map_get(warnings, fault);
    if (earlier && earlier->notes.count < MOST_NOTES) add_note(audit->context, earlier, span, "%s", words);
    return earlier != NULL;
}

const void *audit_pair(ScriptAudit *audit, const void *a, const void *b) {
    const void *pair[] = {a, b};
    return intern_bytes(audit->context, (const char *)pair, sizeof pair);
}

const TalkerCriterion *required_text(const TalkerRule *rule, const char *key) {
    FOR_EACH(TalkerUse, use, rule->criteria) {
        const TalkerCriterion *criterion = use->criterion;
        if (criterion->key.lower == key && criterion->is_required && tests_one_text(criterion)) return criterion;
    }
    return NULL;
}

const TalkerCriterion *find_test(ScriptAudit *audit, TalkerUseList uses, const char *key,
                                 bool (*is_wanted)(const TalkerCriterion *, const void *), const void *user) {
    if (!uses.count || !audit_can_afford(audit, uses.count)) return NULL;
    FOR_EACH(TalkerUse, use, uses) {
        if (use->criterion->key.lower == key && is_wanted(use->criterion, user)) return use->criterion;
        const TalkerCriterion *found = find_test(audit, use->criterion->children, key, is_wanted, user);
        if (found) return found;
    }
    return NULL;
}

static void take_criterion(ScriptAudit *audit, const TalkerCriterion *criterion) {
    if (criterion->index >= 0) {
        if (audit->is_used[criterion->index]) return;
        audit->is_used[criterion->index] = true;
    }
    FOR_EACH(TalkerUse, child, criterion->children) take_criterion(audit, child->criterion);
    if (!criterion->key.lower) return;
    PUSH(audit->arena, audit->tests, criterion);
    if (!map_get(&audit->keys, criterion->key.lower))
        map_put(audit->arena, &audit->keys, criterion->key.lower, criterion);
}

// `takers` has the last rule that took each group.
static void take_group(ScriptAudit *audit, const TalkerRule *rule, const TalkerGroup *group,
                       const TalkerRule **takers) {
    if (takers[group->index] == rule || !audit_can_afford(audit, 4 * group->responses.count)) return;
    takers[group->index] = rule;
    FOR_EACH(TalkerResponse *, entry, group->responses) PUSH(audit->arena, audit->spoken[rule->index], *entry);
}

static void take_rule(ScriptAudit *audit, const TalkerRule *rule, const TalkerRule **takers) {
    FOR_EACH(TalkerUse, use, rule->criteria) take_criterion(audit, use->criterion);
    FOR_EACH(TalkerGroupUse, use, rule->groups) take_group(audit, rule, use->group, takers);
    const TalkerResponseList *spoken = &audit->spoken[rule->index];
    for (int i = 0; i < spoken->count; i++)
        if (spoken->items[i]->group) take_group(audit, rule, spoken->items[i]->group, takers);
}

void talker_lint(Context *context, const TalkerScript *script) {
    Arena *arena = context->arena;
    ScriptAudit audit = {.context = context,
                         .arena = arena,
                         .script = script,
                         .is_used = NEW_ARRAY(arena, bool, script->criteria.count),
                         .spoken = NEW_ARRAY(arena, TalkerResponseList, script->rules.count),
                         .steps_left = LEAST_STEPS,
                         .comparisons_left = SUGGESTION_BUDGET};
    FOR_EACH(const Source *, file, script->files) audit.steps_left += STEPS_FOR_A_BYTE * (int64_t)(*file)->size;
    const TalkerRule **takers = NEW_ARRAY(arena, const TalkerRule *, script->groups.count);
    FOR_EACH(TalkerRule *, rule, script->rules) take_rule(&audit, *rule, takers);
    lint_filing(&audit);
    lint_follow_ups(&audit);
    lint_contexts(&audit);
    lint_groups(&audit);
    lint_repeats(&audit);
    lint_values(&audit);
    lint_voices(&audit);
}
