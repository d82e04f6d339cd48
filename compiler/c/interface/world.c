// The host's way to events, systems, prefabs and queries.
#include "c/code.h"
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/names.h"
#include "c/systems.h"

// The host's own event may lie in the world's storage, which the handlers write.
static void copy_event(Routine *routine, const Record *event) {
    line(routine, "%s copy = %s;", c_type(routine->emitter, event->type), event->fields.count ? "*event" : "{0}");
}

// Takes any send. `call` names the host's function.
static void emit_full_send(Routine *routine, const Record *event, const char *call) {
    Emitter *emitter = routine->emitter;
    if (event->fields.count) {
        line(routine, "if (!w) return TN_BAD_ARGUMENT;");
        line(routine, "if (!event) return tn_refuse(w, TN_BAD_ARGUMENT, %s, \"the event is NULL\");", call);
    }
    copy_event(routine, event);
    line(routine, "tn_call call;");
    line(routine, "tn_status sent = tn_call_begin(w, &%s, %s, true, &call);", emitter->module_object, call);
    line(routine, "if (sent != TN_OK) return sent;");
    line(routine, "if (target && !tn_is_alive(w, target)) {");
    line(routine, "sent = tn_not_alive(w, %s);", call);
    line(routine, "%s", event->is_recursive ? format(emitter, "} else if (tn_nest(w, %s)) {", call) : "} else {");
    line(routine, "if (!%s(w, target, &copy)) sent = TN_CANCELLED;", event_names(emitter, event)->send);
    if (event->is_recursive) line(routine, "tn_unnest(w);");
    if (event->fields.count) line(routine, "*event = copy;");
    line(routine, "}");
    end_call_with(routine, "call", "sent");
}

static void emit_send(Emitter *emitter, const Record *event) {
    const char *name = public_name(emitter, event->declared.name, "_send");
    const char *parameters = format(emitter, "tn_world *w, tn_entity target%s", event_parameter(emitter, event, ""));
    const char *call = c_string(emitter, name);
    if (event->effects & ~(Effects)(EFFECT_READS | EFFECT_WRITES)) {
        emit_full_send(begin_public(emitter, "tn_status %s(%s)", name, parameters), event, call);
        return;
    }
    const char *full = private_name(emitter, "%s_send_fully", event->declared.name);
    emit_full_send(routine_begin(emitter, "static TN_APART tn_status %s(%s)", full, parameters), event, call);

    // Handlers that only read and write can neither queue, fault nor call out, so the world need not be marked busy.
    bool has_fields = event->fields.count;
    Routine *routine = begin_public(emitter, "tn_status %s(%s)", name, parameters);
    line(routine, "if (%s!tn_is_idle(w, &%s) || tn_has_listeners(w, %d) || !tn_is_alive(w, target)) {",
         has_fields ? "!event || " : "", emitter->module_object, event->index);
    line(routine, "return %s(w, target%s);", full, has_fields ? ", event" : "");
    line(routine, "}");
    copy_event(routine, event);
    line(routine, "bool went_through = %s(w, target, &copy);", event_names(emitter, event)->handle);
    if (has_fields) line(routine, "*event = copy;");
    if (may_take_temporaries(emitter)) line(routine, "if (tn_out_of_memory(w)) return TN_NO_MEMORY;");
    line(routine, "return went_through ? TN_OK : TN_CANCELLED;");
    routine_end(routine);
}

static void emit_event(Emitter *emitter, const Record *event) {
    const char *name = event->declared.name;
    const char *listener = public_name(emitter, name, "_listener");
    const char *parameters = format(emitter, ", tn_entity target%s", event_parameter(emitter, event, "const "));
    const char *arguments = format(emitter, "%d, target, %s", event->index, event->fields.count ? "event" : "NULL");
    begin_section(emitter, "sending", &(Declared){.name = name});
    emit_send(emitter, event);
    forward(emitter, public_name(emitter, name, "_post"), parameters, "tn_host_post",
            format(emitter, "%s, NULL", arguments));
    forward(emitter, public_name(emitter, name, "_post_after"), format(emitter, "%s, double seconds", parameters),
            "tn_host_post", format(emitter, "%s, &seconds", arguments));

    header_line(emitter, "typedef tn_status %s(tn_world *w, tn_entity target%s, void *user);", listener,
                event_parameter(emitter, event, ""));
    forward(emitter, public_name(emitter, name, "_listen"),
            format(emitter, ", int32_t priority, %s *listener, void *user", listener), "tn_host_listen",
            format(emitter, "%d, priority, (tn_any_listener *)listener, user", event->index));
    forward(emitter, public_name(emitter, name, "_unlisten"), format(emitter, ", %s *listener, void *user", listener),
            "tn_host_unlisten", format(emitter, "%d, (tn_any_listener *)listener, user", event->index));
}

