// Assignments: the indices first, then the whole right side, and only then the read and the store.
#include "c/expr.h"
#include "c/names.h"
#include "c/stmt.h"

typedef struct {
    Value value;
    const Record *record; // the component or singleton that it lies in, or NULL
    const char *entity;
    const char *in_range;
} Place;

static Place emit_place(Routine *routine, const Expr *expr) {
    Emitter *emitter = routine->emitter;
    if (expr->kind == EXPR_COMPONENT) {
        Value entity = emit_expr(routine, expr->operands.items[0]);
        entity = entity.is_stable ? named(routine, entity, "entity") : spill(routine, entity, "entity");
        return (Place){
            .value = component_of(routine, expr, entity), .record = expr->type->record, .entity = entity.text};
    }
    if (expr->kind == EXPR_SINGLETON)
        return (Place){.value = emit_expr(routine, expr), .record = expr->type->record, .entity = "TN_NONE"};
    if (expr->kind == EXPR_LOCAL) return (Place){.value = emit_expr(routine, expr)};

    Place place = emit_place(routine, expr->operands.items[0]);
    Value part = {.type = expr->type, .present = place.value.present};
    if (expr->kind == EXPR_FIELD) {
        part.text = member_of(routine, place.value, expr->field->declared.name);
    } else {
        const Expr *subscript = expr->operands.items[1];
        Value index = emit_required(routine, subscript);
        if (subscript->kind != EXPR_LOCAL && index_check(routine, expr, index.text))
            index = spill(routine, index, "index");
        place.in_range = both(routine, place.in_range, index_check(routine, expr, index.text));
        part.text = format(emitter, "%s[%s]", place.value.text, bare(emitter, index.text));
    }
    place.value = part;
    return place;
}

static void update_expiry(Routine *routine, const Stmt *stmt, Place place, const char *seconds) {
    Emitter *emitter = routine->emitter;
    const Expr *target = stmt->target;
    if (seconds) {
        line(routine, "tn_expire_after(w, %s, %d /* %s */, %s);", place.entity, timed_number(emitter, target->field),
             target->field->declared.name, seconds);
        abandon_if_out_of_memory(routine);
        return;
    }
    if (stmt->op != OP_NONE || !place.record) return;

    // A plain assignment cancels the expiry of each timed field that it covers. Their numbers are consecutive.
    const Field *first = NULL;
    int count = 0;
    if (target->kind == EXPR_FIELD && target->field->is_timed &&
        target->operands.items[0]->type->record == place.record) {
        first = target->field;
        count = 1;
    } else if (target->kind == EXPR_COMPONENT || target->kind == EXPR_SINGLETON) {
        FOR_EACH(Field *, field, place.record->fields)
            if ((*field)->is_timed && !count++) first = *field;
    }
    if (first)
        line(routine, "tn_cancel_expiries(w, %s, %d /* %s */, %d);", place.entity, timed_number(emitter, first),
             first->declared.name, count);
}

void emit_assignment(Routine *routine, const Stmt *stmt) {
    Emitter *emitter = routine->emitter;
    Place place = emit_place(routine, stmt->target);
    Value value = emit_required(routine, stmt->value);
    const char *seconds = NULL;
    if (stmt->limit) {
        if (!value.is_stable && can_disturb(stmt->limit->effects)) value = spill(routine, value, "value");
        Value duration = emit_required(routine, stmt->limit);
        seconds = whole(routine, duration.is_stable ? duration : spill(routine, duration, "seconds"));
    }
    Value target = required(routine, place.value, stmt->target->span);
    if (target.type->kind == TYPE_RECORD && !target.type->record->fields.count) {
        line(routine, "(void)%s;", value.text);
        return;
    }

    open_if(routine, place.in_range);
    if (stmt->op == OP_NONE)
        store(routine, target.text, value);
    else if (type_is_float(target.type) && stmt->op != OP_REMAINDER)
        line(routine, "%s %s= %s;", target.text, operator_spelling(stmt->op), bare(emitter, value.text));
    else
        store(routine, target.text, emit_operation(routine, stmt->op, target.type, target, value));
    update_expiry(routine, stmt, place, seconds);
    if (place.record && place.record->handlers.count) {
        line(routine, "tn_notice(w, %s, %s);", place.entity, record_number(emitter, place.record));
        abandon_if_out_of_memory(routine);
    }
    close_if(routine, place.in_range);
}
