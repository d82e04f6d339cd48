// Constants and users' text, as C.
#ifndef TENET_EMIT_LITERALS_H
#define TENET_EMIT_LITERALS_H

#include "c/emitter.h"
#include "syntax/one_line.h"

// A `const char *` for any text: a literal in ASCII, or for text too long for one, the name of an array.
const char *c_string(Emitter *emitter, const char *text);
// The same for text that may hold NULs.
const char *c_bytes(Emitter *emitter, const char *text, size_t length);
// Text that is safe between `/*` and `*/`: on one line, and cut short if it is long.
const char *c_remark(Emitter *emitter, const char *text);
// The same for source text, whose comments and layout it drops.
const char *c_quote(Emitter *emitter, Span span);
// A doc comment, whole. NULL adds nothing.
void add_doc(Emitter *emitter, Lines *lines, const char *doc);

// Safe as an operand. A string is its number, with its text in a comment.
const char *c_scalar(Emitter *emitter, const Type *type, Scalar scalar);

// In these, a NULL constant is the type's default. An initializer is for the type of c_declare_stored, and is NULL when
// the value is all zeros.
const char *c_initializer(Emitter *emitter, const Type *type, const Expr *constant);
// An initializer for the type of c_type; never NULL.
const char *c_value_initializer(Emitter *emitter, const Type *type, const Expr *constant);
// An expression of the type of c_type. For a record or an array it is a constant object, shared by all equal ones.
const char *c_constant(Emitter *emitter, const Type *type, const Expr *constant);

#endif
