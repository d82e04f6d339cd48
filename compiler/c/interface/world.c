// The host's way to events, systems, prefabs and queries.
#include "c/interface/interface.h"
#include "c/literals.h"
#include "c/names.h"
#include "sema/filter.h"

// ", game_Damage *event", or nothing.
static const char *event_parameter(Emitter *emitter, const Record *event, const char *qualifier) {
    return event->fields.count ? format(emitter, ", %s%s *event", qualifier, c_type(emitter, event->type)) : "";
}

// The host's own event may lie in the world's storage, which the handlers write.
static void copy_event(Definition *out, const Record *event) {
    line(out, "%s copy = %s;", c_type(out->emitter, event->type), event->fields.count ? "*event" : "{0}");
}

// Takes any send. `name` is that of the host's function.
static void emit_full_send(Definition *out, const Record *event, const char *name) {
    Emitter *emitter = out->emitter;
    const char *call = c_string(emitter, name);
    if (event->fields.count) {
        line(out, "if (!w) return TN_BAD_ARGUMENT;");
        line(out, "if (!event) return tn_refuse(w, TN_BAD_ARGUMENT, %s, \"the event is NULL\");", call);
    }
    copy_event(out, event);
    line(out, "tn_call call;");
    line(out, "tn_status sent = tn_call_begin(w, &%s, %s, true, &call);", use(emitter->module), call);
    line(out, "if (sent != TN_OK) return sent;");
    open_block(out, "if (target && !tn_is_alive(w, target))");
    line(out, "sent = tn_not_alive(w, %s);", call);
    continue_block(out, "else%s", event->is_recursive ? format(emitter, " if (tn_nest(w, %s))", call) : "");
    line(out, "if (!%s(w, target, &copy)) sent = TN_CANCELLED;", use(emitter->events[event->index].send));
    if (event->is_recursive) line(out, "tn_unnest(w);");
    if (event->fields.count) line(out, "*event = copy;");
    close_block(out, "");
    end_call_with(out, "call", "sent");
}

static void emit_send(Emitter *emitter, const Record *event) {
    const char *name = public_name(emitter, event->declared.name, "_send");
    const char *parameters = format(emitter, "tn_world *w, tn_entity target%s", event_parameter(emitter, event, ""));
    if (event->effects & ~(Effects)(EFFECT_READS | EFFECT_WRITES)) {
        emit_full_send(begin_public(emitter, "tn_status %s(%s)", name, parameters), event, name);
        return;
    }
    Definition *full = new_definition(emitter, "%s_send_fully", event->declared.name);
    emitter->events[event->index].full_send = full;
    full->attributes = "TN_APART ";
    begin_function(full, "tn_status %s(%s)", full->name, parameters);
    emit_full_send(full, event, name);

    // Handlers that only read and write can neither queue, fault nor call out, so the world need not be marked busy.
    bool has_fields = event->fields.count;
    Definition *out = begin_public(emitter, "tn_status %s(%s)", name, parameters);
    open_block(out, "if (%s!tn_is_idle(w, &%s) || tn_has_listeners(w, %d) || !tn_is_alive(w, target))",
               has_fields ? "!event || " : "", use(emitter->module), event->index);
    line(out, "return %s(w, target%s);", use(full), has_fields ? ", event" : "");
    close_block(out, "");
    copy_event(out, event);
    line(out, "bool went_through = %s(w, target, &copy);", use(emitter->events[event->index].handle));
    if (has_fields) line(out, "*event = copy;");
    if (emitter->temporary_count) line(out, "if (tn_out_of_memory(w)) return TN_NO_MEMORY;");
    line(out, "return went_through ? TN_OK : TN_CANCELLED;");
    end_definition(out);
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

    line(emitter->header, "typedef tn_status %s(tn_world *w, tn_entity target%s, void *user);", listener,
         event_parameter(emitter, event, ""));
    forward(emitter, public_name(emitter, name, "_listen"),
            format(emitter, ", int32_t priority, %s *listener, void *user", listener), "tn_host_listen",
            format(emitter, "%d, priority, (tn_any_listener *)listener, user, true", event->index));
    forward(emitter, public_name(emitter, name, "_unlisten"), format(emitter, ", %s *listener, void *user", listener),
            "tn_host_unlisten", format(emitter, "%d, (tn_any_listener *)listener, user", event->index));
}

