// The tn_types that reflection, saving and `print` go by.
#include <ctype.h>

#include "c/module/descriptor.h"

const char *defaults_address(Emitter *emitter, const Type *type) {
    return c_initializer(emitter, type, NULL) ? format(emitter, "&%s", c_constant(emitter, type, NULL)) : NULL;
}

const char *size_of_data(Emitter *emitter, const Type *type) {
    return type->record && !type->record->fields.count ? NULL : format(emitter, "sizeof(%s)", c_type(emitter, type));
}

static StringList describe_members(Emitter *emitter, const Type *type) {
    StringList members = {0};
    if (type->enumeration)
        FOR_EACH(Declared, value, type->enumeration->values) add_name_info(emitter, &members, value);
    if (!type->record) return members;
    FOR_EACH(Field *, each, type->record->fields) {
        const Field *field = *each;
        Descriptor member = {.emitter = emitter};
        set_names(&member, &field->declared);
        set_field(&member, "type", type_address(emitter, field->type));
        set_field(&member, "offset",
                  format(emitter, "offsetof(%s, %s)", c_type(emitter, type), c_member(emitter, field->declared.name)));
        set_flag(&member, "is_timed", field->is_timed);
        set_flag(&member, "is_transient", field->is_transient);
        add_descriptor(&members, &member);
    }
    return members;
}

// A tn_kind is named after the word for its kind of type.
static const char *c_kind(Emitter *emitter, const Type *type) {
    const char *word = type->element                     ? "array"
                       : type_is_list(type)              ? "list"
                       : kind_of(type) == TN_KIND_RECORD ? "record"
                       : type->enumeration               ? "enum"
                                                         : type->name;
    char *name = arena_format(emitter->arena, "tn_kind_%s", word);
    for (char *c = name; *c; c++) *c = (char)toupper((unsigned char)*c);
    return name;
}

static void write_type(Definition *out, const Type *type, const char *stem) {
    Emitter *emitter = out->emitter;
    const Declared *declared = declaration_of(type);
    begin_data(out);
    StringList members = describe_members(emitter, type);
    Descriptor info = {.emitter = emitter};
    set_field(&info, "kind", c_kind(emitter, type));
    set_names(&info, declared ? declared : &(Declared){.name = type->name});
    set_field(&info, "size", size_of_data(emitter, type));
    set_number(&info, "count", type->element ? type->length : members.count);
    set_field(&info, "members", add_array(emitter, "tn_member", format(emitter, "%s_members", stem), members));
    if (type->element) set_field(&info, "element", type_address(emitter, type->element));
    if (type->index) set_field(&info, "index", type_address(emitter, type->index));
    set_flag(&info, "is_choice", type_is_choice(type));
    int number = number_of(&emitter->image->types, type);
    if (number < emitter->image->saved_type_count) set_number(&info, "number", number);
    if (type->alignment > 8) set_number(&info, "over_alignment", type->alignment);
    add_initialized(out, format(emitter, "static const tn_type %s", out->name), info.fields);
    end_definition(out);
}

const char *type_address(Emitter *emitter, const Type *type) {
    Definition *definition = map_get(&emitter->types, type);
    if (!definition) {
        const char *stem = element_type(type) ? "array" : type->name;
        definition = new_definition(emitter, "%s_type", stem);
        map_put(emitter->arena, &emitter->types, type, definition);
        write_type(definition, type, stem);
    }
    return format(emitter, "&%s", use(definition));
}
