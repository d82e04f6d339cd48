#include "c/events.h"

#include "c/code/code.h"
#include "c/names.h"

// A send of its own saves an event one call, and costs the C compiler as much as several handlers. A few can afford it.
enum { FEW_EVENTS = 16 };

bool shares_send(const Emitter *emitter, const Record *event) {
    return emitter->program->events.count > FEW_EVENTS && !event->is_recursive && !is_large(event->type);
}

void name_events(Emitter *emitter) {
    emitter->events = NEW_ARRAY(emitter->arena, EventFunctions, emitter->program->events.count);
    FOR_EACH(Record *, event, emitter->program->events) {
        EventFunctions *functions = &emitter->events[(*event)->index];
        const char *name = (*event)->declared.name;
        functions->handle = new_definition(emitter, "%s_handle", name);
        functions->send = new_definition(emitter, "%s_send", name);
        functions->deliver = new_definition(emitter, "%s_deliver", name);
        functions->tell = new_definition(emitter, "%s_tell", name);
    }
}

static void begin_sender(Definition *out, const Record *event) {
    out->is_inline = true;
    begin_function(out, "bool %s(tn_world *w, tn_entity target, %s *event)", out->name,
                   c_type(out->emitter, event->type));
}

static void write_handle(Definition *out, const Record *event) {
    begin_sender(out, event);
    FOR_EACH(SystemBlock *, handler, event->handlers) {
        line(out, "if (%s(w, target, event)) return false;", use_routine_of(out->emitter, *handler));
        Effects effects = *handler == LAST(event->handlers) ? 0 : (*handler)->body.effects;
        if (effects & EFFECT_ALLOCATES) line(out, "if (tn_out_of_memory(w)) return false;");
        if (effects & EFFECT_RESHAPES) line(out, "if (target && !tn_is_alive(w, target)) return true;");
    }
    line(out, "return true;");
    end_definition(out);
}

static void write_send(Definition *out, const Record *event, Definition *handle) {
    begin_sender(out, event);
    line(out, "if (tn_has_listeners(w, %d /* %s */)) return tn_send_with_listeners(w, %d, target, event);",
         event->index, event->declared.name, event->index);
    if (event->effects & EFFECT_DRAWS) {
        line(out, "uint64_t *outer_stream = w->stream;");
        line(out, "w->stream = &w->world_stream;");
        line(out, "bool went_through = %s(w, target, event);", use(handle));
        line(out, "w->stream = outer_stream;");
        line(out, "return went_through;");
    } else {
        line(out, "return %s(w, target, event);", use(handle));
    }
    end_definition(out);
}

static void write_deliver(Definition *out, const Record *event, Definition *send) {
    out->result = basic_type(TYPE_BOOL);
    begin_function(out, "bool %s(tn_world *w, tn_entity target, const void *bytes, void *after)", out->name);
    const char *copy = variable_address(out->emitter, declare_variable(out, "event", event->type, NULL)).text;
    if (event->fields.count) line(out, "tn_copy(%s, bytes, sizeof(%s));", copy, c_type(out->emitter, event->type));
    if (event->fields.count && shares_send(out->emitter, event)) {
        line(out, "bool went_through = %s(w, target, %s);", use(send), copy);
        line(out, "if (after) tn_copy(after, %s, sizeof(%s));", copy, c_type(out->emitter, event->type));
        line(out, "return went_through;");
    } else {
        line(out, "return %s(w, target, %s);", use(send), copy);
    }
    end_definition(out);
}

static void write_tell(Definition *out, const Record *event) {
    begin_function(out,
                   "tn_status %s(tn_any_listener *listener, tn_world *w, tn_entity target, void *event, void *user)",
                   out->name);
    line(out, "return ((%s *)listener)(w, target, %suser);",
         public_name(out->emitter, event->declared.name, "_listener"), event->fields.count ? "event, " : "");
    end_definition(out);
}

void emit_event_functions(Emitter *emitter, const Record *event) {
    const EventFunctions *functions = &emitter->events[event->index];
    write_tell(functions->tell, event);
    if (emitter->pack) return;
    write_handle(functions->handle, event);
    write_send(functions->send, event, functions->handle);
    write_deliver(functions->deliver, event, functions->send);
}
