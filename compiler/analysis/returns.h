// The string literals that a rule can return.
#ifndef TENET_ANALYSIS_RETURNS_H
#define TENET_ANALYSIS_RETURNS_H

#include "sema/program.h"

// What is kept from one rule to the next.
typedef struct Tracer Tracer;
Tracer *new_tracer(Arena *arena);

typedef LIST(const Expr *) LiteralList;

// Each once, by file and then position. It follows values through choices, constants, fields, elements, locals, calls
// and matches, taking every branch as possible. What is stored in the world is not followed.
LiteralList strings_returned(Tracer *tracer, const Rule *rule);

#endif
