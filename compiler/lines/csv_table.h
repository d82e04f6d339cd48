// A sheet of translations: which row is its header, what each column is for, and which rows are lines.
#ifndef TENET_LINES_CSV_TABLE_H
#define TENET_LINES_CSV_TABLE_H

#include "base/map.h"
#include "lines/sheet.h"

#define MARK_SUFFIX "_needs_update" // as in `_fr_needs_update`
#define OBSOLETE "obsolete"

typedef enum {
    COLUMN_KEYS,
    COLUMN_OWNER,
    COLUMN_CRITERIA,
    COLUMN_DOC,
    COLUMN_POSITION,
    COLUMN_OBSOLETE,
    COLUMN_SOURCE, // those before it have fixed names
    COLUMN_LANGUAGE,
    COLUMN_MARK,
    COLUMN_OTHER // people's own
} ColumnKind;

extern const char *const column_names[COLUMN_SOURCE];

typedef struct {
    ColumnKind kind;
    const char *language; // interned; also of a column of people's own, if its name has the form of a tag
    int partner;          // a language's marks, or the language of the marks; -1 if there is none
} Column;

typedef struct {
    const Source *source;
    Sheet sheet;
    int header;                 // an index of the rows
    Column *columns;            // one for each cell of the header
    int where[COLUMN_LANGUAGE]; // the column of each of these kinds, or -1
    const char **ids;           // for each row; interned, or NULL for one with no key
    Map lines;                  // from an id to the Row that has text for it
} Table;

// False, with errors, if anything in it is ambiguous.
bool read_table(Context *context, const Source *source, const char *source_language, Table *table);

// Whether the row is a line's, and not a title, a comment or a gap.
bool is_line_row(const Table *table, int row);
// What a cell of the source language or of a translation says; "" for one with only spaces.
const char *text_in_cell(Arena *arena, const Row *row, int column);
Span cell_span(const Table *table, const Row *row, int column);
// For a column whose name is a language's, and which nothing shows to be that language.
void report_doubtful_column(Context *context, const Table *table, int column);

#endif
