// The match plan: a decision tree over a rule table. Each rule that can match is in exactly one leaf.
#ifndef TENET_RULES_PLAN_H
#define TENET_RULES_PLAN_H

#include "rules/table.h"

enum { MAX_LEAF_RULES = 64 }; // one bit of a word each

typedef struct {
    int32_t score, priority;
} Rank;

// Positive when `a` beats `b`, and 0 when they tie.
int compare_ranks(Rank a, Rank b);

// A rule on its way down the tree.
typedef struct {
    const Row *row;
    Rank rank;          // the best that it can reach
    FormulaList tests;  // what it requires that the tree decides, less what the splits above it have
    FormulaList checks; // the rest, cheapest first, for when it has passed those and can still win
} Contender;
typedef LIST(Contender *) ContenderList;

typedef enum {
    PLAN_LEAF,    // runs every one of `tests`; those of `rules` that fail none go on to their checks
    PLAN_SPLIT,   // goes to the one of `branches` that has the cell of `fact`, if any does
    PLAN_SEQUENCE // goes to each of `parts` in turn, unless a rule has been found that outranks all of it
} PlanKind;

typedef struct PlanNode PlanNode;
typedef LIST(PlanNode *) PlanNodeList;

typedef struct {
    const Formula *formula;
    uint64_t rules; // those that need it: bit i is the leaf's rule i
} LeafTest;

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
    const Fact *fact;
    LIST(PlanBranch) branches; // in the order of their cells
    PlanNodeList parts;
};

// NULL when no rule can ever match.
PlanNode *plan_match(Arena *arena, const RuleTable *table);

#endif
