/* What the runtime's own sources share. Not for hosts or generated code: it is here so that those sources compile with
 * one include folder, both in their folders and side by side as they are installed.
 *
 * A function here that gives false or NULL for want of memory has changed nothing. */
#ifndef TENET_INTERNAL_H
#define TENET_INTERNAL_H

#include <tenet/generated.h>

/* ---- memory.c ---- */

void *tn_system_allocate(void *user, void *old, size_t old_size, size_t size);
void *tn_allocate(tn_world *w, size_t size);
void *tn_allocate_zeros(tn_world *w, size_t size);
void tn_release(tn_world *w, void *block, size_t size);

/* Gives the grown items and sets `capacity`; or, for want of memory, the old ones. */
void *tn_grow(tn_world *w, void *items, uint32_t *capacity, uint64_t needed, size_t item_size);

/* Makes room in a TN_ARRAY for `more` items. */
#define TN_RESERVE(w, array, more)                                                                                     \
    ((array).capacity - (array).count >= (more) ||                                                                     \
     ((array).items =                                                                                                  \
          tn_grow(w, (array).items, &(array).capacity, (uint64_t)(array).count + (more), sizeof *(array).items),       \
      (array).capacity - (array).count >= (more)))
#define TN_RELEASE(w, array) tn_release(w, (array).items, (array).capacity * sizeof *(array).items)

/* Copies of a known size are a move or two, and with no call to the library a loop keeps its registers. The
 * last piece may overlap the one before. */
static inline void tn_copy_value(char *to, const char *from, size_t size) {
    if (TN_LIKELY(size == 8)) {
        memmove(to, from, 8);
    } else if (size == 4) {
        memmove(to, from, 4);
    } else if (size >= 16) {
        for (size_t at = 0; at + 16 < size; at += 16) memmove(to + at, from + at, 16);
        memmove(to + size - 16, from + size - 16, 16);
    } else if (size > 8) {
        memmove(to, from, 8);
        memmove(to + size - 8, from + size - 8, 8);
    } else {
        do to[size - 1] = from[size - 1];
        while (--size);
    }
}

/* Lays several arrays out in one block. Run it once with no base to learn the size, then again with the block. */
typedef struct tn_carver {
    char *base;
    size_t used;
} tn_carver;
void *tn_carve(tn_carver *carver, size_t size, size_t alignment);

/* Gives back most of a large TN_ARRAY that is mostly unused. */
#define TN_TRIM(w, array)                                                                                              \
    ((array).items = tn_shrink(w, (array).items, &(array).capacity, (array).count, sizeof *(array).items))
void *tn_shrink(tn_world *w, void *items, uint32_t *capacity, uint32_t count, size_t item_size);

void tn_free_temporaries(tn_world *w);
/* Leaves it empty. */
void tn_free_chain(tn_world *w, tn_chained_block **chain);

/* ---- world.c ---- */

/* Something that only has hooks, for allocating and reporting before there is a world. `config` may be NULL. */
void tn_fill_in_hooks(tn_world *stand_in, const tn_config *config);
/* Frees what a reload replaces: all but the world's own block, its strings, and what is `lasting`. */
void tn_free_state(tn_world *w);

/* ---- pool.c ---- */

/* The size of the block that a request for `size` bytes gets. */
size_t tn_block_size(size_t size);
void *tn_take_block(tn_world *w, size_t size);
void tn_return_block(tn_world *w, void *block, size_t size);
/* Frees the blocks that have lain idle since the last time, but for a small reserve. */
void tn_trim_pool(tn_world *w);
void tn_free_pool(tn_world *w);

/* ---- report.c ---- */

/* Sets the world's message and tells the error hook. */
#ifdef __GNUC__
__attribute__((format(printf, 3, 4)))
#endif
tn_status
tn_report(tn_world *w, tn_status status, const char *format, ...);
tn_status tn_no_memory(tn_world *w, const char *call);
/* Memory ran out under Tenet code, which cannot be undone. */
void tn_break(tn_world *w);

