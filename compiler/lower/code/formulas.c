// `lerp`, `dot`, `length` and `normalize`: a variable for each step in sema/formulas.c. A Number points to a Value.
#include "sema/formulas.h"

#include "lower/code.h"

typedef struct {
    Calculator calculator;
    Builder *builder;
    const Value *operands;
    IrExpr *present;
} Writer;

static IrExpr *expr_of(Number number) { return ((const Value *)number)->expr; }

static Number new_number(Calculator *self, Value value) {
    Value *number = NEW(self->arena, Value);
    *number = value;
    return number;
}

static Number write_step(Calculator *self, IrExpr *step) {
    return new_number(self, declare(((Writer *)self)->builder, "term", step->type, step));
}

static Number write_constant(Calculator *self, double value) {
    return new_number(self, stable_value(ir_scalar(self->arena, basic_type(TYPE_F64), (Scalar){.real = value})));
}

static Number write_input(Calculator *self, int operand, int field) {
    const Writer *writer = (Writer *)self;
    IrExpr *input = writer->operands[operand].expr;
    if (input->type->kind == TYPE_RECORD)
        input = ir_field(self->arena, input, input->type->record->fields.items[field]);
    input = ir_convert(self->arena, input, basic_type(TYPE_F64));
    if (writer->present) input = ir_select(self->arena, writer->present, input, expr_of(write_constant(self, 0)));
    return write_step(self, input);
}

static Number write_arithmetic(Calculator *self, Number left, Operator op, Number right) {
    IrExpr *step = ir_node(self->arena, IR_BINARY, basic_type(TYPE_F64), OPERANDS(expr_of(left), expr_of(right)));
    step->op = op;
    return write_step(self, step);
}

static Number write_function(Calculator *self, Builtin builtin, Number operand) {
    IrExpr *step = ir_node(self->arena, IR_BUILTIN, basic_type(TYPE_F64), OPERANDS(expr_of(operand)));
    step->builtin = builtin;
    return write_step(self, step);
}

static Number write_choice(Calculator *self, Number left, Operator op, Number right, Number then, Number otherwise) {
    IrExpr *test = ir_compare(self->arena, expr_of(left), op, expr_of(right));
    return write_step(self, ir_select(self->arena, test, expr_of(then), expr_of(otherwise)));
}

Value lower_formula(Builder *b, const Expr *expr) {
    Value *operands = lower_operands(b, expr->operands);
    for (int i = 0; i < expr->operands.count; i++)
        if (operands[i].type->kind == TYPE_RECORD) operands[i] = spill(b, operands[i], "vector");
    Writer writer = {{b->arena, write_constant, write_input, write_arithmetic, write_function, write_choice},
                     b,
                     operands,
                     all_present(b, operands, expr->operands.count)};
    const Number *numbers = follow_formula(&writer.calculator, expr);
    int count = lane_count(expr->type);
    IrExpr **lanes = NEW_ARRAY(b->arena, IrExpr *, count);
    for (int i = 0; i < count; i++) lanes[i] = ir_convert(b->arena, expr_of(numbers[i]), lane_type(expr->type));
    IrExpr *result = expr->type->kind == TYPE_RECORD ? ir_node(b->arena, IR_RECORD, expr->type, count, lanes) : *lanes;
    return derived_value(b, result, operands, expr->operands.count);
}
