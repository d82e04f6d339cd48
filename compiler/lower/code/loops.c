// `while`, and the three kinds of `for`.
#include "lower/code.h"
#include "lower/independence.h"

// `start` is where the body's statements begin.
static IrBlock finish_body(Builder *b, const Stmt *stmt, int start) {
    lower_block(b, stmt->block);
    b->span = stmt->span;
    return take_statements(b, start);
}

void lower_while(Builder *b, const Stmt *stmt) {
    int start = b->statements.count;
    IrExpr *test = lower_required(b, stmt->value).expr;
    IrBlock before = take_statements(b, start);
    add_while(b, before, test, finish_body(b, stmt, start));
}

IrStmt *begin_range(Builder *b, const char *name, IrExpr *low, Operator op, IrExpr *high) {
    IrStmt *loop = add_statement(b, IR_RANGE);
    loop->variable = new_variable(b, name, low->type);
    loop->value = low;
    loop->op = op;
    loop->limit = high;
    return loop;
}

void lower_range_loop(Builder *b, const Stmt *stmt) {
    Value low = lower_required(b, stmt->value);
    if (!low.is_stable && can_disturb(stmt->limit->effects)) low = spill(b, low, "start");
    Value high = lower_required(b, stmt->limit);
    if (!stmt->limit->is_constant) high = spill(b, high, "end");
    IrStmt *loop = begin_range(b, stmt->local->declared.name, low.expr, stmt->op, high.expr);
    bind_local(b, stmt->local, loop->variable);
    loop->body = finish_body(b, stmt, b->statements.count);
}

// It goes through a copy, so the body may change the array.
void lower_array_loop(Builder *b, const Stmt *stmt) {
    if (stmt->value->type->kind == TYPE_VOID) {
        lower_link_loop(b, stmt);
        return;
    }
    Value array = lower_required(b, stmt->value);
    if (!stmt->value->is_constant) array = spill(b, array, "array");
    IrStmt *loop = begin_index_loop(b, array.expr);
    int start = b->statements.count;
    declare_local(b, stmt->local, element_at(b, array.expr, ir_variable(b->arena, loop->variable)));
    loop->body = finish_body(b, stmt, start);
}

void lower_entity_loop(Builder *b, const Stmt *stmt) {
    // The runtime hides from a loop what the loop spawns. In a test that also holds back the drain after each
    // statement.
    bool is_marked = stmt->effects & EFFECT_RESHAPES || b->in_test;
    if (is_marked) add_effect(b, ASK_RUNTIME(b, LOOP_BEGIN));
    add_filter(b->lowering, stmt->filter);
    IrEntityLoop *entities = NEW(b->arena, IrEntityLoop);
    *entities = (IrEntityLoop){.filter = stmt->filter,
                               .columns = bind_columns(b, stmt->local, stmt->filter),
                               .skips_dying = stmt->effects & EFFECT_RESHAPES,
                               .is_independent = has_independent_turns(stmt)};
    IrStmt *loop = add_statement(b, IR_ENTITIES);
    loop->entities = entities;
    loop->variable = new_variable(b, stmt->local->declared.name, stmt->local->type);
    bind_local(b, stmt->local, loop->variable);
    b->open_loops += is_marked;
    loop->body = finish_body(b, stmt, b->statements.count);
    b->open_loops -= is_marked;
    if (is_marked) add_effect(b, ASK_RUNTIME(b, LOOP_END));
}
