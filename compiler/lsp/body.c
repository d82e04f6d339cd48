#include "lsp/body.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "syntax/literal.h"

enum { ESCAPE_SIZE = 6, STAND_IN = 0x1A, NOT_UTF8 = 0xFF };
static const char stand_in_escape[] = "\\u001a";

// The code unit that a `\u` escape stands for, or 0.
static long escaped_unit(const char *at, const char *end) {
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u') return 0;
    for (int i = 2; i < ESCAPE_SIZE; i++)
        if (!isxdigit((unsigned char)at[i])) return 0;
    return strtol((char[]){at[2], at[3], at[4], at[5], '\0'}, NULL, 16);
}

static bool is_high_half(long unit) { return unit >= 0xD800 && unit < 0xDC00; }
static bool is_low_half(long unit) { return unit >= 0xDC00 && unit < 0xE000; }

// A stretch of a body, and what Jansson is given in its place; NULL for the stretch itself.
typedef struct {
    size_t size;
    const char *substitute;
} Piece;

static Piece piece_at(const char *at, const char *end) {
    long unit = escaped_unit(at, end);
    if (is_high_half(unit) && is_low_half(escaped_unit(at + ESCAPE_SIZE, end)))
        return (Piece){(size_t)2 * ESCAPE_SIZE, NULL};
    if (is_high_half(unit) || is_low_half(unit)) return (Piece){ESCAPE_SIZE, REPLACEMENT_CHARACTER};
    if (end - at > 1 && at[0] == '\\' && at[1] == '\\') return (Piece){2, NULL};
    if ((unsigned char)*at < 0x80) return (Piece){1, NULL};

    unsigned char bytes[5] = {0};
    memcpy(bytes, at, end - at < 4 ? (size_t)(end - at) : 4);
    Character character = decode_character((const char *)bytes);
    if (!character.fault) return (Piece){character.length, NULL};
    bool is_encoded_half = bytes[0] == 0xED && (bytes[1] & 0xE0) == 0xA0 && (bytes[2] & 0xC0) == 0x80;
    return is_encoded_half ? (Piece){3, REPLACEMENT_CHARACTER} : (Piece){1, stand_in_escape};
}

typedef struct {
    const char *at, *end;
    size_t stand_ins;
} Mender;

static size_t give_mended(void *buffer, size_t room, void *user) {
    Mender *mender = user;
    size_t given = 0;
    while (mender->at < mender->end) {
        Piece piece = piece_at(mender->at, mender->end);
        size_t size = piece.substitute ? strlen(piece.substitute) : piece.size;
        if (size > room - given) break;
        memcpy((char *)buffer + given, piece.substitute ? piece.substitute : mender->at, size);
        given += size;
        mender->at += piece.size;
        mender->stand_ins += piece.substitute == stand_in_escape;
    }
    return given;
}

// Turns each stand-in back into a byte that is not UTF-8, so that the text gets the error that `tenet check` would give
// and is not formatted. Gives how many there were.
static size_t restore_bad_bytes(const json_t *holder) {
    json_t *text = json_object_get(holder, "text");
    size_t size = json_string_length(text);
    unsigned char *bytes = size ? malloc(size) : NULL;
    if (!bytes) return 0;
    memcpy(bytes, json_string_value(text), size);
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != STAND_IN) continue;
        bytes[i] = NOT_UTF8;
        count++;
    }
    json_string_setn_nocheck(text, (const char *)bytes, size);
    free(bytes);
    return count;
}

json_t *parse_body(const char *body, size_t size, json_error_t *error) {
    const size_t flags = JSON_ALLOW_NUL | JSON_DECODE_ANY;
    json_t *json = json_loadb(body, size, flags, error);
    if (json) return json;

    Mender mender = {.at = body, .end = body + size};
    json = json_load_callback(give_mended, &mender, flags, NULL);
    if (!mender.stand_ins) return json;
    const json_t *params = json_object_get(json, "params");
    const json_t *changes = json_object_get(params, "contentChanges");
    size_t restored = restore_bad_bytes(json_object_get(params, "textDocument"));
    for (size_t i = 0; i < json_array_size(changes); i++) restored += restore_bad_bytes(json_array_get(changes, i));
    if (restored >= mender.stand_ins) return json;
    json_decref(json);
    return NULL;
}
