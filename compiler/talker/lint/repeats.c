// What a script has twice: an entry in a group, a criterion in a rule, or a whole rule.
//
// Each thing is reduced to its meaning, an interned string of bytes, so that names, case and spacing do not count.
#include <string.h>

#include "base/text.h"
#include "talker/lint/audit.h"

typedef const char *Meaning;
typedef LIST(Meaning) MeaningList;

typedef struct {
    ScriptAudit *audit;
    Interner interner;
    Text bytes;
    MeaningList parts;
    Meaning *criteria, *groups; // by index
} Meanings;

#define ADD(meanings, value) text_add_bytes(&(meanings)->bytes, (const char *)&(value), sizeof(value))

static void add_pointer(Meanings *meanings, const void *pointer) { ADD(meanings, pointer); }

static Meaning finish(Meanings *meanings) {
    Meaning meaning =
        interner_add(meanings->audit->arena, &meanings->interner, meanings->bytes.bytes, meanings->bytes.length);
    text_truncate(&meanings->bytes, 0);
    return meaning;
}

static int compare_meanings(const void *a, const void *b) {
    uintptr_t first = (uintptr_t) * (const Meaning *)a;
    uintptr_t second = (uintptr_t) * (const Meaning *)b;
    return (first > second) - (first < second);
}

// Adds `parts`, whose order does not count, and empties it.
static void add_parts(Meanings *meanings) {
    SORT(meanings->parts, compare_meanings);
    FOR_EACH(Meaning, part, meanings->parts) add_pointer(meanings, *part);
    add_pointer(meanings, NULL);
    meanings->parts.count = 0;
}

// ---- Entries ----

static Meaning entry_meaning(Meanings *meanings, const TalkerResponse *entry) {
    const TalkerParameters *own = &entry->parameters;
    const TalkerFollowUp *then = &entry->follow_up;
    char marks[] = {(char)entry->kind,    (char)own->odds,        (char)own->silence,      (char)entry->is_first,
                    (char)entry->is_last, (char)own->speaks_once, (char)own->has_no_scene, (char)own->stops_on_nonidle};
    const char *words[] = {then->target.lower,     then->concept_name.lower,   then->contexts.lower,
                           own->sound_level.lower, entry->output.target.lower, entry->output.input.lower};
    float numbers[] = {then->delay,           entry->output.delay,   own->predelay.low,      own->predelay.high,
                       own->delay.low,        own->delay.high,       own->respeak_delay.low, own->respeak_delay.high,
                       own->weapon_delay.low, own->weapon_delay.high};
    add_pointer(meanings, entry->value.lower);
    ADD(meanings, entry->weight);
    ADD(meanings, marks);
    size_t plain = meanings->bytes.length;
    ADD(meanings, words);
    ADD(meanings, numbers);
    // Most entries have none of these options, and a short meaning is quicker to intern.
    static const char none[sizeof words + sizeof numbers];
    if (memcmp(meanings->bytes.bytes + plain, none, sizeof none) == 0) text_truncate(&meanings->bytes, plain);
    return finish(meanings);
}

// How often the latest group that has an entry has it.
typedef struct {
    const TalkerGroup *group;
    const TalkerResponse *first, *second;
    int count;
} Occurrences;

typedef LIST(const Occurrences *) OccurrenceList;

// Copies are also the way to make a line come up more often in each round. That is taken as meant of three or more, and
// of a group that repeats most of its lines.
static void warn_of_copies(ScriptAudit *audit, const TalkerGroup *group, OccurrenceList repeated, int different,
                           Map *warnings) {
    if (repeated.count > 2 && 2 * repeated.count > different) return;
    FOR_EACH(const Occurrences *, each, repeated) {
        TalkerWord value = (*each)->second->value;
        if ((*each)->count > 2 || audit_joins_earlier(audit, warnings, group, value.span, "this is a repeat too") ||
            audit_joins_earlier(audit, warnings, value.lower, value.span, "it is repeated here too"))
            continue;
        Diagnostic *warning = report(audit->context, CODE_REPEATED_ENTRY, value.span, "response `%s` has `%s` twice",
                                     audit_excerpt(audit, group->name), audit_excerpt(audit, value));
        add_note(audit->context, warning, (*each)->first->value.span, "the first is here");
        map_put(audit->arena, warnings, group, warning);
        map_put(audit->arena, warnings, value.lower, warning);
    }
}

static void lint_entries(Meanings *meanings, const TalkerGroup *group, Map *occurrences, Map *warnings) {
    ScriptAudit *audit = meanings->audit;
    OccurrenceList repeated = {0};
    int different = 0;
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        Meaning meaning = entry_meaning(meanings, *entry);
        PUSH(audit->arena, meanings->parts, meaning);
        if (group->is_sequential || group->responses.count == 1 || !(*entry)->value.lower) continue;
        Occurrences *seen = map_entry(audit->arena, occurrences, meaning, sizeof *seen);
        if (seen->group != group) *seen = (Occurrences){.group = group, .first = *entry};
        different += ++seen->count == 1;
        if (seen->count != 2) continue;
        seen->second = *entry;
        PUSH(audit->arena, repeated, seen);
    }
    warn_of_copies(audit, group, repeated, different, warnings);
    bool marks[] = {group->is_sequential, group->permits_repeats, group->has_one_round};
    ADD(meanings, marks);
    if (group->is_sequential) {
        FOR_EACH(Meaning, part, meanings->parts) add_pointer(meanings, *part);
    }
    add_parts(meanings);
    meanings->groups[group->index] = finish(meanings);
}

