// A grid spares a query the jump of a split, but has it make as many probes as any usual square has, and fetch the
// sources of all their facts. This prices each likely choice of rows and columns, and keeps the one that saves most.
// Rows that do not fit are left to the tree.
#include "rules/plan/grid.h"

#include <string.h>

#include "rules/plan/probe.h"

// Costs are counted in instructions, and a branch that is not predicted counts for the time that it loses.
enum {
    JUMP_COST = 170,     // of a split and its leaf
    LEFTOVER_COST = 30,  // of having a tree as well
    DETOUR_COST = 400,   // of a query that has rules to try in that tree, when most have none
    AXIS_COST = 8,       // of finding a row or a column
    SOURCE_COST = 3,     // of fetching a source for the probes
    PROBE_COST = 11,     //
    UNUSUAL_COST = 250,  // of the branch to a square that is not usual, and the end of its loop
    MAX_PROBES = 24,     // of one square
    MAX_AXES = 4,        // how many facts are tried as rows and columns
    MAX_SPARSENESS = 32, // squares for each rule
    MAX_COPIES = 4       // places in squares for each rule
};

// A fact that could give the rows or the columns. Rules are known by their places in Finder.rules.
typedef struct {
    const Fact *fact;
    IntList cells;         // those that some rule asks for alone
    int *places;           // for each rule, 1 + the place of its cell among those; or 0
    const Formula **tests; // for each rule, the test that gives it that place; or NULL
    IntList *rules;        // for each of those places
    int rule_count;        // that have a place
} Axis;

typedef struct {
    const Axis *rows, *columns;
    int usual_probes;
    int64_t saving;
} Shape;

typedef struct {
    Arena *arena;
    const RuleTable *table;
    ContenderList rules;
    Shape shape;        // the one in hand
    IntList *by_column; // the rules of the row in hand; those with no column are at 0
    IntList columns;    // 0, and the others in which that row has rules
    int *uses;          // how many tests need each source
    int *least_probes;  // of a square that needs each source; 0 if none does
    int fact_count;
    int *formula_marks; // a test has been counted when its entry is `mark`
    int mark;
} Finder;

// ---- Axes ----

static bool is_one_value(const Formula *test) {
    if (test->kind != FORMULA_CELLS || test->cells.count != 1) return false;
    return test->cells.items[0].first == test->cells.items[0].last && can_branch_on(test);
}

static Axis make_axis(Arena *arena, ContenderList rules, const Fact *fact) {
    Axis axis = {.fact = fact, .places = NEW_ARRAY(arena, int, rules.count)};
    axis.tests = NEW_ARRAY(arena, const Formula *, rules.count);
    if (!fact) return axis;
    int *place_of_cell = NEW_ARRAY(arena, int, fact->cell_count);
    axis.rules = NEW_ARRAY(arena, IntList, fact->cell_count + 1);
    for (int i = 0; i < rules.count; i++) {
        FOR_EACH(const Formula *, test, rules.items[i]->tests) {
            if ((*test)->fact != fact || !is_one_value(*test) || axis.tests[i]) continue;
            axis.tests[i] = *test;
            int cell = (*test)->cells.items[0].first;
            if (!place_of_cell[cell]) {
                PUSH(arena, axis.cells, cell);
                place_of_cell[cell] = axis.cells.count;
            }
            axis.places[i] = place_of_cell[cell];
            PUSH(arena, axis.rules[place_of_cell[cell]], i);
            axis.rule_count++;
        }
    }
    return axis;
}

// The first has no fact, and stands for a grid of one column. The rest are facts that many of the rules compare with
// one value. Gives how many there are.
static int find_axes(Arena *arena, ContenderList rules, FactList facts, Axis *axes) {
    int *uses = NEW_ARRAY(arena, int, facts.count);
    for (int i = 0; i < rules.count; i++) {
        FOR_EACH(const Formula *, test, rules.items[i]->tests)
            if (is_one_value(*test)) uses[(*test)->fact->index]++;
    }
    int count = 0;
    axes[count++] = make_axis(arena, rules, NULL);
    while (count <= MAX_AXES && facts.count) {
        int most = 0;
        for (int i = 0; i < facts.count; i++) most = uses[i] > uses[most] ? i : most;
        if (uses[most] <= rules.count / 4) break;
        axes[count++] = make_axis(arena, rules, facts.items[most]);
        uses[most] = 0;
    }
    return count;
}

