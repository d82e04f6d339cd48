/* Components by number, whether they are in a table or loose. */
#include "internal.h"

bool tn_has_component(const tn_world *w, tn_entity entity, uint32_t component) {
    return tn_has(w, entity, component, w->module->components[component].loose);
}

void *tn_find_component(const tn_world *w, tn_entity entity, uint32_t component) {
    const tn_record_info *info = &w->module->components[component];
    return info->size ? tn_find(w, entity, component, info->loose, info->size) : NULL;
}

/* Sheets never move, and last as long as the world, as chunks do. */
static bool add_sheet(tn_world *w, uint32_t index, const tn_record_info *info) {
    tn_sheets *sheets = &w->loose[info->loose - 1];
    while (sheets->count <= index / TN_SHEET_SLOTS) {
        if (!TN_RESERVE(w, *sheets, 1)) return false;
        sheets->items[sheets->count++] = NULL;
    }
    sheets->items[index / TN_SHEET_SLOTS] = tn_allocate(w, (size_t)TN_SHEET_SLOTS * info->size);
    return sheets->items[index / TN_SHEET_SLOTS];
}

static bool add_loose(tn_world *w, uint32_t index, const tn_record_info *info) {
    if (info->size && !tn_has_sheet(w, index, info->loose) && !add_sheet(w, index, info)) return false;
    w->slots.items[index].flags |= tn_loose_flag(info->loose);
    return true;
}

bool tn_make_loose(tn_world *w, tn_entity entity, uint32_t component) {
    if (add_loose(w, (uint32_t)entity, &w->module->components[component])) return true;
    tn_break(w);
    return false;
}

bool tn_apply(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value) {
    tn_slot *slot = &w->slots.items[(uint32_t)entity];
    if (change == TN_CHANGE_DESTROY) {
        tn_delete(w, entity);
        return true;
    }
    const tn_record_info *info = &w->module->components[component];
    bool had = info->loose ? tn_has_loose(slot, info->loose) : tn_column(w, slot->page, component) != NULL;
    if (change == TN_CHANGE_REMOVE) {
        slot->flags &= (uint16_t)~tn_loose_flag(info->loose);
        if (had && !info->loose && !tn_toggle(w, slot, component, NULL)) return false;
    } else {
        if (!had && !info->loose) return tn_toggle(w, slot, component, value);
        if (!had && !add_loose(w, (uint32_t)entity, info)) return false;
        if (info->size) memmove(tn_at(w, entity, component, info->loose, info->size), value, info->size);
    }
    if (had && info->timed_count) tn_cancel_expiries(w, entity, info->first_timed, info->timed_count);
    return true;
}

void tn_free_sheets(tn_world *w) {
    for (uint32_t i = 0; i < w->module->component_count; i++) {
        const tn_record_info *info = &w->module->components[i];
        if (!info->loose) continue;
        tn_sheets *sheets = &w->loose[info->loose - 1];
        for (uint32_t k = 0; k < sheets->count; k++)
            tn_release(w, sheets->items[k], (size_t)TN_SHEET_SLOTS * info->size);
        TN_RELEASE(w, *sheets);
    }
}