// ---- Criteria ----

// A composite means only itself.
static Meaning criterion_meaning(Meanings *meanings, const TalkerCriterion *criterion) {
    if (criterion->index >= 0 && meanings->criteria[criterion->index]) return meanings->criteria[criterion->index];
    const TalkerMatcher *matcher = &criterion->matcher;
    const void *words[] = {criterion->key.lower ? (const void *)criterion->key.lower : criterion, matcher->text};
    float numbers[] = {criterion->weight, matcher->low.value, matcher->high.value};
    char marks[] = {(char)matcher->kind,
                    (char)matcher->is_negated,
                    (char)criterion->is_required,
                    (char)matcher->low.is_set,
                    (char)matcher->low.is_inclusive,
                    (char)matcher->high.is_set,
                    (char)matcher->high.is_inclusive};
    ADD(meanings, words);
    ADD(meanings, numbers);
    ADD(meanings, marks);
    Meaning meaning = finish(meanings);
    if (criterion->index >= 0) meanings->criteria[criterion->index] = meaning;
    return meaning;
}

typedef struct {
    const TalkerRule *rule;
    const TalkerUse *use;
} LatestUse;

// Leaves the meanings of the rule's criteria in `parts`.
static void lint_criteria(Meanings *meanings, const TalkerRule *rule, Map *latest_uses, Map *warnings) {
    ScriptAudit *audit = meanings->audit;
    FOR_EACH(const TalkerUse, use, rule->criteria) {
        Meaning meaning = criterion_meaning(meanings, use->criterion);
        PUSH(audit->arena, meanings->parts, meaning);
        LatestUse *latest = map_entry(audit->arena, latest_uses, meaning, sizeof *latest);
        LatestUse earlier = *latest;
        *latest = (LatestUse){rule, use};
        if (earlier.rule != rule || audit_joins_earlier(audit, warnings, meaning, use->span, "it is repeated here too"))
            continue;
        map_put(audit->arena, warnings, meaning,
                report(audit->context, CODE_REDUNDANT_CRITERION, use->span,
                       "rule `%s` already has this test, as `%s`, so it adds only to the score",
                       audit_excerpt(audit, rule->name),
                       script_excerpt(audit->arena, span_text(audit->arena, earlier.use->span))));
    }
}

// ---- Rules ----

// `parts` has its criteria.
static Meaning rule_meaning(Meanings *meanings, const TalkerRule *rule) {
    add_parts(meanings);
    FOR_EACH(TalkerGroupUse, use, rule->groups)
        PUSH(meanings->audit->arena, meanings->parts, meanings->groups[use->group->index]);
    add_parts(meanings);
    FOR_EACH(TalkerWrite, write, rule->writes) {
        add_pointer(meanings, write->fact);
        add_pointer(meanings, write->value.lower);
        ADD(meanings, write->audience);
        ADD(meanings, write->seconds);
    }
    add_pointer(meanings, rule->filed_concept ? rule->filed_concept->value.lower : NULL);
    ADD(meanings, rule->matches_once);
    ADD(meanings, rule->forced_score);
    return finish(meanings);
}

void lint_repeats(ScriptAudit *audit) {
    const TalkerScript *script = audit->script;
    Meanings meanings = {.audit = audit,
                         .bytes = {.arena = audit->arena},
                         .criteria = NEW_ARRAY(audit->arena, Meaning, script->criteria.count),
                         .groups = NEW_ARRAY(audit->arena, Meaning, script->groups.count)};
    Map entries = {0};
    Map warnings = {0};
    FOR_EACH(TalkerGroup *, group, script->groups) lint_entries(&meanings, *group, &entries, &warnings);
    Map uses = {0};
    Map rules = {0};
    FOR_EACH(TalkerRule *, rule, script->rules) {
        lint_criteria(&meanings, *rule, &uses, &warnings);
        Meaning meaning = rule_meaning(&meanings, *rule);
        const TalkerRule *first = map_get(&rules, meaning);
        if (!first) {
            map_put(audit->arena, &rules, meaning, *rule);
            continue;
        }
        Diagnostic *warning = report(audit->context, CODE_DUPLICATE_RULE, (*rule)->name.span,
                                     "rule `%s` has the same criteria, responses and contexts as `%s`",
                                     audit_excerpt(audit, (*rule)->name), audit_excerpt(audit, first->name));
        add_note(audit->context, warning, first->name.span, "the first is here");
    }
}
