// Constants and defaults. A string's number depends on the build, so a value that holds one is made in a world.
#include <inttypes.h>
#include <math.h>

#include "bindings/csharp/writer.h"
#include "sema/scalar_text.h"

const char *cs_literal(Writer *writer, const Type *type, Scalar scalar) {
    if (type->kind == TYPE_STRING) return cs_string(writer, scalar.text);
    if (type->enumeration)
        return cs_format(writer, "$.%s.%s", cs_type(writer, type), host_type(writer, type)->members[scalar.bits]);
    if (type->kind != TYPE_BOOL && !type_is_number(type)) return NULL;
    if (!type_is_float(type)) return scalar_text(writer->arena, scalar, type);
    if (isfinite(scalar.real))
        return cs_format(writer, "%s%s", scalar_text(writer->arena, scalar, type), type->kind == TYPE_F32 ? "f" : "d");
    const char *infinity = scalar.real < 0 ? "NegativeInfinity" : "PositiveInfinity";
    return cs_format(writer, "%s.%s", cs_type(writer, type), isnan(scalar.real) ? "NaN" : infinity);
}

// The constant of each field, or NULL for its type's default.
static const Expr **field_values(Writer *writer, const Record *record, const Expr *constant) {
    const Expr **values = NEW_ARRAY(writer->arena, const Expr *, record->fields.count + 1);
    FOR_EACH(Field *, field, record->fields) values[(*field)->index] = (*field)->initial;
    for (int i = 0; constant && i < constant->operands.count; i++)
        values[constant->slots[i]] = constant->operands.items[i];
    return values;
}

const char *record_value(Writer *writer, const Type *type, const Expr *constant, bool *needs_world) {
    const Expr **values = field_values(writer, type->record, constant);
    const HostType *host = host_type(writer, type);
    StringList items = {0};
    for (int i = 0; i < type->record->fields.count; i++) {
        const char *value = cs_value(writer, type->record->fields.items[i]->type, values[i], needs_world);
        if (value) PUSH(writer->arena, items, cs_format(writer, "%s = %s", host->members[i], value));
    }
    return items.count ? cs_format(writer, "new %s { %s }", host->name, cs_join(writer, items)) : NULL;
}

static const char *line_value(Writer *writer, const Type *type, const Expr *constant, bool *needs_world) {
    const Expr **values = field_values(writer, type->record, constant);
    const char *id = cs_value(writer, basic_type(TYPE_STRING), values[LINE_ID], needs_world);
    if (!id) return NULL;
    StringList parts = {0};
    PUSH(writer->arena, parts, id);
    for (int i = LINE_SIGNATURE; i < type->record->fields.count; i++) {
        const Expr *value = values[i];
        if (value && value->type->kind == TYPE_STRING)
            PUSH(writer->arena, parts, cs_format(writer, "world.Intern(%s).Id", cs_string(writer, value->scalar.text)));
        else
            PUSH(writer->arena, parts, cs_format(writer, "%" PRIu64, value ? bits_in_line(value) : 0));
    }
    return cs_format(writer, "$$Line.FromParts(%s)", cs_join(writer, parts));
}

static const char *choice_value(Writer *writer, const Type *type, const Expr *constant, bool *needs_world) {
    const Expr **values = field_values(writer, type->record, constant);
    if (!values[CHOICE_RULE] || !values[CHOICE_KEY]) return NULL;
    const char *title =
        line_value(writer, type->record->fields.items[CHOICE_TITLE]->type, values[CHOICE_TITLE], needs_world);
    return cs_format(writer, "$$Choice.FromParts(%" PRIu64 ", %s, %" PRIu64 ")", values[CHOICE_RULE]->scalar.bits,
                     title ? title : "default", values[CHOICE_KEY]->scalar.bits);
}

// The first `count` of an array's elements, as a value of `type`.
static const char *elements_value(Writer *writer, const Type *type, const Expr *array, int count, bool *needs_world) {
    StringList items = {0};
    for (int i = 0; i < count; i++) {
        const Expr *element = array && array->operands.count ? array->operands.items[i] : NULL;
        const char *value = cs_value(writer, element_type(type), element, needs_world);
        if (!value) value = cs_literal(writer, element_type(type), (Scalar){0});
        if (!value || *value == '"') value = cs_format(writer, "default(%s)", cs_type(writer, element_type(type)));
        PUSH(writer->arena, items, value);
    }
    return count ? cs_format(writer, "$.%s.Of(%s)", cs_type(writer, type), cs_join(writer, items)) : NULL;
}

