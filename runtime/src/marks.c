/* Times by entity and key: a hash table with linear probing, and a heap.
 *
 * Destroying an entity leaves its marks, since its handle never returns. They are swept out when the table fills. */
#include "internal.h"

static uint32_t home_of(const tn_mark_list *table, tn_entity entity, uint32_t key) {
    return (uint32_t)tn_mix(entity ^ key * TN_STREAM_STEP) & (table->capacity - 1);
}

static tn_mark *probe(const tn_mark_list *table, tn_entity entity, uint32_t key) {
    for (uint32_t at = home_of(table, entity, key);; at = (at + 1) & (table->capacity - 1)) {
        tn_mark *mark = &table->items[at];
        if (!mark->key || (mark->key == key && mark->entity == entity)) return mark;
    }
}

const tn_mark *tn_find_mark(const tn_world *w, tn_entity entity, uint32_t key) {
    if (!w->marks.count) return NULL;
    const tn_mark *mark = probe(&w->marks, entity, key);
    return mark->key ? mark : NULL;
}

/* Moves later marks back into the gap, so that no probe ends early. */
static void erase_at(tn_mark_list *table, uint32_t gap) {
    uint32_t mask = table->capacity - 1;
    for (uint32_t at = (gap + 1) & mask; table->items[at].key; at = (at + 1) & mask) {
        uint32_t home = home_of(table, table->items[at].entity, table->items[at].key);
        if (((at - home) & mask) < ((at - gap) & mask)) continue;
        table->items[gap] = table->items[at];
        gap = at;
    }
    table->items[gap].key = 0;
    table->count--;
}

void tn_erase_mark(tn_world *w, tn_entity entity, uint32_t key) {
    const tn_mark *mark = tn_find_mark(w, entity, key);
    if (mark) erase_at(&w->marks, (uint32_t)(mark - w->marks.items));
}

void tn_erase_marks_if(tn_world *w, bool (*is_unwanted)(const tn_world *, const tn_mark *, const void *),
                       const void *context) {
    for (uint32_t at = 0; at < w->marks.capacity; at++)
        while (w->marks.items[at].key && is_unwanted(w, &w->marks.items[at], context)) erase_at(&w->marks, at);
}

static bool is_obsolete(const tn_world *w, const tn_mark *mark, const void *context) {
    (void)context;
    if (mark->entity && !tn_exists(w, mark->entity)) return true;
    return mark->key >> TN_KIND_SHIFT == TN_COOLDOWN && tn_reached(w, mark->time);
}

bool tn_reserve_marks(tn_world *w, uint32_t more) {
    tn_mark_list *table = &w->marks;
    if (table->count + more <= table->capacity / 4 * 3) return true;
    tn_erase_marks_if(w, is_obsolete, NULL);
    if (table->count + more <= table->capacity / 2) return true;

    tn_mark_list grown = {NULL, table->count, table->capacity ? table->capacity * 2 : 8};
    if (table->capacity > UINT32_MAX / 2 / sizeof *grown.items) return false;
    grown.items = tn_allocate_zeros(w, grown.capacity * sizeof *grown.items);
    if (!grown.items) return false;
    for (uint32_t at = 0; at < table->capacity; at++) {
        const tn_mark *mark = &table->items[at];
        if (mark->key) *probe(&grown, mark->entity, mark->key) = *mark;
    }
    TN_RELEASE(w, *table);
    *table = grown;
    return true;
}

const tn_mark *tn_set_mark(tn_world *w, tn_entity entity, uint32_t key, double time) {
    if (!tn_find_mark(w, entity, key)) {
        if (!tn_reserve_marks(w, 1)) return NULL;
        w->marks.count++;
    }
    tn_mark *mark = probe(&w->marks, entity, key);
    *mark = (tn_mark){entity, time, w->next_order++, key, 0};
    return mark;
}

static bool is_earlier(const tn_mark *a, const tn_mark *b) {
    return a->time < b->time || (a->time == b->time && a->order < b->order);
}

void tn_heap_push(tn_mark_list *heap, tn_mark mark) {
    uint32_t at = heap->count++;
    for (; at && is_earlier(&mark, &heap->items[(at - 1) / 2]); at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = mark;
}

tn_mark tn_heap_pop(tn_mark_list *heap) {
    tn_mark earliest = heap->items[0];
    tn_mark sinking = heap->items[--heap->count];
    uint32_t at = 0;
    for (uint32_t child = 1; child < heap->count; at = child, child = at * 2 + 1) {
        if (child + 1 < heap->count && is_earlier(&heap->items[child + 1], &heap->items[child])) child++;
        if (!is_earlier(&heap->items[child], &sinking)) break;
        heap->items[at] = heap->items[child];
    }
    heap->items[at] = sinking;
    return earliest;
}
