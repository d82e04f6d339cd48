/* A pack's components, singletons, filters, systems, events and prefabs. */
#include "reader.h"

enum { MOST_COMPONENT_BYTES = 1 << 20 };

/* ---- Components and singletons ---- */

/* Saving a value may walk each of its parts once for every level around that. */
static const tn_layout *read_saved_record(tn_reader *r) {
    const tn_layout *type = tn_read_record_type(r);
    tn_spend(r, type->parts * type->depth);
    tn_insist(r, type->type.number != TN_NO_INDEX && type->room <= MOST_COMPONENT_BYTES);
    return type;
}

static tn_record_info read_record(tn_reader *r) {
    const tn_layout *type = read_saved_record(r);
    tn_record_info info = {0};
    info.type = &type->type;
    info.size = type->type.size;
    info.alignment = type->alignment;
    info.initial = type->initial;
    info.first_timed = r->module->timed_count;
    for (uint32_t i = 0; i < type->type.count && tn_spend(r, 1); i++)
        info.timed_count += type->type.members[i].is_timed;
    r->module->timed_count += info.timed_count;
    return info;
}

static void read_component(tn_reader *r, uint32_t number) {
    tn_record_info *info = &r->components[number];
    *info = read_record(r);
    uint32_t keeping = tn_read_below(r, TN_KEPT_LISTED + 1);
    if (!tn_is_sound(r)) return;
    r->types[info->type->number]->component = number + 1;
    /* A sheet's values are not over-aligned. */
    bool is_listed = keeping == TN_KEPT_LISTED || info->type->over_alignment;
    if (keeping != TN_KEPT_IN_TABLES) info->loose = (uint16_t)(++r->module->set_count | (is_listed ? TN_LISTED : 0U));
}

static void list_timed_fields(tn_timed_info *timed, const tn_record_info *records, uint32_t count, bool in_singleton) {
    for (uint32_t record = 0; record < count; record++) {
        tn_timed_info *next = timed + records[record].first_timed;
        for (uint32_t i = 0; i < records[record].type->count; i++) {
            const tn_member *field = &records[record].type->members[i];
            if (field->is_timed)
                *next++ = (tn_timed_info){record, in_singleton, i, field->offset, tn_layout_of(field->type)->room};
        }
    }
}

void tn_read_records(tn_reader *r) {
    tn_module *module = r->module;
    module->components = TN_READ_LIST(r, r->components, module->component_count);
    tn_insist(r, module->component_count <= TN_COMPONENT_BITS + 1);
    for (uint32_t i = 0; i < module->component_count; i++) read_component(r, i);
    module->singletons = TN_READ_LIST(r, r->singletons, module->singleton_count);
    for (uint32_t i = 0; i < module->singleton_count; i++) {
        tn_record_info *info = &r->singletons[i];
        *info = read_record(r);
        info->size = tn_layout_of(info->type)->room;
        info->is_private = tn_read_flag(r);
        tn_spend(r, info->size + info->alignment);
    }
    tn_timed_info *timed = tn_keep(r, module->timed_count, sizeof *timed);
    if (!timed) return;
    list_timed_fields(timed, r->components, module->component_count, false);
    list_timed_fields(timed, r->singletons, module->singleton_count, true);
    module->timed = timed;
}

/* Code is given a relation's defaults as a place, so they are a copy that nothing else shares. */
void tn_read_relations(tn_reader *r) {
    tn_relation_table *table = tn_keep(r, 1, sizeof *table);
    if (!table) return;
    tn_relation_info *relations = r->relations = tn_read_list(r, &table->count, sizeof *relations);
    for (uint32_t i = 0; i < table->count; i++) {
        const tn_layout *type = read_saved_record(r);
        relations[i].type = &type->type;
        if (type->type.size) relations[i].initial = tn_read_kept_value(r, type);
        relations[i].is_single = tn_read_flag(r);
        table->cascades |= relations[i].cascades = tn_read_flag(r);
    }
    table->items = relations;
    table->code = &tn_relation_functions;
    r->relation_count = table->count;
    if (table->count) r->module->relations = table;
}

