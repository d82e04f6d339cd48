// A growing string in an arena.
#ifndef TENET_BASE_TEXT_H
#define TENET_BASE_TEXT_H

#include <stdint.h>

#include "base/arena.h"

// Start with `Text text = {.arena = arena};`.
typedef struct {
    Arena *arena;
    char *bytes;
    size_t length, capacity;
} Text;

void text_add(Text *text, const char *string);
void text_add_bytes(Text *text, const char *bytes, size_t length);
void text_add_char(Text *text, char c);
void text_format(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vformat(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
void text_truncate(Text *text, size_t length);

// Ends in a NUL, and is good until the text next changes.
const char *text_string(const Text *text);

// "s", or "" for one.
const char *plural_ending(int64_t count);

#endif
