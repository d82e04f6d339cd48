/* The interface by name. Each call checks its handle, and then goes the way of its twin in the generated header. */
#include <tenet/internal.h>

static const tn_entry *entry_at(const tn_world *w, tn_handle handle) {
    return w && handle && handle <= w->module->entry_count ? &w->module->entries[handle - 1] : NULL;
}

tn_handle tn_lookup(const tn_world *world, tn_category category, const char *name) {
    for (uint32_t i = 0; world && name && i < world->module->entry_count; i++) {
        const tn_declaration *declaration = &world->module->entries[i].declaration;
        if (declaration->category == category && *name && strcmp(declaration->name, name) == 0) return i + 1;
    }
    return 0;
}

const tn_declaration *tn_describe(const tn_world *world, tn_handle handle) {
    const tn_entry *entry = entry_at(world, handle);
    return entry ? &entry->declaration : NULL;
}

const tn_entry *tn_entry_for(tn_world *w, const char *call, tn_handle handle, tn_category category) {
    static const char *const nouns[] = {"a ruleset", "an event", "a function",    "an extern", "a prefab",
                                        "a query",   "a system", "a timed field", "a relation"};
    const tn_entry *entry = entry_at(w, handle);
    if (entry && entry->declaration.category == category) return entry;
    if (entry && entry->declaration.category == TN_RETIRED)
        tn_refuse(w, TN_BAD_ARGUMENT, call,
                  "a reload has dropped or changed what this handle was for; look it up again");
    else if (entry)
        tn_report(w, TN_BAD_ARGUMENT, "%s: `%s` is %s, not %s", call, entry->declaration.name,
                  nouns[entry->declaration.category], nouns[category]);
    else if (w)
        tn_report(w, TN_BAD_ARGUMENT, "%s: %lu is no handle; look up %s by its name", call, (unsigned long)handle,
                  nouns[category]);
    return NULL;
}

/* ---- Rulesets ---- */

int32_t tn_ruleset_match(tn_world *world, tn_handle ruleset, const void *data, void *result) {
    const tn_entry *entry = tn_entry_for(world, __func__, ruleset, TN_RULESET);
    return entry ? entry->code.rules->match(world, entry, __func__, tn_or_defaults(entry, data), result)
                 : TN_BAD_ARGUMENT;
}

int32_t tn_ruleset_winners(tn_world *world, tn_handle ruleset, const void *data, tn_candidate *best, int32_t capacity) {
    const tn_entry *entry = tn_entry_for(world, __func__, ruleset, TN_RULESET);
    if (!entry) return TN_BAD_ARGUMENT;
    return tn_host_winners(world, world->module, __func__, ruleset, tn_or_defaults(entry, data), best, capacity);
}

tn_status tn_ruleset_enable(tn_world *world, tn_handle ruleset, int32_t rule, bool on) {
    if (!tn_entry_for(world, __func__, ruleset, TN_RULESET)) return TN_BAD_ARGUMENT;
    return tn_host_enable_rule(world, world->module, __func__, ruleset, rule, on);
}

tn_status tn_ruleset_reset(tn_world *world, tn_handle ruleset) {
    if (!tn_entry_for(world, __func__, ruleset, TN_RULESET)) return TN_BAD_ARGUMENT;
    return tn_host_reset_rules(world, world->module, __func__, ruleset);
}

const char *tn_rule_name(const tn_world *world, tn_handle ruleset, int32_t rule) {
    const tn_entry *entry = entry_at(world, ruleset);
    if (!entry || entry->declaration.category != TN_RULESET) return "";
    const tn_ruleset_info *info = &world->module->rulesets[entry->number];
    if ((uint32_t)rule - 1 >= tn_host_count(&info->rule_numbers, info->rule_count)) return "";
    uint32_t own = tn_own_number(&info->rule_numbers, (uint32_t)rule - 1);
    return own == TN_NO_INDEX ? "" : tn_name_of_rule(info, (int32_t)own + 1);
}

/* ---- Events ---- */

tn_status tn_event_send(tn_world *world, tn_handle event, tn_entity target, void *data) {
    if (!tn_entry_for(world, __func__, event, TN_EVENT)) return TN_BAD_ARGUMENT;
    return tn_host_send(world, world->module, __func__, event, target, data);
}

static tn_status post(tn_world *w, const char *call, tn_handle event, tn_entity target, const void *data,
                      const double *delay) {
    const tn_entry *entry = tn_entry_for(w, call, event, TN_EVENT);
    if (!entry) return TN_BAD_ARGUMENT;
    data = entry->declaration.data->size ? tn_or_defaults(entry, data) : NULL;
    return tn_host_post(w, w->module, call, event, target, data, delay);
}

