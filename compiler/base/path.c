#include "base/path.h"

#include <ctype.h>
#include <string.h>

#ifdef _WIN32
static const bool is_windows = true;
#else
static const bool is_windows = false;
#endif

static bool is_separator(char c) { return c == '/' || (is_windows && c == '\\'); }

bool path_starts_with_drive(const char *path) { return isalpha((unsigned char)path[0]) && path[1] == ':'; }

bool path_is_absolute(const char *path) { return path[0] == '/' || path[0] == '\\' || path_starts_with_drive(path); }

const char *path_after_slashes(const char *path) {
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') path = at + 1;
    return path;
}

const char *path_with_forward_slashes(Arena *arena, const char *path) {
    if (!strchr(path, '\\')) return path;
    char *copy = arena_copy(arena, path, strlen(path));
    for (char *at = copy; *at; at++)
        if (*at == '\\') *at = '/';
    return copy;
}

// Of the `/`, `C:` or `C:\` that starts a path.
static size_t root_length(const char *path) {
    size_t length = is_windows && path_starts_with_drive(path) ? 2 : 0;
    return is_separator(path[length]) ? length + 1 : length;
}

const char *path_last_part(const char *path) {
    const char *name = path + root_length(path);
    for (const char *at = name; *at; at++)
        if (is_separator(*at)) name = at + 1;
    return name;
}

const char *path_parent(Arena *arena, const char *path) {
    size_t root = root_length(path);
    size_t length = (size_t)(path_last_part(path) - path);
    if (!length || !path[root]) return NULL;
    return arena_copy(arena, path, length > root ? length - 1 : length);
}

const char *path_joined(Arena *arena, const char *folder, const char *rest) {
    return arena_format(arena, "%s%s%s", folder, *path_last_part(folder) ? "/" : "", rest);
}

const char *path_resolved(Arena *arena, const char *path, const char *(*resolve)(Arena *arena, const char *path)) {
    enum { MOST_MISSING_PARTS = 16 };
    const char *known = path;
    for (int i = 0; known && i < MOST_MISSING_PARTS; i++, known = path_parent(arena, known)) {
        const char *real = resolve(arena, known);
        if (!real) continue;
        const char *rest = path + strlen(known);
        return *rest ? path_joined(arena, real, rest + strspn(rest, "/")) : real;
    }
    return path;
}

const char *path_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    if (strncmp(path, folder, length) != 0) return NULL;
    if (!*path_last_part(folder)) return path + length;
    return is_separator(path[length]) ? path + length + 1 : NULL;
}
