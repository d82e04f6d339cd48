#include "analysis/lint/reach.h"

#include "sema/walk.h"

static bool is_new(Reach *reach, const void *thing) {
    reach->steps++;
    return map_add(reach->arena, &reach->seen, thing);
}

static void add_body(Reach *reach, const Body *body) {
    if (is_new(reach, body)) PUSH(reach->arena, reach->waiting, body);
}

static void add_handlers(Reach *reach, SystemBlockList handlers) {
    FOR_EACH(SystemBlock *, block, handlers) add_body(reach, &(*block)->body);
}

static void add_groups(Reach *reach, HandlerGroupList groups) {
    FOR_EACH(const HandlerGroup *, group, groups) {
        if (!is_new(reach, *group)) continue;
        add_groups(reach, (*group)->parts);
        add_handlers(reach, (*group)->handlers);
    }
}

static bool take_expr(void *user, const Expr *expr) {
    Reach *reach = user;
    reach->steps++;
    if (expr->is_constant) return false;
    if (reach->on_expr) reach->on_expr(reach->user, expr);
    if (expr->kind == EXPR_CALL) add_body(reach, &expr->function->body);
    if (expr->kind == EXPR_SPAWN) add_groups(reach, handlers_of_spawn(reach->enter_handlers, expr));
    if (expr->kind == EXPR_SEND && is_new(reach, expr->type)) add_handlers(reach, expr->type->record->handlers);
    if (expr->kind == EXPR_MATCH && is_new(reach, expr->ruleset))
        FOR_EACH(Rule *, rule, expr->ruleset->rules) add_body(reach, &(*rule)->body);
    return true;
}

static void take_stmt(void *user, const Stmt *stmt) {
    Reach *reach = user;
    reach->steps++;
    if (reach->on_stmt) reach->on_stmt(reach->user, stmt);
}

void reach_expr(Reach *reach, const Expr *expr) { visit_expr(&(Visitor){reach, take_stmt, take_expr}, expr); }

void reach_block(Reach *reach, Block block) { visit_block(&(Visitor){reach, take_stmt, take_expr}, block); }

bool reach_bodies(Reach *reach, int64_t most_steps) {
    while (reach->waiting.count && reach->steps <= most_steps) {
        reach->body = reach->waiting.items[--reach->waiting.count];
        reach_block(reach, reach->body->block);
    }
    reach->body = NULL;
    return reach->steps <= most_steps;
}
