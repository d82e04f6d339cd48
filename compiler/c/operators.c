// Arithmetic, conversions and comparisons.
#include "c/expr.h"
#include "c/literals.h"
#include "c/names.h"
#include "sema/constant_lists.h"

enum { MOST_INLINE_CANDIDATES = 8 };

// The runtime's function for what C leaves undefined, or NULL where C's operator is right.
static const char *helper_for(Operator op, const Type *type) {
    if (op == OP_REMAINDER) return "rem";
    if (!type_is_integer(type)) return NULL;
    switch (op) {
    case OP_ADD: return "add";
    case OP_SUBTRACT: return "sub";
    case OP_MULTIPLY: return "mul";
    case OP_DIVIDE: return "div";
    case OP_SHIFT_LEFT: return "shl";
    case OP_SHIFT_RIGHT: return "shr";
    case OP_NEGATE: return "neg";
    case OP_COMPLEMENT: return "not";
    default: return NULL;
    }
}

// A unary operator has no `left`.
static const char *scalar_operation(Emitter *emitter, Operator op, const Type *type, const char *left,
                                    const char *right) {
    const char *helper = helper_for(op, type);
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) right = format(emitter, "(uint64_t)%s", right);
    if (helper && !left) return format(emitter, "tn_%s_%s(%s)", helper, type->name, bare(emitter, right));
    if (helper)
        return format(emitter, "tn_%s_%s(%s, %s)", helper, type->name, bare(emitter, left), bare(emitter, right));
    if (!left) return format(emitter, "(%s%s)", operator_spelling(op), right);
    const char *text = format(emitter, "(%s %s %s)", left, operator_spelling(op), right);
    return type->size < 4 ? format(emitter, "(%s)%s", c_type(emitter, type), text) : text;
}

static const char *lane_of(Routine *routine, Value value, const Field *field) {
    return value.text && value.type->kind == TYPE_RECORD ? member_of(routine, value, field->declared.name) : value.text;
}

Value emit_operation(Routine *routine, Operator op, const Type *type, Value left, Value right) {
    Emitter *emitter = routine->emitter;
    if (type->kind != TYPE_RECORD)
        return derived_value(routine, type, scalar_operation(emitter, op, type, left.text, right.text),
                             (Value[]){left, right}, 2);
    if (left.text) left = named(routine, left, "left");
    right = named(routine, right, "right");
    StringList lanes = {0};
    FOR_EACH(Field *, field, type->record->stored) {
        const char *lane = scalar_operation(emitter, op, (*field)->type, lane_of(routine, left, *field),
                                            lane_of(routine, right, *field));
        PUSH(routine->arena, lanes, bare(emitter, lane));
    }
    return derived_value(routine, type, format(emitter, "(%s){%s}", c_type(emitter, type), join(emitter, lanes, ", ")),
                         (Value[]){left, right}, 2);
}

Value emit_unary(Routine *routine, const Expr *expr) {
    Value operand = emit_expr(routine, expr->operands.items[0]);
    if (expr->op != OP_NOT) return emit_operation(routine, expr->op, expr->type, (Value){.is_stable = true}, operand);
    operand = as_truth(routine, operand);
    return derived_value(routine, expr->type, negated(routine, operand.text), &operand, 1);
}

Value emit_conversion(Routine *routine, Value value, const Type *type) {
    Emitter *emitter = routine->emitter;
    if (value.type == type) return value;
    const char *text = value.text;
    if (type->kind == TYPE_ENUM)
        text = format(emitter, "tn_to_enum((uint64_t)%s, %d)", text, type->enumeration->values.count);
    if (type_is_float(value.type) && type_is_integer(type))
        text = format(emitter, "tn_saturate_%s(%s)", type->name, bare(emitter, text));
    else
        text = format(emitter, "(%s)%s", c_type(emitter, type), text);
    return derived_value(routine, type, text, &value, 1);
}

Value emit_arithmetic(Routine *routine, const Expr *expr) {
    Value total = emit_expr(routine, expr->operands.items[0]);
    for (int i = 1; i < expr->operands.count; i++) {
        Link link = expr->links[i - 1];
        bool scales_vector = link.type->kind == TYPE_RECORD && total.type->kind != TYPE_RECORD;
        total = emit_conversion(routine, total, scales_vector ? vector_element(link.type) : link.type);
        if (!total.is_stable && can_disturb(expr->operands.items[i]->effects)) total = spill(routine, total, "operand");
        total = emit_operation(routine, link.op, link.type, total, emit_expr(routine, expr->operands.items[i]));
    }
    return total;
}

