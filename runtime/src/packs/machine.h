/* The interpreter: what runs a pack's code and follows its plans. */
#ifndef TENET_MACHINE_H
#define TENET_MACHINE_H

#include "pack.h"

/* ---- machine.c: the stack, and the limits on code ---- */

typedef struct tn_stack_block {
    char *start, *end;
    uint64_t depth; /* the sizes of the blocks before it */
    struct tn_stack_block *next;
} tn_stack_block;

enum { TN_FIRST_STACK_BYTES = 16 * 1024 };

/* What to go back to after pushing. */
typedef struct tn_stack_mark {
    tn_stack_block *block;
    char *top;
} tn_stack_mark;

void tn_start_machine(tn_world *w);

static inline tn_stack_mark tn_mark_stack(tn_world *w) {
    if (TN_UNLIKELY(!w->machine.block)) tn_start_machine(w);
    tn_stack_mark mark = {w->machine.block, w->machine.top};
    return mark;
}

static inline void tn_restore_stack(tn_world *w, tn_stack_mark mark) {
    w->machine.block = mark.block;
    w->machine.top = mark.top;
}

char *tn_push_slowly(tn_world *w, size_t size, const char *where);

/* Room that suits any type, until the stack is restored; or NULL after stopping. A mark must have been taken. */
static inline char *tn_push(tn_world *w, size_t size, const char *where) {
    size_t slack = tn_pack_of(w)->alignment - 1;
    char *top = w->machine.top;
    size = (size + slack) & ~slack;
    if (TN_UNLIKELY(size > (size_t)(w->machine.block->end - top))) return tn_push_slowly(w, size, where);
    w->machine.top = top + size;
    return top;
}

/* A fault that ends all the code under the host's present call. */
void tn_stop(tn_world *w, const char *where, const char *what);
/* The same, for code that does what the compiler would have refused. */
void tn_stop_malformed(tn_world *w, const char *where);

bool tn_watch_step(tn_world *w, const char *where, uint32_t nesting);

/* Counts a loop's turn, or a call. False after stopping. `nesting` is how many loops of its routine are around it. */
static inline bool tn_take_step(tn_world *w, const char *where, uint32_t nesting) {
    return TN_LIKELY(++w->machine.steps < w->machine.watched_from) || tn_watch_step(w, where, nesting);
}

/* Under the default limit, which stands for a time, dear work counts as several steps. */
static inline void tn_charge(tn_world *w, uint64_t steps) {
    if (!w->config.step_limit) w->machine.steps += steps;
}

/* The interpreter's functions call each other through sends and matches. Each adds a weight, of 1 for about 128 bytes
 * of the C stack, and takes it off again if this gave true. */
enum { TN_MOST_WEIGHT = 4096 };
void tn_stop_too_deep(tn_world *w, const char *where);

static inline bool tn_add_weight(tn_world *w, uint32_t weight, const char *where) {
    if (TN_UNLIKELY(w->machine.weight + weight > TN_MOST_WEIGHT)) {
        tn_stop_too_deep(w, where);
        return false;
    }
    w->machine.weight += weight;
    return true;
}

/* ---- interpret.c ---- */

/* `arguments` has a slot for each parameter. Gives a scalar result; or 0, if the machine has stopped. */
uint64_t tn_interpret(tn_world *w, const tn_routine *routine, const uint64_t *arguments);

/* ---- compute.c ---- */

uint64_t tn_load_scalar(const tn_type *type, const void *place);
void tn_store_scalar(const tn_type *type, void *place, uint64_t slot);
/* Keeps the bits that an integer of this kind has. */
uint64_t tn_wrap(tn_kind kind, uint64_t value);
uint64_t tn_compute(tn_operation operation, tn_kind kind, uint64_t a, uint64_t b);
/* `count` is that of an enum's values. */
uint64_t tn_convert_scalar(tn_kind from, tn_kind to, uint64_t value, uint32_t count);

/* ---- services.c ---- */

/* What one run of the interpreter has begun and not yet ended. It ends them itself, if the code does not. */
typedef struct tn_debts {
    uint32_t nests, loops, guards;
} tn_debts;

/* Calling the host is the service after the last. Its operands are an extern, a position, and two addresses. */
#define TN_SERVE_HOST TN_SERVICE_COUNT

uint64_t tn_serve(tn_world *w, tn_service service, const uint64_t *operands, tn_debts *debts);

/* ---- follow_plan.c ---- */

/* As a compiled ruleset's private functions. `result` is for a ruleset that has one, and is never NULL then. */
void tn_pack_search(tn_world *w, uint32_t ruleset, const void *query, tn_judge *judge);
void tn_pack_play(tn_world *w, uint32_t ruleset, const void *query, int32_t rule, tn_entity holder, uint64_t roll,
                  void *result);
int32_t tn_match_by_plan(tn_world *w, const tn_matcher *matcher, const void *query, void *result);
int32_t tn_winners_by_plan(tn_world *w, const tn_matcher *matcher, const void *query, tn_candidate *best,
                           int32_t capacity);

/* ---- callees.c: the functions of a pack's tn_module ---- */

void tn_pack_block(tn_world *w);
void tn_pack_watcher(tn_world *w, tn_entity entity);
bool tn_pack_handler(tn_world *w, tn_entity target, void *event);
bool tn_pack_deliver(tn_world *w, tn_entity target, const void *bytes, void *after);
tn_status tn_pack_send(tn_world *w, const tn_entry *entry, const char *call, tn_entity target, void *event);
void tn_pack_function(tn_world *w, const void *parameters, void *result);
const tn_ruleset_code *tn_pack_ruleset_code(bool explains);

double tn_pack_option(tn_world *w, const void *query, tn_entity holder, uint64_t roll);
void tn_pack_title(tn_world *w, const void *query, tn_entity holder, uint64_t roll, void *line);

bool tn_pack_criterion_holds(tn_world *w, const void *query, tn_entity holder, uint64_t roll);
void tn_pack_criterion_facts(tn_world *w, const void *query, tn_entity holder);
int32_t tn_pack_winners(tn_world *w, const void *query, tn_candidate *best, int32_t capacity);
int32_t tn_pack_unmet_filter(tn_world *w, const void *query);

#endif
