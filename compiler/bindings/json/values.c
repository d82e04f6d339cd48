// Adds texts, numbers and the program's constants to the document.
#include <inttypes.h>
#include <math.h>

#include "bindings/json/writer.h"
#include "sema/fold.h"
#include "syntax/literal.h"

json_t *json_put(JsonWriter *writer, json_t *parent, const char *key, json_t *value) {
    if (key ? json_object_set_new(parent, key, value) : json_array_append_new(parent, value))
        longjmp(*writer->arena->on_exhausted, 1);
    return value;
}

void json_put_text(JsonWriter *writer, json_t *parent, const char *key, const char *text) {
    json_put(writer, parent, key, text ? json_string(as_utf8(writer->arena, text)) : json_null());
}

void json_put_integer(JsonWriter *writer, json_t *parent, const char *key, int64_t number) {
    json_put(writer, parent, key, json_integer(number));
}

void json_put_bool(JsonWriter *writer, json_t *parent, const char *key, bool truth) {
    json_put(writer, parent, key, json_boolean(truth));
}

json_t *json_add_declared(JsonWriter *writer, json_t *array, const Declared *declared) {
    json_t *object = json_put(writer, array, NULL, json_object());
    json_put_text(writer, object, "name", declared->name);
    json_put_text(writer, object, "doc", declared->doc ? declared->doc : "");
    return object;
}

static json_t *json_float(double real) {
    if (isfinite(real)) return json_real(real);
    return json_string(isnan(real) ? "nan" : real < 0 ? "-inf" : "inf");
}

// Many readers keep every number in a double, so a 64-bit integer is a string.
static json_t *json_scalar(Arena *arena, const Type *type, Scalar scalar) {
    if (type->kind == TYPE_I64) return json_string(arena_format(arena, "%" PRId64, (int64_t)scalar.bits));
    if (type->kind == TYPE_U64) return json_string(arena_format(arena, "%" PRIu64, scalar.bits));
    if (type_is_integer(type)) return json_integer((int64_t)scalar.bits);
    if (type_is_float(type)) return json_float(scalar.real);
    if (type->kind == TYPE_BOOL) return json_boolean(scalar.bits);
    if (type->kind == TYPE_STRING) return json_string(as_utf8(arena, scalar.text ? scalar.text : ""));
    if (type->kind == TYPE_ENUM) return json_string(type->enumeration->values.items[scalar.bits].name);
    return json_null(); // an entity or a pointer can only be `none`
}

static void fill_line(JsonWriter *writer, json_t *object, const Expr *constant) {
    const char *id = constant->operands.count ? constant->operands.items[LINE_ID]->scalar.text : "";
    json_put_text(writer, object, "id", id);
    json_t *values = json_put(writer, object, "values", json_array());
    for (int i = LINE_FIRST_VALUE; i < constant->operands.count; i++)
        json_put_constant(writer, values, NULL, constant->operands.items[i]);
}

static void fill_list(JsonWriter *writer, json_t *array, const Expr *constant) {
    if (!constant->operands.count) return;
    const Expr *items = constant->operands.items[LIST_ITEMS];
    for (uint64_t i = 0; i < constant->operands.items[LIST_COUNT]->scalar.bits; i++)
        json_put_constant(writer, array, NULL,
                          items->operands.count ? items->operands.items[i]
                                                : default_value(writer->c->context, items->type->element, items->span));
}

void json_put_constant(JsonWriter *writer, json_t *parent, const char *key, const Expr *constant) {
    const Type *type = constant->type;
    if (!type_is_compound(type)) {
        json_put(writer, parent, key, json_scalar(writer->arena, type, constant->scalar));
    } else if (type_is_line(type)) {
        fill_line(writer, json_put(writer, parent, key, json_object()), constant);
    } else if (type_is_list(type)) {
        fill_list(writer, json_put(writer, parent, key, json_array()), constant);
    } else {
        json_t *whole = json_put(writer, parent, key, type->record ? json_object() : json_array());
        for (int i = 0; i < constant->operands.count; i++)
            json_put_constant(writer, whole,
                              type->record ? type->record->fields.items[constant->slots[i]]->declared.name : NULL,
                              constant->operands.items[i]);
    }
}
