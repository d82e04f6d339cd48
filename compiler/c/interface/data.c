// The host's way to components, singletons and relations.

#include "c/interface/interface.h"
#include "c/names.h"

// `slowly` is the runtime's function for any world, and `quickly` the value in one that runs this code.
static void reader(Emitter *emitter, const char *declaration, const Record *record, const char *slowly,
                   const char *quickly) {
    bool is_component = record->kind == RECORD_COMPONENT;
    Definition *out = begin_public(emitter, "%s(tn_world *w%s)", declaration, is_component ? ", tn_entity entity" : "");
    const char *which = format(emitter, "%s%s", is_component ? "entity, " : "", record_number(emitter, record));
    if (!compiled_unless(out, format(emitter, "!tn_serves(w, &%s)", use(emitter->module)),
                         host_call(emitter, slowly, which)))
        return;
    line(out, "return %s(%s, w%s);", quickly, c_type(emitter, record->type), is_component ? ", entity" : "");
    end_definition(out);
}

static void emit_timed_fields(Emitter *emitter, const Record *record) {
    const char *parameter = record->kind == RECORD_COMPONENT ? ", tn_entity entity" : "";
    const char *entity = record->kind == RECORD_COMPONENT ? "entity" : "TN_NONE";
    FOR_EACH(Field *, field, record->fields) {
        if (!(*field)->is_timed) continue;
        const char *stem = format(emitter, "%s_%s", record->declared.name, (*field)->declared.name);
        Definition *out = begin_public(emitter, "tn_status %s(tn_world *w%s, %s, double seconds)",
                                       public_name(emitter, stem, "_set_for"), parameter,
                                       c_declare(emitter, (*field)->type, "value"));
        out->attributes = "TN_RARE "; // so that it is not padded
        line(out, "return tn_host_set_for(w, %s, &value, seconds, &%s, %s);", entity, use(emitter->module),
             c_handle(emitter, *field));
        end_definition(out);
        out = begin_public(emitter, "double %s(tn_world *w%s)", public_name(emitter, stem, "_remaining"), parameter);
        out->attributes = "TN_RARE ";
        line(out, "return tn_host_remaining(w, %s, &%s, %s);", entity, use(emitter->module), c_handle(emitter, *field));
        end_definition(out);
    }
}

// `action` is "set" or "remove". `value` is the last argument of tn_host_set, or NULL.
static void emit_change(Emitter *emitter, const Record *record, const char *suffix, const char *action,
                        const char *value) {
    int timed_count = 0;
    const char *type = c_type(emitter, record->type);
    bool takes_value = value && record->fields.count;
    Definition *out = begin_public(emitter, "tn_status %s(tn_world *w, tn_entity entity%s)",
                                   public_name(emitter, record->declared.name, suffix),
                                   takes_value ? format(emitter, ", const %s *value", type) : "");
    const char *argument = value ? format(emitter, ", %s", value) : "";
    const char *size = record->fields.count ? format(emitter, "sizeof(%s)", type) : "0";
    if (!emitter->pack && record->loose && !is_watched(emitter->image, record) &&
        !first_timed_field(record, &timed_count))
        line(out, "if (tn_try_%s(w, &%s, entity, %s%s, %s)) return TN_OK;", action, use(emitter->module),
             loose_number(emitter, record), argument, size);
    line(out, "return tn_host_%s(w, &%s, __func__, entity, %s%s);", action, use(emitter->module),
         record_number(emitter, record), argument);
    end_definition(out);
}

static void emit_component(Emitter *emitter, const Record *record) {
    static const char entity[] = ", tn_entity entity";
    const char *name = record->declared.name;
    const char *type = c_type(emitter, record->type);
    const char *which = format(emitter, "entity, %s", record_number(emitter, record));
    if (record->fields.count) {
        emit_change(emitter, record, "_set", "set", "value");
        reader(emitter, format(emitter, "%s *%s", type, public_name(emitter, name, "_get")), record, "tn_host_get",
               "TN_FIND");
        forward(emitter, public_name(emitter, name, "_changed"), entity, "tn_host_changed", which);
    } else {
        emit_change(emitter, record, "_add", "set", "NULL");
    }
    reader(emitter, format(emitter, "bool %s", public_name(emitter, name, "_has")), record, "tn_host_has", "TN_HAS");
    emit_change(emitter, record, "_remove", "remove", NULL);
    emit_timed_fields(emitter, record);
}

static void emit_singleton(Emitter *emitter, const Record *record) {
    const char *type = c_type(emitter, record->type);
    reader(emitter, format(emitter, "%s *%s", type, public_name(emitter, record->declared.name, "_get")), record,
           "tn_host_singleton", "TN_SINGLETON");
    emit_timed_fields(emitter, record);
}

// Defines a function of a relation as one call of the runtime, whose first argument is the relation's handle.
static void link_function(Emitter *emitter, const Record *relation, const char *result, const char *name,
                          const char *parameters, const char *function, const char *arguments) {
    Definition *out = begin_public(emitter, "%s%s(tn_world *w, %s)", result,
                                   public_name(emitter, relation->declared.name, name), parameters);
    line(out, "return %s;",
         host_call(emitter, function, format(emitter, "%s, %s", c_handle(emitter, relation), arguments)));
    end_definition(out);
}

static void emit_relation(Emitter *emitter, const Record *relation) {
    static const char ends[] = "tn_entity source, tn_entity target";
    const char *type = c_type(emitter, relation->type);
    if (relation->fields.count) {
        link_function(emitter, relation, "tn_status ", "_set", format(emitter, "%s, const %s *value", ends, type),
                      "tn_host_link", "source, target, value");
        link_function(emitter, relation, format(emitter, "%s *", type), "_get", ends, "tn_host_get_link",
                      "source, target");
    } else {
        link_function(emitter, relation, "tn_status ", "_add", ends, "tn_host_link", "source, target, NULL");
    }
    link_function(emitter, relation, "bool ", "_has", ends, "tn_host_is_linked", "source, target");
    link_function(emitter, relation, "tn_status ", "_remove", ends, "tn_host_unlink", "source, target");
    link_function(emitter, relation, "int32_t ", "_targets", "tn_entity source, tn_entity *targets, int32_t capacity",
                  "tn_host_list_links", "TN_FROM, source, targets, capacity");
    link_function(emitter, relation, "int32_t ", "_sources", "tn_entity target, tn_entity *sources, int32_t capacity",
                  "tn_host_list_links", "TN_TO, target, sources, capacity");
    FOR_EACH(Field *, field, relation->fields) {
        if (!(*field)->is_timed) continue;
        const char *name = (*field)->declared.name;
        const char *which = format(emitter, "%d /* %s */, source, target", (*field)->index, name);
        link_function(emitter, relation, "tn_status ", format(emitter, "_%s_set_for", name),
                      format(emitter, "%s, %s, double seconds", ends, c_declare(emitter, (*field)->type, "value")),
                      "tn_host_link_for", format(emitter, "%s, &value, seconds", which));
        link_function(emitter, relation, "double ", format(emitter, "_%s_remaining", name), ends,
                      "tn_host_link_remaining", which);
    }
}

void emit_data_interface(Emitter *emitter) {
    FOR_EACH(Record *, relation, emitter->program->relations) {
        begin_section(emitter, "links of", &(Declared){.name = (*relation)->declared.name});
        emit_relation(emitter, *relation);
    }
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
