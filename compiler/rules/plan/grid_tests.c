#include "rules/plan/grid_tests.h"

#include "sema/spelling.h"

enum {
    WORD_BYTES = 4,
    FEW_RANGES = 3,      // these are quicker as ranges than as a list
    MAX_RANGES = 16,     // of one formula, and the choices of a TEST_ANY
    FREE_BITS = 4096,    // a list may have this many bits,
    MAX_SPARSENESS = 256 // and this many more for each of its ranges
};

bool is_selectable(const Fact *fact) {
    const Type *type = fact->type;
    return type->size <= WORD_BYTES &&
           (type_is_integer(type) || type->kind == TYPE_BOOL || type->kind == TYPE_ENUM || type->kind == TYPE_STRING);
}

const Fact *owner_of(const Fact *fact) {
    while (fact->kind == FACT_FIELD || fact->kind == FACT_ELEMENT) fact = fact->parent;
    return fact->kind == FACT_PARAMETER ? NULL : fact;
}

KeyRange run_time_keys(const GridTests *tests, const Fact *fact, int cell) {
    if (fact->type->kind != TYPE_STRING) return keys_of_cell(fact, cell);
    const int *number = map_get(tests->string_numbers, fact->strings.items[cell]);
    return (KeyRange){(Key)*number, (Key)*number};
}

static const GridTest *find_or_add(GridTests *tests, GridTest wanted) {
    Text *bytes = &tests->spelling;
    bytes->arena = tests->arena;
    bytes->length = 0;
    spell_int(bytes, (int)wanted.kind * 4 + wanted.is_of_presence * 2 + wanted.is_negated);
    spell_address(bytes, wanted.fact);
    spell_address(bytes, wanted.subtrahend);
    spell_number(bytes, wanted.keys.low);
    spell_number(bytes, wanted.keys.high);
    FOR_EACH(KeyRange, range, wanted.listed) text_add_bytes(bytes, (const char *)range, sizeof *range);
    FOR_EACH(const GridTest *, choice, wanted.choices) spell_address(bytes, *choice);
    const char *spelling = interner_add(tests->arena, &tests->spellings, bytes->bytes, bytes->length);
    GridTest *test = map_entry(tests->arena, &tests->by_spelling, spelling, sizeof *test);
    if (!test->formula) {
        *test = wanted;
        test->index = tests->count++;
        tests->placed_count += test->kind != TEST_RANGE;
    }
    return test;
}

static void add_test(GridTests *tests, GridTestList *list, GridTest wanted) {
    PUSH(tests->arena, *list, find_or_add(tests, wanted));
}

// ---- A fact in a set of cells ----

static int by_low_key(const void *a, const void *b) {
    Key left = ((const KeyRange *)a)->low;
    Key right = ((const KeyRange *)b)->low;
    return (left > right) - (left < right);
}

// Whether the set is better said by the values that it lacks. NaN and unnamed strings can only be among the others.
static bool is_said_by_exceptions(const Fact *fact, CellSet cells) {
    if (fact->nan_cell != NO_CELL) return cells_contain(cells, fact->nan_cell);
    return cells_contain(cells, fact->starts.count - 1) && (fact->type->kind == TYPE_STRING || cells_contain(cells, 0));
}

// The values in the cells, as ranges that rise and do not touch.
static KeyRangeList ranges_of(const GridTests *tests, const Fact *fact, CellSet cells) {
    KeyRangeList ranges = {0};
    FOR_EACH(CellRange, range, cells) {
        int last = range->last < fact->starts.count ? range->last : fact->starts.count - 1;
        for (int cell = range->first; fact->type->kind == TYPE_STRING && cell <= last; cell++)
            PUSH(tests->arena, ranges, run_time_keys(tests, fact, cell));
        if (fact->type->kind != TYPE_STRING && range->first <= last)
            PUSH(tests->arena, ranges, (KeyRange){keys_of_cell(fact, range->first).low, keys_of_cell(fact, last).high});
    }
    SORT(ranges, by_low_key);
    int count = 0;
    FOR_EACH(KeyRange, range, ranges) {
        if (count && ranges.items[count - 1].high + 1 == range->low)
            ranges.items[count - 1].high = range->high;
        else
            ranges.items[count++] = *range;
    }
    ranges.count = count;
    return ranges;
}

