// The call graph. A node is anything that code can start: a function, a named criterion, a ruleset's choice or match,
// an event, a system's block or a group of `enter` handlers.
#ifndef TENET_SEMA_EFFECTS_GRAPH_H
#define TENET_SEMA_EFFECTS_GRAPH_H

#include "sema/program.h"

typedef struct CallNode CallNode;
typedef LIST(CallNode *) CallNodeList;

typedef struct {
    CallNode *caller;
    Span span; // of its first such call
} CallSite;

// Why a criterion may not run some code.
typedef struct {
    Span span;              // of the deed itself, or of the call that leads to it
    const char *deed;       // "prints"; NULL for code that is pure
    const CallNode *callee; // for a call
    const CallNode *doer;   // for a call: the function at the end of the chain
} Impurity;

struct CallNode {
    const Function *function; // or NULL
    Effects effects;
    Effects hidden; // those that its callers do not get
    bool is_recursive;
    Impurity impurity; // functions
    LIST(CallSite) sites;
    int order, lowest, next_site; // for finding cycles
};

// Calls from one caller must be added together.
void add_call(Arena *arena, CallNode *caller, CallNode *callee, Span span);

// Sets `is_recursive` on each node that can reach itself.
void find_cycles(Arena *arena, CallNodeList nodes);

// Gives each node the effects of all that it can reach.
void spread_effects(Arena *arena, CallNodeList nodes);

// Gives each function that can reach an impure one the first call of the shortest way there.
void spread_impurity(Arena *arena, CallNodeList nodes);

Impurity impurity_of_call(const CallNode *callee, Span span);

#endif
