/* Switching rules on and off, and resetting them. */
#include <tenet/internal.h>

/* Among all the program's rules, from 0. */
static uint32_t number_of(const tn_world *w, uint32_t ruleset, int32_t rule) {
    return w->module->rulesets[ruleset].first_rule + (uint32_t)rule - 1;
}

void tn_rule_enable(tn_world *w, uint32_t ruleset, int32_t rule, bool on) {
    tn_ruleset_state *state = &w->rulesets[ruleset];
    if (tn_rule_is_enabled(w, ruleset, rule) == on) return;
    state->disabled[rule >> 3] ^= (uint8_t)(1 << (rule & 7));
    state->disabled_count = on ? state->disabled_count - 1 : state->disabled_count + 1;
}

/* A ruleset's picks are in the order of their rules. */
static uint32_t first_pick_from(const tn_module *module, const tn_ruleset_info *ruleset, uint32_t owner) {
    uint32_t low = ruleset->first_pick;
    for (uint32_t high = low + ruleset->pick_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (module->picks[middle].owner < owner)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void tn_rule_reset(tn_world *w, uint32_t ruleset, int32_t rule) {
    const tn_ruleset_info *info = &w->module->rulesets[ruleset];
    uint32_t first = number_of(w, ruleset, rule ? rule : 1);
    uint32_t end = first + (rule ? 1 : info->rule_count);
    const tn_ledger_table *ledgers = w->module->ledgers;
    for (uint32_t i = ledgers ? ledgers->first_limits[first] : 0; ledgers && i < ledgers->first_limits[end]; i++)
        ledgers->code->clear(w, i);
    for (uint32_t i = first_pick_from(w->module, info, first); i < info->first_pick + info->pick_count; i++) {
        const tn_pick_info *pick = &w->module->picks[i];
        if (pick->owner >= end) break;
        const tn_pick_form *form = tn_form_of_pick(w->module, i);
        if (ledgers && form->ledger) ledgers->code->clear(w, form->ledger - 1);
        if (form->mode != TN_PICK_RANDOM)
            memset(w->picks + pick->state, 0, TN_PICK_WORDS(form->count) * sizeof *w->picks);
    }
}

int32_t tn_admit_rule(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, int32_t rule,
                      bool changes_world) {
    tn_status status = tn_admit_slowly(w, module, call, changes_world);
    if (status != TN_OK) return status;
    const tn_ruleset_info *info = &w->module->rulesets[tn_number_of(w, ruleset)];
    uint32_t count = tn_host_count(&info->rule_numbers, info->rule_count);
    if (rule < 1 || (uint32_t)rule > count)
        return tn_report(w, TN_BAD_ARGUMENT, "%s: rule id %ld is out of range; `%s` has %lu rules, from 1", call,
                         (long)rule, info->name, (unsigned long)count);
    return (int32_t)(tn_own_number(&info->rule_numbers, (uint32_t)rule - 1) + 1);
}

tn_status tn_host_enable_rule(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset, int32_t rule,
                              bool on) {
    int32_t own = tn_admit_rule(w, module, call, ruleset, rule, true);
    if (own > 0) tn_rule_enable(w, tn_number_of(w, ruleset), own, on);
    return own < 0 ? (tn_status)own : TN_OK;
}

tn_status tn_host_reset_rules(tn_world *w, const tn_module *module, const char *call, tn_handle ruleset) {
    tn_status status = tn_admit_slowly(w, module, call, true);
    if (status == TN_OK) tn_rule_reset(w, tn_number_of(w, ruleset), 0);
    return status;
}
