#include "syntax/literal.h"

#include <string.h>

#include "base/text.h"

enum { LAST_CODE_POINT = 0x10FFFF, NOT_A_DIGIT = 16 };

static bool is_scalar_value(uint32_t code_point) {
    return code_point <= LAST_CODE_POINT && (code_point < 0xD800 || code_point > 0xDFFF);
}

static uint32_t digit_value(char c) {
    if (c >= '0' && c <= '9') return (uint32_t)(c - '0');
    if (c >= 'a' && c <= 'f') return (uint32_t)(c - 'a' + 10);
    if (c >= 'A' && c <= 'F') return (uint32_t)(c - 'A' + 10);
    return NOT_A_DIGIT;
}

static uint32_t encoded_length(uint32_t code_point) {
    return 1U + (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
}

Character decode_character(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] == 0) return (Character){0, 1, "a NUL byte is not allowed in source text"};
    if (bytes[0] < 0x80) return (Character){bytes[0], 1, NULL};
    Character invalid = {bytes[0], 1, "invalid UTF-8; save the file as UTF-8"};
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) return invalid;
    uint32_t length = 2U + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code_point = bytes[0] & (0x7FU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) return invalid;
        code_point = code_point << 6 | (bytes[i] & 0x3FU);
    }
    if (!is_scalar_value(code_point) || encoded_length(code_point) != length) return invalid;
    return (Character){code_point, length, NULL};
}

const char *as_utf8(Arena *arena, const char *text) {
    Text shown = {.arena = arena};
    const char *rest = text;
    for (const char *at = text; *at;) {
        Character character = decode_character(at);
        if (character.fault) {
            text_add_bytes(&shown, rest, (size_t)(at - rest));
            text_add(&shown, REPLACEMENT_CHARACTER);
            rest = at + character.length;
        }
        at += character.length;
    }
    if (rest == text) return text;
    text_add(&shown, rest);
    return text_string(&shown);
}

static Character decode_unicode_escape(const char *text) {
    Character escape = {0, 2, "a `\\u` escape needs one to six hex digits in braces, as in `\\u{1F600}`"};
    if (text[escape.length] != '{') return escape;
    for (escape.length++; digit_value(text[escape.length]) != NOT_A_DIGIT; escape.length++)
        escape.code_point = escape.code_point << 4 | digit_value(text[escape.length]);
    uint32_t digits = escape.length - 3;
    if (text[escape.length] != '}') return escape;
    escape.length++;
    if (digits < 1 || digits > 6) return escape;
    escape.fault = NULL;
    if (escape.code_point == 0) escape.fault = "a string cannot hold NUL";
    if (!is_scalar_value(escape.code_point)) escape.fault = "this escape is not a Unicode character";
    return escape;
}

Character decode_escape(const char *text) {
    switch (text[1]) {
    case 'n': return (Character){'\n', 2, NULL};
    case 't': return (Character){'\t', 2, NULL};
    case 'r': return (Character){'\r', 2, NULL};
    case '"': return (Character){'"', 2, NULL};
    case '\\': return (Character){'\\', 2, NULL};
    case 'u': return decode_unicode_escape(text);
    default:
        return (Character){0, 1 + decode_character(text + 1).length,
                           "unknown escape; expected `\\n`, `\\t`, `\\r`, `\\\"`, `\\\\` or `\\u{...}`"};
    }
}

static size_t encode(uint32_t code_point, char *out) {
    static const uint32_t first_marks[] = {0, 0, 0xC0, 0xE0, 0xF0};
    uint32_t length = encoded_length(code_point);
    for (uint32_t i = length - 1; i > 0; i--, code_point >>= 6) out[i] = (char)(0x80 | (code_point & 0x3F));
    out[0] = (char)(first_marks[length] | code_point);
    return length;
}

const char *string_value(Context *context, Span literal) {
    const char *at = literal.source->text + literal.begin + 1;
    const char *end = literal.source->text + literal.end - 1;
    char *value = arena_allocate(context->arena, (size_t)(end - at)); // no escape is shorter than its value
    size_t length = 0;
    while (at < end) {
        Character character = *at == '\\' ? decode_escape(at) : decode_character(at);
        if (!character.fault) length += encode(character.code_point, value + length);
        at += character.length;
    }
    return intern_bytes(context, value, length);
}

StringPlaces places_in_string(Arena *arena, Span literal) {
    const char *text = literal.source->text;
    if (!memchr(text + literal.begin, '\\', literal.end - literal.begin)) return (StringPlaces){literal, NULL};
    uint32_t *offsets = NEW_ARRAY(arena, uint32_t, literal.end - literal.begin);
    uint32_t length = 0;
    for (uint32_t at = literal.begin + 1; at < literal.end - 1;) {
        Character character = text[at] == '\\' ? decode_escape(text + at) : decode_character(text + at);
        for (uint32_t i = 0; !character.fault && i < encoded_length(character.code_point); i++) offsets[length++] = at;
        at += character.length;
    }
    offsets[length] = literal.end - 1;
    return (StringPlaces){literal, offsets};
}

Span span_in_string(StringPlaces places, uint32_t begin, uint32_t end) {
    if (places.offsets) return (Span){places.literal.source, places.offsets[begin], places.offsets[end]};
    return (Span){places.literal.source, places.literal.begin + 1 + begin, places.literal.begin + 1 + end};
}

bool integer_value(Span literal, uint64_t *value) {
    const char *at = literal.source->text + literal.begin;
    uint64_t base = 10;
    if (strncmp(at, "0x", 2) == 0) base = 16;
    if (strncmp(at, "0b", 2) == 0) base = 2;
    if (base != 10) at += 2;
    for (*value = 0; at < literal.source->text + literal.end; at++) {
        if (*at == '_') continue;
        uint64_t digit = digit_value(*at);
        if (*value > (UINT64_MAX - digit) / base) return false;
        *value = *value * base + digit;
    }
    return true;
}

const char *float_digits(Context *context, Span literal) {
    char *digits = arena_allocate(context->arena, literal.end - literal.begin + 1);
    size_t length = 0;
    for (uint32_t at = literal.begin; at < literal.end; at++)
        if (literal.source->text[at] != '_') digits[length++] = literal.source->text[at];
    return digits;
}
