#include "lower/ir.h"

#include "sema/fold_scalar.h"

static const struct {
    const char *symbol;
    TypeKind result;
} intrinsics[] = {
#define INTRINSIC(id, symbol, result, operands) {#symbol, TYPE_##result},
#include <tenet/intrinsics.h>
};

const char *intrinsic_symbol(Intrinsic intrinsic) { return intrinsics[intrinsic].symbol; }

IrExpr *ir_node(Arena *arena, IrKind kind, const Type *type, int count, IrExpr *const *operands) {
    IrExpr *node = NEW(arena, IrExpr);
    node->kind = kind;
    node->type = type;
    node->weight = 1;
    node->operand_count = count;
    if (count) node->operands = NEW_ARRAY(arena, IrExpr *, count);
    for (int i = 0; i < count; i++) {
        node->operands[i] = operands[i];
        node->weight += operands[i]->weight;
    }
    return node;
}

IrExpr *ir_scalar(Arena *arena, const Type *type, Scalar scalar) {
    IrExpr *node = ir_node(arena, IR_SCALAR, type, 0, NULL);
    node->scalar = scalar;
    return node;
}

IrExpr *ir_integer(Arena *arena, TypeKind type, int64_t value) {
    return ir_scalar(arena, basic_type(type), (Scalar){.bits = (uint64_t)value});
}

IrExpr *ir_constant(Arena *arena, const Type *type, const Expr *constant) {
    if (!type_is_compound(type)) return ir_scalar(arena, type, constant ? constant->scalar : (Scalar){0});
    IrExpr *node = ir_node(arena, IR_CONSTANT, type, 0, NULL);
    node->constant = constant && constant->operands.count ? constant : NULL;
    return node;
}

IrExpr *ir_text(Arena *arena, const char *text) {
    IrExpr *node = ir_node(arena, IR_TEXT, basic_type(TYPE_VOID), 0, NULL);
    node->text = text;
    return node;
}

IrExpr *ir_id(Arena *arena, IdKind kind, int number, const char *label) {
    IrId *id = NEW(arena, IrId);
    *id = (IrId){kind, number, label};
    IrExpr *node = ir_node(arena, IR_ID, basic_type(TYPE_I32), 0, NULL);
    node->id = id;
    return node;
}

IrExpr *ir_variable(Arena *arena, const IrVariable *variable) {
    IrExpr *node = ir_node(arena, IR_VARIABLE, variable->type, 0, NULL);
    node->variable = variable;
    return node;
}

IrExpr *ir_field(Arena *arena, IrExpr *record, const Field *field) {
    if (record->kind == IR_CONSTANT) {
        const Expr *value = field->initial;
        for (int i = 0; record->constant && i < record->constant->operands.count; i++)
            if (record->constant->slots[i] == field->index) value = record->constant->operands.items[i];
        return ir_constant(arena, field->type, value);
    }
    IrExpr *node = ir_node(arena, IR_FIELD, field->type, 1, &record);
    node->field = field;
    return node;
}

IrExpr *ir_element(Arena *arena, IrExpr *array, IrExpr *index) {
    return ir_node(arena, IR_ELEMENT, array->type->element, OPERANDS(array, index));
}

IrExpr *ir_address(Arena *arena, IrExpr *place) {
    return ir_node(arena, IR_ADDRESS, basic_type(TYPE_VOID), place != NULL, &place);
}

IrExpr *ir_convert(Arena *arena, IrExpr *value, const Type *type) {
    if (value->type == type) return value;
    if (value->kind == IR_SCALAR && type_is_number(value->type) && type_is_number(type))
        return ir_scalar(arena, type, scalar_convert(value->scalar, value->type, type));
    return ir_node(arena, IR_CONVERT, type, 1, &value);
}

IrExpr *ir_compare(Arena *arena, IrExpr *left, Operator op, IrExpr *right) {
    IrExpr *node = ir_node(arena, IR_COMPARE, basic_type(TYPE_BOOL), OPERANDS(left, right));
    node->op = op;
    return node;
}

IrExpr *ir_not(Arena *arena, IrExpr *test) {
    if (test->kind == IR_SCALAR) return ir_integer(arena, TYPE_BOOL, !test->scalar.bits);
    if (test->kind == IR_UNARY && test->op == OP_NOT) return test->operands[0];
    if (test->kind == IR_COMPARE && (test->op == OP_EQUAL || test->op == OP_NOT_EQUAL))
        return ir_compare(arena, test->operands[0], test->op == OP_EQUAL ? OP_NOT_EQUAL : OP_EQUAL, test->operands[1]);
    IrExpr *node = ir_node(arena, IR_UNARY, test->type, 1, &test);
    node->op = OP_NOT;
    return node;
}

// It may miss an equal pair, but never finds a false one. Whichever member of the union is in use, the rest is zero.
static bool are_equal(const IrExpr *a, const IrExpr *b) {
    if (a->kind != b->kind || a->op != b->op || a->type != b->type || a->weight != b->weight ||
        a->operand_count != b->operand_count || a->scalar.bits != b->scalar.bits)
        return false;
    for (int i = 0; i < a->operand_count; i++)
        if (!are_equal(a->operands[i], b->operands[i])) return false;
    return true;
}

static void add_conjuncts(Arena *arena, IrExprList *all, IrExpr *test) {
    if (test->kind == IR_AND) {
        for (int i = 0; i < test->operand_count; i++) add_conjuncts(arena, all, test->operands[i]);
        return;
    }
    FOR_EACH(IrExpr *, earlier, *all)
        if (are_equal(*earlier, test)) return;
    PUSH(arena, *all, test);
}

IrExpr *ir_both(Arena *arena, IrExpr *a, IrExpr *b) {
    if (!a || !b) return a ? a : b;
    IrExprList all = {0};
    add_conjuncts(arena, &all, a);
    add_conjuncts(arena, &all, b);
    return all.count == 1 ? all.items[0] : ir_node(arena, IR_AND, a->type, all.count, all.items);
}

IrExpr *ir_select(Arena *arena, IrExpr *test, IrExpr *then, IrExpr *otherwise) {
    return ir_node(arena, IR_SELECT, then->type, OPERANDS(test, then, otherwise));
}

IrExpr *ir_intrinsic(Arena *arena, Intrinsic intrinsic, int count, IrExpr *const *operands) {
    IrExpr *node = ir_node(arena, IR_INTRINSIC, basic_type(intrinsics[intrinsic].result), count, operands);
    node->intrinsic = intrinsic;
    return node;
}
