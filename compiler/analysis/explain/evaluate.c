#include "analysis/explain/evaluate.h"

#include <string.h>

#include "sema/builtins.h"
#include "sema/constant_lists.h"
#include "sema/fold_scalar.h"

static Reading known(const Type *type, Scalar scalar) { return (Reading){.type = type, .scalar = scalar}; }

static Reading unknown(ReadingKind kind, const Type *type) { return (Reading){.kind = kind, .type = type}; }

// That of a value made from two others. One missing side decides it, whatever the other is.
static ReadingKind combined(ReadingKind a, ReadingKind b) { return a == READING_MISSING || b == READING_KNOWN ? a : b; }

static Reading operand(Evaluator *evaluator, const Expr *expr, int index) {
    return evaluate(evaluator, expr->operands.items[index]);
}

// ---- Tests ----

static Truth truth_of(ReadingKind kind, bool holds) {
    if (kind == READING_UNDECIDED) return TRUTH_UNDECIDED;
    return kind == READING_KNOWN && holds ? TRUTH_TRUE : TRUTH_FALSE;
}

static Truth negation(Truth truth) {
    if (truth == TRUTH_UNDECIDED) return truth;
    return truth == TRUTH_TRUE ? TRUTH_FALSE : TRUTH_TRUE;
}

static Truth either(Truth a, Truth b) { return a == TRUTH_TRUE || b == TRUTH_FALSE ? a : b; }

static Truth both(Truth a, Truth b) { return a == TRUTH_FALSE || b == TRUTH_TRUE ? a : b; }

static Truth compare(Reading left, Operator op, Reading right) {
    ReadingKind kind = combined(left.kind, right.kind);
    if (kind != READING_KNOWN) return truth_of(kind, false);
    if (left.type->kind == TYPE_STRING)
        return truth_of(kind, (strcmp(left.scalar.text, right.scalar.text) == 0) == (op == OP_EQUAL));
    return truth_of(kind, scalar_compare(op, left.type, left.scalar, right.scalar));
}

static Truth is_in_list(Evaluator *evaluator, const Expr *expr) {
    Reading value = operand(evaluator, expr, 0);
    Truth found = TRUTH_FALSE;
    for (int i = 1; i < expr->operands.count && found != TRUTH_TRUE; i++)
        found = either(found, compare(value, OP_EQUAL, operand(evaluator, expr, i)));
    return found;
}

static Truth is_in_constants(Evaluator *evaluator, const Expr *expr) {
    Reading value = operand(evaluator, expr, 0);
    return truth_of(value.kind, value.kind == READING_KNOWN && constant_list_has(expr->list, value.scalar));
}

static Truth is_in_array(Evaluator *evaluator, const Expr *expr) {
    Reading value = operand(evaluator, expr, 0);
    Reading array = operand(evaluator, expr, 1);
    if (array.kind != READING_KNOWN) return truth_of(combined(value.kind, array.kind), false);
    Truth found = TRUTH_FALSE;
    for (int i = 0; i < array.type->length && found != TRUTH_TRUE; i++)
        found = either(found, compare(value, OP_EQUAL, read_part(evaluator->situation, array, i)));
    return found;
}

static Truth is_in_range(Evaluator *evaluator, const Expr *expr) {
    Reading value = operand(evaluator, expr, 0);
    Truth is_above = compare(value, OP_GREATER_EQUAL, operand(evaluator, expr, 1));
    return both(is_above, compare(value, expr->op, operand(evaluator, expr, 2)));
}

static Truth has(Evaluator *evaluator, const Expr *expr) {
    Situation *situation = evaluator->situation;
    Reading entity = operand(evaluator, expr, 0);
    if (expr->search.subject) {
        Reading *subject = NEW(situation->arena, Reading);
        *subject = entity;
        map_put(situation->arena, &evaluator->subjects, expr->search.subject, subject);
    }
    return truth_of(entity.kind, entity_passes(situation, entity.scalar, expr->search.filter));
}

static Truth all_hold(Evaluator *evaluator, ExprList conditions) {
    Truth all = TRUTH_TRUE;
    for (int i = 0; i < conditions.count && all != TRUTH_FALSE; i++)
        all = both(all, evaluate_truth(evaluator, conditions.items[i]));
    return all;
}

static Truth any_holds(Evaluator *evaluator, ExprList conditions) {
    Truth any = TRUTH_FALSE;
    for (int i = 0; i < conditions.count && any != TRUTH_TRUE; i++)
        any = either(any, evaluate_truth(evaluator, conditions.items[i]));
    return any;
}

