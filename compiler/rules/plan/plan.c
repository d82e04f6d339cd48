// A leaf's tests have no branches and cost a cycle or two each, while a split is a jump that the processor seldom
// predicts. So the planner splits only where that saves a few dozen tests, and lets small neighbours share a leaf.
#include "rules/plan/plan.h"

#include <string.h>

#include "rules/plan/grid.h"
#include "rules/plan/probe.h"

// Costs are counted in tests.
enum {
    LEAF_COST = 6,        // of visiting a leaf at all
    MAX_EAGER_TESTS = 8,  // a leaf this small costs less than deciding whether to skip it
    MAX_RULE_TESTS = 64,  // this and the next three keep each generated function small
    MAX_RULE_PROBES = 64, //
    MAX_LEAF_TESTS = 128, //
    MAX_PARTS = 16,       //
    MAX_ENTRIES = 64,     // of a split's table, for each rule that has the test which needs them
    MAX_SPLITS = 12,      // from the root to a leaf. This and the next keep the planning time linear.
    MIN_SHARE = 32,       // a split must spare a query one in this many of the rules
    CERTAIN = 1024        // a probability of 1
};

typedef struct {
    int lookup;  // of all the tests of one fact in a leaf, however many
    int unsplit; // rules that can be tried for this much are not worth a split
    int shared;  // neighbouring branches of a split become one leaf if it costs no more
} Costs;

// Compiled code answers a fact's tests at once from a table, and gains by having fewer leaves to jump to.
static const Costs compiled_costs = {4, 48, 24}, interpreted_costs = {INT32_MAX, 40, 0};

// A count that is zero again whenever a new tally starts.
typedef struct {
    int tally, count;
} Counter;

typedef struct {
    Arena *arena;
    Costs costs;
    bool fills_leaves; // an `any` makes a leaf's steady tests once, so it pays by the leaf and hardly by the rule
    int tally;
    Counter *by_formula, *by_fact;
    int64_t *gains;       // by fact
    FormulaList distinct; // scratch
    Contender **spare;    // scratch
} Planner;

// Some neighbours in a list that is in rank order.
typedef struct {
    Contender **items;
    int count;
} Group;

static PlanNode *plan_group(Planner *planner, Group group, int depth);

int compare_ranks(Rank a, Rank b) {
    if (a.score != b.score) return a.score > b.score ? 1 : -1;
    return (a.priority > b.priority) - (a.priority < b.priority);
}

static int *counter(const Planner *planner, Counter *counters, int index) {
    if (counters[index].tally != planner->tally) counters[index] = (Counter){planner->tally, 0};
    return &counters[index].count;
}

static Group take(Group *group, int count) {
    Group front = {group->items, count};
    *group = (Group){group->items + count, group->count - count};
    return front;
}

static PlanNode *new_node(Planner *planner, PlanKind kind) {
    PlanNode *node = NEW(planner->arena, PlanNode);
    node->kind = kind;
    node->rank = (Rank){INT32_MIN, INT32_MIN};
    return node;
}

static void include(PlanNode *node, Rank rank, const Rule *first, int height, int rule_count) {
    node->rule_count += rule_count;
    if (compare_ranks(rank, node->rank) > 0) node->rank = rank;
    if (!node->first || first->id < node->first->id) node->first = first;
    if (height > node->height) node->height = height;
}

// ---- Leaves and sequences ----

// How many rules from the front of the group fit in one leaf. Adds the cost of that leaf.
static int measure_leaf(Planner *planner, Group group, int *cost) {
    planner->tally++;
    *cost += LEAF_COST;
    int rules = 0;
    for (int tests = 0; rules < group.count && rules < MAX_LEAF_RULES && tests < MAX_LEAF_TESTS; rules++) {
        FOR_EACH(const Formula *, each, group.items[rules]->tests) {
            const Formula *test = *each;
            if ((*counter(planner, planner->by_formula, test->index))++) continue;
            tests++;
            *cost += !test->fact || (*counter(planner, planner->by_fact, test->fact->index))++ < planner->costs.lookup;
        }
    }
    return rules;
}

static bool costs_at_most(Planner *planner, Group group, int limit) {
    int cost = 0;
    while (group.count && cost <= limit) take(&group, measure_leaf(planner, group, &cost));
    return cost <= limit;
}

