// Evaluates at compile time, giving exactly what the generated code would.
#ifndef TENET_SEMA_FOLD_H
#define TENET_SEMA_FOLD_H

#include "base/context.h"
#include "sema/code.h"

// Takes a typed expression whose operands are already folded. Gives a constant with the same span and type where it can
// (marking a record or array of constants as such), and otherwise `expr` itself. Reports nothing.
Expr *fold(Context *context, Expr *expr);

// The constant that a value of this type starts as.
Expr *default_value(Context *context, const Type *type, Span span);

#endif
