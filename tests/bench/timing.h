/* What the benchmarks' hosts share, in C and C++. */
#ifndef BENCH_TIMING_H
#define BENCH_TIMING_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline void require(bool holds, const char *otherwise) {
    if (holds) return;
    fprintf(stderr, "%s\n", otherwise);
    exit(EXIT_FAILURE);
}

/* Gives zeroed memory. */
static inline void *allocate(size_t count, size_t size) {
    void *memory = calloc(count ? count : 1, size);
    require(memory != NULL, "out of memory");
    return memory;
}

/* This thread's CPU time, which leaves out the moments when another program had the core. */
static inline double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* A number from 0 to `bound` - 1, from the high bits of a linear congruential generator. */
static inline uint32_t random_below(uint64_t *state, uint32_t bound) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(((*state >> 32) * bound) >> 32);
}

/* The numbers below `count`, in random order. Use free() on them. */
static inline uint32_t *shuffle(uint64_t *state, uint32_t count) {
    uint32_t *order = (uint32_t *)allocate(count, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t other = random_below(state, i + 1);
        order[i] = order[other];
        order[other] = i;
    }
    return order;
}

#endif
