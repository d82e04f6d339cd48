// What formatting changes in a text.
#ifndef TENET_CLI_DIFF_H
#define TENET_CLI_DIFF_H

#include "base/arena.h"

// As `patch -p0` reads them, with three lines of context. Neither text holds a NUL.
const char *unified_diff(Arena *arena, const char *path, const char *before, const char *after);

#endif
