// The language's operations on single values, for a type known only as the compiler runs. They call
// <tenet/numbers.h>, as generated code does.
#ifndef TENET_SEMA_FOLD_SCALAR_H
#define TENET_SEMA_FOLD_SCALAR_H

#include "sema/code.h"

bool operator_is_shift(Operator op);
bool operator_is_bitwise(Operator op); // shifts too

Scalar scalar_convert(Scalar value, const Type *from, const Type *to);
Scalar scalar_unary(Operator op, const Type *type, Scalar value);

// Both sides are of `type`, except that a shift count is any integer.
Scalar scalar_arithmetic(Operator op, const Type *type, Scalar left, Scalar right);
// The Traits of that operation, or with a prefix operator, of applying it to `right`.
unsigned scalar_traits(Operator op, const Type *type, Scalar left, Scalar right);
// Whether `to` has the number, or for a float type, one that is near it.
bool scalar_fits(Scalar value, const Type *from, const Type *to);
bool scalar_is_zero(Scalar value, const Type *type);
bool scalar_compare(Operator op, const Type *type, Scalar left, Scalar right);

// A MATHEMATICS row of builtins.def, on `count` operands of `type`.
Scalar scalar_builtin(Builtin builtin, const Type *type, const Scalar *operands, int count);

// For a person to read.
const char *number_text(Arena *arena, Scalar value, const Type *type);

#endif
