/* `enter`, `exit` and `change` handlers. */
#include "internal.h"

static void run_watcher(tn_world *w, const tn_watcher_info *watcher, tn_entity entity, bool is_outermost) {
    if (!tn_system_is_on(w, watcher->system) || tn_out_of_memory(w)) return;
    w->latest_handler = watcher->where;
    watcher->run(w, entity);
    if (is_outermost) tn_end_block(w);
}

/* A system that a load has added sees no entity leave that it has not seen enter. */
static bool has_yet_to_see(const tn_world *w, uint32_t system, tn_entity entity) {
    uint32_t index = (uint32_t)entity;
    return w->new_systems[system] && (w->resume || (index < w->unseen.count && w->unseen.items[index] == entity));
}

/* Runs those whose filter one table passes and the other, if there is one, does not. */
static void run_crossed(tn_world *w, tn_watcher_list watchers, tn_entity entity, const tn_table *passing,
                        const tn_table *failing, bool is_outermost) {
    for (uint32_t i = 0; i < watchers.count; i++) {
        uint32_t filter = watchers.items[i].filter;
        if (tn_passes(passing, filter) && !(failing && tn_passes(failing, filter)) &&
            !has_yet_to_see(w, watchers.items[i].system, entity))
            run_watcher(w, &watchers.items[i], entity, is_outermost);
    }
}

void tn_announce(tn_world *w, tn_entity entity) {
    const tn_table *table = tn_table_at(w, tn_slot_of(w, entity));
    if (!table->has_on_enter) return;
    const tn_watcher_info *first = w->module->on_enter.items;
    while (!tn_passes(table, first->filter)) first++;
    if (!tn_nest(w, first->where)) return;
    uint64_t *stream = w->stream;
    w->stream = &w->world_stream;
    run_crossed(w, w->module->on_enter, entity, table, NULL, false);
    w->stream = stream;
    tn_unnest(w);
}

void tn_introduce(tn_world *w, tn_entity entity) {
    const tn_table *table = tn_table_at(w, tn_slot_of(w, entity));
    tn_watcher_list watchers = w->module->on_enter;
    for (uint32_t i = 0; i < watchers.count; i++)
        if (w->new_systems[watchers.items[i].system] && tn_passes(table, watchers.items[i].filter))
            run_watcher(w, &watchers.items[i], entity, true);
}

bool tn_apply_watched(tn_world *w, tn_change change, tn_entity entity, uint32_t component, const void *value) {
    const tn_slot *slot = &w->slots.items[(uint32_t)entity];
    const tn_table *from = tn_table_at(w, slot);
    const tn_table *to = NULL;
    if (change != TN_CHANGE_DESTROY) {
        if (!w->module->components[component].is_watched) return tn_apply(w, change, entity, component, value);
        bool has = tn_column(w, slot->page, component);
        if (has && change == TN_CHANGE_ADD)
            return tn_apply(w, change, entity, component, value) && tn_enqueue_notice(w, entity, component);
        if (!has && change == TN_CHANGE_REMOVE) return true;
        const tn_chunk *destination = tn_destination(w, slot, component);
        if (!destination) return false;
        to = destination->table;
    }
    if (from->has_on_exit) run_crossed(w, w->module->on_exit, entity, from, to, true);
    if (tn_out_of_memory(w) || !tn_apply(w, change, entity, component, value)) return false;
    if (to && to->has_on_enter) run_crossed(w, w->module->on_enter, entity, to, from, true);
    return true;
}

void tn_run_change_handlers(tn_world *w, tn_entity entity, uint32_t component) {
    const tn_table *table = tn_table_at(w, &w->slots.items[(uint32_t)entity]);
    tn_watcher_list watchers = w->module->components[component].on_change;
    for (uint32_t i = 0; i < watchers.count && tn_is_alive(w, entity); i++)
        if (tn_passes(table, watchers.items[i].filter)) run_watcher(w, &watchers.items[i], entity, true);
}
