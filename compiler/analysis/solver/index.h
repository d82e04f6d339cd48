// Finds the rules that may match the solver's queries without looking at the others, so that no warning has to try
// every pair of rules.
#ifndef TENET_ANALYSIS_SOLVER_INDEX_H
#define TENET_ANALYSIS_SOLVER_INDEX_H

#include "analysis/solver/solver.h"
#include "rules/ranking.h"

typedef LIST(const Row *) RowList;
typedef struct IndexNode RuleIndex;

typedef struct {
    View view;
    RankNumber low, high; // only rules that can have a rank from `low` to `high`
    const Row *before;    // only earlier rules than this; or NULL
    // Gets each rule that is not sure to fail in the view, perhaps more than once. It returns true to stop, and must
    // leave the solver as it was.
    bool (*visit)(void *state, const Row *row);
    void *state;
} Lookup;

const RuleIndex *build_rule_index(Solver *solver, RowList rows);

// Whether it stopped early, as it also does when the solver is spent.
bool look_up_rules(Solver *solver, const RuleIndex *index, const Lookup *lookup);

#endif
