// The entries of a PO file, for both reading and updating it.
#ifndef TENET_LINES_PO_PARSE_H
#define TENET_LINES_PO_PARSE_H

#include "lines/catalog.h"

// One or more quoted strings, joined.
typedef struct {
    const char *text; // valid UTF-8; NULL if the entry lacks it
    Span span;        // from the first quote to the last
} PoString;

typedef struct {
    Span comments; // all that comes before its first keyword
    Span body;     // the rest
    bool is_fuzzy, is_obsolete;
    PoString id;                  // `msgctxt`, interned
    PoString source_text;         // `msgid`
    PoString plural;              // `msgid_plural`
    PoString text;                // `msgstr`, or `msgstr[0]`
    LIST(PoString) further_forms; // `msgstr[1]` and so on
} PoEntry;

typedef struct {
    bool is_sound;        // if not, an error was reported
    PoEntry header;       // zero if there is none
    const char *language; // as from canonical_language; NULL if the header names none
    Span language_span;
    Span last_comments; // those after the last entry
} PoFile;

// Gives `take` each entry but the header, and stops at the first error.
PoFile parse_po(Context *context, const Source *source, void (*take)(void *user, const PoEntry *entry), void *user);

// The flags of a `#,` comment.
StringList po_flags(Arena *arena, Span comment);

// Finds a value in a header's text, such as that of "Language:". The name is in lower case.
bool find_po_field(const char *header, const char *name, TextRange *value);
bool find_po_charset(const char *header, TextRange *value);

// Where these bytes of a PoString's text are written.
Span span_in_po_string(Span string, TextRange range);

#endif
