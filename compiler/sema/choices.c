#include "sema/choices.h"

#include <inttypes.h>
#include <string.h>
#include <tenet/choosing.h>

#include "base/interner.h"

static uint64_t hash_of(const Declared *declared) { return hash_bytes(declared->name, strlen(declared->name)); }

uint64_t key_of_rule(const Rule *rule) {
    return tn_choice_key(hash_of(&rule->ruleset->declared), hash_of(&rule->declared));
}

const char *choice_text(Arena *arena, const Program *program, uint64_t key) {
    if (!key) return "none";
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        FOR_EACH(Rule *, rule, (*ruleset)->rules)
            if (key_of_rule(*rule) == key)
                return arena_format(arena, "%s.%s", (*ruleset)->declared.name, (*rule)->declared.name);
    return arena_format(arena, "%" PRIu64, key);
}
