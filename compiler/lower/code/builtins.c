// The built-in functions. One that has a symbol in sema/builtins.def needs nothing here.
#include "sema/builtins.h"

#include "lower/code.h"
#include "sema/formulas.h"

enum { MOST_ROLLED_ENTITIES = 8 };

Value add_action(Builder *b, const Expr *expr, IrExpr *present, IrExpr *call) {
    add_effect(b, call);
    run_only_if(b, b->statements.count - 1, present);
    if (expr->effects & EFFECT_ALLOCATES) return_if_out_of_memory(b);
    return void_value(present);
}

static IrExpr *builtin_call(Builder *b, Builtin builtin, const Type *type, const Value *operands, int count) {
    IrExprList list = {0};
    for (int i = 0; i < count; i++) PUSH(b->arena, list, operands[i].expr);
    IrExpr *call = ir_node(b->arena, IR_BUILTIN, type, count, list.items);
    call->builtin = builtin;
    return call;
}

IrExpr *is_alive(Builder *b, IrExpr *entity) {
    return builtin_call(b, BUILTIN_ALIVE, basic_type(TYPE_BOOL), &(Value){.expr = entity}, 1);
}

static Value lower_mathematics(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    int count = expr->operands.count;
    if (!builtin_info(expr->builtin)->is_chained)
        return derived_value(b, builtin_call(b, expr->builtin, expr->type, operands, count), operands, count);
    Value total = operands[0];
    for (int i = 1; i < count; i++) {
        Value pair[] = {total, operands[i]};
        total = derived_value(b, builtin_call(b, expr->builtin, expr->type, pair, 2), pair, 2);
    }
    return total;
}

static Value lower_world_function(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    IrExpr *present = all_present(b, operands, expr->operands.count);
    IrExpr *call = builtin_call(b, expr->builtin, expr->type, operands, expr->operands.count);
    if (expr->type->kind == TYPE_VOID) return add_action(b, expr, present, call);
    Effects effects = builtin_info(expr->builtin)->effects;
    if (!(effects & ~(Effects)EFFECT_READS)) return volatile_value(call, present);
    Value result = spill(b, volatile_value(call, present), builtin_info(expr->builtin)->name);
    if (effects & EFFECT_ALLOCATES) return_if_out_of_memory(b);
    return result;
}

static Value lower_chance(Builder *b, const Expr *expr) {
    Value odds = lower_expr(b, expr->operands.items[0]);
    return spill(b, volatile_value(CALL_RUNTIME(b, CHANCE, odds.expr), odds.present), "drawn");
}

static Value lower_random(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    const Type *type = expr->type;
    const Value *bounds = lower_operands(b, expr->operands);
    Intrinsic draw = type->kind == TYPE_F32 ? INTRINSIC_RANDOM_F32 : INTRINSIC_RANDOM_F64;
    if (type_is_integer(type)) {
        draw = type_is_signed(type) ? INTRINSIC_RANDOM_SIGNED : INTRINSIC_RANDOM_UNSIGNED;
        type = basic_type(type_is_signed(type) ? TYPE_I64 : TYPE_U64);
    }
    IrExpr *drawn = ir_intrinsic(
        arena, draw, OPERANDS(ir_convert(arena, bounds[0].expr, type), ir_convert(arena, bounds[1].expr, type)));
    return spill(b, volatile_value(ir_convert(arena, drawn, expr->type), all_present(b, bounds, 2)), "drawn");
}

static Value lower_print(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    IrExpr *present = all_present(b, operands, expr->operands.count);
    int start = b->statements.count;
    for (int i = 0; i < expr->operands.count; i++) {
        if (i) write_text(b, " ");
        write_value(b, operands[i].expr, false);
    }
    add_effect(b, ASK_RUNTIME(b, PRINT_LINE));
    run_only_if(b, start, present);
    return_if_out_of_memory(b);
    return void_value(present);
}

static Value lower_add(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    IrExpr *call =
        CALL_RUNTIME(b, ADD, operands[0].expr, component_id(b, operands[1].type->record), data_of(b, operands[1]));
    return add_action(b, expr, all_present(b, operands, 2), call);
}

static Value lower_remaining(Builder *b, const Expr *expr) {
    const Expr *field = expr->operands.items[0];
    const Expr *record = field->operands.items[0];
    if (record->kind == EXPR_LINK) {
        const Value *ends = lower_operands(b, record->operands);
        return volatile_value(CALL_RUNTIME(b, LINK_REMAINING, relation_id(b, record->type->record),
                                           member_id(b, field->field), ends[0].expr, ends[1].expr),
                              all_present(b, ends, 2));
    }
    Value entity = default_of(b, basic_type(TYPE_ENTITY));
    IrExpr *present = NULL;
    if (record->kind == EXPR_COMPONENT) {
        entity = pin(b, lower_expr(b, record->operands.items[0]), "entity");
        present = component_of(b, record, entity).present;
    }
    return volatile_value(CALL_RUNTIME(b, REMAINING, entity.expr, timed_id(b, field->field)), present);
}

