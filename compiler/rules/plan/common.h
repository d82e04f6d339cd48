// In a large ruleset a few tests recur in nearly every leaf. A match makes those once, before it walks the tree, and
// keeps a bit for each. A leaf then asks about all that the same rules need at once, which takes less code.
#ifndef TENET_RULES_PLAN_COMMON_H
#define TENET_RULES_PLAN_COMMON_H

#include "rules/plan/plan.h"

// Takes them out of the leaves that gain by it. Each has its own bit in `rules`. They read only the query and
// singletons. Gives none if too little would be saved.
LeafTestList take_common_tests(Arena *arena, const RuleTable *table, PlanNode *root);

#endif
