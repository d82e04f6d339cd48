// Orders things that need one another, with no recursion, because such chains have no limit.
#ifndef TENET_SEMA_ORDERING_H
#define TENET_SEMA_ORDERING_H

#include "base/list.h"

// Gives 0 to count - 1, each after the items in its list of `needs`. A need that does not come earlier closes a cycle.
IntList order_by_needs(Arena *arena, const IntList *needs, int count);

#endif
