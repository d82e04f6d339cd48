/* Changes of structure, which wait while code runs so that no loop or reference is invalidated under it. */
#include <tenet/internal.h>

static void count_as_dying(tn_world *w, tn_set *set, uint32_t index) {
    (void)w, (void)index;
    set->dying++;
}

/* The queue ends with this entity's destruction, from `start`. Those that it cascades to die with it. */
static bool begin_dying(tn_world *w, uint32_t start, tn_slot *slot) {
    slot->flags |= TN_SLOT_DYING;
    if (w->link_stores && !w->module->relations->code->cascade(w, start)) {
        slot->flags &= (uint16_t)~TN_SLOT_DYING;
        w->queue.count = start;
        return false;
    }
    for (tn_queued next; start < w->queue.count; start += (uint32_t)sizeof next) {
        memcpy(&next, w->queue.items + start, sizeof next);
        tn_chunk_at(w, w->slots.items[(uint32_t)next.entity].page)->dying++;
        w->dying++;
        tn_visit_sets(w, (uint32_t)next.entity, count_as_dying);
    }
    return true;
}

bool tn_enqueue(tn_world *w, tn_change change, tn_entity entity, uint32_t subject, const void *value) {
    uint32_t value_size = 0;
    if (value)
        value_size = change == TN_CHANGE_POST ? w->module->events[subject].size : w->module->components[subject].size;
    tn_queued added = {entity, subject, change & 0xFU, value_size & 0xFFFFFFFU};
    uint32_t size = (uint32_t)sizeof added + value_size;
    if (!TN_RESERVE(w, w->queue, size)) return false;
    uint32_t start = w->queue.count;
    memcpy(w->queue.items + start, &added, sizeof added);
    if (value_size) memcpy(w->queue.items + start + sizeof added, value, value_size);
    w->queue.count += size;
    w->enqueued++;
    return change != TN_CHANGE_DESTROY || begin_dying(w, start, &w->slots.items[(uint32_t)entity]);
}

bool tn_reserve_notice(tn_world *w) { return TN_RESERVE(w, w->queue, sizeof(tn_queued)) && tn_reserve_marks(w, 2); }

bool tn_enqueue_notice(tn_world *w, tn_entity entity, uint32_t component) {
    uint32_t key = tn_key(TN_NOTICE, component);
    if (!w->module->components[component].on_change.count || !tn_is_alive(w, entity) || tn_find_mark(w, entity, key))
        return true;
    return TN_RESERVE(w, w->queue, sizeof(tn_queued)) && tn_set_mark(w, entity, key, 0) &&
           tn_enqueue(w, TN_CHANGE_NOTICE, entity, component, NULL);
}

static bool take(tn_world *w, tn_queued next, const void *value, bool runs_handlers) {
    tn_change change = (tn_change)next.change;
    if (change == TN_CHANGE_NOTHING) return true;
    if (change != TN_CHANGE_DESTROY && next.entity && !tn_is_alive(w, next.entity)) return true;
    if (change == TN_CHANGE_POST) {
        if (runs_handlers) tn_deliver(w, next.subject, next.entity, value);
        return true;
    }
    if (change == TN_CHANGE_NOTICE) {
        /* The mark stays until the handlers have finished, so that their own writes queue nothing. */
        if (runs_handlers) tn_run_change_handlers(w, next.entity, next.subject);
        tn_erase_mark(w, next.entity, tn_key(TN_NOTICE, next.subject));
        return true;
    }
    return (runs_handlers ? tn_apply_watched : tn_apply)(w, change, next.entity, next.subject, value);
}

/* A round takes what was queued before it began. That stays where it is, while handlers fill the other buffer. */
void tn_drain(tn_world *w) {
    uint32_t enqueued_before = w->enqueued;
    bool runs_handlers = true;
    for (uint32_t rounds = 1; w->queue.count && !tn_out_of_memory(w); rounds++) {
        tn_bytes round = w->queue;
        w->queue = w->draining;
        w->draining = round;
        w->queue.count = 0;
        w->longest_queue = tn_max_u32(w->longest_queue, round.count);
        for (uint32_t at = 0; at < round.count && !tn_out_of_memory(w);) {
            if (runs_handlers && (rounds > TN_MAX_ROUNDS || w->enqueued - enqueued_before > TN_MAX_REFILLS)) {
                runs_handlers = false;
                tn_fault(w, w->latest_handler,
                         "the queue keeps refilling, most recently here; what is left is applied without handlers");
            }
            tn_queued next;
            memcpy(&next, round.items + at, sizeof next);
            if (!take(w, next, round.items + at + sizeof next, runs_handlers)) tn_break(w);
            at += (uint32_t)sizeof next + next.value_size;
        }
    }
    w->draining.count = 0;
    /* The larger buffer takes the next changes, so that a steady load allocates nothing. */
    if (w->queue.capacity < w->draining.capacity && !w->queue.count) {
        tn_bytes larger = w->draining;
        w->draining = w->queue;
        w->queue = larger;
    }
}

void tn_notice(tn_world *w, tn_entity entity, uint32_t component) {
    if (!tn_enqueue_notice(w, entity, component)) tn_break(w);
}

static void defer(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value) {
    if (tn_is_alive(w, entity) && !tn_enqueue(w, change, entity, component, value)) tn_break(w);
}

void tn_kill(tn_world *w, tn_entity entity) { defer(w, TN_CHANGE_DESTROY, entity, 0, NULL); }

void tn_add(tn_world *w, tn_entity entity, uint32_t component, const void *value) {
    defer(w, TN_CHANGE_ADD, entity, component, value);
}

void tn_remove(tn_world *w, tn_entity entity, uint32_t component) {
    defer(w, TN_CHANGE_REMOVE, entity, component, NULL);
}
