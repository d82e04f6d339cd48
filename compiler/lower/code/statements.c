// Sorts statements by kind, and lowers the simple ones.
#include "lower/code.h"
#include "sema/builtins.h"

void declare_local(Builder *b, const Local *local, IrExpr *value) {
    bind_local(b, local, declare(b, local->declared.name, local->type, value).expr->variable);
}

static void lower_if(Builder *b, const Stmt *stmt) {
    IrArmList arms = {0};
    int start = b->statements.count;
    FOR_EACH(Branch, branch, stmt->branches) {
        b->span = branch->condition->span;
        Value value = branch->binding ? lower_expr(b, branch->condition) : lower_required(b, branch->condition);
        IrArm arm = {.before = take_statements(b, start), .test = value.expr, .span = b->span};
        if (branch->binding) {
            arm.test = value.present ? value.present : ir_integer(b->arena, TYPE_BOOL, true);
            declare_local(b, branch->binding, value.expr);
        }
        lower_block(b, branch->block);
        arm.body = take_statements(b, start);
        PUSH(b->arena, arms, arm);
    }
    if (stmt->block.count) {
        lower_block(b, stmt->block);
        IrArm otherwise = {.body = take_statements(b, start)};
        PUSH(b->arena, arms, otherwise);
    }
    add_if(b, arms);
}

static void end_loops_and_return(Builder *b, IrExpr *value) {
    for (int i = 0; i < b->open_loops; i++) add_effect(b, ASK_RUNTIME(b, LOOP_END));
    add_return(b, value);
}

static void lower_return(Builder *b, const Stmt *stmt) {
    Value value = stmt->value ? lower_required(b, stmt->value) : void_value(NULL);
    if (value.expr && b->open_loops && !value.is_stable) value = spill(b, value, "returned");
    end_loops_and_return(b, value.expr ? value.expr : default_result(b));
}

// Whether a match that finds no rule, a send that does not go through, or the like can be why the expression is
// missing.
static bool may_come_to_nothing(const Expr *expr) {
    if (expr->kind == EXPR_FALLBACK) return may_come_to_nothing(LAST(expr->operands));
    if (expr->kind != EXPR_CONDITIONAL && expr->kind != EXPR_PICK)
        return expr->kind == EXPR_MATCH || expr->kind == EXPR_RUN || expr->kind == EXPR_HISTORY ||
               expr->kind == EXPR_SEND || may_find_nothing(expr);
    FOR_EACH(Expr *, operand, expr->operands)
        if (may_come_to_nothing(*operand)) return true;
    return false;
}

// Its effects become statements. What is left only reads, and is not needed.
static void lower_dropped(Builder *b, const Expr *expr) {
    if (expr->kind == EXPR_MATCH || expr->kind == EXPR_SEND)
        require_present(b, (expr->kind == EXPR_MATCH ? lower_match : lower_send)(b, expr, true), expr->span);
    else if (expr->kind == EXPR_RUN)
        require_present(b, lower_run(b, expr, true), expr->span);
    else if (may_come_to_nothing(expr))
        lower_expr(b, expr);
    else
        lower_required(b, expr);
}

static void lower_statement(Builder *b, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_LET:
        declare_local(b, stmt->local,
                      (stmt->value ? lower_required(b, stmt->value) : default_of(b, stmt->local->type)).expr);
        break;
    case STMT_ASSIGN: lower_assignment(b, stmt); break;
    case STMT_IF: lower_if(b, stmt); break;
    case STMT_WHILE: lower_while(b, stmt); break;
    case STMT_FOR_RANGE: lower_range_loop(b, stmt); break;
    case STMT_FOR_ARRAY: lower_array_loop(b, stmt); break;
    case STMT_FOR_ENTITIES: lower_entity_loop(b, stmt); break;
    case STMT_BLOCK: lower_block(b, stmt->block); break;
    case STMT_BREAK: add_statement(b, IR_BREAK); break;
    case STMT_CONTINUE: add_statement(b, IR_CONTINUE); break;
    case STMT_CANCEL: end_loops_and_return(b, ir_integer(b->arena, TYPE_BOOL, true)); break;
    case STMT_RETURN: lower_return(b, stmt); break;
    case STMT_EVALUATE: lower_dropped(b, stmt->value); break;
    case STMT_EXPECT: lower_expect(b, stmt->value, stmt->span); break;
    case STMT_EXPECT_PICKS: lower_expect_picks(b, stmt); break;
    case STMT_EXPLAIN: lower_explain(b, stmt->value); break;
    }
}

void lower_block(Builder *b, Block block) {
    FOR_EACH(Stmt *, stmt, block) {
        b->span = (*stmt)->span;
        lower_statement(b, *stmt);
        if (b->in_test && can_disturb((*stmt)->effects))
            return_if(b, ir_not(b->arena, ASK_RUNTIME(b, TEST_GOES_ON)), NULL);
    }
}

void lower_body(Builder *b, const Body *body) {
    lower_block(b, body->block);
    if (body->span.end) b->span = (Span){body->span.source, body->span.end - 1, body->span.end};
    b->routine->end = b->span;
    // A handler that gets here has not cancelled. In other code every path has returned, but a back end may not see
    // that.
    bool has_returned = b->statements.count && LAST(b->statements)->kind == IR_RETURN;
    if (!has_returned && b->routine->result->kind != TYPE_VOID) add_return(b, default_result(b));
}
