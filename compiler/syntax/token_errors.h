// Says what is wrong inside a token.
#ifndef TENET_SYNTAX_TOKEN_ERRORS_H
#define TENET_SYNTAX_TOKEN_ERRORS_H

#include "base/context.h"
#include "syntax/token.h"

// Each gives whether it reported anything.
bool report_foreign_format(Context *context, const Source *source);
bool report_token_errors(Context *context, Token token);

// Source text in backticks, cut short if it is long.
const char *quote_span(Arena *arena, Span span);

#endif
