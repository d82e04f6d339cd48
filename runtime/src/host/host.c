/* The host's changes to entities. They take effect at once in an idle world, and wait on the queue in a busy one. */
#include <tenet/internal.h>

tn_status tn_host_drain(tn_world *w, const char *call) {
    tn_call saved;
    if (w->busy || !w->queue.count) return TN_OK;
    tn_status status = tn_enter(w, call, true, &saved);
    return status == TN_OK ? tn_call_end(w, &saved) : status;
}

static tn_status defer(tn_world *w, const char *call, tn_change change, tn_entity entity, uint32_t component,
                       const void *value) {
    /* In an idle world the room for the move is found first, so that running out of memory can still change nothing. */
    bool moves = change != TN_CHANGE_DESTROY && tn_has_component(w, entity, component) == (change == TN_CHANGE_REMOVE);
    if (!w->busy && moves && !tn_reserve_toggle(w, entity, component)) return tn_no_memory(w, call);
    return tn_enqueue(w, change, entity, component, value) ? tn_host_drain(w, call) : tn_no_memory(w, call);
}

tn_status tn_request(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component,
                     const void *value, tn_change change) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    component = tn_own_component(w, module, component);
    if (change == TN_CHANGE_ADD && !value && w->module->components[component].size) return tn_refuse_value(w, call);
    if (!tn_is_alive(w, entity)) return tn_not_alive(w, call);
    bool is_watched =
        change == TN_CHANGE_DESTROY ? tn_dies_in_the_queue(w, entity) : w->module->components[component].is_watched;
    if (w->busy || is_watched) return defer(w, call, change, entity, component, value);
    return tn_apply(w, change, entity, component, value) ? TN_OK : tn_no_memory(w, call);
}

bool tn_alive(const tn_world *world, tn_entity entity) { return world && tn_is_alive(world, entity); }

bool tn_host_has(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component) {
    return tn_may_read(w, module, call) && tn_has_component(w, entity, tn_own_component(w, module, component));
}

void *tn_host_get(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component) {
    return tn_may_read(w, module, call) ? tn_find_component(w, entity, tn_own_component(w, module, component)) : NULL;
}

void *tn_host_singleton(tn_world *w, const tn_module *module, const char *call, uint32_t singleton) {
    return tn_may_read(w, module, call) ? w->singletons[tn_own_number(&w->module->singleton_numbers, singleton)] : NULL;
}

static tn_status lacks_component(tn_world *w, const char *call, uint32_t component) {
    return tn_report(w, TN_BAD_ARGUMENT, "%s: the entity has no `%s`", call,
                     w->module->components[component].type->name);
}

tn_status tn_host_changed(tn_world *w, const tn_module *module, const char *call, tn_entity entity,
                          uint32_t component) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (!tn_is_alive(w, entity)) return tn_not_alive(w, call);
    component = tn_own_component(w, module, component);
    if (!tn_has_component(w, entity, component)) return lacks_component(w, call, component);
    return tn_enqueue_notice(w, entity, component) ? tn_host_drain(w, call) : tn_no_memory(w, call);
}

tn_status tn_host_set_for(tn_world *w, tn_entity entity, const void *value, double seconds, const tn_module *module,
                          tn_handle handle) {
    const char *call = module->entries[handle - 1].declaration.name;
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    uint32_t timed = tn_number_of(w, handle);
    const tn_timed_info *field = &w->module->timed[timed];
    if (field->in_singleton) entity = TN_NONE;
    if (isnan(seconds)) return tn_refuse_duration(w, call);
    if (!field->in_singleton && !tn_is_alive(w, entity)) return tn_not_alive(w, call);
    void *place = tn_timed_place(w, entity, timed);
    if (!place) return lacks_component(w, call, field->record);
    bool is_watched = !field->in_singleton && w->module->components[field->record].on_change.count;
    if ((is_watched && !tn_reserve_notice(w)) || !tn_set_expiry(w, entity, timed, tn_time_after(w, seconds)))
        return tn_no_memory(w, call);
    memcpy(place, value, field->size);
    if (is_watched) tn_notice(w, entity, field->record);
    return tn_host_drain(w, call);
}

double tn_host_remaining(tn_world *w, tn_entity entity, const tn_module *module, tn_handle field) {
    if (!tn_may_read(w, module, module->entries[field - 1].declaration.name)) return 0;
    uint32_t timed = tn_number_of(w, field);
    return tn_remaining(w, w->module->timed[timed].in_singleton ? TN_NONE : entity, timed);
}

tn_status tn_host_enable_system(tn_world *w, const tn_module *module, const char *call, tn_handle system, bool on) {
    tn_status status = tn_admit(w, module, call);
    if (status == TN_OK) tn_system_enable(w, tn_number_of(w, system), on);
    return status;
}

tn_status tn_host_bind(tn_world *w, const tn_module *module, const char *call, const void *externs) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (!externs) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the table is NULL");
    memcpy(w->externs, externs, module->externs_size);
    return TN_OK;
}
