#include "sema/visit.h"

void visit_expr(const Visitor *visitor, const Expr *expr) {
    if (!expr || !visitor->on_expr || !visitor->on_expr(visitor->user, expr)) return;
    FOR_EACH(Expr *, operand, expr->operands) visit_expr(visitor, *operand);
}

void visit_block(const Visitor *visitor, Block block) {
    FOR_EACH(Stmt *, item, block) {
        const Stmt *stmt = *item;
        if (visitor->on_stmt) visitor->on_stmt(visitor->user, stmt);
        visit_expr(visitor, stmt->target);
        visit_expr(visitor, stmt->value);
        visit_expr(visitor, stmt->limit);
        FOR_EACH(Branch, branch, stmt->branches) {
            visit_expr(visitor, branch->condition);
            visit_block(visitor, branch->block);
        }
        visit_block(visitor, stmt->block);
    }
}
