// Shows diagnostics. One that is nowhere in the source is shown as being about `root_path`.
#ifndef TENET_CLI_RENDER_H
#define TENET_CLI_RENDER_H

#include "base/diagnostic.h"

// To standard error.
void render_text(Arena *arena, DiagnosticList diagnostics, const char *root_path, bool use_color);

// To standard output, one object a line.
void render_json(Arena *arena, DiagnosticList diagnostics, const char *root_path);

const char *severity_name(Severity severity);

// Remembers the last position found, so that a long line with many errors is not measured from its start for each.
// Zero is a new one.
typedef struct {
    const Source *source;
    uint32_t offset;
    Position position;
} Locator;

Position locate(Locator *locator, const Source *source, uint32_t offset);

#endif
