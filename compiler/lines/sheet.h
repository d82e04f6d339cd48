// The rows and cells of a CSV file, whatever they mean.
#ifndef TENET_LINES_SHEET_H
#define TENET_LINES_SHEET_H

#include "base/context.h"
#include "base/text.h"

#define SHEET_SEPARATORS ",;\t|"

typedef struct {
    const char *text;    // valid UTF-8, with "\n" for a line break
    uint32_t begin, end; // in the file, with its quotes
} Cell;

typedef struct {
    Cell *cells;
    int count;  // 0 for an empty line
    int number; // as a spreadsheet shows it
} Row;

typedef struct {
    char separator;
    const char *row_ending;
    bool has_crlf_in_cells;
} Dialect;

typedef struct {
    Dialect dialect;
    LIST(Row) rows;    // those before the fault; Excel's `sep=` line is not one
    const char *fault; // why the reading stopped, or NULL
    Span fault_span;
} Sheet;

// Stops once it has `most_rows` that are not empty lines.
Sheet read_sheet(Arena *arena, const Source *source, char separator, int most_rows);
// The first that is written to `out` starts the file, with a BOM.
void write_row(Text *out, Dialect dialect, StringList cells);

// "" past the end of the row, and for the column -1.
const char *cell_text(const Row *row, int column);
// Without the spaces and the invisible characters at its ends.
const char *trim_cell(Arena *arena, const char *text);
bool is_blank_cell(const char *text);
// Of ASCII letters.
bool equals_ignoring_case(const char *a, const char *b);

#endif
