// Indexes the programs that a question is about, and finds what is under its cursor.
#ifndef TENET_IDE_INQUIRY_H
#define TENET_IDE_INQUIRY_H

#include "base/context.h"
#include "ide/ide.h"
#include "sema/observer/symbol_index.h"

typedef struct {
    const char *root;
    SymbolIndex index;
    int error_count;
    bool was_abandoned; // it has too many errors to check, and so an empty index
} IndexedProgram;

// Each program has sources of its own, so files are told apart by number.
typedef struct {
    int number;
    FileContents contents;
} KnownFile;

typedef struct {
    const Question *question;
    Arena *arena;
    Context context; // one for all the programs, so that equal names are one pointer
    Map files_by_path, files_by_identity, files_by_source;
    int file_count;
    KnownFile *file; // the cursor's; NULL if it cannot be read
    StringList roots;
    LIST(IndexedProgram *) programs; // of the first roots
} Inquiry;

Inquiry *begin_inquiry(const Question *question);

KnownFile *file_at_path(Inquiry *inquiry, const char *path);
KnownFile *file_of(Inquiry *inquiry, const Source *source);
// Equal in every program for one place. Places sort by file, then by offset.
uint64_t place_number(Inquiry *inquiry, Span span);
// Programs that are indexed later read this in place of the file.
void replace_contents(KnownFile *file, const char *text, size_t size);

IndexedProgram *index_root(Inquiry *inquiry, const char *root, const char *marker);
// The question's programs, and then those that its mods are based on, where the text that they replace is checked.
// Each is indexed when it is first asked for. NULL past the last.
const IndexedProgram *program_at(Inquiry *inquiry, int index);

// The name that the cursor is in or just after; or NULL.
const Occurrence *occurrence_at_cursor(Inquiry *inquiry);

typedef LIST(const Occurrence *) OccurrenceList;
// All that mean the same thing in any program, through overrides and extensions too: one for each place, in order.
OccurrenceList find_kin(Inquiry *inquiry, const Occurrence *wanted);
bool is_declaration(const Occurrence *occurrence);

#endif
