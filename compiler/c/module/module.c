// The tn_module, with its tables of records, filters, shapes and strings.
#include <tenet/module.h>

#include "c/module/descriptor.h"

static void describe_watching(Descriptor *info, const Record *component) {
    Emitter *emitter = info->emitter;
    const Image *image = emitter->image;
    const char *const fields[] = {"on_change", "on_enter", "on_exit"};
    const SystemBlockList lists[] = {component->handlers, image->entering[component->index],
                                     image->leaving[component->index]};
    for (int i = 0; i < COUNT_OF(fields); i++)
        set_field(info, fields[i],
                  describe_watchers(emitter, format(emitter, "%s_%s", fields[i], component->declared.name), lists[i]));
    set_flag(info, "is_watched", is_watched(image, component));
}

static StringList describe_records(Emitter *emitter, RecordList records) {
    StringList items = {0};
    FOR_EACH(Record *, each, records) {
        const Record *record = *each;
        bool is_component = record->kind == RECORD_COMPONENT;
        Descriptor info = {.emitter = emitter};
        set_field(&info, "type", type_address(emitter, record->type));
        set_field(&info, "size",
                  is_component ? size_of_data(emitter, record->type)
                               : format(emitter, "sizeof(%s)", c_type(emitter, record->type)));
        set_number(&info, "alignment", record->type->alignment);
        set_field(&info, "initial", defaults_address(emitter, record->type));
        int timed_count = 0;
        const Field *first_timed = first_timed_field(record, &timed_count);
        if (first_timed) set_number(&info, "first_timed", number_of(&emitter->image->timed_fields, first_timed));
        set_number(&info, "timed_count", timed_count);
        if (is_component && !emitter->pack) describe_watching(&info, record);
        set_flag(&info, "is_private", record->system);
        if (record->loose) set_field(&info, "loose", loose_number(emitter, record));
        add_descriptor(&items, &info);
    }
    return items;
}

static StringList describe_timed_fields(Emitter *emitter) {
    StringList items = {0};
    FOR_EACH(const void *, each, emitter->image->timed_fields.things) {
        const Field *field = *each;
        Descriptor info = {.emitter = emitter};
        set_field(&info, "record", record_number(emitter, field->owner));
        set_flag(&info, "in_singleton", field->owner->kind == RECORD_SINGLETON);
        set_number(&info, "member", field->index);
        set_field(&info, "offset",
                  format(emitter, "offsetof(%s, %s)", c_type(emitter, field->owner->type),
                         c_member(emitter, field->declared.name)));
        set_field(&info, "size", format(emitter, "sizeof(%s)", c_type(emitter, field->type)));
        add_descriptor(&items, &info);
    }
    return items;
}

static void describe_relations(Descriptor *module) {
    Emitter *emitter = module->emitter;
    StringList items = {0};
    bool cascades = false;
    FOR_EACH(Record *, each, emitter->program->relations) {
        const Record *relation = *each;
        Descriptor info = {.emitter = emitter};
        set_field(&info, "type", type_address(emitter, relation->type));
        if (relation->fields.count)
            set_field(&info, "initial", format(emitter, "&%s", c_constant(emitter, relation->type, NULL)));
        set_flag(&info, "is_single", relation->is_single);
        set_flag(&info, "cascades", relation->cascades);
        add_descriptor(&items, &info);
        cascades |= relation->cascades;
    }
    if (!items.count) return;
    Descriptor table = {.emitter = emitter};
    set_field(&table, "items", add_array(emitter, "tn_relation_info", "relations", items));
    set_number(&table, "count", items.count);
    set_flag(&table, "cascades", cascades);
    set_field(&table, "code", "&tn_relation_functions");
    StringList tables = {0};
    add_descriptor(&tables, &table);
    set_field(module, "relations", add_array(emitter, "tn_relation_table", "relation_table", tables));
}

static StringList describe_types(Emitter *emitter) {
    StringList items = {0};
    for (int i = 0; i < emitter->image->saved_type_count; i++)
        PUSH(emitter->arena, items, type_address(emitter, emitter->image->types.things.items[i]));
    return items;
}

// Adds the array of a filter's or a shape's terms, and puts its name among the others.
static void add_terms(Emitter *emitter, StringList *names, const char *hint, StringList terms) {
    PUSH(emitter->arena, terms, "TN_END");
    const char *name = add_array(emitter, "uint16_t", format(emitter, "%s_%d", hint, names->count), terms);
    PUSH(emitter->arena, *names, name);
}

