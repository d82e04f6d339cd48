// Starts the lowering of a script, and declares its ruleset.
#include "talker/translate/translate.h"

#include "base/limits.h"

static void mark_used(Lowering *lowering, const TalkerCriterion *criterion) {
    if (criterion->index >= 0) {
        if (lowering->is_used[criterion->index]) return;
        lowering->is_used[criterion->index] = true;
    }
    FOR_EACH(TalkerUse, child, criterion->children) mark_used(lowering, child->criterion);
}

Lowering *lower_begin(Context *context, const TalkerScript *script) {
    Arena *arena = context->arena;
    Lowering *lowering = NEW(arena, Lowering);
    *lowering = (Lowering){
        .context = context,
        .arena = arena,
        .script = script,
        .text = {.arena = arena},
        .criterion_names = NEW_ARRAY(arena, const char *, script->criteria.count),
        .is_used = NEW_ARRAY(arena, bool, script->criteria.count),
    };
    FOR_EACH(TalkerRule *, rule, script->rules)
        FOR_EACH(TalkerUse, use, (*rule)->criteria) mark_used(lowering, use->criterion);

    // A parameter or a criterion would hide these from the rules.
    lower_reserve(lowering, &lowering->ruleset_names, "speaker response Memory World SILENCE UNSET UNSET_F32");
    if (script->rules.count > MAX_RULES || !lower_choose_facts(lowering)) return NULL;
    FOR_EACH(TalkerCriterion *, criterion, script->criteria)
        lowering->criterion_names[(*criterion)->index] =
            lower_name(lowering, &lowering->ruleset_names, (*criterion)->name.written);
    lower_choose_scale(lowering);
    return lowering;
}

static const char *default_of(const LoweredFact *fact) {
    if (fact->tells_absence) return "?";
    if (fact->type == HELD_AS_TEXT) return " = \"\"";
    return fact->type == HELD_AS_FLAG ? " = false" : " = 0";
}

void lower_ruleset_head(Lowering *lowering) {
    lower_line(lowering, 0, "ruleset Talker(");
    if (lowering->field_counts[HOME_SPEAKER]) lower_line(lowering, 1, "speaker: entity has (Memory),");
    FOR_EACH(LoweredFact *, entry, lowering->parameters) {
        const LoweredFact *fact = *entry;
        bool is_renamed = fact->name != fact->key.lower;
        lower_line(lowering, 1, "%s: %s%s,%s%s", fact->name, lower_type_name(fact), default_of(fact),
                   is_renamed ? " // key " : "", is_renamed ? lower_string(lowering, fact->key.lower) : "");
    }
    lower_line(lowering, 0, ") -> Response {}");
}

bool lower_is_too_long(const Lowering *lowering) { return lowering->text.length > MAX_SOURCE_BYTES; }
