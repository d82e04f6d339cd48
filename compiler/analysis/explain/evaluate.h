// Evaluates the expressions of one ruleset's criteria in a situation, by having the interpreter run them in a world
// that holds its facts. A value is undecided if working it out reaches something that facts cannot describe, such as an
// extern, a `chance`, a walk over entities or a holder; or if it does not end.
//
// First add all that will be asked, and then start the evaluator.
#ifndef TENET_ANALYSIS_EXPLAIN_EVALUATE_H
#define TENET_ANALYSIS_EXPLAIN_EVALUATE_H

#include "analysis/explain/situation.h"
#include "analysis/truth.h"
#include "base/context.h"

typedef enum {
    CALLS_RUN,      // the program's functions, and `score`
    CALLS_UNDECIDED // as if they were externs
} CallPolicy;

typedef struct Evaluator Evaluator;
typedef struct Condition Condition;
typedef struct Quantity Quantity;

// `named` has a truth for each of Ruleset.criteria. Those that an expression uses must be there when it is evaluated.
// Freeing the arena frees the world too.
Evaluator *new_evaluator(Arena *arena, const Program *program, const Ruleset *ruleset, CallPolicy calls,
                         const Truth *named);

const Condition *add_condition(Evaluator *evaluator, const Expr *condition);
const Quantity *add_option(Evaluator *evaluator, const Expr *option);
// For any part of a condition or an option that has been added.
const Quantity *add_quantity(Evaluator *evaluator, const Expr *expr);

// `context` must be the one that checked the program. Gives NULL, or why the runtime refused the code.
const char *start_evaluator(Evaluator *evaluator, Context *context);

// What follows is about this situation, which must be complete.
void enter_situation(Evaluator *evaluator, const Situation *situation);
// What is missing is false.
Truth evaluate_truth(Evaluator *evaluator, const Condition *condition);
// Of a record or an array, it says only whether it is there.
Reading evaluate(Evaluator *evaluator, const Quantity *quantity);
// Of a quantity that is a list of scalars, is not constant, and is known. Of a list of choices, gives their keys.
ScalarList evaluate_elements(Evaluator *evaluator, const Quantity *list);
// A field of any part of a condition, such as the count of a list. A situation's counts are all in range.
const Quantity *add_field_of(Evaluator *evaluator, const Expr *record, int index);
const Program *evaluated_program(const Evaluator *evaluator);
// A sentence for each expression that was cut short, in the situation's arena.
StringList evaluation_notes(const Evaluator *evaluator);

#endif
