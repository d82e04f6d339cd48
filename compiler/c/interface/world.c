// The host's way to events, systems, prefabs and queries.
#include "c/events.h"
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

// Takes any send to a compiled world.
static Definition *write_host_send(Emitter *emitter, const Record *event) {
    Definition *out = begin_entry_code(emitter, format(emitter, "%s_host_send", event->declared.name), "tn_status",
                                       "tn_entity target, void *data");
    if (event->fields.count) line(out, "%s *event = data;", c_type(emitter, event->type));
    copy_event(out, event);
    line(out, "tn_call call;");
    line(out, "tn_status sent = tn_call_begin(w, &%s, caller, true, &call);", use(emitter->module));
    line(out, "if (sent != TN_OK) return sent;");
    open_block(out, "if (target && !tn_is_alive(w, target))");
    line(out, "sent = tn_not_alive(w, caller);");
    continue_block(out, "else%s", event->is_recursive ? " if (tn_nest(w, caller))" : "");
    line(out, "if (!%s(w, target, &copy)) sent = TN_CANCELLED;", use(emitter->events[event->index].send));
    if (event->is_recursive) line(out, "tn_unnest(w);");
    if (event->fields.count) line(out, "*event = copy;");
    close_block(out, "");
    end_call_with(out, "call", "sent");
    return out;
}

static void emit_send(Emitter *emitter, const Record *event) {
    EventFunctions *functions = &emitter->events[event->index];
    if (!emitter->pack && !shares_send(emitter, event)) functions->host_send = write_host_send(emitter, event);
    bool has_fields = event->fields.count;
    const char *data = has_fields ? "event" : "NULL";
    Definition *out =
        begin_public(emitter, "tn_status %s(tn_world *w, tn_entity target%s)",
                     public_name(emitter, event->declared.name, "_send"), event_parameter(emitter, event, ""));
    // Handlers that only read and write can neither queue, fault nor call out, so the world need not be marked busy.
    bool has_short_cut = !(event->effects & ~(Effects)(EFFECT_READS | EFFECT_WRITES));
    const char *is_unusual = format(
        emitter, "%s!tn_is_idle(w, &%s)%s", has_fields ? "!event || " : "", use(emitter->module),
        has_short_cut ? format(emitter, " || tn_has_listeners(w, %d) || !tn_is_alive(w, target)", event->index) : "");
    const char *arguments = format(emitter, "%s, target, %s", c_handle(emitter, event), data);
    if (!has_short_cut && !functions->host_send) {
        line(out, "return %s;", host_call(emitter, "tn_host_send", arguments));
        end_definition(out);
        return;
    }
    if (!compiled_unless(out, is_unusual, host_call(emitter, "tn_host_send", arguments))) return;
    if (has_short_cut) {
        copy_event(out, event);
        line(out, "bool went_through = %s(w, target, &copy);", use(functions->handle));
        if (has_fields) line(out, "*event = copy;");
        if (emitter->temporary_count) line(out, "if (tn_out_of_memory(w)) return TN_NO_MEMORY;");
        line(out, "return went_through ? TN_OK : TN_CANCELLED;");
    } else {
        line(out, "return %s(w, NULL, __func__, target, %s);", use(functions->host_send), data);
    }
    end_definition(out);
}