/* ---- call.c ---- */

static inline const tn_module *tn_module_of(const tn_world *w) { return w ? w->module : NULL; }

/* For a call that only looks. */
static inline bool tn_may_read(tn_world *w, const tn_module *module, const char *call) {
    return tn_serves(w, module) || tn_admit_slowly(w, module, call, false) == TN_OK;
}

/* These turn what the host passed with a module that was admitted into a number of the code that the world runs. */
static inline uint32_t tn_number_of(const tn_world *w, tn_handle handle) {
    return w->module->entries[handle - 1].number;
}
static inline uint32_t tn_own_component(const tn_world *w, const tn_module *module, uint32_t component) {
    return module == w->module ? component : tn_own_number(&w->module->component_numbers, component);
}

static inline void tn_renew_steps(tn_world *w) {
    w->machine.steps = 0;
    w->machine.is_stopped = false;
    w->machine.suspect = NULL;
}

/* tn_call_begin, for code that may be a pack's. */
tn_status tn_enter(tn_world *w, const char *call, bool changes_world, tn_call *saved);
/* For the calls that need a world that is not busy. */
tn_status tn_admit_idle(tn_world *w, const char *call);
/* An outermost block of Tenet code has ended. */
void tn_end_block(tn_world *w);
/* The same, and then the queue drains. */
void tn_settle(tn_world *w);

/* ---- table.c ---- */

static inline uint32_t tn_paged_count(const tn_module *module) {
    return module->component_count < TN_PAGED_COMPONENTS ? module->component_count : TN_PAGED_COMPONENTS;
}
static inline tn_chunk *tn_chunk_at(const tn_world *w, uint32_t page) { return (tn_chunk *)w->pages.items[page]; }

static inline tn_table *tn_table_at(const tn_world *w, const tn_slot *slot) {
    return (tn_table *)(w->pages.items + slot->page)[1];
}
static inline bool tn_passes(const tn_table *table, uint32_t filter) {
    return table->passes[filter / 8] >> filter % 8 & 1;
}

bool tn_table_has(const tn_table *table, uint32_t component);

/* Finds or makes a table. Making one may give up others that are empty. */
tn_table *tn_table_of(tn_world *w, const uint16_t *components);
static inline tn_table *tn_table_of_shape(tn_world *w, uint32_t shape) {
    if (TN_UNLIKELY(!w->shapes[shape])) w->shapes[shape] = tn_table_of(w, w->module->shapes[shape]);
    return w->shapes[shape];
}
/* The same, for a table's components with one more or one less. */
tn_table *tn_table_toggled(tn_world *w, tn_table *table, uint32_t component);
/* The chunk that takes the row after a full one. It becomes `last` only when it gets that row. */
tn_chunk *tn_next_chunk(tn_world *w, tn_table *table, tn_chunk *full);
/* These follow a chunk's gaining its first row, and losing its last. */
void tn_chunk_opened(tn_world *w, tn_chunk *chunk);
void tn_chunk_emptied(tn_world *w, tn_chunk *chunk);
/* Gives the empty tables and the spare chunks to the pool. */
void tn_trim_tables(tn_world *w);
void tn_free_tables(tn_world *w);

/* ---- set.c. `index` is an entity's slot. ---- */

static inline uint32_t tn_plane_count(const tn_module *module) { return (module->set_count + 31 - TN_SLOT_SETS) / 32; }

/* Makes sure that the slot can join, even as the last of so many newcomers. */
bool tn_reserve_in_set(tn_world *w, tn_set *set, uint32_t index, uint32_t newcomers);
/* Adds the entity, which is not in the set. A NULL value is left unset. */
bool tn_join_set(tn_world *w, tn_set *set, tn_entity entity, const void *value);
void tn_leave_set(tn_world *w, tn_set *set, uint32_t index);
/* Calls `visit` for each set that has the entity. */
void tn_visit_sets(tn_world *w, uint32_t index, void (*visit)(tn_world *w, tn_set *set, uint32_t index));
void tn_free_sets(tn_world *w);

