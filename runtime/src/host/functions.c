/* As entries.c, for exported functions, which only some programs have. */
#include <tenet/internal.h>

tn_status tn_host_call(tn_world *w, const tn_module *module, const char *call, tn_handle function,
                       const void *parameters, void *result) {
    const tn_entry *entry = tn_admitted_entry(w, module, call, function);
    tn_call saved;
    tn_status status = entry ? tn_enter(w, call, entry->changes_world, &saved) : tn_refusal_of(w);
    if (!entry || status != TN_OK) return status;
    w->callee = entry;
    entry->code.function(w, parameters, result);
    return tn_call_end(w, &saved);
}
