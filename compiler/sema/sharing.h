// Decides which tests are worth memoising. Tests that build on each other can reach one test in exponentially many
// ways. Remembering every answer would slow the usual case, so this picks just enough of them that deciding any test
// takes time in proportion to them all.
#ifndef TENET_SEMA_SHARING_H
#define TENET_SEMA_SHARING_H

#include "base/list.h"

// For each test, whether to remember its answer. `needs` lists the tests that each one asks.
bool *choose_remembered(Arena *arena, const IntList *needs, int count);

#endif
