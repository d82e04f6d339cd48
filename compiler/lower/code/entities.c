// Expressions about entities: their components, filters and spawning.
//
// An entity's components stay the same while an expression runs, so a test of them may be evaluated late. The entity
// itself must be pinned.
#include "lower/code.h"

static IrExpr *component_place(Builder *b, IrExpr *entity, const Record *component) {
    return ir_node(b->arena, IR_COMPONENT, component->type, 1, &entity);
}

Value component_of(Builder *b, const Expr *expr, Value entity) {
    const Record *record = expr->type->record;
    const Expr *owner = expr->operands.items[0];
    BoundComponent *bound = owner->kind == EXPR_LOCAL ? bound_component(b, owner->local, record) : NULL;
    if (bound) {
        bound->is_used = true;
        return volatile_value(ir_variable(b->arena, bound->reference), entity.present);
    }
    entity = pin(b, entity, "entity");
    Value component = record->fields.count ? volatile_value(component_place(b, entity.expr, record), NULL)
                                           : default_of(b, expr->type);
    component.present = entity.present;
    if (expr->is_proved) return component;
    IrExpr *has = ir_node(b->arena, IR_HAS, basic_type(TYPE_BOOL), 1, &entity.expr);
    has->record = record;
    component.present = ir_both(b->arena, entity.present, has);
    return component;
}

IrExpr *passes_filter(Builder *b, IrExpr *entity, const Filter *filter) {
    IrExpr *passes = ir_node(b->arena, IR_PASSES, basic_type(TYPE_BOOL), 1, &entity);
    passes->filter = filter;
    return passes;
}

Value lower_has(Builder *b, const Expr *expr) {
    Value entity = lower_expr(b, expr->operands.items[0]);
    const Local *subject = expr->search.subject;
    if (subject) {
        // Its names are used beyond the block that this test may be in.
        IrExpr *copy = declare(b, "subject", entity.type, default_of(b, entity.type).expr).expr;
        PUSH(b->arena, b->hoisted, b->statements.items[--b->statements.count]);
        LAST(b->hoisted)->span = b->routine->span;
        bind_local(b, subject, copy->variable);
        assign_if_present(b, copy, entity);
        entity.expr = copy;
    } else {
        entity = pin(b, entity, "entity");
    }
    Value passes = stable_value(passes_filter(b, entity.expr, expr->search.filter));
    passes.present = entity.present;
    return as_truth(b, passes);
}

Value lower_count(Builder *b, const Expr *expr, int32_t enough) {
    IrExpr *filter = filter_id(b, expr->search.filter);
    return volatile_value(CALL_RUNTIME(b, COUNT, filter, ir_integer(b->arena, TYPE_I32, enough)), NULL);
}

Value lower_first(Builder *b, const Expr *expr) {
    IrExpr *filter = filter_id(b, expr->search.filter);
    Value first = declare(b, "first", expr->type, CALL_RUNTIME(b, FIRST, filter));
    first.present = ir_compare(b->arena, first.expr, OP_NOT_EQUAL, default_of(b, expr->type).expr);
    return first;
}

// ---- `spawn` ----

// Evaluates a part, over the earlier one of its component if there was one.
static Value lower_part(Builder *b, const Expr *part, const Value *earlier) {
    char *name = arena_format(b->arena, "%s", part->type->name);
    if (name[0] >= 'A' && name[0] <= 'Z') name[0] = (char)(name[0] - 'A' + 'a');
    if (earlier && part->kind == EXPR_RECORD)
        return part->operands.count ? lower_fields_into(b, spill(b, *earlier, name), part) : *earlier;
    Value value = lower_expr(b, part);
    if (earlier) value.present = ir_both(b->arena, earlier->present, value.present);
    return value.is_stable ? value : spill(b, value, name);
}

// Running out of memory leaves the routine.
static void fill_entity(Builder *b, IrExpr *entity, RecordList components, const Value *parts) {
    Arena *arena = b->arena;
    return_if(b, ir_compare(arena, entity, OP_EQUAL, default_of(b, entity->type).expr), default_result(b));
    FOR_EACH(Record *, component, components)
        if ((*component)->loose)
            return_if(b, ir_not(arena, CALL_RUNTIME(b, MAKE_LOOSE, entity, component_id(b, *component))),
                      default_result(b));
    for (int i = 0; i < components.count; i++)
        if (components.items[i]->fields.count)
            assign(b, component_place(b, entity, components.items[i]), parts[i].expr);
    if (!b->image->program->blocks[BLOCK_ENTER].count) return;
    add_effect(b, CALL_RUNTIME(b, ANNOUNCE, entity));
    return_if_out_of_memory(b);
}

Value lower_spawn(Builder *b, const Expr *expr) {
    RecordList components = {0};
    Value *parts = NEW_ARRAY(b->arena, Value, expr->operands.count);
    Map part_of = {0};
    FOR_EACH(Expr *, operand, expr->operands) {
        Record *component = (*operand)->type->record;
        Value *part = map_get(&part_of, component);
        // A part may count entities, so it must be read before the new one exists.
        Value value = lower_part(b, *operand, part);
        if (!part) {
            part = &parts[components.count];
            map_put(b->arena, &part_of, component, part);
            PUSH(b->arena, components, component);
        }
        *part = value;
    }

    IrExpr *present = all_present(b, parts, components.count);
    int number = add_shape(b->lowering, components);
    const Shape *shape = b->image->shapes.things.items[number];
    IrExpr *make = CALL_RUNTIME(b, MAKE, ir_id(b->arena, ID_SHAPE, number, shape->text));
    Value entity = declare(b, "spawned", expr->type, present ? NULL : make);
    int start = b->statements.count;
    if (present) assign(b, entity.expr, make);
    fill_entity(b, entity.expr, components, parts);
    run_only_if(b, start, present);
    entity.present = present;
    return entity;
}
