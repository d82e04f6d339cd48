/* The host's calls that run code, for whoever does not know what code the world has: a host that goes by name, and a
 * header's function in a world that runs a pack. */
#include <tenet/internal.h>

const tn_entry *tn_admitted_entry(tn_world *w, const tn_module *module, const char *call, tn_handle handle) {
    if (w && (w->module->origin == module || w->module == module)) return &w->module->entries[handle - 1];
    tn_admit_slowly(w, module, call, false);
    return NULL;
}

tn_status tn_refuse_query(tn_world *w, const char *call) {
    return tn_refuse(w, TN_BAD_ARGUMENT, call, "the query is NULL");
}

tn_status tn_refuse_array(tn_world *w, const char *call) {
    return tn_refuse(w, TN_BAD_ARGUMENT, call, "the array is NULL, or its capacity is negative");
}

tn_status tn_refuse_value(tn_world *w, const char *call) {
    return tn_refuse(w, TN_BAD_ARGUMENT, call, "the value is NULL");
}

tn_status tn_refuse_duration(tn_world *w, const char *call) {
    return tn_refuse(w, TN_BAD_ARGUMENT, call, "the duration is not a number");
}

tn_status tn_host_send(tn_world *w, const tn_module *module, const char *call, tn_handle event, tn_entity target,
                       void *value) {
    const tn_entry *entry = tn_admitted_entry(w, module, call, event);
    if (!entry) return tn_refusal_of(w);
    if (!value && entry->declaration.data->size) return tn_refuse(w, TN_BAD_ARGUMENT, call, "the event is NULL");
    return entry->code.send(w, entry, call, target, value);
}

int32_t tn_host_match(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                      void *result) {
    const tn_entry *entry = tn_admitted_entry(w, module, call, ruleset);
    if (!entry) return tn_refusal_of(w);
    return query ? entry->code.rules->match(w, entry, call, query, result) : tn_refuse_query(w, call);
}

int32_t tn_host_winners(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                        tn_candidate *best, int32_t capacity) {
    const tn_entry *entry = tn_admitted_entry(w, module, call, ruleset);
    if (!entry) return tn_refusal_of(w);
    if (!query) return tn_refuse_query(w, call);
    if (capacity < 0 || (capacity && !best)) return tn_refuse_array(w, call);
    return entry->code.rules->winners(w, entry, call, query, best, capacity);
}
