// A value as `print` writes it, but with a string in quotes.
#ifndef TENET_SEMA_SCALAR_TEXT_H
#define TENET_SEMA_SCALAR_TEXT_H

#include "sema/code.h"

const char *scalar_text(Arena *arena, Scalar value, const Type *type);

#endif
