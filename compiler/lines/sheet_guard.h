// Keeps a text as it is while a spreadsheet opens and saves it.
//
// A cell that would be taken for a formula, a number, a date or a boolean starts with the guard, U+2060 WORD JOINER.
// It is invisible, so a game that reads the file itself does not show it. The usual apostrophe would not do: some
// spreadsheets drop it and some keep it, and it means something at the start of a pattern.
//
// Spreadsheets drop or change control characters, so each but the line break is the guard and then its picture, as in
// U+240D for a carriage return. A word joiner of the text's own is doubled.
#ifndef TENET_LINES_SHEET_GUARD_H
#define TENET_LINES_SHEET_GUARD_H

#include "base/arena.h"

#define GUARD "\xE2\x81\xA0"

const char *guard_text(Arena *arena, const char *text);
const char *unguard_text(Arena *arena, const char *cell);

// Whether the cell is what a spreadsheet saves for a formula that failed, such as `#NAME?`.
bool is_formula_error(const char *cell);

#endif
