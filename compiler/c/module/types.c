// The tn_types that reflection and saving go by.
#include <string.h>

#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"

const char *c_former_names(Emitter *emitter, const Declared *declared) {
    if (!declared || !declared->was.count) return "NULL";
    Text names = {.arena = emitter->arena};
    FOR_EACH(Name, name, declared->was) text_add_bytes(&names, name->text, strlen(name->text) + 1);
    return c_bytes(emitter, names.bytes, names.length);
}

static StringList describe_members(Schema *schema, const Type *type) {
    Emitter *emitter = schema->emitter;
    StringList members = {0};
    if (type->kind == TYPE_ENUM)
        FOR_EACH(Declared, value, type->enumeration->values)
            PUSH(emitter->arena, members,
                 format(emitter, "{%s, %s, NULL, 0, false, false}", c_string(emitter, value->name),
                        c_former_names(emitter, value)));
    if (type->kind != TYPE_RECORD) return members;
    FOR_EACH(Field *, field, type->record->fields) {
        const Declared *declared = &(*field)->declared;
        const char *field_type = describe_type(schema, (*field)->type);
        PUSH(emitter->arena, members,
             format(emitter, "{%s, %s, %s, offsetof(%s, %s), %s, %s}", c_string(emitter, declared->name),
                    c_former_names(emitter, declared), field_type, c_type(emitter, type),
                    c_member(emitter, declared->name), (*field)->is_timed ? "true" : "false",
                    (*field)->is_transient ? "true" : "false"));
    }
    return members;
}

const char *describe_type(Schema *schema, const Type *type) {
    static const char *const kinds[] = {
        [TYPE_BOOL] = "BOOL",     [TYPE_I8] = "I8",           [TYPE_I16] = "I16",   [TYPE_I32] = "I32",
        [TYPE_I64] = "I64",       [TYPE_U8] = "U8",           [TYPE_U16] = "U16",   [TYPE_U32] = "U32",
        [TYPE_U64] = "U64",       [TYPE_F32] = "F32",         [TYPE_F64] = "F64",   [TYPE_STRING] = "STRING",
        [TYPE_ENTITY] = "ENTITY", [TYPE_POINTER] = "POINTER", [TYPE_ENUM] = "ENUM", [TYPE_RECORD] = "RECORD",
        [TYPE_ARRAY] = "ARRAY"};
    Emitter *emitter = schema->emitter;
    const char *address = map_get(&schema->type_addresses, type);
    if (address) return address;

    bool is_array = type->kind == TYPE_ARRAY;
    const char *stem = is_array ? "array" : type->name;
    const char *element = is_array ? describe_type(schema, type->element) : "NULL";
    StringList members = describe_members(schema, type);
    const char *table = add_array(schema, "tn_member", format(emitter, "%s_members", stem), members);
    const Declared *declared = type->kind == TYPE_RECORD ? &type->record->declared
                               : type->kind == TYPE_ENUM ? &type->enumeration->declared
                                                         : NULL;
    const char *size =
        type->kind == TYPE_RECORD && !members.count ? "0" : format(emitter, "sizeof(%s)", c_type(emitter, type));
    const char *name = private_name(emitter, "%s_type", stem);
    add_line(emitter->arena, &schema->tables, "static const tn_type %s = {TN_KIND_%s, %s, %s, %s, %d, %s, %s, %d};",
             name, kinds[type->kind], c_string(emitter, type->name), c_former_names(emitter, declared), size,
             is_array ? type->length : members.count, table, element, schema->types.count);
    address = format(emitter, "&%s", name);
    map_put(emitter->arena, &schema->type_addresses, type, address);
    PUSH(emitter->arena, schema->types, address);
    return address;
}

void describe_renamed_types(Schema *schema) {
    const Program *program = schema->emitter->program;
    FOR_EACH(Enum *, enumeration, program->enums)
        if ((*enumeration)->declared.was.count) describe_type(schema, (*enumeration)->type);
    FOR_EACH(Record *, record, program->structs)
        if ((*record)->declared.was.count) describe_type(schema, (*record)->type);
}

const char *describe_defaults(Emitter *emitter, const Type *type) {
    return c_initializer(emitter, type, NULL) ? format(emitter, "&%s", c_constant(emitter, type, NULL)) : "NULL";
}