static const char *comparison(Routine *routine, const char *left, Operator op, const char *right) {
    // C compilers suspect `!a == b` of being a mistake.
    return format(routine->emitter, left[0] == '!' ? "((%s) %s %s)" : "(%s %s %s)", left, operator_spelling(op), right);
}

Value emit_comparison(Routine *routine, const Expr *expr) {
    Value *sides = emit_operands(routine, expr->operands);
    // Counting may stop just past the constant that the count is compared with.
    for (int i = 0; i < 2; i++) {
        const Expr *other = expr->operands.items[1 - i];
        if (expr->operands.items[i]->kind == EXPR_COUNT && other->is_constant && other->scalar.bits < INT32_MAX &&
            !map_get(&routine->evaluated, expr->operands.items[i]))
            sides[i] = emit_count(routine, expr->operands.items[i], (int32_t)other->scalar.bits + 1);
    }
    const char *text = comparison(routine, sides[0].text, expr->op, sides[1].text);
    return as_truth(routine, derived_value(routine, expr->type, text, sides, 2));
}

static Value in_list(Routine *routine, Value *values, int count) {
    const Type *truth = basic_type(TYPE_BOOL);
    Value any = stable_value(routine, truth, "false");
    for (int first = 1; first < count; first += MOST_INLINE_CANDIDATES) {
        StringList tests = {0};
        if (first > 1) PUSH(routine->arena, tests, spill(routine, any, "found").text);
        for (int i = first; i < count && i < first + MOST_INLINE_CANDIDATES; i++) {
            const char *test = comparison(routine, values[0].text, OP_EQUAL, values[i].text);
            if (values[i].present)
                PUSH(routine->arena, tests, both(routine, values[i].present, test));
            else
                PUSH(routine->arena, tests, bare(routine->emitter, test));
        }
        any.text = format(routine->emitter, "(%s)", join(routine->emitter, tests, " || "));
        any.present = values[0].present;
    }
    // In a criterion a missing candidate merely equals nothing.
    Value result = derived_value(routine, truth, any.text, values, routine->in_criterion ? 1 : count);
    result.is_stable = false;
    return result;
}

static Value compare_with_constants(Routine *routine, Value value, ExprList constants) {
    Value *values = NEW_ARRAY(routine->arena, Value, constants.count + 1);
    values[0] = value;
    for (int i = 0; i < constants.count; i++) values[i + 1] = emit_expr(routine, constants.items[i]);
    return in_list(routine, values, constants.count + 1);
}

void emit_list_search(Emitter *emitter, const ConstantList *list, const char *name) {
    const Type *type = list->values.items[0]->type;
    Routine *routine = routine_begin(emitter, "static bool %s(%s)", name, c_declare(emitter, type, "value"));
    add_line(emitter->arena, &emitter->declarations, "%s;", routine->signature);
    Value found = compare_with_constants(routine, stable_value(routine, type, "value"), list->values);
    line(routine, "return %s;", bare(emitter, found.text));
    routine_end(routine);
}

static Value in_constants(Routine *routine, Value value, const ConstantList *list) {
    if (list->values.count <= MOST_INLINE_CANDIDATES) return compare_with_constants(routine, value, list->values);
    const char *search = want(routine->emitter, (Wanted){WANTED_SEARCH, list->identity, "in_list"});
    return derived_value(routine, basic_type(TYPE_BOOL), format(routine->emitter, "%s(%s)", search, value.text), &value,
                         1);
}

static Value in_array(Routine *routine, const Value *values) {
    Value found = new_variable(routine, basic_type(TYPE_BOOL), "found", NULL);
    found.present = all_present(routine, values, 2);
    const char *i = fresh_name(routine, "i");
    open_if(routine, found.present);
    line(routine, "for (int %s = 0; %s < %d && !%s; %s++) {", i, i, values[1].type->length, found.text, i);
    line(routine, "%s = %s[%s] == %s;", found.text, values[1].text, i, values[0].text);
    line(routine, "}");
    close_if(routine, found.present);
    return found;
}

Value emit_membership(Routine *routine, const Expr *expr) {
    Value *values = emit_operands(routine, expr->operands);
    values[0] = named(routine, values[0], "value");
    if (expr->kind == EXPR_IN_LIST) return as_truth(routine, in_list(routine, values, expr->operands.count));
    if (expr->kind == EXPR_IN_CONSTANTS) return as_truth(routine, in_constants(routine, values[0], expr->list));
    if (expr->kind == EXPR_IN_ARRAY) return as_truth(routine, in_array(routine, values));
    const char *text = format(routine->emitter, "(%s >= %s && %s %s %s)", values[0].text, values[1].text,
                              values[0].text, operator_spelling(expr->op), values[2].text);
    return as_truth(routine, derived_value(routine, expr->type, text, values, 3));
}
