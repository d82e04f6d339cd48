/* A pack's rulesets, with their explainers, its picks and its ledgers. */
#include "reader.h"

/* ---- Rules ---- */

/* Ends in a 0. NULL if it is empty. */
static const uint64_t *read_former_hashes(tn_reader *r) {
    uint32_t count = 0;
    uint64_t *hashes = tn_read_flag(r) ? tn_read_list(r, &count, sizeof *hashes) : NULL;
    for (uint32_t i = 0; i < count; i++) hashes[i] = tn_read_number(r);
    tn_spend_on_former_names(r, count);
    return hashes;
}

static void read_rule_names(tn_reader *r, tn_ruleset_info *info) {
    bool is_stripped = tn_read_flag(r);
    uint32_t *names = is_stripped ? NULL : tn_keep(r, info->rule_count, sizeof *names);
    uint64_t *hashes = is_stripped ? tn_keep(r, info->rule_count, sizeof *hashes) : NULL;
    const uint64_t **former = tn_keep(r, info->rule_count, sizeof *former);
    for (uint32_t i = 0; former && i < info->rule_count; i++) {
        if (names) names[i] = tn_start_of_text(r, tn_read_pack_text(r));
        if (hashes) hashes[i] = tn_read_number(r);
        former[i] = read_former_hashes(r);
    }
    info->rule_names = (tn_texts){r->pack->text_block, names};
    info->rule_hashes = hashes;
    info->former_hashes = former;
}

/* Each rule has its odds, and then a body, or a constant, or neither. */
static void read_outcomes(tn_reader *r, tn_matcher *matcher, uint32_t *odds, uint32_t count) {
    const tn_layout *type = matcher->result;
    char *results = NULL;
    for (uint32_t i = 0; i < count && tn_is_sound(r); i++) {
        odds[i] = tn_read_below(r, INT32_MAX) + 1;
        matcher->common_odds = !i || odds[i] == matcher->common_odds ? odds[i] : 0;
        if (tn_read_flag(r)) {
            matcher->rules[i].body = tn_read_callee(r, type, "veU", matcher->query);
        } else if (tn_read_flag(r) && tn_insist(r, type->room)) {
            if (!results) results = tn_keep_values(r, type, count);
            for (uint32_t k = 0; results && !matcher->results && k < count; k++)
                memcpy(results + (size_t)k * type->room, type->initial, type->room);
            matcher->results = results;
            if (results) tn_read_value(r, type, results + (size_t)i * type->room);
        }
    }
}

static void read_option(tn_reader *r, const tn_layout *query, tn_option *option) {
    if (tn_read_flag(r))
        *option = (tn_option){tn_pack_option, tn_read_callee(r, tn_basic_type(r, TN_KIND_F64), "veU", query)};
}

static void read_options(tn_reader *r, const tn_layout *query, tn_ruleset_info *info) {
    if (tn_read_flag(r)) tn_insist(r, strlen(info->ranking = tn_read_pack_text(r)) <= 4);
    tn_rule_options *options = tn_read_flag(r) ? tn_keep(r, info->rule_count, sizeof *options) : NULL;
    for (uint32_t i = 0; options && i < info->rule_count; i++) {
        read_option(r, query, &options[i].utility);
        read_option(r, query, &options[i].odds);
        if (!tn_read_flag(r) || !tn_insist(r, r->line_type)) continue;
        options[i].title = tn_pack_title;
        options[i].title_code = tn_read_callee(r, r->line_type, "veUo", query);
    }
    info->options = options;
    info->search = tn_pack_search;
    info->play = tn_pack_play;
}

/* ---- Explainers ---- */

static const tn_criterion_info *read_criteria(tn_reader *r, const tn_layout *query, uint32_t *count) {
    tn_criterion_info *criteria = tn_read_list(r, count, sizeof *criteria);
    for (tn_criterion_info *info = criteria; criteria && info != criteria + *count; info++) {
        info->text = tn_read_pack_text(r);
        info->holds = tn_pack_criterion_holds;
        info->holds_code = tn_read_callee(r, tn_basic_type(r, TN_KIND_BOOL), "veU", query);
        info->write_facts = tn_pack_criterion_facts;
        info->write_facts_code = tn_read_callee(r, tn_basic_type(r, TN_KIND_VOID), "ve", query);
        info->needs_holder = tn_read_flag(r);
        info->asks_host = tn_read_flag(r);
    }
    return criteria;
}

