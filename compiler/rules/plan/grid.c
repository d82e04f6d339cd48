// A grid needs no code for its rules and spares a query the jump of a split, but each of its probes costs more than a
// leaf's test does. So it takes the rules whose tests can be data, less the rows that would need too many probes.
#include "rules/plan/grid.h"

#include "rules/plan/squares.h"

enum {
    MIN_RULES = 64,          // fewer stay as code, where a criterion takes a breakpoint
    JUMP_TIME = 130,         // of a split and its leaf, as code
    CHECK_TIME = 40,         // of a difference, as code
    LOOKUP_TIME = 20,        // of a component
    DETOUR_TIME = 250,       // of a query that has rules to try in the tree as well
    MAX_ROW_TIME = 250,      // of a query, on average, and
    MAX_REPEATED_TIME = 100, // where an `any` repeats the walk, or utilities are worked out by the leaf
    MAX_OWNERS = 32,         // which every query fetches,
    RULES_FOR_A_LOOKUP = 32, // so a component that takes a look-up must be read by one rule in this many
    MAX_REST_AS_CODE = 8,    // rules that have no row
    MAX_STEPS = 3,           // that every query takes
    MAX_BLOCK = 16,          // probes
    BLOCK_COST = 4
};

typedef struct {
    Arena *arena;
    const RuleTable *table;
    GridTests tests;
    SquarePlanner *squares;
    LIST(Entrant) entrants;
    int64_t most_time; // of a row
    int64_t gain;      // over code, in the time of all queries
} GridPlanner;

// ---- The rules that can be data ----

static bool add_needs(GridPlanner *planner, Entrant *entrant, const Formula *formula) {
    const Conjunction *conjunction = tests_of_formula(&planner->tests, formula);
    if (!conjunction->is_possible || entrant->needs.count + conjunction->tests.count > MAX_NEEDS) return false;
    FOR_EACH(const GridTest *, test, conjunction->tests) {
        bool is_of_values = formula->kind == FORMULA_CELLS && !(*test)->is_of_presence;
        PUSH(planner->arena, entrant->needs, (Need){*test, is_of_values ? formula : NULL});
    }
    return true;
}

static bool add_weights(GridPlanner *planner, Entrant *entrant, Preference preference) {
    const Conjunction *conjunction = tests_of_formula(&planner->tests, preference.test);
    if (!conjunction->is_possible) return false;
    FOR_EACH(const GridTest *, test, conjunction->tests) {
        if ((*test)->kind != TEST_RANGE) return false;
        PUSH(planner->arena, entrant->weights,
             (Weight){*test, test == &LAST(conjunction->tests) ? preference.weight : 0});
    }
    return true;
}

static Entrant make_entrant(GridPlanner *planner, Contender *contender) {
    Entrant entrant = {.contender = contender};
    FOR_EACH(const Formula *, test, contender->tests) entrant.is_left_out |= !add_needs(planner, &entrant, *test);
    FOR_EACH(const Formula *, test, contender->checks)
        if (!add_needs(planner, &entrant, *test)) PUSH(planner->arena, entrant.checks, *test);
    FOR_EACH(const Preference, preference, contender->weighed)
        entrant.is_left_out |= !add_weights(planner, &entrant, *preference);
    return entrant;
}

static void add_owners(Arena *arena, const GridTest *test, IntList *owners) {
    const Fact *facts[] = {test->fact, test->subtrahend};
    for (int i = 0; i < COUNT_OF(facts); i++)
        if (facts[i] && owner_of(facts[i])) PUSH(arena, *owners, owner_of(facts[i])->index);
    FOR_EACH(const GridTest *, choice, test->choices) add_owners(arena, *choice, owners);
}

// By their indices, with repeats.
static void list_owners(Arena *arena, const Entrant *entrant, IntList *owners) {
    owners->count = 0;
    FOR_EACH(const Need, need, entrant->needs) add_owners(arena, need->test, owners);
    FOR_EACH(const Weight, weight, entrant->weights) add_owners(arena, weight->test, owners);
}

