// Routines and their statements.
#include "pack/packer.h"

static void declare(Packer *packer, const IrVariable *variable) {
    *(int *)map_entry(packer->arena, &packer->variables, variable, sizeof(int)) = packer->variable_count++;
}

static void put_statement(Packer *packer, const IrStmt *stmt);

// Their variables stay in scope.
static void put_statements(Packer *packer, IrBlock block) {
    FOR_EACH(IrStmt *, stmt, block) put_statement(packer, *stmt);
    put_int(packer, TN_DO_END);
}

static void put_block(Packer *packer, IrBlock block) {
    int outer = packer->variable_count;
    put_statements(packer, block);
    packer->variable_count = outer;
}

static void put_arm(Packer *packer, const IrArm *arm) {
    put_statements(packer, arm->before);
    put_expr(packer, arm->test);
    put_block(packer, arm->body);
}

static void put_if(Packer *packer, IrArmList arms) {
    put_int(packer, TN_DO_IF);
    FOR_EACH(const IrArm, arm, arms)
        if (put_flag(packer, arm->test)) put_arm(packer, arm);
    if (LAST(arms).test) put_flag(packer, false);
    put_block(packer, LAST(arms).test ? (IrBlock){0} : LAST(arms).body);
}

// ---- Loops ----

static bool expr_uses(const IrExpr *expr, const IrVariable *variable) {
    if (!expr || expr->kind == IR_VARIABLE) return expr && expr->variable == variable;
    for (int i = 0; i < expr->operand_count; i++)
        if (expr_uses(expr->operands[i], variable)) return true;
    return false;
}

static bool block_uses(IrBlock block, const IrVariable *variable) {
    FOR_EACH(IrStmt *, each, block) {
        const IrStmt *stmt = *each;
        if (expr_uses(stmt->place, variable) || expr_uses(stmt->value, variable) || expr_uses(stmt->limit, variable) ||
            block_uses(stmt->body, variable))
            return true;
        FOR_EACH(const IrArm, arm, stmt->arms)
            if (block_uses(arm->before, variable) || expr_uses(arm->test, variable) || block_uses(arm->body, variable))
                return true;
    }
    return false;
}

// Each column costs the interpreter an instruction a turn, so those that the body does not use are left out.
static void put_entity_loop(Packer *packer, const IrStmt *loop) {
    IrVariableList columns = {0};
    FOR_EACH(IrVariable *, column, loop->entities->columns)
        if (block_uses(loop->body, *column)) PUSH(packer->arena, columns, *column);
    put_filter(packer, loop->entities->filter);
    put_flag(packer, loop->entities->skips_dying);
    declare(packer, loop->variable);
    put_int(packer, columns.count);
    FOR_EACH(IrVariable *, column, columns) {
        put_int(packer, (*column)->type->record->index);
        declare(packer, *column);
    }
    put_block(packer, loop->body);
}

static void put_range_loop(Packer *packer, const IrStmt *loop) {
    put_flag(packer, loop->op == OP_LESS_EQUAL);
    put_expr(packer, loop->value);
    put_expr(packer, loop->limit);
    declare(packer, loop->variable);
    put_block(packer, loop->body);
}

static void begin_loop(Packer *packer, tn_statement_tag tag, const IrStmt *loop) {
    put_int(packer, (int)tag);
    put_position(packer, loop->span);
}

// ---- Any statement ----

static void put_let(Packer *packer, const IrStmt *stmt) {
    const Type *type = stmt->variable->type;
    put_int(packer, TN_DO_LET);
    if (stmt->value) {
        put_expr(packer, stmt->value);
    } else {
        put_int(packer, type_is_compound(type) ? TN_IS_BLANK : TN_IS_DEFAULT);
        put_type(packer, type);
    }
    declare(packer, stmt->variable);
}

static void put_statement(Packer *packer, const IrStmt *stmt) {
    int outer = packer->variable_count;
    switch (stmt->kind) {
    case IR_LET: put_let(packer, stmt); return;
    case IR_SET:
    case IR_EVALUATE:
        put_int(packer, TN_DO_EVALUATE);
        if (stmt->kind == IR_SET) {
            put_int(packer, TN_IS_ASSIGNMENT);
            put_expr(packer, stmt->place);
        }
        put_expr(packer, stmt->value);
        break;
    case IR_IF: put_if(packer, stmt->arms); break;
    case IR_WHILE:
        begin_loop(packer, TN_DO_WHILE, stmt);
        put_arm(packer, stmt->arms.items);
        break;
    case IR_RANGE:
        begin_loop(packer, TN_DO_RANGE, stmt);
        put_range_loop(packer, stmt);
        break;
    case IR_ENTITIES:
        begin_loop(packer, TN_DO_ENTITIES, stmt);
        put_entity_loop(packer, stmt);
        break;
    case IR_BREAK: put_int(packer, TN_DO_BREAK); break;
    case IR_CONTINUE: put_int(packer, TN_DO_CONTINUE); break;
    case IR_RETURN:
        put_int(packer, TN_DO_RETURN);
        if (stmt->value) put_expr(packer, stmt->value);
        break;
    }
    packer->variable_count = outer;
}

// ---- Routines ----

static tn_passing passing_of(const IrVariable *parameter) {
    if (!parameter->is_reference) return TN_BY_VALUE;
    if (parameter->is_result) return TN_AS_RESULT;
    return parameter->is_read_only || type_is_component(parameter->type) ? TN_TO_READ : TN_TO_CHANGE;
}

void put_signatures(Packer *packer) {
    put_int(packer, packer->image->routines.count);
    FOR_EACH(IrRoutine *, routine, packer->image->routines) {
        put_position(packer, (*routine)->span);
        put_type(packer, (*routine)->result);
        put_int(packer, (*routine)->parameters.count);
        FOR_EACH(IrVariable *, each, (*routine)->parameters) {
            const IrVariable *parameter = *each;
            put_type(packer, parameter->answer_count ? array_of(packer, parameter->type, parameter->answer_count)
                                                     : parameter->type);
            put_int(packer, (int)passing_of(parameter));
        }
    }
}

void put_bodies(Packer *packer) {
    FOR_EACH(IrRoutine *, routine, packer->image->routines) {
        packer->variable_count = 0;
        FOR_EACH(IrVariable *, parameter, (*routine)->parameters) declare(packer, *parameter);
        put_block(packer, (*routine)->body);
    }
}

void put_routine_of(Packer *packer, const void *owner) {
    put_int(packer, ((const IrRoutine *)map_get(&packer->image->routine_of, owner))->index);
}
