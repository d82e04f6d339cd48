// Lists the tokens with the spacing that their kinds call for, and marks the gaps between them.
#include <string.h>

#include "format/parts.h"

bool comment_ends_line(Span comment) {
    const char *text = comment.source->text + comment.begin;
    size_t length = comment.end - comment.begin;
    return text[1] == '/' || memchr(text, '\n', length) || memchr(text, '\r', length);
}

bool follows_blank_line(const Source *source, uint32_t offset) {
    int newlines = 0;
    for (const char *at = source->text + offset; at > source->text && strchr(" \t\n\v\f\r", at[-1]); at--)
        newlines += at[-1] == '\n' || (at[-1] == '\r' && at[0] != '\n');
    return newlines > 1;
}

// The tree overrules this where a token has two uses, as `-`, `(` and `:` do.
static bool is_spaced(TokenKind before, TokenKind kind) {
    switch (before) {
    case TOKEN_LEFT_PAREN:
    case TOKEN_LEFT_BRACKET:
    case TOKEN_AT:
    case TOKEN_DOT:
    case TOKEN_BANG:
    case TOKEN_TILDE: return false;
    case TOKEN_SEMICOLON: return true;
    case TOKEN_RANGE:
    case TOKEN_RANGE_CLOSED: return kind == TOKEN_DOT;
    case TOKEN_LEFT_BRACE: return kind != TOKEN_RIGHT_BRACE;
    default: break;
    }
    return kind != TOKEN_COMMA && kind != TOKEN_SEMICOLON && kind != TOKEN_COLON && kind != TOKEN_RIGHT_PAREN &&
           kind != TOKEN_RIGHT_BRACKET && kind != TOKEN_RANGE && kind != TOKEN_RANGE_CLOSED;
}

static Piece read_piece(Lexer *lexer, TokenKind before) {
    Piece piece = {0};
    Token token = next_token(lexer);
    for (; token_class(token.kind) == CLASS_TRIVIA; token = next_token(lexer)) {
        Span span = token.span;
        piece.comment_width +=
            (piece.comment_width > 0) + count_columns(span.source->text + span.begin, span.end - span.begin);
        if (token.starts_line || comment_ends_line(span)) piece.had_newline = true;
    }
    piece.begin = token.span.begin;
    piece.end = token.span.end;
    piece.kind = token.kind;
    if (token.starts_line) piece.had_newline = true;
    piece.is_spaced = is_spaced(before, token.kind);
    piece.must_start_line = piece.comment_width && piece.had_newline;
    return piece;
}

Formatter formatter_new(Arena *arena, const Source *source) {
    Formatter f = {.arena = arena, .source = source, .piece_count = 2, .next = 1};
    Lexer lexer = {.source = source};
    while (next_code_token(&lexer).kind != TOKEN_END) f.piece_count++;
    f.pieces = NEW_ARRAY(arena, Piece, f.piece_count);
    lexer.offset = 0;
    for (int i = 1; i < f.piece_count; i++) f.pieces[i] = read_piece(&lexer, f.pieces[i - 1].kind);
    PUSH(arena, f.groups, (Group){0});
    return f;
}

TokenKind next_kind(const Formatter *f) { return f->pieces[f->next].kind; }

void join_next(Formatter *f) { f->pieces[f->next].is_spaced = false; }

int pass_piece(Formatter *f) {
    // A comment can end a line anywhere.
    if (!f->pieces[f->next].is_placed) place_piece(f, f->next, 0, f->item, 1);
    return f->next++;
}

int pass_until(Formatter *f, uint32_t offset) {
    while (f->pieces[f->next].begin < offset) pass_piece(f);
    return f->next;
}

int add_group(Formatter *f, WrapStyle style, int first, int hinge) {
    PUSH(f->arena, f->groups, (Group){.style = style, .first = first, .last = f->next - 1, .hinge = hinge});
    return f->groups.count - 1;
}

void end_group(Formatter *f, int group) { f->groups.items[group].last = f->next - 1; }

void place_piece(Formatter *f, int piece, int group, int anchor, int steps) {
    Piece *placed = &f->pieces[piece];
    placed->group = group;
    placed->anchor = anchor;
    placed->steps = (unsigned char)steps;
    placed->is_placed = true;
}

void allow_wrap(Formatter *f, WrapStyle style, int piece, int hinge, int anchor) {
    place_piece(f, piece, add_group(f, style, piece, hinge), anchor, 1);
}

void fill_after(Formatter *f, int previous, int piece, int anchor) {
    place_piece(f, piece, add_group(f, WRAP_ALL, previous, 0), anchor, 1);
}

int bracket_hinge(const Formatter *f, int hinge) {
    TokenKind before = hinge ? f->pieces[hinge - 1].kind : TOKEN_END;
    return before == TOKEN_LEFT_PAREN || before == TOKEN_LEFT_BRACKET ? hinge : 0;
}
