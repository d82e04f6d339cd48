// One arena holds everything that a compilation makes, and is freed whole.
#ifndef TENET_BASE_ARENA_H
#define TENET_BASE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(gnu_printf, format_at, first_at)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

typedef struct ArenaBlock ArenaBlock;

// Blocks that arenas have finished with. Using them again costs no page faults. Zero is an empty pool.
typedef struct {
    ArenaBlock *spares[64]; // by the power of two that they hold
} ArenaPool;

// Asked each time that an arena takes a block. True ends the work as if memory had run out.
typedef struct {
    bool (*is_wanted)(void *user);
    void *user;
} Interruption;

// Zero is an empty arena.
typedef struct {
    ArenaBlock *blocks;
    char *next, *end;
    uint64_t size, most_size; // memory counts as run out past `most_size`, unless that is 0
    jmp_buf *on_exhausted;    // where to go when memory runs out, so that no caller checks; NULL aborts
    ArenaPool *pool;          // where its blocks come from and go to; NULL for the C library
    Interruption interruption;
} Arena;

// Zeroed, aligned to 8 bytes, and never NULL.
void *arena_allocate(Arena *arena, size_t size);
void arena_free(Arena *arena);
void arena_pool_free(ArenaPool *pool);

// Adds a NUL.
char *arena_copy(Arena *arena, const char *bytes, size_t length);
char *arena_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
char *arena_vformat(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

#define NEW(arena, T) ((T *)arena_allocate(arena, sizeof(T)))
#define NEW_ARRAY(arena, T, count) ((T *)arena_allocate(arena, sizeof(T) * (size_t)(count)))
#define COUNT_OF(array) ((int)(sizeof(array) / sizeof *(array)))

#endif
