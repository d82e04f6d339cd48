#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 256 * 1024, ALIGNMENT = 8 };

struct ArenaBlock {
    ArenaBlock *previous;
    int power; // in a pool, it holds 2 to this power
    _Alignas(ALIGNMENT) char data[];
};

static _Noreturn void give_up(Arena *arena) {
    if (arena->on_exhausted) longjmp(*arena->on_exhausted, 1);
    abort();
}

static ArenaBlock *take_from_pool(ArenaPool *pool, size_t size) {
    int power = 0;
    while ((size_t)1 << power < size) power++;
    ArenaBlock *block = pool->spares[power];
    if (block)
        pool->spares[power] = block->previous;
    else
        block = malloc(sizeof *block + ((size_t)1 << power));
    if (!block) return NULL;
    block->power = power;
    memset(block->data, 0, size);
    return block;
}

static char *add_block(Arena *arena, size_t size) {
    if (arena->interruption.is_wanted && arena->interruption.is_wanted(arena->interruption.user)) give_up(arena);
    if (arena->most_size && arena->size + size > arena->most_size) give_up(arena);
    ArenaBlock *block = arena->pool ? take_from_pool(arena->pool, size) : calloc(1, sizeof *block + size);
    if (!block) give_up(arena);
    arena->size += size;
    block->previous = arena->blocks;
    arena->blocks = block;
    return block->data;
}

void *arena_allocate(Arena *arena, size_t size) {
    if (size > SIZE_MAX / 2) give_up(arena);
#ifdef TENET_FUZZ
    // AddressSanitizer sees only the ends of blocks.
    return add_block(arena, size);
#endif
    size = size ? (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT : ALIGNMENT;
    if (size > BLOCK_SIZE / 8) return add_block(arena, size);
    if (!arena->next || size > (size_t)(arena->end - arena->next)) {
        arena->next = add_block(arena, BLOCK_SIZE);
        arena->end = arena->next + BLOCK_SIZE;
    }
    arena->next += size;
    return arena->next - size;
}

void arena_free(Arena *arena) {
    while (arena->blocks) {
        ArenaBlock *block = arena->blocks;
        arena->blocks = block->previous;
        if (arena->pool) {
            block->previous = arena->pool->spares[block->power];
            arena->pool->spares[block->power] = block;
        } else {
            free(block);
        }
    }
    arena->next = arena->end = NULL;
    arena->size = 0;
}

void arena_pool_free(ArenaPool *pool) {
    for (int i = 0; i < COUNT_OF(pool->spares); i++) {
        arena_free(&(Arena){.blocks = pool->spares[i]});
        pool->spares[i] = NULL;
    }
}

char *arena_copy(Arena *arena, const char *bytes, size_t length) {
    char *copy = arena_allocate(arena, length + 1);
    if (length) memcpy(copy, bytes, length);
    return copy;
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments) {
    char brief[256];
    va_list again;
    va_copy(again, arguments);
    int written = vsnprintf(brief, sizeof brief, format, again);
    va_end(again);
    if (written < 0) give_up(arena);
    size_t length = (size_t)written;
    if (length < sizeof brief) return arena_copy(arena, brief, length);
    char *text = arena_allocate(arena, length + 1);
    (void)vsnprintf(text, length + 1, format, arguments);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}