static void emit_event(Emitter *emitter, const Record *event) {
    const char *name = event->declared.name;
    const char *listener = public_name(emitter, name, "_listener");
    const char *parameters = format(emitter, ", tn_entity target%s", event_parameter(emitter, event, "const "));
    const char *handle = c_handle(emitter, event);
    const char *arguments = format(emitter, "%s, target, %s", handle, event->fields.count ? "event" : "NULL");
    begin_section(emitter, "sending", &(Declared){.name = name});
    emit_send(emitter, event);
    forward(emitter, public_name(emitter, name, "_post"), parameters, "tn_host_post",
            format(emitter, "%s, NULL", arguments));
    forward(emitter, public_name(emitter, name, "_post_after"), format(emitter, "%s, double seconds", parameters),
            "tn_host_post", format(emitter, "%s, &seconds", arguments));
    forward_inline(emitter, (InlineCall){event, "tn_status", name, "_unpost", ", tn_entity target", "target", NULL});

    line(emitter->header, "typedef tn_status %s(tn_world *w, tn_entity target%s, void *user);", listener,
         event_parameter(emitter, event, ""));
    seldom(forward(emitter, public_name(emitter, name, "_listen"),
                   format(emitter, ", int32_t priority, %s *listener, void *user", listener), "tn_host_listen",
                   format(emitter, "%s, priority, (tn_any_listener *)listener, user, true", handle)));
    seldom(forward(emitter, public_name(emitter, name, "_unlisten"),
                   format(emitter, ", %s *listener, void *user", listener), "tn_host_unlisten",
                   format(emitter, "%s, (tn_any_listener *)listener, user", handle)));
}

static void emit_system(Emitter *emitter, const System *system) {
    begin_section(emitter, "system", &system->declared);
    seldom(forward(emitter, public_name(emitter, system->declared.name, "_enable"), ", bool on",
                   "tn_host_enable_system", format(emitter, "%s, on", c_handle(emitter, system))));
}

static void emit_prefab(Emitter *emitter, const Prefab *prefab, int number) {
    const char *name = prefab->declared.name;
    begin_section(emitter, "prefab", &prefab->declared);
    Definition *out = begin_public(emitter, "tn_entity %s(tn_world *w)", public_name(emitter, name, "_spawn"));
    line(out, "return %s;",
         host_call(emitter, "tn_host_spawn", format(emitter, "%s, %d", c_handle(emitter, prefab), number)));
    end_definition(out);
    forward(emitter, public_name(emitter, name, "_spawn_many"), ", int32_t count, tn_entity *spawned",
            "tn_host_spawn_many", format(emitter, "%s, count, spawned", c_handle(emitter, prefab)));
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

// The rest of a `_next`. With `caller`, it is for a world that runs a pack.
static void write_next(Definition *out, RecordList columns, const char *next, const char *caller) {
    Emitter *emitter = out->emitter;
    line(out, "it->count = 0;");
    line(out, "if (!%s) return false;", next);
    line(out, "it->count = (int32_t)it->tn_state.cursor.count;");
    line(out, "it->entities = it->tn_state.cursor.entities;");
    FOR_EACH(Record *, column, columns) {
        const char *member = c_member(emitter, (*column)->declared.name);
        if (caller)
            line(out, "it->%s = tn_host_get(it->tn_state.world, &%s, %s, *it->entities, %s);", member,
                 use(emitter->module), caller, record_number(emitter, *column));
        else
            line(out, "it->%s = TN_COLUMN(%s, it->tn_state.world, it->tn_state.cursor);", member,
                 c_type(emitter, (*column)->type));
    }
    line(out, "return true;");
    end_definition(out);
}

static void emit_next(Emitter *emitter, const Query *query, RecordList columns) {
    const char *type = public_name(emitter, query->declared.name, "");
    Definition *in_pack = new_definition(emitter, "%s_next_in_pack", query->declared.name);
    in_pack->attributes = "TN_APART ";
    begin_function(in_pack, "bool %s(%s *it, const char *caller)", in_pack->name, type);
    write_next(in_pack, columns, "tn_iteration_next_exact(&it->tn_state, caller)", "caller");

    Definition *out =
        begin_public(emitter, "bool %s(%s *it)", public_name(emitter, query->declared.name, "_next"), type);
    line(out, "if (!it) return false;");
    if (compiled_unless(out, format(emitter, "!tn_serves(it->tn_state.world, &%s)", use(emitter->module)),
                        format(emitter, "%s(it, __func__)", use(in_pack))))
        write_next(out, columns, next_batch(emitter, query, columns), NULL);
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
         c_handle(emitter, query));
    line(out, "return it;");
    end_definition(out);

    emit_next(emitter, query, columns);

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
