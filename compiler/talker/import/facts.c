// Chooses a type and a home for each key, and writes the tests of it.
#include <string.h>

#include "base/limits.h"
#include "talker/import/parts.h"

typedef LIST(KeyUsage *) UsageList;

static KeyUsage *usage_of(Importer *importer, UsageList *all, const char *key, TalkerWord word) {
    KeyUsage *usage = map_get(&importer->keys, key);
    if (usage) return usage;
    usage = NEW(importer->arena, KeyUsage);
    usage->word = word;
    map_put(importer->arena, &importer->keys, key, usage);
    PUSH(importer->arena, *all, usage);
    return usage;
}

static bool is_pattern(const TalkerMatcher *matcher) {
    return matcher->kind == MATCHER_WILDCARD || matcher->kind == MATCHER_REGEX;
}

static void note_test(Importer *importer, UsageList *all, const TalkerCriterion *criterion) {
    const TalkerMatcher *matcher = &criterion->matcher;
    if (matcher->kind == MATCHER_NEVER) return;
    KeyUsage *usage = usage_of(importer, all, criterion->key.lower, criterion->key);
    bool is_of_text = matcher->kind == MATCHER_TEXT || is_pattern(matcher);
    importer->has_patterns |= is_pattern(matcher);
    usage->needs_text |= is_of_text;
    usage->needs_number |= !is_of_text;
    usage->needs_float |= matcher->kind == MATCHER_BOUNDS || matcher->kind == MATCHER_BITS;
    if (matcher->kind != MATCHER_NUMBER) return;
    usage->is_enumerated |= matcher->enumerator != NULL;
    usage->needs_integer |= matcher->number != 1;
    usage->needs_float |= !import_is_whole(matcher->number);
    usage->tells_absence |= matcher->number == 0 && !matcher->is_negated;
}

static void note_write(Importer *importer, UsageList *all, const TalkerWrite *write) {
    KeyUsage *usage = usage_of(importer, all, write->fact, write->key);
    FactHome home = write->audience == TO_WORLD ? HOME_WORLD : HOME_SPEAKER;
    importer->audiences |= write->audience;
    if (!usage->is_written) {
        usage->is_written = true;
        usage->word = write->key;
        usage->home = home;
    } else if (usage->home != home) {
        report(importer->context, CODE_NOT_IMPORTED, write->key.span,
               "`%s` names a context of both the speaker and the world; the import keeps only the %s's", write->fact,
               usage->home == HOME_WORLD ? "world" : "speaker");
    }
    if (write->operation != CONTEXT_SET) {
        usage->needs_number = true;
        usage->needs_integer |= write->operation != CONTEXT_TOGGLE;
        return;
    }
    TalkerFact value = talker_fact(importer->context, importer->script, write->value.lower ? write->value.lower : "");
    usage->needs_integer |= value.number != 0 && value.number != 1;
    usage->needs_float |= !import_is_whole(value.number);
}

// The host may read a context that no criterion does, so it keeps what is written to it.
static void keep_unread(Importer *importer, const TalkerWrite *write, bool as_text) {
    KeyUsage *usage = map_get(&importer->keys, write->fact);
    if (usage->needs_text || usage->needs_number) return;
    const char *value = write->value.lower ? write->value.lower : "";
    if (as_text)
        usage->needs_text = value[strspn(value, "0123456789.-+")] != '\0';
    else
        usage->needs_number = true;
}

static UsageList find_usages(Importer *importer) {
    const TalkerScript *script = importer->script;
    UsageList all = {0};
    FOR_EACH(TalkerCriterion *, criterion, script->criteria) note_test(importer, &all, *criterion);
    FOR_EACH(TalkerRule *, rule, script->rules) {
        FOR_EACH(TalkerUse, use, (*rule)->criteria)
            if (use->criterion->index < 0) note_test(importer, &all, use->criterion);
        FOR_EACH(const TalkerCriterion *, test, importer->rules[(*rule)->index].filing)
            note_test(importer, &all, *test);
    }
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerWrite, write, (*rule)->writes) note_write(importer, &all, write);
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH(TalkerRule *, rule, script->rules)
            FOR_EACH(TalkerWrite, write, (*rule)->writes) keep_unread(importer, write, pass == 0);
    return all;
}

static ImportedFact *add_fact(Importer *importer, NameScope *scope, const KeyUsage *usage, ImportedType type) {
    const char *name = usage->home == HOME_QUERY ? usage->word.lower : usage->word.written;
    if (type != HELD_AS_TEXT && usage->needs_text) name = arena_format(importer->arena, "%s_number", name);
    ImportedFact *fact = NEW(importer->arena, ImportedFact);
    *fact = (ImportedFact){usage->word, import_member_name(importer, scope, name), type, usage->home,
                           type != HELD_AS_TEXT && usage->tells_absence};
    if (usage->home == HOME_QUERY)
        PUSH(importer->arena, importer->parameters, fact);
    else
        PUSH(importer->arena, importer->fields, fact);
    importer->field_counts[usage->home]++;
    return fact;
}

