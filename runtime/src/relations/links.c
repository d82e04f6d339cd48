/* Making, finding, walking and ending links. */
#include <tenet/internal.h>

enum { SEGMENT_BYTES = 8192 };

/* A link holds slots and not handles, since it ends before either slot is used again. */
static uint32_t *bucket_of(const tn_link_store *store, uint32_t source, uint32_t target) {
    uint64_t hash = ((uint64_t)source << 32 | target) * TN_STREAM_STEP;
    hash = (hash ^ hash >> 32) * TN_STREAM_STEP;
    return &store->buckets[(uint32_t)(hash >> 32) & (store->bucket_count - 1)];
}

/* NULL for a slot that is far from any with links. */
static tn_link_list *list_of(const tn_link_store *store, uint32_t index, unsigned side) {
    uint32_t place = index / TN_LINK_SHEET_SLOTS;
    tn_link_sheet *sheet = place < store->sheets.count ? store->sheets.items[place] : NULL;
    return sheet ? &sheet->lists[index % TN_LINK_SHEET_SLOTS][side] : NULL;
}

static uint32_t first_of(const tn_link_store *store, uint32_t index, unsigned side) {
    const tn_link_list *list = list_of(store, index, side);
    return list ? list->first : 0;
}

/* ---- Finding ---- */