static bool takes_a_lookup(const Fact *owner) {
    return (owner->kind == FACT_COMPONENT || owner->kind == FACT_EXISTENCE) && !owner->is_required;
}

static void leave_out_rare_owners(GridPlanner *planner) {
    FactList facts = planner->table->facts.list;
    int *uses = NEW_ARRAY(planner->arena, int, facts.count);
    bool *is_fetched = NEW_ARRAY(planner->arena, bool, facts.count);
    IntList owners = {0};
    FOR_EACH(Entrant, entrant, planner->entrants) {
        list_owners(planner->arena, entrant, &owners);
        FOR_EACH(int, owner, owners) uses[*owner] += !entrant->is_left_out;
    }
    for (int i = 0; i < facts.count; i++)
        if (takes_a_lookup(facts.items[i]) && uses[i] < planner->entrants.count / RULES_FOR_A_LOOKUP) uses[i] = 0;
    for (int count = 0; count < MAX_OWNERS && facts.count; count++) {
        int most = 0;
        for (int i = 0; i < facts.count; i++) most = uses[i] > uses[most] ? i : most;
        if (!uses[most]) break;
        is_fetched[most] = true;
        planner->gain -= (int64_t)takes_a_lookup(facts.items[most]) * LOOKUP_TIME * planner->entrants.count * ONE_QUERY;
        uses[most] = 0;
    }
    FOR_EACH(Entrant, entrant, planner->entrants) {
        list_owners(planner->arena, entrant, &owners);
        FOR_EACH(int, owner, owners) entrant->is_left_out |= !is_fetched[*owner];
    }
}

// ---- Rows ----

static void leave_out(Team members) {
    FOR_EACH(TeamMember, member, members) member->entrant->is_left_out = true;
}

// As code, a difference would be a check of its own.
static int64_t time_as_checks(Team members) {
    int64_t time = 0;
    FOR_EACH(TeamMember, member, members)
        time += (int64_t)CHECK_TIME * (member->entrant->contender->checks.count - member->entrant->checks.count);
    return time;
}

// Leaves them out if they would take too long.
static Square *plan_row(GridPlanner *planner, Team members, Square *next) {
    int64_t time = 0;
    Square *square = plan_square(planner->squares, members, next, &time);
    int64_t queries = count_queries(members);
    int64_t checks = time_as_checks(members);
    if (queries && time / queries > planner->most_time + checks)
        leave_out(members);
    else
        planner->gain += checks * queries;
    return square;
}

// False if it had none.
static bool drop_left_out(Team *members) {
    int before = members->count;
    members->count = 0;
    for (int i = 0; i < before; i++)
        if (!members->items[i].entrant->is_left_out) members->items[members->count++] = members->items[i];
    return members->count < before;
}

static Square *plan_rows(GridPlanner *planner, Division rows, int64_t queries) {
    Square *top = NEW(planner->arena, Square);
    *top = (Square){.fact = rows.fact, .queries = queries};
    share_queries(rows.rest, queries);
    if (rows.rest.count <= MAX_REST_AS_CODE) leave_out(rows.rest);
    top->otherwise = plan_row(planner, rows.rest, NULL);
    if (drop_left_out(&rows.rest)) top->otherwise = NULL;

    Square **squares = NEW_ARRAY(planner->arena, Square *, rows.case_count);
    for (int i = 0; i < rows.case_count; i++)
        squares[i] = plan_row(planner, rows.cases.items[i].members, top->otherwise);
    // A rule that one row has left out must leave its others too.
    for (int i = 0; i < rows.case_count; i++) {
        Case *row = &rows.cases.items[i];
        if (drop_left_out(&row->members))
            squares[i] = plan_square(planner->squares, row->members, top->otherwise, &(int64_t){0});
        if (squares[row->twin] != top->otherwise)
            PUSH(planner->arena, top->cases, (SquareCase){.cell = row->cell, .square = squares[row->twin]});
    }
    return top;
}

// ---- What every query does ----

