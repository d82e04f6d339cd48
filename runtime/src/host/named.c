/* The interface by name. Each call checks its handle, and then goes the way of its twin in the generated header. */
#include <tenet/internal.h>

static const tn_entry *entry_at(const tn_world *w, tn_handle handle) {
    return w && handle && handle <= w->module->entry_count ? &w->module->entries[handle - 1] : NULL;
}

tn_handle tn_lookup(const tn_world *world, tn_category category, const char *name) {
    for (uint32_t i = 0; world && name && i < world->module->entry_count; i++) {
        const tn_declaration *declaration = &world->module->entries[i].declaration;
        if (declaration->category == category && strcmp(declaration->name, name) == 0) return i + 1;
    }
    return 0;
}

const tn_declaration *tn_describe(const tn_world *world, tn_handle handle) {
    const tn_entry *entry = entry_at(world, handle);
    return entry ? &entry->declaration : NULL;
}

/* NULL after saying why the handle will not do. */
static const tn_entry *entry_for(tn_world *w, const char *call, tn_handle handle, tn_category category) {
    static const char *const nouns[] = {"a ruleset", "an event", "a function", "an extern",
                                        "a prefab",  "a query",  "a system",   "a timed field"};
    const tn_entry *entry = entry_at(w, handle);
    if (entry && entry->declaration.category == category) return entry;
    if (entry)
        tn_report(w, TN_BAD_ARGUMENT, "%s: `%s` is %s, not %s", call, entry->declaration.name,
                  nouns[entry->declaration.category], nouns[category]);
    else if (w)
        tn_report(w, TN_BAD_ARGUMENT, "%s: %lu is no handle; look up %s by its name", call, (unsigned long)handle,
                  nouns[category]);
    return NULL;
}

static const void *or_defaults(const tn_entry *entry, const void *data) {
    return data ? data : entry->declaration.defaults;
}

/* ---- Rulesets ---- */

int32_t tn_ruleset_match(tn_world *world, tn_handle ruleset, const void *data, void *result) {
    const tn_entry *entry = entry_for(world, __func__, ruleset, TN_RULESET);
    return entry ? entry->code.rules->match(world, or_defaults(entry, data), result) : TN_BAD_ARGUMENT;
}

int32_t tn_ruleset_winners(tn_world *world, tn_handle ruleset, const void *data, tn_candidate *best, int32_t capacity) {
    const tn_entry *entry = entry_for(world, __func__, ruleset, TN_RULESET);
    return entry ? entry->code.rules->winners(world, or_defaults(entry, data), best, capacity) : TN_BAD_ARGUMENT;
}

tn_status tn_ruleset_explain(tn_world *world, tn_handle ruleset, const void *data, tn_on_rule *on_rule, void *user) {
    const tn_entry *entry = entry_for(world, __func__, ruleset, TN_RULESET);
    if (!entry) return TN_BAD_ARGUMENT;
    if (!entry->code.rules->explain)
        return tn_refuse(world, TN_BAD_ARGUMENT, __func__, "the program was built without `--explain`");
    return entry->code.rules->explain(world, or_defaults(entry, data), on_rule, user);
}

tn_status tn_ruleset_enable(tn_world *world, tn_handle ruleset, int32_t rule, bool on) {
    const tn_entry *entry = entry_for(world, __func__, ruleset, TN_RULESET);
    return entry ? tn_host_enable_rule(world, world->module, __func__, entry->number, rule, on) : TN_BAD_ARGUMENT;
}

tn_status tn_ruleset_reset(tn_world *world, tn_handle ruleset) {
    const tn_entry *entry = entry_for(world, __func__, ruleset, TN_RULESET);
    return entry ? tn_host_reset_rules(world, world->module, __func__, entry->number) : TN_BAD_ARGUMENT;
}

const char *tn_rule_name(const tn_world *world, tn_handle ruleset, int32_t rule) {
    const tn_entry *entry = entry_at(world, ruleset);
    if (!entry || entry->declaration.category != TN_RULESET) return "";
    return world->module->rulesets[entry->number].rule_name(rule);
}

/* ---- Events ---- */

tn_status tn_event_send(tn_world *world, tn_handle event, tn_entity target, void *data) {
    const tn_entry *entry = entry_for(world, __func__, event, TN_EVENT);
    return entry ? entry->code.send(world, target, data) : TN_BAD_ARGUMENT;
}

static tn_status post(tn_world *w, const char *call, tn_handle event, tn_entity target, const void *data,
                      const double *delay) {
    const tn_entry *entry = entry_for(w, call, event, TN_EVENT);
    if (!entry) return TN_BAD_ARGUMENT;
    data = entry->declaration.data->size ? or_defaults(entry, data) : NULL;
    return tn_host_post(w, w->module, call, entry->number, target, data, delay);
}

tn_status tn_event_post(tn_world *world, tn_handle event, tn_entity target, const void *data) {
    return post(world, __func__, event, target, data, NULL);
}

tn_status tn_event_post_after(tn_world *world, tn_handle event, tn_entity target, const void *data, double seconds) {
    return post(world, __func__, event, target, data, &seconds);
}

