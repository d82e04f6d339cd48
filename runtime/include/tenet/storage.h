/* How generated code reads entities and walks over them. Not for hosts. */
#ifndef TENET_STORAGE_H
#define TENET_STORAGE_H

#include "world.h"

/* For a component's C type T, the constant T##__id is its number. */
#define TN_HAS(T, w, entity) tn_has(w, entity, T##__id)
#define TN_FIND(T, w, entity) ((T *)tn_find(w, entity, T##__id, sizeof(T))) /* or NULL */
#define TN_AT(T, w, entity) ((T *)tn_at(w, entity, T##__id, sizeof(T)))     /* where it is proved */
#define TN_COLUMN(T, w, cursor) ((T *)tn_column(w, (cursor).chunk->page, T##__id) + (cursor).first)
#define TN_SINGLETON(T, w) ((T *)(w)->singletons[T##__id])

/* The slot of an entity that is alive, or destroyed and not yet removed. A free slot may match a handle that was never
 * given out; it is on page 0, which has no columns. */
static inline tn_slot *tn_slot_of(const tn_world *w, tn_entity entity) {
    uint32_t index = (uint32_t)entity;
    if (TN_UNLIKELY(index >= w->slots.count)) return NULL;
    tn_slot *slot = &w->slots.items[index];
    return TN_LIKELY(slot->generation == entity >> 32) ? slot : NULL;
}

static inline bool tn_is_alive(const tn_world *w, tn_entity entity) {
    const tn_slot *slot = tn_slot_of(w, entity);
    return slot && slot->state == TN_SLOT_ALIVE;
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
    if (component < TN_PAGED_COMPONENTS) return columns[1 + component];
    return tn_search_column((const tn_chunk *)columns[0], component);
}

static inline bool tn_has(const tn_world *w, tn_entity entity, uint32_t component) {
    const tn_slot *slot = tn_slot_of(w, entity);
    return slot && tn_column(w, slot->page, component);
}

static inline void *tn_find(const tn_world *w, tn_entity entity, uint32_t component, size_t size) {
    const tn_slot *slot = tn_slot_of(w, entity);
    char *column = slot ? (char *)tn_column(w, slot->page, component) : NULL;
    return column ? column + slot->row * size : NULL;
}

static inline void *tn_at(const tn_world *w, tn_entity entity, uint32_t component, size_t size) {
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
