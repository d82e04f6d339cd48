// Which claims follow from a condition or a criterion: `e has Health` being true proves that `e.Health` is there.
#ifndef TENET_SEMA_PRESENCE_CONDITIONS_H
#define TENET_SEMA_PRESENCE_CONDITIONS_H

#include "sema/presence/claims.h"

// Works out what each named criterion proves. Call it before holding anything that may name one.
void study_named_criteria(Knowledge *knowledge, const Ruleset *ruleset);

// Holds what follows from a body's condition being true, or false.
void hold_condition(Knowledge *knowledge, const Expr *condition, bool outcome);

// Holds what follows from a criterion being true.
void hold_criterion(Knowledge *knowledge, const Expr *condition);

#endif
