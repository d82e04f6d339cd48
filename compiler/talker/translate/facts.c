// Chooses a type and a home for each key, and writes the tests of it.
#include <string.h>

#include "base/limits.h"
#include "talker/translate/translate.h"

typedef LIST(KeyUsage *) UsageList;

static KeyUsage *usage_of(Lowering *lowering, UsageList *all, const char *key, TalkerWord word) {
    KeyUsage *usage = map_get(&lowering->keys, key);
    if (usage) return usage;
    usage = NEW(lowering->arena, KeyUsage);
    usage->word = word;
    map_put(lowering->arena, &lowering->keys, key, usage);
    PUSH(lowering->arena, *all, usage);
    return usage;
}

static void note_test(Lowering *lowering, UsageList *all, const TalkerCriterion *criterion) {
    const TalkerMatcher *matcher = &criterion->matcher;
    if (matcher->kind == MATCHER_NEVER) return;
    KeyUsage *usage = usage_of(lowering, all, criterion->key.lower, criterion->key);
    usage->needs_text |= matcher->kind == MATCHER_TEXT;
    usage->needs_number |= matcher->kind != MATCHER_TEXT;
    usage->needs_float |= matcher->kind == MATCHER_BOUNDS;
    if (matcher->kind != MATCHER_NUMBER) return;
    usage->is_enumerated |= matcher->enumerator != NULL;
    usage->needs_integer |= matcher->number != 1;
    usage->needs_float |= !lower_is_whole(matcher->number);
    usage->tells_absence |= matcher->number == 0 && !matcher->is_negated;
}

static void note_write(Lowering *lowering, UsageList *all, const TalkerWrite *write) {
    KeyUsage *usage = usage_of(lowering, all, write->fact, write->key);
    LoweredHome home = write->audience == TO_WORLD ? HOME_WORLD : HOME_SPEAKER;
    if (!usage->is_written) {
        usage->is_written = true;
        usage->word = write->key;
        usage->home = home;
    } else if (usage->home != home) {
        report(lowering->context, CODE_NOT_IMPORTED, write->key.span,
               "`%s` names a context of both the speaker and the world; the import keeps only the %s's", write->fact,
               usage->home == HOME_WORLD ? "world" : "speaker");
    }
    if (write->operation != CONTEXT_SET) {
        usage->needs_number = true;
        usage->needs_integer |= write->operation != CONTEXT_TOGGLE;
        return;
    }
    TalkerFact value = talker_fact(lowering->context, lowering->script, write->value.lower ? write->value.lower : "");
    usage->needs_integer |= value.number != 0 && value.number != 1;
    usage->needs_float |= !lower_is_whole(value.number);
}

// The host may read a context that no criterion does, so it keeps what is written to it.
static void keep_unread(Lowering *lowering, const TalkerWrite *write, bool as_text) {
    KeyUsage *usage = map_get(&lowering->keys, write->fact);
    if (usage->needs_text || usage->needs_number) return;
    const char *value = write->value.lower ? write->value.lower : "";
    if (as_text)
        usage->needs_text = value[strspn(value, "0123456789.-+")] != '\0';
    else
        usage->needs_number = true;
}

static UsageList find_usages(Lowering *lowering) {
    const TalkerScript *script = lowering->script;
    UsageList all = {0};
    FOR_EACH(TalkerCriterion *, criterion, script->criteria) note_test(lowering, &all, *criterion);
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerUse, use, (*rule)->criteria)
            if (use->criterion->index < 0) note_test(lowering, &all, use->criterion);
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerWrite, write, (*rule)->writes) note_write(lowering, &all, write);
    for (int pass = 0; pass < 2; pass++)
        FOR_EACH(TalkerRule *, rule, script->rules)
            FOR_EACH(TalkerWrite, write, (*rule)->writes) keep_unread(lowering, write, pass == 0);
    return all;
}

static LoweredFact *add_fact(Lowering *lowering, NameScope *scope, const KeyUsage *usage, LoweredType type) {
    const char *name = usage->home == HOME_QUERY ? usage->word.lower : usage->word.written;
    if (type != HELD_AS_TEXT && usage->needs_text) name = arena_format(lowering->arena, "%s_number", name);
    LoweredFact *fact = NEW(lowering->arena, LoweredFact);
    *fact = (LoweredFact){usage->word, lower_member_name(lowering, scope, name), type, usage->home,
                          type != HELD_AS_TEXT && usage->tells_absence};
    if (usage->home == HOME_QUERY)
        PUSH(lowering->arena, lowering->parameters, fact);
    else
        PUSH(lowering->arena, lowering->fields, fact);
    lowering->field_counts[usage->home]++;
    return fact;
}

