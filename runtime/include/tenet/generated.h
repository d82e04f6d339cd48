/* Everything that generated code calls. Not for hosts: it may change in any version.
 *
 * A `where` is "file:line:column", and a `call` is the name of the host's function, for messages. */
#ifndef TENET_GENERATED_H
#define TENET_GENERATED_H

#include <string.h>

#include "ledgers.h"
#include "lines.h"
#include "links.h"
#include "numbers.h"
#include "random.h"
#include "sets.h"

static inline void tn_copy(void *to, const void *from, size_t size) { memmove(to, from, size); }

/* For a function that writes only in a case that the caller has ruled out. */
static inline void *tn_without_const(const void *address) {
    void *plain = NULL;
    memcpy((void *)&plain, (const void *)&address, sizeof plain);
    return plain;
}

tn_world *tn_world_new(const tn_module *module, const tn_config *config);

/* The same under `--interpreted`, where the module has only the interface. Each row of the pack is a string literal. */
enum { TN_PACK_ROW = 4000 };
typedef char tn_pack_row[TN_PACK_ROW + 1];
tn_world *tn_world_of_rows(const tn_module *module, const tn_pack_row *rows, size_t size, const tn_config *config);

/* Room for a value that is too large for the C stack. No code is active twice at one depth of nesting, so the block is
 * kept for the next time and never given back. NULL when memory runs out. */
void *tn_temporary(tn_world *w, uint32_t number, size_t size, size_t alignment);

/* ---- Faults ---- */

void tn_fault(tn_world *w, const char *where, const char *what);
void tn_index_fault(tn_world *w, uint64_t index, bool is_signed, uint32_t length, const char *where);
void tn_nesting_fault(tn_world *w, const char *where);
void tn_unbound_fault(tn_world *w, uint32_t number, const char *name, const char *where);

static inline bool tn_check_index(tn_world *w, int64_t index, int32_t length, const char *where) {
    if (TN_LIKELY((uint64_t)index < (uint32_t)length)) return true;
    tn_index_fault(w, (uint64_t)index, true, (uint32_t)length, where);
    return false;
}

static inline bool tn_check_unsigned_index(tn_world *w, uint64_t index, int32_t length, const char *where) {
    if (TN_LIKELY(index < (uint32_t)length)) return true;
    tn_index_fault(w, index, false, (uint32_t)length, where);
    return false;
}

/* When this is true, the running block must return at once. */
static inline bool tn_out_of_memory(const tn_world *w) { return TN_UNLIKELY(w->halted & TN_HALT_NO_MEMORY); }

/* When this is true, calls and matches are skipped. */
static inline bool tn_halted(const tn_world *w) { return TN_UNLIKELY(w->halted); }

/* These stand around a call that can recurse, which is skipped when the first gives false. */
static inline bool tn_nest(tn_world *w, const char *where) {
    if (TN_UNLIKELY(w->halted || w->depth >= TN_MAX_NESTING)) {
        tn_nesting_fault(w, where);
        return false;
    }
    w->depth++;
    return true;
}
static inline void tn_unnest(tn_world *w) { w->depth--; }

/* These stand around a criterion's call that can fault. The second gives false if it did: its value is then missing. */
uint32_t tn_guard_begin(tn_world *w);
bool tn_guard_end(tn_world *w, uint32_t guard);

/* ---- Changes, by Tenet code. Each may run out of memory. ---- */

/* The caller fills in every component. Gives TN_NONE when memory runs out. */
tn_entity tn_make(tn_world *w, uint32_t shape);
/* Gives it a loose component too, for the caller to fill in. False when memory runs out. */
bool tn_make_loose(tn_world *w, tn_entity entity, uint32_t component);
/* Runs the `enter` handlers of an entity that was just made and filled in. */
void tn_announce(tn_world *w, tn_entity entity);
/* Follows a write to a component that has `change` handlers. */
void tn_notice(tn_world *w, tn_entity entity, uint32_t component);
void tn_kill(tn_world *w, tn_entity entity);
void tn_add(tn_world *w, tn_entity entity, uint32_t component, const void *value);
void tn_remove(tn_world *w, tn_entity entity, uint32_t component);

