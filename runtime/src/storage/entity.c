/* Slots and rows: putting entities into tables, moving them and taking them out. */
#include <tenet/internal.h>

/* For code that has a copy for each caller, specialised by constant arguments. */
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
#define SPECIALISED static inline __attribute__((__always_inline__))
#else
#define SPECIALISED static
#endif

static inline tn_chunk *chunk_with_room(tn_world *w, tn_table *table) {
    tn_chunk *last = table->last;
    return TN_LIKELY(last->count < last->capacity) ? last : tn_next_chunk(w, table, last);
}

/* Gives the first. In the host's usual changes the chunk has rows already. */
SPECIALISED size_t add_rows(tn_world *w, tn_chunk *chunk, uint32_t count, bool is_usual) {
    uint32_t first = chunk->count;
    chunk->count = first + count;
    if (!is_usual && TN_UNLIKELY(!first)) tn_chunk_opened(w, chunk);
    return first;
}

static inline bool is_partly_full(const tn_chunk *chunk) { return chunk->count - 1 < chunk->capacity - 1; }

/* Gives a row to the table's last entity, which is in `last`, all but its data. Gives the row that it had; if that
 * is 0, tn_chunk_emptied must follow. */
SPECIALISED size_t fill_gap(tn_world *w, tn_chunk *chunk, size_t row, tn_chunk *last, bool is_idle) {
    size_t last_row = --last->count;
    tn_entity moved = chunk->entities[row] = last->entities[last_row];
    tn_slot *slot = &w->slots.items[(uint32_t)moved];
    slot->page = chunk->page;
    slot->row = (uint16_t)row;
    if (!is_idle && TN_UNLIKELY(last->dying) && slot->flags & TN_SLOT_DYING) {
        last->dying--;
        chunk->dying++;
    }
    return last_row;
}

bool tn_reserve_entities(tn_world *w, tn_table *table, uint32_t count) {
    uint32_t slots = count - tn_min_u32(count, w->free_count);
    if (!TN_RESERVE(w, w->slots, slots)) return false;
    tn_chunk *chunk = table->last;
    while (chunk && count > chunk->capacity - chunk->count) {
        count -= chunk->capacity - chunk->count;
        chunk = tn_next_chunk(w, table, chunk);
    }
    return chunk;
}

/* Takes the first free slot, or else a new one, for which there must be room. The caller counts the free ones. */
static inline tn_entity take_slot(tn_world *w, uint32_t *free_slot, uint32_t page, size_t row) {
    bool is_reused = TN_LIKELY(*free_slot);
    uint32_t index = is_reused ? *free_slot - 1 : w->slots.count++;
    tn_slot *slot = &w->slots.items[index];
    if (is_reused)
        *free_slot = tn_next_free(slot);
    else
        slot->generation = 1;
    slot->page = page;
    slot->row = (uint16_t)row;
    slot->flags = 0;
    return (tn_entity)slot->generation << 32 | index;
}

/* Running loops must not see new rows, and what `first` remembers may no longer be the first. */
static inline void note_new_rows(tn_world *w, tn_chunk *chunk, uint32_t rows) {
    for (uint32_t i = 0; TN_UNLIKELY(w->dying) && i < chunk->table->link_count; i++)
        w->matches[chunk->table->links[i].list].has_grown = true;
    if (TN_LIKELY(!w->looping)) return;
    if (!chunk->hidden) {
        chunk->next_hiding = w->hiding;
        w->hiding = chunk;
    }
    chunk->hidden += rows;
}

SPECIALISED tn_entity create(tn_world *w, tn_chunk *chunk, const void *const *values, bool is_usual) {
    size_t row = add_rows(w, chunk, 1, is_usual);
    uint32_t free_slot = w->free_slot;
    if (free_slot) w->free_count--;
    tn_entity entity = chunk->entities[row] = take_slot(w, &free_slot, chunk->page, row);
    w->free_slot = free_slot;
    for (const tn_column_info *column = chunk->columns; values && column->size; column++)
        tn_copy_value(column->data + row * column->size, *values++, column->size);
    return entity;
}

tn_entity tn_create(tn_world *w, tn_table *table, const void *const *values) {
    tn_chunk *chunk = chunk_with_room(w, table);
    if (!chunk || (!w->free_slot && !TN_RESERVE(w, w->slots, 1))) return TN_NONE;
    note_new_rows(w, chunk, 1);
    return create(w, chunk, values, false);
}

