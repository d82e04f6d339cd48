// Cuts a word of a query at its brackets and commas: into the elements of a list, or the arguments of a call.
#ifndef TENET_ANALYSIS_EXPLAIN_PIECES_H
#define TENET_ANALYSIS_EXPLAIN_PIECES_H

#include "base/context.h"

typedef struct {
    const char *begin, *end;
} Piece;
typedef LIST(Piece) PieceList;

bool is_blank(char c);
Piece trimmed(Piece piece);
// The first of `stops` that is outside quotes and inner brackets, or `end`.
const char *find_outermost(const char *at, const char *end, const char *stops);
// The pieces are trimmed. A comma may follow the last.
PieceList split_at_commas(Arena *arena, Piece whole);

#endif
