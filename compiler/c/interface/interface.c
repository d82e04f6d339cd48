#include "c/interface/interface.h"

#include <ctype.h>
#include <string.h>

#include "c/literals.h"

void header_line(Emitter *emitter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Line added = {.text = arena_vformat(emitter->arena, format, arguments)};
    va_end(arguments);
    PUSH(emitter->arena, emitter->header, added);
}

void blank_line(Emitter *emitter) { header_line(emitter, "%s", ""); }

static bool has_word(const char *text, const char *word) {
    if (text[0] == '/' || (text[0] == ' ' && text[1] == '*')) return false; // a comment
    size_t length = strlen(word);
    for (const char *at = strstr(text, word); at; at = strstr(at + 1, word)) {
        bool starts_word = at == text || strchr(" *", at[-1]);
        if (starts_word && !isalnum((unsigned char)at[length]) && at[length] != '_') return true;
    }
    return false;
}

// After <windows.h>, `float near;` would declare nothing, and the host's struct would differ from the library's.
void suspend_windows_macros(Emitter *emitter) {
    static const char *const macros[] = {"cdecl", "far", "hyper", "interface", "near", "pascal", "small"};
    Arena *arena = emitter->arena;
    Lines before = {0}, after = {0};
    for (int i = 0; i < COUNT_OF(macros); i++) {
        bool is_used = false;
        FOR_EACH(Line, line, emitter->header) is_used = is_used || has_word(line->text, macros[i]);
        if (!is_used) continue;
        add_line(arena, &before, "#pragma push_macro(\"%s\")", macros[i]);
        add_line(arena, &before, "#undef %s", macros[i]);
        add_line(arena, &after, "#pragma pop_macro(\"%s\")", macros[i]);
    }
    if (!before.count) return;
    Lines declarations = emitter->header;
    emitter->header = (Lines){0};
    blank_line(emitter);
    header_line(emitter, "/* These names are macros of <windows.h>. */");
    add_lines(arena, &emitter->header, before);
    add_lines(arena, &emitter->header, declarations);
    blank_line(emitter);
    add_lines(arena, &emitter->header, after);
}

Routine *begin_public(Emitter *emitter, const char *signature, ...) {
    va_list arguments;
    va_start(arguments, signature);
    Routine *routine = routine_begin(emitter, "%s", arena_vformat(emitter->arena, signature, arguments));
    va_end(arguments);
    header_line(emitter, "TN_API %s;", routine->signature);
    return routine;
}

void begin_section(Emitter *emitter, const char *kind, const Declared *declared) {
    blank_line(emitter);
    header_line(emitter, "/* %s %s */", kind, declared->name);
    add_doc(emitter, &emitter->header, declared->doc);
}

void forward(Emitter *emitter, const char *name, const char *parameters, const char *function, const char *arguments) {
    Routine *routine = begin_public(emitter, "tn_status %s(tn_world *w%s)", name, parameters);
    line(routine, "return %s(w, &%s, __func__, %s);", function, emitter->module_object, arguments);
    routine_end(routine);
}

const char *begin_call(Routine *routine, bool changes_world) {
    const char *call = fresh_name(routine, "call");
    const char *status = fresh_name(routine, "status");
    line(routine, "tn_call %s;", call);
    line(routine, "tn_status %s = tn_call_begin(w, &%s, __func__, %s, &%s);", status, routine->emitter->module_object,
         changes_world ? "true" : "false", call);
    line(routine, "if (%s != TN_OK) return %s;", status, status);
    return call;
}

void refuse_if(Routine *routine, const char *test, const char *why) {
    line(routine, "if (w && %s) return tn_refuse(w, TN_BAD_ARGUMENT, __func__, \"%s\");", test, why);
}

void end_call_with(Routine *routine, const char *call, const char *value) {
    line(routine, "tn_status outcome = tn_call_end(w, &%s);", call);
    line(routine, "return outcome == TN_OK ? %s : outcome;", value);
    routine_end(routine);
}

// Rules and handlers have been written by now, but not the functions that they call.
bool may_take_temporaries(const Emitter *emitter) { return emitter->temporary_count || emitter->wanted.count; }