/* `timed` is the field's number. A singleton's entity is TN_NONE. */
void tn_expire_after(tn_world *w, tn_entity entity, uint32_t timed, double seconds);
void tn_cancel_expiries(tn_world *w, tn_entity entity, uint32_t first_timed, uint32_t count);
double tn_remaining(const tn_world *w, tn_entity entity, uint32_t timed);

/* ---- Systems and events. A target is alive, or TN_NONE for no target. ---- */

static inline bool tn_system_is_on(const tn_world *w, uint32_t system) {
    return TN_LIKELY(!(w->switched_systems >> system % 64 & 1)) || !w->disabled_systems[system];
}
static inline void tn_system_enable(tn_world *w, uint32_t system, bool on) {
    w->disabled_systems[system] = !on;
    w->switched_systems |= (uint64_t)!on << system % 64;
}

static inline bool tn_has_listeners(const tn_world *w, uint32_t event) {
    return TN_UNLIKELY(w->heard_events >> event % 64 & 1) && w->events[event].listeners.count;
}
/* Runs an event's handlers and listeners in their order. Gives false if one cancels it. */
bool tn_send_with_listeners(tn_world *w, uint32_t event, tn_entity target, void *value);
void tn_post(tn_world *w, uint32_t event, tn_entity target, const void *value);
void tn_post_after(tn_world *w, uint32_t event, tn_entity target, const void *value, double seconds);
void tn_unpost(tn_world *w, uint32_t event, tn_entity target);

/* ---- The state of rules. `rule` is an id. ---- */

static inline bool tn_rule_is_enabled(const tn_world *w, uint32_t ruleset, int32_t rule) {
    return !(w->rulesets[ruleset].disabled[rule >> 3] >> (rule & 7) & 1);
}

static inline void tn_count_run(tn_world *w, uint32_t ruleset, int32_t rule) {
    tn_ruleset_state *state = &w->rulesets[ruleset];
    tn_history *history = &state->history[rule];
    state->history[state->latest].times++;
    state->latest = (uint32_t)rule;
    history->order = ++state->plays;
    history->time = w->now;
}

static inline uint64_t tn_runs_of(const tn_ruleset_state *state, int32_t rule) {
    return state->history[rule].times + (state->latest == (uint32_t)rule);
}

static inline int32_t tn_rule_times(const tn_world *w, uint32_t ruleset, int32_t rule) {
    return (int32_t)tn_min_u64(tn_runs_of(&w->rulesets[ruleset], rule), INT32_MAX);
}

/* For one that has run. */
static inline double tn_rule_since(const tn_world *w, uint32_t ruleset, int32_t rule) {
    return w->now - w->rulesets[ruleset].history[rule].time;
}

void tn_rule_enable(tn_world *w, uint32_t ruleset, int32_t rule, bool on);
/* Rule 0 is all of them. */
void tn_rule_reset(tn_world *w, uint32_t ruleset, int32_t rule);

/* ---- `print` adds pieces to the world's line, then ends it. ---- */

void tn_write(tn_world *w, const char *text);
static inline void tn_write_string(tn_world *w, tn_string string) { tn_write(w, tn_text(w, string)); }
void tn_write_quoted(tn_world *w, tn_string string);
void tn_write_signed(tn_world *w, int64_t value);
void tn_write_unsigned(tn_world *w, uint64_t value);
void tn_write_f32(tn_world *w, float value);
void tn_write_f64(tn_world *w, double value);
void tn_write_entity(tn_world *w, tn_entity entity);
/* A value of any type. Strings are quoted. */
void tn_write_value(tn_world *w, const tn_type *type, const void *value);
void tn_print_line(tn_world *w);

/* ---- The host's calls ---- */

/* What a call that runs Tenet code puts back when it ends. */
typedef struct tn_call {
    uint64_t *stream;
    uint32_t faults, judging;
} tn_call;

/* Says why a call cannot go ahead, if it cannot. */
tn_status tn_admit_slowly(tn_world *w, const tn_module *module, const char *call, bool changes_world);
TN_RARE tn_status tn_refuse(tn_world *w, tn_status status, const char *call, const char *why);
tn_status tn_not_alive(tn_world *w, const char *call);
tn_status tn_call_begin_slowly(tn_world *w, const tn_module *module, const char *call, bool changes_world);
void tn_call_end_slowly(tn_world *w);

