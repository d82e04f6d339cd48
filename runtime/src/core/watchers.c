/* `enter`, `exit` and `change` handlers. */
#include <tenet/internal.h>

static void run_watcher(tn_world *w, const tn_watcher_info *watcher, tn_entity entity, bool is_outermost) {
    if (!tn_system_is_on(w, watcher->system) || tn_out_of_memory(w)) return;
    w->latest_handler = watcher->where;
    w->callee = watcher->code;
    watcher->run(w, entity);
    if (is_outermost) tn_end_block(w);
}

/* A system that a load has added sees no entity leave that it has not seen enter. */
static bool has_yet_to_see(const tn_world *w, uint32_t system, tn_entity entity) {
    uint32_t index = (uint32_t)entity;
    return w->new_systems[system] && (w->resume || (index < w->unseen.count && w->unseen.items[index] == entity));
}

static bool passes(const tn_world *w, tn_entity entity, uint32_t filter, uint32_t toggled) {
    if (toggled == TN_END && !tn_passes(tn_table_at(w, &w->slots.items[(uint32_t)entity]), filter)) return false;
    return tn_entity_passes(w, entity, w->module->filters[filter], toggled);
}

/* Runs those whose filter the entity passes, and would not if the component were added or removed. With TN_END for the
 * component, the whole entity is coming or going. Handlers only queue changes, so they do not alter what it passes. */
static void run_crossed(tn_world *w, tn_watcher_list watchers, tn_entity entity, uint32_t component,
                        bool is_outermost) {
    for (uint32_t i = 0; i < watchers.count; i++) {
        uint32_t filter = watchers.items[i].filter;
        if (passes(w, entity, filter, TN_END) && !(component != TN_END && passes(w, entity, filter, component)) &&
            !has_yet_to_see(w, watchers.items[i].system, entity))
            run_watcher(w, &watchers.items[i], entity, is_outermost);
    }
}

void tn_announce(tn_world *w, tn_entity entity) {
    if (!tn_table_at(w, tn_slot_of(w, entity))->has_on_enter) return;
    tn_watcher_list rest = w->module->on_enter;
    for (; rest.count && !passes(w, entity, rest.items->filter, TN_END); rest.count--) rest.items++;
    if (!rest.count || !tn_nest(w, rest.items->where)) return;
    uint64_t *stream = w->stream;
    w->stream = &w->world_stream;
    run_crossed(w, rest, entity, TN_END, false);
    w->stream = stream;
    tn_unnest(w);
}

void tn_introduce(tn_world *w, tn_entity entity) {
    tn_watcher_list watchers = w->module->on_enter;
    for (uint32_t i = 0; i < watchers.count; i++)
        if (w->new_systems[watchers.items[i].system] && passes(w, entity, watchers.items[i].filter, TN_END))
            run_watcher(w, &watchers.items[i], entity, true);
}

bool tn_apply_watched(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value) {
    if (change == TN_CHANGE_DESTROY) {
        if (tn_table_at(w, tn_slot_of(w, entity))->has_on_exit)
            run_crossed(w, w->module->on_exit, entity, TN_END, true);
        return !tn_out_of_memory(w) && tn_apply(w, change, entity, component, value);
    }
    const tn_record_info *info = &w->module->components[component];
    if (!info->is_watched) return tn_apply(w, change, entity, component, value);
    bool has = tn_holds(w, (uint32_t)entity, component, info->loose);
    if (has && change == TN_CHANGE_ADD)
        return tn_apply(w, change, entity, component, value) && tn_enqueue_notice(w, entity, component);
    if (!has && change == TN_CHANGE_REMOVE) return true;
    run_crossed(w, info->on_exit, entity, component, true);
    if (tn_out_of_memory(w) || !tn_apply(w, change, entity, component, value)) return false;
    run_crossed(w, info->on_enter, entity, component, true);
    return true;
}

void tn_run_change_handlers(tn_world *w, tn_entity entity, uint32_t component) {
    tn_watcher_list watchers = w->module->components[component].on_change;
    for (uint32_t i = 0; i < watchers.count && tn_is_alive(w, entity); i++)
        if (passes(w, entity, watchers.items[i].filter, TN_END)) run_watcher(w, &watchers.items[i], entity, true);
}
