/* Slots and rows: putting entities into tables, moving them and taking them out. */
#include "internal.h"

/* Most components are small, and a copy of a known size is a move or two rather than a call. */
static inline void copy_value(char *to, const char *from, uint32_t size) {
    if (size == 8) {
        memcpy(to, from, 8);
    } else if (size == 4) {
        memcpy(to, from, 4);
    } else if (size > 8 && size <= 16) {
        memcpy(to, from, 8);
        memcpy(to + size - 8, from + size - 8, 8);
    } else {
        memcpy(to, from, size);
    }
}

static inline tn_chunk *chunk_with_room(tn_world *w, tn_table *table) {
    tn_chunk *last = table->last;
    return TN_LIKELY(last->count < last->capacity) ? last : tn_next_chunk(w, table, last);
}

static inline void add_row(tn_chunk *chunk, tn_slot *slot, tn_entity entity) {
    slot->page = chunk->page;
    slot->row = (uint16_t)chunk->count;
    chunk->entities[chunk->count++] = entity;
    chunk->table->last = chunk;
}

/* The table's last row fills the gap. */
static inline void remove_row(tn_world *w, tn_chunk *chunk, uint32_t row) {
    tn_table *table = chunk->table;
    tn_chunk *last = table->last;
    uint32_t last_row = --last->count;
    if (!last_row && last->previous) table->last = last->previous;
    if (last == chunk && last_row == row) return;

    for (uint32_t i = 0; i < table->column_count; i++) {
        uint32_t size = table->columns[i].size;
        copy_value(chunk->columns[i] + (size_t)row * size, last->columns[i] + (size_t)last_row * size, size);
    }
    tn_entity moved = chunk->entities[row] = last->entities[last_row];
    tn_slot *slot = &w->slots.items[(uint32_t)moved];
    slot->page = chunk->page;
    slot->row = (uint16_t)row;
    if (TN_UNLIKELY(last->dying) && slot->state == TN_SLOT_DYING) {
        last->dying--;
        chunk->dying++;
    }
}

static inline uint32_t next_free(const tn_slot *slot) {
    return (uint32_t)(slot->state - TN_SLOT_FREE) << 16 | slot->row;
}

bool tn_reserve_entities(tn_world *w, tn_table *table, uint32_t count) {
    uint32_t slots = count;
    for (uint32_t link = w->free_slot; link && slots; link = next_free(&w->slots.items[link - 1])) slots--;
    if (!TN_RESERVE(w, w->slots, slots)) return false;
    tn_chunk *chunk = table->last;
    while (chunk && count > chunk->capacity - chunk->count) {
        count -= chunk->capacity - chunk->count;
        chunk = tn_next_chunk(w, table, chunk);
    }
    return chunk;
}

tn_entity tn_create(tn_world *w, tn_table *table, const void *const *values) {
    tn_chunk *chunk = chunk_with_room(w, table);
    if (!chunk || (!w->free_slot && !TN_RESERVE(w, w->slots, 1))) return TN_NONE;

    uint32_t index = w->free_slot ? w->free_slot - 1 : w->slots.count++;
    tn_slot *slot = &w->slots.items[index];
    if (w->free_slot)
        w->free_slot = next_free(slot);
    else
        slot->generation = 1;
    slot->state = TN_SLOT_ALIVE;

    tn_entity entity = (tn_entity)slot->generation << 32 | index;
    for (uint32_t i = 0; values && i < table->column_count; i++) {
        uint32_t size = table->columns[i].size;
        copy_value(chunk->columns[i] + (size_t)chunk->count * size, values[i], size);
    }
    add_row(chunk, slot, entity);
    if (TN_UNLIKELY(w->looping) && !chunk->hidden++) {
        chunk->next_hiding = w->hiding;
        w->hiding = chunk;
    }
    return entity;
}

static inline tn_chunk *destination(tn_world *w, tn_table *from, uint32_t component) {
    tn_table *table = component < TN_PAGED_COMPONENTS ? from->edges[component] : NULL;
    if (TN_UNLIKELY(!table)) table = tn_table_toggled(w, from, component);
    return table ? chunk_with_room(w, table) : NULL;
}

tn_chunk *tn_destination(tn_world *w, const tn_slot *slot, uint32_t component) {
    return destination(w, tn_table_at(w, slot), component);
}

bool tn_toggle(tn_world *w, tn_slot *slot, uint32_t component, const void *value) {
    tn_chunk *from = tn_chunk_at(w, slot->page);
    tn_chunk *to = destination(w, from->table, component);
    if (TN_UNLIKELY(!to)) return false;
    const tn_table *table = to->table;

    /* The old row goes last, because `value` may point into it, or into the row that will fill it. */
    uint32_t row = slot->row;
    for (uint32_t i = 0; i < table->column_count; i++) {
        tn_column_info column = table->columns[i];
        const char *source = column.component == component
                                 ? value
                                 : (char *)tn_column(w, from->page, column.component) + (size_t)row * column.size;
        copy_value(to->columns[i] + (size_t)to->count * column.size, source, column.size);
    }
    if (TN_UNLIKELY(slot->state == TN_SLOT_DYING)) {
        from->dying--;
        to->dying++;
    }
    add_row(to, slot, from->entities[row]);
    remove_row(w, from, row);
    return true;
}

void tn_delete(tn_world *w, tn_slot *slot) {
    tn_chunk *chunk = tn_chunk_at(w, slot->page);
    uint32_t index = (uint32_t)chunk->entities[slot->row];
    if (slot->state == TN_SLOT_DYING) chunk->dying--;
    remove_row(w, chunk, slot->row);

    slot->page = 0;
    slot->row = (uint16_t)w->free_slot;
    slot->state = (uint16_t)(TN_SLOT_FREE + (w->free_slot >> 16));
    /* A slot whose generations are used up is retired, so that no stale handle comes back to life. */
    if (TN_UNLIKELY(slot->generation == UINT32_MAX)) return;
    slot->generation++;
    w->free_slot = index + 1;
}

tn_entity tn_make(tn_world *w, uint32_t shape) {
    tn_table *table = tn_table_of_shape(w, shape);
    tn_entity entity = table ? tn_create(w, table, NULL) : TN_NONE;
    if (TN_UNLIKELY(!entity)) tn_break(w);
    return entity;
}
