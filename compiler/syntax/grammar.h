// The generated parser, as a machine that takes one token at a time and can say beforehand which it would take.
#ifndef TENET_SYNTAX_GRAMMAR_H
#define TENET_SYNTAX_GRAMMAR_H

#include "syntax/build.h"

enum { MAX_TRIED_TOKENS = 32 };

typedef struct Grammar Grammar;

// A context has only one, which this sets back to the start of a file.
Grammar *grammar_start(Builder *builder);

// How many of these tokens it would take before an error. Changes nothing.
int grammar_try(const Grammar *grammar, const TokenKind *kinds, int count);
bool grammar_accepts(const Grammar *grammar, TokenKind kind);

// The token must be one that it accepts.
void grammar_push(Grammar *grammar, Token token);
// Forgets the last token, and gives its kind; or the last whole phrase, and gives TOKEN_ERROR.
TokenKind grammar_pop(Grammar *grammar);
// Only input far past MAX_NESTING fills its stack.
bool grammar_is_full(const Grammar *grammar);

#endif
