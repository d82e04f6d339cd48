// Shows diagnostics. One that is nowhere in the source is shown as being about `root_path`.
#ifndef TENET_CLI_RENDER_RENDER_H
#define TENET_CLI_RENDER_RENDER_H

#include "base/diagnostic.h"
#include "base/text.h"

// To standard error.
void render_text(Arena *arena, DiagnosticList diagnostics, const char *root_path, bool use_color);

// To standard output, one object a line.
void render_json(Arena *arena, DiagnosticList diagnostics, const char *root_path);

// To standard output, as one document, also when there are none.
void render_sarif(Arena *arena, DiagnosticList diagnostics, const char *root_path);

// To standard error, one line for each diagnostic and note.
void render_msvc(Arena *arena, DiagnosticList diagnostics, const char *root_path);

const char *severity_name(Severity severity);

// Control characters, and bytes that are not UTF-8, become U+FFFD.
void add_printable(Text *text, const char *at, size_t length);

// Remembers the last position found, so that a long line with many errors is not measured from its start for each.
// Zero is a new one.
typedef struct {
    const Source *source;
    uint32_t offset;
    Position position;
} Locator;

Position locate(Locator *locator, const Source *source, uint32_t offset);

#endif
