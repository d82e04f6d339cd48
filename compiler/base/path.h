// Paths, as text. On Windows a path may have a drive letter, and either slash.
#ifndef TENET_BASE_PATH_H
#define TENET_BASE_PATH_H

#include "base/arena.h"

// These four give the same answer on every system, since a source file or a URI may have been written on another.
bool path_starts_with_drive(const char *path);
bool path_is_absolute(const char *path);
const char *path_after_slashes(const char *path); // of either kind
const char *path_with_forward_slashes(Arena *arena, const char *path);

const char *path_last_part(const char *path);
// With no last slash, unless it is a root. NULL for a root, and for a name alone.
const char *path_parent(Arena *arena, const char *path);
const char *path_joined(Arena *arena, const char *folder, const char *rest);
// As FileReader's `resolve` gives it, as far as it exists. `path` itself if no folder on the way to it does.
const char *path_resolved(Arena *arena, const char *path, const char *(*resolve)(Arena *arena, const char *path));
// The part of `path` after `folder` and its slash, or NULL if it lies elsewhere.
const char *path_within(const char *path, const char *folder);

#endif