static StringList describe_filters(Emitter *emitter) {
    StringList names = {0};
    FOR_EACH(const void *, filter, emitter->image->filters.things) {
        StringList terms = {0};
        FOR_EACH(Term, term, ((const Filter *)*filter)->terms) {
            FOR_EACH(Record *, component, term->components) {
                const char *role = component != &LAST(term->components) ? "TN_OR | "
                                   : term->kind == TERM_EXCLUDED        ? "TN_NOT | "
                                                                        : "";
                const char *home = (*component)->is_listed ? "TN_LOOSE | TN_LISTED | "
                                   : (*component)->loose   ? "TN_LOOSE | "
                                                           : "";
                PUSH(emitter->arena, terms, format(emitter, "%s%s%s", role, home, record_number(emitter, *component)));
            }
        }
        add_terms(emitter, &names, "filter", terms);
    }
    return names;
}

static StringList describe_shapes(Emitter *emitter) {
    StringList names = {0};
    FOR_EACH(const void *, shape, emitter->image->shapes.things) {
        StringList terms = {0};
        FOR_EACH(Record *, component, ((const Shape *)*shape)->components)
            PUSH(emitter->arena, terms, record_number(emitter, *component));
        add_terms(emitter, &names, "shape", terms);
    }
    return names;
}

static void describe_strings(Descriptor *module) {
    Emitter *emitter = module->emitter;
    const Numbering *strings = &emitter->image->strings;
    uint32_t count = (uint32_t)strings->things.count - 1; // "" has no slot
    uint32_t size = 1;
    while (size <= count + count / 2) size *= 2;
    int *slots = NEW_ARRAY(emitter->arena, int, size);
    StringList literals = {0};
    for (int i = 0; i < strings->things.count; i++) {
        uint32_t at = tn_hash(strings->things.items[i]) & (size - 1);
        while (slots[at]) at = (at + 1) & (size - 1);
        slots[at] = i;
        PUSH(emitter->arena, literals, strings->things.items[i]);
    }
    StringList numbers = {0};
    for (uint32_t at = 0; at < size; at++) PUSH(emitter->arena, numbers, format(emitter, "%d", slots[at]));
    set_field(module, "strings", add_texts(emitter, "strings", literals));
    set_number(module, "string_count", literals.count);
    if (count <= UINT16_MAX)
        set_table(module, "uint16_t", "narrow_string_slots", "string_slot_count", numbers);
    else
        set_table(module, "uint32_t", "string_slots", "string_slot_count", numbers);
}

// What only compiled code needs. Under `--interpreted` the pack has all this.
static void describe_storage(Descriptor *module) {
    Emitter *emitter = module->emitter;
    set_table(module, "tn_timed_info", "timed", "timed_count", describe_timed_fields(emitter));
    set_table(module, "uint16_t *const", "filters", "filter_count", describe_filters(emitter));
    set_table(module, "uint16_t *const", "shapes", "shape_count", describe_shapes(emitter));
    describe_strings(module);
    describe_lines(module);
    describe_relations(module);
    int set_count = 0;
    FOR_EACH(Record *, component, emitter->program->components) set_count += (*component)->loose != 0;
    set_number(module, "set_count", set_count);
    set_number(module, "temporary_count", emitter->temporary_count);
}

void emit_module(Emitter *emitter) {
    const Program *program = emitter->program;
    Definition *out = emitter->module;
    begin_data(out);
    Descriptor module = {.emitter = emitter};
    set_field(&module, "name", c_string(emitter, program->module));
    if (program->renames) set_field(&module, "renames", c_hash(emitter, program->renames));
    set_table(&module, "tn_record_info", "components", "component_count",
              describe_records(emitter, program->components));
    set_table(&module, "tn_record_info", "singletons", "singleton_count",
              describe_records(emitter, program->singletons));
    set_table(&module, "tn_type *const", "types", "type_count", describe_types(emitter));
    describe_systems(&module);
    describe_rules(&module);
    describe_entries(&module);
    if (!emitter->pack) describe_storage(&module);
    set_field(&module, "externs_size", format(emitter, "sizeof(%s)", public_name(emitter, "externs", "")));
    write_texts(emitter);
    open_block(out, "static const tn_module %s =", out->name);
    FOR_EACH(const char *, field, module.fields) line(out, "%s,", *field);
    close_block(out, ";");
    end_definition(out);
}
