/* The timed fields of links. A link has its own deadlines; the heap only finds those that are due. */
#include <tenet/internal.h>

static const tn_relation_info *info_of(const tn_world *w, uint32_t relation) {
    return &w->module->relations->items[relation];
}

/* NULL once the link has ended, or the field has had another deadline. */
static tn_link *link_that_is_due(const tn_world *w, uint32_t relation, const tn_mark *expiry) {
    tn_link *link = tn_link_at(&w->link_stores[relation], expiry->place);
    bool is_current = link->order == expiry->order &&
                      *tn_link_deadline(info_of(w, relation)->type, link, expiry->key) == expiry->time;
    return is_current ? link : NULL;
}

/* A field that is renewed every frame leaves an old entry each time, so those go before the heap may grow. */
bool tn_reserve_link_expiry(tn_world *w, uint32_t relation) {
    if (!tn_open_link_stores(w)) return false;
    tn_mark_list *heap = &w->link_stores[relation].expiries;
    uint32_t count = heap->count;
    if (count < heap->capacity) return true;
    heap->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (link_that_is_due(w, relation, &heap->items[i])) tn_heap_push(heap, heap->items[i]);
    uint32_t wanted = heap->count / 4 + 1;
    return TN_RESERVE(w, *heap, wanted);
}

bool tn_set_link_expiry(tn_world *w, uint32_t relation, tn_link *link, uint32_t member, double time) {
    double *deadline = tn_link_deadline(info_of(w, relation)->type, link, member);
    if (*deadline == time) return true;
    if (!tn_reserve_link_expiry(w, relation)) return false;
    *deadline = time;
    tn_link_store *store = &w->link_stores[relation];
    tn_heap_push(&store->expiries, (tn_mark){TN_NONE, time, link->order, member, tn_number_of_link(store, link)});
    return true;
}

void tn_end_due_link_fields(tn_world *w) {
    for (uint32_t relation = 0; relation < w->module->relations->count; relation++) {
        const tn_relation_info *info = info_of(w, relation);
        tn_link_store *store = &w->link_stores[relation];
        while (store->expiries.count && tn_reached(w, store->expiries.items[0].time)) {
            tn_mark expiry = tn_heap_pop(&store->expiries);
            tn_link *link = link_that_is_due(w, relation, &expiry);
            if (!link) continue;
            const tn_member *field = &info->type->members[expiry.key];
            *tn_link_deadline(info->type, link, expiry.key) = -1;
            memcpy((char *)tn_data_of_link(store, link) + field->offset, (const char *)info->initial + field->offset,
                   field->type->size);
        }
    }
}

void tn_link_expire_after(tn_world *w, uint32_t relation, uint32_t member, tn_entity source, tn_entity target,
                          double seconds) {
    tn_link *link = tn_find_link(w, relation, source, target);
    if (link && !tn_set_link_expiry(w, relation, link, member, tn_time_after(w, seconds))) tn_break(w);
}

void tn_link_cancel_expiry(tn_world *w, uint32_t relation, uint32_t member, tn_entity source, tn_entity target) {
    tn_link *link = tn_find_link(w, relation, source, target);
    if (link) *tn_link_deadline(info_of(w, relation)->type, link, member) = -1;
}

double tn_link_remaining(const tn_world *w, uint32_t relation, uint32_t member, tn_entity source, tn_entity target) {
    tn_link *link = tn_find_link(w, relation, source, target);
    return link ? tn_max_f64(*tn_link_deadline(info_of(w, relation)->type, link, member) - w->now, 0) : 0;
}
