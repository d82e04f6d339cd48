#include "c/definition.h"

#include <string.h>

#include "c/literals.h"
#include "c/names.h"

enum { ITEMS_WIDTH = 100 };

Definition *new_public_definition(Emitter *emitter) {
    Definition *definition = NEW(emitter->arena, Definition);
    definition->emitter = emitter;
    return definition;
}

Definition *new_definition(Emitter *emitter, const char *hint, ...) {
    Definition *definition = new_public_definition(emitter);
    va_list arguments;
    va_start(arguments, hint);
    definition->name = private_name(emitter, arena_vformat(emitter->arena, hint, arguments));
    va_end(arguments);
    return definition;
}

const char *use(Definition *definition) {
    Definition *user = definition->emitter->current;
    if (!user->uses.count || LAST(user->uses) != definition) PUSH(user->emitter->arena, user->uses, definition);
    return definition->name;
}

void begin_data(Definition *out) {
    out->outer = out->emitter->current;
    out->emitter->current = out;
}

void begin_function(Definition *out, const char *signature, ...) {
    va_list arguments;
    va_start(arguments, signature);
    out->signature = arena_vformat(out->emitter->arena, signature, arguments);
    va_end(arguments);
    out->start = out->origin;
    out->depth = 1;
    begin_data(out);
}

void end_definition(Definition *out) {
    out->emitter->current = out->outer;
    PUSH(out->emitter->arena, out->emitter->definitions, out);
}

static uint32_t hash_of_name(const Declared *declared) {
    return (uint32_t)hash_bytes(declared->name, strlen(declared->name));
}

static uint32_t group_in(const Ruleset *ruleset, uint32_t number) {
    return (hash_of_name(&ruleset->declared) + number * 2) | 1;
}

uint32_t group_of(const Rule *rule) { return group_in(rule->ruleset, hash_of_name(&rule->declared)); }

uint32_t group_of_rule(const Rule *rule) { return group_in(rule->ruleset, (uint32_t)rule->id / 32); }

const char *label_of_rule(Emitter *emitter, const Rule *rule) {
    if (!emitter->options->shard_count) return format(emitter, "%d", rule->id);
    return emitter->options->strips_names ? format(emitter, "%08x", (unsigned)hash_of_name(&rule->declared))
                                          : rule->declared.name;
}

// ---- Lines ----

static void add_line(Definition *out, const char *text, bool has_no_code) {
    PUSH(out->emitter->arena, out->lines,
         (CLine){.text = text, .origin = out->origin, .has_no_code = has_no_code, .depth = (uint16_t)out->depth});
}

void line(Definition *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_line(out, arena_vformat(out->emitter->arena, format, arguments), false);
    va_end(arguments);
}

void blank_line(Definition *out) { add_line(out, "", true); }

void only_if(Definition *out, const bool *condition, bool wanted) {
    LAST(out->lines).condition = condition;
    LAST(out->lines).wanted = wanted;
}

static PRINTF_LIKE(3, 0) void open_after(Definition *out, const char *start, const char *format, va_list arguments) {
    line(out, "%s%s {", start, arena_vformat(out->emitter->arena, format, arguments));
    out->depth++;
}

void open_block(Definition *out, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    open_after(out, "", format, arguments);
    va_end(arguments);
}

void continue_block(Definition *out, const char *format, ...) {
    out->depth--;
    va_list arguments;
    va_start(arguments, format);
    open_after(out, "} ", format, arguments);
    va_end(arguments);
}

void close_block(Definition *out, const char *ending) {
    out->depth--;
    add_line(out, ending[0] ? format(out->emitter, "}%s", ending) : "}", true);
}

void add_label(Definition *out, const char *name) {
    add_line(out, format(out->emitter, "%s:;", name), true);
    LAST(out->lines).depth--;
}

void add_items(Definition *out, StringList items) {
    Text row = {.arena = out->emitter->arena};
    for (int i = 0; i < items.count; i++) {
        text_format(&row, "%s%s,", row.length ? " " : "", items.items[i]);
        if (i + 1 < items.count && row.length + strlen(items.items[i + 1]) < ITEMS_WIDTH) continue;
        add_line(out, arena_copy(row.arena, row.bytes, row.length), true);
        text_truncate(&row, 0);
    }
}

void add_initialized(Definition *out, const char *declaration, StringList items) {
    open_block(out, "%s =", declaration);
    add_items(out, items);
    close_block(out, ";");
}

void set_origin(Definition *out, Span span) {
    Emitter *emitter = out->emitter;
    out->origin = (Origin){0};
    if (!span.source || emitter->options->no_line) return;
    const char *file = map_get(&emitter->file_names, span.source);
    if (!file) {
        file = c_literal(emitter, shown_path(emitter->arena, emitter->image, span.source));
        map_put(emitter->arena, &emitter->file_names, span.source, file);
    }
    out->origin = (Origin){file, source_line_at(span.source, span.begin)};
}

// ---- Names ----

static bool starts_with_prefix(const char *name, const char *prefix) {
    size_t length = strlen(prefix);
    for (size_t i = 0; i < length; i++)
        if ((name[i] | 0x20) != (prefix[i] | 0x20)) return false;
    return name[length] == '_';
}

const char *fresh_name(Definition *out, const char *hint) {
    Emitter *emitter = out->emitter;
    hint = strcmp(hint, "w") == 0 ? "w_" : c_member(emitter, intern(emitter->context, hint));
    // A local must not hide a name of the module or of the runtime, nor meet one of their macros.
    while (hint[0] == '_' || starts_with_prefix(hint, emitter->program->module) || starts_with_prefix(hint, "tn"))
        hint = format(emitter, "v%s", hint);
    for (;;) {
        const char *name = take_name(emitter, &out->taken_names, hint);
        if (!map_get(&emitter->taken_names, name)) return name;
    }
}
