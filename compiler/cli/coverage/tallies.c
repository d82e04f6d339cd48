// A count of runs for each rule.
#include "analysis/warn/warn.h"
#include "cli/coverage/coverage.h"

// A warning that a rule is dead stands at its name.
static const char *place_of(Span span) { return span.source->text + span.begin; }

TallyList new_tallies(Arena *arena, Compilation compilation) {
    Map proofs = {0};
    FOR_EACH(Diagnostic *, diagnostic, compilation.diagnostics) {
        if (CODE_BIT((*diagnostic)->code) & DEAD_RULE_CODES && (*diagnostic)->span.source)
            map_put(arena, &proofs, place_of((*diagnostic)->span), *diagnostic);
    }
    TallyList tallies = {0};
    FOR_EACH(Ruleset *, ruleset, compilation.program->rulesets) {
        FOR_EACH(Rule *, rule, (*ruleset)->rules) {
            const Diagnostic *proof = map_get(&proofs, place_of((*rule)->declared.span));
            PUSH(arena, tallies, (Tally){.rule = *rule, .proof = proof ? code_info(proof->code)->name : NULL});
        }
    }
    return tallies;
}

// It stops at the greatest integer that JSON's readers take.
void add_runs(Tally *tally, uint64_t times) {
    tally->times = times < INT64_MAX - tally->times ? tally->times + times : INT64_MAX;
}
