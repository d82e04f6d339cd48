// The values that literal tokens spell.
#ifndef TENET_SYNTAX_LITERAL_H
#define TENET_SYNTAX_LITERAL_H

#include "base/context.h"

typedef struct {
    uint32_t code_point;
    uint32_t length;   // in bytes; at least 1
    const char *fault; // what is wrong with it, or NULL
} Character;

// One UTF-8 sequence, or one escape from its backslash. The text must end in a NUL.
Character decode_character(const char *text);
Character decode_escape(const char *text);

#define REPLACEMENT_CHARACTER "\xEF\xBF\xBD"
// For showing a path or a faulty file: each byte that is not UTF-8 becomes REPLACEMENT_CHARACTER.
const char *as_utf8(Arena *arena, const char *text);

// Interned. What is malformed is left out.
const char *string_value(Context *context, Span literal);
// Where each byte of a string's value is written.
typedef struct {
    Span literal;
    const uint32_t *offsets; // in the file; NULL if the string has no escapes
} StringPlaces;

StringPlaces places_in_string(Arena *arena, Span literal);
// Of bytes `begin` up to `end` of the value.
Span span_in_string(StringPlaces places, uint32_t begin, uint32_t end);

// False if it needs more than 64 bits.
bool integer_value(Span literal, uint64_t *value);
// Without its underscores.
const char *float_digits(Context *context, Span literal);

#endif
