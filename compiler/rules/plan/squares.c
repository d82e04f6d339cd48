// A leaf costs a query all of its probes, and a split spares some of those for a little time and more bytes. This
// prices each likely split as if only leaves lay below it, and takes the best while one is cheaper than none.
#include "rules/plan/squares.h"

#include <tenet/grid.h>

_Static_assert((int)TEST_KINDS == (int)TN_TEST_KINDS, "the two lists of kinds are alike");

enum {
    LEAF_COST = 50,                      // of trying a leaf at all
    UNSETTLED_COST = 20,                 // of a rule with a check or weights, and then of each weight
    WEIGHT_COST = 15,                    //
    LEAF_BYTES = sizeof(tn_pattern) / 2, // for many share one
    MAX_FACTS = 4,                       // that are priced for one split
    MAX_DEPTH = 8,                       // of splits
    MAX_VALUES = 8,                      // of a test that a split answers
    MAX_ROWS = 64,                       // of a test that the top of the grid answers
    MAX_COPIES = 3,                      // places in a split's squares for each rule,
    FREE_COPIES = 16,                    // and a few more
    MAX_SPARSENESS = 4,                  // likewise squares of a split for each of its cases
    FREE_SQUARES = 32                    //
};

// A number that is zero again whenever a new tally starts.
typedef struct {
    int tally, value;
} Mark;

typedef struct {
    KeyRange keys;
    int rules;
} Stretch;

struct SquarePlanner {
    Arena *arena;
    const GridTests *tests;
    int tally;
    Mark *by_test, *by_fact, *by_cell;
    bool is_at_top;
    Division trial;           // scratch
    LIST(const Fact *) facts; // scratch
    LIST(Stretch) stretches;  // scratch
    FormulaList answered;     // scratch: for each member, the test that a division answers, or NULL
};

SquarePlanner *new_square_planner(const GridTests *tests) {
    Arena *arena = tests->arena;
    FactList facts = tests->table->facts.list;
    int most_cells = 0;
    FOR_EACH(Fact *, fact, facts)
        if ((*fact)->cell_count > most_cells) most_cells = (*fact)->cell_count;
    SquarePlanner *planner = NEW(arena, SquarePlanner);
    *planner = (SquarePlanner){.arena = arena,
                               .tests = tests,
                               .by_test = NEW_ARRAY(arena, Mark, tests->count),
                               .by_fact = NEW_ARRAY(arena, Mark, facts.count),
                               .by_cell = NEW_ARRAY(arena, Mark, most_cells)};
    return planner;
}

static int *mark(const SquarePlanner *planner, Mark *marks, int index) {
    if (marks[index].tally != planner->tally) marks[index] = (Mark){planner->tally, 0};
    return &marks[index].value;
}

int64_t count_queries(Team members) {
    int64_t queries = 0;
    FOR_EACH(TeamMember, member, members) queries += member->queries;
    return queries;
}

void share_queries(Team members, int64_t queries) {
    FOR_EACH(TeamMember, member, members) member->queries = queries / members.count;
}

static bool is_open(const TeamMember *member, int need) { return member->open >> need & 1; }

// ---- Leaves ----

int cost_of_kind(TestKind kind) {
    static const int costs[TEST_KINDS] = {10, 18, 35, 14, 17, 17, 17};
    return costs[kind];
}

typedef struct {
    int64_t time, bytes; // the first is for one query
} Price;

