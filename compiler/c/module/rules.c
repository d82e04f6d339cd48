// The tables of rulesets, of their rules' `once` and `cooldown`, and of picks: what a save needs to know their state
// by.
#include <inttypes.h>
#include <string.h>
#include <tenet/module.h>

#include "base/interner.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"
#include "c/pick_keys.h"

static const char *c_hash(Emitter *emitter, uint64_t hash) { return format(emitter, "0x%016" PRIX64 "U", hash); }

static const char *c_name_hash(Emitter *emitter, const char *name) {
    return c_hash(emitter, hash_bytes(name, strlen(name)));
}

static const char *describe_stripped_names(Schema *schema, const Ruleset *ruleset) {
    Emitter *emitter = schema->emitter;
    StringList hashes = {0};
    FOR_EACH(Rule *, rule, ruleset->rules)
        if (emitter->options->strips_names) PUSH(emitter->arena, hashes, c_name_hash(emitter, (*rule)->declared.name));
    return add_array(schema, "uint64_t", format(emitter, "%s_hashes", ruleset->declared.name), hashes);
}

static const char *describe_former_names(Schema *schema, const Ruleset *ruleset) {
    Emitter *emitter = schema->emitter;
    StringList lists = {0};
    bool has_any = false;
    FOR_EACH(Rule *, rule, ruleset->rules) {
        StringList hashes = {0};
        FOR_EACH(Name, name, (*rule)->declared.was) PUSH(emitter->arena, hashes, c_name_hash(emitter, name->text));
        if (hashes.count) PUSH(emitter->arena, hashes, "0");
        has_any |= hashes.count > 0;
        PUSH(emitter->arena, lists, add_array(schema, "uint64_t", "was", hashes));
    }
    if (!has_any) return "NULL";
    return add_array(schema, "uint64_t *const", format(emitter, "%s_former_hashes", ruleset->declared.name), lists);
}

static const char *describe_parameters(Schema *schema, const Ruleset *ruleset) {
    Emitter *emitter = schema->emitter;
    StringList names = {0};
    bool has_per = false;
    FOR_EACH(Rule *, rule, ruleset->rules) has_per |= (*rule)->once_per || (*rule)->cooldown_per;
    for (int i = 0; has_per && i < ruleset->facts.count; i++) {
        const Declared *declared = &ruleset->facts.items[i]->declared;
        PUSH(emitter->arena, names,
             format(emitter, "{%s, %s}", c_string(emitter, declared->name), c_former_names(emitter, declared)));
    }
    return add_list(schema, "tn_name_info", format(emitter, "%s_parameters", ruleset->declared.name), names);
}

static const char *describe_limit(Emitter *emitter, const Rule *rule, const char *kind, const Local *per,
                                  double seconds) {
    const char *counted = !per ? "TN_PER_WORLD"
                          : per == rule->holder
                              ? "TN_PER_HOLDER"
                              : format(emitter, "TN_PER_PARAMETER + %d /* %s */", per->index, per->declared.name);
    return format(emitter, "{%d, %s, %s, %s}", rule->id, kind, counted,
                  c_scalar(emitter, basic_type(TYPE_F64), (Scalar){.real = seconds}));
}

static const char *describe_limits(Schema *schema, const Ruleset *ruleset) {
    Emitter *emitter = schema->emitter;
    StringList limits = {0};
    FOR_EACH(Rule *, each, ruleset->rules) {
        const Rule *rule = *each;
        if (rule->is_once) PUSH(emitter->arena, limits, describe_limit(emitter, rule, "TN_ONCE", rule->once_per, 0));
        if (rule->has_cooldown)
            PUSH(emitter->arena, limits,
                 describe_limit(emitter, rule, "TN_COOLDOWN", rule->cooldown_per, rule->cooldown));
    }
    return add_list(schema, "tn_limit_info", format(emitter, "%s_limits", ruleset->declared.name), limits);
}