/* Each copy doubles what is filled. */
static void fill(char *to, const void *value, size_t size, size_t total) {
    memcpy(to, value, size);
    for (size_t done = size; done < total; done *= 2) memcpy(to + done, to, done < total - done ? done : total - done);
}

void tn_create_many(tn_world *w, tn_table *table, const void *const *values, uint32_t count, tn_entity *created) {
    w->free_count -= tn_min_u32(count, w->free_count);
    uint32_t free_slot = w->free_slot;
    while (count) {
        tn_chunk *chunk = chunk_with_room(w, table);
        uint32_t rows = tn_min_u32(count, chunk->capacity - chunk->count);
        size_t first = add_rows(w, chunk, rows, false);
        for (size_t row = first; row < first + rows; row++)
            chunk->entities[row] = take_slot(w, &free_slot, chunk->page, row);
        note_new_rows(w, chunk, rows);
        for (uint32_t i = 0; values && i < chunk->column_count; i++) {
            size_t size = chunk->columns[i].size;
            fill(chunk->columns[i].data + first * size, values[i], size, rows * size);
        }
        if (created) created = (tn_entity *)memcpy(created, chunk->entities + first, rows * sizeof *created) + rows;
        count -= rows;
    }
    w->free_slot = free_slot;
}

tn_chunk *tn_destination(tn_world *w, const tn_slot *slot, uint32_t component) {
    tn_table *from = tn_table_at(w, slot);
    tn_table *table = component < TN_PAGED_COMPONENTS ? from->edges[component] : NULL;
    if (TN_UNLIKELY(!table)) table = tn_table_toggled(w, from, component);
    return table ? chunk_with_room(w, table) : NULL;
}

/* Moves an entity to a chunk that has room, and one component more or less. In an idle world no row is dying. */
SPECIALISED void move(tn_world *w, tn_slot *slot, tn_chunk *to, uint32_t component, const void *value, bool adds,
                      bool is_idle) {
    tn_chunk *from = tn_chunk_at(w, slot->page);
    tn_chunk *last = tn_table_at(w, slot)->last;
    size_t row = slot->row;
    tn_entity entity = from->entities[row];
    size_t last_row = fill_gap(w, from, row, last, is_idle);
    size_t new_row = add_rows(w, to, 1, is_idle);
    to->entities[new_row] = entity;
    slot->page = to->page;
    slot->row = (uint16_t)new_row;
    if (!is_idle && TN_UNLIKELY(slot->flags & TN_SLOT_DYING)) {
        from->dying--;
        to->dying++;
    }

    /* The value goes first, because it may lie in a row that is about to be filled. */
    size_t added = adds ? w->module->components[component].size : 0;
    if (added) tn_copy_value((char *)tn_column(w, to->page, component) + new_row * added, value, added);
    const tn_column_info *target = to->columns;
    const tn_column_info *filler = last->columns;
    for (const tn_column_info *source = from->columns; source->size; source++, filler++) {
        size_t size = source->size;
        char *gap = source->data + row * size;
        const char *filling = filler->data + last_row * size;
        if (adds && target->component == component) target++;
        if (adds || source->component != component) tn_copy_value(target++->data + new_row * size, gap, size);
        tn_copy_value(gap, filling, size);
    }
    if (TN_UNLIKELY(!last_row)) tn_chunk_emptied(w, last);
}

bool tn_toggle(tn_world *w, tn_slot *slot, uint32_t component, const void *value) {
    tn_chunk *to = tn_destination(w, slot, component);
    if (to) move(w, slot, to, component, value, !tn_column(w, slot->page, component), false);
    return to;
}

