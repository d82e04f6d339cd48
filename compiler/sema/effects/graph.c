#include "sema/effects/graph.h"

#include <limits.h>

void add_call(Arena *arena, CallNode *caller, CallNode *callee, Span span) {
    if (callee->sites.count && LAST(callee->sites).caller == caller) return;
    PUSH(arena, callee->sites, (CallSite){caller, span});
}

// Tarjan's algorithm, with its own stack because call chains can be thousands deep. Following calls backwards finds
// the same cycles.
typedef struct {
    Arena *arena;
    CallNodeList path;     // from the root of the search
    CallNodeList unplaced; // seen, and not yet known to be in or out of a cycle
    int seen;
} CycleSearch;

enum { PLACED = INT_MAX };

static void enter(CycleSearch *search, CallNode *node) {
    node->order = node->lowest = ++search->seen;
    PUSH(search->arena, search->path, node);
    PUSH(search->arena, search->unplaced, node);
}

static void leave(CycleSearch *search, CallNode *node) {
    search->path.count--;
    if (node->lowest < node->order) {
        CallNode *parent = LAST(search->path);
        if (node->lowest < parent->lowest) parent->lowest = node->lowest;
        return;
    }
    bool is_cycle = LAST(search->unplaced) != node;
    while (node->order != PLACED) {
        CallNode *member = search->unplaced.items[--search->unplaced.count];
        member->order = PLACED;
        if (is_cycle) member->is_recursive = true;
    }
}

static void advance(CycleSearch *search, CallNode *node) {
    CallNode *next = node->sites.items[node->next_site++].caller;
    if (next == node) node->is_recursive = true;
    if (!next->order)
        enter(search, next);
    else if (next->order < node->lowest)
        node->lowest = next->order;
}

void find_cycles(Arena *arena, CallNodeList nodes) {
    CycleSearch search = {.arena = arena};
    FOR_EACH(CallNode *, root, nodes) {
        if (!(*root)->order) enter(&search, *root);
        while (search.path.count) {
            CallNode *node = LAST(search.path);
            if (node->next_site < node->sites.count)
                advance(&search, node);
            else
                leave(&search, node);
        }
    }
}

// A node is revisited only when it has gained an effect, and there are few of those.
void spread_effects(Arena *arena, CallNodeList nodes) {
    CallNodeList changed = {0};
    FOR_EACH(CallNode *, node, nodes) PUSH(arena, changed, *node);
    while (changed.count) {
        const CallNode *callee = changed.items[--changed.count];
        Effects passed = callee->effects & ~callee->hidden;
        FOR_EACH(CallSite, site, callee->sites) {
            if (!(passed & ~site->caller->effects)) continue;
            site->caller->effects |= passed;
            PUSH(arena, changed, site->caller);
        }
    }
}

Impurity impurity_of_call(const CallNode *callee, Span span) {
    const CallNode *doer = callee->impurity.callee ? callee->impurity.doer : callee;
    return (Impurity){.span = span, .deed = callee->impurity.deed, .callee = callee, .doer = doer};
}

void spread_impurity(Arena *arena, CallNodeList nodes) {
    CallNodeList queue = {0};
    FOR_EACH(CallNode *, node, nodes) {
        if ((*node)->function && (*node)->impurity.deed) PUSH(arena, queue, *node);
    }
    for (int next = 0; next < queue.count; next++) {
        const CallNode *callee = queue.items[next];
        FOR_EACH(CallSite, site, callee->sites) {
            if (!site->caller->function || site->caller->impurity.deed) continue;
            site->caller->impurity = impurity_of_call(callee, site->span);
            PUSH(arena, queue, site->caller);
        }
    }
}
