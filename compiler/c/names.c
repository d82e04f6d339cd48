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

const char *private_name(Emitter *emitter, const char *hint) {
    return take_name(emitter, &emitter->taken_names, format(emitter, "%s__%s", emitter->program->module, hint));
}

static const char *const windows_macros[] = {"cdecl", "far", "hyper", "interface", "near", "pascal", "small"};

void note_header_name(Emitter *emitter, const char *name) {
    for (int i = 0; i < COUNT_OF(windows_macros); i++)
        if (strcmp(name, windows_macros[i]) == 0) emitter->windows_macros |= 1U << i;
}

StringList windows_macros_in_header(const Emitter *emitter) {
    StringList names = {0};
    for (int i = 0; i < COUNT_OF(windows_macros); i++)
        if (emitter->windows_macros >> i & 1) PUSH(emitter->arena, names, windows_macros[i]);
    return names;
}

// "i32_x4_x2" for [[i32; 4]; 2], "i32_by_Faction" for a table, and "i32_list4" for [i32; ..4].
static const char *array_stem(Emitter *emitter, const Type *type) {
    if (!element_type(type)) return type->name;
    const char *element = array_stem(emitter, element_type(type));
    if (type->index) return format(emitter, "%s_by_%s", element, type->index->name);
    return format(emitter, "%s_%s%d", element, type_is_list(type) ? "list" : "x", capacity_of(type));
}

const char *c_type(Emitter *emitter, const Type *type) {
    switch (type->kind) {
    case TYPE_ERROR:
    case TYPE_VOID: return "void";
    case TYPE_BOOL: return "bool";
    case TYPE_I8: return "int8_t";
    case TYPE_I16: return "int16_t";
    case TYPE_I32: return "int32_t";
    case TYPE_I64: return "int64_t";
    case TYPE_U8: return "uint8_t";
    case TYPE_U16: return "uint16_t";
    case TYPE_U32: return "uint32_t";
    case TYPE_U64: return "uint64_t";
    case TYPE_F32: return "float";
    case TYPE_F64: return "double";
    case TYPE_STRING: return "tn_string";
    case TYPE_ENTITY: return "tn_entity";
    case TYPE_POINTER: return "void *";
    case TYPE_ENUM:
    case TYPE_RECORD:
    case TYPE_ARRAY: break;
    }
    if (type_is_line(type)) return "tn_line";
    if (type_is_choice(type)) return "tn_choice";
    const char *name = map_get(&emitter->type_names, type);
    return name ? name : public_name(emitter, array_stem(emitter, type), "");
}

const char *c_declare(Emitter *emitter, const Type *type, const char *name) {
    return format(emitter, "%s%s%s", c_type(emitter, type), type->kind == TYPE_POINTER ? "" : " ", name);
}

const char *c_declare_stored(Emitter *emitter, const Type *type, const char *name) {
    for (; type->kind == TYPE_ARRAY; type = type->element) name = format(emitter, "%s[%d]", name, type->length);
    return c_declare(emitter, type, name);
}

const char *result_parameter(Emitter *emitter, const Type *result) {
    return result->kind == TYPE_VOID ? "" : format(emitter, ", %s", c_declare(emitter, result, "*result"));
}

const char *record_number(Emitter *emitter, const Record *record) {
    return format(emitter, "%s__id", c_type(emitter, record->type));
}

const char *loose_number(Emitter *emitter, const Record *component) {
    return format(emitter, "%s__loose", c_type(emitter, component->type));
}
