// The solver behind the warnings about rules. It decides whether any query can meet a set of goals, such as "this rule
// matches and that one does not", by splitting cases and backtracking. A test that it cannot look into, such as a call
// or `mine < theirs`, is an *unknown*, which it may take to be true or false, unless it has a `meaning`.
//
// Goals are assumed one by one and undone back to a mark. Work is counted in steps, never in time, so that a program
// gets the same warnings on every machine; when the steps run out, the answer is VERDICT_UNKNOWN.
#ifndef TENET_ANALYSIS_SOLVER_SOLVER_H
#define TENET_ANALYSIS_SOLVER_SOLVER_H

#include "analysis/solver/domains.h"

typedef enum { VERDICT_POSSIBLE, VERDICT_IMPOSSIBLE, VERDICT_UNKNOWN } Verdict;

// Met when `formula` has this truth, or else when the score of `ahead` exceeds that of `behind` by at least `margin`.
// Either part may be NULL; a goal with neither asks for nothing.
typedef struct {
    const Formula *formula;
    bool truth;
    const Row *ahead, *behind;
    int64_t margin;
} Goal;
typedef LIST(Goal) GoalList;

// The queries that a formula is judged on.
typedef enum {
    VIEW_ALLOWED,      // all that the assumptions still allow, as far as that shows without a search
    VIEW_PICKED,       // the picked one
    VIEW_PICKED_FACTS, // the picked one, with every unknown left open that its facts do not decide
    VIEW_COUNT
} View;

typedef struct {
    int narrowings, changes, decisions;
    Verdict verdict;
} Mark;

// A goal that there is still more than one way to meet.
typedef struct {
    Goal goal;
    bool is_choice; // its formula is a true OR or a false AND, so one operand must be chosen to make it so
} OpenGoal;

typedef struct {
    int closed_at; // the goal's place in Solver.open; or -1 for one that was opened
    OpenGoal closed;
} GoalChange;

typedef struct {
    Mark mark;
    Goal other_case;
} Split;

typedef struct {
    int64_t judged_in; // the version and the view that `truth` is for
    Truth truth;
    bool is_decided; // an unknown, by the facts
    int failures;    // how often it has led to a dead end
    int64_t weight;  // zero, except while two scores are compared
} FormulaState;

typedef struct {
    Domains domains;
    Verdict verdict; // as far as assuming has shown
    LIST(OpenGoal) open;
    LIST(GoalChange) changes;
    LIST(Split) splits;
    GoalList pending;
    FormulaList decided;
    FormulaState *formulas;
    int64_t reserve, loan;
} Solver;

// Adds goals lazily, when there are too many to assume beforehand. `object` gives a goal that the picked query fails,
// or false if the query is acceptable.
typedef struct {
    bool (*object)(void *state, Goal *goal);
    void *state;
} Critic;

// Assumes that the parameters pass their filters. The table must get no more formulas.
Solver *new_solver(Arena *arena, const RuleTable *table);
// Sets the step budget for a question about this many criteria or rules. It is in proportion to `size`, plus a loan
// from a reserve that all questions about the table share.
void solver_budget(Solver *solver, int size);
bool solver_is_spent(const Solver *solver);

Mark solver_mark(const Solver *solver);
void solver_undo(Solver *solver, Mark mark);
void solver_assume(Solver *solver, Goal goal);
// Assumes the truth of an unknown that the facts decide.
void solver_decide(Solver *solver, const Formula *unknown, bool truth);

// After VERDICT_POSSIBLE the picked query is a witness: an example that meets every goal. It lasts until the next undo.
// The critic may be NULL.
Verdict solver_search(Solver *solver, const Critic *critic);
// Searches with one more goal, and leaves the solver as it was.
Verdict solver_try(Solver *solver, Goal goal);

// Given goals that contradict each other, flags those that the contradiction does not need. Later ones are dropped
// first.
bool *solver_find_needless(Solver *solver, GoalList goals);
// Flags the goals, plain formulas, that follow from the unflagged ones. Later ones are dropped first.
bool *solver_find_implied(Solver *solver, GoalList goals);

// Evaluates a formula. In VIEW_PICKED the result is undecided only when the steps have run out.
Truth solver_judge(Solver *solver, const Formula *formula, View view);
int32_t solver_picked_score(Solver *solver, const Row *row);

#endif
