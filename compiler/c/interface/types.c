// The header's types and constants.
#include <math.h>

#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/module/module.h"
#include "c/names.h"

Definition *emit_name_table(Emitter *emitter, const char *stem, const char *type, const char *value, StringList names,
                            int first) {
    Definition *table = names.count ? new_definition(emitter, "%s_names", stem) : NULL;
    if (table) {
        begin_data(table);
        StringList starts = {0};
        FOR_EACH(const char *, text, names) PUSH(emitter->arena, starts, c_text_start(emitter, *text));
        add_initialized(table, format(emitter, "static const uint32_t %s[]", table->name), starts);
        end_definition(table);
    }
    Definition *out =
        seldom(begin_public(emitter, "const char *%s(%s %s)", public_name(emitter, stem, "_name"), type, value));
    const char *place = first ? format(emitter, "%s - %d", value, first) : value;
    if (table)
        line(out, "return (uint32_t)%s < %d ? %s + %s[%s] : \"\";", place, names.count, c_texts(emitter), use(table),
             place);
    else
        line(out, "return \"\";");
    end_definition(out);
    return table;
}

static void emit_enum(Emitter *emitter, const Enum *enumeration) {
    const char *name = enumeration->declared.name;
    const char *type = c_type(emitter, enumeration->type);
    StringList names = {0};
    begin_section(emitter, "enum", &enumeration->declared);
    line(emitter->header, "typedef uint%u_t %s;", (unsigned)enumeration->type->size * 8, type);
    open_block(emitter->header, "enum");
    FOR_EACH(Declared, value, enumeration->values) {
        add_doc(emitter->header, value->doc);
        line(emitter->header, "%s,", constant_name(emitter, name, value->name));
        PUSH(emitter->arena, names, value->name);
    }
    close_block(emitter->header, ";");
    emit_name_table(emitter, name, type, "value", names, 0);
}

static void add_struct(Definition *out, const Record *record) {
    Emitter *emitter = out->emitter;
    const char *type = c_type(emitter, record->type);
    bool is_aligned = record->wanted_alignment && record->wanted_alignment >= record->type->alignment;
    open_block(out, "typedef struct %s%s",
               is_aligned ? format(emitter, "TN_ALIGNED(%u) ", (unsigned)record->wanted_alignment) : "", type);
    FOR_EACH(Field *, field, record->stored) {
        add_doc(out, (*field)->declared.doc);
        line(out, "%s;", c_declare_stored(emitter, (*field)->type, c_member(emitter, (*field)->declared.name)));
    }
    if (!record->fields.count) line(out, "char tn_unused; /* C has no empty structs */");
    close_block(out, format(emitter, " %s;", type));
}

void emit_public_record(Emitter *emitter, const Record *record, const char *stem) {
    add_struct(emitter->header, record);
    if ((record->kind == RECORD_COMPONENT || record->kind == RECORD_RELATION) && !record->fields.count) return;
    Definition *out =
        begin_public(emitter, "%s %s(void)", c_type(emitter, record->type), public_name(emitter, stem, "_default"));
    line(out, "return %s;", c_constant(emitter, record->type, NULL));
    end_definition(out);
}

// Only the lists that the host can meet are in the header.
static void emit_record(Emitter *emitter, const Record *record, const Map *public_lists) {
    if (map_get(public_lists, record->type)) {
        begin_section(emitter, "a list,", &record->declared);
        add_struct(emitter->header, record);
        return;
    }
    if (record->system || record->form == FORM_LIST) {
        add_struct(emitter->private_types, record);
        return;
    }
    begin_section(emitter, record_kind_word(record->kind), &record->declared);
    emit_public_record(emitter, record, record->declared.name);
}

static void add_enum(Definition *out, StringList constants) {
    if (!constants.count) return;
    open_block(out, "enum");
    add_items(out, constants);
    close_block(out, ";");
}

// The constants that number components, singletons and relations, and say where each component is kept.
static void emit_record_numbers(Emitter *emitter) {
    StringList components = {0};
    StringList singletons = {0};
    StringList loose = {0};
    FOR_EACH(Record *, record, emitter->program->components) {
        PUSH(emitter->arena, components, record_number(emitter, *record));
        PUSH(emitter->arena, loose,
             format(emitter, "%s = %s%d", loose_number(emitter, *record), (*record)->is_listed ? "TN_LISTED | " : "",
                    (*record)->loose));
    }
    FOR_EACH(Record *, record, emitter->program->singletons)
        PUSH(emitter->arena, singletons, record_number(emitter, *record));
    StringList relations = {0};
    FOR_EACH(Record *, record, emitter->program->relations)
        PUSH(emitter->arena, relations, record_number(emitter, *record));
    add_enum(emitter->private_types, relations);
    add_enum(emitter->private_types, components);
    add_enum(emitter->private_types, singletons);
    add_enum(emitter->private_types, loose);
}

