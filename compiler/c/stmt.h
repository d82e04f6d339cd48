// Statements, and the functions that hold them, as C.
#ifndef TENET_EMIT_STMT_H
#define TENET_EMIT_STMT_H

#include "c/value.h"

// ---- stmt.c ----

void emit_block(Routine *routine, Block block);
// All of a routine's code, with what must happen at its end.
void emit_body(Routine *routine, const Body *body);
// Evaluates an expression that a statement consumes.
Value emit_required(Routine *routine, const Expr *expr);
// Declares a local, as a copy of the value.
void declare_local(Routine *routine, const Local *local, Value value);

// ---- assign.c, loops.c ----

void emit_assignment(Routine *routine, const Stmt *stmt);
void emit_loop(Routine *routine, const Stmt *stmt);

// ---- functions.c ----

// ", T a, U b", with each parameter named and bound in the routine.
const char *declare_parameters(Routine *routine, LocalList parameters);
// Writes every function that has been wanted, and those that they want.
void emit_wanted(Emitter *emitter);

// ---- tests.c ----

void emit_expectation(Routine *routine, const Stmt *stmt);
// The `main` of `tenet run`, or that of `tenet test` with the tests.
void emit_main(Emitter *emitter);

#endif
