// Sorts expressions by kind, and writes those that read or build data.
#include "c/expr.h"

#include "c/code.h"
#include "c/literals.h"
#include "c/names.h"

enum { MOST_INLINE_FIELDS = 8 };

bool can_disturb(Effects effects) {
    return effects & (EFFECT_WRITES | EFFECT_RESHAPES | EFFECT_PRINTS | EFFECT_CALLS_HOST | EFFECT_FAULTS);
}

Value *emit_operands(Routine *routine, ExprList operands) {
    int last_disturbing = operands.count - 1;
    while (last_disturbing > 0 && !can_disturb(operands.items[last_disturbing]->effects)) last_disturbing--;
    Value *values = NEW_ARRAY(routine->arena, Value, operands.count);
    for (int i = 0; i < operands.count; i++) {
        values[i] = emit_expr(routine, operands.items[i]);
        if (i < last_disturbing && !values[i].is_stable) values[i] = spill(routine, values[i], "operand");
    }
    return values;
}

Value as_truth(Routine *routine, Value value) {
    if (!routine->in_criterion) return value;
    value.text = truth_of(routine, value);
    value.present = NULL;
    return value;
}

static Value emit_local(Routine *routine, const Expr *expr) {
    const Local *local = expr->local;
    const char *text = local_text(routine, local);
    if (local->kind == LOCAL_EVENT)
        return (Value){
            .type = expr->type, .text = format(routine->emitter, "(*%s)", text), .pointer = text, .is_stable = true};
    if (local->kind != LOCAL_FACT) return stable_value(routine, expr->type, text);
    Value fact = {.type = expr->type, .text = text, .is_stable = true};
    if (local->is_optional && !expr->is_proved)
        fact.present = format(routine->emitter, "q->has_%s", local->declared.name);
    return fact;
}

static Value emit_singleton(Routine *routine, const Expr *expr) {
    const char *pointer = format(routine->emitter, "TN_SINGLETON(%s, w)", c_type(routine->emitter, expr->type));
    return (Value){.type = expr->type, .text = format(routine->emitter, "(*%s)", pointer), .pointer = pointer};
}

static Value part_of(Value outer, const Type *type, const char *text) {
    return (Value){.type = type, .text = text, .present = outer.present, .is_stable = outer.is_stable};
}

const char *index_check(Routine *routine, const Expr *expr, const char *index) {
    Emitter *emitter = routine->emitter;
    int length = expr->operands.items[0]->type->length;
    const Expr *subscript = expr->operands.items[1];
    if (subscript->is_constant && subscript->scalar.bits < (uint64_t)length) return NULL;
    if (routine->in_criterion) return format(emitter, "((uint64_t)%s < %d)", index, length);
    return format(emitter, "tn_check_%sindex(w, %s, %d, %s)", subscript->type->kind == TYPE_U64 ? "unsigned_" : "",
                  bare(emitter, index), length, c_where(emitter, expr->span));
}

// In a body, an element that is out of range reads as its type's default.
static Value element_or_default(Routine *routine, Value element, const char *in_range) {
    Emitter *emitter = routine->emitter;
    const char *fallback = default_of(routine, element.type).text;
    if (element.type->kind < TYPE_RECORD) {
        element.text = format(emitter, "(%s ? %s : %s)", in_range, element.text, fallback);
        return element;
    }
    const char *name = fresh_name(routine, "element");
    declare(routine, name, "const void *%s = %s ? (const void *)&%s : &%s;", name, in_range, element.text, fallback);
    element.text = format(emitter, "(*(%s)%s)", c_declare_stored(emitter, element.type, "const(*)"), name);
    return element;
}

static Value emit_index(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    // The array is a place: it is read after its index is evaluated, and not copied.
    Value array = emit_expr(routine, expr->operands.items[0]);
    Value index = emit_expr(routine, expr->operands.items[1]);
    const char *check = index_check(routine, expr, index.text);
    if (check && expr->operands.items[1]->kind != EXPR_LOCAL) {
        index = spill(routine, index, "index");
        check = index_check(routine, expr, index.text);
    }
    Value element = part_of(array, expr->type, format(emitter, "%s[%s]", array.text, bare(emitter, index.text)));
    element.present = both(routine, array.present, index.present);
    if (!check) return element;

    check = both(routine, element.present, check);
    if (routine->in_criterion) {
        element.present = check;
        return element;
    }
    const char *in_range = new_variable(routine, basic_type(TYPE_BOOL), "in_range", bare(emitter, check)).text;
    return element_or_default(routine, element, in_range);
}

static bool is_written_inline(const Type *type) {
    if (type->kind != TYPE_RECORD || !type->record->fields.count || type->record->fields.count > MOST_INLINE_FIELDS)
        return false;
    FOR_EACH(Field *, field, type->record->fields)
        if ((*field)->type->kind == TYPE_ARRAY) return false;
    return true;
}

Value emit_fields_into(Routine *routine, Value record, const Expr *expr) {
    Value *fields = NEW_ARRAY(routine->arena, Value, expr->operands.count + 1);
    for (int i = 0; i < expr->operands.count; i++) {
        fields[i] = emit_expr(routine, expr->operands.items[i]);
        const Field *field = expr->type->record->fields.items[expr->slots[i]];
        store_if_present(routine, member_of(routine, record, field->declared.name), fields[i]);
    }
    fields[expr->operands.count] = record;
    record.present = all_present(routine, fields, expr->operands.count + 1);
    return record;
}

