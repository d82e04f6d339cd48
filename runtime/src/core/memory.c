/* Every allocation goes through the world's hook, here. */
#include <stdlib.h>
#include <tenet/internal.h>

enum { SMALL_ARRAY_BYTES = 1 << 20, TRIMMED_ARRAY_BYTES = 1 << 16 };

void *tn_system_allocate(void *user, void *old, size_t old_size, size_t size) {
    (void)user;
    (void)old_size;
    if (size) return realloc(old, size);
    free(old);
    return NULL;
}

void *tn_allocate(tn_world *w, size_t size) { return w->config.allocate(w->config.user, NULL, 0, size); }

void *tn_allocate_zeros(tn_world *w, size_t size) {
    void *block = tn_allocate(w, size);
    return block ? memset(block, 0, size) : NULL;
}

void tn_release(tn_world *w, void *block, size_t size) {
    if (block) w->config.allocate(w->config.user, block, size, 0);
}

void *tn_grow(tn_world *w, void *items, uint32_t *capacity, uint64_t needed, size_t item_size) {
    /* A large array grows gently, because its slack counts towards the cost of each entity. */
    uint64_t old = *capacity;
    uint64_t wanted = old * item_size < SMALL_ARRAY_BYTES ? old * 2 + 4 : old + old / 4;
    if (wanted < needed) wanted = needed;
    if (wanted > INT32_MAX || wanted > SIZE_MAX / item_size) return items;
    void *grown = w->config.allocate(w->config.user, items, (size_t)old * item_size, (size_t)wanted * item_size);
    if (!grown) return items;
    *capacity = (uint32_t)wanted;
    return grown;
}

void *tn_shrink(tn_world *w, void *items, uint32_t *capacity, uint32_t count, size_t item_size) {
    if (count >= *capacity / 4 || *capacity * item_size < TRIMMED_ARRAY_BYTES) return items;
    uint32_t wanted = count * 2 + 4;
    void *shrunk = w->config.allocate(w->config.user, items, *capacity * item_size, wanted * item_size);
    if (!shrunk) return items;
    *capacity = wanted;
    return shrunk;
}

void *tn_carve(tn_carver *carver, size_t size, size_t alignment) {
    enum { BLOCK_ALIGNMENT = 8 };
    char *start = carver->base ? carver->base + carver->used : NULL;
    size_t slack = alignment > BLOCK_ALIGNMENT ? alignment - BLOCK_ALIGNMENT : 0;
    carver->used += (size + slack + BLOCK_ALIGNMENT - 1) / BLOCK_ALIGNMENT * BLOCK_ALIGNMENT;
    return start && slack ? start + (alignment - (uintptr_t)start % alignment) % alignment : start;
}

typedef struct tn_temporary_block {
    struct tn_temporary_block *next;
    void *value;
    size_t bytes;
    uint32_t depth;
} tn_temporary_block;

void *tn_temporary(tn_world *w, uint32_t number, size_t size, size_t alignment) {
    for (tn_temporary_block *block = w->temporaries[number]; block; block = block->next)
        if (block->depth == w->depth) return block->value;
    size_t bytes = sizeof(tn_temporary_block) + 16 + size + alignment;
    tn_carver carver = {tn_allocate(w, bytes), 0};
    tn_temporary_block *block = tn_carve(&carver, sizeof *block, 1);
    if (!block) {
        tn_break(w);
        return NULL;
    }
    *block = (tn_temporary_block){w->temporaries[number], tn_carve(&carver, size, alignment), bytes, w->depth};
    w->temporaries[number] = block;
    return block->value;
}

void tn_free_temporaries(tn_world *w) {
    for (uint32_t i = 0; i < w->module->temporary_count; i++) {
        for (tn_temporary_block *block = w->temporaries[i], *next = NULL; block; block = next) {
            next = block->next;
            tn_release(w, block, block->bytes);
        }
    }
}

void tn_free_chain(tn_world *w, tn_chained_block **chain) {
    for (tn_chained_block *block = NULL; (block = *chain) != NULL; tn_release(w, block, block->bytes))
        *chain = block->next;
}