tn_status tn_event_listen(tn_world *world, tn_handle event, int32_t priority, tn_event_listener *listener, void *user) {
    const tn_entry *entry = entry_for(world, __func__, event, TN_EVENT);
    if (!entry) return TN_BAD_ARGUMENT;
    return tn_host_listen(world, world->module, __func__, entry->number, priority, (tn_any_listener *)listener, user,
                          false);
}

tn_status tn_event_unlisten(tn_world *world, tn_handle event, tn_event_listener *listener, void *user) {
    const tn_entry *entry = entry_for(world, __func__, event, TN_EVENT);
    if (!entry) return TN_BAD_ARGUMENT;
    return tn_host_unlisten(world, world->module, __func__, entry->number, (tn_any_listener *)listener, user);
}

/* ---- Functions ---- */

tn_status tn_function_call(tn_world *world, tn_handle function, const void *data, void *result) {
    const tn_entry *entry = entry_for(world, __func__, function, TN_FUNCTION);
    if (!entry) return TN_BAD_ARGUMENT;
    if (entry->declaration.result && !result)
        return tn_refuse(world, TN_BAD_ARGUMENT, __func__, "the function has a result, and `result` is NULL");
    tn_call call;
    tn_status status = tn_call_begin(world, world->module, __func__, entry->changes_world, &call);
    if (status != TN_OK) return status;
    entry->code.function(world, or_defaults(entry, data), result);
    return tn_call_end(world, &call);
}

tn_status tn_extern_bind(tn_world *world, tn_handle handle, tn_extern_function *function, void *user) {
    const tn_entry *entry = entry_for(world, __func__, handle, TN_EXTERN);
    if (!entry) return TN_BAD_ARGUMENT;
    tn_status status = tn_admit(world, world->module, __func__);
    if (status != TN_OK) return status;
    world->bindings[entry->number] = (tn_binding){function, user};
    entry->code.bind(world, function != NULL);
    return TN_OK;
}

/* ---- Prefabs, systems and timed fields ---- */

tn_status tn_prefab_spawn(tn_world *world, tn_handle prefab, int32_t count, tn_entity *spawned) {
    const tn_entry *entry = entry_for(world, __func__, prefab, TN_PREFAB);
    return entry ? tn_host_spawn_many(world, world->module, __func__, entry->number, count, spawned) : TN_BAD_ARGUMENT;
}

tn_status tn_system_switch(tn_world *world, tn_handle system, bool on) {
    const tn_entry *entry = entry_for(world, __func__, system, TN_SYSTEM);
    if (!entry) return TN_BAD_ARGUMENT;
    tn_status status = tn_admit(world, world->module, __func__);
    if (status == TN_OK) tn_system_enable(world, entry->number, on);
    return status;
}

static tn_entity owner_of(const tn_world *w, const tn_entry *field, tn_entity entity) {
    return w->module->timed[field->number].in_singleton ? TN_NONE : entity;
}

tn_status tn_timed_set(tn_world *world, tn_handle field, tn_entity entity, const void *value, double seconds) {
    const tn_entry *entry = entry_for(world, __func__, field, TN_TIMED_FIELD);
    if (!entry) return TN_BAD_ARGUMENT;
    if (!value) return tn_refuse(world, TN_BAD_ARGUMENT, __func__, "the value is NULL");
    return tn_host_set_for(world, world->module, __func__, owner_of(world, entry, entity), entry->number, value,
                           seconds);
}

double tn_timed_remaining(tn_world *world, tn_handle field, tn_entity entity) {
    const tn_entry *entry = entry_for(world, __func__, field, TN_TIMED_FIELD);
    if (!entry || !tn_may_read(world, world->module, __func__)) return 0;
    return tn_remaining(world, owner_of(world, entry, entity), entry->number);
}

/* ---- Queries ---- */

tn_batch tn_query_begin(tn_world *world, tn_handle query) {
    tn_batch batch = {0};
    const tn_entry *entry = entry_for(world, __func__, query, TN_QUERY);
    if (!entry) return batch;
    batch.query = &entry->declaration;
    batch.state = tn_iteration_begin(world, world->module, __func__, entry->number);
    return batch;
}

bool tn_query_next(tn_batch *batch) {
    if (!batch) return false;
    tn_iteration *state = &batch->state;
    batch->count = 0;
    if (!tn_iteration_is_open(state) || tn_out_of_memory(state->world) ||
        !tn_cursor_next(state->world, &state->cursor)) {
        tn_iteration_end(state, __func__);
        return false;
    }
    batch->count = (int32_t)state->cursor.count;
    batch->entities = state->cursor.entities;
    return true;
}

void *tn_query_column(const tn_batch *batch, uint32_t column) {
    if (!batch || !batch->count || !tn_iteration_is_open(&batch->state) || column >= batch->query->column_count)
        return NULL;
    return tn_find_component(batch->state.world, *batch->entities, (uint32_t)batch->query->columns[column]);
}

tn_status tn_query_end(tn_batch *batch) { return batch ? tn_iteration_end(&batch->state, __func__) : TN_BAD_ARGUMENT; }
