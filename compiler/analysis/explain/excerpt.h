// The part of a program that some expressions of one ruleset's criteria need, as a program of its own.
//
// It has none of the original's systems, events or rules' bodies, so nothing runs in its worlds but the
// watches. A call of one of its externs means that facts cannot decide the value, except for the three named below.
#ifndef TENET_ANALYSIS_EXPLAIN_EXCERPT_H
#define TENET_ANALYSIS_EXPLAIN_EXCERPT_H

#include "lower/watches.h"

typedef struct {
    Arena *arena;
    bool runs_calls; // otherwise an extern stands for each function and `score`
    Program program;
    Watches watches;       // `watches.missing` and `watches.history` are two
    Function *named_truth; // the third: (index in Ruleset.criteria) -> bool

    Map reached;   // the types, functions and rulesets that it has
    Map stand_ins; // from a Function or a Type to the extern that stands for it, or for an unknown value of it
    Map binders;   // from the hidden local of a `has` to that expression
    LIST(Function *) unread_functions;
    LIST(const Ruleset *) unread_rulesets;
} Excerpt;

Excerpt *new_excerpt(Arena *arena, const Program *program, const Ruleset *ruleset, bool runs_calls);

// Must see a whole condition before any part of it is watched.
void note_condition(Excerpt *excerpt, const Expr *condition);
// The expression may be evaluated whether or not the tests before it pass.
const Watch *add_watch(Excerpt *excerpt, const Expr *expr);

// Whether it has this component or singleton. In the place of any other it has a blank, so that their numbers stay.
bool has_record(const Excerpt *excerpt, const Type *type);

// After the last watch. `context` must be the one that checked the program.
const Image *lower_excerpt(Context *context, Excerpt *excerpt);

#endif
