#include "base/text.h"

#include <stdio.h>
#include <string.h>

static void make_room(Text *text, size_t more) {
    if (text->length + more < text->capacity) return;
    text->capacity = (text->length + more) * 2 + 32;
    char *grown = arena_allocate(text->arena, text->capacity);
    if (text->length) memcpy(grown, text->bytes, text->length);
    text->bytes = grown;
}

void text_add_bytes(Text *text, const char *bytes, size_t length) {
    make_room(text, length);
    if (length) memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(Text *text, const char *string) { text_add_bytes(text, string, strlen(string)); }

void text_add_char(Text *text, char c) { text_add_bytes(text, &c, 1); }

void text_vformat(Text *text, const char *format, va_list arguments) {
    make_room(text, 0);
    size_t room = text->capacity - text->length;
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(text->bytes + text->length, room, format, again);
    va_end(again);
    size_t length = written < 0 ? 0 : (size_t)written;
    if (length >= room) {
        make_room(text, length);
        (void)vsnprintf(text->bytes + text->length, length + 1, format, arguments);
    }
    text->length += length;
}

void text_format(Text *text, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, format, arguments);
    va_end(arguments);
}

void text_truncate(Text *text, size_t length) {
    if (length >= text->length) return;
    text->length = length;
    text->bytes[length] = '\0';
}

const char *text_string(const Text *text) { return text->bytes ? text->bytes : ""; }

const char *plural_ending(int64_t count) { return count == 1 ? "" : "s"; }
