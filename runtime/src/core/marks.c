/* Marks, which are deadlines by entity and key: a hash table with linear probing, and a heap.
 *
 * Destroying an entity leaves its marks, since its handle never returns. They are swept out when the table fills, or is
 * found to be mostly such. */
#include <tenet/internal.h>

static uint32_t home_of(const tn_mark_list *table, tn_entity entity, uint32_t key) {
    return (uint32_t)tn_mix(entity ^ key * TN_STREAM_STEP) & (table->capacity - 1);
}

static tn_mark *find_slot(const tn_mark_list *table, tn_entity entity, uint32_t key) {
    for (uint32_t at = home_of(table, entity, key);; at = (at + 1) & (table->capacity - 1)) {
        tn_mark *mark = &table->items[at];
        if (!mark->key || (mark->key == key && mark->entity == entity)) return mark;
    }
}

const tn_mark *tn_find_mark(const tn_world *w, tn_entity entity, uint32_t key) {
    if (!w->marks.count) return NULL;
    const tn_mark *mark = find_slot(&w->marks, entity, key);
    return mark->key ? mark : NULL;
}

/* Moves later marks back into the gap, so that no search ends early. */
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

static bool is_obsolete(const tn_world *w, const tn_mark *mark) {
    return !mark->key || (mark->entity && !tn_exists(w, mark->entity));
}

static void sweep(tn_world *w) {
    for (uint32_t at = 0; at < w->marks.capacity; at++)
        while (w->marks.items[at].key && is_obsolete(w, &w->marks.items[at])) erase_at(&w->marks, at);
}

static bool resize(tn_world *w, uint32_t capacity) {
    tn_mark_list resized = {tn_allocate_zeros(w, capacity * sizeof(tn_mark)), w->marks.count, capacity};
    if (!resized.items) return false;
    for (uint32_t at = 0; at < w->marks.capacity; at++) {
        const tn_mark *mark = &w->marks.items[at];
        if (mark->key) *find_slot(&resized, mark->entity, mark->key) = *mark;
    }
    TN_RELEASE(w, w->marks);
    w->marks = resized;
    return true;
}

bool tn_reserve_marks(tn_world *w, uint32_t more) {
    const tn_mark_list *table = &w->marks;
    if (table->count + more <= table->capacity / 4 * 3) return true;
    sweep(w);
    if (table->count + more <= table->capacity / 2) return true;
    return table->capacity <= UINT32_MAX / 2 / sizeof(tn_mark) && resize(w, table->capacity ? table->capacity * 2 : 8);
}

tn_mark *tn_set_mark(tn_world *w, tn_entity entity, uint32_t key, double time) {
    if (!tn_find_mark(w, entity, key)) {
        if (!tn_reserve_marks(w, 1)) return NULL;
        w->marks.count++;
    }
    tn_mark *mark = find_slot(&w->marks, entity, key);
    *mark = (tn_mark){entity, time, w->next_order++, key, 0};
    return mark;
}

bool tn_is_nearly_all(const tn_world *w, const tn_mark *marks, uint32_t count,
                      bool (*is_unwanted)(const tn_world *, const tn_mark *)) {
    enum { LEAST_COUNT = 2048, SAMPLES = 128, MOST_WANTED = SAMPLES / 32 };
    if (count < LEAST_COUNT) return false;
    uint32_t wanted = 0;
    for (uint32_t i = 0; i < SAMPLES && wanted <= MOST_WANTED; i++)
        wanted += !is_unwanted(w, &marks[tn_below(tn_peek(i), count)]);
    return wanted <= MOST_WANTED;
}

void tn_trim_marks(tn_world *w) {
    if (!tn_is_nearly_all(w, w->marks.items, w->marks.capacity, is_obsolete)) return;
    sweep(w);
    uint32_t capacity = w->marks.capacity;
    while (capacity > 8 && w->marks.count < capacity / 8) capacity /= 2;
    if (capacity < w->marks.capacity) resize(w, capacity);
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
