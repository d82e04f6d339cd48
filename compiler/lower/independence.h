// Finds the loops over entities that a C compiler may vectorise.
#ifndef TENET_LOWER_INDEPENDENCE_H
#define TENET_LOWER_INDEPENDENCE_H

#include "sema/code.h"

// Whether the loop is short and straight, and no entity's turn writes what another's reads or writes.
bool has_independent_turns(const Stmt *loop);

#endif
