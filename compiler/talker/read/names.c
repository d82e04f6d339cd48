// Names that were not defined where they were used: each is defined later, misspelt, or no name at all.
#include "base/spelling.h"
#include "talker/read/reader.h"

static const char *const wanted_nouns[] = {
    [WANTED_CRITERION] = "criterion", [WANTED_GROUP] = "response", [WANTED_ENUMERATOR] = "enumeration value"};

void want_name(ScriptReader *reader, WantedKind kind, TalkerWord name) {
    if (!reader_is_quiet(reader, name.span)) PUSH(reader->arena, reader->wanted, (Wanted){.kind = kind, .name = name});
}

// Nowhere, when there is none.
static Span definition_of(const TalkerScript *script, WantedKind kind, TalkerWord name) {
    const TalkerCriterion *criterion = map_get(&script->criteria_by_name, name.lower);
    const TalkerGroup *group = map_get(&script->groups_by_name, name.lower);
    const TalkerEnumerator *enumerator = map_get(&script->enumerators, name.lower);
    if (kind == WANTED_CRITERION && criterion) return criterion->name.span;
    if (kind == WANTED_GROUP && group) return group->name.span;
    return kind == WANTED_ENUMERATOR && enumerator ? enumerator->key.span : (Span){0};
}

static const char *nearest_definition(const TalkerScript *script, const Wanted *wanted, int *budget) {
    Nearest nearest = {.wanted = wanted->name.lower};
    if (*budget <= 0) return NULL;
    if (wanted->kind == WANTED_CRITERION) {
        FOR_EACH(TalkerCriterion *, criterion, script->criteria) nearest_consider(&nearest, (*criterion)->name.written);
        *budget -= script->criteria.count;
    } else if (wanted->kind == WANTED_GROUP) {
        FOR_EACH(TalkerGroup *, group, script->groups) nearest_consider(&nearest, (*group)->name.written);
        *budget -= script->groups.count;
    } else {
        FOR_EACH(TalkerEnumeration *, enumeration, script->enumerations) {
            FOR_EACH(TalkerEnumerator *, value, (*enumeration)->values) nearest_consider(&nearest, (*value)->reference);
            *budget -= 1 + (*enumeration)->values.count;
        }
    }
    return nearest.best;
}

static const char *why_unknown(ScriptReader *reader, const Wanted *wanted, int *budget) {
    Arena *arena = reader->arena;
    const char *noun = wanted_nouns[wanted->kind];
    const char *name = word_shown(reader, wanted->name);
    if (definition_of(reader->script, wanted->kind, wanted->name).source)
        return arena_format(arena, "%s `%s` is used before it is defined", noun, name);
    if (word_is_mark(wanted->name)) return arena_format(arena, "a stray `%s` is read as the name of a %s", name, noun);
    WantedKind other = wanted->kind == WANTED_GROUP ? WANTED_CRITERION : WANTED_GROUP;
    if (definition_of(reader->script, other, wanted->name).source)
        return arena_format(arena, "`%s` is a %s, not a %s", name, wanted_nouns[other], noun);
    const char *nearest = nearest_definition(reader->script, wanted, budget);
    if (!nearest) return arena_format(arena, "there is no %s `%s`", noun, name);
    return arena_format(arena, "there is no %s `%s`; did you mean `%s`?", noun, name, script_excerpt(arena, nearest));
}

static void note_definition(ScriptReader *reader, Diagnostic *warning, const Wanted *wanted) {
    Span definition = definition_of(reader->script, wanted->kind, wanted->name);
    if (definition.source)
        add_note(reader->context, warning, definition, "it is defined here; move this above its use");
}

static void report_discarded(ScriptReader *reader, const TalkerRule *rule, WantedList unknown, int *budget) {
    enum { MOST_NOTES = 8 };
    // A stray mark cuts a name in pieces, which are then unknown too.
    const Wanted *cause = unknown.items;
    for (int i = unknown.count - 1; i >= 0; i--)
        if (word_is_mark(unknown.items[i].name)) cause = &unknown.items[i];
    Diagnostic *warning =
        report(reader->context, CODE_DISCARDED_RULE, rule->name.span, "the engine discards rule `%s`: %s",
               word_shown(reader, rule->name), why_unknown(reader, cause, budget));
    add_note(reader->context, warning, cause->name.span, "the rule names it here");
    note_definition(reader, warning, cause);
    if (word_is_mark(cause->name)) return;
    for (int i = 1; i < unknown.count && i < MOST_NOTES; i++)
        add_note(reader->context, warning, unknown.items[i].name.span, "also, %s",
                 why_unknown(reader, &unknown.items[i], budget));
}

static void report_wanted(ScriptReader *reader, const Wanted *wanted, int *budget) {
    static const char *const effects[] = {[WANTED_CRITERION] = "this child is skipped",
                                          [WANTED_GROUP] = "this entry says nothing",
                                          [WANTED_ENUMERATOR] = "this is read as text, whose number is 0"};
    bool comes_later = definition_of(reader->script, wanted->kind, wanted->name).source != NULL;
    Code code = comes_later                  ? CODE_USED_BEFORE_DEFINITION
                : word_is_mark(wanted->name) ? CODE_STRAY_TOKEN
                                             : CODE_UNDEFINED_NAME;
    Diagnostic *warning = report(reader->context, code, wanted->name.span, "%s: %s", effects[wanted->kind],
                                 why_unknown(reader, wanted, budget));
    note_definition(reader, warning, wanted);
}

void settle_wanted_names(ScriptReader *reader) {
    TalkerScript *script = reader->script;
    int budget = SUGGESTION_BUDGET;
    for (int i = 0; i < script->discarded.count; i++)
        report_discarded(reader, script->discarded.items[i], reader->causes.items[i], &budget);
    FOR_EACH(Wanted, wanted, reader->wanted) {
        if (wanted->response) wanted->response->group = map_get(&script->groups_by_name, wanted->name.lower);
        if (wanted->name.span.source && !(wanted->response && wanted->response->group))
            report_wanted(reader, wanted, &budget);
    }
}
