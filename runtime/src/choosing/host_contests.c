/* The host's calls that hold a contest, from a header and by name. */
#include <tenet/choosing.h>
#include <tenet/save_format.h>

/* `why` is what is wrong with the other arguments, or NULL. Unless this gives an error, end_call must follow. */
static tn_status begin_call(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const char *why,
                            tn_call *saved) {
    if (!tn_admitted_entry(w, module, call, ruleset)) return tn_refusal_of(w);
    if (!why) return tn_enter(w, call, true, saved);
    tn_refuse(w, TN_BAD_ARGUMENT, call, why);
    return TN_BAD_ARGUMENT;
}

static int32_t end_call(tn_world *w, const tn_call *saved, int32_t value) {
    tn_status outcome = tn_call_end(w, saved);
    return outcome == TN_OK ? value : outcome;
}

static int32_t rule_for_host(const tn_world *w, tn_handle ruleset, int32_t rule) {
    return tn_rule_for_host(&w->module->rulesets[tn_number_of(w, ruleset)], rule);
}

int32_t tn_host_match_best(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset,
                           const void *queries, int32_t count, int32_t *which, void *result) {
    tn_call saved;
    if (which) *which = -1;
    const char *why = count < 0 || (count && !queries) ? "the queries are NULL, or their count is negative" : NULL;
    tn_status status = begin_call(w, module, call, ruleset, why, &saved);
    if (status != TN_OK) return status;
    size_t size = w->module->entries[ruleset - 1].declaration.data->size;
    int32_t rule = tn_choose_query(w, tn_number_of(w, ruleset), queries, size, count, which, result);
    return end_call(w, &saved, rule_for_host(w, ruleset, rule));
}

int32_t tn_host_top(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                    tn_choice *offers, int32_t capacity) {
    tn_call saved;
    const char *why = !query                                  ? "the query is NULL"
                      : capacity < 0 || (capacity && !offers) ? "the array is NULL, or its capacity is negative"
                                                              : NULL;
    tn_status status = begin_call(w, module, call, ruleset, why, &saved);
    if (status != TN_OK) return status;
    int32_t count = tn_top(w, tn_number_of(w, ruleset), tn_without_const(query), NULL, NULL, offers, capacity);
    return end_call(w, &saved, count);
}

/* A reload cannot update the key of a choice that the host holds, but it keeps the ids of renamed rules. */
static bool has_former_key(const tn_ruleset_info *info, const tn_choice *choice) {
    uint32_t hosts = (uint32_t)choice->rule - 1;
    if (!info->was && !info->former_hashes) return false;
    if (hosts >= tn_host_count(&info->rule_numbers, info->rule_count)) return false;
    uint32_t rule = tn_own_number(&info->rule_numbers, hosts) + 1;
    tn_name ruleset = tn_name_of(info->name, info->was);
    for (uint64_t outer = ruleset.hash; rule && outer; outer = tn_take_former_name(&ruleset)) {
        tn_name name = tn_saved_rule_name(info, rule);
        for (uint64_t inner = name.hash; inner; inner = tn_take_former_name(&name))
            if (tn_choice_key(outer, inner) == choice->key) return true;
    }
    return false;
}

int32_t tn_host_run(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, const void *query,
                    const tn_choice *choice, void *result) {
    tn_call saved;
    const char *why = !query ? "the query is NULL" : !choice ? "the choice is NULL" : NULL;
    tn_status status = begin_call(w, module, call, ruleset, why, &saved);
    if (status != TN_OK) return status;
    tn_choice current = *choice;
    if (has_former_key(&w->module->rulesets[tn_number_of(w, ruleset)], choice)) current.key = 0;
    int32_t rule = tn_run_choice(w, tn_number_of(w, ruleset), query, &current, result);
    return end_call(w, &saved, rule_for_host(w, ruleset, rule));
}
