#include "base/list.h"

#include <stdlib.h>
#include <string.h>

void *list_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count ? count * 2 : 2;
    void *grown = arena_allocate(arena, (size_t)*capacity * item_size);
    if (count) memcpy(grown, items, (size_t)count * item_size);
    return grown;
}

void list_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *)) {
    if (count > 1) qsort(items, (size_t)count, item_size, compare);
}
