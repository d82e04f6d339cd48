#include "c/stmt.h"

#include "c/expr.h"

Value emit_required(Routine *routine, const Expr *expr) {
    return required(routine, emit_expr(routine, expr), expr->span);
}

void declare_local(Routine *routine, const Local *local, Value value) {
    value.present = NULL;
    Value copy = spill(routine, value, local->declared.name);
    bind_local(routine, local, copy.wrapper ? copy.wrapper : copy.text);
}

static Lines block_lines(Routine *routine, int start, Block block) {
    emit_block(routine, block);
    return take_lines(routine, start);
}

static void emit_if(Routine *routine, const Stmt *stmt) {
    ArmList arms = {0};
    int start = routine->lines.count;
    FOR_EACH(Branch, branch, stmt->branches) {
        routine_locate(routine, branch->condition->span);
        Value value =
            branch->binding ? emit_expr(routine, branch->condition) : emit_required(routine, branch->condition);
        Arm arm = {.before = take_lines(routine, start), .test = value.text, .origin = routine->origin};
        if (branch->binding) {
            arm.test = value.present ? value.present : "true";
            declare_local(routine, branch->binding, value);
        }
        arm.inside = block_lines(routine, start, branch->block);
        PUSH(routine->arena, arms, arm);
    }
    if (stmt->block.count) {
        Arm otherwise = {.inside = block_lines(routine, start, stmt->block)};
        PUSH(routine->arena, arms, otherwise);
    }
    add_arms(routine, arms);
}

static void add_cleanups(Routine *routine) {
    for (int i = routine->cleanups.count - 1; i >= 0; i--) line(routine, "%s", routine->cleanups.items[i]);
}

static void emit_return(Routine *routine, const Stmt *stmt) {
    Value value = stmt->value ? emit_required(routine, stmt->value) : (Value){0};
    bool gives_pointer = value.text && is_large(value.type);
    if (gives_pointer || (value.text && routine->cleanups.count && !value.is_stable))
        value = spill(routine, value, "returned");
    const char *text = value.text ? whole(routine, value) : NULL;
    add_cleanups(routine);
    if (text)
        line(routine, "return %s%s;", gives_pointer ? "&" : "", text);
    else
        line(routine, "%s", abandon(routine));
}

// Whether a match that finds no rule, or a send that does not go through, can be why the expression is missing.
static bool may_come_to_nothing(const Expr *expr) {
    if (expr->kind == EXPR_FALLBACK) return may_come_to_nothing(LAST(expr->operands));
    if (expr->kind != EXPR_CONDITIONAL && expr->kind != EXPR_PICK)
        return expr->kind == EXPR_MATCH || expr->kind == EXPR_SEND;
    FOR_EACH(Expr *, operand, expr->operands)
        if (may_come_to_nothing(*operand)) return true;
    return false;
}

static void emit_dropped(Routine *routine, const Expr *expr) {
    if (expr->kind == EXPR_MATCH || expr->kind == EXPR_SEND) {
        required(routine, (expr->kind == EXPR_MATCH ? emit_match : emit_sending)(routine, expr, true), expr->span);
        return;
    }
    Value value = emit_expr(routine, expr);
    if (!may_come_to_nothing(expr)) value = required(routine, value, expr->span);
    // What is left only reads, but it may be the one use of a function.
    if (value.text && !value.is_stable && !value.present) line(routine, "(void)%s;", value.text);
}

static void emit_statement(Routine *routine, const Stmt *stmt) {
    switch (stmt->kind) {
    case STMT_LET:
        declare_local(routine, stmt->local,
                      stmt->value ? emit_required(routine, stmt->value) : default_of(routine, stmt->local->type));
        break;
    case STMT_ASSIGN: emit_assignment(routine, stmt); break;
    case STMT_IF: emit_if(routine, stmt); break;
    case STMT_WHILE:
    case STMT_FOR_RANGE:
    case STMT_FOR_ARRAY:
    case STMT_FOR_ENTITIES: emit_loop(routine, stmt); break;
    case STMT_BLOCK:
        line(routine, "{");
        emit_block(routine, stmt->block);
        line(routine, "}");
        break;
    case STMT_BREAK:
        routine->loop->is_label_used = routine->loop->label != NULL;
        if (routine->loop->label)
            line(routine, "goto %s;", routine->loop->label);
        else
            line(routine, "break;");
        break;
    case STMT_CONTINUE: line(routine, "continue;"); break;
    case STMT_CANCEL:
        add_cleanups(routine);
        line(routine, "return true;");
        break;
    case STMT_RETURN: emit_return(routine, stmt); break;
    case STMT_EVALUATE: emit_dropped(routine, stmt->value); break;
    case STMT_EXPECT:
    case STMT_EXPECT_PICKS:
    case STMT_EXPLAIN: emit_expectation(routine, stmt); break;
    }
}

void emit_block(Routine *routine, Block block) {
    FOR_EACH(Stmt *, stmt, block) {
        routine_locate(routine, (*stmt)->span);
        emit_statement(routine, *stmt);
        if (routine->in_test && can_disturb((*stmt)->effects)) line(routine, "if (!tn_test_goes_on(w)) return;");
    }
}

void emit_body(Routine *routine, const Body *body) {
    routine->has_temporaries = true;
    emit_block(routine, body->block);
    if (body->span.end) routine_locate(routine, (Span){body->span.source, body->span.end - 1, body->span.end});
    if (body->block.count && (LAST(body->block)->kind == STMT_RETURN || LAST(body->block)->kind == STMT_CANCEL)) return;
    add_cleanups(routine);
    // A handler that gets here has not cancelled. In other code every path has returned, but C may not see that.
    if (routine->result && routine->result->kind != TYPE_VOID) line(routine, "%s", abandon(routine));
}
