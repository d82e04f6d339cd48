// How the compiler reads files. It never opens one itself, so an editor's unsaved text and a test's strings serve too.
#ifndef TENET_BASE_FILES_H
#define TENET_BASE_FILES_H

#include "base/list.h"

typedef enum { READ_OK, READ_NOT_FOUND, READ_TOO_LARGE, READ_FAILED } ReadStatus;

typedef struct {
    ReadStatus status;
    const char *bytes;
    size_t size;
    const char *identity; // equal for every path that leads to this file
    const char *reason;   // for READ_NOT_FOUND and READ_FAILED: the system's words
} FileContents;

typedef struct {
    // What it gives must last as long as `arena`. A file past MAX_SOURCE_BYTES is READ_TOO_LARGE.
    FileContents (*read)(void *user, Arena *arena, const char *path);
    void *user;
    // Only response-rule scripts need these two. The names in a folder, in any order; none if it is no folder.
    StringList (*list)(Arena *arena, const char *folder);
    // The absolute path, with forward slashes and no link or `..` in it; NULL unless it is an ordinary file or a
    // folder.
    const char *(*resolve)(Arena *arena, const char *path);
} FileReader;

typedef enum { ENTRY_ABSENT, ENTRY_FILE, ENTRY_FOLDER, ENTRY_SPECIAL } EntryKind;

// What a path leads to, past any links.
typedef struct {
    EntryKind kind;
    uint64_t size, written; // of a file; the time is in the system's own units
} EntryStatus;

#endif
