// Turns formulas into a grid's tests, which are data, and read their facts where they lie. See <tenet/grid.h>.
#ifndef TENET_RULES_PLAN_GRID_TESTS_H
#define TENET_RULES_PLAN_GRID_TESTS_H

#include "rules/table.h"

// In the order of tn_test_kind.
typedef enum {
    TEST_RANGE,
    TEST_LIST,
    TEST_ANY,
    TEST_F64,
    TEST_F64_LESS_F64,
    TEST_F64_LESS_F32,
    TEST_F32_LESS_F32
} TestKind;
enum { TEST_KINDS = TEST_F32_LESS_F32 + 1 };

typedef struct GridTest GridTest;
typedef LIST(const GridTest *) GridTestList;

// Equal tests are one pointer. Here the key of a string is its number at run time.
struct GridTest {
    TestKind kind;
    int index;
    const Fact *fact;
    const Fact *subtrahend; // of a difference, whose keys are those of an `f64`
    bool is_of_presence;    // the value is 1 if `fact`, a parameter or a component, is there, and otherwise 0
    KeyRange keys;          // for a list, from its first to its last
    KeyRangeList listed;    // rising
    bool is_negated;
    GridTestList choices;
    const Formula *formula; // the first that needed it
};

// Tests that all hold just when a formula does. Those of presence come first.
typedef struct {
    bool is_possible;
    GridTestList tests;
} Conjunction;

// Start with the first three.
typedef struct {
    Arena *arena;
    const RuleTable *table;
    const Map *string_numbers; // from each string of a fact to an int
    int count;
    int placed_count; // of those that are not ranges, which a probe knows by 16 bits
    Map by_spelling, conjunctions;
    Interner spellings;
    Text spelling;
} GridTests;

enum { MAX_PLACED_TESTS = UINT16_MAX };

const Conjunction *tests_of_formula(GridTests *tests, const Formula *formula);

// As keys_of_cell, but a string's key is its number.
KeyRange run_time_keys(const GridTests *tests, const Fact *fact, int cell);
// Whether a tn_selector can read it.
bool is_selectable(const Fact *fact);
// The component or singleton that the fact is, or lies in; the clock itself; or NULL for the query.
const Fact *owner_of(const Fact *fact);

#endif
