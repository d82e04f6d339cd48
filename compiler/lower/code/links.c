// Relations. Each use is a call of the runtime; a loop asks it for one entity after another.
#include <tenet/links.h>

#include "lower/code.h"

IrExpr *relation_id(Builder *b, const Record *relation) {
    return ir_id(b->arena, ID_RELATION, relation->index, relation->declared.name);
}

IrExpr *member_id(Builder *b, const Field *field) {
    return ir_id(b->arena, ID_MEMBER, field->index, field->declared.name);
}

Value link_between(Builder *b, const Expr *expr, const Value *ends) {
    IrExpr *data = ir_node(b->arena, IR_LINK, expr->type, OPERANDS(ends[0].expr, ends[1].expr));
    return volatile_value(data, all_present(b, ends, 2));
}

static IrExpr *side_of(Builder *b, const Expr *ends) {
    return ends->builtin == BUILTIN_TARGETS ? ENUMERATOR(b, TN_FROM) : ENUMERATOR(b, TN_TO);
}

// How many there are, or the first.
static Value lower_ends(Builder *b, const Expr *expr, Value entity) {
    IrExpr *relation = relation_id(b, expr->relation);
    if (expr->type->kind != TYPE_ENTITY)
        return volatile_value(CALL_RUNTIME(b, COUNT_LINKS, relation, side_of(b, expr), entity.expr), entity.present);
    IrExpr *call = CALL_RUNTIME(b, FIRST_LINK, relation, side_of(b, expr), entity.expr);
    Value first = spill(b, volatile_value(call, entity.present), "first");
    first.present = ir_compare(b->arena, first.expr, OP_NOT_EQUAL, default_of(b, expr->type).expr);
    return first;
}

Value lower_link_call(Builder *b, const Expr *expr) {
    const Value *operands = lower_operands(b, expr->operands);
    if (expr->operands.count == 1) return lower_ends(b, expr, operands[0]);
    IrExpr *present = all_present(b, operands, expr->operands.count);
    IrExpr *relation = relation_id(b, expr->relation);
    IrExpr *source = operands[0].expr;
    IrExpr *target = operands[expr->operands.count - 1].expr;
    if (expr->builtin == BUILTIN_LINKED)
        return volatile_value(CALL_RUNTIME(b, IS_LINKED, relation, source, target), present);
    if (expr->builtin == BUILTIN_UNLINK)
        return add_action(b, expr, present, CALL_RUNTIME(b, UNLINK, relation, source, target));
    return add_action(b, expr, present, CALL_RUNTIME(b, SET_LINK, relation, source, target, data_of(b, operands[1])));
}

void lower_link_loop(Builder *b, const Stmt *stmt) {
    const Expr *ends = stmt->value;
    const Type *cursor_type = b->image->program->link_cursor;
    IrExpr *entity = spill(b, lower_required(b, ends->operands.items[0]), "entity").expr;
    IrExpr *cursor = declare(b, "cursor", cursor_type, default_of(b, cursor_type).expr).expr;
    int start = b->statements.count;
    declare_local(b, stmt->local,
                  CALL_RUNTIME(b, NEXT_LINK, relation_id(b, ends->relation), side_of(b, ends), entity,
                               ir_address(b->arena, cursor)));
    IrBlock before = take_statements(b, start);
    IrExpr *test = ir_compare(b->arena, local_expr(b, stmt->local), OP_NOT_EQUAL, default_of(b, entity->type).expr);
    lower_block(b, stmt->block);
    b->span = stmt->span;
    add_while(b, before, test, take_statements(b, start));
}