// Some ranges are the whole of them, less each gap.
static bool add_value_tests(GridTests *tests, GridTestList *list, GridTest test, KeyRangeList ranges, bool may_list) {
    const Fact *fact = test.fact;
    if (!ranges.count) return true;
    if (!is_selectable(fact) && !type_is_float(fact->type)) return false;
    KeyRange whole = {ranges.items[0].low, LAST(ranges).high};
    Key span = whole.high - whole.low;
    if (may_list && ranges.count > FEW_RANGES && is_selectable(fact) &&
        span < FREE_BITS + (Key)ranges.count * MAX_SPARSENESS) {
        test.kind = TEST_LIST;
        test.keys = whole;
        test.listed = ranges;
        add_test(tests, list, test);
        return true;
    }
    if (ranges.count > MAX_RANGES) return false;
    bool are_exceptions = test.is_negated;
    test.kind = fact->type->kind == TYPE_F64 ? TEST_F64 : TEST_RANGE;
    for (int i = 0; i < ranges.count; i++) {
        test.is_negated = are_exceptions || i;
        test.keys = are_exceptions ? ranges.items[i]
                    : i            ? (KeyRange){ranges.items[i - 1].high + 1, ranges.items[i].low - 1}
                                   : whole;
        add_test(tests, list, test);
    }
    return true;
}

static const GridTest *test_of_presence(GridTests *tests, const Formula *formula, bool is_negated) {
    const Fact *whole = formula->fact;
    while (whole->kind == FACT_FIELD || whole->kind == FACT_ELEMENT) whole = whole->parent;
    return find_or_add(
        tests,
        (GridTest){
            .fact = whole, .is_of_presence = true, .keys = {1, 1}, .is_negated = is_negated, .formula = formula});
}

static bool translate_cells(GridTests *tests, const Formula *formula, GridTestList *list) {
    const Fact *fact = formula->fact;
    GridTest test = {.fact = fact, .is_negated = is_said_by_exceptions(fact, formula->cells), .formula = formula};
    KeyRangeList ranges =
        ranges_of(tests, fact,
                  test.is_negated ? cells_complement(tests->arena, formula->cells, fact->cell_count) : formula->cells);
    if (!cells_contain(formula->cells, fact->missing_cell)) {
        if (fact->may_be_missing) PUSH(tests->arena, *list, test_of_presence(tests, formula, false));
        return add_value_tests(tests, list, test, ranges, true);
    }

    const GridTest *absence = test_of_presence(tests, formula, true);
    GridTestList parts = {0};
    if (!ranges.count && !test.is_negated) PUSH(tests->arena, *list, absence);
    if (!add_value_tests(tests, &parts, test, ranges, false)) return false;
    FOR_EACH(const GridTest *, part, parts) {
        if ((*part)->kind != TEST_RANGE) return false;
        GridTest either = {.kind = TEST_ANY, .formula = formula};
        PUSH(tests->arena, either.choices, absence);
        PUSH(tests->arena, either.choices, *part);
        add_test(tests, list, either);
    }
    return true;
}

// ---- One of several ----

// Whether it is the one range, or the one choice of ranges, that it gives.
static bool add_choices(GridTests *tests, const Formula *formula, GridTestList *choices) {
    if (formula->kind != FORMULA_CELLS) return false;
    const Conjunction *own = tests_of_formula(tests, formula);
    if (!own->is_possible || own->tests.count != 1) return false;
    const GridTest *test = own->tests.items[0];
    if (test->kind == TEST_RANGE) PUSH(tests->arena, *choices, test);
    FOR_EACH(const GridTest *, choice, test->choices) PUSH(tests->arena, *choices, *choice);
    return test->kind == TEST_RANGE || test->kind == TEST_ANY;
}

