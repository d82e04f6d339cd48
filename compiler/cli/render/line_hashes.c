// A line's hash is a polynomial in the first UTF-16 units from its start. Those may reach into later lines, leave out
// spaces and tabs, and have LF for every line ending. After the text come one END_MARK and then zeros.
#include "cli/render/line_hashes.h"

#include "base/map.h"
#include "syntax/literal.h"

enum { HASHED_UNITS = 100, BASE = 37, END_MARK = 0xFFFF };

typedef struct {
    uint64_t hash;
    int units;
} Hasher;

static void add_unit(Hasher *hasher, uint32_t unit) {
    if (hasher->units++ < HASHED_UNITS) hasher->hash = hasher->hash * BASE + unit;
}

static uint64_t hash_from(const Source *source, uint32_t at) {
    Hasher hasher = {0};
    while (at < source->size && hasher.units < HASHED_UNITS) {
        Character character = decode_character(source->text + at);
        uint32_t code = character.fault && character.code_point ? 0xFFFD : character.code_point;
        at += character.length;
        if (code == ' ' || code == '\t' || (code == '\r' && source->text[at] == '\n')) continue;
        if (code > 0xFFFF) {
            add_unit(&hasher, 0xD800 + ((code - 0x10000) >> 10));
            add_unit(&hasher, 0xDC00 + (code & 0x3FF));
        } else {
            add_unit(&hasher, code == '\r' ? '\n' : code);
        }
    }
    add_unit(&hasher, END_MARK);
    while (hasher.units < HASHED_UNITS) add_unit(&hasher, 0);
    return hasher.hash;
}

const LineHash *hash_lines(Arena *arena, const Source *source) {
    LineHash *lines = NEW_ARRAY(arena, LineHash, source->line_count);
    Map latest = {0}; // by hash
    for (int i = 0; i < source->line_count; i++) {
        uint64_t hash = hash_from(source, source->line_starts[i]);
        const LineHash *earlier = map_get_number(&latest, hash);
        lines[i] = (LineHash){hash, earlier ? earlier->occurrence + 1 : 1};
        map_put_number(arena, &latest, hash, &lines[i]);
    }
    return lines;
}
