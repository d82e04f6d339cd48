/* A save's rulesets: their streams, their switches and their history. */
#include <tenet/choosing.h>
#include <tenet/loading.h>

static tn_name ruleset_name(const void *rulesets, uint32_t number) {
    const tn_ruleset_info *ruleset = (const tn_ruleset_info *)rulesets + number;
    return tn_name_of(ruleset->name, ruleset->was);
}

static tn_name rule_name(const void *ruleset, uint32_t number) { return tn_saved_rule_name(ruleset, number + 1); }

static void read_history(tn_loader *l, const tn_saved_rule *rule) {
    tn_history history = {0, 0, 0, 0};
    if (l->version < 3) return;
    history.times = tn_read(l, 8);
    history.order = tn_read(l, 8);
    history.time = tn_read_double(l);
    if (tn_expect(l, !history.times == !history.order) && rule->history) *rule->history = history;
}

static void read_rules(tn_loader *l, tn_name saved, uint32_t ruleset) {
    const char *saved_name = saved.text;
    const tn_ruleset_info *info = ruleset == TN_NO_INDEX ? NULL : &l->module->rulesets[ruleset];
    uint64_t stream = tn_read(l, 8);
    uint64_t plays = l->version < 3 ? 0 : tn_read(l, 8);
    if (info) {
        l->w->rulesets[ruleset].stream = stream;
        l->w->rulesets[ruleset].plays = plays;
        l->kept_ruleset_count++;
    } else {
        tn_note(l, "dropped the ruleset `%s`", saved_name);
    }

    uint32_t count;
    const tn_name *names = tn_read_names(l, &count);
    const uint32_t *numbers = tn_match_names(l, names, count, rule_name, info, info ? info->rule_count : 0);
    if (!numbers || !tn_obtained(l, TN_RESERVE(l->live, l->rules, count))) return;
    for (uint32_t i = 0; i < count; i++) {
        int32_t id = info && numbers[i] != TN_NO_INDEX ? (int32_t)numbers[i] + 1 : 0;
        tn_saved_rule *rule = &l->rules.items[l->rules.count++];
        memset(rule, 0, sizeof *rule);
        rule->ruleset = saved_name;
        rule->name = *names[i].text || !id ? names[i].text : tn_name_of_rule(info, id);
        if (!*rule->name) rule->name = "(stripped)";
        rule->number = id ? info->first_rule + numbers[i] : TN_NO_INDEX;
        rule->state = id ? &l->w->rulesets[ruleset] : NULL;
        rule->history = id ? &rule->state->history[id] : NULL;
        if (id && l->module->choice_type && tn_obtained(l, TN_RESERVE(l->live, l->choices, 1)))
            l->choices.items[l->choices.count++] = (tn_saved_choice){
                tn_choice_key(saved.hash, names[i].hash), tn_key_of_rule(info, id), tn_rule_for_host(info, id)};
        bool is_disabled = tn_read(l, 1);
        read_history(l, rule);
        if (id)
            tn_rule_enable(l->w, ruleset, id, !is_disabled);
        else
            tn_note(l, "dropped the rule `%s.%s`", rule->ruleset, rule->name);
    }
}

void tn_read_rulesets(tn_loader *l) {
    uint32_t count;
    const tn_name *names = tn_read_names(l, &count);
    const uint32_t *numbers =
        tn_match_names(l, names, count, ruleset_name, l->module->rulesets, l->module->ruleset_count);
    for (uint32_t i = 0; numbers && i < count && l->status == TN_OK; i++) read_rules(l, names[i], numbers[i]);
    tn_sort_saved_choices(l);
}