// Numbers the squares. Counts the queries by how many steps they take to their first leaf, up to one too many.
static void list_squares(Arena *arena, Grid *grid, Square *square, int steps, int64_t *queries) {
    if (!square || square->number) return;
    PUSH(arena, grid->squares, square);
    square->number = grid->squares.count;
    if (!square->fact && queries) queries[steps <= MAX_STEPS ? steps : MAX_STEPS + 1] += square->queries;
    list_squares(arena, grid, square->next, 0, NULL);
    FOR_EACH(SquareCase, each, square->cases) list_squares(arena, grid, each->square, steps + 1, queries);
    list_squares(arena, grid, square->otherwise, steps + 1, queries);
}

// Gives the time of the steps.
static int64_t choose_usual_steps(Grid *grid, const int64_t *queries) {
    int64_t least = INT64_MAX;
    for (int usual = 0; usual <= MAX_STEPS; usual++) {
        int64_t time = 0;
        for (int steps = 0; steps <= MAX_STEPS + 1; steps++)
            time += queries[steps] * (steps > usual ? steps * STEP_COST + MISS_COST : usual * STEP_COST);
        if (time < least) least = time, grid->usual_steps = usual;
    }
    return least;
}

// Splits that all have the same selector need not read it, and so need not wait for the row.
static void find_columns(Grid *grid) {
    const Fact *fact = NULL;
    KeyRange all = {UINT64_MAX, 0};
    Key splits = 0;
    Key width = 0;
    FOR_EACH(Square *, each, grid->squares) {
        const Square *split = *each;
        if (!split->fact) continue;
        if (fact && fact != split->fact) return;
        fact = split->fact;
        if (split->keys.low < all.low) all.low = split->keys.low;
        if (split->keys.high > all.high) all.high = split->keys.high;
        splits++;
        width += split->keys.high - split->keys.low + 1;
    }
    if (!fact || all.high - all.low >= 2 * width / splits) return;
    grid->column_fact = fact;
    grid->columns = all;
}

int count_probes(const Square *leaf, TestKind kind) {
    int count = 0;
    FOR_EACH(const SquareProbe, probe, leaf->probes) count += probe->test->kind == kind;
    return count;
}

int count_blocks(Blocks blocks, int probe_count) {
    int count = blocks.size ? (probe_count + blocks.size - 1) / blocks.size : 0;
    return count > blocks.least ? count : blocks.least;
}

// Leaves, by how many probes of one kind they have.
typedef struct {
    struct {
        int64_t leaves, queries;
    } with[MAX_SQUARE_RULES * MAX_NEEDS + 1];
    int most;
} Census;

// The branch that ends the probes is predicted for the queries that make the commonest number of blocks.
static int64_t time_of_blocks(const Census *census, TestKind kind, Blocks blocks) {
    int64_t time = 0;
    int64_t alike = 0;
    int64_t predicted = 0;
    for (int probes = 0; probes <= census->most; probes++) {
        int64_t count = count_blocks(blocks, probes);
        if (probes && count != count_blocks(blocks, probes - 1)) alike = 0;
        alike += census->with[probes].queries;
        if (alike > predicted) predicted = alike;
        time += census->with[probes].queries * (count * (blocks.size * cost_of_kind(kind) + BLOCK_COST) + MISS_COST);
    }
    return time - predicted * MISS_COST;
}

static int64_t bytes_of_blocks(const Census *census, Blocks blocks) {
    int64_t count = 0;
    for (int probes = 0; probes <= census->most; probes++)
        count += census->with[probes].leaves * count_blocks(blocks, probes);
    return count * blocks.size * PROBE_BYTES;
}