static int by_fact(const void *left, const void *right) {
    const Formula *a = ((const LeafTest *)left)->formula;
    const Formula *b = ((const LeafTest *)right)->formula;
    if (a->fact == b->fact) return a->index - b->index;
    return (a->fact ? a->fact->index : INT32_MAX) - (b->fact ? b->fact->index : INT32_MAX);
}

static PlanNode *make_leaf(Planner *planner, Group group) {
    PlanNode *leaf = new_node(planner, PLAN_LEAF);
    planner->tally++;
    for (int i = 0; i < group.count; i++) {
        Contender *contender = group.items[i];
        PUSH(planner->arena, leaf->rules, contender);
        include(leaf, contender->rank, contender->row->rule, 0, 1);
        FOR_EACH(const Formula *, test, contender->tests) {
            int *place = counter(planner, planner->by_formula, (*test)->index);
            if (!*place) {
                PUSH(planner->arena, leaf->tests, (LeafTest){.formula = *test});
                *place = leaf->tests.count;
            }
            leaf->tests.items[*place - 1].rules |= (uint64_t)1 << i;
        }
    }
    SORT(leaf->tests, by_fact);
    return leaf;
}

static void add_leaves(Planner *planner, Group group, PlanNodeList *parts) {
    while (group.count) {
        int cost = 0;
        PlanNode *leaf = make_leaf(planner, take(&group, measure_leaf(planner, group, &cost)));
        PUSH(planner->arena, *parts, leaf);
    }
}

static PlanNode *make_sequence(Planner *planner, PlanNode **parts, int count) {
    if (count <= 1) return count ? parts[0] : NULL;
    int step = 1;
    while (step * MAX_PARTS < count) step *= MAX_PARTS;
    PlanNode *sequence = new_node(planner, PLAN_SEQUENCE);
    for (int i = 0; i < count; i += step) {
        PlanNode *part = make_sequence(planner, parts + i, count - i < step ? count - i : step);
        PUSH(planner->arena, sequence->parts, part);
        include(sequence, part->rank, part->first, part->height + 1, part->rule_count);
    }
    return sequence;
}

// ---- Choosing a fact ----

// From the first cell that a test accepts to the last.
static CellRange hull(const Formula *test) { return (CellRange){test->cells.items[0].first, LAST(test->cells).last}; }

static int count_branch_cells(const Fact *fact) {
    if (fact->type->kind == TYPE_ENTITY || fact->type->kind == TYPE_POINTER) return 0;
    return fact->type->kind == TYPE_STRING ? fact->strings.count : fact->starts.count;
}

bool can_branch_on(const Formula *test) {
    return test->kind == FORMULA_CELLS && hull(test).last < count_branch_cells(test->fact);
}

// Counts the uses of each test that can be branched on, and of its fact, and lists them in `distinct`.
static void count_tests(Planner *planner, Group group) {
    planner->tally++;
    planner->distinct.count = 0;
    for (int i = 0; i < group.count; i++) {
        FOR_EACH(const Formula *, each, group.items[i]->tests) {
            const Formula *test = *each;
            if (!can_branch_on(test)) continue;
            if (!(*counter(planner, planner->by_formula, test->index))++) PUSH(planner->arena, planner->distinct, test);
            ++*counter(planner, planner->by_fact, test->fact->index);
            planner->gains[test->fact->index] = 0;
        }
    }
}

// A split's table repeats the values of a list, where leaves share one table for it. The test must have been counted.
static bool is_too_long(Planner *planner, const Formula *test) {
    return test->size > *counter(planner, planner->by_formula, test->index) * MAX_ENTRIES;
}

// Of a rule with this test being tried in spite of a split, supposing that queries are spread as the rules are. A few
// queries suit no rule, and a wide test is likely to lie across two branches.
static int64_t chance_of_trying(Planner *planner, const Formula *test) {
    if (is_too_long(planner, test)) return CERTAIN;
    int64_t same = *counter(planner, planner->by_formula, test->index);
    int64_t all = *counter(planner, planner->by_fact, test->fact->index);
    int64_t width = hull(test).last - hull(test).first;
    int64_t shared = same * CERTAIN / (all + all / 8 + 1);
    int64_t wide = width * 4 * CERTAIN / test->fact->cell_count;
    return shared + wide < CERTAIN ? shared + wide : CERTAIN;
}

