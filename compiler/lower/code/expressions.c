// Sorts expressions by kind, and lowers those that read or build data.
#include "lower/code.h"

enum { MOST_INLINE_FIELDS = 8 };

Value lower_required(Builder *b, const Expr *expr) { return require_present(b, lower_expr(b, expr), expr->span); }

Value *lower_operands(Builder *b, ExprList operands) {
    int last_disturbing = operands.count - 1;
    while (last_disturbing > 0 && !can_disturb(operands.items[last_disturbing]->effects)) last_disturbing--;
    Value *values = NEW_ARRAY(b->arena, Value, operands.count);
    for (int i = 0; i < operands.count; i++) {
        values[i] = lower_expr(b, operands.items[i]);
        if (i < last_disturbing && !values[i].is_stable) values[i] = spill(b, values[i], "operand");
    }
    return values;
}

// Only a statement can assign to a local, so it is stable within any expression, unless a list in it is changed.
static Value lower_local(Builder *b, const Expr *expr) {
    Value value = stable_value(local_expr(b, expr->local));
    value.is_stable = !expr->local->changes_in_expressions;
    if (!expr->is_proved) value.present = local_presence(b, expr->local);
    return value;
}

static Value part_of(Value whole, IrExpr *part) { return (Value){part->type, part, whole.present, whole.is_stable}; }

static Value lower_field(Builder *b, const Expr *expr) {
    Value record = lower_expr(b, expr->operands.items[0]);
    return part_of(record, ir_field(b->arena, record.expr, expr->field));
}

static bool is_surely_in_range(const Expr *element) {
    const Expr *index = element->operands.items[1];
    return index->is_constant && index->scalar.bits < (uint64_t)element->operands.items[0]->type->length;
}

IrExpr *fault_unless_below(Builder *b, IrExpr *index, IrExpr *length, Span span) {
    bool is_unsigned = index->type->kind == TYPE_U64;
    return ir_intrinsic(b->arena, is_unsigned ? INTRINSIC_CHECK_UNSIGNED_INDEX : INTRINSIC_CHECK_INDEX,
                        OPERANDS(is_unsigned ? index : ir_convert(b->arena, index, basic_type(TYPE_I64)), length,
                                 position_of(b, span)));
}

IrExpr *index_check(Builder *b, const Expr *expr, IrExpr *sequence, IrExpr *index) {
    const Type *wide = basic_type(TYPE_U64);
    if (is_surely_in_range(expr)) return NULL;
    if (!b->in_criterion) return fault_unless_below(b, index, length_of(b, sequence), expr->span);
    return ir_compare(b->arena, ir_convert(b->arena, index, wide), OP_LESS,
                      ir_convert(b->arena, length_of(b, sequence), wide));
}

// Out of range, an element is missing in a criterion. In a body it is a fault, and reads as its type's default:
//
//     a[i]        let in_range = check_index(i, 4, "game.tenet:3:9")
//                 select(in_range, a[i], 0)
static Value lower_index(Builder *b, const Expr *expr) {
    // The array is a place: it is read after its index is evaluated, and not copied.
    Value array = lower_expr(b, expr->operands.items[0]);
    Value index = lower_expr(b, expr->operands.items[1]);
    if (!expr->operands.items[1]->is_constant && expr->operands.items[1]->kind != EXPR_LOCAL)
        index = spill(b, index, "index");
    Value element = part_of(array, element_at(b, array.expr, index.expr));
    element.present = ir_both(b->arena, array.present, index.present);
    if (is_surely_in_range(expr)) return element;

    IrExpr *check = ir_both(b->arena, element.present, index_check(b, expr, array.expr, index.expr));
    if (b->in_criterion) {
        element.present = check;
        return element;
    }
    IrExpr *in_range = declare(b, "in_range", check->type, check).expr;
    element.expr = ir_select(b->arena, in_range, element.expr, default_of(b, expr->type).expr);
    return element;
}

Value lower_fields_into(Builder *b, Value record, const Expr *expr) {
    Value *fields = NEW_ARRAY(b->arena, Value, expr->operands.count + 1);
    for (int i = 0; i < expr->operands.count; i++) {
        fields[i] = lower_expr(b, expr->operands.items[i]);
        const Field *field = expr->type->record->fields.items[expr->slots[i]];
        assign_if_present(b, ir_field(b->arena, record.expr, field), fields[i]);
    }
    fields[expr->operands.count] = record;
    record.present = all_present(b, fields, expr->operands.count + 1);
    return record;
}

static bool is_made_in_one_step(const Record *record) {
    FOR_EACH(Field *, field, record->fields)
        if ((*field)->type->kind == TYPE_ARRAY) return false;
    return record->fields.count && record->fields.count <= MOST_INLINE_FIELDS;
}

