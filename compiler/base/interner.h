// Equal texts become one pointer, so names and string literals compare with == and serve as map keys.
#ifndef TENET_BASE_INTERNER_H
#define TENET_BASE_INTERNER_H

#include <stdint.h>

#include "base/arena.h"

typedef struct InternedText InternedText;

// Zero is an empty interner.
typedef struct {
    InternedText *entries;
    size_t count, capacity;
} Interner;

const char *interner_add(Arena *arena, Interner *interner, const char *bytes, size_t length);

// 64-bit FNV-1a: the same on every platform, so it may reach the output.
uint64_t hash_bytes(const char *bytes, size_t length);

#endif
