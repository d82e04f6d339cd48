// `tenet lines -o`.
#include <string.h>

#include "base/limits.h"
#include "cli/lines/lines.h"
#include "cli/outputs.h"
#include "cli/system/system.h"
#include "sema/load.h"
#include "syntax/literal.h"

// On one line, however they are laid out in the source.
static const char *criteria_of(Arena *arena, const Rule *rule) {
    if (!rule) return "";
    Text text = {.arena = arena};
    FOR_EACH(Criterion *, criterion, rule->when) {
        if (text.length) text_add(&text, ", ");
        for (const char *at = span_text(arena, (*criterion)->span); *at;) {
            size_t length = strcspn(at, "\r\n");
            text_add_bytes(&text, at, length);
            at += length + strspn(at + length, " \t\r\n");
            if (*at) text_add_char(&text, ' ');
        }
    }
    return text_string(&text);
}

// From the root file's folder, so that it is the same for everyone who updates the file.
static const char *position_of(Arena *arena, const Program *program, Span span) {
    const char *root = program->root->path;
    size_t folder = (size_t)(path_after_slashes(root) - root);
    const char *path = span.source->path;
    if (strncmp(path, root, folder) == 0) path += folder;
    if (path_is_absolute(path)) path = path_after_slashes(path);
    return arena_format(arena, "%s:%d", as_utf8(arena, path_with_forward_slashes(arena, path)),
                        source_line_at(span.source, span.begin));
}

// Its declaration's comment, and then its own.
static const char *doc_of(Arena *arena, const Line *line) {
    Text text = {.arena = arena};
    if (line->declared && line->declared->doc) text_add(&text, line->declared->doc);
    FOR_EACH(const char *, note, line->notes) text_format(&text, "%s%s", text.length ? "\n" : "", *note);
    return text_string(&text);
}

typedef struct {
    int turn; // of its file, in source order
    const Line *line;
} PlacedLine;

static int by_place(const void *left, const void *right) {
    const PlacedLine *a = left;
    const PlacedLine *b = right;
    if (a->turn != b->turn) return a->turn - b->turn;
    if (a->line->span.begin != b->line->span.begin) return a->line->span.begin < b->line->span.begin ? -1 : 1;
    return a->line->index - b->line->index;
}

// The lines come in the order that they were written, which is how a translator can follow them.
static Export export_of(Arena *arena, const Program *program, const Map *chosen, StringList languages) {
    Map turns = {0};
    FOR_EACH(const Source *, source, program->sources) map_index(arena, &turns, *source);
    LIST(PlacedLine) placed = {0};
    FOR_EACH(Line *, line, program->lines)
        if (!(*line)->is_for_tests)
            PUSH(arena, placed, (PlacedLine){map_index(arena, &turns, (*line)->span.source), *line});
    SORT(placed, by_place);

    Export export = {
        .module = program->module, .source_language = program->languages.items->tag, .languages = languages};
    FOR_EACH(const PlacedLine, each, placed) {
        const Line *line = each->line;
        if (!is_chosen(chosen, line)) map_add(arena, &export.unasked, line->id);
        PUSH(arena, export.lines,
             (ExportedLine){.id = line->id,
                            .text = line->text,
                            .owner = line->owner,
                            .criteria = criteria_of(arena, line->rule),
                            .doc = doc_of(arena, line),
                            .position = position_of(arena, program, line->span)});
    }
    return export;
}

// An id that comes from the text would change with it, and leave its translations behind.
static void require_ids(Context *context, const Program *program, const Map *chosen) {
    Span first = {0};
    int count = 0;
    FOR_EACH(Line *, line, program->lines) {
        FOR_EACH(const Span, literal, (*line)->untagged) {
            if (!map_get(chosen, literal->source)) continue;
            if (!count++) first = *literal;
            break;
        }
    }
    if (count == 1) report(context, CODE_TRANSLATION, first, "this line has no id; `tenet lines --tag` gives it one");
    if (count > 1)
        report(context, CODE_TRANSLATION, first, "this line and %d more have no id; `tenet lines --tag` gives each one",
               count - 1);
}

static const char *updated_text(Context *context, const char *path, const Export *export) {
    FileReader reader = system_file_reader(context->arena);
    FileContents contents = reader.read(reader.user, context->arena, path);
    if (contents.status != READ_OK && contents.status != READ_NOT_FOUND) {
        report_unread(context, (Span){0}, path, contents);
        return NULL;
    }
    const Source *existing =
        contents.status == READ_OK ? source_new(context->arena, path, contents.bytes, contents.size) : NULL;
    const char *text = catalog_format_of(path)->update(context, existing, export);
    if (!text || strlen(text) <= MAX_SOURCE_BYTES) return text;
    report_unread(context, (Span){0}, path, (FileContents){.status = READ_TOO_LARGE});
    return NULL;
}

ExitStatus export_lines(const Invocation *invocation, Compilation compilation, const Map *chosen,
                        StringList languages) {
    Arena *arena = invocation->arena;
    Context *context = compilation.context;
    const char *path = invocation->output_dir;
    require_ids(context, compilation.program, chosen);
    Export export = export_of(arena, compilation.program, chosen, languages);
    const char *text = context->error_count ? NULL : updated_text(context, path, &export);
    if (context->diagnostics.count) show_diagnostics(invocation, arena, context->diagnostics);
    if (!text) return STATUS_FAULT;
    OutputList files = {0};
    PUSH(arena, files, (OutputFile){path, text, strlen(text)});
    ExitStatus status = check_sources_are_spared(arena, compilation.program, files);
    return status == STATUS_OK ? rewrite_files(arena, files) : status;
}
