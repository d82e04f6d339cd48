// What a rename must change in `.po` and `.csv` files, for their translations to stay in use.
#ifndef TENET_IDE_TRANSLATION_EDITS_H
#define TENET_IDE_TRANSLATION_EDITS_H

#include "ide/inquiry.h"

// A program as it is, and as it would be with its code renamed.
typedef struct {
    const Program *before, *after;
    const char *old_name, *new_name; // the first is interned
} Revision;

// Adds edits in no order, and perhaps twice. They are found by searching the files' text, and so must be tried out.
void add_translation_edits(Arena *arena, Revision revision, EditList *edits);
// Whether each line that keeps its id keeps its translations too.
bool keeps_translations(Revision revision);

#endif
