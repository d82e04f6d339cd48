// The values behind a criterion, as text.
#ifndef TENET_ANALYSIS_EXPLAIN_REASONS_H
#define TENET_ANALYSIS_EXPLAIN_REASONS_H

#include "analysis/explain/evaluate.h"
#include "rules/mentions.h"

// "near = 0, speaker.Health is missing", in the situation's arena. A holder's facts are left out.
const char *describe_facts(Evaluator *evaluator, MentionList mentions);

#endif