static const tn_rule_info *read_explained_rules(tn_reader *r, uint32_t count, uint32_t uses) {
    tn_rule_info *rules = tn_keep(r, count, sizeof *rules);
    uint32_t next_use = 0;
    for (tn_rule_info *rule = rules; rules && rule != rules + count; rule++) {
        rule->where = tn_read_pack_text(r);
        rule->first_use = next_use;
        next_use += rule->when_count = tn_read_below(r, uses - next_use + 1);
        next_use += rule->prefer_count = tn_read_below(r, uses - next_use + 1);
        rule->priority = tn_read_signed(r);
        rule->holders = tn_read_below(r, r->module->filter_count + 1);
    }
    return rules;
}

static void read_explainer(tn_reader *r, tn_matcher *matcher, uint32_t rule_count) {
    tn_explainer *explainer = &matcher->explainer;
    uint32_t criterion_count = 0;
    uint32_t use_count = 0;
    explainer->ruleset = matcher->number;
    explainer->winners = tn_pack_winners;
    explainer->unmet_filter = tn_pack_unmet_filter;
    explainer->criteria = read_criteria(r, matcher->query, &criterion_count);
    tn_criterion_use *uses = tn_read_list(r, &use_count, sizeof *uses);
    for (uint32_t i = 0; i < use_count; i++) {
        uses[i].criterion = tn_read_below(r, criterion_count);
        uses[i].weight = tn_read_signed(r);
    }
    explainer->uses = uses;
    explainer->rules = read_explained_rules(r, rule_count, use_count);
    matcher->unmet_filter = tn_read_callee(r, tn_basic_type(r, TN_KIND_I32), "v", matcher->query);
    const char **texts = tn_read_list(r, &matcher->filter_text_count, sizeof *texts);
    for (uint32_t i = 0; i < matcher->filter_text_count; i++) texts[i] = tn_read_pack_text(r);
    explainer->filter_texts = texts;
}

/* ---- Rulesets ---- */

static void read_ruleset(tn_reader *r, tn_ruleset_info *info, tn_matcher *matcher) {
    tn_name_info names = tn_read_name_info(r);
    info->name = names.name;
    info->was = names.was;
    matcher->query = tn_read_record_type(r);
    matcher->result = tn_read_type(r);
    matcher->switches_stream = tn_read_flag(r);
    matcher->copies_query = tn_read_flag(r);
    TN_READ_LIST(r, matcher->rules, info->rule_count);
    info->first_rule = r->module->rule_count;
    r->module->rule_count += info->rule_count;
    uint32_t *odds = tn_keep(r, info->rule_count, sizeof *odds);
    if (!tn_insist(r, r->module->rule_count < 1U << TN_KIND_SHIFT)) return;
    read_rule_names(r, info);
    read_outcomes(r, matcher, odds, info->rule_count);
    read_options(r, matcher->query, info);
    tn_read_plan(r, matcher, odds, info);
    matcher->has_explainer = tn_read_flag(r);
    if (matcher->has_explainer) read_explainer(r, matcher, info->rule_count);
}

static void read_choice_type(tn_reader *r) {
    static const uint32_t offsets[] = {offsetof(tn_choice, rule), offsetof(tn_choice, holder),
                                       offsetof(tn_choice, chosen), offsetof(tn_choice, title),
                                       offsetof(tn_choice, key)};
    static const tn_kind kinds[] = {TN_KIND_I32, TN_KIND_ENTITY, TN_KIND_ENTITY, TN_KIND_LINE, TN_KIND_U64};
    tn_type *type = tn_without_const(&tn_read_type(r)->type);
    if (type->kind == TN_KIND_VOID ||
        !tn_insist(r, type->kind == TN_KIND_RECORD && type->count == 5 && type->size == sizeof(tn_choice)))
        return;
    for (int i = 0; i < 5; i++)
        tn_insist(r, type->members[i].offset == offsets[i] && type->members[i].type->kind == kinds[i]);
    type->is_choice = true;
    r->module->choice_type = type;
    r->module->write_choice = tn_write_choice;
}