tn_status tn_event_post(tn_world *world, tn_handle event, tn_entity target, const void *data) {
    return post(world, __func__, event, target, data, NULL);
}

tn_status tn_event_post_after(tn_world *world, tn_handle event, tn_entity target, const void *data, double seconds) {
    return post(world, __func__, event, target, data, &seconds);
}

tn_status tn_event_listen(tn_world *world, tn_handle event, int32_t priority, tn_event_listener *listener, void *user) {
    if (!tn_entry_for(world, __func__, event, TN_EVENT)) return TN_BAD_ARGUMENT;
    return tn_host_listen(world, world->module, __func__, event, priority, (tn_any_listener *)listener, user, false);
}

tn_status tn_event_unlisten(tn_world *world, tn_handle event, tn_event_listener *listener, void *user) {
    if (!tn_entry_for(world, __func__, event, TN_EVENT)) return TN_BAD_ARGUMENT;
    return tn_host_unlisten(world, world->module, __func__, event, (tn_any_listener *)listener, user);
}

/* ---- Functions ---- */

tn_status tn_function_call(tn_world *world, tn_handle function, const void *data, void *result) {
    const tn_entry *entry = tn_entry_for(world, __func__, function, TN_FUNCTION);
    if (!entry) return TN_BAD_ARGUMENT;
    if (entry->declaration.result && !result)
        return tn_refuse(world, TN_BAD_ARGUMENT, __func__, "the function has a result, and `result` is NULL");
    return tn_host_call(world, world->module, __func__, function, tn_or_defaults(entry, data), result);
}

tn_status tn_extern_bind(tn_world *world, tn_handle handle, tn_extern_function *function, void *user) {
    const tn_entry *entry = tn_entry_for(world, __func__, handle, TN_EXTERN);
    if (!entry) return TN_BAD_ARGUMENT;
    tn_status status = tn_admit(world, world->module, __func__);
    if (status != TN_OK) return status;
    world->bindings[entry->number] = (tn_binding){function, user};
    if (entry->code.externs) entry->code.externs->bind(world, function != NULL);
    return TN_OK;
}

/* ---- Prefabs, systems and timed fields ---- */

tn_status tn_prefab_spawn(tn_world *world, tn_handle prefab, int32_t count, tn_entity *spawned) {
    if (!tn_entry_for(world, __func__, prefab, TN_PREFAB)) return TN_BAD_ARGUMENT;
    return tn_host_spawn_many(world, world->module, __func__, prefab, count, spawned);
}

tn_status tn_system_switch(tn_world *world, tn_handle system, bool on) {
    if (!tn_entry_for(world, __func__, system, TN_SYSTEM)) return TN_BAD_ARGUMENT;
    return tn_host_enable_system(world, world->module, __func__, system, on);
}

tn_status tn_timed_set(tn_world *world, tn_handle field, tn_entity entity, const void *value, double seconds) {
    if (!tn_entry_for(world, __func__, field, TN_TIMED_FIELD)) return TN_BAD_ARGUMENT;
    if (!value) return tn_refuse_value(world, __func__);
    return tn_host_set_for(world, entity, value, seconds, world->module, field);
}

double tn_timed_remaining(tn_world *world, tn_handle field, tn_entity entity) {
    if (!tn_entry_for(world, __func__, field, TN_TIMED_FIELD)) return 0;
    return tn_host_remaining(world, entity, world->module, field);
}

/* ---- Queries ---- */

tn_batch tn_query_begin(tn_world *world, tn_handle query) {
    tn_batch batch = {0};
    const tn_entry *entry = tn_entry_for(world, __func__, query, TN_QUERY);
    if (!entry) return batch;
    batch.query = &entry->declaration;
    batch.state = tn_iteration_begin(world, world->module, __func__, query);
    return batch;
}

bool tn_query_next(tn_batch *batch) {
    if (!batch) return false;
    batch->count = 0;
    if (!tn_iteration_next_exact(&batch->state, __func__)) return false;
    batch->count = (int32_t)batch->state.cursor.count;
    batch->entities = batch->state.cursor.entities;
    return true;
}

void *tn_query_column(const tn_batch *batch, uint32_t column) {
    if (!batch || !batch->count || !tn_iteration_is_open(&batch->state) || column >= batch->query->column_count)
        return NULL;
    const tn_world *w = batch->state.world;
    uint32_t component = tn_own_number(&w->module->component_numbers, (uint32_t)batch->query->columns[column]);
    return tn_find_component(w, *batch->entities, component);
}

tn_status tn_query_end(tn_batch *batch) { return batch ? tn_iteration_end(&batch->state, __func__) : TN_BAD_ARGUMENT; }
