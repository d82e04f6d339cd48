#include "base/source.h"

#include <stdbool.h>
#include <string.h>

static bool ends_line(const char *at) { return at[0] == '\n' || (at[0] == '\r' && at[1] != '\n'); }

size_t bom_size(const char *bytes, size_t size) { return size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; }

int count_columns(const char *text, size_t length) {
    int columns = 0;
    for (size_t i = 0; i < length; i++) columns += (text[i] & 0xC0) != 0x80;
    return columns;
}

Source *source_new(Arena *arena, const char *path, const char *bytes, size_t size) {
    size_t bom = bom_size(bytes, size);
    Source *source = NEW(arena, Source);
    source->path = arena_copy(arena, path, strlen(path));
    source->text = size ? arena_copy(arena, bytes + bom, size - bom) : "";
    source->size = (uint32_t)(size - bom);

    int lines = 1;
    for (uint32_t at = 0; at < source->size; at++) lines += ends_line(source->text + at);
    source->line_starts = NEW_ARRAY(arena, uint32_t, lines);
    source->line_count = 1;
    for (uint32_t at = 0; at < source->size; at++)
        if (ends_line(source->text + at)) source->line_starts[source->line_count++] = at + 1;
    return source;
}

int source_line_at(const Source *source, uint32_t offset) {
    int low = 1;
    int high = source->line_count;
    while (low < high) {
        int middle = low + (high - low + 1) / 2;
        if (source->line_starts[middle - 1] <= offset)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

Position source_position(const Source *source, uint32_t offset) {
    if (offset > source->size) offset = source->size;
    int line = source_line_at(source, offset);
    uint32_t start = source->line_starts[line - 1];
    return (Position){line, 1 + count_columns(source->text + start, offset - start)};
}

Span source_line(const Source *source, int line) {
    Span span = {source, source->line_starts[line - 1],
                 line < source->line_count ? source->line_starts[line] : source->size};
    while (span.end > span.begin && (source->text[span.end - 1] == '\n' || source->text[span.end - 1] == '\r'))
        span.end--;
    return span;
}

Span span_join(Span first, Span last) { return (Span){first.source, first.begin, last.end}; }

Position span_start(Span span) { return source_position(span.source, span.begin); }

char *span_text(Arena *arena, Span span) {
    return arena_copy(arena, span.source->text + span.begin, span.end - span.begin);
}

bool start_on_one_line(Span span, Span other) {
    return span.source == other.source &&
           source_line_at(span.source, span.begin) == source_line_at(other.source, other.begin);
}