static void emit_system(Emitter *emitter, const System *system) {
    begin_section(emitter, "system", &system->declared);
    Routine *routine = begin_public(emitter, "tn_status %s(tn_world *w, bool on)",
                                    public_name(emitter, system->declared.name, "_enable"));
    line(routine, "tn_status status = tn_admit(w, &%s, __func__);", emitter->module_object);
    line(routine, "if (status == TN_OK) tn_system_enable(w, %d, on);", system->index);
    line(routine, "return status;");
    routine_end(routine);
}

static void emit_prefab(Emitter *emitter, const Prefab *prefab, int number) {
    const char *name = prefab->declared.name;
    begin_section(emitter, "prefab", &prefab->declared);
    Routine *routine = begin_public(emitter, "tn_entity %s(tn_world *w)", public_name(emitter, name, "_spawn"));
    line(routine, "return tn_host_spawn(w, &%s, __func__, %d);", emitter->module_object, number);
    routine_end(routine);
    forward(emitter, public_name(emitter, name, "_spawn_many"), ", int32_t count, tn_entity *spawned",
            "tn_host_spawn_many", format(emitter, "%d, count, spawned", number));
}

// Gives the call that moves `it` to its next batch.
static const char *next_batch(Emitter *emitter, const Query *query, RecordList columns) {
    if (is_always_exact(query->filter)) return "tn_iteration_next(&it->tn_state, __func__)";
    const char *passes = private_name(emitter, "%s_passes", query->declared.name);
    Routine *routine = routine_begin(emitter, "static inline bool %s(const tn_world *w, tn_entity entity)", passes);
    line(routine, "return %s;", bare(emitter, emit_candidate_test(routine, "entity", query->filter, false)));
    routine_end(routine);
    const char *home = columns.count ? loose_number(emitter, columns.items[0]) : "0";
    FOR_EACH(Record *, column, columns)
        if ((*column)->loose != columns.items[0]->loose) home = "UINT32_MAX";
    return format(emitter, "tn_iteration_next_passing(&it->tn_state, __func__, %s, %s)", passes, home);
}

static void emit_query(Emitter *emitter, const Query *query) {
    const char *name = query->declared.name;
    const char *type = public_name(emitter, name, "");
    RecordList columns = filter_columns(emitter, query->filter);
    begin_section(emitter, "query", &query->declared);
    header_line(emitter, "typedef struct %s {", type);
    header_line(emitter, "int32_t count; /* of this batch: the length of each array */");
    header_line(emitter, "const tn_entity *entities;");
    FOR_EACH(Record *, column, columns)
        header_line(emitter, "%s *%s;", c_type(emitter, (*column)->type), c_member(emitter, (*column)->declared.name));
    header_line(emitter, "tn_iteration tn_state;");
    header_line(emitter, "} %s;", type);

    Routine *routine = begin_public(emitter, "%s %s(tn_world *w)", type, public_name(emitter, name, "_begin"));
    line(routine, "%s it = {0};", type);
    line(routine, "it.tn_state = tn_iteration_begin(w, &%s, __func__, %s);", emitter->module_object,
         filter_number(emitter, query->filter));
    line(routine, "return it;");
    routine_end(routine);

    const char *next = next_batch(emitter, query, columns);
    routine = begin_public(emitter, "bool %s(%s *it)", public_name(emitter, name, "_next"), type);
    line(routine, "if (!it) return false;");
    line(routine, "it->count = 0;");
    line(routine, "if (!%s) return false;", next);
    line(routine, "it->count = (int32_t)it->tn_state.cursor.count;");
    line(routine, "it->entities = it->tn_state.cursor.entities;");
    FOR_EACH(Record *, column, columns)
        line(routine, "it->%s = TN_COLUMN(%s, it->tn_state.world, it->tn_state.cursor);",
             c_member(emitter, (*column)->declared.name), c_type(emitter, (*column)->type));
    line(routine, "return true;");
    routine_end(routine);

    header_line(emitter, "/* For leaving before `_next` has given false. */");
    routine = begin_public(emitter, "tn_status %s(%s *it)", public_name(emitter, name, "_end"), type);
    line(routine, "return it ? tn_iteration_end(&it->tn_state, __func__) : TN_BAD_ARGUMENT;");
    routine_end(routine);
}

void emit_world_interface(Emitter *emitter) {
    const Program *program = emitter->program;
    FOR_EACH(Record *, event, program->events) emit_event(emitter, *event);
    FOR_EACH(System *, system, program->systems) emit_system(emitter, *system);
    const Prefab **prefabs = prefabs_by_name(emitter);
    for (int i = 0; i < program->prefabs.count; i++) emit_prefab(emitter, prefabs[i], i);
    FOR_EACH(Query *, query, program->queries) emit_query(emitter, *query);
}
