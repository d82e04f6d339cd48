/* Making, finding, walking and ending links. */
#include "link_list.h"

enum { SEGMENT_BYTES = 8192, MOST_LINKS = INT32_MAX / 4 /* so that the words of any list can be counted */ };

/* ---- Finding ---- */

static inline tn_link *search(const tn_link_store *store, uint32_t source, uint32_t target) {
    uint32_t number = tn_search_list(tn_list_of(store, source, TN_FROM), target);
    return number ? tn_link_at(store, number) : NULL;
}

uint32_t tn_number_of_link(const tn_link_store *store, const tn_link *link) {
    return tn_number_in_list(tn_list_of(store, link->ends[TN_FROM], TN_FROM), link->places[TN_FROM]);
}

tn_link *tn_find_link(const tn_world *w, uint32_t relation, tn_entity source, tn_entity target) {
    if (!w->link_stores || !tn_slot_of(w, source) || !tn_slot_of(w, target)) return NULL;
    return search(&w->link_stores[relation], (uint32_t)source, (uint32_t)target);
}

bool tn_is_linked(const tn_world *w, uint32_t relation, tn_entity source, tn_entity target) {
    return tn_find_link(w, relation, source, target) != NULL;
}

void *tn_link_or_default(const tn_world *w, uint32_t relation, tn_entity source, tn_entity target) {
    tn_link *link = tn_find_link(w, relation, source, target);
    if (link) return tn_data_of_link(&w->link_stores[relation], link);
    void *defaults;
    memcpy((void *)&defaults, (const void *)&w->module->relations->items[relation].initial, sizeof defaults);
    return defaults;
}

/* ---- Ending ---- */

static void erase(tn_link_store *store, uint32_t number) {
    tn_link *link = tn_link_at(store, number);
    for (unsigned side = TN_FROM; side <= TN_TO; side++) tn_remove_from_list(store, link, side);
    link->places[0] = store->first_free;
    link->order = 0;
    store->first_free = number;
    store->count--;
}

void tn_unlink(tn_world *w, uint32_t relation, tn_entity source, tn_entity target) {
    tn_link *link = tn_find_link(w, relation, source, target);
    if (link) erase(&w->link_stores[relation], tn_number_of_link(&w->link_stores[relation], link));
}

TN_APART static void forget_side(tn_world *w, tn_link_store *store, uint32_t index, unsigned side) {
    tn_link_list **home = tn_home_of_list(store, index, side);
    if (!home) return;
    for (const tn_link_list *list = *home; list && list->count;) erase(store, tn_number_in_list(list, list->start));
    tn_release_list(w, home);
}

static void forget(tn_world *w, uint32_t index) {
    const tn_link_store *end = w->link_stores + w->module->relations->count;
    for (tn_link_store *store = w->link_stores; store != end; store++) {
        forget_side(w, store, index, TN_FROM);
        forget_side(w, store, index, TN_TO);
    }
}

TN_APART static void release_sheet(tn_world *w, tn_link_sheet *sheet) {
    for (uint32_t i = 0; sheet && i < TN_LINK_SHEET_SLOTS; i++) {
        tn_release_list(w, &sheet->lists[TN_FROM][i]);
        tn_release_list(w, &sheet->lists[TN_TO][i]);
    }
    tn_release(w, sheet, sizeof *sheet);
}

static size_t segment_bytes(const tn_link_store *store, const tn_type *type) {
    return ((size_t)store->stride << store->segment_bits) + type->over_alignment;
}

static void release(tn_world *w) {
    const tn_relation_table *relations = w->module->relations;
    for (uint32_t i = 0; i < relations->count; i++) {
        tn_link_store *store = &w->link_stores[i];
        for (uint32_t k = 0; k < store->segments.count; k++)
            tn_release(w, store->segments.items[k].block, segment_bytes(store, relations->items[i].type));
        for (uint32_t k = 0; k < store->sheets.count; k++) release_sheet(w, store->sheets.items[k]);
        TN_RELEASE(w, store->segments);
        TN_RELEASE(w, store->sheets);
        TN_RELEASE(w, store->expiries);
    }
    tn_release(w, w->link_stores, relations->count * sizeof *w->link_stores);
}

