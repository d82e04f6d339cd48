// The match plan: a decision tree over a rule table. Each rule that can match is in exactly one leaf or grid.
#ifndef TENET_RULES_PLAN_PLAN_H
#define TENET_RULES_PLAN_PLAN_H

#include "rules/plan/grid_tests.h"

enum {
    MAX_LEAF_RULES = 63,  // one bit of a word each, and one for a miss
    MAX_SQUARE_RULES = 16 // one bit of a probe's mask each
};

typedef struct {
    int32_t score, priority;
} Rank;

// Positive when `a` beats `b`, and 0 when they tie.
int compare_ranks(Rank a, Rank b);

typedef struct {
    const Formula *test;
    int32_t weight;
} Preference;
typedef LIST(Preference) PreferenceList;

// Part of a preference in a grid, as a tn_weight.
typedef struct {
    const GridTest *test;
    int32_t points;
} Weight;
typedef LIST(Weight) WeightList;

typedef struct RuleCheck RuleCheck;

// A rule on its way down the tree.
typedef struct {
    const Row *row;
    Rank rank;              // the best that it can reach
    FormulaList tests;      // what it requires that the tree decides, less what the nodes above it have
    PreferenceList weighed; // what it prefers that can be probes, for when it has passed those tests and can still win
    WeightList weights;     // the same, for a rule in a grid
    FormulaList checks;     // the rest of what it requires, cheapest first, for when it can still win after that
    PreferenceList checked; // the rest of what it prefers
    const RuleCheck *check; // set once the tree is whole, if it needs one
} Contender;
typedef LIST(Contender *) ContenderList;

// Whether it needs a check: for `checks` or `checked`, for holders, or for `once` or `cooldown`.
bool needs_check(const Contender *contender);
// Whether it has neither that nor anything `weighed`.
bool is_settled_by_tests(const Contender *contender);
// Whether all the cells that a test accepts are values that can select from a table.
bool can_branch_on(const Formula *test);

typedef struct {
    const Formula *formula;
    uint64_t rules; // those that need it: bit i is the leaf's rule i
} LeafTest;
typedef LIST(LeafTest) LeafTestList;

// Some rules of a leaf need all of some common tests; see rules/plan/common.h.
typedef struct {
    uint64_t tests, rules;
} CommonNeed;
typedef LIST(CommonNeed) CommonNeedList;

typedef struct Square Square;

typedef struct {
    const GridTest *test;
    unsigned rules; // as in a LeafTest
} SquareProbe;

typedef struct {
    int cell;
    KeyRange keys; // as run_time_keys gives them; not set at the top of a grid
    Square *square;
} SquareCase;

// A node of a grid: a split if it has a fact, and otherwise a leaf. NULL stands for one with no rules.
struct Square {
    int number;      // from 1
    int64_t queries; // how many the planner supposes to come here

    const Fact *fact;
    KeyRange keys; // from the least of the cases to the greatest
    LIST(SquareCase) cases;
    Square *otherwise;

    ContenderList rules;
    LIST(SquareProbe) probes; // kind by kind
    Square *next;             // where a query goes on to. Many leaves may share it.
};

// A leaf's probes of one kind are padded to a whole number of blocks, so that most leaves have as many as each other.
typedef struct {
    int size;        // 0 if no leaf has any
    int least, most; // in a leaf
} Blocks;

// A decision tree as data. A rule may be in several of its leaves, but a query comes to at most one of those.
typedef struct {
    const Square *top;      // its cases are the rows
    LIST(Square *) squares; // all the others
    ContenderList rules;    // each once
    int usual_steps;        // a query goes through this many splits below its row without a branch
    Blocks blocks[TEST_KINDS];
    const Fact *column_fact; // if every split is by this fact, and over nearly all the same keys;
    KeyRange columns;        // then it has them all
} Grid;

int count_probes(const Square *leaf, TestKind kind);
int count_blocks(Blocks blocks, int probe_count);

typedef enum {
    PLAN_LEAF,    // runs every one of `tests`; those of `rules` that fail none go on to their checks
    PLAN_GRID,    // walks `grid`
    PLAN_SPLIT,   // goes to the one of `branches` that has the cell of `fact`, if any does
    PLAN_SEQUENCE // goes to each of `parts` in turn, unless a rule has been found that outranks all of it
} PlanKind;

typedef struct PlanNode PlanNode;
typedef LIST(PlanNode *) PlanNodeList;

// Its cells are values. NaN, missing, and strings that no criterion names are in no branch.
typedef struct {
    CellSet cells;
    PlanNode *node;
} PlanBranch;

struct PlanNode {
    PlanKind kind;
    Rank rank;         // the best in it
    const Rule *first; // its earliest rule in source order. With `height` that tells it from every other node.
    int rule_count;
    int height;          // 0 for a leaf
    ContenderList rules; // of a leaf or a grid: best first, and equals in source order
    LeafTestList tests;  // those of one fact are neighbours
    bool is_eager;       // it is cheap and seldom has a winner, so its sequence never asks whether to skip it
    CommonNeedList common_needs;
    const Grid *grid;
    const Fact *fact;
    LIST(PlanBranch) branches; // in the order of their cells
    PlanNodeList parts;
};

// Of the part of a sequence that is likeliest to win. Only an eager leaf comes before it.
int main_place(const PlanNode *sequence);

// Calls `visit` for each PLAN_LEAF and PLAN_GRID, in order.
void visit_leaves(const PlanNode *node, void (*visit)(void *user, const PlanNode *leaf), void *user);

// Compiled code has grids, whose tests depend on the numbers of the facts' strings: `string_numbers` leads from each to
// an int. It is NULL for the interpreter's plan. Gives NULL when no rule can ever match.
PlanNode *plan_match(Arena *arena, const RuleTable *table, const Map *string_numbers);

#endif
