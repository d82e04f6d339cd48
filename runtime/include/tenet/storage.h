/* How generated code reads entities and walks over them. Not for hosts. */
#ifndef TENET_STORAGE_H
#define TENET_STORAGE_H

#include <string.h>

#include "world.h"

/* For a component's C type T, the constant T##__id is its number, and T##__loose is as in tn_record_info. */
#define TN_HAS(T, w, entity) tn_has(w, entity, T##__id, T##__loose)
#define TN_FIND(T, w, entity) ((T *)tn_find(w, entity, T##__id, T##__loose, sizeof(T))) /* or NULL */
#define TN_AT(T, w, entity) ((T *)tn_at(w, entity, T##__id, T##__loose, sizeof(T)))     /* where it is proved */
#define TN_COLUMN(T, w, cursor)                                                                                        \
    (T##__loose ? TN_AT(T, w, *tn_cursor_entities(&(cursor)))                                                          \
                : (T *)tn_column(w, (cursor).chunk->page, T##__id) + (cursor).first)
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

static inline uint16_t tn_loose_flag(uint32_t loose) { return (uint16_t)(1U << loose >> 1); }

static inline bool tn_has_loose(const tn_slot *slot, uint32_t loose) {
    return TN_LIKELY(slot->flags < TN_SLOT_FREE) && (slot->flags & tn_loose_flag(loose));
}

static inline bool tn_has_sheet(const tn_world *w, uint32_t index, uint32_t loose) {
    const tn_sheets *sheets = &w->loose[loose - 1];
    return index / TN_SHEET_SLOTS < sheets->count && sheets->items[index / TN_SHEET_SLOTS];
}

static inline void *tn_loose_at(const tn_world *w, uint32_t index, uint32_t loose, size_t size) {
    return w->loose[loose - 1].items[index / TN_SHEET_SLOTS] + index % TN_SHEET_SLOTS * size;
}

static inline bool tn_has(const tn_world *w, tn_entity entity, uint32_t component, uint32_t loose) {
    const tn_slot *slot = tn_slot_of(w, entity);
    return slot && (loose ? tn_has_loose(slot, loose) : tn_column(w, slot->page, component) != NULL);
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
    if (loose) return tn_has_loose(slot, loose) ? tn_loose_at(w, index, loose, size) : NULL;
    char *column = (char *)tn_column(w, head.each.page, component);
    return column ? column + slot->row * size : NULL;
}

static inline void *tn_at(const tn_world *w, tn_entity entity, uint32_t component, uint32_t loose, size_t size) {
    if (loose) return tn_loose_at(w, (uint32_t)entity, loose, size);
    const tn_slot *slot = &w->slots.items[(uint32_t)entity];
    return (char *)tn_column(w, slot->page, component) + slot->row * size;
}

static inline tn_cursor tn_cursor_start(uint32_t filter) {
    tn_cursor cursor = {NULL, 0, 0, 0, 0};
    cursor.filter = filter;
    return cursor;
}

/* Moves to the next batch: `count` adjacent entities, all alive, that pass the filter. Never allocates. */
bool tn_cursor_next(const tn_world *w, tn_cursor *cursor);

static inline const tn_entity *tn_cursor_entities(const tn_cursor *cursor) {
    return cursor->chunk->entities + cursor->first;
}

int32_t tn_count(const tn_world *w, uint32_t filter);
tn_entity tn_first(const tn_world *w, uint32_t filter); /* or TN_NONE */

/* These stand around a loop that may spawn. What it spawns is hidden from all loops until the outermost ends. */
static inline void tn_loop_begin(tn_world *w) { w->looping++; }
void tn_loop_end(tn_world *w);

#endif