Truth evaluate_truth(Evaluator *evaluator, const Expr *condition) {
    switch (condition->kind) {
    case EXPR_COMPARE: {
        Reading left = operand(evaluator, condition, 0);
        return compare(left, condition->op, operand(evaluator, condition, 1));
    }
    case EXPR_IN_LIST: return is_in_list(evaluator, condition);
    case EXPR_IN_CONSTANTS: return is_in_constants(evaluator, condition);
    case EXPR_IN_ARRAY: return is_in_array(evaluator, condition);
    case EXPR_IN_RANGE: return is_in_range(evaluator, condition);
    case EXPR_AND: return all_hold(evaluator, condition->operands);
    case EXPR_OR: return any_holds(evaluator, condition->operands);
    case EXPR_HAS: return has(evaluator, condition);
    case EXPR_CRITERION: return evaluator->named[condition->criterion->index];
    case EXPR_UNARY: return negation(evaluate_truth(evaluator, condition->operands.items[0]));
    default: {
        Reading value = evaluate(evaluator, condition);
        return truth_of(value.kind, value.scalar.bits != 0);
    }
    }
}

// A test is never missing.
static Reading test_as_value(Evaluator *evaluator, const Expr *test) {
    Truth truth = evaluate_truth(evaluator, test);
    if (truth == TRUTH_UNDECIDED) return unknown(READING_UNDECIDED, test->type);
    return known(test->type, (Scalar){.bits = truth == TRUTH_TRUE});
}

// ---- Data ----

static Reading read_local(Evaluator *evaluator, const Local *local) {
    if (local->kind == LOCAL_FACT) return read_parameter(evaluator->situation, local);
    const Reading *subject = map_get(&evaluator->subjects, local);
    return subject ? *subject : unknown(READING_UNDECIDED, local->type);
}

static Reading read_element(Evaluator *evaluator, const Expr *expr) {
    Reading array = operand(evaluator, expr, 0);
    Reading index = operand(evaluator, expr, 1);
    if (index.kind == READING_KNOWN && index.scalar.bits >= (uint64_t)array.type->length) index.kind = READING_MISSING;
    ReadingKind kind = combined(array.kind, index.kind);
    if (kind != READING_KNOWN) return unknown(kind, expr->type);
    return read_part(evaluator->situation, array, (int)index.scalar.bits);
}

static Reading build_compound(Evaluator *evaluator, const Expr *expr) {
    if (expr->is_constant) return read_constant(expr->type, expr);
    Place *compound = new_compound(evaluator->situation, expr->type);
    ReadingKind kind = READING_KNOWN;
    for (int i = 0; i < expr->operands.count; i++) {
        Reading part = operand(evaluator, expr, i);
        kind = combined(kind, part.kind);
        if (kind == READING_KNOWN)
            put_part(evaluator->situation, compound, expr->kind == EXPR_RECORD ? expr->slots[i] : i, part);
    }
    return kind == READING_KNOWN ? read_place(evaluator->situation, compound) : unknown(kind, expr->type);
}

// ---- Arithmetic ----

// A number stands for a vector that repeats it.
static Scalar lane_of(Evaluator *evaluator, Reading value, const Field *field) {
    if (value.type->kind == TYPE_RECORD) return read_part(evaluator->situation, value, field->index).scalar;
    return scalar_convert(value.scalar, value.type, field->type);
}

// A unary operator has no `right`.
static Reading apply_to_vector(Evaluator *evaluator, Link link, Reading left, const Reading *right) {
    Place *vector = new_compound(evaluator->situation, link.type);
    FOR_EACH(Field *, entry, link.type->record->fields) {
        const Field *field = *entry;
        Scalar lane = lane_of(evaluator, left, field);
        lane = right ? scalar_arithmetic(link.op, field->type, lane, lane_of(evaluator, *right, field))
                     : scalar_unary(link.op, field->type, lane);
        put_part(evaluator->situation, vector, field->index, known(field->type, lane));
    }
    return read_place(evaluator->situation, vector);
}

static Reading apply_unary(Evaluator *evaluator, const Expr *expr) {
    if (expr->op == OP_NOT) return test_as_value(evaluator, expr);
    Reading value = operand(evaluator, expr, 0);
    if (value.kind != READING_KNOWN) return value;
    if (expr->type->kind == TYPE_RECORD)
        return apply_to_vector(evaluator, (Link){.op = expr->op, .type = expr->type}, value, NULL);
    return known(expr->type, scalar_unary(expr->op, expr->type, value.scalar));
}

static Reading apply_link(Evaluator *evaluator, Link link, Reading left, Reading right) {
    ReadingKind kind = combined(left.kind, right.kind);
    if (kind != READING_KNOWN) return unknown(kind, link.type);
    if (link.type->kind == TYPE_RECORD) return apply_to_vector(evaluator, link, left, &right);
    Scalar converted = scalar_convert(left.scalar, left.type, link.type);
    return known(link.type, scalar_arithmetic(link.op, link.type, converted, right.scalar));
}

static Reading apply_chain(Evaluator *evaluator, const Expr *expr) {
    Reading total = operand(evaluator, expr, 0);
    for (int i = 1; i < expr->operands.count; i++)
        total = apply_link(evaluator, expr->links[i - 1], total, operand(evaluator, expr, i));
    return total;
}