/* The queue is its own list of what is left to visit, so a long chain takes no stack. */
static bool cascade(tn_world *w, uint32_t start) {
    const tn_relation_table *relations = w->module->relations;
    bool has_room = true;
    tn_queued next;
    for (uint32_t at = start; has_room && at < w->queue.count; at += (uint32_t)sizeof next) {
        memcpy(&next, w->queue.items + at, sizeof next);
        uint32_t index = (uint32_t)next.entity;
        for (uint32_t i = 0; i < relations->count; i++) {
            const tn_link_list *list =
                relations->items[i].cascades ? tn_list_of(&w->link_stores[i], index, TN_TO) : NULL;
            if (!list) continue;
            for (uint32_t place = list->start; place < list->end; place++) {
                uint32_t source = list->words[place];
                if (source == TN_NO_INDEX) continue;
                tn_slot *slot = &w->slots.items[source];
                if (slot->flags & TN_SLOT_DYING || !(has_room = has_room && TN_RESERVE(w, w->queue, sizeof next)))
                    continue;
                slot->flags |= TN_SLOT_DYING;
                next.entity = tn_entity_at(w, source);
                memcpy(w->queue.items + w->queue.count, &next, sizeof next);
                w->queue.count += (uint32_t)sizeof next;
            }
        }
    }
    for (; !has_room && w->queue.count > start + sizeof next; w->queue.count -= (uint32_t)sizeof next) {
        memcpy(&next, w->queue.items + w->queue.count - sizeof next, sizeof next);
        w->slots.items[(uint32_t)next.entity].flags &= (uint16_t)~TN_SLOT_DYING;
    }
    return has_room;
}

/* ---- Making ---- */

static uint32_t round_up(uint32_t size, uint32_t alignment) { return (size + alignment - 1) & ~(alignment - 1); }

bool tn_open_link_stores(tn_world *w) {
    const tn_relation_table *relations = w->module->relations;
    if (w->link_stores) return true;
    w->link_stores = tn_allocate_zeros(w, relations->count * sizeof *w->link_stores);
    for (uint32_t i = 0; w->link_stores && i < relations->count; i++) {
        const tn_type *type = relations->items[i].type;
        tn_link_store *store = &w->link_stores[i];
        uint32_t alignment = tn_max_u32(type->over_alignment, 8);
        for (uint32_t k = 0; k < type->count; k++) store->timed_count += type->members[k].is_timed;
        store->data_offset = round_up((uint32_t)(sizeof(tn_link) + store->timed_count * sizeof(double)), alignment);
        store->stride = round_up(store->data_offset + type->size, alignment);
        while (store->stride << store->segment_bits <= SEGMENT_BYTES / 2) store->segment_bits++;
    }
    return w->link_stores;
}

static bool add_segment(tn_world *w, tn_link_store *store, const tn_type *type) {
    bool has_numbers = store->highest < MOST_LINKS;
    char *block = has_numbers && TN_RESERVE(w, store->segments, 1) ? tn_allocate(w, segment_bytes(store, type)) : NULL;
    if (!block) return false;
    char *links = tn_carve(&(tn_carver){block, 0}, 0, tn_max_u32(type->over_alignment, 1));
    store->segments.items[store->segments.count++] = (tn_link_segment){links, block};
    return true;
}

static bool make_room(tn_world *w, tn_link_store *store, const tn_type *type, const uint32_t *ends) {
    for (unsigned side = TN_FROM; side <= TN_TO; side++)
        if (!tn_reserve_in_list(w, store, ends[side], side)) return false;
    bool is_full = !store->first_free && store->highest == store->segments.count << store->segment_bits;
    return !is_full || add_segment(w, store, type);
}

static tn_link *insert(tn_world *w, tn_link_store *store, const uint32_t *ends) {
    uint32_t number = store->first_free ? store->first_free : ++store->highest;
    tn_link *link = tn_link_at(store, number);
    if (store->first_free) store->first_free = link->places[0];
    *link = (tn_link){{ends[TN_FROM], ends[TN_TO]}, {0, 0}, ++store->latest_order};
    for (unsigned side = TN_FROM; side <= TN_TO; side++) {
        w->slots.items[ends[side]].flags |= TN_SLOT_ELSEWHERE;
        tn_append_to_list(store, link, number, side);
    }
    store->count++;
    return link;
}

static void overwrite(const tn_world *w, uint32_t relation, tn_link *link, const void *value) {
    const tn_link_store *store = &w->link_stores[relation];
    uint32_t size = w->module->relations->items[relation].type->size;
    if (size) memmove(tn_data_of_link(store, link), value, size);
    for (uint32_t i = 0; i < store->timed_count; i++) ((double *)(void *)(link + 1))[i] = -1;
}

