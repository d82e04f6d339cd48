// Sets of one fact's cells. They are lists of ranges, because a fact may have a million cells and a test names few.
#ifndef TENET_RULES_CELLS_H
#define TENET_RULES_CELLS_H

#include <stdbool.h>

#include "base/list.h"

typedef struct {
    int first, last;
} CellRange;

// The ranges rise, and neither overlap nor touch, so equal sets are equal lists.
typedef LIST(CellRange) CellSet;

// Makes a set of ranges that were pushed in any order.
void cells_normalise(CellSet *set);
void cells_append(Arena *arena, CellSet *set, CellSet more);

CellSet cells_complement(Arena *arena, CellSet set, int cell_count);
// The place of the first range that ends at or after the cell; the set's count if none does.
int cells_reaching(CellSet set, int cell);
// Cuts a range down to the first and the last cell of the set in it. False if there is none.
bool cells_trim(CellSet set, CellRange *range);
bool cells_contain(CellSet set, int cell);
bool cells_equal(CellSet a, CellSet b);

#endif
