#include "c/module/module.h"

#include <string.h>
#include <tenet/module.h>

#include "c/literals.h"
#include "c/names.h"

static void number_fields_of(Emitter *emitter, RecordList records) {
    FOR_EACH(Record *, record, records) {
        FOR_EACH(Field *, field, (*record)->fields) {
            if (!(*field)->is_timed) continue;
            int *number = NEW(emitter->arena, int);
            *number = emitter->timed_fields.count;
            map_put(emitter->arena, &emitter->timed_numbers, *field, number);
            PUSH(emitter->arena, emitter->timed_fields, *field);
        }
    }
}

void number_timed_fields(Emitter *emitter) {
    number_fields_of(emitter, emitter->program->components);
    number_fields_of(emitter, emitter->program->singletons);
}

static void add_enum(Emitter *emitter, Lines *lines, StringList constants) {
    if (!constants.count) return;
    add_line(emitter->arena, lines, "enum {");
    add_items(emitter->arena, lines, constants);
    add_line(emitter->arena, lines, "};");
}

Lines record_numbers(Emitter *emitter) {
    Lines lines = {0};
    const RecordList kinds[] = {emitter->program->components, emitter->program->singletons};
    for (int i = 0; i < COUNT_OF(kinds); i++) {
        StringList names = {0};
        FOR_EACH(Record *, record, kinds[i]) PUSH(emitter->arena, names, record_number(emitter, *record));
        add_enum(emitter, &lines, names);
    }
    StringList loose = {0};
    FOR_EACH(Record *, record, emitter->program->components)
        PUSH(emitter->arena, loose,
             format(emitter, "%s = %s%d", loose_number(emitter, *record), (*record)->is_listed ? "TN_LISTED | " : "",
                    (*record)->loose));
    add_enum(emitter, &lines, loose);
    return lines;
}

const char *add_array(Schema *schema, const char *type, const char *hint, StringList items) {
    Emitter *emitter = schema->emitter;
    if (!items.count) return "NULL";
    const char *name = private_name(emitter, "%s", hint);
    add_line(emitter->arena, &schema->tables, "static const %s %s[] = {", type, name);
    add_items(emitter->arena, &schema->tables, items);
    add_line(emitter->arena, &schema->tables, "};");
    return name;
}

const char *add_list(Schema *schema, const char *type, const char *hint, StringList items) {
    return format(schema->emitter, "{%s, %d}", add_array(schema, type, hint, items), items.count);
}

void set_number(Schema *schema, const char *field, int value) {
    if (value) add_line(schema->emitter->arena, &schema->fields, ".%s = %d,", field, value);
}

void add_table(Schema *schema, const char *type, const char *field, const char *count_field, StringList items) {
    if (!items.count) return;
    add_line(schema->emitter->arena, &schema->fields, ".%s = %s,", field, add_array(schema, type, field, items));
    set_number(schema, count_field, items.count);
}

static StringList describe_records(Schema *schema, RecordList records) {
    Emitter *emitter = schema->emitter;
    const SystemBlockList *entering = watchers_by_component(emitter, BLOCK_ENTER);
    const SystemBlockList *leaving = watchers_by_component(emitter, BLOCK_EXIT);
    StringList items = {0};
    FOR_EACH(Record *, record, records) {
        const Type *type = (*record)->type;
        int first_timed = 0;
        int timed_count = 0;
        FOR_EACH(Field *, field, (*record)->fields)
            if ((*field)->is_timed && !timed_count++) first_timed = timed_number(emitter, *field);
        bool is_tag = (*record)->kind == RECORD_COMPONENT && !(*record)->fields.count;
        const char *size = is_tag ? "0" : format(emitter, "sizeof(%s)", c_type(emitter, type));
        const char *described = describe_type(schema, type);
        const char *initial = describe_defaults(emitter, type);
        const char *on_change =
            describe_watchers(schema, format(emitter, "on_change_%s", type->name), (*record)->handlers);
        bool is_component = (*record)->kind == RECORD_COMPONENT;
        SystemBlockList enter = is_component ? entering[(*record)->index] : (SystemBlockList){0};
        SystemBlockList exit = is_component ? leaving[(*record)->index] : (SystemBlockList){0};
        const char *on_enter = describe_watchers(schema, format(emitter, "on_enter_%s", type->name), enter);
        const char *on_exit = describe_watchers(schema, format(emitter, "on_exit_%s", type->name), exit);
        bool is_watched = (*record)->handlers.count || enter.count || exit.count;
        PUSH(emitter->arena, items,
             format(emitter, "{%s, %s, %u, %s, %d, %d, %s, %s, %s, %s, %s}", described, size, (unsigned)type->alignment,
                    initial, first_timed, timed_count, on_change, on_enter, on_exit, is_watched ? "true" : "false",
                    is_component ? loose_number(emitter, *record) : "0"));
    }
    return items;
}

