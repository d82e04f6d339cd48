// Source files, and places in them.
#ifndef TENET_BASE_SOURCE_H
#define TENET_BASE_SOURCE_H

#include <stdint.h>

#include "base/arena.h"

typedef struct {
    const char *path; // as diagnostics show it
    const char *text; // without its BOM; a NUL follows the last byte
    uint32_t size;
    uint32_t *line_starts;
    int line_count;
} Source;

// Bytes `begin` up to `end`. A span with no source is nowhere.
typedef struct {
    const Source *source;
    uint32_t begin, end;
} Span;

// Both count from 1; a column counts code points.
typedef struct {
    int line, column;
} Position;

// Of the BOM that the bytes start with; 0 if there is none.
size_t bom_size(const char *bytes, size_t size);
// One for each code point.
int count_columns(const char *text, size_t length);

// Copies the path and the bytes.
Source *source_new(Arena *arena, const char *path, const char *bytes, size_t size);
int source_line_at(const Source *source, uint32_t offset);
Position source_position(const Source *source, uint32_t offset);
// Without its line ending.
Span source_line(const Source *source, int line);

Span span_join(Span first, Span last);
Position span_start(Span span);
bool start_on_one_line(Span span, Span other);
char *span_text(Arena *arena, Span span);

#endif