static bool translate_alternatives(GridTests *tests, const Formula *formula, GridTestList *list) {
    GridTest any = {.kind = TEST_ANY, .formula = formula};
    FOR_EACH(const Formula *, operand, formula->operands)
        if (!add_choices(tests, *operand, &any.choices) || any.choices.count > MAX_RANGES) return false;
    add_test(tests, list, any);
    return true;
}

// ---- A difference of two floats against a constant: `now - since > 5` ----

// A fact that the table has, perhaps widened from an `f32`.
static const Fact *float_operand(GridTests *tests, const Expr *expr) {
    if (expr->kind == EXPR_CONVERT && expr->type->kind == TYPE_F64) expr = expr->operands.items[0];
    return type_is_float(expr->type) ? find_fact(&tests->table->facts, expr) : NULL;
}

// As keys of an `f64`. False if the comparison can never hold.
static bool keys_of_comparison(Operator op, bool is_mirrored, Scalar constant, KeyRange *keys) {
    const Type *type = basic_type(TYPE_F64);
    if (is_nan(type, constant)) return false;
    Key key = key_of(type, constant);
    Key strictness = op == OP_LESS || op == OP_GREATER;
    *keys = keys_of_type(type);
    if (op == OP_EQUAL || op == OP_NOT_EQUAL)
        *keys = (KeyRange){key, key};
    else if ((op == OP_LESS || op == OP_LESS_EQUAL) != is_mirrored)
        keys->high = key - strictness;
    else
        keys->low = key + strictness;
    return keys->low <= keys->high;
}

static bool translate_difference(GridTests *tests, const Formula *formula, GridTestList *list) {
    bool is_denied = formula->kind == FORMULA_NOT;
    const Expr *expr = is_denied ? formula->operands.items[0]->expr : formula->expr;
    if (!expr || expr->kind != EXPR_COMPARE) return false;
    bool is_mirrored = expr->operands.items[0]->kind == EXPR_LITERAL;
    const Expr *difference = expr->operands.items[is_mirrored];
    const Expr *constant = expr->operands.items[!is_mirrored];
    if (constant->kind != EXPR_LITERAL || difference->kind != EXPR_ARITHMETIC || difference->operands.count != 2 ||
        difference->links[0].op != OP_SUBTRACT)
        return false;

    GridTest test = {.fact = float_operand(tests, difference->operands.items[0]),
                     .subtrahend = float_operand(tests, difference->operands.items[1]),
                     .is_negated = is_denied != (expr->op == OP_NOT_EQUAL),
                     .formula = formula};
    if (!test.fact || !test.subtrahend || test.fact->type != difference->type ||
        !keys_of_comparison(expr->op, is_mirrored, constant->scalar, &test.keys))
        return false;
    // It needs no test of presence: the table has joined the comparison with those.
    test.kind = test.fact->type->kind == TYPE_F32         ? TEST_F32_LESS_F32
                : test.subtrahend->type->kind == TYPE_F32 ? TEST_F64_LESS_F32
                                                          : TEST_F64_LESS_F64;
    add_test(tests, list, test);
    return true;
}

const Conjunction *tests_of_formula(GridTests *tests, const Formula *formula) {
    Conjunction *conjunction = map_get(&tests->conjunctions, formula);
    if (conjunction) return conjunction;
    conjunction = map_entry(tests->arena, &tests->conjunctions, formula, sizeof *conjunction);
    if (formula->holder) return conjunction;
    bool is_done = formula->kind == FORMULA_CELLS ? translate_cells(tests, formula, &conjunction->tests)
                   : formula->kind == FORMULA_OR  ? translate_alternatives(tests, formula, &conjunction->tests)
                                                  : translate_difference(tests, formula, &conjunction->tests);
    conjunction->is_possible = is_done;
    FOR_EACH(const GridTest *, test, conjunction->tests)
        if ((*test)->kind != TEST_RANGE && tests->placed_count > MAX_PLACED_TESTS) conjunction->is_possible = false;
    return conjunction;
}