// Of leaves that are tried one after another.
static Price price_leaves(SquarePlanner *planner, Team members) {
    Price price = {0, (int64_t)sizeof(tn_ranked_rule) * members.count};
    for (int i = 0; i < members.count; i++) {
        if (i % MAX_SQUARE_RULES == 0) {
            planner->tally++;
            price.time += i ? LEAF_COST + MISS_COST : 0;
            price.bytes += LEAF_BYTES;
        }
        const Entrant *entrant = members.items[i].entrant;
        if (entrant->checks.count || entrant->weights.count)
            price.time += UNSETTLED_COST + (int64_t)WEIGHT_COST * entrant->weights.count;
        for (int need = 0; need < entrant->needs.count; need++) {
            const GridTest *test = entrant->needs.items[need].test;
            if (!is_open(&members.items[i], need) || (*mark(planner, planner->by_test, test->index))++) continue;
            price.time += cost_of_kind(test->kind);
            price.bytes += PROBE_BYTES;
        }
    }
    return price;
}

static int64_t total_of(Price price, int64_t queries) {
    return price.time * queries + price.bytes * BYTE_COST * ONE_QUERY;
}

static void add_to_leaf(SquarePlanner *planner, Square *leaf, const TeamMember *member) {
    const Entrant *entrant = member->entrant;
    for (int need = 0; need < entrant->needs.count; need++) {
        if (!is_open(member, need)) continue;
        const GridTest *test = entrant->needs.items[need].test;
        int *place = mark(planner, planner->by_test, test->index);
        if (!*place || !leaf->probes.items) {
            PUSH(planner->arena, leaf->probes, (SquareProbe){test, 0});
            *place = leaf->probes.count;
        }
        leaf->probes.items[*place - 1].rules |= 1U << leaf->rules.count;
    }
    PUSH(planner->arena, leaf->rules, entrant->contender);
}

static int by_kind(const void *left, const void *right) {
    const GridTest *a = ((const SquareProbe *)left)->test;
    const GridTest *b = ((const SquareProbe *)right)->test;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->index - b->index;
}

static Square *make_leaves(SquarePlanner *planner, Team members, Square *next) {
    int64_t queries = count_queries(members);
    for (int end = members.count; end;) {
        int start = (end - 1) / MAX_SQUARE_RULES * MAX_SQUARE_RULES;
        Square *leaf = NEW(planner->arena, Square);
        *leaf = (Square){.next = next, .queries = queries};
        planner->tally++;
        for (int i = start; i < end; i++) add_to_leaf(planner, leaf, &members.items[i]);
        SORT(leaf->probes, by_kind);
        next = leaf;
        end = start;
    }
    return next;
}

// ---- Dividing rules by a fact ----

static int count_cells(const Formula *test) {
    int count = 0;
    FOR_EACH(CellRange, range, test->cells) count += range->last - range->first + 1;
    return count;
}

static bool can_answer(const SquarePlanner *planner, const Formula *test) {
    if (!test || test->size > MAX_ROWS || !can_branch_on(test)) return false;
    if (planner->is_at_top) return count_cells(test) <= MAX_ROWS;
    if (!is_selectable(test->fact)) return false;
    Key values = 0;
    FOR_EACH(CellRange, range, test->cells)
        values += keys_of_cell(test->fact, range->last).high - keys_of_cell(test->fact, range->first).low + 1;
    return values <= MAX_VALUES;
}

// The member's first open test of the fact's values, or NULL.
static const Formula *open_test(const TeamMember *member, const Fact *fact) {
    for (int need = 0; need < member->entrant->needs.count; need++) {
        const Formula *test = member->entrant->needs.items[need].values;
        if (test && test->fact == fact && is_open(member, need)) return test;
    }
    return NULL;
}

static TeamMember without_test(TeamMember member, const Formula *test) {
    for (int need = 0; need < member.entrant->needs.count; need++)
        if (member.entrant->needs.items[need].values == test) member.open &= ~((uint64_t)1 << need);
    return member;
}

static KeyRange hull_of(const SquarePlanner *planner, const Formula *test) {
    KeyRange hull = {UINT64_MAX, 0};
    FOR_EACH(CellRange, range, test->cells) {
        for (int cell = range->first; cell <= range->last; cell++) {
            KeyRange keys = run_time_keys(planner->tests, test->fact, cell);
            if (keys.low < hull.low) hull.low = keys.low;
            if (keys.high > hull.high) hull.high = keys.high;
        }
    }
    return hull;
}

