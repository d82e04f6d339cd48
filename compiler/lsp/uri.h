// `file:` URIs. Their paths have forward slashes on every system.
#ifndef TENET_LSP_URI_H
#define TENET_LSP_URI_H

#include "base/arena.h"

// NULL when the URI names no file of this machine.
const char *path_from_uri(Arena *arena, const char *uri, bool is_windows);
const char *uri_from_path(Arena *arena, const char *path);
// Leaves slashes as they are.
const char *percent_encoded(Arena *arena, const char *path);

#endif
