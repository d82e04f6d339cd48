// Recognises the tests that can be decided exactly: one fact against constants.
#ifndef TENET_RULES_COMPARISON_H
#define TENET_RULES_COMPARISON_H

#include "rules/facts.h"

typedef struct {
    Fact *fact;
    KeyRangeList ranges; // in any order, and they may overlap
    bool is_shared;      // all searches of the fact in one list have the very same `ranges.items`
    bool is_negated;     // it holds outside the ranges, and for NaN
    bool holds_if_missing;
} Comparison;

// Knows `==`, `<` and the like with the constant on either side, `in` a list or a range, and a bool standing alone. The
// fact may be widened, and may have a constant after `??`.
bool recognise_comparison(Facts *facts, const Expr *expr, const Local *holder, Comparison *comparison);

// The fact must have been cut at the comparison's ranges, and its cells numbered.
CellSet cells_of_comparison(Arena *arena, const Comparison *comparison);

#endif
