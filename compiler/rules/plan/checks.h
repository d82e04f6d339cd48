// A check is what is left to ask of a rule that has passed its leaf's tests and can still win: its `once` and
// `cooldown`, its opaque criteria, its holders, and the `prefer`s that cannot be probes.
#ifndef TENET_RULES_PLAN_CHECKS_H
#define TENET_RULES_PLAN_CHECKS_H

#include "rules/plan/plan.h"

// A step that fails gives up on the rule, or on the present holder.
typedef enum {
    STEP_REQUIRE, // `test` holds
    STEP_PREFER,  // never fails, but takes `weight` from the rank if `test` goes against the rule
    STEP_CAN_WIN, // the rank is still as good as the best so far
    STEP_READY,   // all the rule's limits are ready
    STEP_HOLDERS  // the later steps run for each entity that passes the holder's filter
} StepKind;

typedef struct {
    StepKind kind;
    int32_t weight;
    const Formula *test;
} CheckStep;

// After its last step, the rule is offered to the search.
struct RuleCheck {
    int index;
    const Row *row; // of the first rule that has it
    LIST(CheckStep) steps;
};
typedef LIST(RuleCheck *) RuleCheckList;

// Gives a check to each contender that needs one. Rules whose steps mean the same share one.
RuleCheckList plan_rule_checks(Arena *arena, const PlanNode *root);

#endif
