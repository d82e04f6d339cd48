// Diagnostics for programs to read.
#include "cli/json.h"
#include "cli/render/render.h"

typedef struct {
    Arena *arena;
    const char *root_path;
    Locator starts, ends, notes;
} Renderer;

// Nowhere is line 0, column 0, so that every object has every key.
static Position position_of(Locator *locator, const Source *source, uint32_t offset) {
    return source ? locate(locator, source, offset) : (Position){0, 0};
}

static json_t *file_of(const Renderer *renderer, Span span) {
    return json_from_text(renderer->arena, span.source ? span.source->path : renderer->root_path);
}

static json_t *notes_of(Renderer *renderer, const Diagnostic *diagnostic) {
    json_t *notes = json_array();
    FOR_EACH(Note, note, diagnostic->notes) {
        Span span = note->span.source ? note->span : diagnostic->span;
        Position start = position_of(&renderer->notes, span.source, span.begin);
        append_json(&notes, json_pack("{so si si so}", "file", file_of(renderer, span), "line", start.line, "column",
                                      start.column, "message", json_from_text(renderer->arena, note->message)));
    }
    return notes;
}

void render_json(Arena *arena, DiagnosticList diagnostics, const char *root_path) {
    Renderer renderer = {.arena = arena, .root_path = root_path};
    FOR_EACH(Diagnostic *, entry, diagnostics) {
        const Diagnostic *diagnostic = *entry;
        Span span = diagnostic->span;
        Position start = position_of(&renderer.starts, span.source, span.begin);
        Position end = position_of(&renderer.ends, span.source, span.end);
        print_json_line(arena,
                        json_pack("{ss ss so si si si si so so}",                        //
                                  "severity", severity_name(diagnostic->severity),       //
                                  "code", code_info(diagnostic->code)->name,             //
                                  "file", file_of(&renderer, span),                      //
                                  "line", start.line, "column", start.column,            //
                                  "end_line", end.line, "end_column", end.column,        //
                                  "message", json_from_text(arena, diagnostic->message), //
                                  "notes", notes_of(&renderer, diagnostic)));
    }
}
