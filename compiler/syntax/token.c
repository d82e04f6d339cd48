#include "syntax/token.h"

#include <ctype.h>

static const struct {
    TokenClass class;
    const char *spelling;
} tokens[] = {
#define TOKEN(constant, class, spelling) {class, spelling},
#include "../../grammar/tokens.def"
};

TokenClass token_class(TokenKind kind) { return tokens[kind].class; }

const char *token_spelling(TokenKind kind) { return tokens[kind].spelling; }

bool token_is_name(TokenKind kind) { return kind == TOKEN_NAME || token_class(kind) == CLASS_CONTEXTUAL; }

Token next_token(Lexer *lexer) {
    const unsigned char *text = (const unsigned char *)lexer->source->text;
    const unsigned char *cursor = text + lexer->offset;
    Token token = {.span.source = lexer->source, .starts_line = lexer->offset == 0};
    for (; *cursor == ' ' || (*cursor >= '\t' && *cursor <= '\r'); cursor++)
        if (*cursor == '\n' || *cursor == '\r') token.starts_line = true;
    token.span.begin = (uint32_t)(cursor - text);
    token.kind = scan_token(&cursor, text + lexer->source->size);
    if (token.kind == TOKEN_TAG && !lexer->follows_string) {
        token.kind = TOKEN_STRAY;
        cursor = text + token.span.begin + 1;
    }
    // Nothing can be subtracted from a line, so `#my-id` is one faulty id.
    if (token.kind == TOKEN_TAG)
        while (*cursor == '_' || isalnum(*cursor) || (*cursor == '-' && isalnum(cursor[1]))) cursor++;
    if (token_class(token.kind) != CLASS_TRIVIA) lexer->follows_string = token.kind == TOKEN_STRING;
    token.span.end = lexer->offset = (uint32_t)(cursor - text);
    return token;
}

Token next_code_token(Lexer *lexer) {
    Token token = next_token(lexer);
    while (token_class(token.kind) == CLASS_TRIVIA) {
        bool starts_line = token.starts_line;
        token = next_token(lexer);
        token.starts_line |= starts_line;
    }
    return token;
}
