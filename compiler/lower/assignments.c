// Assignments: the indices first, then the whole right side, and only then the read and the store.
//
//     e.Bag.slots[i] += 1        if check_index(i, 4, "game.tenet:3:5") {
//                                    e.Bag.slots[i] = (e.Bag.slots[i] + 1)
//                                    notice(e, Bag)
//                                }
#include "lower/code.h"

typedef struct {
    Value value;
    const Record *record; // the component or singleton that it lies in, or NULL
    IrExpr *entity;       // of that record
    IrExpr *in_range;
} Place;

static Place lower_place(Builder *b, const Expr *expr) {
    if (expr->kind == EXPR_COMPONENT) {
        Value entity = pin(b, lower_expr(b, expr->operands.items[0]), "entity");
        return (Place){component_of(b, expr, entity), expr->type->record, entity.expr, NULL};
    }
    if (expr->kind == EXPR_SINGLETON)
        return (Place){lower_expr(b, expr), expr->type->record, ir_integer(b->arena, TYPE_ENTITY, 0), NULL};
    if (expr->kind == EXPR_LOCAL) return (Place){.value = lower_expr(b, expr)};

    Place place = lower_place(b, expr->operands.items[0]);
    if (expr->kind == EXPR_FIELD) {
        place.value = volatile_value(ir_field(b->arena, place.value.expr, expr->field), place.value.present);
        return place;
    }
    const Expr *subscript = expr->operands.items[1];
    Value index = lower_required(b, subscript);
    if (subscript->kind != EXPR_LOCAL && index_check(b, expr, index.expr)) index = spill(b, index, "index");
    place.in_range = ir_both(b->arena, place.in_range, index_check(b, expr, index.expr));
    place.value = volatile_value(ir_element(b->arena, place.value.expr, index.expr), place.value.present);
    return place;
}

// A plain assignment cancels the expiry of each timed field that it covers. Their numbers are consecutive.
static void cancel_expiries(Builder *b, const Expr *target, Place place) {
    const Field *first = NULL;
    int count = 1;
    if (target->kind == EXPR_FIELD && target->field->is_timed && target->field->owner == place.record)
        first = target->field;
    else if (target->kind == EXPR_COMPONENT || target->kind == EXPR_SINGLETON)
        first = first_timed_field(place.record, &count);
    if (first)
        add_effect(b, CALL_RUNTIME(b, CANCEL_EXPIRIES, place.entity, timed_id(b, first),
                                   ir_integer(b->arena, TYPE_I32, count)));
}

void lower_assignment(Builder *b, const Stmt *stmt) {
    Place place = lower_place(b, stmt->target);
    Value value = lower_required(b, stmt->value);
    Value seconds = {0};
    if (stmt->limit) {
        if (!value.is_stable && can_disturb(stmt->limit->effects)) value = spill(b, value, "value");
        seconds = lower_required(b, stmt->limit);
        if (!seconds.is_stable) seconds = spill(b, seconds, "seconds");
    }
    Value target = require_present(b, place.value, stmt->target->span);
    if (target.type->kind == TYPE_RECORD && !target.type->record->fields.count) return;

    int start = b->statements.count;
    if (stmt->op != OP_NONE) value = apply_operator(b, stmt->op, target.type, target, value);
    assign(b, target.expr, value.expr);
    if (seconds.expr) {
        add_effect(b, CALL_RUNTIME(b, EXPIRE_AFTER, place.entity, timed_id(b, stmt->target->field), seconds.expr));
        return_if_out_of_memory(b);
    } else if (stmt->op == OP_NONE && place.record) {
        cancel_expiries(b, stmt->target, place);
    }
    if (place.record && place.record->handlers.count) {
        add_effect(b, CALL_RUNTIME(b, NOTICE, place.entity, component_id(b, place.record)));
        return_if_out_of_memory(b);
    }
    run_only_if(b, start, place.in_range);
}