static inline bool tn_is_idle(const tn_world *w, const tn_module *module) {
    return TN_LIKELY(w && w->idle_for == module);
}

static inline void tn_begin_busy(tn_world *w) {
    w->busy++;
    w->idle_for = NULL;
}

static inline void tn_end_busy(tn_world *w) {
    if (TN_LIKELY(--w->busy == 0)) w->idle_for = w->serves;
}

/* Whether the module's compiled code may look at the world. */
static inline bool tn_serves(const tn_world *w, const tn_module *module) { return TN_LIKELY(w && w->serves == module); }

/* Whether a header's function must leave its work to a tn_host_ function: the world runs a pack, or is another's. */
static inline bool tn_runs_other_code(const tn_world *w, const tn_module *module) {
    return !tn_is_idle(w, module) && w && w->module != module;
}

/* For a call that changes the world, and runs no Tenet code itself. */
static inline tn_status tn_admit(tn_world *w, const tn_module *module, const char *call) {
    return tn_is_idle(w, module) ? TN_OK : tn_admit_slowly(w, module, call, true);
}

/* Unless this gives an error, tn_call_end must follow. */
static inline tn_status tn_call_begin(tn_world *w, const tn_module *module, const char *call, bool changes_world,
                                      tn_call *saved) {
    if (!tn_is_idle(w, module)) {
        tn_status status = tn_call_begin_slowly(w, module, call, changes_world);
        if (status != TN_OK) return status;
    }
    saved->stream = w->stream;
    saved->faults = w->faults;
    saved->judging = w->judging;
    w->stream = &w->world_stream;
    w->judging = 0;
    tn_begin_busy(w);
    return TN_OK;
}

/* Drains the queue if the call is the outermost. */
static inline tn_status tn_call_end(tn_world *w, const tn_call *saved) {
    if (TN_UNLIKELY((w->busy - 1) | w->halted | w->queue.count | w->inner_iterations)) tn_call_end_slowly(w);
    tn_end_busy(w);
    w->stream = saved->stream;
    w->judging = saved->judging;
    if (tn_out_of_memory(w)) return TN_NO_MEMORY;
    return TN_LIKELY(w->faults == saved->faults) ? TN_OK : TN_FAULT;
}

/* The usual case of tn_host_set and tn_host_remove, for a loose component that has no watcher and no timed field.
 * False for any other. */
TN_INLINED static inline bool tn_try_set(tn_world *w, const tn_module *module, tn_entity entity, uint32_t loose,
                                         const void *value, size_t size) {
    if (!tn_is_idle(w, module) || !tn_is_alive(w, entity) || (size && TN_UNLIKELY(!value))) return false;
    uint32_t index = (uint32_t)entity;
    if (TN_LIKELY(!tn_is_in_set(w, index, loose))) {
        if (TN_UNLIKELY(!tn_set_has_room(w, index, loose, size))) return false;
        tn_insert_member(w, entity, loose, size);
    }
    if (size) memmove(tn_loose_at(w, index, loose, size), value, size);
    return true;
}

TN_INLINED static inline bool tn_try_remove(tn_world *w, const tn_module *module, tn_entity entity, uint32_t loose,
                                            size_t size) {
    if (!tn_is_idle(w, module) || !tn_is_alive(w, entity)) return false;
    uint32_t index = (uint32_t)entity;
    if (TN_UNLIKELY(!tn_is_in_set(w, index, loose))) return true;
    if (TN_UNLIKELY(tn_set_would_shrink(w, index, loose, size))) return false;
    tn_erase_member(w, index, loose, size);
    return true;
}

/* Each of these serves any world of the module, compiled or not. A number of a component or a singleton is the
 * module's. `value` is NULL for a tag. */
tn_status tn_host_set(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component,
                      const void *value);
tn_status tn_host_remove(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component);
tn_status tn_host_changed(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component);
TN_RARE bool tn_host_has(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component);
TN_RARE void *tn_host_get(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component);
TN_RARE void *tn_host_singleton(tn_world *w, const tn_module *module, const char *call, uint32_t singleton);