void tn_read_pack_rulesets(tn_reader *r) {
    read_choice_type(r);
    r->module->rulesets = TN_READ_LIST(r, r->rulesets, r->module->ruleset_count);
    tn_matcher *matchers = r->pack->matchers = tn_keep(r, r->module->ruleset_count, sizeof *matchers);
    for (uint32_t i = 0; i < r->module->ruleset_count && tn_is_sound(r); i++) {
        matchers[i].number = i;
        read_ruleset(r, &r->rulesets[i], &matchers[i]);
    }
}

/* ---- Picks ---- */

static void read_keys(tn_reader *r, tn_pick_keys *keys, uint32_t count) {
    uint64_t *entries = tn_keep(r, count, sizeof *entries);
    for (uint32_t i = 0; entries && i < count; i++) entries[i] = tn_read_number(r);
    keys->entries = entries;
    keys->block = (uint32_t)tn_read_number(r);
    keys->place = (uint32_t)tn_read_number(r);
    keys->twin = (uint32_t)tn_read_number(r);
    keys->is_unique = tn_read_flag(r);
}

/* One in a test has the number after the last owner's. */
static void read_pick(tn_reader *r, tn_pick_info *pick, tn_pick_form *form) {
    tn_module *module = r->module;
    uint32_t owner_count = module->rule_count + module->pick_owner_count;
    form->mode = (tn_pick_mode)tn_read_below(r, TN_PICK_CYCLE + 1);
    form->has_else = tn_read_flag(r);
    pick->owner = tn_read_below(r, owner_count + 1);
    form->ordinal = tn_read_below(r, module->pick_count);
    uint32_t *odds = tn_read_list(r, &form->count, sizeof *odds);
    for (uint32_t i = 0; i < form->count; i++) {
        odds[i] = tn_read_below(r, INT32_MAX) + 1;
        if (odds[i] != 1) form->odds = odds;
    }
    pick->state = module->pick_words;
    if (!tn_insist(r, form->count) || form->mode == TN_PICK_RANDOM) return;
    module->pick_words += TN_PICK_WORDS(form->count);
    if (pick->owner == owner_count) return;
    read_keys(r, &form->keys, form->count);
    form->enumeration = tn_read_below(r, module->type_count + 1);
}

static void read_pick_owners(tn_reader *r) {
    tn_module *module = r->module;
    const char **former = tn_read_list(r, &module->pick_owner_count, sizeof *former);
    uint32_t *starts = tn_keep(r, module->pick_owner_count, sizeof *starts);
    for (uint32_t i = 0; starts && i < module->pick_owner_count; i++) {
        tn_name_info names = tn_read_name_info(r);
        starts[i] = tn_start_of_text(r, names.name);
        former[i] = names.was;
    }
    module->pick_owners = (tn_texts){r->pack->text_block, starts};
    module->former_pick_owners = former;
}

/* Each has a form of its own. */
void tn_read_pack_picks(tn_reader *r) {
    tn_module *module = r->module;
    read_pick_owners(r);
    tn_pick_info *picks = tn_read_list(r, &module->pick_count, sizeof *picks);
    tn_pick_form *forms = tn_keep(r, module->pick_count, sizeof *forms);
    if (!forms) module->pick_count = 0;
    for (uint32_t i = 0; i < module->pick_count; i++) {
        picks[i].form = i;
        read_pick(r, &picks[i], &forms[i]);
    }
    module->pick_forms = forms;
    module->picks = picks;
    for (tn_ruleset_info *info = r->rulesets; info != r->rulesets + module->ruleset_count; info++) {
        info->first_pick = tn_read_below(r, module->pick_count + 1);
        info->pick_count = tn_read_below(r, module->pick_count - info->first_pick + 1);
    }
}

/* ---- Ledgers ---- */