/* ---- filter.c. A filter is given by its terms. ---- */

/* Whether entities of the table can pass, given the right loose components. */
bool tn_table_may_pass(const tn_table *table, const uint16_t *filter);
/* For an entity that exists, as it would be with the component `toggled` added or removed; TN_END for as it is. */
bool tn_entity_passes(const tn_world *w, tn_entity entity, const uint16_t *filter, uint32_t toggled);
/* Whether a walk may go through the filter's tables, and not always through a set. */
bool tn_may_walk_tables(const uint16_t *filter);
/* Chooses what the cursor walks through. */
void tn_plan_walk(const tn_world *w, tn_cursor *cursor);

/* ---- entity.c. Only tn_create may run under a loop. ---- */

static inline tn_entity tn_entity_at(const tn_world *w, uint32_t slot) {
    return (tn_entity)w->slots.items[slot].generation << 32 | slot;
}

/* Whether destroying a living entity may run a handler or destroy another, even in an idle world. */
static inline bool tn_dies_in_the_queue(const tn_world *w, tn_entity entity) {
    const tn_slot *slot = &w->slots.items[(uint32_t)entity];
    return tn_table_at(w, slot)->has_on_exit || (w->link_stores && w->module->relations->cascades);
}

/* A link in the free list is 1 + a slot, or 0. */
static inline uint32_t tn_next_free(const tn_slot *slot) {
    return (uint32_t)(slot->flags - TN_SLOT_FREE) << 16 | slot->row;
}
static inline void tn_link_free(tn_slot *slot, uint32_t next) {
    slot->row = (uint16_t)next;
    slot->flags = (uint16_t)(TN_SLOT_FREE + (next >> 16));
}

/* `values` has one for each column, or is NULL to leave them unset. */
tn_entity tn_create(tn_world *w, tn_table *table, const void *const *values);
/* Makes sure that so many calls of tn_create, or one of tn_create_many, will succeed. */
bool tn_reserve_entities(tn_world *w, tn_table *table, uint32_t count);
void tn_create_many(tn_world *w, tn_table *table, const void *const *values, uint32_t count, tn_entity *created);
/* The chunk that tn_toggle would move the entity to. Once this has succeeded, that will. */
tn_chunk *tn_destination(tn_world *w, const tn_slot *slot, uint32_t component);
/* Adds the component with this value, or removes it if it is there. */
bool tn_toggle(tn_world *w, tn_slot *slot, uint32_t component, const void *value);
void tn_delete(tn_world *w, tn_entity entity);

/* ---- component.c ---- */

bool tn_has_component(const tn_world *w, tn_entity entity, uint32_t component);
/* NULL for a tag, and where the entity lacks it. */
void *tn_find_component(const tn_world *w, tn_entity entity, uint32_t component);
/* Makes sure that adding a component that the entity lacks, or removing one that it has, will succeed. */
bool tn_reserve_toggle(tn_world *w, tn_entity entity, uint32_t component);

typedef enum tn_change {
    TN_CHANGE_ADD,
    TN_CHANGE_REMOVE,
    TN_CHANGE_DESTROY,
    TN_CHANGE_NOTICE,
    TN_CHANGE_POST,
    TN_CHANGE_NOTHING /* a post that has been taken back */
} tn_change;

/* An add, remove or destroy, with no handlers. */
bool tn_apply(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value);

/* ---- queue.c ---- */

/* Its value follows it. */
typedef struct tn_queued {
    tn_entity entity;
    uint32_t subject;
    unsigned change : 4; /* a tn_change */
    unsigned value_size : 28;
} tn_queued;

/* The entity must be alive. `subject` is a component, or for a post an event. */
bool tn_enqueue(tn_world *w, tn_change change, tn_entity entity, uint32_t subject, const void *value);
/* Queues a `change` notice, unless none is wanted or one is pending. */
bool tn_enqueue_notice(tn_world *w, tn_entity entity, uint32_t component);
/* Makes sure that the next tn_enqueue_notice will succeed, even after another mark is set. */
bool tn_reserve_notice(tn_world *w);
void tn_drain(tn_world *w);

