// `tenet build --dump plan`.
#ifndef TENET_RULES_PLAN_DUMP_H
#define TENET_RULES_PLAN_DUMP_H

#include "rules/plan/ruleset.h"

// `encodings` leads from the plan, and from its nodes, to a StringList of how a back end has encoded them.
void dump_plan(Text *out, const MatchPlan *plan, const Map *encodings);

#endif
