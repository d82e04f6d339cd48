// The values behind a criterion, as text.
#ifndef TENET_ANALYSIS_EXPLAIN_REASONS_H
#define TENET_ANALYSIS_EXPLAIN_REASONS_H

#include "analysis/explain/evaluate.h"

typedef struct Reason Reason;
typedef LIST(const Reason *) ReasonList;

// The facts that the criteria of one ruleset show. Many show the same.
typedef struct {
    Arena *arena;
    Evaluator *evaluator;
    Interner names;
    Map by_name;
} Reasons;

// For a condition that the evaluator has, before it starts.
ReasonList add_reasons(Reasons *reasons, const Expr *condition);

// "near = 0, speaker.Health is missing". A holder's facts are left out.
const char *describe_facts(Arena *arena, Evaluator *evaluator, ReasonList reasons);

#endif