/* ---- Filters and shapes ---- */

const uint16_t *tn_read_terms(tn_reader *r, bool is_shape) {
    uint32_t count = 0;
    uint16_t *terms = tn_read_list(r, &count, sizeof *terms);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t term = tn_read_below(r, r->module->component_count);
        uint32_t role = is_shape ? TN_TERM_REQUIRED : tn_read_below(r, TN_TERM_OR_NEXT + 1);
        if (!tn_is_sound(r)) break;
        uint32_t loose = r->components[term].loose;
        if (is_shape) tn_insist(r, !loose && (!i || terms[i - 1] < term));
        if (role == TN_TERM_EXCLUDED && tn_insist(r, !i || !(terms[i - 1] & TN_OR))) term |= TN_NOT;
        if (role == TN_TERM_OR_NEXT && tn_insist(r, i + 1 < count)) term |= TN_OR;
        terms[i] = (uint16_t)(term | (loose ? TN_LOOSE | (loose & TN_LISTED) : 0));
    }
    if (terms) terms[count] = TN_END;
    return terms;
}

static const uint16_t *const *read_term_lists(tn_reader *r, uint32_t *count, bool are_shapes) {
    const uint16_t **lists = tn_read_list(r, count, sizeof *lists);
    for (uint32_t i = 0; i < *count; i++) lists[i] = tn_read_terms(r, are_shapes);
    return lists;
}

void tn_read_filters(tn_reader *r) {
    r->module->filters = read_term_lists(r, &r->module->filter_count, false);
    r->module->shapes = read_term_lists(r, &r->module->shape_count, true);
}

uint32_t tn_read_column(tn_reader *r, uint32_t filter) {
    uint32_t component = tn_read_below(r, r->module->component_count);
    if (!tn_is_sound(r)) return 0;
    bool starts_clause = true;
    for (const uint16_t *term = r->module->filters[filter]; *term != TN_END && tn_spend(r, 1); term++) {
        if (starts_clause && (*term & (TN_COMPONENT_BITS | TN_NOT | TN_OR)) == component &&
            r->components[component].size)
            return component;
        starts_clause = !(*term & TN_OR);
    }
    return tn_insist(r, false);
}

/* ---- Systems ---- */

static tn_block_list read_blocks(tn_reader *r) {
    tn_block_list list = {NULL, 0};
    tn_block_info *blocks = tn_read_list(r, &list.count, sizeof *blocks);
    for (uint32_t i = 0; i < list.count; i++) {
        blocks[i].run = tn_pack_block;
        blocks[i].code = tn_read_callee(r, tn_basic_type(r, TN_KIND_VOID), "", NULL);
        blocks[i].system = tn_read_below(r, r->module->system_count);
    }
    list.items = blocks;
    return list;
}

static tn_watcher_list read_watchers(tn_reader *r) {
    tn_watcher_list list = {NULL, 0};
    tn_watcher_info *watchers = tn_read_list(r, &list.count, sizeof *watchers);
    for (uint32_t i = 0; i < list.count; i++) {
        watchers[i].run = tn_pack_watcher;
        watchers[i].code = tn_read_callee(r, tn_basic_type(r, TN_KIND_VOID), "e", NULL);
        watchers[i].system = tn_read_below(r, r->module->system_count);
        watchers[i].filter = tn_read_below(r, r->module->filter_count);
        watchers[i].where = tn_read_pack_text(r);
    }
    list.items = watchers;
    return list;
}

