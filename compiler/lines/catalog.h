// What a file of translations holds, whichever its format.
#ifndef TENET_LINES_CATALOG_H
#define TENET_LINES_CATALOG_H

#include "base/context.h"

typedef struct {
    const char *id;          // interned
    const char *source_text; // what it was made from
    const char *text;        // not empty; valid UTF-8, with "\n" for a line break
    bool needs_update;       // it is fuzzy, or marked so
    Span span;               // of its text in the file
} Translation;

// One language of one file.
typedef struct {
    const char *language; // as from canonical_language
    Span span;            // where the file names it
    LIST(Translation) translations;
} Catalog;
typedef LIST(Catalog) CatalogList;

// A line of the program, for those who translate or record it. Each of the notes may be "".
typedef struct {
    const char *id; // interned
    const char *text;
    const char *owner, *criteria, *doc, *position;
} ExportedLine;

// What a file is brought up to date with.
typedef struct {
    const char *module, *source_language;
    StringList languages; // canonical; those that the file has stay too
    LIST(ExportedLine) lines;
} Export;

#endif
