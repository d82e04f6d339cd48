// C expressions that know how tightly they bind, so that each gets parentheses only where C, or its compilers'
// warnings, need them.
#ifndef TENET_C_SYNTAX_H
#define TENET_C_SYNTAX_H

#include "c/emitter.h"

// Loosest first. This is C's order, but that `!` and the bit operators are put where they get parentheses that C
// compilers ask for.
typedef enum { C_CONDITIONAL, C_OR, C_AND, C_BITS, C_COMPARISON, C_NOT, C_SUM, C_PRODUCT, C_PREFIX, C_ATOM } Precedence;

typedef struct CExpr {
    const char *text; // NULL for a test that always passes
    Precedence precedence;
    const struct CExpr *negation; // where it is simpler than `!` of this
} CExpr;

// A name, a call, a member or an element.
CExpr c_atom(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
// In parentheses, if it binds less tightly than `least`.
const char *c_operand(Emitter *emitter, CExpr operand, Precedence least);
CExpr c_prefix(Emitter *emitter, const char *op, CExpr operand);
CExpr c_cast(Emitter *emitter, const char *type, CExpr operand);
CExpr c_not(Emitter *emitter, CExpr test);
CExpr c_binary(Emitter *emitter, CExpr left, const char *op, Precedence precedence, CExpr right);
// Where either has no text, these two give the other, so that a list can be joined from nothing.
CExpr c_and(Emitter *emitter, CExpr left, CExpr right);
CExpr c_or(Emitter *emitter, CExpr left, CExpr right);
// Just `then`, if the test has no text.
CExpr c_select(Emitter *emitter, CExpr test, CExpr then, CExpr otherwise);

#endif
