// Values that may be missing, and the ways to hold on to one.
#include "lower/builder.h"
#include "syntax/one_line.h"

// A larger expression goes into a variable, which keeps its lines readable and its nesting shallow.
enum { MOST_NODES = 48 };

Value stable_value(IrExpr *expr) { return (Value){.type = expr->type, .expr = expr, .is_stable = true}; }

Value volatile_value(IrExpr *expr, IrExpr *present) {
    return (Value){.type = expr->type, .expr = expr, .present = present};
}

Value void_value(IrExpr *present) { return (Value){.type = basic_type(TYPE_VOID), .present = present}; }

Value default_of(Builder *b, const Type *type) {
    return type->kind == TYPE_VOID ? void_value(NULL) : stable_value(ir_constant(b->arena, type, NULL));
}

Value derived_value(Builder *b, IrExpr *expr, const Value *operands, int count) {
    Value value = stable_value(expr);
    value.present = all_present(b, operands, count);
    for (int i = 0; i < count; i++) value.is_stable &= operands[i].is_stable;
    return expr->weight > MOST_NODES ? spill(b, value, "part") : value;
}

IrExpr *all_present(Builder *b, const Value *values, int count) {
    IrExpr *all = NULL;
    for (int i = 0; i < count; i++) {
        all = ir_both(b->arena, all, values[i].present);
        if (all && all->weight > MOST_NODES) all = declare(b, "present", all->type, all).expr;
    }
    return all;
}

IrExpr *truth_of(Builder *b, Value value) { return ir_both(b->arena, value.present, value.expr); }

Value as_truth(Builder *b, Value value) {
    if (!b->in_criterion) return value;
    value.expr = truth_of(b, value);
    value.present = NULL;
    return value;
}

Value declare(Builder *b, const char *name, const Type *type, IrExpr *initial) {
    IrStmt *stmt = add_statement(b, IR_LET);
    stmt->variable = new_variable(b, name, type);
    stmt->value = initial;
    return stable_value(ir_variable(b->arena, stmt->variable));
}

void assign_if_present(Builder *b, IrExpr *place, Value value) {
    assign(b, place, value.expr);
    run_only_if(b, b->statements.count - 1, value.present);
}

Value spill(Builder *b, Value value, const char *name) {
    Value copy = declare(b, name, value.type, value.present ? NULL : value.expr);
    if (value.present) assign_if_present(b, copy.expr, value);
    copy.present = value.present;
    return copy;
}

static bool is_cheap(const IrExpr *expr) {
    if (expr->kind == IR_FIELD) return is_cheap(expr->operands[0]);
    if (expr->kind == IR_ELEMENT) return is_cheap(expr->operands[0]) && is_cheap(expr->operands[1]);
    return expr->kind == IR_SCALAR || expr->kind == IR_CONSTANT || expr->kind == IR_VARIABLE ||
           expr->kind == IR_SINGLETON;
}

Value spill_if_costly(Builder *b, Value value, const char *name) {
    return is_cheap(value.expr) ? value : spill(b, value, name);
}

Value pin(Builder *b, Value value, const char *name) {
    return value.is_stable ? spill_if_costly(b, value, name) : spill(b, value, name);
}

bool can_disturb(Effects effects) {
    return effects &
           (EFFECT_WRITES | EFFECT_RESHAPES | EFFECT_PRINTS | EFFECT_CALLS_HOST | EFFECT_FAULTS | EFFECT_CHANGES_LOCAL);
}

Value require_present(Builder *b, Value value, Span span) {
    if (!value.present) return value;
    const char *what = arena_format(b->arena, "the value of `%s` is missing", source_on_one_line(b->arena, span));
    int start = b->statements.count;
    add_effect(b, CALL_RUNTIME(b, FAULT, position_of(b, span), ir_text(b->arena, what)));
    add_return(b, default_result(b));
    run_only_if(b, start, ir_not(b->arena, value.present));
    value.present = NULL;
    return value;
}
