// Diagnostics in the form that Visual Studio and MSBuild recognise.
#include <stdio.h>
#include <string.h>

#include "cli/render/render.h"

static void add_line(Text *text, Locator *locator, Span span, const char *root_path, const char *label,
                     const char *message) {
    if (span.source) {
        Position position = locate(locator, span.source, span.begin);
        text_format(text, "%s(%d,%d): %s: ", span.source->path, position.line, position.column, label);
    } else {
        text_format(text, "%s: %s: ", root_path, label);
    }
    add_printable(text, message, strlen(message));
    text_add_char(text, '\n');
}

void render_msvc(Arena *arena, DiagnosticList diagnostics, const char *root_path) {
    Text text = {.arena = arena};
    Locator starts = {0};
    Locator notes = {0};
    FOR_EACH(Diagnostic *, entry, diagnostics) {
        const Diagnostic *diagnostic = *entry;
        const char *label =
            arena_format(arena, "%s %s", severity_name(diagnostic->severity), code_info(diagnostic->code)->name);
        text_truncate(&text, 0);
        add_line(&text, &starts, diagnostic->span, root_path, label, diagnostic->message);
        FOR_EACH(Note, note, diagnostic->notes)
            add_line(&text, &notes, note->span.source ? note->span : diagnostic->span, root_path, "note",
                     note->message);
        fputs(text_string(&text), stderr);
    }
}
