// Watches: expressions of a ruleset's criteria that the compiler itself wants the values of, as a debugger would.
#ifndef TENET_LOWER_WATCHES_H
#define TENET_LOWER_WATCHES_H

#include "lower/tables.h"

// It becomes an entry of the image, known by the Watch: a function of the query. Its result is the expression's value,
// if that is a scalar or a list of them.
typedef struct {
    ExprList binders; // evaluated first: each `has` outside the expression whose names it uses
    const Expr *expr;
} Watch;

// In an image with watches, no code asks the world for more than its singletons, its clock and the components and
// links of a given entity. It calls `give_up` in place of that.
struct Watches {
    const Ruleset *ruleset;
    LIST(Watch *) list;
    const Function *give_up; // an extern of the program, () -> i32, which must stop the code
    const Function *missing; // another, () -> void, which a watch calls when its value is missing
    // A third, which stands for rules' history: (ruleset's index, rule's id, TypeKind of an EXPR_HISTORY) -> f64
    const Function *history;
};

void lower_watches(Lowering *lowering, const Watches *watches);
// Puts in the calls of `give_up` and `history`, once every routine has its body.
void confine_to_facts(Lowering *lowering, const Watches *watches);

#endif
