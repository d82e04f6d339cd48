#include "lower/watches.h"

#include "lower/code.h"
#include "rules/mentions.h"
#include "sema/builtins.h"

static IrExpr *call_of(Arena *arena, const Function *function) {
    IrExpr *call = ir_node(arena, IR_CALL_HOST, function->result, OPERANDS(ir_text(arena, "")));
    call->function = function;
    return call;
}

// ---- Their routines ----

static void lower_watch(Lowering *lowering, const Watches *watches, const Watch *watch, const Function *signature) {
    Arena *arena = lowering->arena;
    const Type *nothing = basic_type(TYPE_VOID);
    const Type *type = shows_value(watch->expr->type) ? watch->expr->type : nothing;
    Builder *b = begin_routine(lowering, "watch", nothing, (Span){0});
    b->routine->kind = ROUTINE_BY_NAME;
    b->in_criterion = true;
    add_query_parameter(b, watches->ruleset);
    IrVariable *result = add_parameter(b, "result", type);
    result->is_reference = result->is_result = true;
    b->roll = new_variable(b, "roll", basic_type(TYPE_U64)); // only a `chance` reads it, and that gives up

    FOR_EACH(Expr *, binder, watch->binders) lower_expr(b, *binder);
    Value value = lower_expr(b, watch->expr);
    if (value.present) {
        int start = b->statements.count;
        add_effect(b, call_of(arena, watches->missing));
        add_return(b, NULL);
        run_only_if(b, start, ir_not(arena, value.present));
    }
    if (type != nothing) assign(b, ir_variable(arena, result), value.expr);

    HostFunction *host = NEW(arena, HostFunction);
    *host = (HostFunction){signature, b->ruleset->query, end_routine(b)};
    Entry *entry = NEW(arena, Entry);
    *entry = (Entry){.category = TN_FUNCTION, .name = "", .data = host->parameters->type, .host = host};
    if (type != nothing) entry->result = type;
    add_number(arena, &lowering->image->entries, watch, entry);
}

void lower_watches(Lowering *lowering, const Watches *watches) {
    Function *signature = NEW(lowering->arena, Function);
    signature->is_export = true;
    FOR_EACH(Watch *, watch, watches->list) lower_watch(lowering, watches, *watch, signature);
}

// ---- Confining code to facts ----

// This lists what is allowed, so that a new service of the runtime is undecided until someone says otherwise.
static bool follows_from_facts(const IrExpr *expr) {
    static const Intrinsic allowed[] = {INTRINSIC_FAULT,         INTRINSIC_CHECK_INDEX, INTRINSIC_CHECK_UNSIGNED_INDEX,
                                        INTRINSIC_OUT_OF_MEMORY, INTRINSIC_HALTED,      INTRINSIC_NEST,
                                        INTRINSIC_UNNEST,        INTRINSIC_GUARD_BEGIN, INTRINSIC_GUARD_END,
                                        INTRINSIC_FLOAT_BITS,    INTRINSIC_IS_LINKED,   INTRINSIC_COUNT_LINKS,
                                        INTRINSIC_FIRST_LINK,    INTRINSIC_NEXT_LINK};
    if (expr->kind == IR_BUILTIN)
        return expr->builtin == BUILTIN_ALIVE || expr->builtin == BUILTIN_NOW || expr->builtin == BUILTIN_DT ||
               is_mathematics(&(Expr){.kind = EXPR_BUILTIN, .builtin = expr->builtin});
    if (expr->kind != IR_INTRINSIC) return true;
    for (int i = 0; i < COUNT_OF(allowed); i++)
        if (expr->intrinsic == allowed[i]) return true;
    return false;
}

typedef struct {
    Arena *arena;
    const Watches *watches;
    IrExpr *give_up;
} Confinement;

static bool asks_for_history(const IrExpr *expr) {
    return expr->kind == IR_INTRINSIC &&
           (expr->intrinsic == INTRINSIC_RULE_TIMES || expr->intrinsic == INTRINSIC_RULE_SINCE ||
            expr->intrinsic == INTRINSIC_RULE_IS_ENABLED);
}

static IrExpr *stated_history(const Confinement *to, const IrExpr *question) {
    Arena *arena = to->arena;
    const Function *history = to->watches->history;
    IrExpr *call = ir_node(arena, IR_CALL_HOST, history->result,
                           OPERANDS(ir_integer(arena, TYPE_I32, question->operands[0]->id->number),
                                    ir_integer(arena, TYPE_I32, question->operands[1]->id->number),
                                    ir_integer(arena, TYPE_I32, question->type->kind), ir_text(arena, "")));
    call->function = history;
    if (question->type->kind != TYPE_BOOL) return ir_convert(arena, call, question->type);
    return ir_compare(arena, call, OP_NOT_EQUAL, ir_constant(arena, history->result, NULL));
}

// A node that is shared gives up wherever it is used, so it is changed in place.
static void confine_expr(const Confinement *to, IrExpr *expr) {
    Arena *arena = to->arena;
    IrExpr *give_up = to->give_up;
    if (!expr) return;
    if (asks_for_history(expr)) {
        *expr = *stated_history(to, expr);
    } else if (follows_from_facts(expr)) {
        for (int i = 0; i < expr->operand_count; i++) confine_expr(to, expr->operands[i]);
    } else if (expr->type->kind == TYPE_VOID) {
        *expr = *give_up;
    } else {
        IrExpr *unreached = ir_constant(arena, expr->type, NULL);
        IrExpr *test = ir_compare(arena, give_up, OP_EQUAL, ir_integer(arena, TYPE_I32, 0));
        *expr = *ir_node(arena, IR_SELECT, expr->type, OPERANDS(test, unreached, unreached));
    }
}

static void confine_block(const Confinement *to, IrBlock block) {
    FOR_EACH(IrStmt *, each, block) {
        IrStmt *stmt = *each;
        if (stmt->kind == IR_ENTITIES) *stmt = (IrStmt){.kind = IR_EVALUATE, .span = stmt->span, .value = to->give_up};
        confine_expr(to, stmt->place);
        confine_expr(to, stmt->value);
        confine_expr(to, stmt->limit);
        confine_block(to, stmt->body);
        FOR_EACH(IrArm, arm, stmt->arms) {
            confine_block(to, arm->before);
            confine_expr(to, arm->test);
            confine_block(to, arm->body);
        }
    }
}

void confine_to_facts(Lowering *lowering, const Watches *watches) {
    Confinement to = {lowering->arena, watches, call_of(lowering->arena, watches->give_up)};
    FOR_EACH(IrRoutine *, routine, lowering->image->routines) confine_block(&to, (*routine)->body);
}
