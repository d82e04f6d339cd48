/* A library gets all its memory here, where it is counted. For C and C++. */
#ifndef BENCH_COUNTED_H
#define BENCH_COUNTED_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

extern size_t bytes_held;

/* As realloc, but size 0 frees. */
void *counted_realloc(void *old, size_t size);

/* The same, for `tn_config.allocate`. */
void *allocate_for_world(void *user, void *old, size_t old_size, size_t size);

#ifdef __cplusplus
}
#endif

#endif