// The fact that leaves the fewest rules to try, or NULL if none helps.
static const Fact *choose_fact(Planner *planner, Group group) {
    count_tests(planner, group);
    const Fact *best = NULL;
    int64_t best_gain = (int64_t)group.count * CERTAIN / MIN_SHARE;
    if (best_gain < CERTAIN) best_gain = CERTAIN;
    FOR_EACH(const Formula *, each, planner->distinct) {
        const Formula *test = *each;
        int64_t *gain = &planner->gains[test->fact->index];
        *gain += *counter(planner, planner->by_formula, test->index) * (CERTAIN - chance_of_trying(planner, test));
        if (*gain <= best_gain) continue;
        best = test->fact;
        best_gain = *gain;
    }
    return best;
}

// ---- Splitting ----

static const Formula **find_test(const Contender *contender, const Fact *fact) {
    FOR_EACH(const Formula *, test, contender->tests) {
        if ((*test)->fact == fact && can_branch_on(*test)) return test;
    }
    return NULL;
}

static bool lies_within(const Contender *contender, const Fact *fact, CellRange block) {
    const Formula **test = find_test(contender, fact);
    return test && hull(*test).first >= block.first && hull(*test).last <= block.last;
}

// Takes out the rules whose test of the fact lies within the block. Both they and the others keep their order.
static Group take_within(Planner *planner, Group *group, const Fact *fact, CellRange block) {
    int inside = 0;
    int outside = 0;
    for (int i = 0; i < group->count; i++) {
        if (lies_within(group->items[i], fact, block))
            group->items[inside++] = group->items[i];
        else
            planner->spare[outside++] = group->items[i];
    }
    memcpy((void *)(group->items + inside), (void *)planner->spare, (size_t)outside * sizeof(Contender *));
    return take(group, inside);
}

static void add_branch(Planner *planner, PlanNode *split, Group group, int depth) {
    CellSet cells = {0};
    planner->tally++;
    for (int i = 0; i < group.count; i++) {
        const Formula *test = *find_test(group.items[i], split->fact);
        if (!(*counter(planner, planner->by_formula, test->index))++) cells_append(planner->arena, &cells, test->cells);
    }
    cells_normalise(&cells);

    for (int i = 0; i < group.count; i++) {
        Contender *contender = group.items[i];
        const Formula **test = find_test(contender, split->fact);
        if (cells_equal((*test)->cells, cells)) *test = contender->tests.items[--contender->tests.count];
    }
    PlanNode *node = plan_group(planner, group, depth + 1);
    PUSH(planner->arena, split->branches, (PlanBranch){cells, node});
    include(split, node->rank, node->first, node->height + 1, node->rule_count);
}

// Halves a block of cells until each piece is one cell or has few rules. Rules that lie across a cut go to `left_out`.
// The cuts are at fixed places, so a new rule changes only the branch that it falls in.
static void divide(Planner *planner, PlanNode *split, Group group, CellRange block, int depth,
                   ContenderList *left_out) {
    if (!group.count) return;
    if (block.first == block.last ||
        (group.count <= MAX_LEAF_RULES && costs_at_most(planner, group, planner->costs.shared))) {
        add_branch(planner, split, group, depth);
        return;
    }
    int middle = block.first + (block.last - block.first) / 2;
    CellRange halves[] = {{block.first, middle}, {middle + 1, block.last}};
    for (int i = 0; i < 2; i++)
        divide(planner, split, take_within(planner, &group, split->fact, halves[i]), halves[i], depth, left_out);
    for (int i = 0; i < group.count; i++) PUSH(planner->arena, *left_out, group.items[i]);
}

static int by_rank(const void *left, const void *right) {
    const Contender *a = *(Contender *const *)left;
    const Contender *b = *(Contender *const *)right;
    int order = compare_ranks(b->rank, a->rank);
    return order ? order : a->row->rule->id - b->row->rule->id;
}

static void sort_by_rank(Group group) { SORT(group, by_rank); }

static void leave_out_long_lists(Planner *planner, Group *group, const Fact *fact, ContenderList *left_out) {
    count_tests(planner, *group);
    int kept = 0;
    for (int i = 0; i < group->count; i++) {
        if (is_too_long(planner, *find_test(group->items[i], fact)))
            PUSH(planner->arena, *left_out, group->items[i]);
        else
            group->items[kept++] = group->items[i];
    }
    group->count = kept;
}

