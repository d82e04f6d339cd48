// A visitor that calls back for each statement and expression of typed code.
#ifndef TENET_SEMA_VISIT_H
#define TENET_SEMA_VISIT_H

#include "sema/code.h"

// Either callback may be NULL. Each sees a whole before its parts.
typedef struct {
    void *user;
    void (*on_stmt)(void *user, const Stmt *stmt);
    bool (*on_expr)(void *user, const Expr *expr); // says whether to go on to the operands
} Visitor;

void visit_expr(const Visitor *visitor, const Expr *expr); // which may be NULL
void visit_block(const Visitor *visitor, Block block);

#endif
