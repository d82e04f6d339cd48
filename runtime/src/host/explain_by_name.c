/* Apart from named.c, so that only a host that asks for explanations links their code. */
#include <tenet/internal.h>

tn_status tn_ruleset_explain(tn_world *world, tn_handle ruleset, const void *data, tn_on_rule *on_rule, void *user) {
    const tn_entry *entry = tn_entry_for(world, __func__, ruleset, TN_RULESET);
    if (!entry) return TN_BAD_ARGUMENT;
    return tn_host_explain(world, world->module, __func__, ruleset, tn_or_defaults(entry, data), on_rule, user);
}
