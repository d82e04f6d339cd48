#include "sema/walk.h"

void visit_expr(const Visitor *visitor, const Expr *expr) {
    if (!expr || !visitor->on_expr || !visitor->on_expr(visitor->user, expr)) return;
    FOR_EACH(Expr *, operand, expr->operands) visit_expr(visitor, *operand);
}

void visit_block(const Visitor *visitor, Block block) {
    FOR_EACH(Stmt *, item, block) {
        const Stmt *stmt = *item;
        if (visitor->on_stmt) visitor->on_stmt(visitor->user, stmt);
        visit_expr(visitor, stmt->target);
        visit_expr(visitor, stmt->value);
        visit_expr(visitor, stmt->limit);
        FOR_EACH(Branch, branch, stmt->branches) {
            visit_expr(visitor, branch->condition);
            visit_block(visitor, branch->block);
        }
        visit_block(visitor, stmt->block);
    }
}

int count_shared_criteria(const Ruleset *ruleset, int index) {
    if (index == 0) return 0;
    CriterionList own = ruleset->rules.items[index]->when, previous = ruleset->rules.items[index - 1]->when;
    int shared = 0;
    while (shared < own.count && shared < previous.count && own.items[shared] == previous.items[shared]) shared++;
    return shared;
}

CriterionList distinct_criteria(Arena *arena, const Ruleset *ruleset) {
    CriterionList criteria = {0};
    for (int i = 0; i < ruleset->rules.count; i++) {
        const Rule *rule = ruleset->rules.items[i];
        for (int at = count_shared_criteria(ruleset, i); at < rule->when.count; at++)
            PUSH(arena, criteria, rule->when.items[at]);
        FOR_EACH(Criterion *, criterion, rule->prefer) PUSH(arena, criteria, *criterion);
    }
    return criteria;
}

ExprList options_of(Arena *arena, const Rule *rule) {
    ExprList options = {0};
    Expr *const all[] = {rule->computed_odds, rule->utility, rule->title};
    for (int i = 0; i < COUNT_OF(all); i++)
        if (all[i]) PUSH(arena, options, all[i]);
    FOR_EACH(const Limit, limit, rule->limits)
        if (limit->computed) PUSH(arena, options, limit->computed);
    return options;
}

bool has_computed_cooldown(const Rule *rule) {
    FOR_EACH(const Limit, limit, rule->limits)
        if (limit->computed) return true;
    return false;
}

LocalList limit_parts(Arena *arena, const Rule *rule) {
    LocalList parts = {0};
    FOR_EACH(const Limit, limit, rule->limits)
        FOR_EACH(Local *, part, limit->per) PUSH(arena, parts, *part);
    return parts;
}

ExprList entries_of_pick(const Expr *pick) {
    int count = pick->operands.count - pick->pick->per.count;
    return (ExprList){pick->operands.items, count, count};
}

const Expr *any_in(const Expr *query) {
    FOR_EACH(Expr *, argument, query->operands)
        if ((*argument)->kind == EXPR_ANY) return *argument;
    return NULL;
}

bool stmt_jumps(const Stmt *stmt) {
    return stmt->kind == STMT_BREAK || stmt->kind == STMT_CONTINUE || stmt->kind == STMT_CANCEL ||
           stmt->kind == STMT_RETURN;
}

const Expr *root_of_place(const Expr *place) {
    while (place->kind == EXPR_FIELD || place->kind == EXPR_INDEX) place = place->operands.items[0];
    return place;
}

Scores scores_of(const Rule *rule) {
    int64_t base = 0;
    FOR_EACH(Criterion *, criterion, rule->when) base += (*criterion)->weight;
    Scores scores = {base, base, base};
    FOR_EACH(Criterion *, criterion, rule->prefer)
        *((*criterion)->weight < 0 ? &scores.least : &scores.most) += (*criterion)->weight;
    return scores;
}
