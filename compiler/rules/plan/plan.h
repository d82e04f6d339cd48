// The match plan: a decision tree over a rule table. Each rule that can match is in exactly one leaf or grid.
#ifndef TENET_RULES_PLAN_PLAN_H
#define TENET_RULES_PLAN_PLAN_H

#include "rules/table.h"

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

typedef struct RuleCheck RuleCheck;

// A rule on its way down the tree.
typedef struct {
    const Row *row;
    Rank rank;              // the best that it can reach
    FormulaList tests;      // what it requires that the tree decides, less what the nodes above it have
    PreferenceList weighed; // what it prefers that can be probes, for when it has passed those tests and can still win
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

// A small leaf whose tests can all be probes.
typedef struct {
    ContenderList rules;
    LIST(LeafTest) tests;
    bool is_unusual; // it has more than the usual probes, or one whose source few rules need
} Square;

// A table of squares, which one or two facts select from. A rule that names no column is in each square of its row.
typedef struct {
    const Fact *row_fact, *column_fact; // the second is NULL in a grid of one column
    IntList rows, columns;              // their cells. Row 0 and column 0 come before these, for all other cells.
    int *places;                        // row by row, of each one's square
    LIST(Square) squares;               // the first is empty
    ContenderList rules;                // each once
    int usual_probes;                   // a query makes this many without a branch, unless its square is unusual
} Grid;

typedef enum {
    PLAN_LEAF,    // runs every one of `tests`; those of `rules` that fail none go on to their checks
    PLAN_GRID,    // tries the rules in one square of `grid`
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
    int height;           // 0 for a leaf
    ContenderList rules;  // best first, and equals in source order
    LIST(LeafTest) tests; // those of one fact are neighbours
    bool is_eager;        // it is cheap and seldom has a winner, so its sequence never asks whether to skip it
    const Grid *grid;
    const Fact *fact;
    LIST(PlanBranch) branches; // in the order of their cells
    PlanNodeList parts;
};

// Of the part of a sequence that is likeliest to win. Only an eager leaf comes before it.
int main_place(const PlanNode *sequence);

// Calls `visit` for each PLAN_LEAF, in order.
void visit_leaves(const PlanNode *node, void (*visit)(void *user, const PlanNode *leaf), void *user);

// What will follow a plan. Only compiled code has grids.
typedef enum { FOR_COMPILED_CODE, FOR_THE_INTERPRETER } PlanUser;

// NULL when no rule can ever match.
PlanNode *plan_match(Arena *arena, const RuleTable *table, PlanUser user);

#endif
