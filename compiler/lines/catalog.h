// What a file of translations holds, whichever its format.
#ifndef TENET_LINES_CATALOG_H
#define TENET_LINES_CATALOG_H

#include "base/context.h"
#include "base/map.h"
#include "lines/pattern.h"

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
    // Where bytes of the text in a Translation's span are written. With NULL, they are found only if none is escaped.
    Span (*locate)(Span text, TextRange range);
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
    Map unasked; // the ids of those that are kept up to date in a file that has them, but never added to one
} Export;

typedef struct {
    const char *extension;
    CatalogList (*read)(Context *context, const Source *source, const char *source_language);
    // The file's new text; NULL after reporting errors. `existing` is NULL for a new file.
    const char *(*update)(Context *context, const Source *existing, const Export *export);
} CatalogFormat;

// By the path's extension, in any letter case; NULL if it is not a file of translations.
const CatalogFormat *catalog_format_of(const char *path);

// Of these bytes of its text, or failing that of it all.
Span span_in_translation(const Catalog *catalog, const Translation *translation, TextRange range);

#endif