/* A game has thousands of the functions that call these two, so a message starts with the field's name instead. */
tn_status tn_host_set_for(tn_world *w, tn_entity entity, const void *value, double seconds, const tn_module *module,
                          tn_handle handle);
double tn_host_remaining(tn_world *w, tn_entity entity, const tn_module *module, tn_handle field);
/* `number` is the prefab's place in the module. */
tn_entity tn_host_spawn(tn_world *w, const tn_module *module, const char *call, tn_handle prefab, uint32_t number);
tn_status tn_host_spawn_many(tn_world *w, const tn_module *module, const char *call, tn_handle prefab, int32_t count,
                             tn_entity *spawned);
tn_status tn_host_enable_system(tn_world *w, const tn_module *module, const char *call, tn_handle system, bool on);

/* `delay` is NULL for the queue. */
tn_status tn_host_post(tn_world *w, const tn_module *module, const char *call, tn_handle handle, tn_entity target,
                       const void *value, const double *delay);
tn_status tn_host_listen(tn_world *w, const tn_module *module, const char *call, tn_handle handle, int32_t priority,
                         tn_any_listener *function, void *user, bool is_typed);
tn_status tn_host_unlisten(tn_world *w, const tn_module *module, const char *call, tn_handle event,
                           tn_any_listener *function, void *user);

/* As a tn_entry has it, for a compiled event that is not recursive. */
tn_status tn_shared_send(tn_world *w, const tn_entry *entry, const char *call, tn_entity target, void *event);

/* These run whatever code the world has for the handle. */
tn_status tn_host_send(tn_world *w, const tn_module *module, const char *call, tn_handle event, tn_entity target,
                       void *value);
tn_status tn_host_call(tn_world *w, const tn_module *module, const char *call, tn_handle function,
                       const void *parameters, void *result);
int32_t tn_host_match(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                      void *result);
int32_t tn_host_winners(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                        tn_candidate *best, int32_t capacity);
tn_status tn_host_explain(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                          tn_on_rule *on_rule, void *user);

tn_iteration tn_iteration_begin(tn_world *w, const tn_module *module, const char *call, tn_handle query);
/* Moves to the next exact batch. Ends the iteration when it gives false. */
bool tn_iteration_next_exact(tn_iteration *iteration, const char *call);
/* Moves to the next batch of candidates. Ends the iteration when it gives false. */
bool tn_iteration_next(tn_iteration *iteration, const char *call);
tn_status tn_iteration_end(tn_iteration *iteration, const char *call);

/* The epoch tells an open iteration from a copy of one that has ended. */
static inline bool tn_iteration_is_open(const tn_iteration *iteration) {
    return iteration->world && iteration->epoch == iteration->world->epochs[iteration->is_inner];
}

/* Moves to the next exact batch, for a filter whose candidates may need the test `passes`. Neighbours that pass share a
 * batch if the walk goes through `home`: the `loose` of the one place where the query's values lie. */
TN_INLINED static inline bool tn_iteration_next_passing(tn_iteration *it, const char *call,
                                                        bool (*passes)(const tn_world *, tn_entity), uint32_t home) {
    const tn_world *w = it->world;
    if (!tn_iteration_is_open(it) || tn_out_of_memory(w)) return tn_iteration_next(it, call);
    for (;;) {
        for (; it->untested_count; it->untested_count--, it->untested++) {
            if (tn_is_dying(w, *it->untested) || !passes(w, *it->untested)) continue;
            uint32_t count = 1;
            while (it->cursor.driver == home && count < it->untested_count && !tn_is_dying(w, it->untested[count]) &&
                   passes(w, it->untested[count]))
                count++;
            it->cursor.entities = it->untested;
            it->cursor.count = count;
            it->untested += count;
            it->untested_count -= count;
            return true;
        }
        if (!tn_iteration_next(it, call)) return false;
        if (it->cursor.is_exact) return true;
        it->untested = it->cursor.entities;
        it->untested_count = it->cursor.count;
    }
}

tn_status tn_host_bind(tn_world *w, const tn_module *module, const char *call, const void *externs);
tn_status tn_host_enable_rule(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, int32_t rule,
                              bool on);
tn_status tn_host_reset_rules(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset);

#endif
