// Which `enter` handlers a `spawn` runs.
#ifndef TENET_SEMA_EFFECTS_SPAWN_H
#define TENET_SEMA_EFFECTS_SPAWN_H

#include "sema/program.h"

typedef struct {
    Arena *arena;
    SystemBlockList *by_component; // each handler is under the first component that it requires,
    SystemBlockList others;        // or here
    bool *is_spawned;              // scratch, by component
} EnterIndex;

EnterIndex index_enter_handlers(Arena *arena, const Program *program);

// Those whose filters the new entity passes, in no particular order.
SystemBlockList handlers_of_spawn(const EnterIndex *index, const Expr *spawn);

bool spawn_would_pass(const EnterIndex *index, const Expr *spawn, const Filter *filter);

#endif
