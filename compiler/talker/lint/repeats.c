// What a script has twice: an entry in a group, a criterion in a rule, or a whole rule.
//
// Each thing is reduced to its meaning, an interned string of bytes, so that names, case and spacing do not count.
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
    ADD(meanings, words);
    ADD(meanings, numbers);
    return finish(meanings);
}

// Of an entry in one group.
typedef struct {
    const TalkerResponse *first, *second;
    int count;
} Occurrences;

typedef LIST(const Occurrences *) OccurrenceList;

// Copies are also the way to make lines come up more often in each round. That is taken as meant of three copies of a
// line, and of copies of four lines.
static void warn_of_copies(ScriptAudit *audit, const TalkerGroup *group, OccurrenceList repeated, Map *warnings) {
    if (repeated.count > 3) return;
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

// A quick test, which spares most groups the cost of their entries' meanings.
static bool repeats_a_value(Meanings *meanings, const TalkerGroup *group) {
    MeaningList *values = &meanings->parts;
    FOR_EACH(TalkerResponse *, entry, group->responses) PUSH(meanings->audit->arena, *values, (*entry)->value.lower);
    SORT(*values, compare_meanings);
    bool repeats = false;
    for (int i = 1; i < values->count; i++) repeats |= values->items[i] == values->items[i - 1];
    values->count = 0;
    return repeats;
}

static void lint_entries(Meanings *meanings, const TalkerGroup *group, Map *warnings) {
    ScriptAudit *audit = meanings->audit;
    if (group->is_sequential || !repeats_a_value(meanings, group)) return;
    Map occurrences = {0};
    OccurrenceList repeated = {0};
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        if (!(*entry)->value.lower) continue;
        Occurrences *seen = map_entry(audit->arena, &occurrences, entry_meaning(meanings, *entry), sizeof *seen);
        if (++seen->count == 1) seen->first = *entry;
        if (seen->count != 2) continue;
        seen->second = *entry;
        PUSH(audit->arena, repeated, seen);
    }
    warn_of_copies(audit, group, repeated, warnings);
}

static void settle_group_meaning(Meanings *meanings, const TalkerGroup *group) {
    if (meanings->groups[group->index]) return;
    FOR_EACH(TalkerResponse *, entry, group->responses) {
        Meaning meaning = entry_meaning(meanings, *entry);
        PUSH(meanings->audit->arena, meanings->parts, meaning);
    }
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

// Gives a hash of the rule's criteria, in which their order does not count.
static uint64_t lint_criteria(Meanings *meanings, const TalkerRule *rule, Map *latest_uses, Map *warnings) {
    ScriptAudit *audit = meanings->audit;
    uint64_t hash = 0;
    FOR_EACH(const TalkerUse, use, rule->criteria) {
        Meaning meaning = criterion_meaning(meanings, use->criterion);
        hash += hash_bytes((const char *)&meaning, sizeof meaning);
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
    return hash;
}

// ---- Rules ----

static Meaning rule_meaning(Meanings *meanings, const TalkerRule *rule) {
    FOR_EACH(TalkerGroupUse, use, rule->groups) settle_group_meaning(meanings, use->group);
    FOR_EACH(TalkerUse, use, rule->criteria) {
        Meaning meaning = criterion_meaning(meanings, use->criterion);
        PUSH(meanings->audit->arena, meanings->parts, meaning);
    }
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
    Map warnings = {0};
    FOR_EACH(TalkerGroup *, group, script->groups) lint_entries(&meanings, *group, &warnings);
    Map uses = {0};
    Map counts = {0};
    int **look_alikes = NEW_ARRAY(audit->arena, int *, script->rules.count); // how many rules have each one's hash
    FOR_EACH(TalkerRule *, rule, script->rules) {
        uint64_t hash = lint_criteria(&meanings, *rule, &uses, &warnings);
        look_alikes[(*rule)->index] = map_entry_number(audit->arena, &counts, hash, sizeof(int));
        ++*look_alikes[(*rule)->index];
    }
    Map rules = {0};
    FOR_EACH(TalkerRule *, rule, script->rules) {
        if (*look_alikes[(*rule)->index] == 1) continue;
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
