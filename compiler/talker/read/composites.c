// What a criterion comes to with all its descendants: how large it is, and where the engine files a rule that has it.
// Mapbase can replace a criterion that others have named, so this is worked out on demand.
#include <string.h>

#include "base/limits.h"
#include "talker/read/reader.h"

static Extent extent_at(ScriptReader *reader, const TalkerCriterion *criterion, int level);

static bool has_key(const TalkerCriterion *criterion, const char *key) {
    return criterion->key.lower && word_is(criterion->key, key);
}

// Scoring visits every descendant, and a few lines can double their number again and again.
static Extent add_up(ScriptReader *reader, const TalkerCriterion *criterion, int level) {
    Extent extent = {.depth = 1,
                     .size = !criterion->children.count,
                     .first_concept = has_key(criterion, "concept") ? criterion : NULL,
                     .first_subject = has_key(criterion, "subject") ? criterion : NULL};
    FOR_EACH(TalkerUse, use, criterion->children) {
        if (reader->extents.items[use->criterion->index].is_open) {
            reject_script(reader, CODE_SYNTAX, use->span,
                          "criterion `%s` now contains itself, so Mapbase would score it without end",
                          word_shown(reader, use->criterion->name));
            return (Extent){0};
        }
        Extent child = level < MAX_NESTING ? extent_at(reader, use->criterion, level + 1) : (Extent){.depth = level};
        if (!child.depth) return child;
        if (child.depth >= extent.depth) extent.depth = child.depth + 1;
        extent.size += child.size;
        if (!extent.first_concept) extent.first_concept = child.first_concept;
        if (!extent.first_subject) extent.first_subject = child.first_subject;
        if (extent.depth > MAX_NESTING)
            reject_script(reader, CODE_LIMIT, use->span, "criteria are nested more than %d deep", MAX_NESTING);
        else if (extent.size > MAX_CHAIN_LINKS)
            reject_script(reader, CODE_LIMIT, use->span, "this criterion stands for more than %d others",
                          MAX_CHAIN_LINKS);
        else
            continue;
        return (Extent){0};
    }
    return extent;
}

static Extent extent_at(ScriptReader *reader, const TalkerCriterion *criterion, int level) {
    if (criterion->index < 0) return add_up(reader, criterion, level);
    Extent *known = &reader->extents.items[criterion->index];
    bool has_failed = known->edition && !known->depth;
    if (known->edition == reader->edition || has_failed) return *known;
    known->is_open = true;
    *known = add_up(reader, criterion, level);
    known->edition = reader->edition;
    return *known;
}

Extent measure_criterion(ScriptReader *reader, const TalkerCriterion *criterion) {
    return extent_at(reader, criterion, 1);
}

static bool can_file_by_subject(const ScriptReader *reader, const TalkerCriterion *subject) {
    const char *value = subject->value.lower;
    return subject->is_required && *value >= 'a' && *value <= 'z' &&
           !(reads_as(reader, ENGINE_MAPBASE) && strpbrk(value, "*?"));
}

void file_rule(ScriptReader *reader, TalkerRule *rule) {
    const TalkerCriterion *first_concept = NULL;
    const TalkerCriterion *first_subject = NULL;
    FOR_EACH(TalkerUse, use, rule->criteria) {
        Extent extent = measure_criterion(reader, use->criterion);
        if (!first_concept) first_concept = extent.first_concept;
        if (!first_subject) first_subject = extent.first_subject;
    }
    if (!talker_files_rules(reader->script)) return;
    rule->filed_concept = first_concept;
    if (first_subject && can_file_by_subject(reader, first_subject)) rule->filed_subject = first_subject;
}

static void keep_filing(ScriptReader *reader, const TalkerCriterion *old) {
    TalkerCriterion *kept = NEW(reader->arena, TalkerCriterion);
    *kept = *old;
    FOR_EACH(TalkerRule *, rule, reader->script->rules) {
        if ((*rule)->filed_concept == old) (*rule)->filed_concept = kept;
        if ((*rule)->filed_subject == old) (*rule)->filed_subject = kept;
    }
    FOR_EACH(TalkerRule *, rule, reader->script->discarded) {
        if ((*rule)->filed_concept == old) (*rule)->filed_concept = kept;
        if ((*rule)->filed_subject == old) (*rule)->filed_subject = kept;
    }
}

void replace_criterion(ScriptReader *reader, TalkerCriterion *old, const TalkerCriterion *replacement) {
    bool files_alike = old->key.lower == replacement->key.lower && old->value.lower == replacement->value.lower;
    if (!files_alike && (has_key(old, "concept") || has_key(old, "subject"))) keep_filing(reader, old);
    int index = old->index;
    *old = *replacement;
    old->index = index;
    reader->edition++;
}

typedef LIST(TalkerCriterion *) CriterionList;

// Takes it out of the script's list, so that it is placed once.
static void place_after_children(ScriptReader *reader, int index, CriterionList *placed) {
    TalkerCriterion *criterion = reader->script->criteria.items[index];
    if (!criterion) return;
    reader->script->criteria.items[index] = NULL;
    FOR_EACH(TalkerUse, child, criterion->children) place_after_children(reader, child->criterion->index, placed);
    PUSH(reader->arena, *placed, criterion);
}

void settle_replaced_criteria(ScriptReader *reader) {
    TalkerScript *script = reader->script;
    if (reader->edition == 1) return;
    FOR_EACH(TalkerCriterion *, criterion, script->criteria)
        if (!measure_criterion(reader, *criterion).depth) return;
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerUse, use, (*rule)->criteria) measure_criterion(reader, use->criterion);
    FOR_EACH(TalkerRule *, rule, script->discarded)
        FOR_EACH(TalkerUse, use, (*rule)->criteria) measure_criterion(reader, use->criterion);

    CriterionList placed = {0};
    for (int i = 0; i < script->criteria.count; i++) place_after_children(reader, i, &placed);
    for (int i = 0; i < placed.count; i++) {
        placed.items[i]->index = i;
        script->criteria.items[i] = placed.items[i];
    }
}