static void emit_system(Emitter *emitter, const System *system) {
    begin_section(emitter, "system", &system->declared);
    Definition *out = begin_public(emitter, "tn_status %s(tn_world *w, bool on)",
                                   public_name(emitter, system->declared.name, "_enable"));
    line(out, "tn_status status = tn_admit(w, &%s, __func__);", use(emitter->module));
    line(out, "if (status == TN_OK) tn_system_enable(w, %d, on);", system->index);
    line(out, "return status;");
    end_definition(out);
}

static void emit_prefab(Emitter *emitter, const Prefab *prefab, int number) {
    const char *name = prefab->declared.name;
    begin_section(emitter, "prefab", &prefab->declared);
    Definition *out = begin_public(emitter, "tn_entity %s(tn_world *w)", public_name(emitter, name, "_spawn"));
    line(out, "return tn_host_spawn(w, &%s, __func__, %d);", use(emitter->module), number);
    end_definition(out);
    forward(emitter, public_name(emitter, name, "_spawn_many"), ", int32_t count, tn_entity *spawned",
            "tn_host_spawn_many", format(emitter, "%d, count, spawned", number));
}

// Gives the call that moves `it` to its next batch.
static const char *next_batch(Emitter *emitter, const Query *query, RecordList columns) {
    if (is_always_exact(query->filter)) return "tn_iteration_next(&it->tn_state, __func__)";
    Definition *passes = new_definition(emitter, "%s_passes", query->declared.name);
    passes->is_inline = true;
    begin_function(passes, "bool %s(const tn_world *w, tn_entity entity)", passes->name);
    line(passes, "return %s;", c_candidate_passes(emitter, "entity", query->filter, false).text);
    end_definition(passes);
    const char *home = columns.count ? loose_number(emitter, columns.items[0]) : "0";
    FOR_EACH(Record *, column, columns)
        if ((*column)->loose != columns.items[0]->loose) home = "UINT32_MAX";
    return format(emitter, "tn_iteration_next_passing(&it->tn_state, __func__, %s, %s)", use(passes), home);
}

static void emit_query(Emitter *emitter, const Query *query) {
    const char *name = query->declared.name;
    const char *type = public_name(emitter, name, "");
    RecordList columns = filter_columns(emitter->arena, query->filter);
    begin_section(emitter, "query", &query->declared);
    open_block(emitter->header, "typedef struct %s", type);
    line(emitter->header, "int32_t count; /* of this batch: the length of each array */");
    line(emitter->header, "const tn_entity *entities;");
    FOR_EACH(Record *, column, columns)
        line(emitter->header, "%s *%s;", c_type(emitter, (*column)->type), c_member(emitter, (*column)->declared.name));
    line(emitter->header, "tn_iteration tn_state;");
    close_block(emitter->header, format(emitter, " %s;", type));

    Definition *out = begin_public(emitter, "%s %s(tn_world *w)", type, public_name(emitter, name, "_begin"));
    line(out, "%s it = {0};", type);
    line(out, "it.tn_state = tn_iteration_begin(w, &%s, __func__, %s);", use(emitter->module),
         c_filter_id(emitter, query->filter));
    line(out, "return it;");
    end_definition(out);

    out = begin_public(emitter, "bool %s(%s *it)", public_name(emitter, name, "_next"), type);
    line(out, "if (!it) return false;");
    line(out, "it->count = 0;");
    line(out, "if (!%s) return false;", next_batch(emitter, query, columns));
    line(out, "it->count = (int32_t)it->tn_state.cursor.count;");
    line(out, "it->entities = it->tn_state.cursor.entities;");
    FOR_EACH(Record *, column, columns)
        line(out, "it->%s = TN_COLUMN(%s, it->tn_state.world, it->tn_state.cursor);",
             c_member(emitter, (*column)->declared.name), c_type(emitter, (*column)->type));
    line(out, "return true;");
    end_definition(out);

    line(emitter->header, "/* For leaving before `_next` has given false. */");
    out = begin_public(emitter, "tn_status %s(%s *it)", public_name(emitter, name, "_end"), type);
    line(out, "return it ? tn_iteration_end(&it->tn_state, __func__) : TN_BAD_ARGUMENT;");
    end_definition(out);
}

void emit_world_interface(Emitter *emitter) {
    const Program *program = emitter->program;
    FOR_EACH(Record *, event, program->events) emit_event(emitter, *event);
    FOR_EACH(System *, system, program->systems) emit_system(emitter, *system);
    for (int i = 0; i < program->prefabs.count; i++) emit_prefab(emitter, emitter->image->prefabs.items[i].prefab, i);
    FOR_EACH(Query *, query, program->queries) emit_query(emitter, *query);
}
