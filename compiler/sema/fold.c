#include "sema/fold.h"

#include <ctype.h>
#include <math.h>

#include "sema/builtins.h"
#include "sema/constant_lists.h"
#include "sema/fold_scalar.h"
#include "sema/formulas.h"

enum { MOST_FOLDED_PAIRS = 1 << 16 };

static Expr *new_constant(Context *context, ExprKind kind, const Type *type, Span span) {
    Expr *constant = NEW(context->arena, Expr);
    *constant = (Expr){.kind = kind, .type = type, .span = span, .is_constant = true};
    return constant;
}

static Expr *new_literal(Context *context, const Type *type, Span span, Scalar scalar) {
    Expr *literal = new_constant(context, EXPR_LITERAL, type, span);
    literal->scalar = scalar;
    return literal;
}

static Expr *copy_at(Context *context, const Expr *constant, Span span) {
    Expr *copy = NEW(context->arena, Expr);
    *copy = *constant;
    copy->span = span;
    return copy;
}

Expr *default_value(Context *context, const Type *type, Span span) {
    Expr *value = new_constant(context, EXPR_LITERAL, type, span);
    if (type->kind == TYPE_STRING) value->scalar.text = intern(context, "");
    if (type->kind == TYPE_RECORD) value->kind = EXPR_RECORD;
    if (type->kind == TYPE_ARRAY) value->kind = EXPR_ARRAY;
    if (type->kind == TYPE_ERROR) *value = (Expr){.kind = EXPR_ERROR, .type = type, .span = span};
    return value;
}

static const Expr *default_of_field(Context *context, const Field *field) {
    if (field->initial && field->initial->is_constant) return field->initial;
    return default_value(context, field->type, field->declared.span);
}

static const Expr *field_of(Context *context, const Expr *record, const Field *field) {
    // Fields are mostly written in declared order, so the search starts where that would put this one.
    for (int step = 0; step < record->operands.count; step++) {
        int at = (field->index + step) % record->operands.count;
        if (record->slots[at] == field->index) return record->operands.items[at];
    }
    return default_of_field(context, field);
}

static const Expr *element_of(Context *context, const Expr *array, int index) {
    if (array->operands.count) return array->operands.items[index];
    return default_value(context, array->type->element, array->span);
}

static int length_of(const Expr *sequence) {
    if (!type_is_list(sequence->type)) return sequence->type->length;
    return sequence->operands.count ? (int)sequence->operands.items[LIST_COUNT]->scalar.bits : 0;
}

// Of an array, or of a list that is not empty.
static const Expr *item_of(Context *context, const Expr *sequence, int index) {
    return element_of(context, type_is_list(sequence->type) ? sequence->operands.items[LIST_ITEMS] : sequence, index);
}

static Expr *array_of_defaults(Context *context, const Type *type, Span span) {
    Expr *array = new_constant(context, EXPR_ARRAY, type, span);
    Expr *element = default_value(context, type->element, span);
    while (array->operands.count < type->length) PUSH(context->arena, array->operands, element);
    return array;
}

static Expr *fold_table(Context *context, const Expr *expr) {
    Expr *table = array_of_defaults(context, expr->type, expr->span);
    for (int i = 0; i < expr->operands.count; i++) table->operands.items[expr->slots[i]] = expr->operands.items[i];
    return table;
}

static Expr *fold_to_list(Context *context, const Expr *sequence, const Type *type, Span span) {
    static int slots[] = {LIST_COUNT, LIST_ITEMS};
    Expr *list = default_value(context, type, span);
    int length = length_of(sequence);
    if (!length) return list;
    Expr *items = array_of_defaults(context, type->record->fields.items[LIST_ITEMS]->type, span);
    for (int i = 0; i < length && i < items->operands.count; i++)
        items->operands.items[i] = copy_at(context, item_of(context, sequence, i), span);
    Expr *count = new_literal(context, basic_type(TYPE_I32), span, (Scalar){.bits = (uint64_t)length});
    PUSH(context->arena, list->operands, count);
    PUSH(context->arena, list->operands, items);
    list->slots = slots;
    return list;
}

