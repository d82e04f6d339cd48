/* The host's changes to entities. They take effect at once in an idle world, and wait on the queue in a busy one. */
#include "internal.h"

static inline tn_status request(tn_world *w, const tn_module *module, const char *call, tn_change change,
                                tn_entity entity, uint32_t component, const void *value) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (change == TN_CHANGE_ADD && !value && module->components[component].size)
        return tn_refuse(w, TN_BAD_ARGUMENT, call, "the value is NULL");
    if (!tn_is_alive(w, entity)) return tn_not_alive(w, call);
    bool is_done =
        w->busy ? tn_enqueue(w, change, entity, component, value) : tn_apply(w, change, entity, component, value);
    return is_done ? TN_OK : tn_no_memory(w, call);
}

tn_status tn_host_set(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component,
                      const void *value) {
    return request(w, module, call, TN_CHANGE_ADD, entity, component, value);
}

tn_status tn_host_remove(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t component) {
    return request(w, module, call, TN_CHANGE_REMOVE, entity, component, NULL);
}

tn_status tn_destroy(tn_world *world, tn_entity entity) {
    return request(world, tn_module_of(world), "tn_destroy", TN_CHANGE_DESTROY, entity, 0, NULL);
}

tn_entity tn_spawn(tn_world *world) {
    static const uint16_t no_components[] = {TN_END};
    if (tn_admit(world, tn_module_of(world), "tn_spawn") != TN_OK) return TN_NONE;
    if (!world->empty_table) world->empty_table = tn_table_of(world, no_components);
    tn_entity entity = world->empty_table ? tn_create(world, world->empty_table) : TN_NONE;
    if (!entity) tn_no_memory(world, "tn_spawn");
    return entity;
}

bool tn_alive(const tn_world *world, tn_entity entity) { return world && tn_is_alive(world, entity); }

static tn_status lacks_component(tn_world *w, const char *call, uint32_t component) {
    return tn_report(w, TN_BAD_ARGUMENT, "%s: the entity has no `%s`", call, w->module->components[component].name);
}

tn_status tn_host_changed(tn_world *w, const tn_module *module, const char *call, tn_entity entity,
                          uint32_t component) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (!tn_is_alive(w, entity)) return tn_not_alive(w, call);
    return tn_has(w, entity, component) ? TN_OK : lacks_component(w, call, component);
}

tn_status tn_host_set_for(tn_world *w, const tn_module *module, const char *call, tn_entity entity, uint32_t timed,
                          const void *value, double seconds) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    const tn_timed_info *field = &module->timed[timed];
    if (isnan(seconds)) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the duration is not a number");
    if (!field->in_singleton && !tn_is_alive(w, entity)) return tn_not_alive(w, call);
    void *place = tn_timed_place(w, entity, timed);
    if (!place) return lacks_component(w, call, field->record);
    if (!tn_set_expiry(w, entity, timed, seconds)) return tn_no_memory(w, call);
    memcpy(place, value, field->size);
    return TN_OK;
}

tn_status tn_host_bind(tn_world *w, const tn_module *module, const char *call, const void *externs) {
    tn_status status = tn_admit(w, module, call);
    if (status != TN_OK) return status;
    if (!externs) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the table is NULL");
    memcpy(w->externs, externs, module->externs_size);
    return TN_OK;
}
