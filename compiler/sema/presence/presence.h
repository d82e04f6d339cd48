// The pass after type checking that proves that each component or optional fact is there when a body uses it.
#ifndef TENET_SEMA_PRESENCE_PRESENCE_H
#define TENET_SEMA_PRESENCE_PRESENCE_H

#include "base/context.h"
#include "sema/program.h"

// Sets every `is_proved`, and reports `maybe-missing`. In tests nothing is proved. In criteria only the filters of
// facts and holders prove anything, because criteria are tested in any order.
void prove_presence(Context *context, Program *program);

#endif