/* Gives 1 + the offset of a field of the query, which must have this type. */
static uint32_t read_field(tn_reader *r, const tn_layout *query, const tn_type *type) {
    uint32_t place = tn_read_below(r, query->type.count);
    if (!tn_is_sound(r) || !tn_insist(r, query->type.members[place].type == type)) return 1;
    return 1 + query->type.members[place].offset;
}

/* `query` is NULL for a `pick`. */
static void read_part(tn_reader *r, const tn_layout *query, bool is_saved, tn_part_info *part) {
    tn_name_info names = tn_read_name_info(r);
    const tn_type *type = &tn_read_type(r)->type;
    *part = (tn_part_info){names.name, names.was, type, (tn_part_source)tn_read_below(r, TN_PART_VARIABLE + 1), 0, 0};
    if (type->kind == TN_KIND_ENUM)
        tn_insist(r, !is_saved || (type->number < r->module->type_count && r->module->types[type->number] == type));
    else
        tn_insist(r, type->kind <= TN_KIND_ENTITY && !tn_is_float(type->kind));
    if (!query || part->source == TN_PART_HOLDER) return;
    part->offset = read_field(r, query, type) - 1;
    if (tn_read_flag(r)) part->flag = read_field(r, query, &tn_basic_type(r, TN_KIND_BOOL)->type);
}

static void read_parts(tn_reader *r, const tn_layout *query, bool is_saved, tn_ledger_info *info) {
    tn_part_info *parts = tn_read_list(r, &info->parts.count, sizeof *parts);
    tn_insist(r, info->parts.count <= TN_MOST_PARTS);
    for (uint32_t i = 0; i < info->parts.count && tn_is_sound(r); i++) read_part(r, query, is_saved, &parts[i]);
    info->parts.items = parts;
}

static void read_limit(tn_reader *r, tn_ledger_info *info) {
    uint32_t number = tn_read_below(r, r->module->ruleset_count);
    if (!tn_is_sound(r)) return;
    const tn_layout *query = r->pack->matchers[number].query;
    info->owner = r->rulesets[number].first_rule + tn_read_below(r, r->rulesets[number].rule_count);
    info->seconds = tn_as_f64(tn_read_number(r));
    read_option(r, query, &info->computed);
    /* Only a contest copies the query before it runs such code. */
    tn_insist(r, info->seconds >= 0 && (!info->computed.work_out || r->rulesets[number].ranking));
    read_parts(r, query, true, info);
}

static void read_per(tn_reader *r, tn_ledger_info *info, uint32_t number) {
    info->owner = tn_read_below(r, r->module->pick_count);
    if (!tn_is_sound(r)) return;
    tn_pick_form *form = tn_without_const(tn_form_of_pick(r->module, info->owner));
    read_parts(r, NULL, form->keys.entries, info);
    tn_insist(r, info->parts.count && !form->ledger && form->mode != TN_PICK_RANDOM);
    form->ledger = number + 1;
}

void tn_read_pack_ledgers(tn_reader *r) {
    uint32_t count = 0;
    tn_ledger_info *items = tn_read_list(r, &count, sizeof *items);
    tn_ledger_table *table = count ? tn_keep(r, 1, sizeof *table) : NULL;
    uint32_t *firsts = table ? tn_keep(r, r->module->rule_count + 1, sizeof *firsts) : NULL;
    if (!firsts) return;
    for (uint32_t i = 0; i < count && tn_is_sound(r); i++) {
        items[i].kind = (tn_ledger_kind)tn_read_below(r, TN_COOLDOWN + 1);
        if (items[i].kind == TN_LEDGER_OF_PICK) {
            read_per(r, &items[i], i);
            continue;
        }
        read_limit(r, &items[i]);
        tn_insist(r, !i || (items[i - 1].kind != TN_LEDGER_OF_PICK && items[i - 1].owner <= items[i].owner));
        if (tn_is_sound(r)) firsts[items[i].owner + 1]++;
    }
    for (uint32_t rule = 0; rule < r->module->rule_count; rule++) firsts[rule + 1] += firsts[rule];
    *table = (tn_ledger_table){items, count, firsts, &tn_ledger_functions};
    r->module->ledgers = table;
}
