// The warnings that need no solver.
#ifndef TENET_ANALYSIS_LINT_LINT_H
#define TENET_ANALYSIS_LINT_LINT_H

#include "base/context.h"
#include "sema/program.h"

// The program must have no errors. Call it after the solver: a rule that has `never-matches` gets no other warning.
void lint_program(Context *context, const Program *program, CodeSet silenced);

#endif
