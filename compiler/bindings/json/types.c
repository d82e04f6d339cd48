// The `types` of the document.
#include <string.h>

#include "bindings/json/writer.h"
#include "sema/fold.h"
#include "sema/layout.h"

typedef struct {
    Arena *arena;
    Numbering types;
    int public_count; // the first of them; the rest are only in systems' variables, which the header lacks
    Map passed;       // those that a function of the header takes or gives by value
} TypeSet;

static void add_type(TypeSet *set, const Type *type) {
    if (type->kind != TYPE_VOID) number_type(set->arena, &set->types, type);
}

static void add_passed_type(TypeSet *set, const Type *type) {
    add_type(set, type);
    map_add(set->arena, &set->passed, type);
}

static void add_records(TypeSet *set, RecordList records) {
    FOR_EACH(Record *, record, records) {
        if ((*record)->system) continue;
        add_type(set, (*record)->type);
        FOR_EACH(Field *, field, (*record)->fields)
            if ((*field)->is_timed) add_passed_type(set, (*field)->type);
    }
}

static TypeSet find_types(Arena *arena, const Image *image) {
    const Program *program = image->program;
    TypeSet set = {.arena = arena};
    FOR_EACH(Enum *, enumeration, program->enums) add_type(&set, (*enumeration)->type);
    add_records(&set, program->structs);
    add_records(&set, program->components);
    add_records(&set, program->singletons);
    add_records(&set, program->relations);
    add_records(&set, program->events);
    FOR_EACH(Constant *, constant, program->constants) add_type(&set, (*constant)->value->type);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) {
        add_passed_type(&set, (*ruleset)->result);
        FOR_EACH(Field *, field, image->rulesets[(*ruleset)->index].query->fields) add_type(&set, (*field)->type);
    }
    FOR_EACH(const HostFunction, host, image->host_functions) {
        add_passed_type(&set, host->function->result);
        FOR_EACH(Field *, field, host->parameters->fields) add_passed_type(&set, (*field)->type);
    }
    FOR_EACH(const Placeholder, placeholder, image->placeholders) add_type(&set, placeholder->type);
    set.public_count = set.types.things.count;
    FOR_EACH(Record *, singleton, program->singletons) add_type(&set, (*singleton)->type);
    return set;
}

void json_put_type(JsonWriter *writer, json_t *parent, const char *key, const Type *type) {
    bool is_none = !type || type->kind == TYPE_VOID;
    json_put_text(writer, parent, key, is_none ? NULL : type_is_line(type) ? writer->line_name : type->name);
}

static void put_size(JsonWriter *writer, json_t *object, const Type *type) {
    // A record of parameters has no padding at its end until C lays it out.
    json_put_integer(writer, object, "size", (int64_t)round_up(type->size, type->alignment));
    json_put_integer(writer, object, "alignment", type->alignment);
}

json_t *json_put_layout(JsonWriter *writer, json_t *object, const Record *record) {
    put_size(writer, object, record->type);
    json_t *fields = json_put(writer, object, "fields", json_array());
    FOR_EACH(Field *, each, record->fields) {
        const Field *field = *each;
        json_t *item = json_add_declared(writer, fields, &field->declared);
        json_put_text(writer, item, "c_name", c_member(writer->c, field->declared.name));
        json_put_type(writer, item, "type", field->type);
        json_put_integer(writer, item, "offset", field->offset);
        json_put_constant(writer, item, "default",
                          field->initial ? field->initial
                                         : default_value(writer->c->context, field->type, field->declared.span));
        json_put_bool(writer, item, "timed", field->is_timed);
        json_put_bool(writer, item, "transient", field->is_transient);
    }
    return fields;
}

static const char *kind_word(const Type *type) {
    if (type->kind == TYPE_ENUM) return "enum";
    if (type->kind == TYPE_ARRAY) return "array";
    if (type->kind != TYPE_RECORD) return type->name;
    switch (type->record->form) {
    case FORM_LINE: return "line";
    case FORM_LIST: return "list";
    case FORM_CHOICE: return "choice";
    case FORM_DECLARED: break;
    }
    return record_kind_word(type->record->kind);
}

static void put_enum_values(JsonWriter *writer, json_t *object, const Enum *enumeration) {
    json_t *functions = json_put(writer, object, "c_functions", json_object());
    json_put_text(writer, functions, "name", public_name(writer->c, enumeration->declared.name, "_name"));
    json_t *values = json_put(writer, object, "values", json_array());
    FOR_EACH(Declared, value, enumeration->values) {
        json_t *item = json_add_declared(writer, values, value);
        json_put_text(writer, item, "c_name", constant_name(writer->c, enumeration->declared.name, value->name));
        json_put_integer(writer, item, "value", value - enumeration->values.items);
    }
}

static bool is_in_header(const TypeSet *set, const Type *type) {
    if (type->kind == TYPE_ARRAY) return map_get(&set->passed, type) != NULL;
    if (type->kind != TYPE_RECORD || type_is_line(type) || type_is_choice(type)) return true;
    return number_of(&set->types, type) < set->public_count;
}

static void put_type(JsonWriter *writer, json_t *types, const TypeSet *set, const Type *type) {
    const Declared *declared = declaration_of(type);
    json_t *object = json_put(writer, types, NULL, json_object());
    json_put_type(writer, object, "name", type);
    json_put_text(writer, object, "doc", declared && declared->doc ? declared->doc : "");
    json_put_text(writer, object, "c_name", is_in_header(set, type) ? c_type(writer->c, type) : NULL);
    json_put_text(writer, object, "kind", kind_word(type));
    if (type->record && !type_is_line(type))
        json_put_layout(writer, object, type->record);
    else
        put_size(writer, object, type);
    if (type->enumeration) put_enum_values(writer, object, type->enumeration);
    if (!element_type(type)) return;
    json_put_type(writer, object, "element", element_type(type));
    json_put_integer(writer, object, "length", capacity_of(type));
    json_put_type(writer, object, "index", type->index);
}

void json_put_types(JsonWriter *writer, json_t *root) {
    TypeSet set = find_types(writer->arena, writer->image);
    writer->line_name = "line";
    FOR_EACH(const void *, each, set.types.things) {
        const Type *type = *each;
        if (!type_is_line(type) && strcmp(type->name, "line") == 0) writer->line_name = "tn_line";
    }
    json_t *types = json_put(writer, root, "types", json_array());
    FOR_EACH(const void *, type, set.types.things) put_type(writer, types, &set, *type);
}