// That a key is only compared with whole numbers does not make it whole: `speed 0` must fail for 0.5.
static ImportedType number_type(const KeyUsage *usage) {
    if (usage->needs_float) return HELD_AS_FLOAT;
    if (!usage->needs_integer) return HELD_AS_FLAG;
    return usage->is_written || usage->is_enumerated ? HELD_AS_INTEGER : HELD_AS_FLOAT;
}

bool import_choose_facts(Importer *importer) {
    NameScope memory_names = {0};
    NameScope world_names = {0};
    NameScope *scopes[] = {&importer->ruleset_names, &memory_names, &world_names};
    UsageList all = find_usages(importer);
    FOR_EACH(KeyUsage *, entry, all) {
        KeyUsage *usage = *entry;
        if (usage->needs_text) usage->text = add_fact(importer, scopes[usage->home], usage, HELD_AS_TEXT);
        if (usage->needs_number) usage->number = add_fact(importer, scopes[usage->home], usage, number_type(usage));
    }
    for (int home = 0; home < COUNT_OF(importer->field_counts); home++)
        if (importer->field_counts[home] >= MAX_FIELDS) return false;
    return true;
}

const char *place_of_context(Importer *importer, const ImportedFact *fact, const char *owner) {
    if (fact->home == HOME_QUERY) return fact->name;
    if (fact->home == HOME_WORLD) return arena_format(importer->arena, "World.%s", fact->name);
    return arena_format(importer->arena, "%s.Memory.%s", owner, fact->name);
}

const char *import_absence(const ImportedFact *fact) { return fact->type == HELD_AS_FLOAT ? "UNSET_F32" : "UNSET"; }

const char *import_type_name(const ImportedFact *fact) {
    static const char *const names[] = {"string", "bool", "i32", "f32"};
    return names[fact->type];
}

static const char *bounds_test(Importer *importer, const TalkerMatcher *matcher, const char *subject) {
    Text test = {.arena = importer->arena};
    const TalkerBound *low = &matcher->low;
    const TalkerBound *high = &matcher->high;
    if (low->is_set)
        text_format(&test, "%s %s %s", subject, low->is_inclusive ? ">=" : ">", import_float(importer, low->value));
    if (low->is_set && high->is_set) text_add(&test, " && ");
    if (high->is_set)
        text_format(&test, "%s %s %s", subject, high->is_inclusive ? "<=" : "<", import_float(importer, high->value));
    return text_string(&test);
}

static const char *number_test(Importer *importer, const TalkerMatcher *matcher, const char *subject) {
    if (matcher->kind == MATCHER_BOUNDS) return bounds_test(importer, matcher, subject);
    if (matcher->kind == MATCHER_BITS)
        return arena_format(importer->arena, "((%s as i32) & %d) %s 0", subject, (int)matcher->mask,
                            matcher->is_negated ? "==" : "!=");
    return arena_format(importer->arena, "%s %s %s", subject,
                        matcher->is_negated ? "!=" : "==", import_float(importer, matcher->number));
}

const char *import_test(Importer *importer, const TalkerCriterion *criterion) {
    Arena *arena = importer->arena;
    const TalkerMatcher *matcher = &criterion->matcher;
    if (matcher->kind == MATCHER_NEVER) return "false";
    const KeyUsage *usage = map_get(&importer->keys, criterion->key.lower);
    if (is_pattern(matcher))
        return arena_format(arena, "%smatches_pattern(%s, %s)", matcher->is_negated ? "!" : "",
                            place_of_context(importer, usage->text, "speaker"), import_string(importer, matcher->text));
    if (matcher->kind == MATCHER_TEXT)
        return arena_format(arena, "%s %s %s", place_of_context(importer, usage->text, "speaker"),
                            matcher->is_negated ? "!=" : "==", import_string(importer, matcher->text));

    const ImportedFact *fact = usage->number;
    const char *place = place_of_context(importer, fact, "speaker");
    if (fact->type == HELD_AS_FLAG) return matcher->is_negated ? arena_format(arena, "!%s", place) : place;
    if (!fact->tells_absence) return number_test(importer, matcher, place);

    bool holds_if_missing = talker_matcher_holds(matcher, talker_fact(importer->context, importer->script, ""));
    if (fact->home == HOME_QUERY)
        return number_test(importer, matcher, holds_if_missing ? arena_format(arena, "(%s ?? 0)", place) : place);

    // The value that stands for absence is below all others.
    const char *test = number_test(importer, matcher, place);
    bool holds_if_unset = matcher->kind == MATCHER_BOUNDS ? !matcher->low.is_set : matcher->is_negated;
    if (matcher->kind == MATCHER_BITS) holds_if_unset = (matcher->mask < 0) != matcher->is_negated;
    if (holds_if_unset == holds_if_missing) return test;
    return arena_format(arena, holds_if_missing ? "%s == %s || %s" : "%s != %s && %s", place, import_absence(fact),
                        test);
}