static void read_periods(tn_reader *r) {
    tn_period_info *periods = tn_read_list(r, &r->module->period_count, sizeof *periods);
    for (uint32_t i = 0; i < r->module->period_count; i++) {
        periods[i].seconds = tn_read_seconds(r);
        periods[i].blocks = read_blocks(r);
        tn_insist(r, periods[i].seconds > (i ? periods[i - 1].seconds : 0));
    }
    r->module->periods = periods;
}

void tn_read_systems(tn_reader *r) {
    tn_module *module = r->module;
    module->systems = tn_read_name_infos(r, &module->system_count);
    module->on_init = read_blocks(r);
    module->on_load = read_blocks(r);
    module->on_update = read_blocks(r);
    module->on_shutdown = read_blocks(r);
    module->on_enter = read_watchers(r);
    module->on_exit = read_watchers(r);
    read_periods(r);
    for (tn_record_info *info = r->components; info != r->components + module->component_count; info++) {
        info->is_watched = tn_read_flag(r);
        if (!info->is_watched) continue;
        info->on_change = read_watchers(r);
        info->on_enter = read_watchers(r);
        info->on_exit = read_watchers(r);
    }
}

/* ---- Events and prefabs ---- */

static void read_event(tn_reader *r, tn_event_info *info) {
    const tn_layout *type = read_saved_record(r);
    info->type = &type->type;
    info->initial = type->initial;
    info->size = type->type.size;
    info->where = tn_read_pack_text(r);
    info->deliver = tn_pack_deliver;
    tn_handler_info *handlers = tn_read_list(r, &info->handlers.count, sizeof *handlers);
    for (uint32_t i = 0; i < info->handlers.count; i++) {
        handlers[i].run = tn_pack_handler;
        handlers[i].code = tn_read_callee(r, tn_basic_type(r, TN_KIND_BOOL), "ew", type);
        handlers[i].priority = tn_read_signed(r);
    }
    info->handlers.items = handlers;
}

void tn_read_events(tn_reader *r) {
    r->module->events = TN_READ_LIST(r, r->events, r->module->event_count);
    bool *is_recursive = tn_keep(r, r->module->event_count, sizeof *is_recursive);
    for (uint32_t i = 0; is_recursive && i < r->module->event_count; i++) {
        read_event(r, &r->events[i]);
        is_recursive[i] = tn_read_flag(r);
    }
    r->pack->recursive_events = is_recursive;
}

/* NULL for a tag. */
static const void *read_component_value(tn_reader *r, uint32_t component) {
    const tn_record_info *info = &r->components[component];
    return info->size ? tn_read_kept_value(r, tn_layout_of(info->type)) : NULL;
}

static void read_prefab(tn_reader *r, tn_prefab_info *prefab) {
    prefab->name = tn_read_pack_text(r);
    prefab->shape = tn_read_below(r, r->module->shape_count);
    if (!tn_is_sound(r)) return;
    const uint16_t *shape = r->module->shapes[prefab->shape];
    uint32_t count = 0;
    while (shape[count] != TN_END) count++;
    const void **values = tn_keep(r, count, sizeof *values);
    prefab->values = values;
    for (uint32_t i = 0; values && i < count; i++)
        if (r->components[shape[i]].size) *values++ = read_component_value(r, shape[i]);

    tn_loose_part *parts = tn_read_list(r, &prefab->loose_parts.count, sizeof *parts);
    for (uint32_t i = 0; i < prefab->loose_parts.count; i++) {
        uint32_t component = tn_read_below(r, r->module->component_count);
        if (!tn_insist(r, r->components[component].loose && (!i || parts[i - 1].component < component))) return;
        parts[i] = (tn_loose_part){component, read_component_value(r, component)};
    }
    prefab->loose_parts.items = parts;
}

void tn_read_prefabs(tn_reader *r) {
    tn_prefab_info *prefabs = tn_read_list(r, &r->module->prefab_count, sizeof *prefabs);
    for (uint32_t i = 0; i < r->module->prefab_count; i++) read_prefab(r, &prefabs[i]);
    r->module->prefabs = prefabs;
}
