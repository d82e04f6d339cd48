#include "c/emitter.h"

const char *format(Emitter *emitter, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(emitter->arena, format, arguments);
    va_end(arguments);
    return text;
}

const char *join(Emitter *emitter, StringList parts, const char *separator) {
    if (parts.count == 1) return parts.items[0];
    Text text = {.arena = emitter->arena};
    for (int i = 0; i < parts.count; i++) {
        if (i) text_add(&text, separator);
        text_add(&text, parts.items[i]);
    }
    return text_string(&text);
}

void note_encoding(Emitter *emitter, const void *subject, const char *format, ...) {
    if (!emitter->encodings) return;
    StringList *notes = map_entry(emitter->arena, emitter->encodings, subject, sizeof *notes);
    va_list arguments;
    va_start(arguments, format);
    PUSH(emitter->arena, *notes, arena_vformat(emitter->arena, format, arguments));
    va_end(arguments);
}
