/* The first tn_init or update after a load: new systems start, and then the `load` blocks run. */
#include <tenet/loading.h>

static bool has_new_watcher(const tn_world *w, tn_watcher_list watchers) {
    for (uint32_t i = 0; i < watchers.count; i++)
        if (w->new_systems[watchers.items[i].system]) return true;
    return false;
}

static bool list_unseen(tn_world *w) {
    if (!has_new_watcher(w, w->module->on_enter) && !has_new_watcher(w, w->module->on_exit)) return true;
    if (!TN_RESERVE(w, w->unseen, w->slots.count)) return false;
    for (uint32_t i = 0; i < w->slots.count; i++)
        w->unseen.items[w->unseen.count++] = w->slots.items[i].page ? tn_entity_at(w, i) : TN_NONE;
    return true;
}

void tn_resume(tn_world *w) {
    const tn_module *module = w->module;
    bool was_initialised = w->is_initialised;
    w->resume = NULL;
    w->is_initialised = true;
    if (!list_unseen(w)) tn_break(w);

    for (uint32_t i = 0; i < module->on_init.count; i++)
        if (!was_initialised || w->new_systems[module->on_init.items[i].system])
            tn_run_blocks(w, (tn_block_list){&module->on_init.items[i], 1}, NULL);
    for (uint32_t i = 0; i < w->unseen.count && !tn_out_of_memory(w); i++) {
        tn_entity entity = w->unseen.items[i];
        w->unseen.items[i] = TN_NONE;
        if (tn_is_alive(w, entity)) tn_introduce(w, entity);
        tn_settle(w);
    }
    TN_RELEASE(w, w->unseen);
    memset(&w->unseen, 0, sizeof w->unseen);
    memset(w->new_systems, 0, module->system_count * sizeof *w->new_systems);
    if (w->is_loaded) tn_run_blocks(w, module->on_load, NULL);
}
