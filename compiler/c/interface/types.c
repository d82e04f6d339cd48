// The header's types and constants.
#include <math.h>

#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/names.h"

void emit_name_table(Emitter *emitter, const char *name, const char *type, const char *value, StringList names,
                     int first) {
    Routine *routine = begin_public(emitter, "const char *%s(%s %s)", name, type, value);
    StringList literals = {0};
    for (int i = 0; i < first; i++) PUSH(emitter->arena, literals, "\"\"");
    FOR_EACH(const char *, text, names) PUSH(emitter->arena, literals, c_string(emitter, *text));
    line(routine, "static const char *const names[] = {");
    add_items(emitter->arena, &routine->lines, literals);
    line(routine, "};");
    line(routine, "return (uint32_t)%s < %d ? names[%s] : \"\";", value, literals.count, value);
    routine_end(routine);
}

static void emit_enum(Emitter *emitter, const Enum *enumeration) {
    const char *name = enumeration->declared.name;
    const char *type = c_type(emitter, enumeration->type);
    StringList names = {0};
    begin_section(emitter, "enum", &enumeration->declared);
    header_line(emitter, "typedef uint%u_t %s;", (unsigned)enumeration->type->size * 8, type);
    header_line(emitter, "enum {");
    FOR_EACH(Declared, value, enumeration->values) {
        add_doc(emitter, &emitter->header, value->doc);
        header_line(emitter, "%s,", constant_name(emitter, name, value->name));
        PUSH(emitter->arena, names, value->name);
    }
    header_line(emitter, "};");
    emit_name_table(emitter, public_name(emitter, name, "_name"), type, "value", names, 0);
}

static void add_struct(Emitter *emitter, Lines *lines, const Record *record) {
    const char *type = c_type(emitter, record->type);
    bool is_aligned = record->wanted_alignment && record->wanted_alignment >= record->type->alignment;
    add_line(emitter->arena, lines, "typedef struct %s%s {",
             is_aligned ? format(emitter, "TN_ALIGNED(%u) ", (unsigned)record->wanted_alignment) : "", type);
    FOR_EACH(Field *, field, record->stored) {
        add_doc(emitter, lines, (*field)->declared.doc);
        add_line(emitter->arena, lines, "%s;",
                 c_declare_stored(emitter, (*field)->type, c_member(emitter, (*field)->declared.name)));
    }
    if (!record->fields.count) add_line(emitter->arena, lines, "char tn_unused; /* C has no empty structs */");
    add_line(emitter->arena, lines, "} %s;", type);
}

static void emit_record(Emitter *emitter, const Record *record) {
    if (record->system) {
        add_struct(emitter, &emitter->private_types, record);
        return;
    }
    const char *type = c_type(emitter, record->type);
    begin_section(emitter, record_kind_word(record->kind), &record->declared);
    add_struct(emitter, &emitter->header, record);
    if (record->kind == RECORD_COMPONENT && !record->fields.count) return;

    Routine *routine =
        begin_public(emitter, "%s %s(void)", type, public_name(emitter, record->declared.name, "_default"));
    line(routine, "return %s;", c_constant(emitter, record->type, NULL));
    routine_end(routine);
}

static void note_public(Emitter *emitter, Map *public_types, const Type *type) {
    map_put(emitter->arena, public_types, type, type);
}

static Map find_public_types(Emitter *emitter) {
    Map types = {0};
    FOR_EACH(Function *, function, emitter->program->functions) {
        if (!(*function)->is_export && !(*function)->is_extern) continue;
        note_public(emitter, &types, (*function)->result);
        FOR_EACH(Local *, parameter, (*function)->parameters) note_public(emitter, &types, (*parameter)->type);
    }
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) note_public(emitter, &types, (*ruleset)->result);
    FOR_EACH(const Field *, field, emitter->timed_fields) note_public(emitter, &types, (*field)->type);
    return types;
}

// Only the arrays that the host passes or gets are in the header, so that a new local variable does not change it.
static void emit_arrays(Emitter *emitter) {
    Map public_types = find_public_types(emitter);
    FOR_EACH(const Type *, type, emitter->program->compound_types) {
        if ((*type)->kind != TYPE_ARRAY) continue;
        bool is_public = map_get(&public_types, *type);
        if (is_public) blank_line(emitter);
        add_line(emitter->arena, is_public ? &emitter->header : &emitter->private_types,
                 "typedef struct { %s; } %s; /* %s, as a value */", c_declare_stored(emitter, *type, "items"),
                 c_type(emitter, *type), (*type)->name);
    }
}

static void emit_constant(Emitter *emitter, const Constant *constant) {
    const Type *type = constant->value->type;
    const char *name = constant_name(emitter, constant->declared.name, NULL);
    add_doc(emitter, &emitter->header, constant->declared.doc);
    if (type->kind < TYPE_RECORD) {
        header_line(emitter, "#define %s %s", name, c_constant(emitter, type, constant->value));
        emitter->header_needs_math |= type_is_float(type) && !isfinite(constant->value->scalar.real);
        return;
    }
    const char *declaration = c_declare_stored(emitter, type, format(emitter, "const %s", name));
    const char *initializer = c_initializer(emitter, type, constant->value);
    header_line(emitter, "TN_API extern %s;", declaration);
    add_line(emitter->arena, &emitter->declarations, "%s = %s;", declaration, initializer ? initializer : "{0}");
}

void emit_types(Emitter *emitter) {
    const Program *program = emitter->program;
    FOR_EACH(Enum *, enumeration, program->enums) emit_enum(emitter, *enumeration);
    FOR_EACH(const Type *, type, program->compound_types)
        if ((*type)->kind == TYPE_RECORD) emit_record(emitter, (*type)->record);
    emit_arrays(emitter);
    if (program->constants.count) blank_line(emitter);
    FOR_EACH(Constant *, constant, program->constants) emit_constant(emitter, *constant);
}