/* ---- host.c ---- */

/* Any add, remove or destroy. The usual ones take a short cut, in entity.c. */
tn_status tn_request(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component,
                     const void *value, tn_change change);
/* Ends a call that has only queued: in an idle world, the queue drains now. */
tn_status tn_host_drain(tn_world *w, const char *call);

/* ---- entries.c ---- */

/* NULL for a world that is not the module's, after saying so. The entry's own code sees to any other refusal. */
const tn_entry *tn_admitted_entry(tn_world *w, const tn_module *module, const char *call, tn_handle handle);
static inline tn_status tn_refusal_of(const tn_world *w) { return w ? TN_WRONG_WORLD : TN_BAD_ARGUMENT; }
/* For one that is NULL. */
tn_status tn_refuse_query(tn_world *w, const char *call);
tn_status tn_refuse_value(tn_world *w, const char *call);
/* For one that is NULL, or whose capacity is negative. */
tn_status tn_refuse_array(tn_world *w, const char *call);
/* For NaN. */
tn_status tn_refuse_duration(tn_world *w, const char *call);

/* ---- named.c ---- */

/* NULL after saying why the handle will not do. */
const tn_entry *tn_entry_for(tn_world *w, const char *call, tn_handle handle, tn_category category);

static inline const void *tn_or_defaults(const tn_entry *entry, const void *data) {
    return data ? data : entry->declaration.defaults;
}

/* ---- rules.c ---- */

/* The program's own id for the host's `rule`; 0 if a reload has dropped it; or a negative tn_status. */
int32_t tn_admit_rule(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, int32_t rule,
                      bool changes_world);

/* ---- spawn.c ---- */

/* Any tn_host_spawn. */
tn_entity tn_request_spawn(tn_world *w, const tn_module *module, const char *call, tn_handle prefab);

/* ---- watchers.c ---- */

/* tn_apply, between the `exit` and `enter` handlers that it calls for. */
bool tn_apply_watched(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value);
/* Runs the `enter` handlers of the new systems for an entity that was there before them. */
void tn_introduce(tn_world *w, tn_entity entity);
void tn_run_change_handlers(tn_world *w, tn_entity entity, uint32_t component);

/* ---- event.c ---- */

/* Gives the place for its value. */
char *tn_schedule_post(tn_world *w, uint32_t event, tn_entity target, double time);
void tn_deliver(tn_world *w, uint32_t event, tn_entity target, const void *bytes);
void tn_deliver_due_posts(tn_world *w);
/* The time of a post that has been taken back. */
enum { TN_UNPOSTED = -1 };
/* Drops those, and the posts to entities that are gone. It leaves a heap, whatever their times were. */
void tn_drop_lost_posts(tn_world *w);
/* Drops the posts to entities that are gone, if they seem to be most. */
void tn_trim_posts(tn_world *w);
void tn_free_events(tn_world *w);

/* ---- marks.c ---- */

/* A key is a kind and a number: TN_EXPIRY and a timed field, or TN_NOTICE and a component. */
enum { TN_EXPIRY = 3, TN_NOTICE = 4, TN_KIND_SHIFT = 28 };
static inline uint32_t tn_key(uint32_t kind, uint32_t number) { return kind << TN_KIND_SHIFT | number; }
static inline uint32_t tn_key_number(uint32_t key) { return key & ((1U << TN_KIND_SHIFT) - 1); }

static inline double tn_time_after(const tn_world *w, double seconds) {
    return seconds > 0 ? w->now + seconds : w->now;
}
static inline bool tn_reached(const tn_world *w, double time) { return w->now >= time - TN_TIME_SLACK; }