static Value lower_record(Builder *b, const Expr *expr) {
    const Record *record = expr->type->record;
    if (record->form == FORM_LINE) return lower_line_literal(b, expr);
    if (!is_made_in_one_step(record))
        return lower_fields_into(b, declare(b, "record", expr->type, default_of(b, expr->type).expr), expr);
    IrExpr *fields[MOST_INLINE_FIELDS] = {0};
    Value *values = lower_operands(b, expr->operands);
    for (int i = 0; i < expr->operands.count; i++) fields[expr->slots[i]] = values[i].expr;
    FOR_EACH(Field *, field, record->fields)
        if (!fields[(*field)->index])
            fields[(*field)->index] = ir_constant(b->arena, (*field)->type, (*field)->initial);
    IrExpr *made = ir_node(b->arena, IR_RECORD, expr->type, record->fields.count, fields);
    return derived_value(b, made, values, expr->operands.count);
}

static Value lower_array(Builder *b, const Expr *expr) {
    if (!expr->operands.count) return default_of(b, expr->type);
    Value array = declare(b, "array", expr->type, expr->slots ? default_of(b, expr->type).expr : NULL);
    Value *elements = NEW_ARRAY(b->arena, Value, expr->operands.count);
    for (int i = 0; i < expr->operands.count; i++) {
        elements[i] = lower_expr(b, expr->operands.items[i]);
        assign_if_present(
            b, ir_element(b->arena, array.expr, ir_integer(b->arena, TYPE_I32, expr->slots ? expr->slots[i] : i)),
            elements[i]);
    }
    array.present = all_present(b, elements, expr->operands.count);
    return array;
}

Value lower_expr(Builder *b, const Expr *expr) {
    const Value *evaluated = map_get(&b->evaluated, expr);
    if (evaluated) return *evaluated;
    if (expr->is_constant) {
        add_strings(b->lowering, expr);
        return stable_value(ir_constant(b->arena, expr->type, expr));
    }
    switch (expr->kind) {
    case EXPR_ANY: // its query lowers it
    case EXPR_ERROR:
    case EXPR_LITERAL: break;
    case EXPR_LOCAL: return lower_local(b, expr);
    case EXPR_SINGLETON: return volatile_value(ir_node(b->arena, IR_SINGLETON, expr->type, 0, NULL), NULL);
    case EXPR_COMPONENT: return component_of(b, expr, lower_expr(b, expr->operands.items[0]));
    case EXPR_LINK: return link_between(b, expr, lower_operands(b, expr->operands));
    case EXPR_FIELD: return lower_field(b, expr);
    case EXPR_INDEX: return lower_index(b, expr);
    case EXPR_RECORD: return lower_record(b, expr);
    case EXPR_ARRAY: return lower_array(b, expr);
    case EXPR_UNARY: return lower_unary(b, expr);
    case EXPR_CONVERT: return convert_value(b, lower_expr(b, expr->operands.items[0]), expr->type);
    case EXPR_ARITHMETIC: return lower_arithmetic(b, expr);
    case EXPR_COMPARE: return lower_comparison(b, expr);
    case EXPR_IN_LIST:
    case EXPR_IN_CONSTANTS:
    case EXPR_IN_ARRAY:
    case EXPR_IN_RANGE: return lower_membership(b, expr);
    case EXPR_AND:
    case EXPR_OR: return lower_logic(b, expr);
    case EXPR_FALLBACK: return lower_fallback(b, expr);
    case EXPR_CONDITIONAL: return lower_conditional(b, expr);
    case EXPR_PICK: return lower_pick(b, expr);
    case EXPR_HAS: return lower_has(b, expr);
    case EXPR_COUNT: return lower_count(b, expr, INT32_MAX);
    case EXPR_FIRST: return lower_first(b, expr);
    case EXPR_CALL: return lower_call(b, expr);
    case EXPR_BUILTIN: return lower_builtin(b, expr);
    case EXPR_SPAWN: return lower_spawn(b, expr);
    case EXPR_REMOVE:
    case EXPR_ENABLE_RULE:
    case EXPR_RESET:
    case EXPR_ENABLE_SYSTEM: return lower_command(b, expr);
    case EXPR_MATCH: return lower_match(b, expr, false);
    case EXPR_SCORE: return lower_score(b, expr);
    case EXPR_TOP: return lower_top(b, expr);
    case EXPR_RUN: return lower_run(b, expr, false);
    case EXPR_HISTORY: return lower_history(b, expr);
    case EXPR_SEND: return lower_send(b, expr, false);
    case EXPR_UNPOST: return lower_unpost(b, expr);
    case EXPR_POST: return lower_post(b, expr);
    case EXPR_CRITERION: return lower_named_criterion(b, expr);
    case EXPR_ROLL: return lower_roll(b, expr);
    }
    return default_of(b, expr->type);
}