// ---- One row ----

static void take_up_row(Finder *finder, int row) {
    FOR_EACH(int, column, finder->columns) finder->by_column[*column].count = 0;
    finder->columns.count = 0;
    PUSH(finder->arena, finder->columns, 0);
    FOR_EACH(int, rule, finder->shape.rows->rules[row]) {
        int column = finder->shape.columns->places[*rule];
        if (column && !finder->by_column[column].count) PUSH(finder->arena, finder->columns, column);
        PUSH(finder->arena, finder->by_column[column], *rule);
    }
}

// Whether the rule's place in the grid has answered the test.
static bool is_answered(const Finder *finder, int rule, const Formula *test) {
    return test == finder->shape.rows->tests[rule] || test == finder->shape.columns->tests[rule];
}

// Whether fetching its source for every query costs more than a branch for those that need it.
static bool is_rare(const Finder *finder, const Fact *fact) {
    const Fact *source = source_of(finder->table, fact);
    return source && (int64_t)finder->uses[source->index] * UNUSUAL_COST < (int64_t)finder->rules.count * SOURCE_COST;
}

typedef struct {
    int probe_count;
    bool has_rare_source;
} Needs;

static void add_needs(Finder *finder, IntList rules, Needs *needs) {
    FOR_EACH(int, rule, rules) {
        FOR_EACH(const Formula *, test, finder->rules.items[*rule]->tests) {
            if (is_answered(finder, *rule, *test) || finder->formula_marks[(*test)->index] == finder->mark) continue;
            finder->formula_marks[(*test)->index] = finder->mark;
            needs->probe_count++;
            needs->has_rare_source |= is_rare(finder, (*test)->fact);
        }
    }
}

static Needs needs_of_square(Finder *finder, int column) {
    Needs needs = {0};
    finder->mark++;
    add_needs(finder, finder->by_column[0], &needs);
    add_needs(finder, finder->by_column[column], &needs);
    return needs;
}

static bool row_fits(Finder *finder, int row) {
    FOR_EACH(int, rule, finder->shape.rows->rules[row]) {
        const Contender *contender = finder->rules.items[*rule];
        if (!is_settled_by_tests(contender)) return false;
        FOR_EACH(const Formula *, test, contender->tests)
            if (!is_answered(finder, *rule, *test) && !probe_of(*test).fact) return false;
    }
    FOR_EACH(int, column, finder->columns) {
        int rule_count = finder->by_column[0].count + (*column ? finder->by_column[*column].count : 0);
        if (rule_count > MAX_SQUARE_RULES || needs_of_square(finder, *column).probe_count > MAX_PROBES) return false;
    }
    return true;
}

// ---- Pricing a shape ----

// What the rows that fit come to. The arrays are by the number of probes in a square, or ALWAYS_UNUSUAL.
enum { ALWAYS_UNUSUAL = MAX_PROBES + 1 };
typedef struct {
    int64_t rule_count, copy_count;
    int64_t rules[ALWAYS_UNUSUAL + 1];
    int64_t probes[ALWAYS_UNUSUAL + 1]; // that those rules' queries make
} Totals;

static void note_sources(Finder *finder, IntList rules, int level) {
    FOR_EACH(int, rule, rules) {
        FOR_EACH(const Formula *, test, finder->rules.items[*rule]->tests) {
            const Fact *source = is_answered(finder, *rule, *test) ? NULL : source_of(finder->table, (*test)->fact);
            if (!source) continue;
            int *least = &finder->least_probes[source->index];
            if (!*least || level < *least) *least = level;
        }
    }
}