SPECIALISED void erase(tn_world *w, tn_slot *slot, uint32_t index, bool is_idle) {
    tn_chunk *chunk = tn_chunk_at(w, slot->page);
    tn_chunk *last = tn_table_at(w, slot)->last;
    size_t row = slot->row;
    size_t last_row = fill_gap(w, chunk, row, last, is_idle);
    if (!is_idle && slot->flags & TN_SLOT_DYING) {
        chunk->dying--;
        w->dying--;
    }

    slot->page = 0;
    tn_link_free(slot, w->free_slot);
    /* A slot whose generations are used up is retired, so that no stale handle comes back to life. */
    if (TN_LIKELY(slot->generation < UINT32_MAX)) {
        slot->generation++;
        w->free_slot = index + 1;
        w->free_count++;
    }
    const tn_column_info *filler = last->columns;
    for (const tn_column_info *column = chunk->columns; column->size; column++, filler++)
        tn_copy_value(column->data + row * column->size, filler->data + last_row * column->size, column->size);
    if (!is_idle && TN_UNLIKELY(!last_row)) tn_chunk_emptied(w, last);
}

TN_APART void tn_delete(tn_world *w, tn_entity entity) {
    if (w->link_stores) w->module->relations->code->forget(w, (uint32_t)entity);
    tn_visit_sets(w, (uint32_t)entity, tn_leave_set);
    erase(w, &w->slots.items[(uint32_t)entity], (uint32_t)entity, false);
}

tn_entity tn_make(tn_world *w, uint32_t shape) {
    tn_table *table = tn_table_of_shape(w, shape);
    tn_entity entity = table ? tn_create(w, table, NULL) : TN_NONE;
    if (TN_UNLIKELY(!entity)) tn_break(w);
    return entity;
}

/* ---- The host's usual changes: in an idle world, with no handler to run and nothing to allocate ---- */

SPECIALISED bool try_change(tn_world *w, const tn_module *module, tn_entity entity, uint32_t component,
                            const void *value, bool adds) {
    if (!tn_is_idle(w, module) || !tn_is_alive(w, entity) || component >= TN_PAGED_COMPONENTS) return false;
    const tn_record_info *info = &module->components[component];
    if (info->is_watched || info->loose || (adds && !value && info->size)) return false;
    tn_slot *slot = &w->slots.items[(uint32_t)entity];
    char *column = tn_column(w, slot->page, component);
    if (column ? info->timed_count : !adds) return false;
    if (column && adds) {
        if (info->size) memmove(column + (size_t)slot->row * info->size, value, info->size);
        return true;
    }
    const tn_table *table = tn_table_at(w, slot)->edges[component];
    if (!table || !is_partly_full(table->last)) return false;
    move(w, slot, table->last, component, value, adds, true);
    return true;
}

tn_status tn_host_set(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component,
                      const void *value) {
    if (try_change(w, module, entity, component, value, true)) return TN_OK;
    return tn_request(w, module, call, entity, component, value, TN_CHANGE_ADD);
}

tn_status tn_host_remove(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component) {
    if (try_change(w, module, entity, component, NULL, false)) return TN_OK;
    return tn_request(w, module, call, entity, component, NULL, TN_CHANGE_REMOVE);
}

tn_entity tn_host_spawn(tn_world *w, const tn_module *module, const char *call, tn_handle prefab, uint32_t number) {
    if (!tn_is_idle(w, module)) return tn_request_spawn(w, module, call, prefab);
    const tn_prefab_info *info = &module->prefabs[number];
    const tn_table *table = w->shapes[info->shape];
    if (TN_UNLIKELY(!table || table->has_on_enter || info->loose_parts.count || !is_partly_full(table->last) ||
                    (!w->free_slot && w->slots.count == w->slots.capacity)))
        return tn_request_spawn(w, module, call, prefab);
    return create(w, table->last, info->values, true);
}

static TN_APART tn_status destroy_slowly(tn_world *w, tn_entity entity) {
    if (!w || !w->idle_for || !tn_is_alive(w, entity) || tn_dies_in_the_queue(w, entity))
        return tn_request(w, tn_module_of(w), "tn_destroy", entity, 0, NULL, TN_CHANGE_DESTROY);
    tn_delete(w, entity);
    return TN_OK;
}

tn_status tn_destroy(tn_world *world, tn_entity entity) {
    tn_slot *slot = world && world->idle_for ? tn_slot_of(world, entity) : NULL;
    if (TN_UNLIKELY(!slot || slot->flags)) return destroy_slowly(world, entity);
    const tn_table *table = tn_table_at(world, slot);
    if (TN_UNLIKELY(table->has_on_exit || table->last->count == 1)) return destroy_slowly(world, entity);
    erase(world, slot, (uint32_t)entity, true);
    return TN_OK;
}
