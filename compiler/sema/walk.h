// What passes over a typed program have in common.
#ifndef TENET_SEMA_WALK_H
#define TENET_SEMA_WALK_H

#include "sema/program.h"

// Calls back for each statement and expression of typed code.
// Either callback may be NULL. Each sees a whole before its parts.
typedef struct {
    void *user;
    void (*on_stmt)(void *user, const Stmt *stmt);
    bool (*on_expr)(void *user, const Expr *expr); // says whether to go on to the operands
} Visitor;

void visit_expr(const Visitor *visitor, const Expr *expr); // which may be NULL
void visit_block(const Visitor *visitor, Block block);

// How many of the first `when` criteria of the rule at `index` it shares with the rule before, through their groups.
// A pass that skips them sees each criterion once.
int count_shared_criteria(const Ruleset *ruleset, int index);

// Each entry of the ruleset's `when` and `prefer` lists, once, in source order.
CriterionList distinct_criteria(Arena *arena, const Ruleset *ruleset);

// Whether it is a `break`, `continue`, `cancel` or `return`.
// Its options that are expressions. Like criteria, they are pure and may be missing.
ExprList options_of(Arena *arena, const Rule *rule);
bool has_computed_cooldown(const Rule *rule);
// What its limits name after `per`, perhaps more than once. It is a candidate only while each is present, and alive if
// it is an entity.
LocalList limit_parts(Arena *arena, const Rule *rule);
// With its `else`.
ExprList entries_of_pick(const Expr *pick);
// The EXPR_ANY among the arguments of an EXPR_MATCH or EXPR_SCORE, or NULL.
const Expr *any_in(const Expr *query);

bool stmt_jumps(const Stmt *stmt);

// What is left under any EXPR_FIELDs and EXPR_INDEXes.
const Expr *root_of_place(const Expr *place);

typedef struct {
    int64_t base; // when no `prefer` holds
    int64_t least, most;
} Scores;

Scores scores_of(const Rule *rule);

#endif
