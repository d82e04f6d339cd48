// From text to a syntax tree.
#ifndef TENET_SYNTAX_PARSE_H
#define TENET_SYNTAX_PARSE_H

#include "base/context.h"
#include "syntax/tree.h"

// Reports each independent `syntax` and `limit` error, and keeps all that did parse. Never NULL.
FileNode *parse_file(Context *context, const Source *source);

// The keywords that could stand in place of the token that starts at `offset`. It reports the errors before that.
StringList keywords_at(Context *context, const Source *source, uint32_t offset);

#endif
