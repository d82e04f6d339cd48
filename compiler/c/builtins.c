// The built-in functions.
#include <inttypes.h>

#include "c/expr.h"
#include "c/names.h"

enum { MOST_ROLLED_ENTITIES = 8 };

Value emit_action(Routine *routine, const Expr *expr, const char *present, const char *statement) {
    open_if(routine, present);
    line(routine, "%s", statement);
    close_if(routine, present);
    if (expr->effects & EFFECT_ALLOCATES) abandon_if_out_of_memory(routine);
    return (Value){.type = expr->type, .present = present};
}

static Value apply(Routine *routine, const char *function, const Type *type, const Value *operands, int count) {
    StringList texts = {0};
    for (int i = 0; i < count; i++) PUSH(routine->arena, texts, whole(routine, operands[i]));
    const char *text =
        format(routine->emitter, "tn_%s_%s(%s)", function, type->name, join(routine->emitter, texts, ", "));
    return derived_value(routine, type, text, operands, count);
}

static Value emit_extreme(Routine *routine, const Expr *expr, const Value *operands) {
    Value best = operands[0];
    for (int i = 1; i < expr->operands.count; i++)
        best =
            apply(routine, expr->builtin == BUILTIN_MIN ? "min" : "max", expr->type, (Value[]){best, operands[i]}, 2);
    return best;
}

static Value emit_draw(Routine *routine, const Expr *expr, const Value *operands) {
    Emitter *emitter = routine->emitter;
    const Type *type = expr->type;
    Value drawn = {.type = type, .present = all_present(routine, operands, expr->operands.count)};
    const char *first = whole(routine, operands[0]);
    if (expr->builtin == BUILTIN_CHANCE) {
        drawn.text = format(emitter, "tn_chance(w, %s)", first);
    } else if (type_is_float(type)) {
        drawn.text = format(emitter, "tn_random_%s(w, %s, %s)", type->name, first, whole(routine, operands[1]));
    } else {
        drawn.text = format(emitter, "(%s)tn_random_%s(w, %s, %s)", c_type(emitter, type),
                            type_is_signed(type) ? "signed" : "unsigned", first, whole(routine, operands[1]));
    }
    return spill(routine, drawn, "drawn");
}

static Value emit_print(Routine *routine, const Expr *expr, const Value *operands) {
    const char *present = all_present(routine, operands, expr->operands.count);
    open_if(routine, present);
    for (int i = 0; i < expr->operands.count; i++) {
        if (i) emit_write_text(routine, " ");
        emit_write(routine, operands[i], false);
    }
    line(routine, "tn_print_line(w);");
    close_if(routine, present);
    abandon_if_out_of_memory(routine);
    return (Value){.type = expr->type, .present = present};
}

static Value emit_remaining(Routine *routine, const Expr *expr) {
    const Expr *field = expr->operands.items[0];
    const Expr *record = field->operands.items[0];
    Value entity = stable_value(routine, basic_type(TYPE_ENTITY), "TN_NONE");
    const char *present = NULL;
    if (record->kind == EXPR_COMPONENT) {
        entity = named(routine, emit_expr(routine, record->operands.items[0]), "entity");
        if (!entity.is_stable) entity = spill(routine, entity, "entity");
        present = component_of(routine, record, entity).present;
    }
    const char *text = format(routine->emitter, "tn_remaining(w, %s, %d /* %s */)", entity.text,
                              timed_number(routine->emitter, field->field), field->field->declared.name);
    return (Value){.type = expr->type, .text = text, .present = present};
}

static Value emit_add(Routine *routine, const Expr *expr, const Value *operands) {
    Emitter *emitter = routine->emitter;
    const Record *component = operands[1].type->record;
    const char *value = component->fields.count ? format(emitter, "&%s", operands[1].text) : "NULL";
    return emit_action(routine, expr, all_present(routine, operands, 2),
                       format(emitter, "tn_add(w, %s, %s, %s);", whole(routine, operands[0]),
                              record_number(emitter, component), value));
}

Value emit_builtin(Routine *routine, const Expr *expr) {
    static const char *const mathematics[] = {
        [BUILTIN_ABS] = "abs",   [BUILTIN_CLAMP] = "clamp", [BUILTIN_FLOOR] = "floor",
        [BUILTIN_CEIL] = "ceil", [BUILTIN_ROUND] = "round", [BUILTIN_SQRT] = "sqrt",
        [BUILTIN_SIN] = "sin",   [BUILTIN_COS] = "cos",     [BUILTIN_ATAN2] = "atan2"};
    Emitter *emitter = routine->emitter;
    if (expr->builtin == BUILTIN_REMAINING) return emit_remaining(routine, expr);
    Value *operands = emit_operands(routine, expr->operands);
    switch (expr->builtin) {
    case BUILTIN_MIN:
    case BUILTIN_MAX: return emit_extreme(routine, expr, operands);
    case BUILTIN_RANDOM:
    case BUILTIN_CHANCE: return emit_draw(routine, expr, operands);
    case BUILTIN_NOW: return stable_value(routine, expr->type, "w->now");
    case BUILTIN_DT: return stable_value(routine, expr->type, routine->dt ? routine->dt : "w->dt");
    case BUILTIN_PRINT: return emit_print(routine, expr, operands);
    case BUILTIN_ALIVE:
        return (Value){.type = expr->type,
                       .text = format(emitter, "tn_is_alive(w, %s)", whole(routine, operands[0])),
                       .present = operands[0].present};
    case BUILTIN_DESTROY:
        return emit_action(routine, expr, operands[0].present,
                           format(emitter, "tn_kill(w, %s);", whole(routine, operands[0])));
    case BUILTIN_ADD: return emit_add(routine, expr, operands);
    case BUILTIN_STEP:
        return emit_action(
            routine, expr, operands[0].present,
            format(emitter, "tn_test_step(w, %s, %s);", whole(routine, operands[0]), c_where(emitter, expr->span)));
    default: return apply(routine, mathematics[expr->builtin], expr->type, operands, expr->operands.count);
    }
}

Value emit_roll(Routine *routine, const Expr *expr) {
    Value odds = emit_expr(routine, expr->operands.items[0]);
    const char *holder = expr->roll.holder ? local_text(routine, expr->roll.holder) : "TN_NONE";
    // Each entity that is asked about gets its own roll, or a look that fails for one would fail for all.
    int entities = 0;
    FOR_EACH(Local *, fact, expr->roll.ruleset->facts) {
        if ((*fact)->type->kind != TYPE_ENTITY || entities++ >= MOST_ROLLED_ENTITIES) continue;
        const char *entity = local_text(routine, *fact);
        if ((*fact)->is_optional)
            entity = format(routine->emitter, "(q->has_%s ? %s : TN_NONE)", (*fact)->declared.name, entity);
        holder = format(routine->emitter, "tn_mix(%s) + %s", holder, entity);
    }
    const char *text = format(routine->emitter, "tn_roll(w, roll, UINT64_C(0x%016" PRIX64 "), %s, %s)", expr->roll.salt,
                              holder, whole(routine, odds));
    return derived_value(routine, expr->type, text, &odds, 1);
}
