// The C for an expression's value, and the ways to hold on to one.
//
// Whatever has a side effect or can fault becomes a statement, so that C's order of evaluation never matters. What is
// left is an expression that only reads.
#ifndef TENET_EMIT_VALUE_H
#define TENET_EMIT_VALUE_H

#include "c/routine.h"

typedef struct {
    const Type *type;
    const char *text;    // safe as an operand; a record is an lvalue and an array a plain C array; NULL for void
    const char *present; // a test that must pass before `text` is evaluated; NULL when it cannot be missing
    const char *pointer; // a record's address, where that is at hand
    const char *wrapper; // an array as its c_type, where that is at hand
    bool is_stable;      // nothing that the rest of the expression does can change it
} Value;

// `text` is of the type of c_type.
Value stable_value(Routine *routine, const Type *type, const char *text);
Value default_of(Routine *routine, const Type *type);
Value missing_value(Routine *routine, const Type *type);
// Made from these operands: it is missing if any of them is.
Value derived_value(Routine *routine, const Type *type, const char *text, const Value *operands, int count);

// `a && b`, where NULL is true.
const char *both(Routine *routine, const char *a, const char *b);
const char *all_present(Routine *routine, const Value *values, int count);
// A bool that is false where it is missing.
const char *truth_of(Routine *routine, Value value);
const char *negated(Routine *routine, const char *test);
const char *member_of(Routine *routine, Value record, const char *name);

// The copies that the language makes unasked do not count towards the limit on variables. So large ones stay off the C
// stack, and Tenet code gives a large result as a pointer, from which the caller copies at once.
bool is_large(const Type *type);
// The C declaration of a function with this result.
const char *declare_result(Emitter *emitter, const Type *type, const char *name);

// Declares a variable and gives it as a value. With no `initializer`, it must be assigned before it is read.
Value new_variable(Routine *routine, const Type *type, const char *hint, const char *initializer);
// Assigns to an lvalue of the type of c_declare_stored.
void store(Routine *routine, const char *place, Value value);
// The same, if the value is not missing.
void store_if_present(Routine *routine, const char *place, Value value);
// A copy of the value as it is now.
Value spill(Routine *routine, Value value, const char *hint);
// The value, in a form that is cheap to write several times.
Value named(Routine *routine, Value value, const char *hint);
// The value as an argument or a result: of the type of c_type.
const char *whole(Routine *routine, Value value);

// Opens a block that runs only if the test passes, unless that is NULL.
void open_if(Routine *routine, const char *test);
void close_if(Routine *routine, const char *test);

// Leaves the routine at once, with its type's default.
const char *abandon(Routine *routine);
void abandon_if_out_of_memory(Routine *routine);
// What a statement consumes must be there. Only in a test can it fail to be.
Value required(Routine *routine, Value value, Span span);

#endif
