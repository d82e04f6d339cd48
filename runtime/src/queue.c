/* Changes of structure, which wait while code runs so that no loop or reference is invalidated under it. */
#include "internal.h"

/* Its value follows it. */
typedef struct entry {
    tn_entity entity;
    uint32_t size; /* with its value, rounded up to keep the next entry aligned */
    uint16_t change, component;
} entry;

bool tn_enqueue(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value) {
    uint32_t value_size = value ? w->module->components[component].size : 0;
    entry added = {entity, (uint32_t)sizeof added + (value_size + 7) / 8 * 8, (uint16_t)change, (uint16_t)component};
    if (!TN_RESERVE(w, w->queue, added.size)) return false;
    char *at = w->queue.items + w->queue.count;
    memcpy(at, &added, sizeof added);
    if (value_size) memcpy(at + sizeof added, value, value_size);
    w->queue.count += added.size;

    if (change == TN_CHANGE_DESTROY) {
        tn_slot *slot = &w->slots.items[(uint32_t)entity];
        slot->state = TN_SLOT_DYING;
        tn_chunk_at(w, slot->page)->dying++;
    }
    return true;
}

bool tn_apply(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value) {
    tn_slot *slot = &w->slots.items[(uint32_t)entity];
    if (change == TN_CHANGE_DESTROY) {
        tn_delete(w, slot);
        return true;
    }
    const tn_record_info *info = &w->module->components[component];
    char *column = tn_column(w, slot->page, component);
    if (!column) return change == TN_CHANGE_REMOVE || tn_toggle(w, slot, component, value);

    if (change == TN_CHANGE_REMOVE) {
        if (!tn_toggle(w, slot, component, NULL)) return false;
    } else if (info->size) {
        memmove(column + (size_t)slot->row * info->size, value, info->size);
    }
    if (info->timed_count) tn_cancel_expiries(w, entity, info->first_timed, info->timed_count);
    return true;
}

void tn_drain(tn_world *w) {
    tn_bytes round = w->queue;
    w->queue = w->draining;
    w->draining = round;
    w->draining.count = 0;
    for (uint32_t at = 0; at < round.count && !tn_out_of_memory(w);) {
        entry next;
        memcpy(&next, round.items + at, sizeof next);
        bool is_wanted = next.change == TN_CHANGE_DESTROY || tn_is_alive(w, next.entity);
        if (is_wanted &&
            !tn_apply(w, (tn_change)next.change, next.entity, next.component, round.items + at + sizeof next))
            tn_break(w);
        at += next.size;
    }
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
