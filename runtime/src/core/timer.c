/* Timed fields. A field's mark says when it ends; the heap only finds the marks that are due. */
#include <tenet/internal.h>

static bool is_stale(const tn_world *w, const tn_mark *expiry) {
    const tn_mark *mark = tn_find_mark(w, expiry->entity, expiry->key);
    return !mark || mark->order != expiry->order || (expiry->entity && !tn_exists(w, expiry->entity));
}

static void drop_stale(const tn_world *w, tn_mark_list *heap, bool (*has_lapsed)(const tn_world *, const tn_mark *)) {
    uint32_t count = heap->count;
    heap->count = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!has_lapsed(w, &heap->items[i])) tn_heap_push(heap, heap->items[i]);
}

/* A field that is renewed every frame leaves an old entry each time, so those go before the heap may grow. */
bool tn_reserve_expiry(tn_world *w, tn_mark_list *heap, bool (*has_lapsed)(const tn_world *, const tn_mark *)) {
    if (heap->count < heap->capacity) return true;
    drop_stale(w, heap, has_lapsed);
    uint32_t wanted = heap->count / 4 + 1;
    return TN_RESERVE(w, *heap, wanted);
}

void tn_trim_expiries(tn_world *w) {
    if (tn_is_nearly_all(w, w->expiries.items, w->expiries.count, is_stale)) drop_stale(w, &w->expiries, is_stale);
    TN_TRIM(w, w->expiries);
}

bool tn_set_expiry(tn_world *w, tn_entity entity, uint32_t timed, double time) {
    const tn_mark *mark =
        tn_reserve_expiry(w, &w->expiries, is_stale) ? tn_set_mark(w, entity, tn_key(TN_EXPIRY, timed), time) : NULL;
    if (mark) tn_heap_push(&w->expiries, *mark);
    return mark;
}

void tn_expire_after(tn_world *w, tn_entity entity, uint32_t timed, double seconds) {
    if (!tn_set_expiry(w, entity, timed, tn_time_after(w, seconds))) tn_break(w);
}

void tn_cancel_expiries(tn_world *w, tn_entity entity, uint32_t first_timed, uint32_t count) {
    for (uint32_t i = 0; i < count && w->expiries.count; i++)
        tn_erase_mark(w, entity, tn_key(TN_EXPIRY, first_timed + i));
}

double tn_remaining(const tn_world *w, tn_entity entity, uint32_t timed) {
    const tn_mark *mark = tn_find_mark(w, entity, tn_key(TN_EXPIRY, timed));
    return mark && mark->time > w->now && (!entity || tn_exists(w, entity)) ? mark->time - w->now : 0;
}

static const tn_record_info *record_of(const tn_world *w, const tn_timed_info *field) {
    return field->in_singleton ? &w->module->singletons[field->record] : &w->module->components[field->record];
}

void *tn_timed_place(const tn_world *w, tn_entity entity, uint32_t timed) {
    const tn_timed_info *field = &w->module->timed[timed];
    char *record = field->in_singleton ? w->singletons[field->record] : tn_find_component(w, entity, field->record);
    return record ? record + field->offset : NULL;
}

void tn_end_due_fields(tn_world *w) {
    while (w->expiries.count && tn_reached(w, w->expiries.items[0].time)) {
        tn_mark expiry = tn_heap_pop(&w->expiries);
        if (is_stale(w, &expiry)) continue;
        tn_erase_mark(w, expiry.entity, expiry.key);

        const tn_timed_info *field = &w->module->timed[tn_key_number(expiry.key)];
        const char *initial = record_of(w, field)->initial;
        void *place = tn_timed_place(w, expiry.entity, tn_key_number(expiry.key));
        if (initial)
            memcpy(place, initial + field->offset, field->size);
        else
            memset(place, 0, field->size);
        if (!field->in_singleton) tn_notice(w, expiry.entity, field->record);
    }
}
