// C text as a list of lines. Indentation and `#line` directives are worked out last, so lines can be moved about.
#ifndef TENET_EMIT_LINES_H
#define TENET_EMIT_LINES_H

#include <stdbool.h>
#include <stdint.h>

#include "base/list.h"
#include "base/text.h"

// Where a line came from. Generated plumbing has no file.
typedef struct {
    const char *file; // a C string literal; equal files are one pointer
    int line;
} Origin;

typedef struct {
    const char *text;
    Origin origin;
    const char *declares; // a variable that may turn out to be unused, interned; or NULL
    bool is_droppable;    // whether the line may then go
    uint32_t group;       // of a function's first line: those of one group share a shard, and 0 is the main file
} Line;
typedef LIST(Line) Lines;

void add_line(Arena *arena, Lines *lines, const char *format, ...) PRINTF_LIKE(3, 4);
void add_lines(Arena *arena, Lines *lines, Lines more);

// Adds the items of an initializer, each with its comma, as many to a line as fit.
void add_items(Arena *arena, Lines *lines, StringList items);

#define C_WORD_CHARS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"

// Past the string or comment at `c`, or else past its one character.
const char *skip_c_character(const char *c);

// 1 for a line that opens a level, -1 for one that closes one, 0 for both or neither.
int depth_change(const char *text);

// A line that starts with `}` closes a level, and one that ends with `{` (before any comment) opens one. Labels stand
// one level out. `own_file`, a C string literal, is what `#line` calls the generated file.
void render_lines(Text *out, Lines lines, const char *own_file);

#endif
