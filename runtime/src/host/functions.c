/* As entries.c, for the calls that only some programs have: of exported functions, and for explanations. */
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

tn_status tn_host_explain(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                          tn_on_rule *on_rule, void *user) {
    const tn_entry *entry = tn_admitted_entry(w, module, call, ruleset);
    if (!entry) return tn_refusal_of(w);
    if (!query) return tn_refuse_query(w, call);
    if (entry->code.rules->explain) return entry->code.rules->explain(w, entry, call, query, on_rule, user);
    return tn_refuse(w, TN_BAD_ARGUMENT, call,
                     "the program was built without `--explain`, or packed with `--strip-names`");
}
