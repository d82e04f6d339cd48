// From text to a syntax tree.
#ifndef TENET_SYNTAX_PARSE_H
#define TENET_SYNTAX_PARSE_H

#include "base/context.h"
#include "syntax/tree.h"

// Reports each independent `syntax` and `limit` error, and keeps all that did parse. Never NULL.
FileNode *parse_file(Context *context, const Source *source);

#endif
