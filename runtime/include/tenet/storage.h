/* How generated code reads entities and walks over them. Not for hosts. */
#ifndef TENET_STORAGE_H
#define TENET_STORAGE_H

#include <string.h>

#include "world.h"

/* For a component's C type T, the constant T##__id is its number, and T##__loose is as in tn_record_info. */
#define TN_HAS(T, w, entity) tn_has(w, entity, T##__id, T##__loose)
#define TN_FIND(T, w, entity) ((T *)tn_find(w, entity, T##__id, T##__loose, sizeof(T))) /* or NULL */
#define TN_AT(T, w, entity) ((T *)tn_at(w, entity, T##__id, T##__loose, sizeof(T)))     /* where it is proved */
#define TN_HOLDS(T, w, entity) tn_holds(w, (uint32_t)(entity), T##__id, T##__loose)     /* of one that exists */
#define TN_FIND_HELD(T, w, entity)                                                                                     \
    ((T *)tn_find_held(w, (uint32_t)(entity), T##__id, T##__loose, sizeof(T))) /* the same */
#define TN_COLUMN(T, w, cursor) TN_AT(T, w, *(cursor).entities)                /* of an exact batch */
#define TN_COLUMN_OR_NULL(T, w, cursor) (tn_has_column(&(cursor), T##__loose) ? TN_COLUMN(T, w, cursor) : NULL)
#define TN_SINGLETON(T, w) ((T *)(w)->singletons[T##__id])

/* The slot of an entity that is alive, or destroyed and not yet removed. A free slot may match a handle that was never
 * given out; it is on page 0, which has no columns. */
static inline tn_slot *tn_slot_of(const tn_world *w, tn_entity entity) {
    uint32_t index = (uint32_t)entity;
    if (TN_UNLIKELY(index >= w->slots.count)) return NULL;
    tn_slot *slot = &w->slots.items[index];
    return TN_LIKELY(slot->generation == (uint32_t)(entity >> 32)) ? slot : NULL;
}

static inline bool tn_is_alive(const tn_world *w, tn_entity entity) {
    const tn_slot *slot = tn_slot_of(w, entity);
    return slot && slot->flags < TN_SLOT_DYING;
}

/* Whether it still has its data: only then can it pass a filter. */
static inline bool tn_exists(const tn_world *w, tn_entity entity) {
    const tn_slot *slot = tn_slot_of(w, entity);
    return slot && slot->page;
}

void *tn_search_column(const tn_chunk *chunk, uint32_t component);

/* NULL where the page's entities lack the component. A tag's column has no data, but is not NULL. */
static inline void *tn_column(const tn_world *w, uint32_t page, uint32_t component) {
    void *const *columns = w->pages.items + page;
    if (component < TN_PAGED_COMPONENTS) return columns[TN_PAGE_HEAD + component];
    return tn_search_column((const tn_chunk *)columns[0], component);
}

/* For an entity that a loop's batch holds. */
static inline bool tn_is_dying(const tn_world *w, tn_entity entity) {
    return TN_UNLIKELY(w->dying) && w->slots.items[(uint32_t)entity].flags & TN_SLOT_DYING;
}

/* ---- Loose components. `index` is the slot of an entity that exists. ---- */

static inline uint32_t tn_set_number(uint32_t loose) { return (loose & TN_SET_BITS) - 1; }
#define TN_SET_OF(w, loose) (&(w)->sets[tn_set_number(loose)])

static inline bool tn_is_in_set(const tn_world *w, uint32_t index, uint32_t loose) {
    uint32_t number = tn_set_number(loose);
    if (number < TN_SLOT_SETS) return w->slots.items[index].flags >> number & 1;
    const tn_plane *plane = &w->planes[(number - TN_SLOT_SETS) / 32];
    return index < plane->count && plane->items[index] >> (number - TN_SLOT_SETS) % 32 & 1;
}

/* The log of how many values of this size a sheet holds: up to 256, in at most 4 KiB. A segment may take four times as
 * much. */
static inline unsigned tn_sheet_shift(size_t size) {
    return size <= 16 ? 8 : size <= 64 ? 6 : size <= 256 ? 4 : size <= 1024 ? 2 : 0;
}
static inline unsigned tn_segment_shift(size_t size) { return tn_sheet_shift(size / 4); }

static inline void *tn_in_sheet(const tn_set *set, uint32_t index, size_t size) {
    unsigned shift = tn_sheet_shift(size);
    return set->sheets.items[index >> shift] + (index & ((1U << shift) - 1)) * size;
}

static inline uint32_t *tn_row_in(const tn_set *set, uint32_t index) {
    return (uint32_t *)tn_in_sheet(set, index, sizeof(uint32_t));
}

static inline void *tn_in_segment(const tn_set *set, uint32_t row, size_t size) {
    unsigned shift = tn_segment_shift(size);
    return set->segments.items[row >> shift].values + (row & ((1U << shift) - 1)) * size;
}

static inline void *tn_loose_at(const tn_world *w, uint32_t index, uint32_t loose, size_t size) {
    const tn_set *set = TN_SET_OF(w, loose);
    return loose & TN_LISTED ? tn_in_segment(set, *tn_row_in(set, index), size) : tn_in_sheet(set, index, size);
}

/* ---- Any component ---- */

static inline bool tn_holds(const tn_world *w, uint32_t index, uint32_t component, uint32_t loose) {
    return loose ? tn_is_in_set(w, index, loose) : tn_column(w, w->slots.items[index].page, component) != NULL;
}

static inline void *tn_find_held(const tn_world *w, uint32_t index, uint32_t component, uint32_t loose, size_t size) {
    if (loose) return tn_is_in_set(w, index, loose) ? tn_loose_at(w, index, loose, size) : NULL;
    const tn_slot *slot = &w->slots.items[index];
    char *column = (char *)tn_column(w, slot->page, component);
    return column ? column + slot->row * size : NULL;
}

static inline bool tn_has(const tn_world *w, tn_entity entity, uint32_t component, uint32_t loose) {
    const tn_slot *slot = tn_slot_of(w, entity);
    return slot && (!loose || TN_LIKELY(slot->flags < TN_SLOT_FREE)) && tn_holds(w, (uint32_t)entity, component, loose);
}

static inline void *tn_find(const tn_world *w, tn_entity entity, uint32_t component, uint32_t loose, size_t size) {
    uint32_t index = (uint32_t)entity;
    if (TN_UNLIKELY(index >= w->slots.count)) return NULL;
    const tn_slot *slot = &w->slots.items[index];

    /* A look-up costs what its loads cost, so the generation and the page come in one. */
    union {
        uint64_t both;
        struct {
            uint32_t generation, page;
        } each;
    } head = {0};
    memcpy(&head.both, slot, sizeof head.both);
    if (TN_UNLIKELY(head.each.generation != (uint32_t)(entity >> 32))) return NULL;
    if (loose)
        return TN_LIKELY(slot->flags < TN_SLOT_FREE) && tn_is_in_set(w, index, loose)
                   ? tn_loose_at(w, index, loose, size)
                   : NULL;
    char *column = (char *)tn_column(w, head.each.page, component);
    return column ? column + slot->row * size : NULL;
}

static inline void *tn_at(const tn_world *w, tn_entity entity, uint32_t component, uint32_t loose, size_t size) {
    if (loose) return tn_loose_at(w, (uint32_t)entity, loose, size);
    const tn_slot *slot = &w->slots.items[(uint32_t)entity];
    return (char *)tn_column(w, slot->page, component) + slot->row * size;
}

/* ---- Walks. None allocates. ---- */

static inline tn_cursor tn_cursor_start(uint32_t filter) {
    tn_cursor cursor = {0};
    cursor.filter = filter;
    return cursor;
}

/* Moves to the next exact batch: `count` living entities that pass the filter, whose values lie side by side. */
bool tn_cursor_next(const tn_world *w, tn_cursor *cursor);

/* The same walk in fewer steps. Unless a batch says that it is exact, the caller must test each of its entities. */
bool tn_cursor_next_candidates(const tn_world *w, tn_cursor *cursor);

/* Whether the batch has side by side the values of a component that its filter requires. */
static inline bool tn_has_column(const tn_cursor *cursor, uint32_t loose) {
    return cursor->is_exact || cursor->driver == loose;
}

/* It may stop counting at `enough`. */
int32_t tn_count(const tn_world *w, uint32_t filter, int32_t enough);
tn_entity tn_first(const tn_world *w, uint32_t filter); /* or TN_NONE */

/* These stand around a loop that may spawn. What it spawns is hidden from all loops until the outermost ends. */
static inline void tn_loop_begin(tn_world *w) { w->looping++; }
void tn_loop_end(tn_world *w);

#endif
