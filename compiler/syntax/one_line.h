// Source text for quoting in a message.
#ifndef TENET_SYNTAX_ONE_LINE_H
#define TENET_SYNTAX_ONE_LINE_H

#include "base/source.h"

// Each run of comments and white space becomes one space.
const char *source_on_one_line(Arena *arena, Span span);

#endif
