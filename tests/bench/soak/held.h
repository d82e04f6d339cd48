/* Counts the memory that a world holds. */
#ifndef BENCH_HELD_H
#define BENCH_HELD_H

#include <stdlib.h>

/* For `tn_config.allocate`. `user` points to the count, a size_t. */
static inline void *count_held(void *user, void *old, size_t old_size, size_t size) {
    *(size_t *)user += size - old_size;
    if (size) return realloc(old, size);
    free(old);
    return NULL;
}

#endif