static void add_row(Finder *finder, Totals *totals) {
    FOR_EACH(int, column, finder->columns) {
        Needs needs = needs_of_square(finder, *column);
        int level = needs.has_rare_source ? ALWAYS_UNUSUAL : needs.probe_count;
        int64_t rule_count = finder->by_column[*column].count;
        totals->rule_count += rule_count;
        totals->copy_count += finder->by_column[0].count;
        totals->rules[level] += rule_count;
        totals->probes[level] += rule_count * needs.probe_count;
        note_sources(finder, finder->by_column[0], level);
        note_sources(finder, finder->by_column[*column], level);
    }
}

static int64_t count_sources(const Finder *finder, int most_probes) {
    int64_t count = 0;
    for (int i = 0; i < finder->fact_count; i++)
        count += finder->least_probes[i] && finder->least_probes[i] <= most_probes;
    return count;
}

// A query goes on to the tree if its row does not fit, or if its column has a rule with no row. But a split would have
// left such rules to a sibling too, unless the columns' fact is the one that more rules name.
static int64_t count_detours(const Finder *finder, const bool *row_is_taken) {
    const Axis *rows = finder->shape.rows;
    const Axis *columns = finder->shape.columns;
    bool *has_rowless_rule = NEW_ARRAY(finder->arena, bool, columns->cells.count + 1);
    for (int i = 0; columns->rule_count > rows->rule_count && i < finder->rules.count; i++)
        has_rowless_rule[columns->places[i]] |= !rows->places[i] && columns->places[i];
    int64_t count = 0;
    for (int i = 0; i < finder->rules.count; i++)
        count += has_rowless_rule[columns->places[i]] || (rows->places[i] && !row_is_taken[rows->places[i]]);
    return count;
}

// Keeps the shape in hand if it is the best so far. The sums are over one query for each rule.
static void price_shape(Finder *finder, Shape *best) {
    Shape shape = finder->shape;
    int64_t queries = finder->rules.count;
    if ((int64_t)shape.rows->cells.count * shape.columns->cells.count > MAX_SPARSENESS * queries) return;
    Totals totals = {0};
    memset(finder->least_probes, 0, (size_t)finder->fact_count * sizeof(int));
    bool *is_taken = NEW_ARRAY(finder->arena, bool, shape.rows->cells.count + 1);
    for (int row = 1; row <= shape.rows->cells.count; row++) {
        take_up_row(finder, row);
        is_taken[row] = row_fits(finder, row);
        if (is_taken[row]) add_row(finder, &totals);
    }
    if (totals.copy_count > MAX_COPIES * queries) return;

    int64_t fixed_cost = AXIS_COST * (shape.columns->fact ? 2 : 1) + (totals.rule_count < queries ? LEFTOVER_COST : 0);
    int64_t spared = (int64_t)shape.rows->rule_count * JUMP_COST - count_detours(finder, is_taken) * DETOUR_COST;
    int64_t unusual_cost = UNUSUAL_COST + SOURCE_COST * count_sources(finder, ALWAYS_UNUSUAL);
    for (int usual = 0; usual <= MAX_PROBES; usual++) {
        int64_t usual_cost = SOURCE_COST * count_sources(finder, usual) + (int64_t)PROBE_COST * usual;
        shape.usual_probes = usual;
        shape.saving = spared - queries * (fixed_cost + usual_cost);
        for (int level = usual + 1; level <= ALWAYS_UNUSUAL; level++)
            shape.saving -= totals.rules[level] * (unusual_cost - usual_cost) + totals.probes[level] * PROBE_COST;
        if (shape.saving > best->saving) *best = shape;
    }
}

// ---- Making the grid ----

static void add_to_square(Finder *finder, Square *square, int rule) {
    Contender *contender = finder->rules.items[rule];
    FOR_EACH(const Formula *, test, contender->tests) {
        if (is_answered(finder, rule, *test)) continue;
        int at = 0;
        while (at < square->tests.count && square->tests.items[at].formula != *test) at++;
        if (at == square->tests.count) PUSH(finder->arena, square->tests, (LeafTest){.formula = *test});
        square->tests.items[at].rules |= (uint64_t)1 << square->rules.count;
    }
    PUSH(finder->arena, square->rules, contender);
}