static Value lower_step(Builder *b, const Expr *expr) {
    Value seconds = lower_expr(b, expr->operands.items[0]);
    return add_action(b, expr, seconds.present, CALL_RUNTIME(b, TEST_STEP, seconds.expr, position_of(b, expr->span)));
}

static Value lower_text(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    IrExpr *language = expr->operands.count > 1 ? operands[1].expr : default_of(b, expr->type).expr;
    IrExpr *call = CALL_RUNTIME(b, TEST_TEXT, ir_address(b->arena, operands[0].expr), language);
    Value text = spill(b, volatile_value(call, all_present(b, operands, expr->operands.count)), "text");
    return_if_out_of_memory(b);
    return text;
}

Value lower_builtin(Builder *b, const Expr *expr) {
    switch (expr->builtin) {
#define MATHEMATICS(id, ...) case BUILTIN_##id:
#include "sema/builtins.def"
        return lower_mathematics(b, expr);
#define WORLD_FUNCTION(id, ...) case BUILTIN_##id:
#include "sema/builtins.def"
        return lower_world_function(b, expr);
    case ANY_FORMULA: return lower_formula(b, expr);
    case BUILTIN_RANDOM: return lower_random(b, expr);
    case BUILTIN_CHANCE: return lower_chance(b, expr);
    case BUILTIN_PRINT: return lower_print(b, expr);
    case BUILTIN_ADD: return lower_add(b, expr);
    case BUILTIN_REMAINING: return lower_remaining(b, expr);
    case BUILTIN_PUSH:
    case BUILTIN_INSERT:
    case BUILTIN_POP:
    case BUILTIN_REMOVE_AT:
    case BUILTIN_CLEAR: return lower_list_change(b, expr);
    case BUILTIN_INDEX_OF: return lower_index_of(b, expr);
    case BUILTIN_OVERLAPS: return lower_overlaps(b, expr);
    case BUILTIN_LINK:
    case BUILTIN_UNLINK:
    case BUILTIN_LINKED:
    case BUILTIN_TARGETS:
    case BUILTIN_SOURCES: return lower_link_call(b, expr);
    case BUILTIN_TEXT: return lower_text(b, expr);
    case BUILTIN_STEP: return lower_step(b, expr);
    case BUILTIN_NOW:
    case BUILTIN_DT: break;
    }
    return stable_value(builtin_call(b, expr->builtin, expr->type, NULL, 0));
}

Value lower_command(Builder *b, const Expr *expr) {
    if (expr->kind == EXPR_RESET)
        return add_action(b, expr, NULL,
                          CALL_RUNTIME(b, RULE_RESET, ruleset_id(b, expr->ruleset), rule_id(b, expr->rule)));
    Value operand = lower_expr(b, expr->operands.items[0]);
    IrExpr *call = NULL;
    if (expr->kind == EXPR_REMOVE)
        call = CALL_RUNTIME(b, REMOVE, operand.expr, component_id(b, expr->component));
    else if (expr->kind == EXPR_ENABLE_RULE)
        call = CALL_RUNTIME(b, RULE_ENABLE, ruleset_id(b, expr->ruleset), rule_id(b, expr->rule), operand.expr);
    else
        call = CALL_RUNTIME(b, SYSTEM_ENABLE,
                            ir_id(b->arena, ID_SYSTEM, expr->system->index, expr->system->declared.name), operand.expr);
    return add_action(b, expr, operand.present, call);
}

Value lower_roll(Builder *b, const Expr *expr) {
    Arena *arena = b->arena;
    Value odds = lower_expr(b, expr->operands.items[0]);
    IrExpr *none = ir_integer(arena, TYPE_ENTITY, 0);
    IrExpr *mixed = expr->roll.holder ? local_expr(b, expr->roll.holder) : none;
    // Each entity that is asked about gets its own roll, or a look that fails for one would fail for all.
    int entities = 0;
    FOR_EACH(Local *, fact, expr->roll.ruleset->facts) {
        if ((*fact)->type->kind != TYPE_ENTITY || entities++ >= MOST_ROLLED_ENTITIES) continue;
        IrExpr *entity = local_expr(b, *fact);
        if ((*fact)->is_optional) entity = ir_select(arena, local_presence(b, *fact), entity, none);
        mixed = ir_node(arena, IR_MIX, basic_type(TYPE_U64), OPERANDS(mixed, entity));
    }
    IrExpr *salt = ir_scalar(arena, basic_type(TYPE_U64), (Scalar){.bits = expr->roll.salt});
    return derived_value(b, CALL_RUNTIME(b, ROLL, ir_variable(arena, b->roll), salt, mixed, odds.expr), &odds, 1);
}
