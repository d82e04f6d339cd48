// Finds what each piece of code may do.
#ifndef TENET_SEMA_EFFECTS_EFFECTS_H
#define TENET_SEMA_EFFECTS_EFFECTS_H

#include "base/context.h"
#include "sema/program.h"

// Sets every `effects`, `criteria_effects` and `is_recursive`, and reports `impure-criterion`.
void find_effects(Context *context, Program *program);

#endif
