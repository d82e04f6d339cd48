/* The timed fields of links. A link has its own deadlines; the heap only finds those that are due. An entry
 * has the relation's number in place of an entity. */
#include <tenet/internal.h>

static const tn_relation_info *info_of(const tn_world *w, uint32_t relation) {
    return &w->module->relations->items[relation];
}

/* NULL once the link has ended, or the field has had another deadline. */
static tn_link *link_that_is_due(const tn_world *w, const tn_mark *expiry) {
    uint32_t relation = (uint32_t)expiry->entity;
    tn_link *link = tn_link_at(&w->link_stores[relation], expiry->place);
    bool is_current = link->order == expiry->order &&
                      *tn_link_deadline(info_of(w, relation)->type, link, expiry->key) == expiry->time;
    return is_current ? link : NULL;
}

static bool is_stale(const tn_world *w, const tn_mark *expiry) { return !link_that_is_due(w, expiry); }

bool tn_reserve_link_expiry(tn_world *w, uint32_t relation) {
    return tn_open_link_stores(w) && tn_reserve_expiry(w, &w->link_stores[relation].expiries, is_stale);
}

bool tn_set_link_expiry(tn_world *w, uint32_t relation, tn_link *link, uint32_t member, double time) {
    double *deadline = tn_link_deadline(info_of(w, relation)->type, link, member);
    if (*deadline == time) return true;
    if (!tn_reserve_link_expiry(w, relation)) return false;
    *deadline = time;
    tn_link_store *store = &w->link_stores[relation];
    tn_heap_push(&store->expiries, (tn_mark){relation, time, link->order, member, tn_number_of_link(store, link)});
    return true;
}

void tn_end_due_link_fields(tn_world *w) {
    for (uint32_t relation = 0; relation < w->module->relations->count; relation++) {
        const tn_relation_info *info = info_of(w, relation);
        tn_link_store *store = &w->link_stores[relation];
        while (store->expiries.count && tn_reached(w, store->expiries.items[0].time)) {
            tn_mark expiry = tn_heap_pop(&store->expiries);
            tn_link *link = link_that_is_due(w, &expiry);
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
