// Questions about a checked filter.
#ifndef TENET_SEMA_FILTER_H
#define TENET_SEMA_FILTER_H

#include "sema/code.h"

// "!Dead" or "Sword | Axe".
const char *term_text(Arena *arena, const Term *term);
// "(Health, !Dead, Sword | Axe)". Filters with the same terms have the same text.
const char *filter_text(Arena *arena, const Filter *filter);
// The components with data that it requires, each once.
RecordList filter_columns(Arena *arena, const Filter *filter);
// Whether the entities that pass are simply those of some tables, or of one listed set.
bool is_always_exact(const Filter *filter);

#endif
