// The statements that only a `test` has.
#include "lower/code.h"
#include "syntax/one_line.h"

static IrExpr *failure_text(Builder *b, Span span) {
    return ir_text(b->arena, arena_format(b->arena, "failed: %s", source_on_one_line(b->arena, span)));
}

// How many of its first operands a failure should show.
static int shown_operands(const Expr *condition) {
    ExprKind kind = condition->kind;
    if (kind == EXPR_COMPARE) return 2;
    return kind == EXPR_IN_LIST || kind == EXPR_IN_CONSTANTS || kind == EXPR_IN_ARRAY || kind == EXPR_IN_RANGE;
}

void lower_expect(Builder *b, const Expr *condition, Span span) {
    if (condition->kind == EXPR_AND) {
        FOR_EACH(Expr *, part, condition->operands) lower_expect(b, *part, (*part)->span);
        return;
    }
    int shown = shown_operands(condition);
    Value *values = NEW_ARRAY(b->arena, Value, shown);
    for (int i = 0; i < shown; i++) {
        values[i] = spill(b, lower_required(b, condition->operands.items[i]), i ? "right" : "left");
        map_put(b->arena, &b->evaluated, condition->operands.items[i], &values[i]);
    }
    IrExpr *holds = lower_required(b, condition).expr;
    int start = b->statements.count;
    for (int i = 0; i < shown; i++) {
        write_text(b, shown == 1 ? "    value: " : i ? "    right: " : "    left:  ");
        write_value(b, values[i].expr, true);
        write_text(b, "\n");
    }
    add_effect(b, CALL_RUNTIME(b, TEST_FAIL, position_of(b, span), failure_text(b, span)));
    add_return(b, NULL);
    run_only_if(b, start, ir_not(b->arena, holds));
}

static IrExpr *explainer_id(Builder *b, const Ruleset *ruleset) {
    add_explainer(b->lowering, ruleset);
    return ir_id(b->arena, ID_EXPLAINER, ruleset->index, ruleset->declared.name);
}

static Question lower_question(Builder *b, const Expr *call) {
    Question asked = lower_query(b, call);
    require_present(b, asked.query, call->span);
    return asked;
}

void lower_expect_picks(Builder *b, const Stmt *stmt) {
    Question asked = lower_question(b, stmt->value);
    IrExpr *explainer = explainer_id(b, stmt->value->ruleset);
    IrExpr *rules = ir_node(b->arena, IR_RULES, basic_type(TYPE_VOID), 0, NULL);
    rules->rules = stmt;
    IrExpr *passes = CALL_RUNTIME(b, TEST_PICKS, explainer, asked.address, asked.crowd, asked.source, rules,
                                  position_of(b, stmt->span), failure_text(b, stmt->span));
    return_if(b, ir_not(b->arena, passes), NULL);
}

void lower_explain(Builder *b, const Expr *query) {
    Question asked = lower_question(b, query);
    IrExpr *explainer = explainer_id(b, query->ruleset);
    add_effect(b, CALL_RUNTIME(b, TEST_EXPLAIN, explainer, asked.address, asked.crowd, asked.source));
}
