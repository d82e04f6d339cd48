// Arithmetic, conversions and comparisons. A vector's arithmetic becomes that of each of its fields.
#include "lower/code.h"
#include "sema/constant_lists.h"
#include "sema/fold_scalar.h"

enum { MOST_INLINE_CANDIDATES = 8 };

// A unary operator has no `left`.
static IrExpr *scalar_operation(Arena *arena, Operator op, const Type *type, IrExpr *left, IrExpr *right) {
    if (operator_is_shift(op)) right = ir_convert(arena, right, basic_type(TYPE_U64));
    IrExpr *node =
        left ? ir_node(arena, IR_BINARY, type, OPERANDS(left, right)) : ir_node(arena, IR_UNARY, type, 1, &right);
    node->op = op;
    return node;
}

static IrExpr *lane_of(Arena *arena, IrExpr *operand, const Field *field) {
    return operand && operand->type->kind == TYPE_RECORD ? ir_field(arena, operand, field) : operand;
}

Value apply_operator(Builder *b, Operator op, const Type *type, Value left, Value right) {
    Arena *arena = b->arena;
    if (type->kind != TYPE_RECORD)
        return derived_value(b, scalar_operation(arena, op, type, left.expr, right.expr), (Value[]){left, right}, 2);
    if (left.expr) left = spill_if_costly(b, left, "left");
    right = spill_if_costly(b, right, "right");
    IrExprList lanes = {0};
    FOR_EACH(Field *, field, type->record->fields)
        PUSH(arena, lanes,
             scalar_operation(arena, op, (*field)->type, lane_of(arena, left.expr, *field),
                              lane_of(arena, right.expr, *field)));
    return derived_value(b, ir_node(arena, IR_RECORD, type, lanes.count, lanes.items), (Value[]){left, right}, 2);
}

Value lower_unary(Builder *b, const Expr *expr) {
    Value operand = lower_expr(b, expr->operands.items[0]);
    if (expr->op != OP_NOT) return apply_operator(b, expr->op, expr->type, (Value){.is_stable = true}, operand);
    operand = as_truth(b, operand);
    return derived_value(b, ir_not(b->arena, operand.expr), &operand, 1);
}

Value convert_value(Builder *b, Value value, const Type *type) {
    if (value.type != type && type_is_list(type)) return convert_to_list(b, value, type);
    return value.type == type ? value : derived_value(b, ir_convert(b->arena, value.expr, type), &value, 1);
}

Value lower_arithmetic(Builder *b, const Expr *expr) {
    Value total = lower_expr(b, expr->operands.items[0]);
    for (int i = 1; i < expr->operands.count; i++) {
        Link link = expr->links[i - 1];
        bool scales_vector = link.type->kind == TYPE_RECORD && total.type->kind != TYPE_RECORD;
        total = convert_value(b, total, scales_vector ? vector_element(link.type) : link.type);
        if (!total.is_stable && can_disturb(expr->operands.items[i]->effects)) total = spill(b, total, "operand");
        total = apply_operator(b, link.op, link.type, total, lower_expr(b, expr->operands.items[i]));
    }
    return total;
}

Value lower_comparison(Builder *b, const Expr *expr) {
    Value *sides = lower_operands(b, expr->operands);
    // Counting may stop just past the constant that the count is compared with.
    for (int i = 0; i < 2; i++) {
        const Expr *side = expr->operands.items[i];
        const Expr *other = expr->operands.items[1 - i];
        if (side->kind == EXPR_COUNT && other->is_constant && other->scalar.bits < INT32_MAX &&
            !map_get(&b->evaluated, side))
            sides[i] = lower_count(b, side, (int32_t)other->scalar.bits + 1);
    }
    return as_truth(b, derived_value(b, ir_compare(b->arena, sides[0].expr, expr->op, sides[1].expr), sides, 2));
}

// ---- `in` ----

// Whether the first of the values equals any other.
static Value in_list(Builder *b, const Value *values, int count) {
    Arena *arena = b->arena;
    Value any = stable_value(ir_integer(arena, TYPE_BOOL, false));
    for (int first = 1; first < count; first += MOST_INLINE_CANDIDATES) {
        IrExprList tests = {0};
        if (first > 1) PUSH(arena, tests, spill(b, any, "found").expr);
        for (int i = first; i < count && i < first + MOST_INLINE_CANDIDATES; i++)
            PUSH(arena, tests,
                 ir_both(arena, values[i].present, ir_compare(arena, values[0].expr, OP_EQUAL, values[i].expr)));
        any.expr = tests.count == 1 ? tests.items[0] : ir_node(arena, IR_OR, any.type, tests.count, tests.items);
        any.present = values[0].present;
    }
    // In a criterion a missing candidate merely equals nothing.
    Value result = derived_value(b, any.expr, values, b->in_criterion ? 1 : count);
    result.is_stable = false;
    return result;
}

static Value compare_with_constants(Builder *b, Value value, Expr *const *constants, int count) {
    Value values[1 + MOST_INLINE_CANDIDATES] = {value};
    for (int i = 0; i < count; i++) values[i + 1] = lower_expr(b, constants[i]);
    return in_list(b, values, count + 1);
}

static void lower_list_search(Builder *b, const void *subject) {
    ExprList constants = ((const ConstantList *)subject)->values;
    Value value = stable_value(ir_variable(b->arena, b->routine->parameters.items[0]));
    for (int first = 0; first < constants.count; first += MOST_INLINE_CANDIDATES) {
        int count = constants.count - first < MOST_INLINE_CANDIDATES ? constants.count - first : MOST_INLINE_CANDIDATES;
        return_if(b, compare_with_constants(b, value, constants.items + first, count).expr,
                  ir_integer(b->arena, TYPE_BOOL, true));
    }
    add_return(b, default_result(b));
}

// All the searches of a long list share a routine.
static Value in_constants(Builder *b, Value value, const ConstantList *list) {
    if (list->values.count <= MOST_INLINE_CANDIDATES)
        return compare_with_constants(b, value, list->values.items, list->values.count);
    const IrRoutine *search = map_get(&b->lowering->routines, list->identity);
    if (!search) {
        Builder *searcher = begin_routine(b->lowering, "in_list", basic_type(TYPE_BOOL), (Span){0});
        add_parameter(searcher, "value", value.type);
        search = defer_body(searcher, lower_list_search, list->identity);
    }
    IrExpr *call = ir_node(b->arena, IR_CALL, search->result, 1, &value.expr);
    call->routine = search;
    return derived_value(b, call, &value, 1);
}

Value lower_membership(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    Value *values = lower_operands(b, expr->operands);
    values[0] = spill_if_costly(b, values[0], "value");
    if (expr->kind == EXPR_IN_LIST) return as_truth(b, in_list(b, values, expr->operands.count));
    if (expr->kind == EXPR_IN_CONSTANTS) return as_truth(b, in_constants(b, values[0], expr->list));
    if (expr->kind == EXPR_IN_ARRAY) return as_truth(b, search_sequence(b, values[1], values[0], NULL));
    IrExpr *inside = ir_both(arena, ir_compare(arena, values[0].expr, OP_GREATER_EQUAL, values[1].expr),
                             ir_compare(arena, values[0].expr, expr->op, values[2].expr));
    return as_truth(b, derived_value(b, inside, values, 3));
}
