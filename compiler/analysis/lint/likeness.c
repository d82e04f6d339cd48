// Finds strings that are one edit apart, without comparing every pair. A text's patterns are what stands before and
// after each of its characters, and each of its gaps. Two texts share a pattern just when one insertion, deletion or
// change turns one into the other.
#include "analysis/lint/likeness.h"

#include "syntax/literal.h"

typedef LIST(uint32_t) Characters;
typedef LIST(uint64_t) Patterns;

typedef struct {
    const char *text;
    Characters characters;
    int order;
} Entry;

static Characters decode(Arena *arena, const char *text) {
    Characters characters = {0};
    while (*text) {
        Character character = decode_character(text);
        PUSH(arena, characters, character.code_point);
        text += character.length;
    }
    return characters;
}

// Knows the Latin, Greek and Cyrillic alphabets.
static uint32_t lower_case(uint32_t c) {
    // An offset of 1 is for ranges where capitals and small letters alternate.
    static const struct {
        uint32_t first, last, offset;
    } capitals[] = {
        {'A', 'Z', 32},     {0xC0, 0xD6, 32},   {0xD8, 0xDE, 32},   {0x100, 0x12E, 1},   {0x132, 0x136, 1},
        {0x139, 0x147, 1},  {0x14A, 0x176, 1},  {0x179, 0x17D, 1},  {0x218, 0x21A, 1},   {0x386, 0x386, 38},
        {0x388, 0x38A, 37}, {0x38C, 0x38C, 64}, {0x38E, 0x38F, 63}, {0x391, 0x3AB, 32},  {0x3C2, 0x3C2, 1},
        {0x400, 0x40F, 80}, {0x410, 0x42F, 32}, {0x490, 0x4BE, 1},  {0x1EA0, 0x1EFE, 1},
    };
    for (int i = 0; i < COUNT_OF(capitals) && c >= capitals[i].first; i++) {
        if (c > capitals[i].last) continue;
        bool is_lower = capitals[i].offset == 1 && (c - capitals[i].first) % 2;
        return is_lower ? c : c + capitals[i].offset;
    }
    return c;
}

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash + value + 1) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

// Hashes of them, and one of the whole text in lower case.
static Patterns patterns_of(Arena *arena, Characters text) {
    uint64_t *after = NEW_ARRAY(arena, uint64_t, text.count + 1);
    after[text.count] = UINT32_MAX;
    for (int i = text.count - 1; i >= 0; i--) after[i] = mix(after[i + 1], text.items[i]);

    Patterns patterns = {0};
    uint64_t before = 0;
    uint64_t lowered = 0;
    for (int i = 0; i < text.count; i++) {
        PUSH(arena, patterns, mix(before, after[i]));
        PUSH(arena, patterns, mix(before, after[i + 1]));
        before = mix(before, text.items[i]);
        lowered = mix(lowered, lower_case(text.items[i]));
    }
    PUSH(arena, patterns, mix(before, after[text.count]));
    PUSH(arena, patterns, lowered);
    return patterns;
}

static bool differ_only_by_case(Characters a, Characters b) {
    if (a.count != b.count) return false;
    for (int i = 0; i < a.count; i++)
        if (lower_case(a.items[i]) != lower_case(b.items[i])) return false;
    return true;
}

// 0 outside the text.
static uint32_t character_at(Characters text, int at) { return at >= 0 && at < text.count ? text.items[at] : 0; }

static bool is_digit(uint32_t c) { return c >= '0' && c <= '9'; }
static bool is_capital(uint32_t c) { return c >= 'A' && c <= 'Z'; }
static bool is_small(uint32_t c) { return c >= 'a' && c <= 'z'; }
static bool is_in_word(uint32_t c) { return is_capital(c) || is_small(c) || c > 127; }

// A letter that is a word by itself: the `b` of `take_b` and `take2b`, or the `B` of `TakeB` and `TakeBLoud`.
static bool is_serial_letter(Characters text, int at) {
    uint32_t before = character_at(text, at - 1), letter = character_at(text, at), after = character_at(text, at + 1);
    if (!is_capital(letter)) return is_small(letter) && !is_in_word(before) && !is_in_word(after);
    bool starts_word = !is_in_word(before) || is_small(before);
    return starts_word && (!is_in_word(after) || (is_capital(after) && is_small(character_at(text, at + 2))));
}

// Whether the character makes the next of a series from the text that lacks it, as in `take2`, `take12` and `take2b`.
static bool extends_series(Characters text, int at) {
    uint32_t before = character_at(text, at - 1), after = character_at(text, at + 1);
    if (is_digit(character_at(text, at))) return is_digit(before) || !is_small(after);
    return is_serial_letter(text, at) && (is_digit(before) || is_small(before));
}

// Whether one edit turns one into the other, and it is not that of a serial letter or number.
static bool are_one_slip_apart(Characters a, Characters b) {
    int start = 0;
    while (start < a.count && start < b.count && a.items[start] == b.items[start]) start++;
    int a_end = a.count, b_end = b.count;
    while (start < a_end && start < b_end && a.items[a_end - 1] == b.items[b_end - 1]) {
        a_end--;
        b_end--;
    }
    if (a_end - start > 1 || b_end - start > 1) return false;
    if (a_end != b_end) return !extends_series(a_end > b_end ? a : b, start);
    if (a_end == start) return true;
    if (is_digit(character_at(a, start)) && is_digit(character_at(b, start))) return false;
    return !is_serial_letter(a, start) || !is_serial_letter(b, start);
}

void add_lookalike(Lookalikes *lookalikes, const char *text) {
    Arena *arena = lookalikes->arena;
    Entry *entry = NEW(arena, Entry);
    *entry = (Entry){text, decode(arena, text), (int)lookalikes->by_pattern.count};
    Patterns patterns = patterns_of(arena, entry->characters);
    FOR_EACH(uint64_t, pattern, patterns) {
        if (!map_get_number(&lookalikes->by_pattern, *pattern))
            map_put_number(arena, &lookalikes->by_pattern, *pattern, entry);
    }
}

const char *find_lookalike(const Lookalikes *lookalikes, const char *text) {
    if (!lookalikes->by_pattern.count) return NULL;
    Characters characters = decode(lookalikes->arena, text);
    Patterns patterns = patterns_of(lookalikes->arena, characters);
    const Entry *best = NULL;
    FOR_EACH(uint64_t, pattern, patterns) {
        const Entry *entry = map_get_number(&lookalikes->by_pattern, *pattern);
        if (!entry || (best && entry->order >= best->order)) continue;
        if (differ_only_by_case(characters, entry->characters) || are_one_slip_apart(characters, entry->characters))
            best = entry;
    }
    return best ? best->text : NULL;
}
