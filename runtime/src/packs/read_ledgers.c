/* A pack's limits, and the `per`s of its picks. */
#include "reader.h"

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
    tn_read_option(r, query, &info->computed);
    /* Only a contest copies the query before it runs such code. */
    tn_insist(r, info->seconds >= 0 && (!info->computed.work_out || r->rulesets[number].ranking));
    read_parts(r, query, true, info);
}

static void read_per(tn_reader *r, tn_ledger_info *info, uint32_t number) {
    info->owner = tn_read_below(r, r->module->pick_count);
    if (!tn_is_sound(r)) return;
    tn_pick_info *pick = tn_without_const(&r->module->picks[info->owner]);
    read_parts(r, NULL, pick->keys.entries, info);
    tn_insist(r, info->parts.count && !pick->ledger && pick->mode != TN_PICK_RANDOM);
    pick->ledger = number + 1;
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
