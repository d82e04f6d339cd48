// Chooses the order in which rules are analysed, for the sake of the CPU's cache. Rules with similar tests are compared
// with the same rivals, so they go together. In source order, a large set spends most of its time on cache misses.
#include <stdlib.h>

#include "analysis/warn/audit.h"

enum { KEY_FACTS = 4 };

typedef struct {
    const Row *row;
    int cells[KEY_FACTS]; // for each of the most tested facts, 1 + the first cell that the rule accepts; or 0
} SortKey;

static FormulaList required_tests(const Row *row) {
    const Formula *requirement = row->requirement;
    return requirement->kind == FORMULA_AND ? requirement->operands : row->when;
}

// For each fact, 1 + its place among those that the most rules test; or 0.
static const int *rank_facts(Arena *arena, const RuleTable *table) {
    int count = table->facts.list.count;
    int *uses = NEW_ARRAY(arena, int, count);
    FOR_EACH(const Row, row, table->rows) {
        FormulaList tests = required_tests(row);
        FOR_EACH(const Formula *, test, tests)
            if ((*test)->fact) uses[(*test)->fact->index]++;
    }
    int *ranks = NEW_ARRAY(arena, int, count);
    for (int rank = 1; rank <= KEY_FACTS && rank <= count; rank++) {
        int most = 0;
        for (int i = 0; i < count; i++) most = uses[i] > uses[most] ? i : most;
        ranks[most] = rank;
        uses[most] = -1;
    }
    return ranks;
}

static int by_cells(const void *left, const void *right) {
    const SortKey *a = left;
    const SortKey *b = right;
    for (int i = 0; i < KEY_FACTS; i++)
        if (a->cells[i] != b->cells[i]) return a->cells[i] - b->cells[i];
    return (a->row > b->row) - (a->row < b->row);
}

RowList order_by_likeness(Arena *arena, const RuleTable *table) {
    const int *ranks = rank_facts(arena, table);
    int count = table->rows.count;
    SortKey *keys = NEW_ARRAY(arena, SortKey, count);
    for (int i = 0; i < count; i++) {
        keys[i].row = &table->rows.items[i];
        FormulaList tests = required_tests(keys[i].row);
        FOR_EACH(const Formula *, test, tests) {
            int rank = (*test)->fact ? ranks[(*test)->fact->index] : 0;
            if (rank) keys[i].cells[rank - 1] = 1 + (*test)->cells.items[0].first;
        }
    }
    qsort(keys, (size_t)count, sizeof *keys, by_cells);
    RowList rows = {0};
    for (int i = 0; i < count; i++) PUSH(arena, rows, keys[i].row);
    return rows;
}
