// Keeps `redundant-criterion` from advising a change that would not compile. A criterion that follows from the others
// may still be what lets the body use `e.Purse`, because sema/presence/ reasons more simply than the solver.
#include "analysis/warn/audit.h"
#include "sema/presence/conditions.h"
#include "sema/walk.h"

typedef struct {
    Knowledge *knowledge;
    ClaimList lost; // without the criterion
    bool is_needed;
} Reliance;

static bool any_has_filter(LocalList parameters) {
    FOR_EACH(Local *, parameter, parameters) {
        if ((*parameter)->filter) return true;
    }
    return false;
}

// It ignores which entity's component is read, since the body may have copied the entity.
static bool may_rely_on(Knowledge *knowledge, const Expr *expr, const Claim *claim) {
    switch (expr->kind) {
    case EXPR_COMPONENT:
        return expr->is_proved && claim->kind == CLAIM_HAS &&
               map_get(&claim->subject->has, expr->type->record) == claim;
    case EXPR_LOCAL: return expr->local->is_optional && &subject_of_local(knowledge, expr->local)->given == claim;
    case EXPR_CALL: return any_has_filter(expr->function->parameters);
    default: return false;
    }
}

static bool look_for_reliance(void *user, const Expr *expr) {
    Reliance *reliance = user;
    FOR_EACH(Claim *, claim, reliance->lost) reliance->is_needed |= may_rely_on(reliance->knowledge, expr, *claim);
    return !reliance->is_needed;
}

static Knowledge *knowledge_of(Audit *audit) {
    if (audit->knowledge) return audit->knowledge;
    Knowledge *knowledge = audit->knowledge = NEW(audit->arena, Knowledge);
    *knowledge = (Knowledge){.arena = audit->arena, .unknown.kind = CLAIM_UNKNOWN};
    study_named_criteria(knowledge, audit->table->ruleset);
    FOR_EACH(Local *, parameter, audit->table->ruleset->facts) hold_own_filter(knowledge, *parameter);
    return knowledge;
}

bool body_relies_on(Audit *audit, const Rule *rule, const Criterion *criterion, const bool *is_redundant) {
    Knowledge *knowledge = knowledge_of(audit);
    int start = knowledge->held.count;
    hold_own_filter(knowledge, rule->holder);
    for (int i = 0; i < rule->when.count; i++)
        if (!is_redundant[i]) hold_criterion(knowledge, rule->when.items[i]->condition);
    int without = knowledge->held.count;
    hold_criterion(knowledge, criterion->condition);

    Reliance reliance = {.knowledge = knowledge};
    for (int i = without; i < knowledge->held.count; i++) PUSH(audit->arena, reliance.lost, knowledge->held.items[i]);
    if (reliance.lost.count) visit_block(&(Visitor){.user = &reliance, .on_expr = look_for_reliance}, rule->body.block);
    forget_since(knowledge, start);
    return reliance.is_needed;
}
