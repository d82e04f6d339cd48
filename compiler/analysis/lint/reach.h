// Goes through some code and, once each, through the bodies that it runs at once: those of the functions that it calls,
// of the rules that it matches, and of the handlers of what it sends and spawns.
#ifndef TENET_ANALYSIS_LINT_REACH_H
#define TENET_ANALYSIS_LINT_REACH_H

#include "sema/effects/spawn.h"

// Set the first fields, and leave the rest zero. Either callback may be NULL.
typedef struct {
    Arena *arena;
    EnterIndex *enter_handlers;
    void *user;
    void (*on_stmt)(void *user, const Stmt *stmt);
    void (*on_expr)(void *user, const Expr *expr);

    const Body *body; // that is being gone through; NULL in the code where the walk began
    int64_t steps;    // so far
    Map seen;
    LIST(const Body *) waiting;
} Reach;

// These two only note the bodies that the code runs.
void reach_expr(Reach *reach, const Expr *expr); // which may be NULL
void reach_block(Reach *reach, Block block);
// Goes through those, and those that they run in turn. False if it gave up because `steps` passed `most_steps`.
bool reach_bodies(Reach *reach, int64_t most_steps);

#endif
