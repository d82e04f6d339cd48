/* A save's rulesets: their streams, their switches, and the marks of `once` and `cooldown`. */
#include <tenet/choosing.h>
#include <tenet/loading.h>

static tn_name ruleset_name(const void *rulesets, uint32_t number) {
    const tn_ruleset_info *ruleset = (const tn_ruleset_info *)rulesets + number;
    return tn_name_of(ruleset->name, ruleset->was);
}

static tn_name rule_name(const void *ruleset, uint32_t number) { return tn_saved_rule_name(ruleset, number + 1); }

/* For each saved parameter of a ruleset, its place in this program or TN_NO_INDEX. */
typedef struct parameter_places {
    const uint32_t *places;
    uint32_t count;
} parameter_places;

static parameter_places read_parameters(tn_loader *l, const tn_ruleset_info *info) {
    parameter_places saved = {NULL, 0};
    if (l->version < 3) return saved;
    const tn_name *names = tn_read_names(l, &saved.count);
    saved.places = tn_match_names(l, names, saved.count, tn_name_in_list, info ? info->parameters.items : NULL,
                                  info ? info->parameters.count : 0);
    return saved;
}

/* An older save does not say what its marks were counted for, and is taken to agree with the program. */
static tn_saved_limit read_limit(tn_loader *l, const tn_limit_info *limit, parameter_places parameters) {
    tn_saved_limit saved = {limit, false, false, false};
    uint32_t per = l->version < 3 ? TN_PER_WORLD : (uint32_t)tn_read(l, 2);
    if (per >= TN_PER_PARAMETER) {
        if (!tn_expect(l, per - TN_PER_PARAMETER < parameters.count) || !parameters.places) return saved;
        uint32_t place = parameters.places[per - TN_PER_PARAMETER];
        per = place == TN_NO_INDEX ? TN_NO_INDEX : TN_PER_PARAMETER + place;
    }
    saved.is_of_another = limit && per != TN_PER_WORLD && limit->per != TN_PER_WORLD && per != limit->per;
    return saved;
}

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
    parameter_places parameters = read_parameters(l, info);
    if (!numbers || !tn_obtained(l, TN_RESERVE(l->live, l->rules, count))) return;
    for (uint32_t i = 0; i < count; i++) {
        int32_t id = info && numbers[i] != TN_NO_INDEX ? (int32_t)numbers[i] + 1 : 0;
        tn_saved_rule *rule = &l->rules.items[l->rules.count++];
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
        for (tn_limit kind = TN_ONCE; kind <= TN_COOLDOWN; kind++)
            rule->limits[kind - TN_ONCE] = read_limit(l, id ? tn_limit_of(info, id, kind) : NULL, parameters);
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

/* Where several marks become one, the latest holds. */
static void set_mark(tn_loader *l, tn_entity entity, uint32_t key, double time) {
    const tn_mark *other = tn_find_mark(l->w, entity, key);
    if (!other || other->time < time) tn_obtained(l, tn_set_mark(l->w, entity, key, time));
}

void tn_read_rule_mark(tn_loader *l, tn_limit kind, tn_entity entity, double time) {
    uint64_t number = tn_read(l, 4);
    if (!tn_expect(l, number < l->rules.count) || l->rules.items[number].number == TN_NO_INDEX) return;
    tn_saved_rule *rule = &l->rules.items[number];
    /* An older save has no history, but this rule has run. */
    if (l->version < 3 && !rule->history->times) *rule->history = (tn_history){1, ++rule->state->plays, l->w->now, 0};
    tn_saved_limit *saved = &rule->limits[kind - TN_ONCE];
    if (!saved->limit || saved->is_of_another) {
        if (!saved->is_noted)
            tn_note(l, "dropped the `%s` of the rule `%s.%s`, which %s", kind == TN_ONCE ? "once" : "cooldown",
                    rule->ruleset, rule->name, saved->limit ? "now has another `per`" : "no longer has one");
        saved->is_noted = true;
        return;
    }

    uint32_t key = tn_key(kind, rule->number);
    if (kind == TN_COOLDOWN) time = tn_min_f64(time, l->w->now + saved->limit->seconds);
    if (saved->limit->per == TN_PER_WORLD) {
        set_mark(l, TN_NONE, key, time);
    } else if (entity) {
        set_mark(l, entity, key, time);
    } else if (tn_expect(l, !saved->is_spread)) {
        /* The limit has gained a `per`. Nothing says whom the rule ran for, so it holds for all who were there. */
        saved->is_spread = true;
        for (uint32_t i = 0; i < l->w->slots.count && l->status == TN_OK; i++)
            if (l->w->slots.items[i].page) set_mark(l, tn_entity_at(l->w, i), key, time);
    }
}
