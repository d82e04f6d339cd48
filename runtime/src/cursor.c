/* Walking over the entities that pass a filter: oldest table first, then by row. */
#include "internal.h"

static bool is_dying(const tn_world *w, const tn_chunk *chunk, uint32_t row) {
    return w->slots.items[(uint32_t)chunk->entities[row]].flags & TN_SLOT_DYING;
}

static bool find_batch(const tn_world *w, tn_cursor *cursor, uint32_t row) {
    const tn_chunk *chunk = cursor->chunk;
    uint32_t end = chunk->count - chunk->hidden;
    if (TN_UNLIKELY(chunk->dying)) {
        if (chunk->dying == chunk->count) return false;
        uint32_t shown = end;
        while (row < shown && is_dying(w, chunk, row)) row++;
        for (end = row; end < shown && !is_dying(w, chunk, end);) end++;
    }
    cursor->first = row;
    cursor->count = end - row;
    return row < end;
}

static bool next_in_tables(const tn_world *w, tn_cursor *cursor) {
    const tn_table_list *tables = &w->matches[cursor->filter];
    uint32_t row = cursor->first + cursor->count;
    for (;; row = 0) {
        if (!cursor->chunk) {
            if (cursor->table == tables->count) return false;
            cursor->chunk = tables->items[cursor->table++]->first;
        }
        if (find_batch(w, cursor, row)) return true;
        cursor->chunk = cursor->chunk == cursor->chunk->table->last ? NULL : cursor->chunk->next;
    }
}

static bool names_loose(const uint16_t *filter) {
    while (*filter != TN_END && !(*filter & TN_LOOSE)) filter++;
    return *filter != TN_END;
}

static bool entity_passes(const tn_world *w, tn_entity entity, const uint16_t *filter) {
    bool holds = false;
    for (; *filter != TN_END; filter++) {
        holds |= tn_has_component(w, entity, *filter & TN_COMPONENT_BITS) == !(*filter & TN_NOT);
        if (*filter & TN_OR) continue;
        if (!holds) return false;
        holds = false;
    }
    return true;
}

bool tn_cursor_next(const tn_world *w, tn_cursor *cursor) {
    const uint16_t *filter = w->module->filters[cursor->filter];
    while (next_in_tables(w, cursor)) {
        if (!names_loose(filter)) return true;
        cursor->count = 1;
        if (entity_passes(w, *tn_cursor_entities(cursor), filter)) return true;
    }
    return false;
}

int32_t tn_count(const tn_world *w, uint32_t filter) {
    const tn_table_list *tables = &w->matches[filter];
    uint32_t count = 0;
    if (names_loose(w->module->filters[filter])) {
        for (tn_cursor cursor = tn_cursor_start(filter); tn_cursor_next(w, &cursor);) count++;
        return (int32_t)count;
    }
    for (uint32_t i = 0; i < tables->count; i++) {
        for (const tn_chunk *chunk = tables->items[i]->last; chunk; chunk = chunk->previous) {
            count += chunk->count - chunk->hidden - chunk->dying;
            for (uint32_t row = chunk->count - chunk->hidden; chunk->dying && row < chunk->count; row++)
                count += is_dying(w, chunk, row);
        }
    }
    return (int32_t)count;
}

tn_entity tn_first(const tn_world *w, uint32_t filter) {
    tn_cursor cursor = tn_cursor_start(filter);
    return tn_cursor_next(w, &cursor) ? *tn_cursor_entities(&cursor) : TN_NONE;
}

void tn_loop_end(tn_world *w) {
    if (--w->looping) return;
    for (; w->hiding; w->hiding = w->hiding->next_hiding) w->hiding->hidden = 0;
}