const char *cs_value(Writer *writer, const Type *type, const Expr *constant, bool *needs_world) {
    bool is_default = !constant || !constant->operands.count;
    if (type_is_choice(type)) return choice_value(writer, type, constant, needs_world);
    if (type_is_line(type)) return line_value(writer, type, constant, needs_world);
    if (type_is_list(type)) {
        const Expr **parts = field_values(writer, type->record, constant);
        int count = parts[LIST_COUNT] ? (int)parts[LIST_COUNT]->scalar.bits : 0;
        return elements_value(writer, type, parts[LIST_ITEMS], count, needs_world);
    }
    if (type->kind == TYPE_ARRAY) {
        if (!is_default) return elements_value(writer, type, constant, type->length, needs_world);
        const char *element = cs_value(writer, type->element, NULL, needs_world);
        return element ? cs_format(writer, "$.%s.Filled(%s)", cs_type(writer, type), element) : NULL;
    }
    if (type->kind == TYPE_RECORD) {
        if (!is_default) return record_value(writer, type, constant, needs_world);
        const HostType *host = host_type(writer, type);
        *needs_world |= host->needs_world;
        if (!host->initializer) return NULL;
        return cs_format(writer, "$.%s.%s", host->name, host->needs_world ? "DefaultIn(world)" : "Default");
    }
    if (!constant) return NULL;
    if (type->kind != TYPE_STRING) return constant->scalar.bits ? cs_literal(writer, type, constant->scalar) : NULL;
    if (!constant->scalar.text || !*constant->scalar.text) return NULL;
    *needs_world = true;
    return cs_format(writer, "world.Intern(%s)", cs_string(writer, constant->scalar.text));
}

static const char *default_argument(Writer *writer, const Field *field, bool takes_text) {
    // A record's field may always be left out, but a function's parameter only if it has a default.
    bool needs_world = false;
    if (!takes_text && !cs_value(writer, field->type, field->initial, &needs_world)) {
        const char *zero = field->type->kind == TYPE_STRING ? NULL : cs_literal(writer, field->type, (Scalar){0});
        return zero ? zero : "default";
    }
    if (!field->initial || (field->type->kind == TYPE_STRING && !takes_text)) return NULL;
    if (field->type->kind == TYPE_ENTITY || field->type->kind == TYPE_POINTER) return "default";
    return cs_literal(writer, field->type, field->initial->scalar);
}

const char *parameter_list(Writer *writer, const Type *record, bool takes_text, int least_required) {
    FieldList fields = record->record->fields;
    int required = fields.count;
    while (required > least_required && default_argument(writer, fields.items[required - 1], takes_text)) required--;
    StringList items = {0};
    for (int i = 0; i < fields.count; i++) {
        const Type *type = fields.items[i]->type;
        const char *item = cs_format(writer, "%s %s",
                                     takes_text && type->kind == TYPE_STRING ? "string" : parameter_type(writer, type),
                                     parameter_name(writer, host_type(writer, record)->members[i]));
        if (i >= required)
            item = cs_format(writer, "%s = %s", item, default_argument(writer, fields.items[i], takes_text));
        PUSH(writer->arena, items, item);
    }
    return cs_join(writer, items);
}

void write_constants(Writer *writer) {
    if (!writer->program->constants.count) return;
    const char *owner = claim_type(writer, "Constants");
    Map scope = new_scope(writer, owner, "");
    cs_begin(writer, "The program's constants, as they were when this file was generated.");
    cs_open(writer, "public static class %s", owner);
    FOR_EACH(Constant *, each, writer->program->constants) {
        const Expr *constant = (*each)->value;
        const char *name = claim_member(writer, &scope, pascal_case(writer, (*each)->declared.name));
        const char *type = cs_type(writer, constant->type);
        const char *literal = cs_literal(writer, constant->type, constant->scalar);
        cs_begin(writer, (*each)->declared.doc);
        if (literal) {
            cs_line(writer, "public const %s %s = %s;", constant->type->kind == TYPE_STRING ? "string" : type, name,
                    literal);
            continue;
        }
        bool needs_world = false;
        const char *value = cs_value(writer, constant->type, constant, &needs_world);
        if (needs_world)
            cs_line(writer, "public static %s %s($World world) => %s;", type, name, value);
        else
            cs_line(writer, "public static %s %s { get; } = %s;", type, name, value ? value : "default");
    }
    cs_close(writer);
}