// Merges the column's rules with those that have no column, which keeps them in rank order. Gives its number.
static int make_square(Finder *finder, Grid *grid, int column) {
    IntList own = column ? finder->by_column[column] : (IntList){0};
    IntList spanning = finder->by_column[0];
    Square square = {0};
    for (int i = 0, j = 0; i < own.count || j < spanning.count;) {
        bool is_own = j == spanning.count || (i < own.count && own.items[i] < spanning.items[j]);
        add_to_square(finder, &square, is_own ? own.items[i++] : spanning.items[j++]);
    }
    if (!square.rules.count) return 0;
    Needs needs = needs_of_square(finder, column);
    square.is_unusual = needs.has_rare_source || needs.probe_count > grid->usual_probes;
    PUSH(finder->arena, grid->squares, square);
    return grid->squares.count - 1;
}

// Leaves in `rules` those that it does not take.
static Grid *make_grid(Finder *finder, ContenderList *rules) {
    Shape shape = finder->shape;
    size_t width = (size_t)shape.columns->cells.count + 1;
    Grid *grid = NEW(finder->arena, Grid);
    *grid = (Grid){.row_fact = shape.rows->fact,
                   .column_fact = shape.columns->fact,
                   .rows = shape.rows->cells,
                   .columns = shape.columns->cells,
                   .places = NEW_ARRAY(finder->arena, int, ((size_t)shape.rows->cells.count + 1) * width),
                   .usual_probes = shape.usual_probes};
    PUSH(finder->arena, grid->squares, (Square){0});
    bool *is_taken = NEW_ARRAY(finder->arena, bool, grid->rows.count + 1);
    for (int row = 1; row <= grid->rows.count; row++) {
        take_up_row(finder, row);
        is_taken[row] = row_fits(finder, row);
        if (!is_taken[row]) continue;
        int *places = grid->places + (size_t)row * width;
        FOR_EACH(int, column, finder->columns) places[*column] = make_square(finder, grid, *column);
        for (size_t column = 1; column < width; column++)
            if (!places[column]) places[column] = places[0];
    }
    *rules = (ContenderList){0};
    for (int i = 0; i < finder->rules.count; i++) {
        ContenderList *list = is_taken[shape.rows->places[i]] ? &grid->rules : rules;
        PUSH(finder->arena, *list, finder->rules.items[i]);
    }
    return grid;
}

Grid *plan_grid(Arena *arena, const RuleTable *table, ContenderList *rules) {
    Finder finder = {.arena = arena, .table = table, .rules = *rules, .fact_count = table->facts.list.count};
    finder.by_column = NEW_ARRAY(arena, IntList, rules->count + 1);
    finder.formula_marks = NEW_ARRAY(arena, int, table->formulas.list.count);
    finder.least_probes = NEW_ARRAY(arena, int, finder.fact_count);
    finder.uses = NEW_ARRAY(arena, int, finder.fact_count);
    for (int i = 0; i < rules->count; i++) {
        FOR_EACH(const Formula *, test, rules->items[i]->tests) {
            const Fact *source = (*test)->fact ? source_of(table, (*test)->fact) : NULL;
            if (source) finder.uses[source->index]++;
        }
    }
    Axis axes[1 + MAX_AXES];
    int axis_count = find_axes(arena, *rules, table->facts.list, axes);

    Shape best = {0};
    for (int rows = 1; rows < axis_count; rows++) {
        for (int columns = 0; columns < axis_count; columns++) {
            finder.shape = (Shape){.rows = &axes[rows], .columns = &axes[columns]};
            if (columns != rows) price_shape(&finder, &best);
        }
    }
    finder.shape = best;
    return best.rows ? make_grid(&finder, rules) : NULL;
}
