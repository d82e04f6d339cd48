// Constants and users' text, as C.
#ifndef TENET_C_LITERALS_H
#define TENET_C_LITERALS_H

#include "c/definition.h"
#include "c/syntax.h"

// A `const char *` for any text: a literal in ASCII, or for text too long for one, the name of an array.
const char *c_string(Emitter *emitter, const char *text);
// Always a literal, however long.
const char *c_literal(Emitter *emitter, const char *text);
// As c_string, for text that may hold NULs.
const char *c_bytes(Emitter *emitter, const char *text, size_t length);
enum { LONGEST_C_STRING = 4095 }; // what C99 promises of a literal
// The items of an array of a longer text, with its NUL.
StringList c_characters(Emitter *emitter, const char *text, size_t length);
// Text that is safe between `/*` and `*/`: on one line, and cut short if it is long.
const char *c_remark(Emitter *emitter, const char *text);
// The same for source text, whose comments and layout it drops.
const char *c_quote(Emitter *emitter, Span span);
// A doc comment, whole. NULL adds nothing.
void add_doc(Definition *out, const char *doc);

// A string is its number, with its text in a comment.
CExpr c_scalar(Emitter *emitter, const Type *type, Scalar scalar);
const char *c_seconds(Emitter *emitter, double seconds);

// In these, a NULL constant is the type's default. An initializer is for the type of c_declare_stored, and is NULL when
// the value is all zeros.
const char *c_initializer(Emitter *emitter, const Type *type, const Expr *constant);
// An initializer for the type of c_type; never NULL.
const char *c_value_initializer(Emitter *emitter, const Type *type, const Expr *constant);
// An expression of the type of c_type. For a record or an array it is a constant object, shared by all equal ones,
// and counts as a `use`.
const char *c_constant(Emitter *emitter, const Type *type, const Expr *constant);

#endif
