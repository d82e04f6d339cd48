// Writes the body of a rule: its response, and the contexts that it sets after speaking.
#include <math.h>
#include <stdlib.h>

#include "talker/import/parts.h"

static const char *response_of(const Importer *importer, const TalkerRule *rule) {
    if (!rule->groups.count) return "SILENCE";
    Text text = {.arena = importer->lowering->arena};
    for (int i = 0; i < rule->groups.count; i++)
        text_format(&text, "%s%s()", i ? ", " : "", importer->groups[rule->groups.items[i].group->index].function);
    return rule->groups.count == 1 ? text_string(&text) : arena_format(text.arena, "pick [%s]", text_string(&text));
}

// The engine counts in integers, from 0 for a context that is not set.
static const char *changed_number(Lowering *lowering, const LoweredFact *field, const TalkerWrite *write) {
    Arena *arena = lowering->arena;
    const char *old = place_of_context(lowering, field);
    if (field->type == HELD_AS_FLAG) return arena_format(arena, "!%s", old);
    if (field->tells_absence) old = arena_format(arena, "(%s == %s ? 0 : %s)", old, lower_absence(field), old);
    bool is_float = field->type == HELD_AS_FLOAT;
    if (is_float) old = arena_format(arena, "%s as i32", old);
    if (write->operation == CONTEXT_TOGGLE) return arena_format(arena, "%s == 0 ? 1 : 0", old);
    bool adds = (write->operation == CONTEXT_ADD) == (write->amount >= 0);
    return arena_format(arena, is_float ? "(%s %c %d) as f32" : "%s %c %d", old, adds ? '+' : '-', abs(write->amount));
}

static const char *new_number(Lowering *lowering, const LoweredFact *field, TalkerFact value) {
    if (field->type == HELD_AS_FLAG) return value.number == 1 ? "true" : "false";
    return !*value.text && field->tells_absence ? lower_absence(field) : lower_float(lowering, value.number);
}

static void add_write(Lowering *lowering, int depth, const TalkerWrite *write) {
    const KeyUsage *usage = map_get(&lowering->keys, write->fact);
    const char *lasts = "";
    if (write->seconds != 0 && isfinite(write->seconds))
        lasts = arena_format(lowering->arena, " for %s", lower_float(lowering, fmaxf(write->seconds, 0)));
    bool sets = write->operation == CONTEXT_SET;
    // No criterion's text is a number, so after arithmetic the empty text serves.
    TalkerFact value =
        talker_fact(lowering->context, lowering->script, sets && write->value.lower ? write->value.lower : "");
    if (usage->text)
        lower_line(lowering, depth, "%s = %s%s;", place_of_context(lowering, usage->text),
                   lower_string(lowering, value.text), lasts);
    if (usage->number)
        lower_line(lowering, depth, "%s = %s%s;", place_of_context(lowering, usage->number),
                   sets ? new_number(lowering, usage->number, value) : changed_number(lowering, usage->number, write),
                   lasts);
}

void import_rule(Importer *importer, const TalkerRule *rule) {
    Lowering *lowering = importer->lowering;
    const char *response = response_of(importer, rule);
    lower_gap(lowering);
    if (!rule->writes.count) {
        lower_rule_head(lowering, rule, arena_format(lowering->arena, "=> %s;", response));
        return;
    }
    bool may_be_silent = !rule->groups.count;
    FOR_EACH(TalkerGroupUse, use, rule->groups) may_be_silent |= importer->groups[use->group->index].may_be_silent;

    lower_rule_head(lowering, rule, "{");
    if (may_be_silent) {
        lower_line(lowering, 2, "let response = %s;", response);
        lower_line(lowering, 2, "if response.kind == .nothing { return response; }");
    }
    FOR_EACH(TalkerWrite, write, rule->writes) add_write(lowering, 2, write);
    lower_line(lowering, 2, "return %s;", may_be_silent ? "response" : response);
    lower_line(lowering, 1, "}");
}
