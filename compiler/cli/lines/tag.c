// `tenet lines --tag`.
#include <string.h>

#include "base/map.h"
#include "cli/lines/lines.h"
#include "cli/outputs.h"
#include "cli/system/system.h"

typedef struct {
    uint32_t at; // the end of a literal
    const char *id;
} Insertion;
typedef LIST(Insertion) InsertionList;

static int by_place(const void *left, const void *right) {
    const Insertion *a = left;
    const Insertion *b = right;
    return a->at == b->at ? strcmp(a->id, b->id) : a->at < b->at ? -1 : 1;
}

// A Source has lost its BOM, so the file is read again.
static ExitStatus add_tagged_file(Arena *arena, OutputList *files, const Source *source, InsertionList insertions) {
    FileReader reader = system_file_reader(arena);
    FileContents now = reader.read(reader.user, arena, source->path);
    size_t bom = now.status == READ_OK ? bom_size(now.bytes, now.size) : 0;
    if (now.status != READ_OK || now.size - bom != source->size ||
        memcmp(now.bytes + bom, source->text, source->size) != 0)
        return complain(STATUS_FAULT, "`%s` changed while it was being read, so no file was tagged", source->path);

    SORT(insertions, by_place);
    Text text = {.arena = arena};
    text_add_bytes(&text, now.bytes, bom);
    uint32_t copied = 0;
    FOR_EACH(const Insertion, insertion, insertions) {
        if (insertion->at == copied) continue; // a literal may be checked more than once
        text_add_bytes(&text, source->text + copied, insertion->at - copied);
        copied = insertion->at;
        char next = source->text[copied];
        bool would_join = next == '_' || ((next | 0x20) >= 'a' && (next | 0x20) <= 'z');
        text_format(&text, " #%s%s", insertion->id, would_join ? " " : "");
    }
    text_add_bytes(&text, source->text + copied, source->size - copied);
    PUSH(arena, *files, (OutputFile){source->path, text_string(&text), text.length});
    return STATUS_OK;
}

ExitStatus tag_lines(const Invocation *invocation, const Program *program, const Map *chosen) {
    Arena *arena = invocation->arena;
    Map by_source = {0};
    FOR_EACH(Line *, line, program->lines) {
        FOR_EACH(const Span, literal, (*line)->untagged) {
            InsertionList *insertions = map_entry(arena, &by_source, literal->source, sizeof *insertions);
            PUSH(arena, *insertions, (Insertion){literal->end, (*line)->id});
        }
    }
    OutputList files = {0};
    FOR_EACH(const Source *, source, program->sources) {
        const InsertionList *insertions = map_get(chosen, *source) ? map_get(&by_source, *source) : NULL;
        ExitStatus status = insertions ? add_tagged_file(arena, &files, *source, *insertions) : STATUS_OK;
        if (status != STATUS_OK) return status;
    }
    return rewrite_files(arena, files);
}