// That a key is only compared with whole numbers does not make it whole: `speed 0` must fail for 0.5.
static LoweredType number_type(const KeyUsage *usage) {
    if (usage->needs_float) return HELD_AS_FLOAT;
    if (!usage->needs_integer) return HELD_AS_FLAG;
    return usage->is_written || usage->is_enumerated ? HELD_AS_INTEGER : HELD_AS_FLOAT;
}

bool lower_choose_facts(Lowering *lowering) {
    NameScope memory_names = {0};
    NameScope world_names = {0};
    NameScope *scopes[] = {&lowering->ruleset_names, &memory_names, &world_names};
    UsageList all = find_usages(lowering);
    FOR_EACH(KeyUsage *, entry, all) {
        KeyUsage *usage = *entry;
        if (usage->needs_text) usage->text = add_fact(lowering, scopes[usage->home], usage, HELD_AS_TEXT);
        if (usage->needs_number) usage->number = add_fact(lowering, scopes[usage->home], usage, number_type(usage));
    }
    for (int home = 0; home < COUNT_OF(lowering->field_counts); home++)
        if (lowering->field_counts[home] >= MAX_FIELDS) return false;
    return true;
}

const char *place_of_context(Lowering *lowering, const LoweredFact *fact) {
    if (fact->home == HOME_QUERY) return fact->name;
    return arena_format(lowering->arena, "%s.%s", fact->home == HOME_WORLD ? "World" : "speaker.Memory", fact->name);
}

const char *lower_absence(const LoweredFact *fact) { return fact->type == HELD_AS_FLOAT ? "UNSET_F32" : "UNSET"; }

const char *lower_type_name(const LoweredFact *fact) {
    static const char *const names[] = {"string", "bool", "i32", "f32"};
    return names[fact->type];
}

static const char *bounds_test(Lowering *lowering, const TalkerMatcher *matcher, const char *subject) {
    Text test = {.arena = lowering->arena};
    const TalkerBound *low = &matcher->low;
    const TalkerBound *high = &matcher->high;
    if (low->is_set)
        text_format(&test, "%s %s %s", subject, low->is_inclusive ? ">=" : ">", lower_float(lowering, low->value));
    if (low->is_set && high->is_set) text_add(&test, " && ");
    if (high->is_set)
        text_format(&test, "%s %s %s", subject, high->is_inclusive ? "<=" : "<", lower_float(lowering, high->value));
    return text_string(&test);
}

static const char *number_test(Lowering *lowering, const TalkerMatcher *matcher, const char *subject) {
    if (matcher->kind == MATCHER_BOUNDS) return bounds_test(lowering, matcher, subject);
    return arena_format(lowering->arena, "%s %s %s", subject,
                        matcher->is_negated ? "!=" : "==", lower_float(lowering, matcher->number));
}

const char *lower_test(Lowering *lowering, const TalkerCriterion *criterion) {
    Arena *arena = lowering->arena;
    const TalkerMatcher *matcher = &criterion->matcher;
    if (matcher->kind == MATCHER_NEVER) return "false";
    const KeyUsage *usage = map_get(&lowering->keys, criterion->key.lower);
    if (matcher->kind == MATCHER_TEXT)
        return arena_format(arena, "%s %s %s", place_of_context(lowering, usage->text),
                            matcher->is_negated ? "!=" : "==", lower_string(lowering, matcher->text));

    const LoweredFact *fact = usage->number;
    const char *place = place_of_context(lowering, fact);
    if (fact->type == HELD_AS_FLAG) return matcher->is_negated ? arena_format(arena, "!%s", place) : place;
    if (!fact->tells_absence) return number_test(lowering, matcher, place);

    bool holds_if_missing = talker_matcher_holds(matcher, talker_fact(lowering->context, lowering->script, ""));
    if (fact->home == HOME_QUERY)
        return number_test(lowering, matcher, holds_if_missing ? arena_format(arena, "(%s ?? 0)", place) : place);

    // The value that stands for absence is below all others.
    const char *test = number_test(lowering, matcher, place);
    bool holds_if_unset = matcher->kind == MATCHER_BOUNDS ? !matcher->low.is_set : matcher->is_negated;
    if (holds_if_unset == holds_if_missing) return test;
    return arena_format(arena, holds_if_missing ? "%s == %s || %s" : "%s != %s && %s", place, lower_absence(fact),
                        test);
}
