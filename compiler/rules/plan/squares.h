// Plans the squares of a grid: which rules share a leaf, and which facts lead there.
#ifndef TENET_RULES_PLAN_SQUARES_H
#define TENET_RULES_PLAN_SQUARES_H

#include "rules/plan/plan.h"

// Time is counted in instructions, and a branch that is not predicted counts for the time that it loses.
enum {
    ONE_QUERY = 1024, // the planner supposes that each rule has one query aimed at it, and counts in parts of that
    MISS_COST = 170,  // of a branch that is not predicted
    STEP_COST = 20,   // of a split
    BYTE_COST = 1,    // of the tables, to one query
    PROBE_BYTES = 4,  // for many leaves share theirs
    MAX_NEEDS = 64    // of one rule
};

// A test of a rule.
typedef struct {
    const GridTest *test;
    const Formula *values; // the FORMULA_CELLS whose values it helps to test, or NULL
} Need;

// A rule as a grid would have it.
typedef struct {
    Contender *contender;
    LIST(Need) needs;
    FormulaList checks; // those of the contender that cannot be needs
    WeightList weights;
    bool is_left_out;
} Entrant;

// An entrant on its way down. One that passes several values of a split is in each of their squares.
typedef struct {
    Entrant *entrant;
    uint64_t open; // a bit for each of its needs that no split has answered
    int64_t queries;
} TeamMember;
typedef LIST(TeamMember) Team; // in rank order

typedef struct {
    int cell;
    int twin; // an earlier case that has the same members and stands for this one, or its own place
    Team members;
} Case;

// Rules by the value of one fact.
typedef struct {
    const Fact *fact;
    bool copies_rest; // into each case; otherwise the rest are tried after it
    LIST(Case) cases;
    int case_count; // the others are spare
    Team rest;
} Division;

typedef struct SquarePlanner SquarePlanner;

// All the tests must have been made.
SquarePlanner *new_square_planner(const GridTests *tests);
// The best for the top of a grid, whose table can hold any values. It has no fact if none helps.
Division choose_rows(SquarePlanner *planner, Team members);
// Shares out these queries among the members, in place of their own.
void share_queries(Team members, int64_t queries);
int64_t count_queries(Team members);
// Gives `next` if there are no members. Adds the time of all their queries to `time`.
Square *plan_square(SquarePlanner *planner, Team members, Square *next, int64_t *time);

int cost_of_kind(TestKind kind);

#endif