const tn_mark *tn_find_mark(const tn_world *w, tn_entity entity, uint32_t key);
bool tn_reserve_marks(tn_world *w, uint32_t more);
/* Replaces any mark of this entity and key. */
tn_mark *tn_set_mark(tn_world *w, tn_entity entity, uint32_t key, double time);
void tn_erase_mark(tn_world *w, tn_entity entity, uint32_t key);
/* Moves the marks that still matter to a smaller table, if they seem to be few. */
void tn_trim_marks(tn_world *w);

/* Whether there are many, and a sample finds nearly all of them unwanted. */
bool tn_is_nearly_all(const tn_world *w, const tn_mark *marks, uint32_t count,
                      bool (*is_unwanted)(const tn_world *, const tn_mark *));

/* A heap of marks, earliest first. There must be room to push. */
void tn_heap_push(tn_mark_list *heap, tn_mark mark);
tn_mark tn_heap_pop(tn_mark_list *heap);

/* ---- ledgers.c ---- */

/* Whether each entity in the key is there, or is TN_NONE. */
static inline bool tn_key_lasts(const tn_world *w, const tn_ledger_info *info, const uint64_t *values) {
    for (uint32_t i = 0; i < tn_min_u32(info->parts.count, TN_MOST_PARTS); i++)
        if (info->parts.items[i].type->kind == TN_KIND_ENTITY && values[i] && !tn_exists(w, values[i])) return false;
    return true;
}

/* False if it is free, one of its entities is gone, or its cooldown is over. */
static inline bool tn_row_matters(const tn_world *w, const tn_ledger_info *info, uint64_t *row) {
    if (!row[0] || !tn_key_lasts(w, info, row + 1)) return false;
    return info->kind == TN_LEDGER_OF_PICK || !tn_reached(w, *(double *)tn_state_in_row(info, row));
}

/* NULL if there is none. */
uint64_t *tn_find_row(const tn_world *w, uint32_t ledger, const tn_row_key *key);
/* As tn_ledger_code.row, but rows that no longer matter make way before the table may grow. */
uint64_t *tn_claim_row(tn_world *w, uint32_t ledger, const tn_row_key *key);

/* ---- limits.c ---- */

tn_outcome tn_judge_limits(const tn_world *w, uint32_t ruleset, int32_t rule, const void *query, tn_entity holder);

/* ---- timer.c ---- */

bool tn_set_expiry(tn_world *w, tn_entity entity, uint32_t timed, double time);
/* NULL when the entity lacks the component. */
void *tn_timed_place(const tn_world *w, tn_entity entity, uint32_t timed);
void tn_end_due_fields(tn_world *w);
/* Makes room for one more in a heap of expiries. */
bool tn_reserve_expiry(tn_world *w, tn_mark_list *heap, bool (*has_lapsed)(const tn_world *, const tn_mark *));
void tn_trim_expiries(tn_world *w);

/* ---- update.c ---- */

/* Drains the queue after each. `skipped_systems` has a flag for each system, or is NULL. */
void tn_run_blocks(tn_world *w, tn_block_list blocks, const bool *skipped_systems);
/* Why an update of this length is refused, or NULL. */
const char *tn_step_problem(const tn_world *w, double seconds);
void tn_advance(tn_world *w, double seconds);
tn_status tn_shut_down(tn_world *w);

/* ---- random.c, intern.c, string.c, print.c ---- */

void tn_restart_streams(tn_world *w, uint64_t seed);
/* As tn_pick, with these TN_PICK_WORDS. With NULL, it is as if nothing had been used. */
uint32_t tn_advance_pick(tn_world *w, const tn_pick_form *form, uint32_t *state);
/* 0 if the text has no string yet. */
tn_string tn_find_string(const tn_world *w, const char *text);
/* The text is not empty. Gives 0 for want of memory. */
tn_string tn_intern_text(tn_world *w, const char *text);
/* Takes back all but the first `count` of the world's own strings. */
void tn_forget_strings(tn_world *w, uint32_t count);
void tn_free_strings(tn_world *w);
/* Ends the line and gives it; good until the next write. */
const char *tn_take_line(tn_world *w);

#endif