/* A new link's data is left unset, and `is_new` says so: its value may lie in the link that it replaces. */
static tn_link *find_or_insert(tn_world *w, uint32_t relation, tn_entity source, tn_entity target, bool *is_new) {
    const tn_relation_info *info = &w->module->relations->items[relation];
    const uint32_t ends[] = {(uint32_t)source, (uint32_t)target};
    if (!w->link_stores && !tn_open_link_stores(w)) return NULL;
    tn_link_store *store = &w->link_stores[relation];
    tn_prefetch_list(tn_list_of(store, ends[TN_TO], TN_TO));
    tn_link *link = search(store, ends[TN_FROM], ends[TN_TO]);
    *is_new = !link;
    if (link || !make_room(w, store, info->type, ends)) return link;
    const tn_link_list *targets = tn_list_of(store, ends[TN_FROM], TN_FROM);
    if (info->is_single && targets->count) erase(store, tn_number_in_list(targets, targets->start));
    return insert(w, store, ends);
}

tn_link *tn_obtain_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target) {
    bool is_new = false;
    tn_link *link = find_or_insert(w, relation, source, target, &is_new);
    if (link && is_new) overwrite(w, relation, link, w->module->relations->items[relation].initial);
    return link;
}

bool tn_store_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target, const void *value) {
    bool is_new = false;
    tn_link *link = find_or_insert(w, relation, source, target, &is_new);
    if (link) overwrite(w, relation, link, value);
    return link;
}

bool tn_make_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target) {
    if (!tn_is_alive(w, source) || !tn_is_alive(w, target)) return false;
    if (tn_obtain_link(w, relation, source, target)) return true;
    tn_break(w);
    return false;
}

void tn_set_link(tn_world *w, uint32_t relation, tn_entity source, tn_entity target, const void *value) {
    if (tn_is_alive(w, source) && tn_is_alive(w, target) && !tn_store_link(w, relation, source, target, value))
        tn_break(w);
}

/* ---- Walking ---- */

/* A loop's body may end any link, and so have the list packed. The cursor then finds its place again by `order`. */
typedef struct cursor {
    uint64_t place, packings; /* where to go on from, while the list has been packed this often */
    uint64_t order;           /* of the latest link that it gave */
    uint64_t limit;           /* the order of the first link that is too new to visit */
} cursor;

static const tn_link_list *list_to_walk(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity) {
    return w->link_stores && tn_slot_of(w, entity) ? tn_list_of(&w->link_stores[relation], (uint32_t)entity, side)
                                                   : NULL;
}

tn_entity tn_next_link(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity, void *cursor_words) {
    cursor *at = cursor_words;
    const tn_link_list *list = list_to_walk(w, relation, side, entity);
    if (!list) return TN_NONE;
    const tn_link_store *store = &w->link_stores[relation];
    if (!at->limit) at->limit = store->latest_order + 1;
    uint32_t place = tn_max_u32(list->start, at->packings == list->packings ? (uint32_t)at->place : 0);
    for (; place < list->end; place++) {
        uint32_t other = list->words[place];
        if (other == TN_NO_INDEX || tn_is_dying(w, other)) continue;
        uint64_t order = tn_link_at(store, tn_number_in_list(list, place))->order;
        if (order >= at->limit) break;
        if (order <= at->order) continue;
        *at = (cursor){place + 1, list->packings, order, at->limit};
        return tn_entity_at(w, other);
    }
    return TN_NONE;
}

tn_entity tn_first_link(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity) {
    cursor start = {0, 0, 0, 0};
    return tn_next_link(w, relation, side, entity, &start);
}

/* Whoever asks for the other ends is likely to look up the links' data next. Inlined, or the compiler drops the call.
 */
static inline TN_INLINED void prefetch_data(const tn_link_store *store, const tn_link_list *list, tn_side side,
                                            uint32_t place) {
    tn_prefetch(tn_data_of_link(store, tn_link_at(store, tn_number_in_list(list, place))));
    if (side == TN_TO) tn_prefetch_list(tn_list_of(store, list->words[place], TN_FROM));
}

int32_t tn_list_links(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity, tn_entity *others,
                      int32_t capacity) {
    const tn_link_list *list = list_to_walk(w, relation, side, entity);
    if (!list) return 0;
    tn_prefetch_list(list);
    bool has_data = w->module->relations->items[relation].initial;
    int32_t count = 0;
    for (uint32_t place = list->start; place < list->end; place++) {
        if (count >= capacity && !w->dying) return (int32_t)list->count;
        uint32_t other = list->words[place];
        if (other == TN_NO_INDEX || tn_is_dying(w, other)) continue;
        if (count < capacity) {
            others[count] = tn_entity_at(w, other);
            if (has_data) prefetch_data(&w->link_stores[relation], list, side, place);
        }
        count++;
    }
    return count;
}

int32_t tn_count_links(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity) {
    return tn_list_links(w, relation, side, entity, NULL, 0);
}

const tn_relation_code tn_relation_functions = {cascade, forget,         tn_end_due_link_fields, tn_next_link,
                                                release, tn_obtain_link, tn_set_link_expiry};
