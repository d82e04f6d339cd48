// Writes the body of a rule: its response, and the contexts that it sets after speaking.
#include <math.h>
#include <stdlib.h>

#include "talker/import/parts.h"

static const char *response_of(const Importer *importer, const TalkerRule *rule) {
    if (!rule->groups.count) return "SILENCE";
    Text text = {.arena = importer->arena};
    for (int i = 0; i < rule->groups.count; i++)
        text_format(&text, "%s%s()", i ? ", " : "", importer->groups[rule->groups.items[i].group->index].function);
    return rule->groups.count == 1 ? text_string(&text) : arena_format(text.arena, "pick [%s]", text_string(&text));
}

// The engine counts in integers, from 0 for a context that is not set.
static const char *changed_number(Importer *importer, const ImportedFact *field, const char *old,
                                  const TalkerWrite *write) {
    Arena *arena = importer->arena;
    if (write->operation == CONTEXT_DIVIDE && !write->amount) return "0";
    if (field->type == HELD_AS_FLAG) return arena_format(arena, "!%s", old);
    if (field->tells_absence) old = arena_format(arena, "(%s == %s ? 0 : %s)", old, import_absence(field), old);
    bool is_float = field->type == HELD_AS_FLOAT;
    if (is_float) old = arena_format(arena, "%s as i32", old);
    if (write->operation == CONTEXT_TOGGLE) return arena_format(arena, "%s == 0 ? 1 : 0", old);
    bool scales = write->operation == CONTEXT_MULTIPLY || write->operation == CONTEXT_DIVIDE;
    const char *sign = (write->operation == CONTEXT_ADD) == (write->amount >= 0) ? "+" : "-";
    if (scales) sign = write->operation == CONTEXT_MULTIPLY ? "*" : "/";
    return arena_format(arena, is_float ? "(%s %s %d) as f32" : "%s %s %d", old, sign,
                        scales ? write->amount : abs(write->amount));
}

static const char *new_number(Importer *importer, const ImportedFact *field, TalkerFact value) {
    if (field->type == HELD_AS_FLAG) return value.number == 1 ? "true" : "false";
    return !*value.text && field->tells_absence ? import_absence(field) : import_float(importer, value.number);
}

static void add_write(Importer *importer, int depth, const char *owner, const TalkerWrite *write) {
    const KeyUsage *usage = map_get(&importer->keys, write->fact);
    const char *lasts = "";
    if (write->seconds != 0 && isfinite(write->seconds))
        lasts = arena_format(importer->arena, " for %s", import_float(importer, fmaxf(write->seconds, 0)));
    bool sets = write->operation == CONTEXT_SET;
    // No criterion's text is a number, so after arithmetic the empty text serves.
    TalkerFact value =
        talker_fact(importer->context, importer->script, sets && write->value.lower ? write->value.lower : "");
    if (usage->text)
        import_line(importer, depth, "%s = %s%s;", place_of_context(importer, usage->text, owner),
                    import_string(importer, value.text), lasts);
    if (!usage->number) return;
    const char *place = place_of_context(importer, usage->number, owner);
    import_line(importer, depth, "%s = %s%s;", place,
                sets ? new_number(importer, usage->number, value)
                     : changed_number(importer, usage->number, place, write),
                lasts);
}

// Those of the rule's writes that go to the entities that the speaker is linked to.
static void add_writes_through(Importer *importer, const TalkerRule *rule, unsigned audience, const char *relation) {
    bool has_begun = false;
    FOR_EACH(TalkerWrite, write, rule->writes) {
        const KeyUsage *usage = map_get(&importer->keys, write->fact);
        if (!(write->audience & audience) || usage->home != HOME_SPEAKER) continue;
        if (!has_begun) {
            import_line(importer, 2, "for recipient in targets(speaker, %s) {", relation);
            import_line(importer, 3, "if !(recipient has Memory) { continue; }");
        }
        has_begun = true;
        add_write(importer, 3, "recipient", write);
    }
    if (has_begun) import_line(importer, 2, "}");
}

void import_rule(Importer *importer, const TalkerRule *rule) {
    const char *response = response_of(importer, rule);
    import_gap(importer);
    if (!rule->writes.count) {
        import_rule_head(importer, rule, arena_format(importer->arena, "=> %s;", response));
        return;
    }
    bool may_be_silent = !rule->groups.count;
    FOR_EACH(TalkerGroupUse, use, rule->groups) may_be_silent |= importer->groups[use->group->index].may_be_silent;

    import_rule_head(importer, rule, "{");
    if (may_be_silent) {
        import_line(importer, 2, "let response = %s;", response);
        import_line(importer, 2, "if response.kind == .nothing { return response; }");
    }
    add_writes_through(importer, rule, TO_SQUAD, "SquadOf");
    add_writes_through(importer, rule, TO_ENEMY, "EnemyOf");
    FOR_EACH(TalkerWrite, write, rule->writes)
        if (write->audience & (TO_SPEAKER | TO_WORLD)) add_write(importer, 2, "speaker", write);
    import_line(importer, 2, "return %s;", may_be_silent ? "response" : response);
    import_line(importer, 1, "}");
}
