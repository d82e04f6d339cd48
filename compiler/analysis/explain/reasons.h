// The values behind a criterion, as text.
#ifndef TENET_ANALYSIS_EXPLAIN_REASONS_H
#define TENET_ANALYSIS_EXPLAIN_REASONS_H

#include "analysis/explain/evaluate.h"

typedef struct Reason Reason;
typedef LIST(Reason) ReasonList;

// For a condition that the evaluator has, before it starts.
ReasonList add_reasons(Arena *arena, Evaluator *evaluator, const Expr *condition);

// "near = 0, speaker.Health is missing". A holder's facts are left out.
const char *describe_facts(Arena *arena, Evaluator *evaluator, ReasonList reasons);

#endif