static Value emit_record(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    const Record *record = expr->type->record;
    if (!is_written_inline(expr->type)) {
        Value start = new_variable(routine, expr->type, "record", c_constant(emitter, expr->type, NULL));
        return emit_fields_into(routine, start, expr);
    }
    const char *written[MOST_INLINE_FIELDS] = {0};
    Value *values = emit_operands(routine, expr->operands);
    for (int i = 0; i < expr->operands.count; i++) written[expr->slots[i]] = values[i].text;
    StringList fields = {0};
    FOR_EACH(Field *, field, record->fields) {
        const char *text = written[(*field)->index];
        if (!text) text = c_constant(emitter, (*field)->type, (*field)->initial);
        PUSH(routine->arena, fields,
             format(emitter, ".%s = %s", c_member(emitter, (*field)->declared.name), bare(emitter, text)));
    }
    const char *literal = format(emitter, "(%s){%s}", c_type(emitter, expr->type), join(emitter, fields, ", "));
    return derived_value(routine, expr->type, literal, values, expr->operands.count);
}

static Value emit_array(Routine *routine, const Expr *expr) {
    if (!expr->operands.count) return default_of(routine, expr->type);
    Value array = new_variable(routine, expr->type, "array", NULL);
    Value *elements = NEW_ARRAY(routine->arena, Value, expr->operands.count);
    for (int i = 0; i < expr->operands.count; i++) {
        elements[i] = emit_expr(routine, expr->operands.items[i]);
        store_if_present(routine, format(routine->emitter, "%s[%d]", array.text, i), elements[i]);
    }
    array.present = all_present(routine, elements, expr->operands.count);
    return array;
}

Value emit_expr(Routine *routine, const Expr *expr) {
    const Value *evaluated = map_get(&routine->evaluated, expr);
    if (evaluated) return *evaluated;
    if (expr->is_constant && !is_written_inline(expr->type))
        return stable_value(routine, expr->type, c_constant(routine->emitter, expr->type, expr));

    switch (expr->kind) {
    case EXPR_ERROR:
    case EXPR_LITERAL: break;
    case EXPR_LOCAL: return emit_local(routine, expr);
    case EXPR_SINGLETON: return emit_singleton(routine, expr);
    case EXPR_COMPONENT: return component_of(routine, expr, emit_expr(routine, expr->operands.items[0]));
    case EXPR_FIELD: {
        Value record = emit_expr(routine, expr->operands.items[0]);
        return part_of(record, expr->type, member_of(routine, record, expr->field->declared.name));
    }
    case EXPR_INDEX: return emit_index(routine, expr);
    case EXPR_RECORD: return emit_record(routine, expr);
    case EXPR_ARRAY: return emit_array(routine, expr);
    case EXPR_UNARY: return emit_unary(routine, expr);
    case EXPR_CONVERT: return emit_conversion(routine, emit_expr(routine, expr->operands.items[0]), expr->type);
    case EXPR_ARITHMETIC: return emit_arithmetic(routine, expr);
    case EXPR_COMPARE: return emit_comparison(routine, expr);
    case EXPR_IN_LIST:
    case EXPR_IN_CONSTANTS:
    case EXPR_IN_ARRAY:
    case EXPR_IN_RANGE: return emit_membership(routine, expr);
    case EXPR_AND:
    case EXPR_OR: return emit_logic(routine, expr);
    case EXPR_FALLBACK: return emit_fallback(routine, expr);
    case EXPR_CONDITIONAL: return emit_conditional(routine, expr);
    case EXPR_PICK: return emit_pick(routine, expr);
    case EXPR_HAS: return emit_has(routine, expr);
    case EXPR_COUNT: return emit_count(routine, expr, INT32_MAX);
    case EXPR_FIRST: return emit_first(routine, expr);
    case EXPR_CALL: return emit_call(routine, expr);
    case EXPR_BUILTIN: return emit_builtin(routine, expr);
    case EXPR_SPAWN: return emit_spawn(routine, expr);
    case EXPR_REMOVE: {
        Value entity = emit_expr(routine, expr->operands.items[0]);
        const char *component = record_number(routine->emitter, expr->component);
        return emit_action(routine, expr, entity.present,
                           format(routine->emitter, "tn_remove(w, %s, %s);", whole(routine, entity), component));
    }
    case EXPR_MATCH: return emit_match(routine, expr, false);
    case EXPR_SCORE: return emit_score(routine, expr);
    case EXPR_ENABLE_RULE:
    case EXPR_RESET: return emit_rule_switch(routine, expr);
    case EXPR_ENABLE_SYSTEM: return emit_system_switch(routine, expr);
    case EXPR_SEND: return emit_sending(routine, expr, false);
    case EXPR_POST: return emit_posting(routine, expr);
    case EXPR_CRITERION: return emit_named_criterion(routine, expr);
    case EXPR_ROLL: return emit_roll(routine, expr);
    }
    return default_of(routine, expr->type);
}

const char *emit_criterion(Routine *routine, const Expr *condition) {
    bool was_in_criterion = routine->in_criterion;
    routine->in_criterion = true;
    const char *truth = truth_of(routine, emit_expr(routine, condition));
    routine->in_criterion = was_in_criterion;
    return truth;
}
