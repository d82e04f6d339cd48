// The planning stage: all that is decided about how a ruleset is matched, as data that a back end only has to encode.
#ifndef TENET_RULES_PLAN_RULESET_H
#define TENET_RULES_PLAN_RULESET_H

#include "rules/plan/checks.h"

enum {
    MAX_INLINE_SIZE = 8, // a formula of more comparisons is a subroutine
    NOT_REMEMBERED = -1
};

typedef struct {
    const RuleTable *table;
    const PlanNode *root; // NULL when no rule can ever match
    RuleCheckList checks;
    FactList kept;           // the parameters' components that a match looks up once, before it walks the tree
    LocalList filtered;      // the parameters whose filters those look-ups do not wholly test
    LeafTestList common;     // the tests that it then makes once
    FormulaList subroutines; // those that the tree or a check can reach
    int *answer_places;      // by formula: where a match remembers a subroutine's answer, or NOT_REMEMBERED
    int answer_count;
    // By formula: whether an `any` of the program can change its truth. NULL in a ruleset that has no `any`.
    const bool *varies;
    int steady_answer_count; // of formulas that do not vary. They come first.
    int32_t common_odds;     // of all the rules, or 0 if they differ
    bool draws_always;       // ties are so common that a draw costs less than a branch on whether there is one
} MatchPlan;

// Whether the formula is tested by a function of its own, and not where it is used.
bool is_subroutine(const Formula *formula);

// `string_numbers` is as for plan_match.
const MatchPlan *plan_ruleset(Arena *arena, const RuleTable *table, const Map *string_numbers);

#endif
