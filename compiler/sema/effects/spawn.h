// Which `enter` handlers a `spawn` runs. Thousands of spawns may each run nearly all of thousands of handlers, so the
// answer is a tree, whose parts are shared by all the spawns that the handlers in them cannot tell apart.
#ifndef TENET_SEMA_EFFECTS_SPAWN_H
#define TENET_SEMA_EFFECTS_SPAWN_H

#include "base/interner.h"
#include "base/map.h"
#include "sema/program.h"

// It has parts or handlers, and is never empty.
typedef struct HandlerGroup HandlerGroup;
typedef LIST(const HandlerGroup *) HandlerGroupList;
struct HandlerGroup {
    HandlerGroupList parts;
    SystemBlockList handlers;
};

typedef struct {
    Arena *arena;
    // Those that require no component, and then the others by the first component that they require.
    SystemBlockList handlers;
    int *run_starts;   // in `handlers`: 0, then that of each component's run, then the end
    IntList *mentions; // by component: the places in `handlers` of those whose filters name it
    Interner questions;
    Map groups;       // by question
    bool *is_spawned; // scratch, by component
    IntList question; // scratch
} EnterIndex;

EnterIndex *index_enter_handlers(Arena *arena, const Program *program);

// Those whose filters the new entity passes.
HandlerGroupList handlers_of_spawn(EnterIndex *index, const Expr *spawn);

bool spawn_would_pass(const EnterIndex *index, const Expr *spawn, const Filter *filter);

#endif
