// What passes over a typed program have in common.
#ifndef TENET_SEMA_WALK_H
#define TENET_SEMA_WALK_H

#include "sema/program.h"

// How many of the first `when` criteria of the rule at `index` it shares with the rule before, through their groups.
// A pass that skips them sees each criterion once.
int count_shared_criteria(const Ruleset *ruleset, int index);

// Each entry of the ruleset's `when` and `prefer` lists, once, in source order.
CriterionList distinct_criteria(Arena *arena, const Ruleset *ruleset);

// Whether it is a `break`, `continue`, `cancel` or `return`.
bool stmt_jumps(const Stmt *stmt);

// What is left under any EXPR_FIELDs and EXPR_INDEXes.
const Expr *root_of_place(const Expr *place);

typedef struct {
    int64_t base; // when no `prefer` holds
    int64_t least, most;
} Scores;

Scores scores_of(const Rule *rule);

#endif