// Leaves in `group` the rules that are in no branch.
static PlanNode *make_split(Planner *planner, Group *group, const Fact *fact, int depth) {
    PlanNode *split = new_node(planner, PLAN_SPLIT);
    split->fact = fact;
    CellRange block = {0, 0};
    while (block.last + 1 < count_branch_cells(fact)) block.last = block.last * 2 + 1;

    ContenderList left_out = {0};
    Group inside = take_within(planner, group, fact, block);
    leave_out_long_lists(planner, &inside, fact, &left_out);
    divide(planner, split, inside, block, depth, &left_out);
    *group = (Group){group->items - left_out.count, group->count + left_out.count};
    for (int i = 0; i < left_out.count; i++) group->items[i] = left_out.items[i];
    if (left_out.count) sort_by_rank(*group);
    return split;
}

static int by_best_rank(const void *left, const void *right) {
    const PlanNode *a = *(PlanNode *const *)left;
    const PlanNode *b = *(PlanNode *const *)right;
    int order = compare_ranks(b->rank, a->rank);
    return order ? order : a->first->id - b->first->id;
}

// The few rules that a split or a grid leaves out are tried before it: that is cheaper than a branch that might skip
// them.
static void hasten_last_leaf(PlanNodeList parts) {
    if (parts.count < 2 || (parts.items[0]->kind != PLAN_SPLIT && parts.items[0]->kind != PLAN_GRID)) return;
    PlanNode *leaf = LAST(parts);
    if (leaf->kind != PLAN_LEAF || leaf->tests.count > MAX_EAGER_TESTS) return;
    FOR_EACH(Contender *, contender, leaf->rules)
        if (!is_settled_by_tests(*contender)) return;
    memmove((void *)(parts.items + 1), (void *)parts.items, (size_t)(parts.count - 1) * sizeof(PlanNode *));
    parts.items[0] = leaf;
    leaf->is_eager = true;
}

int main_place(const PlanNode *sequence) { return sequence->parts.items[0]->is_eager; }

static bool is_worth_splitting(Planner *planner, Group group) {
    int cost = 0;
    if (planner->fills_leaves && measure_leaf(planner, group, &cost) == group.count) return false;
    return !costs_at_most(planner, group, planner->costs.unsplit);
}

static PlanNode *plan_group(Planner *planner, Group group, int depth) {
    PlanNodeList parts = {0};
    while (depth < MAX_SPLITS && is_worth_splitting(planner, group)) {
        const Fact *fact = choose_fact(planner, group);
        if (!fact) break;
        int before = group.count;
        PlanNode *split = make_split(planner, &group, fact, depth);
        if (split->branches.count) PUSH(planner->arena, parts, split);
        if (before - group.count <= before / MIN_SHARE) break;
    }
    add_leaves(planner, group, &parts);
    SORT(parts, by_best_rank);
    hasten_last_leaf(parts);
    return make_sequence(planner, parts.items, parts.count);
}

// ---- The whole ruleset ----

bool needs_check(const Contender *contender) {
    const Rule *rule = contender->row->rule;
    return contender->checks.count || contender->checked.count || rule->holder || rule->limits.count;
}

bool is_settled_by_tests(const Contender *contender) { return !contender->weighed.count && !needs_check(contender); }

static void sort_out_preferences(Arena *arena, Contender *contender) {
    const Row *row = contender->row;
    for (int i = 0; i < row->prefer.count; i++) {
        Preference preference = {row->prefer.items[i], row->rule->prefer.items[i]->weight};
        if (!preference.weight) continue;
        bool is_light = preference.weight >= -UINT16_MAX && preference.weight <= UINT16_MAX;
        if (is_light && probe_of(preference.test).fact && contender->weighed.count < MAX_RULE_PROBES)
            PUSH(arena, contender->weighed, preference);
        else
            PUSH(arena, contender->checked, preference);
    }
}

