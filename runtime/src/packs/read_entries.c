/* A pack's interface by name, and its tests. */
#include "reader.h"

static const tn_type *unless_void(const tn_layout *type) { return type->room ? &type->type : NULL; }

static void set_data(tn_declaration *declaration, const tn_layout *data) {
    declaration->data = &data->type;
    declaration->defaults = data->initial;
}

static void describe_ruleset(tn_reader *r, tn_entry *entry) {
    const tn_matcher *matcher = &r->pack->matchers[entry->number];
    set_data(&entry->declaration, matcher->query);
    entry->declaration.result = unless_void(matcher->result);
    entry->code.rules = tn_pack_ruleset_code(matcher->has_explainer);
}

static void read_function(tn_reader *r, tn_entry *entry) {
    const tn_layout *parameters = tn_read_record_type(r);
    const tn_layout *result = tn_read_type(r);
    set_data(&entry->declaration, parameters);
    entry->declaration.result = unless_void(result);
    if (entry->declaration.category == TN_FUNCTION) {
        entry->changes_world = tn_read_flag(r);
        entry->code.function = tn_pack_function;
        entry->number = (uint32_t)(entry - r->entries);
        r->pack->functions[entry->number] = tn_read_callee(r, result, "vo", parameters);
        return;
    }
    entry->declaration.defaults = NULL;
    entry->number = r->module->extern_count++;
    r->pack->externs[entry->number] =
        (tn_extern){entry->declaration.name, parameters, result, tn_read_flag(r), entry->number, NULL};
}

static void read_query(tn_reader *r, tn_entry *entry) {
    int32_t *columns = tn_read_list(r, &entry->declaration.column_count, sizeof *columns);
    for (uint32_t i = 0; i < entry->declaration.column_count; i++)
        columns[i] = (int32_t)tn_read_column(r, entry->number);
    if (entry->declaration.column_count) entry->declaration.columns = columns;
}

static const tn_type *type_of_timed(const tn_reader *r, const tn_timed_info *field) {
    return (field->in_singleton ? r->singletons : r->components)[field->record].type->members[field->member].type;
}

static void read_entry(tn_reader *r, tn_entry *entry) {
    const tn_module *module = r->module;
    const uint32_t counts[] = {module->ruleset_count,
                               module->event_count,
                               1,
                               1,
                               module->prefab_count,
                               module->filter_count,
                               module->system_count,
                               module->timed_count,
                               r->relation_count};
    tn_declaration *declaration = &entry->declaration;
    declaration->category = (tn_category)tn_read_below(r, TN_RETIRED);
    declaration->name = tn_read_pack_text(r);
    entry->number = tn_read_below(r, counts[declaration->category]);
    if (!tn_is_sound(r)) return;
    switch (declaration->category) {
    case TN_RULESET: describe_ruleset(r, entry); break;
    case TN_EVENT:
        set_data(declaration, tn_layout_of(r->events[entry->number].type));
        entry->code.send = tn_pack_send;
        break;
    case TN_FUNCTION:
    case TN_EXTERN: read_function(r, entry); break;
    case TN_RELATION: set_data(declaration, tn_layout_of(module->relations->items[entry->number].type)); break;
    case TN_QUERY: read_query(r, entry); break;
    case TN_TIMED_FIELD: declaration->data = type_of_timed(r, &module->timed[entry->number]); break;
    case TN_PREFAB:
    case TN_SYSTEM:
    case TN_RETIRED: break;
    }
}

/* The rulesets and then the events come first, so that each has just one entry. */
static bool is_in_place(const tn_module *module, uint32_t place) {
    const tn_entry *entry = &module->entries[place];
    tn_category category = entry->declaration.category;
    if (place < module->ruleset_count) return category == TN_RULESET && entry->number == place;
    place -= module->ruleset_count;
    return place < module->event_count ? category == TN_EVENT && entry->number == place : category > TN_EVENT;
}

void tn_read_entries(tn_reader *r) {
    tn_module *module = r->module;
    module->entries = TN_READ_LIST(r, r->entries, module->entry_count);
    r->pack->functions = tn_keep(r, module->entry_count, sizeof *r->pack->functions);
    r->pack->externs = tn_keep(r, module->entry_count, sizeof *r->pack->externs);
    for (uint32_t i = 0; i < module->entry_count && tn_is_sound(r); i++) {
        read_entry(r, &r->entries[i]);
        tn_insist(r, is_in_place(module, i));
    }
}

void tn_read_tests(tn_reader *r) {
    uint32_t count = 0;
    tn_test *tests = tn_read_list(r, &count, sizeof *tests);
    for (uint32_t i = 0; i < count; i++) {
        tests[i].title = tn_read_pack_text(r);
        tests[i].run = tn_pack_block;
        tests[i].code = tn_read_callee(r, tn_basic_type(r, TN_KIND_VOID), "", NULL);
    }
    r->pack->tests = tests;
}