// One number for each field of `vector`, as its element type. A scalar is repeated.
static Scalar *lanes_of(Context *context, const Expr *constant, const Type *vector) {
    FieldList fields = vector->record->fields;
    Scalar *lanes = NEW_ARRAY(context->arena, Scalar, fields.count);
    for (int i = 0; i < fields.count; i++)
        lanes[i] = constant->kind == EXPR_LITERAL
                       ? scalar_convert(constant->scalar, constant->type, fields.items[i]->type)
                       : default_of_field(context, fields.items[i])->scalar;
    for (int i = 0; i < constant->operands.count; i++) lanes[constant->slots[i]] = constant->operands.items[i]->scalar;
    return lanes;
}

static Expr *new_vector(Context *context, const Type *type, Span span, const Scalar *lanes) {
    FieldList fields = type->record->fields;
    Expr *vector = new_constant(context, EXPR_RECORD, type, span);
    vector->slots = NEW_ARRAY(context->arena, int, fields.count);
    for (int i = 0; i < fields.count; i++) {
        vector->slots[i] = i;
        PUSH(context->arena, vector->operands, new_literal(context, fields.items[i]->type, span, lanes[i]));
    }
    return vector;
}

const Expr *flaw_of(const Expr *constant) {
    return constant->is_constant && constant->type->kind != TYPE_STRING ? constant->flaw : NULL;
}

void set_flaw(Expr *constant, const Expr *flaw) {
    if (constant->type->kind != TYPE_STRING) constant->flaw = flaw;
}

bool is_zero_divisor(Operator op, const Expr *operand) {
    return (op == OP_DIVIDE || op == OP_REMAINDER) && operand->kind == EXPR_LITERAL &&
           scalar_is_zero(operand->scalar, operand->type);
}

static bool spells_infinity_or_nan(const Expr *arithmetic) {
    const Expr *dividend = arithmetic->operands.items[0];
    Span divisor = arithmetic->operands.items[1]->span;
    return arithmetic->links[0].op == OP_DIVIDE && dividend->kind == EXPR_LITERAL && type_is_float(dividend->type) &&
           (fabs(dividend->scalar.real) == 1 || dividend->scalar.real == 0) &&
           isdigit((unsigned char)divisor.source->text[divisor.begin]);
}

const Expr *zero_divisor_of(const Expr *arithmetic) {
    for (int i = spells_infinity_or_nan(arithmetic) ? 2 : 1; i < arithmetic->operands.count; i++)
        if (is_zero_divisor(arithmetic->links[i - 1].op, arithmetic->operands.items[i]))
            return arithmetic->operands.items[i];
    return NULL;
}

// `step` is what gave `result`. Bits that a shift pushes out are meant to go.
static void note_traits(Expr *result, const Expr *step, unsigned traits) {
    result->traits |= (uint8_t)traits;
    if (traits == TRAIT_OVERFLOWS && type_is_integer(result->type)) result->flaw = step;
}

static Expr *fold_unary(Context *context, const Expr *expr) {
    const Type *type = expr->type;
    const Expr *operand = expr->operands.items[0];
    if (type->kind != TYPE_RECORD) {
        Expr *result = new_literal(context, type, expr->span, scalar_unary(expr->op, type, operand->scalar));
        result->traits = operand->traits;
        note_traits(result, expr, scalar_traits(expr->op, type, operand->scalar, operand->scalar));
        return result;
    }
    const Type *element = vector_element(type);
    Scalar *lanes = lanes_of(context, operand, type);
    for (int i = 0; i < type->record->fields.count; i++) lanes[i] = scalar_unary(expr->op, element, lanes[i]);
    return new_vector(context, type, expr->span, lanes);
}

