#include "base/interner.h"

#include <string.h>

struct InternedText {
    const char *text;
    uint32_t length, hash;
};

uint64_t hash_bytes(const char *bytes, size_t length) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (unsigned char)bytes[i]) * 0x100000001B3U;
    return hash;
}

static InternedText *find(const Interner *interner, InternedText wanted) {
    for (size_t at = wanted.hash;; at++) {
        InternedText *entry = &interner->entries[at & (interner->capacity - 1)];
        if (!entry->text) return entry;
        if (entry->hash == wanted.hash && entry->length == wanted.length &&
            memcmp(entry->text, wanted.text, wanted.length) == 0)
            return entry;
    }
}

static void grow(Arena *arena, Interner *interner) {
    Interner old = *interner;
    interner->capacity = old.capacity ? old.capacity * 2 : 256;
    interner->entries = NEW_ARRAY(arena, InternedText, interner->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.entries[i].text) *find(interner, old.entries[i]) = old.entries[i];
}

const char *interner_add(Arena *arena, Interner *interner, const char *bytes, size_t length) {
    if (interner->count * 2 >= interner->capacity) grow(arena, interner);
    uint64_t hash = hash_bytes(bytes, length);
    InternedText wanted = {length ? bytes : "", (uint32_t)length, (uint32_t)(hash ^ hash >> 32)};
    InternedText *entry = find(interner, wanted);
    if (!entry->text) {
        wanted.text = arena_copy(arena, bytes, length);
        *entry = wanted;
        interner->count++;
    }
    return entry->text;
}
