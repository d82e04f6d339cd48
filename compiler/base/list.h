// Growable arrays in an arena. Zero is an empty list.
#ifndef TENET_BASE_LIST_H
#define TENET_BASE_LIST_H

#include "base/arena.h"

#define LIST(T)                                                                                                        \
    struct {                                                                                                           \
        T *items;                                                                                                      \
        int count, capacity;                                                                                           \
    }

// The value must not itself push to the same list.
#define PUSH(arena, list, ...)                                                                                         \
    ((list).items = list_make_room(arena, (list).items, (list).count, &(list).capacity, sizeof *(list).items),         \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define LAST(list) ((list).items[(list).count - 1])

// `item` points at each element in turn. The list must not grow meanwhile.
#define FOR_EACH(T, item, list) for (T *item = (list).items; item && item < (list).items + (list).count; item++)

// As qsort, which is not stable. The list may be empty.
#define SORT(list, compare) list_sort((void *)(list).items, (list).count, sizeof *(list).items, compare)

typedef LIST(const char *) StringList;
typedef LIST(int) IntList;

void *list_make_room(Arena *arena, void *items, int count, int *capacity, size_t item_size);
void list_sort(void *items, int count, size_t item_size, int (*compare)(const void *, const void *));

#endif
