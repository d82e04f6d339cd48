// Assignments: the indices first, then the whole right side, and only then the read and the store.
//
//     e.Bag.slots[i] += 1        if check_index(i, 4, "game.tenet:3:5") {
//                                    e.Bag.slots[i] = (e.Bag.slots[i] + 1)
//                                    notice(e, Bag)
//                                }
#include "lower/code.h"

static Place place_of_link(Builder *b, const Expr *expr) {
    Value ends[2];
    for (int i = 0; i < 2; i++) ends[i] = pin(b, lower_expr(b, expr->operands.items[i]), i ? "target" : "source");
    return (Place){link_between(b, expr, ends), expr->type->record, ends[0].expr, ends[1].expr, NULL};
}

Place lower_place(Builder *b, const Expr *expr) {
    if (expr->kind == EXPR_COMPONENT) {
        Value entity = pin(b, lower_expr(b, expr->operands.items[0]), "entity");
        return (Place){component_of(b, expr, entity), expr->type->record, entity.expr, NULL, NULL};
    }
    if (expr->kind == EXPR_SINGLETON)
        return (Place){lower_expr(b, expr), expr->type->record, ir_integer(b->arena, TYPE_ENTITY, 0), NULL, NULL};
    if (expr->kind == EXPR_LINK) return place_of_link(b, expr);
    if (expr->kind == EXPR_LOCAL) return (Place){.value = lower_expr(b, expr)};

    Place place = lower_place(b, expr->operands.items[0]);
    if (expr->kind == EXPR_FIELD) {
        place.value = volatile_value(ir_field(b->arena, place.value.expr, expr->field), place.value.present);
        return place;
    }
    const Expr *subscript = expr->operands.items[1];
    Value index = lower_required(b, subscript);
    if (subscript->kind != EXPR_LOCAL && !subscript->is_constant) index = spill(b, index, "index");
    place.in_range = ir_both(b->arena, place.in_range, index_check(b, expr, place.value.expr, index.expr));
    place.value = volatile_value(element_at(b, place.value.expr, index.expr), place.value.present);
    return place;
}

void finish_write(Builder *b, Place place, int start, IrExpr *test) {
    if (place.record && place.record->handlers.count) {
        add_effect(b, CALL_RUNTIME(b, NOTICE, place.entity, component_id(b, place.record)));
        return_if_out_of_memory(b);
    }
    if (place.record && place.target)
        test = ir_both(b->arena, test,
                       CALL_RUNTIME(b, MAKE_LINK, relation_id(b, place.record), place.entity, place.target));
    run_only_if(b, start, test);
    if (place.target) return_if_out_of_memory(b);
}

// A plain assignment cancels the expiry of each timed field that it covers. Their numbers are consecutive.
static void cancel_expiries(Builder *b, const Expr *target, Place place) {
    bool is_whole = target->kind != EXPR_FIELD && target->kind != EXPR_INDEX;
    const Field *first = NULL;
    int count = 1;
    if (target->kind == EXPR_FIELD && target->field->is_timed && target->field->owner == place.record)
        first = target->field;
    else if (is_whole)
        first = first_timed_field(place.record, &count);
    if (!first) return;
    if (!place.target) {
        add_effect(b, CALL_RUNTIME(b, CANCEL_EXPIRIES, place.entity, timed_id(b, first),
                                   ir_integer(b->arena, TYPE_I32, count)));
        return;
    }
    FOR_EACH(Field *, field, place.record->fields)
        if ((*field)->is_timed && (is_whole || *field == first))
            add_effect(b, CALL_RUNTIME(b, LINK_CANCEL_EXPIRY, relation_id(b, place.record), member_id(b, *field),
                                       place.entity, place.target));
}

static IrExpr *expire_after(Builder *b, Place place, const Field *field, IrExpr *seconds) {
    if (!place.target) return CALL_RUNTIME(b, EXPIRE_AFTER, place.entity, timed_id(b, field), seconds);
    return CALL_RUNTIME(b, LINK_EXPIRE_AFTER, relation_id(b, place.record), member_id(b, field), place.entity,
                        place.target, seconds);
}

void lower_assignment(Builder *b, const Stmt *stmt) {
    Place place = lower_place(b, stmt->target);
    Value value = lower_required(b, stmt->value);
    // Making a link changes what the right side may have read, as in `a.Likes[b].rank = len(targets(a, Likes))`.
    if (!value.is_stable && (place.target || (stmt->limit && can_disturb(stmt->limit->effects))))
        value = spill(b, value, "value");
    Value seconds = stmt->limit ? lower_required(b, stmt->limit) : (Value){.is_stable = true};
    if (!seconds.is_stable) seconds = spill(b, seconds, "seconds");
    Value target = require_present(b, place.value, stmt->target->span);
    if (target.type->kind == TYPE_RECORD && !target.type->record->fields.count) return;

    int start = b->statements.count;
    if (stmt->op != OP_NONE) value = apply_operator(b, stmt->op, target.type, target, value);
    assign(b, target.expr, value.expr);
    if (seconds.expr) {
        add_effect(b, expire_after(b, place, stmt->target->field, seconds.expr));
        return_if_out_of_memory(b);
    } else if (stmt->op == OP_NONE && place.record) {
        cancel_expiries(b, stmt->target, place);
    }
    finish_write(b, place, start, place.in_range);
}
