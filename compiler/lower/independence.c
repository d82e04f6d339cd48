#include "lower/independence.h"
#include "sema/builtins.h"
#include "sema/walk.h"

// The body is written twice, for whole blocks and for the rest, so a long one is not worth it.
enum { MOST_NODES = 200 };

typedef struct {
    const Local *entity;
    int nodes;
} Walk;

static bool is_own_component(const Walk *walk, const Expr *expr) {
    const Expr *owner = expr->operands.items[0];
    return expr->is_proved && owner->kind == EXPR_LOCAL && owner->local == walk->entity;
}

static bool only_combines(const Expr *expr) {
    switch (expr->kind) {
    case ANY_OPERATION:
    case ANY_COMPARISON:
    case ANY_CHOICE: return true;
    default: return is_mathematics(expr);
    }
}

static bool reads_only_its_own(Walk *walk, const Expr *expr) {
    if (!expr || expr->is_constant) return true;
    if (++walk->nodes > MOST_NODES) return false;
    if (expr->kind == EXPR_COMPONENT) return is_own_component(walk, expr);
    if (expr->kind == EXPR_BUILTIN && (expr->builtin == BUILTIN_DT || expr->builtin == BUILTIN_NOW)) return true;
    if (expr->kind == EXPR_SINGLETON) return true;
    if (expr->effects && !only_combines(expr)) return false;
    FOR_EACH(Expr *, operand, expr->operands)
        if (!reads_only_its_own(walk, *operand)) return false;
    return true;
}

static bool writes_only_its_own(const Walk *walk, const Expr *target) {
    if (target->kind == EXPR_LOCAL) return !type_is_compound(target->type);
    target = root_of_place(target);
    if (target->kind != EXPR_COMPONENT || !is_own_component(walk, target)) return false;
    FOR_EACH(Field *, field, target->type->record->fields)
        if ((*field)->is_timed) return false;
    return true;
}

static bool is_independent(Walk *walk, Block block) {
    FOR_EACH(Stmt *, each, block) {
        const Stmt *stmt = *each;
        if (stmt->kind != STMT_LET && stmt->kind != STMT_ASSIGN && stmt->kind != STMT_IF) return false;
        if (stmt->target && !writes_only_its_own(walk, stmt->target)) return false;
        if (++walk->nodes > MOST_NODES || !reads_only_its_own(walk, stmt->value) || !is_independent(walk, stmt->block))
            return false;
        FOR_EACH(Branch, branch, stmt->branches)
            if (!reads_only_its_own(walk, branch->condition) || !is_independent(walk, branch->block)) return false;
    }
    return true;
}

bool has_independent_turns(const Stmt *loop) {
    Walk walk = {.entity = loop->local};
    return loop->effects == (EFFECT_READS | EFFECT_WRITES) && is_independent(&walk, loop->block);
}
