// Values as text, for `print` and for a failed `expect`.
#include "c/expr.h"
#include "c/literals.h"
#include "c/names.h"

void emit_write_text(Routine *routine, const char *text) {
    line(routine, "tn_write(w, %s);", c_string(routine->emitter, text));
}

static void write_array(Routine *routine, Value array) {
    const char *i = fresh_name(routine, "i");
    line(routine, "for (int %s = 0; %s < %d; %s++) {", i, i, array.type->length, i);
    line(routine, "tn_write(w, %s ? \", \" : \"[\");", i);
    emit_write(routine, (Value){.type = array.type->element, .text = format(routine->emitter, "%s[%s]", array.text, i)},
               true);
    line(routine, "}");
    emit_write_text(routine, "]");
}

void emit_write(Routine *routine, Value value, bool quotes_strings) {
    Emitter *emitter = routine->emitter;
    const Type *type = value.type;
    const char *text = bare(emitter, value.text);
    switch (type->kind) {
    case TYPE_BOOL: line(routine, "tn_write(w, %s ? \"true\" : \"false\");", value.text); break;
    case TYPE_F32:
    case TYPE_F64:
    case TYPE_ENTITY: line(routine, "tn_write_%s(w, %s);", type->name, text); break;
    case TYPE_STRING:
        line(routine, quotes_strings ? "tn_write_quoted(w, %s);" : "tn_write(w, tn_text(w, %s));", text);
        break;
    case TYPE_POINTER: line(routine, "tn_write(w, %s ? \"pointer\" : \"none\");", value.text); break;
    case TYPE_ENUM: line(routine, "tn_write(w, %s(%s));", public_name(emitter, type->name, "_name"), text); break;
    case TYPE_ARRAY: write_array(routine, value); break;
    case TYPE_RECORD:
        line(routine, "%s(w, &%s);",
             want(emitter, (Wanted){WANTED_WRITER, type->record, format(emitter, "write_%s", type->name)}), value.text);
        break;
    default: line(routine, "tn_write_%s(w, %s);", type_is_signed(type) ? "signed" : "unsigned", text);
    }
}

void emit_record_writer(Emitter *emitter, const Record *record, const char *name) {
    Routine *routine =
        routine_begin(emitter, "static void %s(tn_world *w, const %s *value)", name, c_type(emitter, record->type));
    add_line(emitter->arena, &emitter->declarations, "%s;", routine->signature);
    emit_write_text(routine, record->declared.name);
    FOR_EACH(Field *, field, record->fields) {
        const char *field_name = (*field)->declared.name;
        emit_write_text(routine, format(emitter, "%s%s: ", (*field)->index ? ", " : "(", field_name));
        emit_write(routine,
                   (Value){.type = (*field)->type, .text = member_of(routine, (Value){.pointer = "value"}, field_name)},
                   true);
    }
    if (record->fields.count) emit_write_text(routine, ")");
    routine_end(routine);
}
