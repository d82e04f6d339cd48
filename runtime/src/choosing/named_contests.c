/* The same calls as in host_contests.c and host_history.c, for a host that goes by name. */
#include <tenet/internal.h>

int32_t tn_ruleset_match_best(tn_world *world, tn_handle ruleset, const void *queries, int32_t count, int32_t *which,
                              void *result) {
    if (which) *which = -1;
    if (!tn_entry_for(world, __func__, ruleset, TN_RULESET)) return TN_BAD_ARGUMENT;
    return tn_host_match_best(world, world->module, __func__, ruleset, queries, count, which, result);
}

int32_t tn_ruleset_top(tn_world *world, tn_handle ruleset, const void *data, tn_choice *offers, int32_t capacity) {
    const tn_entry *entry = tn_entry_for(world, __func__, ruleset, TN_RULESET);
    if (!entry) return TN_BAD_ARGUMENT;
    return tn_host_top(world, world->module, __func__, ruleset, tn_or_defaults(entry, data), offers, capacity);
}

int32_t tn_ruleset_run(tn_world *world, tn_handle ruleset, const void *data, const tn_choice *choice, void *result) {
    const tn_entry *entry = tn_entry_for(world, __func__, ruleset, TN_RULESET);
    if (!entry) return TN_BAD_ARGUMENT;
    return tn_host_run(world, world->module, __func__, ruleset, tn_or_defaults(entry, data), choice, result);
}

int32_t tn_ruleset_rule_count(tn_world *world, tn_handle ruleset) {
    const tn_entry *entry = tn_entry_for(world, __func__, ruleset, TN_RULESET);
    if (!entry) return TN_BAD_ARGUMENT;
    const tn_ruleset_info *info = &world->module->rulesets[entry->number];
    return (int32_t)tn_host_count(&info->rule_numbers, info->rule_count);
}

int32_t tn_ruleset_times(tn_world *world, tn_handle ruleset, int32_t rule) {
    if (!tn_entry_for(world, __func__, ruleset, TN_RULESET)) return TN_BAD_ARGUMENT;
    return tn_host_times(world, world->module, __func__, ruleset, rule);
}

bool tn_ruleset_is_enabled(tn_world *world, tn_handle ruleset, int32_t rule) {
    return tn_entry_for(world, __func__, ruleset, TN_RULESET) &&
           tn_host_is_enabled(world, world->module, __func__, ruleset, rule);
}