static inline tn_link *search(const tn_link_store *store, uint32_t source, uint32_t target) {
    for (uint32_t number = store->count ? *bucket_of(store, source, target) : 0; number;) {
        tn_link *link = tn_link_at(store, number);
        if (link->ends[TN_FROM] == source && link->ends[TN_TO] == target) return link;
        number = link->next_in_bucket;
    }
    return NULL;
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

static void erase(tn_link_store *store, tn_link *link) {
    for (unsigned side = TN_FROM; side <= TN_TO; side++) {
        tn_link_list *list = list_of(store, link->ends[side], side);
        uint32_t next = link->next[side];
        tn_link_at(store, next ? next : list->first)->previous[side] = link->previous[side];
        *(list->first == link->number ? &list->first : &tn_link_at(store, link->previous[side])->next[side]) = next;
        list->count--;
    }
    uint32_t *chain = bucket_of(store, link->ends[TN_FROM], link->ends[TN_TO]);
    while (*chain != link->number) chain = &tn_link_at(store, *chain)->next_in_bucket;
    *chain = link->next_in_bucket;
    link->next_in_bucket = store->first_free;
    link->order = 0;
    store->first_free = link->number;
    store->count--;
}

void tn_unlink(tn_world *w, uint32_t relation, tn_entity source, tn_entity target) {
    tn_link *link = tn_find_link(w, relation, source, target);
    if (link) erase(&w->link_stores[relation], link);
}

static void forget(tn_world *w, uint32_t index) {
    for (tn_link_store *store = w->link_stores; store != w->link_stores + w->module->relations->count; store++)
        for (unsigned side = TN_FROM; side <= TN_TO; side++)
            for (const tn_link_list *list = list_of(store, index, side); list && list->first;)
                erase(store, tn_link_at(store, list->first));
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
        for (uint32_t k = 0; k < store->sheets.count; k++) tn_release(w, store->sheets.items[k], sizeof(tn_link_sheet));
        tn_release(w, store->buckets, store->bucket_count * sizeof *store->buckets);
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
            const tn_link_store *store = &w->link_stores[i];
            for (uint32_t number = relations->items[i].cascades ? first_of(store, index, TN_TO) : 0; number;) {
                const tn_link *link = tn_link_at(store, number);
                tn_slot *slot = &w->slots.items[link->ends[TN_FROM]];
                number = link->next[TN_TO];
                if (slot->flags & TN_SLOT_DYING || !(has_room = has_room && TN_RESERVE(w, w->queue, sizeof next)))
                    continue;
                slot->flags |= TN_SLOT_DYING;
                next.entity = tn_entity_at(w, link->ends[TN_FROM]);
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

static uint32_t round_up(uint32_t size, uint32_t alignment) { return (size + alignment - 1) / alignment * alignment; }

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

static bool add_sheet(tn_world *w, tn_link_store *store, uint32_t index) {
    uint32_t place = index / TN_LINK_SHEET_SLOTS;
    if (place >= store->sheets.count && !TN_RESERVE(w, store->sheets, place + 1 - store->sheets.count)) return false;
    while (store->sheets.count <= place) store->sheets.items[store->sheets.count++] = NULL;
    store->sheets.items[place] = tn_allocate_zeros(w, sizeof(tn_link_sheet));
    return store->sheets.items[place];
}

static bool add_segment(tn_world *w, tn_link_store *store, const tn_type *type) {
    bool has_numbers = store->highest < INT32_MAX / 2;
    char *block = has_numbers && TN_RESERVE(w, store->segments, 1) ? tn_allocate(w, segment_bytes(store, type)) : NULL;
    if (!block) return false;
    char *links = tn_carve(&(tn_carver){block, 0}, 0, tn_max_u32(type->over_alignment, 1));
    store->segments.items[store->segments.count++] = (tn_link_segment){links, block};
    return true;
}

static void add_to_bucket(const tn_link_store *store, tn_link *link) {
    uint32_t *bucket = bucket_of(store, link->ends[TN_FROM], link->ends[TN_TO]);
    link->next_in_bucket = *bucket;
    *bucket = link->number;
}

static bool add_buckets(tn_world *w, tn_link_store *store) {
    uint32_t count = tn_max_u32(store->bucket_count * 2, 16);
    uint32_t *buckets = count <= UINT32_MAX / sizeof *buckets ? tn_allocate_zeros(w, count * sizeof *buckets) : NULL;
    if (!buckets) return false;
    tn_release(w, store->buckets, store->bucket_count * sizeof *buckets);
    store->buckets = buckets;
    store->bucket_count = count;
    for (uint32_t number = 1; number <= store->highest; number++)
        if (tn_link_at(store, number)->order) add_to_bucket(store, tn_link_at(store, number));
    return true;
}

static bool make_room(tn_world *w, tn_link_store *store, const tn_type *type, const uint32_t *ends) {
    for (unsigned side = TN_FROM; side <= TN_TO; side++)
        if (!list_of(store, ends[side], side) && !add_sheet(w, store, ends[side])) return false;
    bool is_full = !store->first_free && store->highest == store->segments.count << store->segment_bits;
    return (!is_full || add_segment(w, store, type)) && (store->count < store->bucket_count || add_buckets(w, store));
}

static tn_link *insert(tn_world *w, tn_link_store *store, const uint32_t *ends) {
    uint32_t number = store->first_free ? store->first_free : ++store->highest;
    tn_link *link = tn_link_at(store, number);
    if (store->first_free) store->first_free = link->next_in_bucket;
    *link = (tn_link){{ends[TN_FROM], ends[TN_TO]}, {0, 0}, {number, number}, 0, number, ++store->latest_order};
    for (unsigned side = TN_FROM; side <= TN_TO; side++) {
        tn_link_list *list = list_of(store, ends[side], side);
        w->slots.items[ends[side]].flags |= TN_SLOT_ELSEWHERE;
        if (!list->count++) {
            list->first = number;
            continue;
        }
        tn_link *first = tn_link_at(store, list->first);
        link->previous[side] = first->previous[side];
        tn_link_at(store, first->previous[side])->next[side] = number;
        first->previous[side] = number;
    }
    add_to_bucket(store, link);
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
    tn_link *link = search(store, ends[TN_FROM], ends[TN_TO]);
    *is_new = !link;
    if (link || !make_room(w, store, info->type, ends)) return link;
    uint32_t replaced = info->is_single ? first_of(store, ends[TN_FROM], TN_FROM) : 0;
    if (replaced) erase(store, tn_link_at(store, replaced));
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

/* A loop's body may end any link, so the cursor knows one by its order as well as its number. */
typedef struct cursor {
    uint64_t number, order;           /* of the latest that it gave */
    uint64_t kept_number, kept_order; /* of the latest that was still there a turn later */
    uint64_t limit;                   /* the order of the first link that is too new to visit */
} cursor;

static tn_link *if_still_there(const tn_link_store *store, uint64_t number, uint64_t order) {
    tn_link *link = order && number - 1 < store->highest ? tn_link_at(store, (uint32_t)number) : NULL;
    return link && link->order == order ? link : NULL;
}

tn_entity tn_next_link(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity, void *cursor_words) {
    cursor *at = cursor_words;
    if (!w->link_stores || !tn_slot_of(w, entity)) return TN_NONE;
    const tn_link_store *store = &w->link_stores[relation];
    if (!at->limit) at->limit = store->latest_order + 1;
    const tn_link *link = if_still_there(store, at->number, at->order);
    if (link) {
        at->kept_number = at->number;
        at->kept_order = at->order;
    } else {
        link = if_still_there(store, at->kept_number, at->kept_order);
    }
    for (uint32_t number = link ? link->next[side] : first_of(store, (uint32_t)entity, side); number;) {
        link = tn_link_at(store, number);
        if (link->order >= at->limit) break;
        if (link->order > at->order && !tn_is_dying(w, link->ends[!side])) {
            at->number = number;
            at->order = link->order;
            return tn_entity_at(w, link->ends[!side]);
        }
        number = link->next[side];
    }
    return TN_NONE;
}

tn_entity tn_first_link(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity) {
    cursor start = {0, 0, 0, 0, 0};
    return tn_next_link(w, relation, side, entity, &start);
}

int32_t tn_list_links(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity, tn_entity *others,
                      int32_t capacity) {
    const tn_link_store *store = w->link_stores && tn_slot_of(w, entity) ? &w->link_stores[relation] : NULL;
    const tn_link_list *list = store ? list_of(store, (uint32_t)entity, side) : NULL;
    int32_t count = 0;
    for (uint32_t number = list ? list->first : 0; number;) {
        if (count >= capacity && !w->dying) return (int32_t)list->count;
        const tn_link *link = tn_link_at(store, number);
        number = link->next[side];
        if (tn_is_dying(w, link->ends[!side])) continue;
        if (count < capacity) others[count] = tn_entity_at(w, link->ends[!side]);
        count++;
    }
    return count;
}

int32_t tn_count_links(const tn_world *w, uint32_t relation, tn_side side, tn_entity entity) {
    return tn_list_links(w, relation, side, entity, NULL, 0);
}

const tn_relation_code tn_relation_functions = {cascade, forget,         tn_end_due_link_fields,
                                                release, tn_obtain_link, tn_set_link_expiry};
