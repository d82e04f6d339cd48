#include "rules/cells.h"

#include <string.h>

static int by_first_cell(const void *a, const void *b) {
    return ((const CellRange *)a)->first - ((const CellRange *)b)->first;
}

void cells_normalise(CellSet *set) {
    if (set->count < 2) return;
    SORT(*set, by_first_cell);
    CellRange *kept = set->items;
    FOR_EACH(CellRange, range, *set) {
        if (range->first > kept->last + 1)
            *++kept = *range;
        else if (range->last > kept->last)
            kept->last = range->last;
    }
    set->count = (int)(kept - set->items) + 1;
}

void cells_append(Arena *arena, CellSet *set, CellSet more) {
    FOR_EACH(CellRange, range, more) PUSH(arena, *set, *range);
}

CellSet cells_complement(Arena *arena, CellSet set, int cell_count) {
    CellSet others = {0};
    int next = 0;
    FOR_EACH(CellRange, range, set) {
        if (range->first > next) PUSH(arena, others, (CellRange){next, range->first - 1});
        next = range->last + 1;
    }
    if (next < cell_count) PUSH(arena, others, (CellRange){next, cell_count - 1});
    return others;
}

int cells_reaching(CellSet set, int cell) {
    int low = 0;
    int high = set.count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (set.items[middle].last < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool cells_trim(CellSet set, CellRange *range) {
    int first = cells_reaching(set, range->first);
    if (first == set.count || set.items[first].first > range->last) return false;
    int last = cells_reaching(set, range->last);
    if (last == set.count || set.items[last].first > range->last) range->last = set.items[last - 1].last;
    if (set.items[first].first > range->first) range->first = set.items[first].first;
    return true;
}

bool cells_contain(CellSet set, int cell) {
    int at = cells_reaching(set, cell);
    return at < set.count && set.items[at].first <= cell;
}

bool cells_equal(CellSet a, CellSet b) {
    return a.count == b.count && (!a.count || !memcmp(a.items, b.items, (size_t)a.count * sizeof *a.items));
}