static int by_keys(const void *left, const void *right) {
    KeyRange a = ((const Stretch *)left)->keys;
    KeyRange b = ((const Stretch *)right)->keys;
    return a.low != b.low ? (a.low > b.low) - (a.low < b.low) : (a.high > b.high) - (a.high < b.high);
}

// A split has a square for every value from its least to its greatest, so it leaves out the tests of stray ones.
static void leave_out_strays(SquarePlanner *planner) {
    planner->stretches.count = 0;
    planner->tally++;
    FOR_EACH(const Formula *, test, planner->answered) {
        if (!*test) continue;
        int *place = mark(planner, planner->by_cell, (*test)->cells.items[0].first);
        if (!*place) {
            PUSH(planner->arena, planner->stretches, (Stretch){hull_of(planner, *test), 0});
            *place = planner->stretches.count;
        }
        planner->stretches.items[*place - 1].rules++;
    }
    SORT(planner->stretches, by_keys);
    const Stretch *stretches = planner->stretches.items;
    Key width = FREE_SQUARES + (Key)MAX_SPARSENESS * (Key)planner->stretches.count;
    Key start = 0;
    for (int first = 0, end = 0, rules = 0, most = 0; first < planner->stretches.count; first++) {
        while (end < planner->stretches.count && stretches[end].keys.low - stretches[first].keys.low < width)
            rules += stretches[end++].rules;
        if (rules > most) most = rules, start = stretches[first].keys.low;
        rules -= stretches[first].rules;
    }
    FOR_EACH(const Formula *, test, planner->answered) {
        KeyRange hull = *test ? hull_of(planner, *test) : (KeyRange){0};
        if (hull.low < start || hull.high - start >= width + MAX_VALUES) *test = NULL;
    }
}

static void find_answered(SquarePlanner *planner, Team members, const Fact *fact) {
    planner->answered.count = 0;
    FOR_EACH(TeamMember, member, members) {
        const Formula *test = open_test(member, fact);
        PUSH(planner->arena, planner->answered, can_answer(planner, test) ? test : NULL);
    }
    if (!planner->is_at_top) leave_out_strays(planner);
}

static Case *case_of(const SquarePlanner *planner, const Division *division, int cell) {
    return &division->cases.items[*mark(planner, planner->by_cell, cell) - 1];
}

// Gives how many places the members would take.
static int64_t add_cases(SquarePlanner *planner, Division *division) {
    int64_t places = 0;
    int64_t rest = 0;
    planner->tally++;
    division->case_count = division->rest.count = 0;
    FOR_EACH(const Formula *, test, planner->answered) {
        rest += !*test;
        for (int i = 0; *test && i < (*test)->cells.count; i++) {
            for (int cell = (*test)->cells.items[i].first; cell <= (*test)->cells.items[i].last; cell++, places++) {
                int *place = mark(planner, planner->by_cell, cell);
                if (*place) continue;
                if (division->case_count == division->cases.count) PUSH(planner->arena, division->cases, (Case){0});
                Case *added = &division->cases.items[division->case_count];
                *added = (Case){cell, division->case_count, {added->members.items, 0, added->members.capacity}};
                *place = ++division->case_count;
            }
        }
    }
    return places + rest * (division->copies_rest ? division->case_count + 1 : 1);
}

static void add_to_rest(SquarePlanner *planner, Division *division, TeamMember member) {
    if (division->copies_rest) member.queries /= division->case_count + 1;
    PUSH(planner->arena, division->rest, member);
    // A fact that is missing may lead to any case.
    const Formula *test = division->fact->may_be_missing ? NULL : open_test(&member, division->fact);
    if (test) member = without_test(member, test);
    for (int i = 0; division->copies_rest && i < division->case_count; i++) {
        Case *each = &division->cases.items[i];
        if (!test || cells_contain(test->cells, each->cell)) PUSH(planner->arena, each->members, member);
    }
}

