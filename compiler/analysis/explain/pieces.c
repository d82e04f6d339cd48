#include "analysis/explain/pieces.h"

#include <string.h>

bool is_blank(char c) { return c == ' ' || c == '\t'; }

Piece trimmed(Piece piece) {
    while (piece.begin < piece.end && is_blank(*piece.begin)) piece.begin++;
    while (piece.begin < piece.end && is_blank(piece.end[-1])) piece.end--;
    return piece;
}

const char *find_outermost(const char *at, const char *end, const char *stops) {
    bool is_quoted = false;
    for (int depth = 0; at < end; at++) {
        if (!is_quoted && !depth && strchr(stops, *at)) break;
        if (*at == '"')
            is_quoted = !is_quoted;
        else if (is_quoted)
            at += *at == '\\' && at + 1 < end;
        else
            depth += (*at == '[' || *at == '(') - (*at == ']' || *at == ')');
    }
    return at;
}

PieceList split_at_commas(Arena *arena, Piece whole) {
    PieceList pieces = {0};
    whole = trimmed(whole);
    for (const char *at = whole.begin; at < whole.end; at++) {
        const char *comma = find_outermost(at, whole.end, ",");
        PUSH(arena, pieces, trimmed((Piece){at, comma}));
        if (comma == whole.end) break;
        at = comma;
    }
    return pieces;
}
