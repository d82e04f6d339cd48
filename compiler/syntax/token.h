// Tokens, and a lexer that yields them one at a time, comments included.
#ifndef TENET_SYNTAX_TOKEN_H
#define TENET_SYNTAX_TOKEN_H

#include <stdbool.h>

#include "base/source.h"

typedef enum {
#define TOKEN(constant, class, spelling) TOKEN_##constant,
#include "../../grammar/tokens.def"
    TOKEN_COUNT
} TokenKind;

typedef enum {
    CLASS_OTHER,
    CLASS_TRIVIA,
    CLASS_ERROR,
    CLASS_PUNCTUATION,
    CLASS_OPERATOR,
    CLASS_RESERVED,
    CLASS_CONTEXTUAL // a word of the language that is also a good name
} TokenClass;

typedef struct {
    Span span;
    TokenKind kind;
    bool starts_line; // a line ends between the previous token and this one
} Token;

// Start with `Lexer lexer = {.source = source};`. A copy looks ahead.
typedef struct {
    const Source *source;
    uint32_t offset;
    bool follows_string; // but for comments
} Lexer;

// Every byte but white space is in exactly one token. TOKEN_END comes last, and for ever after.
Token next_token(Lexer *lexer);
// The next that is not a comment.
Token next_code_token(Lexer *lexer);

TokenClass token_class(TokenKind kind);
// The text of a word or a mark; for any other token, a description such as "a string".
const char *token_spelling(TokenKind kind);
bool token_is_name(TokenKind kind);

// The generated scanner: moves `*cursor` past one token. `*limit` must be a NUL.
TokenKind scan_token(const unsigned char **cursor, const unsigned char *limit);

#endif