static void add_to_cases(SquarePlanner *planner, Division *division, TeamMember member, const Formula *test) {
    member = without_test(member, test);
    member.queries /= count_cells(test);
    FOR_EACH(CellRange, range, test->cells) {
        for (int cell = range->first; cell <= range->last; cell++) {
            Case *own = case_of(planner, division, cell);
            PUSH(planner->arena, own->members, member);
        }
    }
}

static bool are_twins(const Case *a, const Case *b) {
    bool are_same = a->members.count == b->members.count;
    for (int i = 0; are_same && i < a->members.count; i++)
        are_same = a->members.items[i].entrant == b->members.items[i].entrant &&
                   a->members.items[i].open == b->members.items[i].open;
    return are_same;
}

// The values of one list are neighbours among the cases, unless other rules name them too.
static void join_twins(Division *division) {
    Case *cases = division->cases.items;
    for (int i = 1; i < division->case_count; i++) {
        Case *twin = &cases[cases[i - 1].twin];
        if (!are_twins(twin, &cases[i])) continue;
        for (int j = 0; j < twin->members.count; j++)
            twin->members.items[j].queries += cases[i].members.items[j].queries;
        cases[i].twin = twin->twin;
        cases[i].members.count = 0;
    }
}

// After find_answered. False if it would have no case, or too many copies of rules.
static bool divide(SquarePlanner *planner, Team members, Division *division) {
    int64_t rules = count_queries(members) / ONE_QUERY;
    if (rules > members.count) rules = members.count;
    int64_t places = add_cases(planner, division);
    int64_t most = (planner->is_at_top ? MAX_VALUES : MAX_COPIES) * rules + FREE_COPIES;
    if (!division->case_count || (places > members.count && places > most)) return false;
    for (int i = 0; i < members.count; i++) {
        if (planner->answered.items[i])
            add_to_cases(planner, division, members.items[i], planner->answered.items[i]);
        else
            add_to_rest(planner, division, members.items[i]);
    }
    join_twins(division);
    return true;
}

// ---- Choosing a split ----

static KeyRange keys_of_cases(const SquarePlanner *planner, const Division *division) {
    KeyRange all = {UINT64_MAX, 0};
    for (int i = 0; i < division->case_count; i++) {
        KeyRange keys = run_time_keys(planner->tests, division->fact, division->cases.items[i].cell);
        if (keys.low < all.low) all.low = keys.low;
        if (keys.high > all.high) all.high = keys.high;
    }
    return all;
}

// Of going on from the cases to the rest.
static int64_t time_of_chain(const Division *division) {
    return division->rest.count && !division->copies_rest ? LEAF_COST + MISS_COST : 0;
}

static int64_t price_division(SquarePlanner *planner, const Division *division, int64_t queries) {
    KeyRange keys = planner->is_at_top ? (KeyRange){0} : keys_of_cases(planner, division);
    Price own = {STEP_COST + time_of_chain(division), (int64_t)(sizeof(tn_square) * (keys.high - keys.low + 2))};
    int64_t total = total_of(own, queries);
    for (int i = 0; i < division->case_count; i++) {
        Team members = division->cases.items[i].members;
        total += total_of(price_leaves(planner, members), count_queries(members));
    }
    return total + total_of(price_leaves(planner, division->rest),
                            division->copies_rest ? count_queries(division->rest) : queries);
}

