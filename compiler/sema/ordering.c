#include "sema/ordering.h"

#include <stdbool.h>

IntList order_by_needs(Arena *arena, const IntList *needs, int count) {
    IntList order = {0};
    IntList path = {0};
    bool *is_reached = NEW_ARRAY(arena, bool, count);
    int *needs_followed = NEW_ARRAY(arena, int, count);
    for (int start = 0; start < count; start++) {
        if (!is_reached[start]) PUSH(arena, path, start);
        while (path.count) {
            int item = LAST(path);
            is_reached[item] = true;
            if (needs_followed[item] < needs[item].count) {
                int need = needs[item].items[needs_followed[item]++];
                if (!is_reached[need]) PUSH(arena, path, need);
            } else {
                PUSH(arena, order, item);
                path.count--;
            }
        }
    }
    return order;
}
