// A large file's tree can take gigabytes, so its declarations are first counted from its tokens alone. The checker
// applies the same limits to the whole program.
#ifndef TENET_SYNTAX_DECLARATION_LIMITS_H
#define TENET_SYNTAX_DECLARATION_LIMITS_H

#include "base/context.h"

// Reports an error if the file is larger than LARGE_SOURCE_BYTES and is past a limit on its own.
bool within_declaration_limits(Context *context, const Source *source);

#endif