// The facts that the most members have a test of which a split can answer. Gives how many there are.
static int find_likely_facts(SquarePlanner *planner, Team members, const Fact **likely) {
    planner->tally++;
    planner->facts.count = 0;
    FOR_EACH(TeamMember, member, members) {
        const Formula *latest = NULL;
        for (int need = 0; need < member->entrant->needs.count; need++) {
            const Formula *test = member->entrant->needs.items[need].values;
            if (test == latest || !is_open(member, need) || !can_answer(planner, test)) continue;
            latest = test;
            if (!(*mark(planner, planner->by_fact, test->fact->index))++)
                PUSH(planner->arena, planner->facts, test->fact);
        }
    }
    // A fact that all compare with one value divides nothing, so each different test counts as well.
    FOR_EACH(TeamMember, member, members) {
        for (int need = 0; need < member->entrant->needs.count; need++) {
            const Need *each = &member->entrant->needs.items[need];
            if (is_open(member, need) && !(*mark(planner, planner->by_test, each->test->index))++ &&
                can_answer(planner, each->values))
                *mark(planner, planner->by_fact, each->values->fact->index) += 2;
        }
    }
    int count = 0;
    for (; count < MAX_FACTS && count < planner->facts.count; count++) {
        int most = 0;
        likely[count] = planner->facts.items[0];
        FOR_EACH(const Fact *, fact, planner->facts) {
            int uses = *mark(planner, planner->by_fact, (*fact)->index);
            if (uses > most) most = uses, likely[count] = *fact;
        }
        *mark(planner, planner->by_fact, likely[count]->index) = 0;
    }
    return count;
}

// It has no fact if leaves are cheaper.
static Division choose_division(SquarePlanner *planner, Team members) {
    int64_t queries = count_queries(members);
    int64_t least = total_of(price_leaves(planner, members), queries);
    const Fact *facts[MAX_FACTS] = {0};
    int count = members.count > 1 ? find_likely_facts(planner, members, facts) : 0;
    Division best = {0};
    Division *trial = &planner->trial;
    for (int i = 0; i < count; i++) {
        find_answered(planner, members, facts[i]);
        trial->fact = facts[i];
        for (int copies = 0; copies <= !planner->is_at_top; copies++) {
            trial->copies_rest = copies;
            if (!divide(planner, members, trial)) break;
            int64_t price = price_division(planner, trial, queries);
            if (price < least) least = price, best = (Division){.fact = facts[i], .copies_rest = copies};
            if (!trial->rest.count) break;
        }
    }
    if (best.fact) {
        find_answered(planner, members, best.fact);
        divide(planner, members, &best);
    }
    return best;
}

Division choose_rows(SquarePlanner *planner, Team members) {
    planner->is_at_top = true;
    Division rows = choose_division(planner, members);
    planner->is_at_top = false;
    return rows;
}

static Square *plan_at_depth(SquarePlanner *planner, Team members, Square *next, int64_t *time, int depth) {
    int64_t queries = count_queries(members);
    Division division = depth < MAX_DEPTH ? choose_division(planner, members) : (Division){0};
    if (!division.fact) {
        *time += price_leaves(planner, members).time * queries;
        return make_leaves(planner, members, next);
    }
    *time += (STEP_COST + time_of_chain(&division)) * queries;
    Square *split = NEW(planner->arena, Square);
    *split = (Square){.fact = division.fact, .keys = keys_of_cases(planner, &division), .queries = queries};
    if (!division.copies_rest) share_queries(division.rest, queries);
    split->otherwise = plan_at_depth(planner, division.rest, next, time, depth + 1);
    if (!division.copies_rest) next = split->otherwise;
    for (int i = 0; i < division.case_count; i++) {
        const Case *each = &division.cases.items[i];
        Square *square = each->twin < i ? split->cases.items[each->twin].square
                                        : plan_at_depth(planner, each->members, next, time, depth + 1);
        PUSH(planner->arena, split->cases,
             (SquareCase){each->cell, run_time_keys(planner->tests, division.fact, each->cell), square});
    }
    return split;
}

Square *plan_square(SquarePlanner *planner, Team members, Square *next, int64_t *time) {
    return plan_at_depth(planner, members, next, time, 0);
}
