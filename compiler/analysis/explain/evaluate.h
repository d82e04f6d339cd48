// Evaluates a criterion's expression in a situation, giving what the generated code would. What only a running program
// can tell is undecided: a call, a `chance`, `count`, `first`, `score`, `remaining`, and a holder.
#ifndef TENET_ANALYSIS_EXPLAIN_EVALUATE_H
#define TENET_ANALYSIS_EXPLAIN_EVALUATE_H

#include "analysis/explain/situation.h"
#include "analysis/truth.h"

typedef struct {
    Situation *situation;
    const Truth *named; // for each of Ruleset.criteria; those that an expression uses must be there already
    Map subjects;       // from the hidden local of a `has` to the Reading of its entity
} Evaluator;

Reading evaluate(Evaluator *evaluator, const Expr *expr);

// What is missing is false.
Truth evaluate_truth(Evaluator *evaluator, const Expr *condition);

#endif
