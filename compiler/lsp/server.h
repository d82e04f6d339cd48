// The language server, to version 3.17 of the protocol.
#ifndef TENET_LSP_SERVER_H
#define TENET_LSP_SERVER_H

#include "base/diagnostic.h"
#include "base/files.h"
#include "talker/script.h"

// All that the server needs from outside.
typedef struct {
    void *user;
    bool (*wait)(void *user, int milliseconds);           // true as soon as `read` would not block
    size_t (*read)(void *user, char *bytes, size_t most); // waits for at least a byte; 0 at the end
    bool (*write)(void *user, const char *header, const char *body);
    double (*milliseconds)(void *user);

    FileReader (*new_reader)(Arena *arena); // of the disk as it is now
    EntryStatus (*status)(const char *path);
    bool is_windows;
    uint64_t most_memory; // for one check or one request; 0 for no limit

    StringList import_dirs, asset_dirs;
    TalkerEngine engine;
    CodeSet silenced;
    bool warnings_are_errors;
} ServerHost;

// Returns at `exit`, or at the end of the input: true if `shutdown` came first.
bool serve_editor(const ServerHost *host);

#endif
