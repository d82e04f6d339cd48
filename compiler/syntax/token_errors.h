// Says what is wrong inside a token.
#ifndef TENET_SYNTAX_FLAWS_H
#define TENET_SYNTAX_FLAWS_H

#include "base/context.h"
#include "syntax/token.h"

// Each gives whether it reported anything.
bool report_wide_encoding(Context *context, const Source *source);
bool report_flaws(Context *context, Token token);

// Source text in backticks, cut short if it is long.
const char *quote_span(Arena *arena, Span span);

#endif
