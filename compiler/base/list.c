#include "base/list.h"

#include <string.h>

void *list_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size) {
    if (count < *capacity) return items;
    *capacity = count ? count * 2 : 2;
    void *grown = arena_allocate(arena, (size_t)*capacity * item_size);
    if (count) memcpy(grown, items, (size_t)count * item_size);
    return grown;
}
