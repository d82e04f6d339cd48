// The language's operations on single values, with every case that C leaves undefined decided.
#ifndef TENET_SEMA_FOLD_SCALAR_H
#define TENET_SEMA_FOLD_SCALAR_H

#include "sema/code.h"

Scalar scalar_convert(Scalar value, const Type *from, const Type *to);
Scalar scalar_unary(Operator op, const Type *type, Scalar value);

// Both sides are of `type`, except that a shift count is any integer.
Scalar scalar_arithmetic(Operator op, const Type *type, Scalar left, Scalar right);
bool scalar_compare(Operator op, const Type *type, Scalar left, Scalar right);

// For the built-ins up to BUILTIN_ATAN2, of literals of `type`.
Scalar scalar_builtin(Builtin builtin, const Type *type, ExprList arguments);

#endif