// Gives the time of the probes.
static int64_t choose_blocks(Grid *grid, TestKind kind) {
    Census census = {0};
    FOR_EACH(Square *, square, grid->squares) {
        if ((*square)->fact) continue;
        int count = count_probes(*square, kind);
        census.with[count].leaves++;
        census.with[count].queries += (*square)->queries;
        if (count > census.most) census.most = count;
    }
    int64_t time = 0;
    int64_t least = INT64_MAX;
    for (int size = census.most / UINT8_MAX + 1; census.most && size <= MAX_BLOCK; size++) {
        for (Blocks blocks = {size, 0, (census.most + size - 1) / size}; blocks.least <= 1; blocks.least++) {
            int64_t own = time_of_blocks(&census, kind, blocks);
            int64_t price = own + bytes_of_blocks(&census, blocks) * BYTE_COST * ONE_QUERY;
            if (price <= least) least = price, time = own, grid->blocks[kind] = blocks;
        }
    }
    return time;
}

// ---- The whole grid ----

static int64_t most_time_for(const Ruleset *ruleset) {
    bool is_repeated = ruleset->is_contested && *ruleset->ranking == 'u';
    FOR_EACH(Local *, parameter, ruleset->facts) is_repeated |= (*parameter)->varies;
    return is_repeated ? MAX_REPEATED_TIME : MAX_ROW_TIME;
}

// Whether enough rules are still in for a grid to pay.
static bool has_most(const GridPlanner *planner) {
    int count = 0;
    FOR_EACH(Entrant, entrant, planner->entrants) count += !entrant->is_left_out;
    return count > planner->entrants.count / 2;
}

// Gives NULL if code would be quicker.
static Grid *make_grid(GridPlanner *planner, Square *top) {
    Grid *grid = NEW(planner->arena, Grid);
    grid->top = top;
    int64_t queries[MAX_STEPS + 2] = {0};
    list_squares(planner->arena, grid, top->otherwise, 0, NULL);
    FOR_EACH(SquareCase, row, top->cases) list_squares(planner->arena, grid, row->square, 0, queries);
    find_columns(grid);
    int64_t gain = planner->gain - choose_usual_steps(grid, queries);
    for (int kind = 0; kind < TEST_KINDS; kind++) gain -= choose_blocks(grid, (TestKind)kind);
    FOR_EACH(Square *, square, grid->squares)
        if ((*square)->next) gain -= (*square)->queries * ((*square)->next == top->otherwise ? STEP_COST : MISS_COST);
    FOR_EACH(Entrant, entrant, planner->entrants)
        gain += (int64_t)(entrant->is_left_out ? -DETOUR_TIME : JUMP_TIME) * ONE_QUERY;
    return gain > 0 ? grid : NULL;
}

static void take_rules(const GridPlanner *planner, Grid *grid, ContenderList *rules) {
    *rules = (ContenderList){0};
    FOR_EACH(Entrant, entrant, planner->entrants) {
        ContenderList *list = entrant->is_left_out ? rules : &grid->rules;
        PUSH(planner->arena, *list, entrant->contender);
        if (entrant->is_left_out) continue;
        entrant->contender->checks = entrant->checks;
        entrant->contender->weights = entrant->weights;
    }
}

Grid *plan_grid(Arena *arena, const RuleTable *table, const Map *string_numbers, ContenderList *rules) {
    if (rules->count < MIN_RULES) return NULL;
    GridPlanner planner = {.arena = arena,
                           .table = table,
                           .tests = {.arena = arena, .table = table, .string_numbers = string_numbers},
                           .most_time = most_time_for(table->ruleset)};
    FOR_EACH(Contender *, rule, *rules) PUSH(arena, planner.entrants, make_entrant(&planner, *rule));
    leave_out_rare_owners(&planner);
    if (!has_most(&planner)) return NULL;

    Team members = {0};
    FOR_EACH(Entrant, entrant, planner.entrants)
        if (!entrant->is_left_out) PUSH(arena, members, (TeamMember){entrant, UINT64_MAX, ONE_QUERY});
    planner.squares = new_square_planner(&planner.tests);
    Division rows = choose_rows(planner.squares, members);
    if (!rows.fact) return NULL;
    Square *top = plan_rows(&planner, rows, count_queries(members));
    Grid *grid = top->cases.count && has_most(&planner) ? make_grid(&planner, top) : NULL;
    if (grid) take_rules(&planner, grid, rules);
    return grid;
}
