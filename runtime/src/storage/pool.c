/* The blocks of tables, chunks, sheets and segments. One that falls empty serves whatever grows next, so entities that
 * come, go and change allocate nothing once the world has reached its size. What stays unused goes back to the host. */
#include <tenet/internal.h>

enum {
    RESERVE_BYTES = 64 * 1024, /* this much stays spare, and a share of what is in use */
    RESERVE_SHARE = 8
};

/* 256, 384, 512, 768, and so on. */
static size_t size_at(unsigned number) { return (size_t)(2 + number % 2) << (number / 2 + 7); }

/* TN_POOL_SIZES if it is larger than any. */
static unsigned number_of(size_t size) {
    unsigned number = 0;
    while (number < TN_POOL_SIZES && size_at(number) < size) number++;
    return number;
}

size_t tn_block_size(size_t size) { return number_of(size) < TN_POOL_SIZES ? size_at(number_of(size)) : size; }

static void *pop(tn_pool *pool, unsigned number) {
    struct tn_spare_blocks *spare = &pool->sizes[number];
    void *block = spare->first;
    memcpy(&spare->first, block, sizeof spare->first);
    spare->idle = tn_min_u32(spare->idle, --spare->count);
    pool->spare_bytes -= size_at(number);
    return block;
}

void *tn_take_block(tn_world *w, size_t size) {
    unsigned number = number_of(size);
    if (number == TN_POOL_SIZES) return NULL;
    void *block = w->pool.sizes[number].count ? pop(&w->pool, number) : tn_allocate(w, size_at(number));
    if (block) w->pool.used_bytes += size_at(number);
    return block;
}

void tn_return_block(tn_world *w, void *block, size_t size) {
    unsigned number = number_of(size);
    struct tn_spare_blocks *spare = &w->pool.sizes[number];
    memcpy(block, &spare->first, sizeof spare->first);
    spare->first = block;
    spare->count++;
    w->pool.used_bytes -= size_at(number);
    w->pool.spare_bytes += size_at(number);
}

void tn_trim_pool(tn_world *w) {
    tn_pool *pool = &w->pool;
    for (unsigned number = TN_POOL_SIZES; number--;) {
        struct tn_spare_blocks *spare = &pool->sizes[number];
        for (uint32_t idle = spare->idle; idle && pool->spare_bytes > RESERVE_BYTES + pool->used_bytes / RESERVE_SHARE;
             idle--)
            tn_release(w, pop(pool, number), size_at(number));
        spare->idle = spare->count;
    }
}

void tn_free_pool(tn_world *w) {
    for (unsigned number = 0; number < TN_POOL_SIZES; number++)
        while (w->pool.sizes[number].count) tn_release(w, pop(&w->pool, number), size_at(number));
}
