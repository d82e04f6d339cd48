// Expressions that take code to work out: `held(n)`, `gold * 2`, `slots[i]`. For the proofs each is a fact, the same
// wherever it is written the same.
#ifndef TENET_RULES_COMPUTED_H
#define TENET_RULES_COMPUTED_H

#include "rules/facts.h"

// Adds facts that must have values for the expression to have one. False if it may be missing even so. `holder` is as
// for fact_of_expr.
bool find_needed_facts(Facts *facts, const Expr *expr, const Local *holder, FactList *needed);
// The same, for all of its operands.
bool find_needs_of_operands(Facts *facts, const Expr *expr, const Local *holder, FactList *needed);

// One pointer for all expressions that are written the same.
const void *identity_of_value(Facts *facts, const Expr *expr);

// For an expression that is no other kind of fact. NULL for a truth value, which is an unknown instead.
Fact *fact_of_computed(Facts *facts, const Expr *expr, const Local *holder);

#endif