static Reading apply_mathematics(Evaluator *evaluator, const Expr *call) {
    Scalar *arguments = NEW_ARRAY(evaluator->situation->arena, Scalar, call->operands.count);
    ReadingKind kind = READING_KNOWN;
    for (int i = 0; i < call->operands.count; i++) {
        Reading argument = operand(evaluator, call, i);
        kind = combined(kind, argument.kind);
        arguments[i] = argument.scalar;
    }
    if (kind != READING_KNOWN) return unknown(kind, call->type);
    return known(call->type, scalar_builtin(call->builtin, call->type, arguments, call->operands.count));
}

// ---- Choices and calls ----

static Reading first_present(Evaluator *evaluator, const Expr *expr) {
    Reading value = operand(evaluator, expr, 0);
    for (int i = 1; i < expr->operands.count && value.kind == READING_MISSING; i++) value = operand(evaluator, expr, i);
    return value;
}

static Reading chosen_value(Evaluator *evaluator, const Expr *expr) {
    for (int i = 0; i + 1 < expr->operands.count; i += 2) {
        Truth truth = evaluate_truth(evaluator, expr->operands.items[i]);
        if (truth == TRUTH_UNDECIDED) return unknown(READING_UNDECIDED, expr->type);
        if (truth == TRUTH_TRUE) return operand(evaluator, expr, i + 1);
    }
    return evaluate(evaluator, LAST(expr->operands));
}

static const Local *parameter_for(const Expr *call, int index) {
    if (call->kind == EXPR_CALL) return call->function->parameters.items[call->slots[index]];
    return call->kind == EXPR_SCORE ? call->ruleset->facts.items[call->slots[index]] : NULL;
}

// It need not run to be missing: an argument that is missing, or that fails its filter, sees to that.
static Reading left_undecided(Evaluator *evaluator, const Expr *call) {
    for (int i = 0; i < call->operands.count; i++) {
        Reading argument = operand(evaluator, call, i);
        const Local *parameter = parameter_for(call, i);
        bool is_lacking = argument.kind == READING_MISSING && !(parameter && parameter->is_optional);
        bool is_refused = argument.kind == READING_KNOWN && parameter && parameter->filter &&
                          !entity_passes(evaluator->situation, argument.scalar, parameter->filter);
        if (is_lacking || is_refused) return unknown(READING_MISSING, call->type);
    }
    return unknown(READING_UNDECIDED, call->type);
}

static Reading call_builtin(Evaluator *evaluator, const Expr *call) {
    const Situation *situation = evaluator->situation;
    if (is_mathematics(call)) return apply_mathematics(evaluator, call);
    if (call->builtin == BUILTIN_NOW) return read_place(situation, &situation->now);
    if (call->builtin == BUILTIN_DT) return read_place(situation, &situation->dt);
    if (call->builtin != BUILTIN_ALIVE) return left_undecided(evaluator, call);
    Reading entity = operand(evaluator, call, 0);
    if (entity.kind != READING_KNOWN) return unknown(entity.kind, call->type);
    return known(call->type, (Scalar){.bits = entity_is_alive(situation, entity.scalar)});
}

// A component, a field or a conversion.
static Reading derive(Evaluator *evaluator, const Expr *expr) {
    Reading from = operand(evaluator, expr, 0);
    if (from.kind != READING_KNOWN) return unknown(from.kind, expr->type);
    if (expr->kind == EXPR_COMPONENT) return read_component(evaluator->situation, from.scalar, expr->type->record);
    if (expr->kind == EXPR_FIELD) return read_part(evaluator->situation, from, expr->field->index);
    return known(expr->type, scalar_convert(from.scalar, from.type, expr->type));
}

Reading evaluate(Evaluator *evaluator, const Expr *expr) {
    switch (expr->kind) {
    case EXPR_LITERAL: return known(expr->type, expr->scalar);
    case EXPR_LOCAL: return read_local(evaluator, expr->local);
    case EXPR_SINGLETON: return read_singleton(evaluator->situation, expr->type->record);
    case EXPR_COMPONENT:
    case EXPR_FIELD:
    case EXPR_CONVERT: return derive(evaluator, expr);
    case EXPR_INDEX: return read_element(evaluator, expr);
    case EXPR_RECORD:
    case EXPR_ARRAY: return build_compound(evaluator, expr);
    case EXPR_UNARY: return apply_unary(evaluator, expr);
    case EXPR_ARITHMETIC: return apply_chain(evaluator, expr);
    case ANY_COMPARISON:
    case EXPR_AND:
    case EXPR_OR:
    case EXPR_HAS:
    case EXPR_CRITERION: return test_as_value(evaluator, expr);
    case EXPR_FALLBACK: return first_present(evaluator, expr);
    case EXPR_CONDITIONAL: return chosen_value(evaluator, expr);
    case EXPR_BUILTIN: return call_builtin(evaluator, expr);
    case EXPR_ERROR:
    case EXPR_PICK:
    case EXPR_COUNT:
    case EXPR_FIRST:
    case EXPR_CALL:
    case EXPR_MATCH:
    case EXPR_SCORE:
    case EXPR_SEND:
    case EXPR_ROLL:
    case ANY_COMMAND: break;
    }
    return left_undecided(evaluator, expr);
}