static StringList describe_timed_fields(Emitter *emitter) {
    StringList items = {0};
    FOR_EACH(const Field *, field, emitter->timed_fields) {
        const Record *owner = (*field)->owner;
        PUSH(emitter->arena, items,
             format(emitter, "{%s, %s, %d, offsetof(%s, %s), sizeof(%s)}", record_number(emitter, owner),
                    owner->kind == RECORD_SINGLETON ? "true" : "false", (*field)->index, c_type(emitter, owner->type),
                    c_member(emitter, (*field)->declared.name), c_type(emitter, (*field)->type)));
    }
    return items;
}

static StringList describe_lists(Schema *schema, const char *hint, StringList initializers) {
    Emitter *emitter = schema->emitter;
    StringList names = {0};
    for (int i = 0; i < initializers.count; i++) {
        PUSH(emitter->arena, names, private_name(emitter, "%s_%d", hint, i));
        add_line(emitter->arena, &schema->tables, "static const uint16_t %s[] = {%s};", LAST(names),
                 initializers.items[i]);
    }
    return names;
}

static void describe_strings(Schema *schema) {
    Emitter *emitter = schema->emitter;
    StringList texts = emitter->strings.keys;
    uint32_t size = 1;
    while (size <= (uint32_t)texts.count + (uint32_t)texts.count / 2) size *= 2;
    int *slots = NEW_ARRAY(emitter->arena, int, size);
    StringList literals = {0};
    PUSH(emitter->arena, literals, "\"\"");
    for (int i = 0; i < texts.count; i++) {
        uint32_t at = tn_hash(texts.items[i]) & (size - 1);
        while (slots[at]) at = (at + 1) & (size - 1);
        slots[at] = i + 1;
        PUSH(emitter->arena, literals, c_string(emitter, texts.items[i]));
    }
    StringList numbers = {0};
    for (uint32_t at = 0; at < size; at++) PUSH(emitter->arena, numbers, format(emitter, "%d", slots[at]));
    add_table(schema, "char *const", "strings", "string_count", literals);
    add_table(schema, "uint32_t", "string_slots", "string_slot_count", numbers);
}

Lines module_description(Emitter *emitter) {
    const Program *program = emitter->program;
    Schema schema = {.emitter = emitter};
    add_line(emitter->arena, &schema.fields, ".name = %s,", c_string(emitter, program->module));
    add_table(&schema, "tn_record_info", "components", "component_count",
              describe_records(&schema, program->components));
    add_table(&schema, "tn_record_info", "singletons", "singleton_count",
              describe_records(&schema, program->singletons));
    add_table(&schema, "tn_timed_info", "timed", "timed_count", describe_timed_fields(emitter));
    describe_systems(&schema);
    describe_renamed_types(&schema);
    add_table(&schema, "tn_type *const", "types", "type_count", schema.types);
    add_table(&schema, "uint16_t *const", "filters", "filter_count",
              describe_lists(&schema, "filter", emitter->filters.keys));
    add_table(&schema, "uint16_t *const", "shapes", "shape_count",
              describe_lists(&schema, "shape", emitter->shapes.keys));
    describe_rules(&schema);
    describe_strings(&schema);
    int set_count = 0;
    FOR_EACH(Record *, component, program->components) set_count += (*component)->loose != 0;
    set_number(&schema, "set_count", set_count);
    set_number(&schema, "temporary_count", emitter->temporary_count);
    set_number(&schema, "function_count", program->functions.count);
    add_line(emitter->arena, &schema.fields, ".externs_size = sizeof(%s),", public_name(emitter, "externs", ""));

    add_line(emitter->arena, &schema.tables, "static const tn_module %s = {", emitter->module_object);
    add_lines(emitter->arena, &schema.tables, schema.fields);
    add_line(emitter->arena, &schema.tables, "};");
    return schema.tables;
}
