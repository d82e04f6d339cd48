#include "lsp/uri.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/spelling.h"
#include "base/text.h"

// NULL if it would hold a NUL. A `%` that starts no escape stands for itself.
static char *percent_decoded(Arena *arena, const char *text) {
    char *decoded = arena_allocate(arena, strlen(text) + 1);
    for (char *to = decoded; *text; to++) {
        bool is_escape = text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *to = *text;
        if (is_escape) *to = (char)strtol((char[]){text[1], text[2], '\0'}, NULL, 16);
        if (!*to) return NULL;
        text += is_escape ? 3 : 1;
    }
    return decoded;
}

const char *path_from_uri(Arena *arena, const char *uri, bool is_windows) {
    size_t scheme_length = strcspn(uri, ":");
    if (!uri[scheme_length] || compare_folded(arena_copy(arena, uri, scheme_length), "file") != 0) return NULL;
    char *path = percent_decoded(arena, uri + scheme_length + 1);
    if (!path) return NULL;
    for (char *at = path; is_windows && *at; at++)
        if (*at == '\\') *at = '/';

    if (strncmp(path, "//", 2) == 0) {
        const char *host = arena_copy(arena, path + 2, strcspn(path + 2, "/"));
        if (is_windows && path_starts_with_drive(host)) return path + 2;
        if (*host && compare_folded(host, "localhost") != 0) return is_windows ? path : NULL;
        path += 2 + strlen(host);
    }
    if (path[0] != '/') return NULL;
    return is_windows && path_starts_with_drive(path + 1) ? path + 1 : path;
}

const char *percent_encoded(Arena *arena, const char *path) {
    Text text = {.arena = arena};
    for (; *path; path++) {
        unsigned char byte = (unsigned char)*path;
        if ((byte < 0x80 && isalnum(byte)) || strchr("-._~/", byte))
            text_add_char(&text, *path);
        else
            text_format(&text, "%%%02X", byte);
    }
    return text_string(&text);
}

const char *uri_from_path(Arena *arena, const char *path) {
    if (path_starts_with_drive(path))
        return arena_format(arena, "file:///%.2s%s", path, percent_encoded(arena, path + 2));
    return arena_format(arena, "file:%s%s", strncmp(path, "//", 2) == 0 ? "" : "//", percent_encoded(arena, path));
}
