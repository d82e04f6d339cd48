// Diagnostics for people to read.
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "cli/render/render.h"
#include "cli/unicode.h"
#include "syntax/literal.h"

// A line of more bytes than this is clipped to the part around the caret.
enum { LONGEST_EXCERPT = 200, CONTEXT_BEFORE_CARET = 60 };

#define PLAIN "\033[0m"
#define BOLD "\033[1m"
#define RED "\033[1;31m"
#define GREEN "\033[1;32m"
#define MAGENTA "\033[1;35m"
#define CYAN "\033[1;36m"

typedef struct {
    Text text;
    bool use_color;
    Locator diagnostics, notes;
} Renderer;

static void set_color(Renderer *renderer, const char *color) {
    if (renderer->use_color) text_add(&renderer->text, color);
}

static uint32_t character_start(const Source *source, uint32_t offset) {
    for (int i = 0; i < 3 && offset && ((unsigned char)source->text[offset] & 0xC0) == 0x80; i++) offset--;
    return offset;
}

static Span clip_around(Span line, uint32_t caret) {
    Span shown = line;
    if (line.end - line.begin <= LONGEST_EXCERPT) return shown;
    if (caret - line.begin > 2 * CONTEXT_BEFORE_CARET)
        shown.begin = character_start(line.source, caret - CONTEXT_BEFORE_CARET);
    if (line.end - shown.begin > LONGEST_EXCERPT)
        shown.end = character_start(line.source, shown.begin + LONGEST_EXCERPT);
    return shown;
}

// As wide as that part of the source. Tabs are copied, so it lines up whatever their width.
static void add_filler(Text *text, const Source *source, uint32_t from, uint32_t to, char filler) {
    while (from < to) {
        Character character = decode_character(source->text + from);
        for (int i = character_width(character.code_point); i > 0; i--)
            text_add_bytes(text, character.code_point == '\t' ? "\t" : &filler, 1);
        from += character.length;
    }
}

static void add_excerpt(Renderer *renderer, Span span, int line_number) {
    Text *text = &renderer->text;
    Span line = source_line(span.source, line_number);
    uint32_t caret = span.begin < line.end ? span.begin : line.end;
    Span shown = clip_around(line, caret);

    if (shown.begin > line.begin) text_add(text, "...");
    add_printable(text, span.source->text + shown.begin, shown.end - shown.begin);
    text_add(text, shown.end < line.end ? "...\n" : "\n");

    if (shown.begin > line.begin) text_add(text, "   ");
    add_filler(text, span.source, shown.begin, caret, ' ');
    set_color(renderer, GREEN);
    size_t marker = text->length;
    add_filler(text, span.source, caret, span.end < shown.end ? span.end : shown.end, '~');
    if (text->length > marker)
        text->bytes[marker] = '^';
    else
        text_add_char(text, '^');
    set_color(renderer, PLAIN);
    text_add_char(text, '\n');
}

typedef struct {
    const char *path; // NULL for none
    Span span;
    const char *label, *color, *message;
    const char *code; // NULL for a note
    bool has_excerpt;
} Entry;

static void add_entry(Renderer *renderer, Locator *locator, Entry entry) {
    Text *text = &renderer->text;
    const Source *source = entry.span.source;
    Position position = source ? locate(locator, source, entry.span.begin) : (Position){0, 0};
    set_color(renderer, BOLD);
    if (source)
        text_format(text, "%s:%d:%d: ", source->path, position.line, position.column);
    else if (entry.path)
        text_format(text, "%s: ", entry.path);
    set_color(renderer, entry.color);
    text_format(text, "%s:", entry.label);
    set_color(renderer, PLAIN);
    text_add_char(text, ' ');
    add_printable(text, entry.message, strlen(entry.message));
    if (entry.code) text_format(text, " [%s]", entry.code);
    text_add_char(text, '\n');
    if (source && entry.has_excerpt) add_excerpt(renderer, entry.span, position.line);
}

static void add_diagnostic(Renderer *renderer, const Diagnostic *diagnostic, const char *root_path) {
    Span span = diagnostic->span;
    add_entry(renderer, &renderer->diagnostics,
              (Entry){.path = root_path,
                      .span = span,
                      .label = severity_name(diagnostic->severity),
                      .color = diagnostic->severity == SEVERITY_ERROR  ? RED
                               : diagnostic->severity == SEVERITY_NOTE ? CYAN
                                                                       : MAGENTA,
                      .message = diagnostic->message,
                      .code = code_info(diagnostic->code)->name,
                      .has_excerpt = true});
    FOR_EACH(Note, note, diagnostic->notes) {
        bool is_elsewhere = note->span.source != span.source || note->span.begin != span.begin;
        add_entry(renderer, &renderer->notes,
                  (Entry){.span = note->span,
                          .label = "note",
                          .color = CYAN,
                          .message = note->message,
                          .has_excerpt = is_elsewhere});
    }
}

void render_text(Arena *arena, DiagnosticList diagnostics, const char *root_path, bool use_color) {
    Renderer renderer = {.text = {.arena = arena}, .use_color = use_color};
    FOR_EACH(Diagnostic *, diagnostic, diagnostics) {
        // One write each, so that the compilers of a parallel build do not mix their lines.
        text_truncate(&renderer.text, 0);
        add_diagnostic(&renderer, *diagnostic, root_path);
        fputs(text_string(&renderer.text), stderr);
    }
}