static Expr *apply_link(Context *context, const Expr *chain, int index, const Expr *left) {
    Link link = chain->links[index];
    const Expr *right = chain->operands.items[index + 1];
    Span span = chain->span;
    if (link.type->kind != TYPE_RECORD) {
        Scalar converted = scalar_convert(left->scalar, left->type, link.type);
        Expr *result =
            new_literal(context, link.type, span, scalar_arithmetic(link.op, link.type, converted, right->scalar));
        result->traits = (uint8_t)(left->traits | (operator_is_shift(link.op) ? 0 : right->traits));
        result->flaw = left->flaw;
        note_traits(result, chain, scalar_traits(link.op, link.type, converted, right->scalar));
        return result;
    }
    const Type *element = vector_element(link.type);
    Scalar *lanes = lanes_of(context, left, link.type);
    const Scalar *others = lanes_of(context, right, link.type);
    for (int i = 0; i < link.type->record->fields.count; i++)
        lanes[i] = scalar_arithmetic(link.op, element, lanes[i], others[i]);
    return new_vector(context, link.type, span, lanes);
}

static Expr *fold_arithmetic(Context *context, const Expr *expr) {
    Expr *value = expr->operands.items[0];
    for (int i = 0; i + 1 < expr->operands.count; i++) value = apply_link(context, expr, i, value);
    if (zero_divisor_of(expr)) value->flaw = expr;
    return value;
}

static Expr *fold_conversion(Context *context, const Expr *expr) {
    const Expr *operand = expr->operands.items[0];
    if (type_is_list(expr->type)) return fold_to_list(context, operand, expr->type, expr->span);
    Expr *result =
        new_literal(context, expr->type, expr->span, scalar_convert(operand->scalar, operand->type, expr->type));
    if (expr->type->kind == TYPE_ENUM && !scalar_fits(operand->scalar, operand->type, expr->type)) result->flaw = expr;
    return result;
}

static Expr *with_traits_of(ExprList operands, Expr *result) {
    FOR_EACH(Expr *, operand, operands) result->traits |= (*operand)->traits;
    return result;
}

Expr *copy_constant(Context *context, const Expr *constant, Span span) {
    Expr *copy = copy_at(context, constant, span);
    set_flaw(copy, NULL);
    return copy;
}

static Expr *fold_by_formula(Context *context, const Expr *call) {
    const Scalar **operands = NEW_ARRAY(context->arena, const Scalar *, call->operands.count);
    for (int i = 0; i < call->operands.count; i++) {
        const Expr *operand = call->operands.items[i];
        operands[i] = operand->kind == EXPR_LITERAL ? &operand->scalar : lanes_of(context, operand, operand->type);
    }
    const Scalar *lanes = fold_formula(context->arena, call, operands);
    if (call->type->kind == TYPE_RECORD) return new_vector(context, call->type, call->span, lanes);
    return with_traits_of(call->operands, new_literal(context, call->type, call->span, lanes[0]));
}

static Expr *fold_mathematics(Context *context, const Expr *call) {
    if (has_formula(call->builtin)) return fold_by_formula(context, call);
    Scalar *operands = NEW_ARRAY(context->arena, Scalar, call->operands.count);
    for (int i = 0; i < call->operands.count; i++) operands[i] = call->operands.items[i]->scalar;
    Scalar result = scalar_builtin(call->builtin, call->type, operands, call->operands.count);
    return with_traits_of(call->operands, new_literal(context, call->type, call->span, result));
}

static bool compare(Operator op, const Expr *left, const Expr *right) {
    return scalar_compare(op, left->type, left->scalar, right->scalar);
}

static bool sequence_has(Context *context, const Expr *sequence, const Expr *value) {
    for (int i = 0; i < length_of(sequence); i++)
        if (compare(OP_EQUAL, value, item_of(context, sequence, i))) return true;
    return false;
}

static bool sequences_overlap(Context *context, const Expr *one, const Expr *other) {
    for (int i = 0; i < length_of(one); i++)
        if (sequence_has(context, other, item_of(context, one, i))) return true;
    return false;
}

static bool any_is(bool truth, ExprList operands) {
    FOR_EACH(Expr *, operand, operands) {
        if (((*operand)->scalar.bits != 0) == truth) return true;
    }
    return false;
}

static Expr *new_truth(Context *context, const Expr *test, bool truth) {
    return new_literal(context, test->type, test->span, (Scalar){.bits = truth});
}

