/* The steps of a walk over the entities that pass a filter, which loops and searches share. */
#ifndef TENET_WALK_H
#define TENET_WALK_H

#include <tenet/internal.h>

static inline const tn_record_info *component_of(const tn_world *w, uint16_t term) {
    return &w->module->components[term & TN_COMPONENT_BITS];
}

static inline bool next_chunk(tn_cursor *cursor) {
    const tn_chunk *chunk = cursor->chunk;
    if (chunk && chunk != chunk->table->last) {
        chunk = chunk->next;
    } else if (cursor->link) {
        chunk = cursor->link->table->first;
        cursor->link = cursor->link->next;
    } else {
        return false;
    }
    cursor->chunk = chunk;
    cursor->rows = chunk->entities;
    cursor->row = 0;
    cursor->end = chunk->dying == chunk->count ? 0 : chunk->count - chunk->hidden;
    return true;
}

static inline bool next_segment(const tn_world *w, tn_cursor *cursor) {
    for (;; cursor->term++, cursor->segment = 0) {
        const tn_record_info *info = component_of(w, *cursor->term);
        const tn_set *set = TN_SET_OF(w, info->loose);
        unsigned shift = tn_segment_shift(info->size);
        uint32_t first = cursor->segment << shift;
        if (first < set->count - set->hidden) {
            cursor->driver = info->loose;
            cursor->rows = set->segments.items[cursor->segment++].entities;
            cursor->row = 0;
            cursor->end = tn_min_u32(set->count - set->hidden - first, 1U << shift);
            return true;
        }
        if (!(*cursor->term & TN_OR)) return false;
    }
}

/* It is left out if it has been destroyed, or was met in an earlier set of the clause. */
static inline bool is_wanted(const tn_world *w, const tn_cursor *cursor, tn_entity entity, bool must_pass) {
    if (tn_is_dying(w, entity)) return false;
    for (const uint16_t *term = cursor->clause; term != cursor->term; term++)
        if (tn_is_in_set(w, (uint32_t)entity, component_of(w, *term)->loose)) return false;
    return !must_pass || tn_entity_passes(w, entity, w->module->filters[cursor->filter], TN_END);
}

bool tn_cursor_next_entity(const tn_world *w, tn_cursor *cursor);

#endif
