#include "c/routine.h"

#include <string.h>

#include "c/names.h"
#include "c/unused.h"

Routine *routine_begin(Emitter *emitter, const char *signature, ...) {
    Routine *routine = NEW(emitter->arena, Routine);
    routine->emitter = emitter;
    routine->arena = emitter->arena;
    routine->group = emitter->group;
    va_list arguments;
    va_start(arguments, signature);
    routine->signature = arena_vformat(emitter->arena, signature, arguments);
    va_end(arguments);
    return routine;
}

// Each gets a line with no text, to which settle_unused adds the `(void)` if it is needed.
static void add_parameters(Routine *routine, Lines *lines) {
    const char *start = strchr(routine->signature, '(');
    for (const char *end = start + 1; *end; end++) {
        if (*end != ',' && *end != ')') continue;
        const char *name = end;
        while (strchr(C_WORD_CHARS, name[-1])) name--;
        if (name == end || (name[-1] != ' ' && name[-1] != '*')) continue;
        const char *declares = arena_copy(routine->arena, name, (size_t)(end - name));
        PUSH(routine->arena, *lines, (Line){.text = "", .origin = routine->start, .declares = declares});
    }
}

void routine_end(Routine *routine) {
    Emitter *emitter = routine->emitter;
    Lines body = {0};
    add_parameters(routine, &body);
    add_lines(emitter->arena, &body, routine->hoisted);
    add_lines(emitter->arena, &body, routine->lines);
    body = settle_unused(emitter, body);

    PUSH(
        emitter->arena, emitter->definitions,
        (Line){.text = format(emitter, "%s {", routine->signature), .origin = routine->start, .group = routine->group});
    FOR_EACH(Line, line, body)
        if (line->text[0]) PUSH(emitter->arena, emitter->definitions, *line);
    PUSH(emitter->arena, emitter->definitions, (Line){.text = "}", .origin = routine->origin});
    PUSH(emitter->arena, emitter->definitions, (Line){.text = ""});
}

static PRINTF_LIKE(3, 0) void push_line(Routine *routine, Line added, const char *format, va_list arguments) {
    added.text = arena_vformat(routine->arena, format, arguments);
    added.origin = routine->origin;
    PUSH(routine->arena, routine->lines, added);
}

void line(Routine *routine, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_line(routine, (Line){0}, format, arguments);
    va_end(arguments);
}

void declare(Routine *routine, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_line(routine, (Line){.declares = name}, format, arguments);
    va_end(arguments);
}

void declare_if_used(Routine *routine, const char *name, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    push_line(routine, (Line){.declares = name, .is_droppable = true}, format, arguments);
    va_end(arguments);
}

void routine_locate(Routine *routine, Span span) {
    routine->origin = origin_of(routine->emitter, span);
    if (!routine->start.file && !routine->lines.count) routine->start = routine->origin;
}

static bool starts_with_prefix(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    for (size_t i = 0; i < length; i++)
        if ((name[i] | 0x20) != (prefix[i] | 0x20)) return false;
    return name[length] == '_';
}

static bool is_every_routines(const char *name) {
    static const char *const names[] = {"w", "q", "roll", "holder", "result"};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0) return true;
    return false;
}

const char *fresh_name(Routine *routine, const char *hint) {
    Emitter *emitter = routine->emitter;
    hint = c_member(emitter, intern(emitter->context, hint));
    if (is_every_routines(hint)) hint = format(emitter, "%s_", hint);
    // A local must not hide a name of the module or of the runtime, nor meet one of their macros.
    while (hint[0] == '_' || starts_with_prefix(hint, emitter->program->module) || starts_with_prefix(hint, "tn"))
        hint = format(emitter, "v%s", hint);
    for (;;) {
        const char *name = take_name(emitter, &routine->taken_names, hint);
        if (!map_get(&emitter->taken_names, name)) return name;
    }
}

Lines take_lines(Routine *routine, int count) {
    Lines taken = {0};
    for (int i = count; i < routine->lines.count; i++) PUSH(routine->arena, taken, routine->lines.items[i]);
    routine->lines.count = count;
    return taken;
}

void bind_local(Routine *routine, const Local *local, const char *c) {
    map_put(routine->arena, &routine->locals, local, c);
}

const char *local_text(Routine *routine, const Local *local) {
    const char *bound = map_get(&routine->locals, local);
    return bound ? bound : format(routine->emitter, "q->%s", c_member(routine->emitter, local->declared.name));
}

ComponentPointer *bind_component(Routine *routine, const Local *entity, const Record *component, const char *pointer,
                                 bool may_be_null) {
    Map *pointers = map_get(&routine->components, entity);
    if (!pointers) {
        pointers = NEW(routine->arena, Map);
        map_put(routine->arena, &routine->components, entity, pointers);
    }
    ComponentPointer *bound = pointer ? NEW(routine->arena, ComponentPointer) : NULL;
    if (bound) *bound = (ComponentPointer){.pointer = pointer, .may_be_null = may_be_null};
    map_put(routine->arena, pointers, component, bound);
    return bound;
}

ComponentPointer *bound_component(Routine *routine, const Local *entity, const Record *component) {
    const Map *pointers = map_get(&routine->components, entity);
    return pointers ? map_get(pointers, component) : NULL;
}

const char *bare(Emitter *emitter, const char *c) {
    if (c[0] != '(') return c;
    int depth = 0;
    const char *at = c;
    do {
        depth += (*at == '(') - (*at == ')');
        at = skip_c_character(at);
    } while (depth && *at);
    return *at ? c : arena_copy(emitter->arena, c + 1, (size_t)(at - c) - 2);
}
