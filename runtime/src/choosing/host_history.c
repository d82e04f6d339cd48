/* What the host may ask about one rule. */
#include <tenet/internal.h>

int32_t tn_host_times(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, int32_t rule) {
    int32_t own = tn_admit_rule(w, module, call, ruleset, rule, false);
    return own > 0 ? tn_rule_times(w, tn_number_of(w, ruleset), own) : own;
}

bool tn_host_is_enabled(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, int32_t rule) {
    int32_t own = tn_admit_rule(w, module, call, ruleset, rule, false);
    return own > 0 && tn_rule_is_enabled(w, tn_number_of(w, ruleset), own);
}
