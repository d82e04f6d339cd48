#include "c/names.h"

#include <string.h>

static const char *unreserved(Emitter *emitter, const char *name) {
    return is_reserved_in_c(name) ? format(emitter, "%s_", name) : name;
}

const char *c_member(Emitter *emitter, const char *name) {
    const char *member = map_get(&emitter->members, name);
    if (!member) {
        member = unreserved(emitter, name);
        map_put(emitter->arena, &emitter->members, name, member);
    }
    return member;
}

const char *public_name(Emitter *emitter, const char *name, const char *suffix) {
    return c_member(emitter,
                    intern(emitter->context, format(emitter, "%s_%s%s", emitter->program->module, name, suffix)));
}

const char *constant_name(Emitter *emitter, const char *name, const char *value) {
    char *text =
        arena_format(emitter->arena, "%s_%s%s%s", emitter->program->module, name, value ? "_" : "", value ? value : "");
    for (size_t i = strlen(emitter->program->module); i-- > 0;)
        if (text[i] >= 'a' && text[i] <= 'z') text[i] = (char)(text[i] - 'a' + 'A');
    return c_member(emitter, intern(emitter->context, text));
}

const char *take_name(Emitter *emitter, Map *taken, const char *hint) {
    const char *name = intern(emitter->context, hint);
    int *uses = map_get(taken, name);
    while (map_get(taken, name)) name = intern(emitter->context, format(emitter, "%s_%d", hint, 1 + ++*uses));
    map_put(emitter->arena, taken, name, NEW(emitter->arena, int));
    return name;
}

const char *private_name(Emitter *emitter, const char *format, ...) {
    Text hint = {.arena = emitter->arena};
    text_format(&hint, "%s__", emitter->program->module);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&hint, format, arguments);
    va_end(arguments);
    return take_name(emitter, &emitter->taken_names, text_string(&hint));
}

// "i32_x4_x2" for [[i32; 4]; 2].
static const char *array_stem(Emitter *emitter, const Type *type) {
    if (type->kind != TYPE_ARRAY) return type->name;
    return format(emitter, "%s_x%d", array_stem(emitter, type->element), type->length);
}

const char *c_type(Emitter *emitter, const Type *type) {
    static const char *const basic[] = {
        [TYPE_ERROR] = "void",   [TYPE_VOID] = "void",        [TYPE_BOOL] = "bool",        [TYPE_I8] = "int8_t",
        [TYPE_I16] = "int16_t",  [TYPE_I32] = "int32_t",      [TYPE_I64] = "int64_t",      [TYPE_U8] = "uint8_t",
        [TYPE_U16] = "uint16_t", [TYPE_U32] = "uint32_t",     [TYPE_U64] = "uint64_t",     [TYPE_F32] = "float",
        [TYPE_F64] = "double",   [TYPE_STRING] = "tn_string", [TYPE_ENTITY] = "tn_entity", [TYPE_POINTER] = "void *"};
    if (type->kind <= TYPE_POINTER) return basic[type->kind];
    return public_name(emitter, array_stem(emitter, type), "");
}

const char *c_declare(Emitter *emitter, const Type *type, const char *name) {
    return format(emitter, "%s%s%s", c_type(emitter, type), type->kind == TYPE_POINTER ? "" : " ", name);
}

const char *c_declare_stored(Emitter *emitter, const Type *type, const char *name) {
    for (; type->kind == TYPE_ARRAY; type = type->element) name = format(emitter, "%s[%d]", name, type->length);
    return c_declare(emitter, type, name);
}

const char *record_number(Emitter *emitter, const Record *record) {
    return format(emitter, "%s__id", c_type(emitter, record->type));
}

const char *loose_number(Emitter *emitter, const Record *component) {
    return format(emitter, "%s__loose", c_type(emitter, component->type));
}
