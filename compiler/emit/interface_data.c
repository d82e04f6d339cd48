// The host's way to components and singletons.
#include "emit/interface.h"
#include "emit/names.h"

static void reader(Emitter *emitter, const char *declaration, const char *parameters, const char *value,
                   const char *otherwise) {
    Routine *routine = begin_public(emitter, "%s(tn_world *w%s)", declaration, parameters);
    line(routine, "if (!tn_may_read(w, &%s, __func__)) return %s;", emitter->module_object, otherwise);
    line(routine, "return %s;", value);
    routine_end(routine);
}

static void emit_timed_fields(Emitter *emitter, const Record *record) {
    const char *parameter = record->kind == RECORD_COMPONENT ? ", tn_entity entity" : "";
    const char *entity = record->kind == RECORD_COMPONENT ? "entity" : "TN_NONE";
    FOR_EACH(Field *, field, record->fields) {
        if (!(*field)->is_timed) continue;
        const char *stem = format(emitter, "%s_%s", record->declared.name, (*field)->declared.name);
        int number = timed_number(emitter, *field);
        forward(emitter, public_name(emitter, stem, "_set_for"),
                format(emitter, "%s, %s, double seconds", parameter, c_declare(emitter, (*field)->type, "value")),
                "tn_host_set_for", format(emitter, "%s, %d, &value, seconds", entity, number));
        reader(emitter, format(emitter, "double %s", public_name(emitter, stem, "_remaining")), parameter,
               format(emitter, "tn_remaining(w, %s, %d)", entity, number), "0");
    }
}

static void emit_component(Emitter *emitter, const Record *record) {
    static const char entity[] = ", tn_entity entity";
    const char *name = record->declared.name;
    const char *type = c_type(emitter, record->type);
    const char *which = format(emitter, "entity, %s", record_number(emitter, record));
    if (record->fields.count) {
        forward(emitter, public_name(emitter, name, "_set"), format(emitter, "%s, const %s *value", entity, type),
                "tn_host_set", format(emitter, "%s, value", which));
        reader(emitter, format(emitter, "%s *%s", type, public_name(emitter, name, "_get")), entity,
               format(emitter, "TN_FIND(%s, w, entity)", type), "NULL");
        forward(emitter, public_name(emitter, name, "_changed"), entity, "tn_host_changed", which);
    } else {
        forward(emitter, public_name(emitter, name, "_add"), entity, "tn_host_set", format(emitter, "%s, NULL", which));
    }
    reader(emitter, format(emitter, "bool %s", public_name(emitter, name, "_has")), entity,
           format(emitter, "TN_HAS(%s, w, entity)", type), "false");
    forward(emitter, public_name(emitter, name, "_remove"), entity, "tn_host_remove", which);
    emit_timed_fields(emitter, record);
}

static void emit_singleton(Emitter *emitter, const Record *record) {
    const char *type = c_type(emitter, record->type);
    reader(emitter, format(emitter, "%s *%s", type, public_name(emitter, record->declared.name, "_get")), "",
           format(emitter, "TN_SINGLETON(%s, w)", type), "NULL");
    emit_timed_fields(emitter, record);
}

void emit_data_interface(Emitter *emitter) {
    FOR_EACH(Record *, record, emitter->program->components) {
        begin_section(emitter, "entities with", &(Declared){.name = (*record)->declared.name});
        emit_component(emitter, *record);
    }
    FOR_EACH(Record *, record, emitter->program->singletons) {
        if ((*record)->system) continue;
        begin_section(emitter, "the world's", &(Declared){.name = (*record)->declared.name});
        emit_singleton(emitter, *record);
    }
}
