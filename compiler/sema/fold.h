// Evaluates at compile time, giving exactly what the generated code would.
#ifndef TENET_SEMA_FOLD_H
#define TENET_SEMA_FOLD_H

#include "base/context.h"
#include "sema/code.h"

// Takes a typed expression whose operands are already folded. Gives a constant with the same span and type where it can
// (marking a record or array of constants as such), and otherwise `expr` itself. Reports nothing.
Expr *fold(Context *context, Expr *expr);

// The first step in working out a constant whose result is a mere stand-in, as it was before folding; or NULL. That is
// an EXPR_ARITHMETIC or EXPR_UNARY that overflows or divides by zero, or an EXPR_CONVERT of a number that its type
// lacks. A use of a named constant does not have the flaw of its declaration.
const Expr *flaw_of(const Expr *constant);
void set_flaw(Expr *constant, const Expr *flaw);
// A copy of its root, with no flaw. That is for a use of a named constant, or for a part, whose flaws are already among
// those of its whole.
Expr *copy_constant(Context *context, const Expr *constant, Span span);
// The operand of an EXPR_ARITHMETIC that is a constant zero and divides the rest; or NULL. `1.0 / 0.0`, `-1.0 / 0.0`
// and `0.0 / 0.0` have none, since they are how infinity and NaN are written.
const Expr *zero_divisor_of(const Expr *arithmetic);
bool is_zero_divisor(Operator op, const Expr *operand);

// The constant that a value of this type starts as.
Expr *default_value(Context *context, const Type *type, Span span);

#endif
