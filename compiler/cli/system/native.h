// What system.c needs from posix.c or windows.c, which also define the rest of system.h.
#ifndef TENET_CLI_SYSTEM_NATIVE_H
#define TENET_CLI_SYSTEM_NATIVE_H

#include <stdint.h>
#include <stdio.h>

#include "cli/system/system.h"

// Opens a file to read its bytes. When this or system_file_identity gives NULL, errno says why.
FILE *native_open(const char *path, uint64_t *size);
bool native_is_ordinary_file(const char *path);
// As FileReader's `list` and `resolve`.
StringList native_list_folder(Arena *arena, const char *folder);
const char *native_resolve(Arena *arena, const char *path);

// It is no failure if the path exists.
Failure native_make_folder(const char *path);
Failure native_write_temporary(Arena *arena, const char *folder, const char *bytes, size_t size, const char **draft);

#endif