// `in` of a list, or `overlaps`. One of lines, or one that would be slow, is left to run time.
static Expr *fold_search(Context *context, Expr *search) {
    const Expr *sought = search->operands.items[0];
    const Expr *sequence = search->operands.items[1];
    if (element_type(sequence->type)->kind == TYPE_RECORD) return search;
    if (search->kind == EXPR_IN_ARRAY) return new_truth(context, search, sequence_has(context, sequence, sought));
    if ((int64_t)length_of(sought) * length_of(sequence) > MOST_FOLDED_PAIRS) return search;
    return new_truth(context, search, sequences_overlap(context, sought, sequence));
}

static const Expr *chosen_value(ExprList operands) {
    for (int i = 0; i + 1 < operands.count; i += 2)
        if (operands.items[i]->scalar.bits) return operands.items[i + 1];
    return LAST(operands);
}

// Of the operands of a choice whose conditions are constant.
static bool is_never_evaluated(const Expr *expr, int index) {
    Expr *const *operands = expr->operands.items;
    if (expr->kind == EXPR_CONDITIONAL)
        return operands[index] != chosen_value(expr->operands) && (index % 2 || index == expr->operands.count - 1);
    if (expr->kind != EXPR_AND && expr->kind != EXPR_OR) return false;
    return any_is(expr->kind == EXPR_OR, (ExprList){expr->operands.items, index, index});
}

static bool has_constant_operands(const Expr *expr) {
    FOR_EACH(Expr *, operand, expr->operands) {
        if (!(*operand)->is_constant || (*operand)->type->kind == TYPE_ERROR) return false;
    }
    return true;
}

static Expr *evaluate(Context *context, Expr *expr) {
    Expr *const *operands = expr->operands.items;
    Span span = expr->span;
    switch (expr->kind) {
    case EXPR_LITERAL:
    case EXPR_RECORD:
    case EXPR_ARRAY:
        if (expr->kind == EXPR_ARRAY && expr->slots) return fold_table(context, expr);
        expr->is_constant = true;
        return with_traits_of(expr->operands, expr);
    case EXPR_FIELD: return copy_constant(context, field_of(context, operands[0], expr->field), span);
    case EXPR_INDEX:
        if (operands[1]->scalar.bits >= (uint64_t)length_of(operands[0])) return expr;
        return copy_constant(context, item_of(context, operands[0], (int)operands[1]->scalar.bits), span);
    case EXPR_UNARY: return fold_unary(context, expr);
    case EXPR_CONVERT: return fold_conversion(context, expr);
    case EXPR_ARITHMETIC: return fold_arithmetic(context, expr);
    case EXPR_COMPARE: return new_truth(context, expr, compare(expr->op, operands[0], operands[1]));
    case EXPR_IN_CONSTANTS: return new_truth(context, expr, constant_list_has(expr->list, operands[0]->scalar));
    case EXPR_IN_ARRAY: return fold_search(context, expr);
    case EXPR_IN_RANGE:
        return new_truth(context, expr,
                         compare(OP_LESS_EQUAL, operands[1], operands[0]) &&
                             compare(expr->op, operands[0], operands[2]));
    case EXPR_AND: return new_truth(context, expr, !any_is(false, expr->operands));
    case EXPR_OR: return new_truth(context, expr, any_is(true, expr->operands));
    case EXPR_FALLBACK: return copy_at(context, operands[0], span);
    case EXPR_CONDITIONAL: return copy_at(context, chosen_value(expr->operands), span);
    case EXPR_BUILTIN:
        if (expr->builtin == BUILTIN_OVERLAPS) return fold_search(context, expr);
        return is_mathematics(expr) ? fold_mathematics(context, expr) : expr;
    default: return expr; // left to run time
    }
}

Expr *fold(Context *context, Expr *expr) {
    if (expr->type->kind == TYPE_ERROR || !has_constant_operands(expr)) return expr;
    Expr *result = evaluate(context, expr);
    if (expr->kind == EXPR_IN_CONSTANTS && expr->list->flawed.count)
        set_flaw(result, flaw_of(expr->list->flawed.items[0]));
    for (int i = 0; result->is_constant && i < expr->operands.count; i++) {
        const Expr *flaw = flaw_of(expr->operands.items[i]);
        if (!flaw || is_never_evaluated(expr, i)) continue;
        set_flaw(result, flaw);
        break;
    }
    return result;
}
