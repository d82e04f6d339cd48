#include "c/systems.h"

#include "c/code.h"
#include "c/names.h"
#include "c/stmt.h"

const EventNames *event_names(Emitter *emitter, const Record *event) {
    EventNames *names = map_get(&emitter->event_names, event);
    if (names) return names;
    const char *name = event->declared.name;
    names = NEW(emitter->arena, EventNames);
    names->handle = private_name(emitter, "%s_handle", name);
    names->send = private_name(emitter, "%s_send", name);
    names->deliver = private_name(emitter, "%s_deliver", name);
    names->tell = private_name(emitter, "%s_tell", name);
    map_put(emitter->arena, &emitter->event_names, event, names);
    return names;
}

const char *block_name(Emitter *emitter, const SystemBlock *block) {
    static const char *const kinds[] = {
        [BLOCK_INIT] = "init",      [BLOCK_LOAD] = "load",         [BLOCK_UPDATE] = "update",
        [BLOCK_FIXED] = "step",     [BLOCK_SHUTDOWN] = "shutdown", [BLOCK_EVENT] = "on_",
        [BLOCK_ENTER] = "on_enter", [BLOCK_EXIT] = "on_exit",      [BLOCK_CHANGE] = "on_change"};
    const char *name = map_get(&emitter->symbols, block);
    if (name) return name;
    name = private_name(emitter, "%s_%s%s", block->system->declared.name, kinds[block->kind],
                        block->kind == BLOCK_EVENT ? block->event->declared.name : "");
    map_put(emitter->arena, &emitter->symbols, block, name);
    return name;
}

const char *event_number(Emitter *emitter, const Record *event) {
    return format(emitter, "%d /* %s */", event->index, event->declared.name);
}

const char *system_number(Emitter *emitter, const System *system) {
    return format(emitter, "%d /* %s */", system->index, system->declared.name);
}

const char *event_parameter(Emitter *emitter, const Record *event, const char *qualifier) {
    return event->fields.count ? format(emitter, ", %s%s *event", qualifier, c_type(emitter, event->type)) : "";
}

static void finish(Routine *routine) {
    add_line(routine->arena, &routine->emitter->declarations, "%s;", routine->signature);
    routine_end(routine);
}

static void begin_handler(Routine *routine, const SystemBlock *block, const char *target) {
    Emitter *emitter = routine->emitter;
    const char *binding = block->binding ? fresh_name(routine, block->binding->declared.name) : NULL;
    const char *data = fresh_name(routine, "data");
    routine->signature = format(emitter, "static inline bool %s(tn_world *w, tn_entity %s, void *%s)",
                                block_name(emitter, block), target, data);
    routine->result = basic_type(TYPE_BOOL);
    if (block->target) {
        const char *passes = block->filter ? emit_filter_test(routine, target, block->filter) : target;
        line(routine, "if (%s) return false;", bare(emitter, negated(routine, passes)));
    }
    line(routine, "if (!tn_system_is_on(w, %s)) return false;", system_number(emitter, block->system));
    if (!binding) return;
    declare_if_used(routine, binding, "%s *%s = %s;", c_type(emitter, block->event->type), binding, data);
    bind_local(routine, block->binding, binding);
}

static void emit_system_block(Emitter *emitter, const SystemBlock *block) {
    Routine *routine = routine_begin(emitter, "static void %s(tn_world *w)", block_name(emitter, block));
    routine_locate(routine, block->span);
    const char *target =
        block->kind < BLOCK_EVENT ? NULL : fresh_name(routine, block->target ? block->target->declared.name : "target");
    if (block->target) bind_local(routine, block->target, target);
    if (block->kind == BLOCK_EVENT)
        begin_handler(routine, block, target);
    else if (target)
        routine->signature =
            format(emitter, "static void %s(tn_world *w, tn_entity %s)", block_name(emitter, block), target);
    emit_body(routine, &block->body);
    finish(routine);
}

static Routine *begin_sender(Emitter *emitter, const Record *event, const char *name) {
    return routine_begin(emitter, "static inline bool %s(tn_world *w, tn_entity target, %s *event)", name,
                         c_type(emitter, event->type));
}

static void emit_handling(Emitter *emitter, const Record *event, const EventNames *names) {
    Routine *routine = begin_sender(emitter, event, names->handle);
    FOR_EACH(SystemBlock *, handler, event->handlers) {
        line(routine, "if (%s(w, target, event)) return false;", block_name(emitter, *handler));
        Effects effects = *handler == LAST(event->handlers) ? 0 : (*handler)->body.effects;
        if (effects & EFFECT_ALLOCATES) line(routine, "if (tn_out_of_memory(w)) return false;");
        if (effects & EFFECT_RESHAPES) line(routine, "if (target && !tn_is_alive(w, target)) return true;");
    }
    line(routine, "return true;");
    finish(routine);

    routine = begin_sender(emitter, event, names->send);
    const char *number = event_number(emitter, event);
    line(routine, "if (tn_has_listeners(w, %s)) return tn_send_with_listeners(w, %d, target, event);", number,
         event->index);
    if (event->effects & EFFECT_DRAWS) {
        line(routine, "uint64_t *outer_stream = w->stream;");
        line(routine, "w->stream = &w->world_stream;");
        line(routine, "bool went_through = %s(w, target, event);", names->handle);
        line(routine, "w->stream = outer_stream;");
        line(routine, "return went_through;");
    } else {
        line(routine, "return %s(w, target, event);", names->handle);
    }
    finish(routine);
}

static void emit_runtime_callbacks(Emitter *emitter, const Record *event, const EventNames *names) {
    Routine *routine =
        routine_begin(emitter, "static void %s(tn_world *w, tn_entity target, const void *bytes)", names->deliver);
    routine->has_temporaries = true;
    const char *copy = new_variable(routine, event->type, "event", NULL).text;
    if (event->fields.count) line(routine, "tn_copy(&%s, bytes, sizeof %s);", copy, copy);
    line(routine, "%s(w, target, &%s);", names->send, copy);
    finish(routine);

    routine = routine_begin(
        emitter,
        "static tn_status %s(tn_any_listener *listener, tn_world *w, tn_entity target, void *event, void *user)",
        names->tell);
    line(routine, "return ((%s *)listener)(w, target, %suser);",
         public_name(emitter, event->declared.name, "_listener"), event->fields.count ? "event, " : "");
    finish(routine);
}

void emit_systems(Emitter *emitter) {
    FOR_EACH(System *, system, emitter->program->systems)
        FOR_EACH(SystemBlock *, block, (*system)->blocks) emit_system_block(emitter, *block);
    FOR_EACH(Record *, event, emitter->program->events) {
        emit_handling(emitter, *event, event_names(emitter, *event));
        emit_runtime_callbacks(emitter, *event, event_names(emitter, *event));
    }
}
