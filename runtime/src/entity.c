/* Slots and rows: putting entities into tables, moving them and taking them out. */
#include "internal.h"

/* Most components are small, and a copy of a known size is a move or two rather than a call. */
static inline void copy_value(char *to, const char *from, size_t size) {
    if (size == 8) {
        memmove(to, from, 8);
    } else if (size == 4) {
        memmove(to, from, 4);
    } else if (size > 8 && size <= 16) {
        memmove(to, from, 8);
        memmove(to + size - 8, from + size - 8, 8);
    } else {
        memmove(to, from, size);
    }
}

static inline tn_chunk *chunk_with_room(tn_world *w, tn_table *table) {
    tn_chunk *last = table->last;
    return TN_LIKELY(last->count < last->capacity) ? last : tn_next_chunk(w, table, last);
}

/* Gives the row. */
static inline size_t add_row(tn_chunk *chunk, tn_slot *slot, tn_entity entity) {
    uint32_t row = chunk->count;
    chunk->count = row + 1;
    if (TN_UNLIKELY(!row)) chunk->table->last = chunk;
    slot->page = chunk->page;
    slot->row = (uint16_t)row;
    chunk->entities[row] = entity;
    return row;
}

/* Gives a row to the table's last entity, which is in `last`, all but its data. Gives the row that it had. */
static inline size_t fill_gap(tn_world *w, tn_chunk *chunk, size_t row, tn_chunk *last) {
    size_t last_row = --last->count;
    if (TN_UNLIKELY(!last_row) && last->previous) last->table->last = last->previous;
    tn_entity moved = chunk->entities[row] = last->entities[last_row];
    tn_slot *slot = &w->slots.items[(uint32_t)moved];
    slot->page = chunk->page;
    slot->row = (uint16_t)row;
    if (TN_UNLIKELY(last->dying) && slot->state == TN_SLOT_DYING) {
        last->dying--;
        chunk->dying++;
    }
    return last_row;
}

bool tn_reserve_entities(tn_world *w, tn_table *table, uint32_t count) {
    uint32_t slots = count;
    for (uint32_t link = w->free_slot; link && slots; link = tn_next_free(&w->slots.items[link - 1])) slots--;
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
        w->free_slot = tn_next_free(slot);
    else
        slot->generation = 1;
    slot->state = TN_SLOT_ALIVE;

    tn_entity entity = (tn_entity)slot->generation << 32 | index;
    size_t row = add_row(chunk, slot, entity);
    for (const tn_column_info *column = chunk->columns; values && column->size; column++)
        copy_value(column->data + row * column->size, *values++, column->size);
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
    tn_chunk *last = from->table->last;
    size_t row = slot->row;
    tn_entity entity = from->entities[row];
    size_t last_row = fill_gap(w, from, row, last);
    size_t new_row = add_row(to, slot, entity);
    if (TN_UNLIKELY(slot->state == TN_SLOT_DYING)) {
        from->dying--;
        to->dying++;
    }

    /* The value goes first, because it may lie in a row that is about to be filled. */
    if (value) {
        size_t size = w->module->components[component].size;
        if (size) copy_value((char *)tn_column(w, to->page, component) + new_row * size, value, size);
    }
    const tn_column_info *target = to->columns;
    const tn_column_info *filler = last->columns;
    for (const tn_column_info *source = from->columns; source->size; source++, filler++) {
        size_t size = source->size;
        char *gap = source->data + row * size;
        const char *filling = filler->data + last_row * size;
        target += target->component == component;
        if (source->component != component) copy_value(target++->data + new_row * size, gap, size);
        copy_value(gap, filling, size);
    }
    return true;
}

void tn_delete(tn_world *w, tn_slot *slot) {
    tn_chunk *chunk = tn_chunk_at(w, slot->page);
    tn_chunk *last = chunk->table->last;
    size_t row = slot->row;
    uint32_t index = (uint32_t)chunk->entities[row];
    size_t last_row = fill_gap(w, chunk, row, last);
    if (slot->state == TN_SLOT_DYING) chunk->dying--;
    const tn_column_info *filler = last->columns;
    for (const tn_column_info *column = chunk->columns; column->size; column++, filler++)
        copy_value(column->data + row * column->size, filler->data + last_row * column->size, column->size);

    slot->page = 0;
    tn_link_free(slot, w->free_slot);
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
