/* The host's calls that run code, for whoever does not know what code the world has: a host that goes by name, and a
 * header's function in a world that runs a pack. */
#include <tenet/internal.h>

/* NULL for a world that is not the module's, after saying so. The code itself sees to any other refusal. */
static const tn_entry *entry_of(tn_world *w, const tn_module *module, const char *call, tn_handle handle) {
    if (w && (w->module->origin == module || w->module == module)) return &w->module->entries[handle - 1];
    tn_admit_slowly(w, module, call, false);
    return NULL;
}

static tn_status refusal(const tn_world *w) { return w ? TN_WRONG_WORLD : TN_BAD_ARGUMENT; }

static tn_status lacks_query(tn_world *w, const char *call) {
    return tn_refuse(w, TN_BAD_ARGUMENT, call, "the query is NULL");
}

tn_status tn_host_send(tn_world *w, const tn_module *module, const char *call, tn_handle event, tn_entity target,
                       void *value) {
    const tn_entry *entry = entry_of(w, module, call, event);
    if (!entry) return refusal(w);
    if (!value && entry->declaration.data->size) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the event is NULL");
    return entry->code.send(w, entry, call, target, value);
}

tn_status tn_host_call(tn_world *w, const tn_module *module, const char *call, tn_handle function,
                       const void *parameters, void *result) {
    const tn_entry *entry = entry_of(w, module, call, function);
    tn_call saved;
    tn_status status = entry ? tn_enter(w, call, entry->changes_world, &saved) : refusal(w);
    if (!entry || status != TN_OK) return status;
    w->callee = entry;
    entry->code.function(w, parameters, result);
    return tn_call_end(w, &saved);
}

int32_t tn_host_match(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                      void *result) {
    const tn_entry *entry = entry_of(w, module, call, ruleset);
    if (!entry) return refusal(w);
    return query ? entry->code.rules->match(w, entry, call, query, result) : lacks_query(w, call);
}

int32_t tn_host_winners(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                        tn_candidate *best, int32_t capacity) {
    const tn_entry *entry = entry_of(w, module, call, ruleset);
    if (!entry) return refusal(w);
    if (!query) return lacks_query(w, call);
    if (capacity < 0 || (capacity && !best))
        return tn_refuse(w, TN_BAD_ARGUMENT, call, "the array is NULL, or its capacity is negative");
    return entry->code.rules->winners(w, entry, call, query, best, capacity);
}

tn_status tn_host_explain(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                          tn_on_rule *on_rule, void *user) {
    const tn_entry *entry = entry_of(w, module, call, ruleset);
    if (!entry) return refusal(w);
    if (!query) return lacks_query(w, call);
    if (entry->code.rules->explain) return entry->code.rules->explain(w, entry, call, query, on_rule, user);
    return tn_refuse(w, TN_BAD_ARGUMENT, call,
                     "the program was built without `--explain`, or packed with `--strip-names`");
}
