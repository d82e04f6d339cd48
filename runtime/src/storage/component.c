/* Components by number, whether they are in a table or loose. */
#include <tenet/internal.h>

bool tn_has_component(const tn_world *w, tn_entity entity, uint32_t component) {
    return tn_has(w, entity, component, w->module->components[component].loose);
}

void *tn_find_component(const tn_world *w, tn_entity entity, uint32_t component) {
    const tn_record_info *info = &w->module->components[component];
    return info->size ? tn_find(w, entity, component, info->loose, info->size) : NULL;
}

bool tn_make_loose(tn_world *w, tn_entity entity, uint32_t component) {
    if (tn_join_set(w, TN_SET_OF(w, w->module->components[component].loose), entity, NULL)) return true;
    tn_break(w);
    return false;
}

bool tn_reserve_toggle(tn_world *w, tn_entity entity, uint32_t component) {
    uint32_t index = (uint32_t)entity;
    uint32_t loose = w->module->components[component].loose;
    if (!loose) return tn_destination(w, &w->slots.items[index], component);
    return tn_is_in_set(w, index, loose) || tn_reserve_in_set(w, TN_SET_OF(w, loose), index, 1);
}

bool tn_apply(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value) {
    uint32_t index = (uint32_t)entity;
    w->reshapes++;
    if (change == TN_CHANGE_DESTROY) {
        tn_delete(w, entity);
        return true;
    }
    const tn_record_info *info = &w->module->components[component];
    bool had = tn_holds(w, index, component, info->loose);
    if (had == (change == TN_CHANGE_ADD)) {
        if (had && info->size) memmove(tn_at(w, entity, component, info->loose, info->size), value, info->size);
    } else if (!info->loose) {
        if (!tn_toggle(w, &w->slots.items[index], component, value)) return false;
    } else if (had) {
        tn_leave_set(w, TN_SET_OF(w, info->loose), index);
    } else {
        return tn_join_set(w, TN_SET_OF(w, info->loose), entity, value);
    }
    if (had && info->timed_count) tn_cancel_expiries(w, entity, info->first_timed, info->timed_count);
    return true;
}
