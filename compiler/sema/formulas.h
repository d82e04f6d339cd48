// `lerp`, `dot`, `length` and `normalize`, as steps of arithmetic. Folding and lowering follow the same steps, each
// with its own kind of number, so they get the same bits.
#ifndef TENET_SEMA_FORMULAS_H
#define TENET_SEMA_FORMULAS_H

#include "sema/code.h"

typedef const void *Number; // an f64, in whatever form its Calculator keeps one

typedef struct Calculator Calculator;
struct Calculator {
    Arena *arena;
    Number (*constant)(Calculator *self, double value);
    // A field of one of the call's operands; or the operand itself, if it is a float.
    Number (*input)(Calculator *self, int operand, int field);
    Number (*arithmetic)(Calculator *self, Number left, Operator op, Number right);
    Number (*function)(Calculator *self, Builtin builtin, Number operand);
    // `left op right ? then : otherwise`
    Number (*choose)(Calculator *self, Number left, Operator op, Number right, Number then, Number otherwise);
};

// For `case ANY_FORMULA:`.
// clang-format off
#define ANY_FORMULA BUILTIN_LERP: case BUILTIN_DOT: case BUILTIN_LENGTH: case BUILTIN_NORMALIZE
// clang-format on

bool has_formula(Builtin builtin);
// Gives the call's result, or each field of it, still to be rounded to its type.
const Number *follow_formula(Calculator *calculator, const Expr *call);
// The same for a call whose operands are constant. `lanes` has the fields of each operand.
Scalar *fold_formula(Arena *arena, const Expr *call, const Scalar *const *lanes);

// A float is taken as a struct of one field.
int lane_count(const Type *type);
const Type *lane_type(const Type *type);

#endif