// Gives the number of each ruleset's first rule, and after those how many rules there are.
static const int *describe_rulesets(Schema *schema) {
    Emitter *emitter = schema->emitter;
    StringList items = {0};
    int *firsts = NEW_ARRAY(emitter->arena, int, emitter->program->rulesets.count + 1);
    int *first_picks = NEW_ARRAY(emitter->arena, int, emitter->program->rulesets.count);
    int *pick_counts = NEW_ARRAY(emitter->arena, int, emitter->program->rulesets.count);
    FOR_EACH(Pick *, pick, emitter->program->picks)
        if ((*pick)->rule && !pick_counts[(*pick)->rule->ruleset->index]++)
            first_picks[(*pick)->rule->ruleset->index] = (*pick)->index;
    int limit_count = 0;
    FOR_EACH(Ruleset *, each, emitter->program->rulesets) {
        const Ruleset *ruleset = *each;
        FOR_EACH(Rule *, rule, ruleset->rules) limit_count += (*rule)->is_once + (*rule)->has_cooldown;
        const char *hashes = describe_stripped_names(schema, ruleset);
        const char *former_hashes = describe_former_names(schema, ruleset);
        const char *parameters = describe_parameters(schema, ruleset);
        const char *limits = describe_limits(schema, ruleset);
        PUSH(emitter->arena, items,
             format(emitter, "{%s, %s, %d, %d, %d, %d, %s, %s, %s, %s, %s}", c_string(emitter, ruleset->declared.name),
                    c_former_names(emitter, &ruleset->declared), firsts[ruleset->index], ruleset->rules.count,
                    first_picks[ruleset->index], pick_counts[ruleset->index],
                    public_name(emitter, ruleset->declared.name, "_rule_name"), hashes, former_hashes, parameters,
                    limits));
        firsts[ruleset->index + 1] = firsts[ruleset->index] + ruleset->rules.count;
    }
    add_table(schema, "tn_ruleset_info", "rulesets", "ruleset_count", items);
    set_number(schema, "rule_count", firsts[items.count]);
    set_number(schema, "limit_count", limit_count);
    return firsts;
}

static const char *describe_odds(Schema *schema, const Pick *pick) {
    StringList odds = {0};
    bool is_even = true;
    FOR_EACH(int, each, pick->odds) {
        PUSH(schema->emitter->arena, odds, format(schema->emitter, "%d", *each));
        is_even &= *each == 1;
    }
    return is_even ? "NULL" : add_array(schema, "uint32_t", "odds", odds);
}

static const char *describe_keys(Schema *schema, const Pick *pick, const PickKeys *keys) {
    Emitter *emitter = schema->emitter;
    StringList entries = {0};
    for (int i = 0; keys->entries && i < pick->odds.count; i++)
        PUSH(emitter->arena, entries, c_hash(emitter, keys->entries[i]));
    return format(emitter, "{%s, 0x%" PRIX32 "U, 0x%" PRIX32 "U, %" PRIu32 ", %s}",
                  add_array(schema, "uint64_t", format(emitter, "pick_%d_keys", pick->index), entries), keys->block,
                  keys->place, keys->twin, keys->is_unique ? "true" : "false");
}

static void describe_picks(Schema *schema, const int *first_rules) {
    Emitter *emitter = schema->emitter;
    const Program *program = emitter->program;
    const PickKeys *keys = find_pick_keys(emitter->arena, program);
    StringList items = {0};
    StringList owners = {0};
    int words = 0;
    FOR_EACH(Pick *, each, program->picks) {
        const Pick *pick = *each;
        if (!pick->declared && emitter->options->entry != ENTRY_TESTS) break;
        if (!pick->rule && pick->declared && !pick->ordinal)
            PUSH(emitter->arena, owners,
                 format(emitter, "{%s, %s}", c_string(emitter, pick->declared->name),
                        c_former_names(emitter, pick->declared)));
        int owner = pick->rule ? first_rules[pick->rule->ruleset->index] + pick->rule->id - 1
                               : first_rules[program->rulesets.count] + owners.count - (pick->declared != NULL);
        const char *mode = pick->mode == PICK_RANDOM ? "RANDOM" : pick->mode == PICK_CYCLE ? "CYCLE" : "SHUFFLE";
        const char *odds = describe_odds(schema, pick);
        PUSH(emitter->arena, items,
             format(emitter, "{TN_PICK_%s, %s, %d, %s, %d, %d, %d, %s}", mode, pick->has_else ? "true" : "false",
                    pick->odds.count, odds, words, owner, pick->ordinal,
                    describe_keys(schema, pick, &keys[pick->index])));
        if (pick->mode != PICK_RANDOM) words += TN_PICK_WORDS(pick->odds.count);
    }
    add_table(schema, "tn_pick_info", "picks", "pick_count", items);
    add_table(schema, "tn_name_info", "pick_owners", "pick_owner_count", owners);
    set_number(schema, "pick_words", words);
}

void describe_rules(Schema *schema) { describe_picks(schema, describe_rulesets(schema)); }