static Contender *make_contender(Arena *arena, const Row *row) {
    Contender *contender = NEW(arena, Contender);
    *contender = (Contender){.row = row, .rank = {row->best_score, row->rule->priority}};
    const Formula *const *needs = &row->requirement;
    int count = row->requirement->kind != FORMULA_TRUE;
    if (row->requirement->kind == FORMULA_AND) {
        needs = row->requirement->operands.items;
        count = row->requirement->operands.count;
    }
    contender->tests = (FormulaList){.items = NEW_ARRAY(arena, const Formula *, count), .capacity = count};
    for (int i = 0; i < count; i++) {
        if (needs[i]->cost == COST_FACTS && !needs[i]->holder && contender->tests.count < MAX_RULE_TESTS)
            PUSH(arena, contender->tests, needs[i]);
        else
            PUSH(arena, contender->checks, needs[i]);
    }
    sort_out_preferences(arena, contender);
    return contender;
}

// Rules that call or loop get trees of their own, to be tried when the cheap rules have set the rank to beat.
static Cost tier_of(const Row *row) {
    Cost tier = row->rule->holder ? COST_CALL : COST_ARITHMETIC;
    if (row->requirement->cost > tier) tier = row->requirement->cost;
    FOR_EACH(const Formula *, preference, row->prefer) {
        if ((*preference)->cost > tier) tier = (*preference)->cost;
    }
    return tier;
}

// Only the top of the tree gets a grid. Further down a query has paid for a jump already, and is rarely spared another.
static void add_grid(Planner *planner, const RuleTable *table, const Map *string_numbers, ContenderList *rules,
                     PlanNodeList *trees) {
    const Grid *grid = plan_grid(planner->arena, table, string_numbers, rules);
    if (!grid) return;
    PlanNode *node = new_node(planner, PLAN_GRID);
    node->grid = grid;
    node->rules = grid->rules;
    FOR_EACH(Contender *, contender, grid->rules) include(node, (*contender)->rank, (*contender)->row->rule, 0, 1);
    PUSH(planner->arena, *trees, node);
    if (!rules->count) return;

    // Few queries are for the rows that it left, however many of the remaining rules those have.
    Group rest = {rules->items, rules->count};
    PlanNode *other_rows = make_split(planner, &rest, grid->top->fact, 0);
    other_rows->is_eager = true;
    if (other_rows->branches.count) PUSH(planner->arena, *trees, other_rows);
    *rules = (ContenderList){rest.items, rest.count, rest.count};
}

void visit_leaves(const PlanNode *node, void (*visit)(void *user, const PlanNode *leaf), void *user) {
    if (node->kind == PLAN_LEAF || node->kind == PLAN_GRID) visit(user, node);
    FOR_EACH(const PlanBranch, branch, node->branches) visit_leaves(branch->node, visit, user);
    FOR_EACH(PlanNode *, part, node->parts) visit_leaves(*part, visit, user);
}

PlanNode *plan_match(Arena *arena, const RuleTable *table, const Map *string_numbers) {
    Planner planner = {.arena = arena, .costs = string_numbers ? compiled_costs : interpreted_costs};
    FOR_EACH(Local *, parameter, table->ruleset->facts) planner.fills_leaves |= (*parameter)->varies && string_numbers;
    planner.by_formula = NEW_ARRAY(arena, Counter, table->formulas.list.count);
    planner.by_fact = NEW_ARRAY(arena, Counter, table->facts.list.count);
    planner.gains = NEW_ARRAY(arena, int64_t, table->facts.list.count);
    planner.spare = NEW_ARRAY(arena, Contender *, table->rows.count);

    ContenderList tiers[COST_HOST + 1] = {0};
    FOR_EACH(const Row, row, table->rows) {
        ContenderList *tier = &tiers[tier_of(row)];
        if (row->requirement->kind != FORMULA_FALSE) PUSH(arena, *tier, make_contender(arena, row));
    }
    PlanNodeList trees = {0};
    for (int i = 0; i < COUNT_OF(tiers); i++) {
        sort_by_rank((Group){tiers[i].items, tiers[i].count});
        if (i == COST_ARITHMETIC && string_numbers) add_grid(&planner, table, string_numbers, &tiers[i], &trees);
        if (tiers[i].count) PUSH(arena, trees, plan_group(&planner, (Group){tiers[i].items, tiers[i].count}, 0));
    }
    hasten_last_leaf(trees);
    return make_sequence(&planner, trees.items, trees.count);
}
