// Which tests can be data.
#include "rules/plan/probe.h"

enum { WORD_BYTES = 4 }; // what a probe reads

bool makes_room_for_missing(const Fact *fact) { return fact->may_be_missing && fact->type->kind == TYPE_I32; }

// Whether 32 bits can tell its cells apart.
static bool has_small_values(const Fact *fact) {
    const Type *type = fact->type;
    if (makes_room_for_missing(fact)) return LAST(fact->starts) < keys_of_type(type).high;
    if (type->size > WORD_BYTES ||
        (fact->may_be_missing && type->size == WORD_BYTES && type->kind != TYPE_F32 && type->kind != TYPE_STRING))
        return false;
    return type_is_integer(type) || type->kind == TYPE_F32 || type->kind == TYPE_BOOL || type->kind == TYPE_ENUM ||
           type->kind == TYPE_STRING;
}

// The cells that are not in the set, if they are neighbours.
static bool find_only_gap(CellSet set, int cell_count, CellRange *gap) {
    bool has_first = set.items[0].first == 0;
    bool has_last = LAST(set).last == cell_count - 1;
    if (set.count != has_first + has_last) return false;
    *gap = (CellRange){has_first ? set.items[0].last + 1 : 0, has_last ? LAST(set).first - 1 : cell_count - 1};
    return true;
}

// Two strings may be far apart at run time, wherever their cells are.
static bool is_range_of_values(const Fact *fact, CellRange cells) {
    if (fact->type->kind == TYPE_STRING) return cells.first == cells.last && cells.last < fact->strings.count;
    return cells.last < fact->starts.count;
}

Probe probe_of(const Formula *test) {
    if (test->kind != FORMULA_CELLS || test->holder || !has_small_values(test->fact)) return (Probe){0};
    const Fact *fact = test->fact;
    CellRange cells = test->cells.items[0];
    if (test->cells.count == 1 && is_range_of_values(fact, cells)) return (Probe){fact, cells, false};
    if (find_only_gap(test->cells, fact->cell_count, &cells) && is_range_of_values(fact, cells))
        return (Probe){fact, cells, true};
    return (Probe){0};
}
