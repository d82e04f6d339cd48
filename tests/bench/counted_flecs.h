/* Has flecs use the counted allocator. Call count_memory before making a world. */
#ifndef BENCH_COUNTED_FLECS_H
#define BENCH_COUNTED_FLECS_H

#include <flecs.h>
#include <string.h>

#include "counted.h"

static void *os_realloc(void *old, ecs_size_t size) { return counted_realloc(old, (size_t)size); }
static void *os_malloc(ecs_size_t size) { return counted_realloc(NULL, (size_t)size); }
static void *os_calloc(ecs_size_t size) { return memset(os_malloc(size), 0, (size_t)size); }
static void os_free(void *memory) { counted_realloc(memory, 0); }

static void count_memory(void) {
    ecs_os_set_api_defaults();
    ecs_os_api_t api = ecs_os_get_api();
    api.malloc_ = os_malloc;
    api.calloc_ = os_calloc;
    api.realloc_ = os_realloc;
    api.free_ = os_free;
    ecs_os_set_api(&api);
}

#endif
