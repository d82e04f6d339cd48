/* What a world remembers about its rules: which are disabled, spent or cooling down. */
#include "internal.h"

/* Among all the program's rules, from 0. */
static uint32_t number_of(const tn_world *w, uint32_t ruleset, int32_t rule) {
    return w->module->rulesets[ruleset].first_rule + (uint32_t)rule - 1;
}

bool tn_rule_is_ready(const tn_world *w, uint32_t ruleset, int32_t rule, tn_limit limit, tn_entity per) {
    const tn_mark *mark = tn_find_mark(w, per, tn_key(limit, number_of(w, ruleset, rule)));
    return !mark || (limit == TN_COOLDOWN && tn_reached(w, mark->time));
}

void tn_rule_spend(tn_world *w, uint32_t ruleset, int32_t rule, tn_limit limit, tn_entity per, double seconds) {
    if (!tn_set_mark(w, per, tn_key(limit, number_of(w, ruleset, rule)), w->now + seconds)) tn_break(w);
}

void tn_rule_enable(tn_world *w, uint32_t ruleset, int32_t rule, bool on) {
    tn_ruleset_state *state = &w->rulesets[ruleset];
    if (tn_rule_is_enabled(w, ruleset, rule) == on) return;
    state->disabled[rule >> 3] ^= (uint8_t)(1 << (rule & 7));
    state->disabled_count = on ? state->disabled_count - 1 : state->disabled_count + 1;
}

typedef struct rule_range {
    uint32_t first, count;
} rule_range;

static bool is_in_range(const tn_world *w, const tn_mark *mark, const void *context) {
    const rule_range *range = context;
    uint32_t kind = mark->key >> TN_KIND_SHIFT;
    (void)w;
    return (kind == TN_ONCE || kind == TN_COOLDOWN) && tn_key_number(mark->key) - range->first < range->count;
}

void tn_rule_reset(tn_world *w, uint32_t ruleset, int32_t rule) {
    rule_range range = {number_of(w, ruleset, rule ? rule : 1), rule ? 1 : w->module->rulesets[ruleset].rule_count};
    tn_erase_marks_if(w, is_in_range, &range);
    for (uint32_t i = 0; i < w->module->pick_count; i++) {
        const tn_pick_info *pick = &w->module->picks[i];
        if (pick->mode == TN_PICK_RANDOM || pick->owner - range.first >= range.count) continue;
        memset(w->picks + pick->state, 0, TN_PICK_WORDS(pick->count) * sizeof *w->picks);
    }
}

tn_status tn_host_enable_rule(tn_world *w, const tn_module *module, const char *call, uint32_t ruleset, int32_t rule,
                              bool on) {
    tn_status status = tn_admit_slowly(w, module, call, true);
    if (status != TN_OK) return status;
    const tn_ruleset_info *info = &module->rulesets[ruleset];
    if (rule < 1 || (uint32_t)rule > info->rule_count)
        return tn_report(w, TN_BAD_ARGUMENT, "%s: rule id %ld is out of range; `%s` has %lu rules, from 1", call,
                         (long)rule, info->name, (unsigned long)info->rule_count);
    tn_rule_enable(w, ruleset, rule, on);
    return TN_OK;
}

tn_status tn_host_reset_rules(tn_world *w, const tn_module *module, const char *call, uint32_t ruleset) {
    tn_status status = tn_admit_slowly(w, module, call, true);
    if (status == TN_OK) tn_rule_reset(w, ruleset, 0);
    return status;
}