static Map find_public_types(Emitter *emitter) {
    Map types = {0};
    FOR_EACH(Function *, function, emitter->program->functions) {
        if (!(*function)->is_export && !(*function)->is_extern) continue;
        map_add(emitter->arena, &types, (*function)->result);
        FOR_EACH(Local *, parameter, (*function)->parameters) map_add(emitter->arena, &types, (*parameter)->type);
    }
    FOR_EACH(Ruleset *, ruleset, emitter->program->rulesets) map_add(emitter->arena, &types, (*ruleset)->result);
    FOR_EACH(const void *, field, emitter->image->timed_fields.things)
        map_add(emitter->arena, &types, ((const Field *)*field)->type);
    FOR_EACH(Record *, relation, emitter->program->relations)
        FOR_EACH(Field *, field, (*relation)->fields)
            if ((*field)->is_timed) map_add(emitter->arena, &types, (*field)->type);
    return types;
}

static void add_lists_in(Emitter *emitter, Map *lists, const Type *type) {
    for (; type; type = element_type(type))
        if (type_is_list(type)) map_add(emitter->arena, lists, type);
}

static Map find_public_lists(Emitter *emitter) {
    const Program *program = emitter->program;
    Map passed = find_public_types(emitter);
    Map lists = {0};
    FOR_EACH(const Type *, type, program->compound_types) {
        const Record *record = (*type)->record;
        if (map_get(&passed, *type)) add_lists_in(emitter, &lists, *type);
        if (record && record->form == FORM_DECLARED && !record->system)
            FOR_EACH(Field *, field, record->fields) add_lists_in(emitter, &lists, (*field)->type);
    }
    FOR_EACH(Constant *, constant, program->constants) add_lists_in(emitter, &lists, (*constant)->value->type);
    FOR_EACH(Ruleset *, ruleset, program->rulesets)
        FOR_EACH(Local *, fact, (*ruleset)->facts) add_lists_in(emitter, &lists, (*fact)->type);
    return lists;
}

// Only the arrays that the host passes or gets are in the header, so that a new local variable does not change it.
static void emit_arrays(Emitter *emitter) {
    Map public_types = find_public_types(emitter);
    FOR_EACH(const Type *, type, emitter->program->compound_types) {
        if ((*type)->kind != TYPE_ARRAY) continue;
        bool is_public = map_get(&public_types, *type);
        if (is_public) blank_line(emitter->header);
        line(is_public ? emitter->header : emitter->private_types, "typedef struct { %s; } %s; /* %s, as a value */",
             c_declare_stored(emitter, *type, "items"), c_type(emitter, *type), (*type)->name);
    }
}

static void emit_constant(Emitter *emitter, const Constant *constant) {
    const Type *type = constant->value->type;
    const char *name = constant_name(emitter, constant->declared.name, NULL);
    add_doc(emitter->header, constant->declared.doc);
    if (!type_is_compound(type)) {
        line(emitter->header, "#define %s %s", name,
             c_operand(emitter, c_scalar(emitter, type, constant->value->scalar), C_ATOM));
        emitter->header_needs_math |= type_is_float(type) && !isfinite(constant->value->scalar.real);
        return;
    }
    const char *declaration = c_declare_stored(emitter, type, format(emitter, "const %s", name));
    const char *initializer = c_initializer(emitter, type, constant->value);
    line(emitter->header, "TN_API extern %s;", declaration);
    Definition *out = new_public_definition(emitter);
    begin_data(out);
    line(out, "%s = %s;", declaration, initializer ? initializer : "{0}");
    end_definition(out);
}

void emit_types(Emitter *emitter) {
    const Program *program = emitter->program;
    emit_record_numbers(emitter);
    FOR_EACH(Enum *, enumeration, program->enums) emit_enum(emitter, *enumeration);
    Map public_lists = find_public_lists(emitter);
    FOR_EACH(const Type *, type, program->compound_types)
        if ((*type)->kind == TYPE_RECORD) emit_record(emitter, (*type)->record, &public_lists);
    emit_arrays(emitter);
    FOR_EACH(const HostFunction, host, emitter->image->host_functions) {
        const Type *type = host->parameters->type;
        map_put(emitter->arena, &emitter->type_names, type, private_name(emitter, type->name));
        add_struct(emitter->private_types, host->parameters);
    }
    if (program->constants.count) blank_line(emitter->header);
    FOR_EACH(Constant *, constant, program->constants) emit_constant(emitter, *constant);
}
