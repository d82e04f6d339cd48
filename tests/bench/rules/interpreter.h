/* The indexed interpreter that compiled rules are compared with. */
#ifndef BENCH_INTERPRETER_H
#define BENCH_INTERPRETER_H

#include "problem.h"

typedef struct Interpreter Interpreter;

Interpreter *interpreter_new(const Problem *problem);
void interpreter_free(Interpreter *interpreter);

/* Stores the winners, in no order, and gives their number. */
int interpreter_winners(const Interpreter *interpreter, const Query *query, Winner *winners);

/* Draws a winner, stores its result, and gives its id, or 0. */
int32_t interpreter_match(Interpreter *interpreter, const Query *query, int32_t *result);

#endif
