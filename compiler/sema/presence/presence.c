// Walks each body in the order that it runs, tracking which components and optional facts are known to be there. A use
// that is not proved is recorded as a *doubt*. An enclosing `??` or the like discards it; if it reaches a statement, it
// is reported as `maybe-missing`.
#include "sema/presence/presence.h"

#include "sema/builtins.h"
#include "sema/presence/conditions.h"
#include "sema/presence/report.h"
#include "sema/walk.h"

typedef struct {
    Context *context;
    Knowledge *knowledge;
    bool is_in_criterion; // where missing is no error, and order proves nothing
    bool has_break;       // the innermost loop does
    LIST(const Expr *) doubts;
    Map reported; // from the name of a missing thing to the last statement in which it was reported
} Prover;

static void visit(Prover *prover, Expr *expr);

static void doubt(Prover *prover, const Expr *expr) { PUSH(prover->context->arena, prover->doubts, expr); }

// For a value that is allowed to be missing.
static void visit_optional(Prover *prover, Expr *expr) {
    int doubts = prover->doubts.count;
    visit(prover, expr);
    prover->doubts.count = doubts;
}

static void assume(Prover *prover, const Expr *condition, bool outcome) {
    if (!prover->is_in_criterion) hold_condition(prover->knowledge, condition, outcome);
}

static void visit_local(Prover *prover, Expr *expr) {
    if (!expr->local->is_optional) return;
    expr->is_proved = subject_of_local(prover->knowledge, expr->local)->given.is_held;
    if (!expr->is_proved) doubt(prover, expr);
}

static void visit_component(Prover *prover, Expr *expr) {
    Expr *entity = expr->operands.items[0];
    int doubts = prover->doubts.count;
    visit(prover, entity);
    if (prover->doubts.count > doubts) return;
    expr->is_proved = is_known_to_have(subject_of_value(prover->knowledge, entity), expr->type->record);
    if (!expr->is_proved) doubt(prover, expr);
}

static const Term *first_unproved_term(Prover *prover, const Expr *entity, const Filter *filter) {
    const Subject *subject = subject_of_value(prover->knowledge, entity);
    FOR_EACH(const Term, term, filter->terms) {
        if (!is_known_to_pass(subject, term)) return term;
    }
    return NULL;
}

static void visit_call(Prover *prover, Expr *call) {
    call->is_proved = true;
    for (int i = 0; i < call->operands.count; i++) {
        Expr *argument = call->operands.items[i];
        const Filter *filter = call->function->parameters.items[call->slots[i]]->filter;
        const Term *unproved = filter ? first_unproved_term(prover, argument, filter) : NULL;
        if (!unproved) {
            visit(prover, argument);
            continue;
        }
        // One error is enough for an argument that may be missing as well.
        visit_optional(prover, argument);
        call->is_proved = false;
        if (!prover->is_in_criterion && !prover->knowledge->unknown.is_held)
            report_unproved_argument(prover->context, call, i, unproved);
    }
}

static void visit_facts(Prover *prover, const Expr *query) {
    for (int i = 0; i < query->operands.count; i++) {
        if (query->ruleset->facts.items[query->slots[i]]->is_optional && query->operands.items[i]->kind != EXPR_ANY)
            visit_optional(prover, query->operands.items[i]);
        else
            visit(prover, query->operands.items[i]);
    }
}

static void visit_chain(Prover *prover, const Expr *chain) {
    int known = prover->knowledge->held.count;
    FOR_EACH(Expr *, operand, chain->operands) {
        visit(prover, *operand);
        assume(prover, *operand, chain->kind == EXPR_AND);
    }
    forget_since(prover->knowledge, known);
}

static void visit_value(Prover *prover, Expr *expr, bool is_dropped);

static void visit_conditional(Prover *prover, ExprList operands, bool is_dropped) {
    Knowledge *knowledge = prover->knowledge;
    int known = knowledge->held.count;
    for (int i = 0; i + 1 < operands.count; i += 2) {
        visit(prover, operands.items[i]);
        int known_before = knowledge->held.count;
        assume(prover, operands.items[i], true);
        visit_value(prover, operands.items[i + 1], is_dropped);
        forget_since(knowledge, known_before);
        assume(prover, operands.items[i], false);
    }
    visit_value(prover, LAST(operands), is_dropped);
    forget_since(knowledge, known);
}

static void visit_value(Prover *prover, Expr *expr, bool is_dropped) {
    if (!expr || expr->is_constant) return;
    int doubts = prover->doubts.count;
    switch (expr->kind) {
    case EXPR_LOCAL: visit_local(prover, expr); break;
    case EXPR_COMPONENT: visit_component(prover, expr); break;
    case EXPR_CALL: visit_call(prover, expr); break;
    case EXPR_FIRST: doubt(prover, expr); break;
    case EXPR_AND:
    case EXPR_OR: visit_chain(prover, expr); break;
    case EXPR_CONDITIONAL: visit_conditional(prover, expr->operands, is_dropped); break;
    case EXPR_MATCH:
    case EXPR_SCORE:
        visit_facts(prover, expr);
        if (!is_dropped || expr->kind == EXPR_SCORE) doubt(prover, expr);
        break;
    case EXPR_TOP: visit_facts(prover, expr->operands.items[0]); break;
    case EXPR_RUN:
        visit(prover, expr->operands.items[0]);
        visit_facts(prover, expr->operands.items[1]);
        if (!is_dropped) doubt(prover, expr);
        break;
    case EXPR_HISTORY:
        if (expr->type->kind == TYPE_F64) doubt(prover, expr);
        break;
    case EXPR_SEND:
        FOR_EACH(Expr *, operand, expr->operands) visit(prover, *operand);
        if (!is_dropped) doubt(prover, expr);
        break;
    case EXPR_FALLBACK:
        for (int i = 0; i < expr->operands.count - 1; i++) visit_optional(prover, expr->operands.items[i]);
        visit_value(prover, LAST(expr->operands), is_dropped);
        break;
    case EXPR_ERROR:
    case EXPR_LITERAL:
    case EXPR_SINGLETON:
    case EXPR_LINK:
    case EXPR_PICK:
    case EXPR_HAS:
    case EXPR_ANY:
    case EXPR_COUNT:
    case EXPR_BUILTIN:
    case EXPR_CRITERION:
    case EXPR_ROLL:
    case ANY_OPERATION:
    case ANY_COMPARISON:
    case ANY_COMMAND:
        FOR_EACH(Expr *, operand, expr->operands) visit_value(prover, *operand, is_dropped && expr->kind == EXPR_PICK);
        if (may_find_nothing(expr) && !is_dropped) doubt(prover, expr);
    }
    if (expr->kind == EXPR_ERROR || prover->knowledge->unknown.is_held) prover->doubts.count = doubts;
}

static void visit(Prover *prover, Expr *expr) { visit_value(prover, expr, false); }

// `user` is the statement or branch, in which each missing thing is reported once.
static void report_doubts(Prover *prover, const void *user, bool is_written) {
    FOR_EACH(const Expr *, expr, prover->doubts) {
        const char *name = name_of_missing(prover->context, *expr);
        if (map_get(&prover->reported, name) == user) continue;
        map_put(prover->context->arena, &prover->reported, name, user);
        report_maybe_missing(prover->context, *expr, is_written);
    }
    prover->doubts.count = 0;
}

static void bind(Prover *prover, const Local *local, const Expr *value) {
    if (!value || local->kind == LOCAL_VAR || local->type->kind != TYPE_ENTITY) return;
    const Subject *subject = subject_of_value(prover->knowledge, value);
    if (subject) map_put(prover->context->arena, &prover->knowledge->subjects, local, subject);
}

// Gives whether the code can reach its end, and leaves held what is known there.
static bool walk_block(Prover *prover, Block block);

// The claims common to every branch of an `if` that reaches its end.
typedef struct {
    int known_before;
    bool is_reached;
    ClaimList claims;
} Join;

static void reach_join(const Knowledge *knowledge, Join *join) {
    if (!join->is_reached) {
        for (int i = join->known_before; i < knowledge->held.count; i++)
            PUSH(knowledge->arena, join->claims, knowledge->held.items[i]);
        join->is_reached = true;
        return;
    }
    int kept = 0;
    FOR_EACH(Claim *, claim, join->claims) {
        if ((*claim)->is_held) join->claims.items[kept++] = *claim;
    }
    join->claims.count = kept;
}

static void walk_branch(Prover *prover, const Branch *branch, Join *join) {
    int known = prover->knowledge->held.count;
    if (branch->binding) {
        visit_optional(prover, branch->condition);
        bind(prover, branch->binding, branch->condition);
    } else {
        visit(prover, branch->condition);
        report_doubts(prover, branch, false);
        assume(prover, branch->condition, true);
    }
    if (walk_block(prover, branch->block)) reach_join(prover->knowledge, join);
    forget_since(prover->knowledge, known);
    if (!branch->binding) assume(prover, branch->condition, false);
}

static bool walk_if(Prover *prover, const Stmt *stmt) {
    Join join = {.known_before = prover->knowledge->held.count};
    FOR_EACH(const Branch, branch, stmt->branches) walk_branch(prover, branch, &join);
    if (walk_block(prover, stmt->block)) reach_join(prover->knowledge, &join);
    forget_since(prover->knowledge, join.known_before);
    FOR_EACH(Claim *, claim, join.claims) hold(prover->knowledge, *claim);
    return join.is_reached;
}

static bool walk_loop(Prover *prover, const Stmt *loop) {
    Knowledge *knowledge = prover->knowledge;
    int known = knowledge->held.count;
    if (loop->kind == STMT_WHILE) assume(prover, loop->value, true);
    if (loop->kind == STMT_FOR_ENTITIES) {
        find_filter(knowledge, subject_of_local(knowledge, loop->local), loop->filter);
        hold_found(knowledge);
    }
    bool outer_has_break = prover->has_break;
    prover->has_break = false;
    walk_block(prover, loop->block);
    bool has_break = prover->has_break;
    prover->has_break = outer_has_break;
    forget_since(knowledge, known);

    if (loop->kind != STMT_WHILE || has_break) return true;
    assume(prover, loop->value, false);
    return loop->value->kind != EXPR_LITERAL || !loop->value->scalar.bits;
}

static bool walk_stmt(Prover *prover, const Stmt *stmt) {
    visit(prover, stmt->target);
    report_doubts(prover, stmt, true);
    visit_value(prover, stmt->value, stmt->kind == STMT_EVALUATE);
    visit(prover, stmt->limit);
    report_doubts(prover, stmt, false);
    switch (stmt->kind) {
    case STMT_LET: bind(prover, stmt->local, stmt->value); return true;
    case STMT_IF: return walk_if(prover, stmt);
    case ANY_LOOP: return walk_loop(prover, stmt);
    case STMT_BREAK: prover->has_break = true; return false;
    case STMT_CONTINUE:
    case STMT_CANCEL:
    case STMT_RETURN: return false;
    case STMT_ASSIGN:
    case STMT_BLOCK:
    case STMT_EVALUATE:
    case ANY_TEST_STATEMENT: break;
    }
    return walk_block(prover, stmt->block);
}

static bool walk_block(Prover *prover, Block block) {
    bool reaches_end = true;
    FOR_EACH(Stmt *, stmt, block) {
        if (!walk_stmt(prover, *stmt)) reaches_end = false;
    }
    return reaches_end;
}

static void prove_criteria(Prover *prover, const Ruleset *ruleset) {
    int known = prover->knowledge->held.count;
    prover->is_in_criterion = true;
    FOR_EACH(NamedCriterion *, named, ruleset->criteria) visit_optional(prover, (*named)->condition);
    for (int i = 0; i < ruleset->rules.count; i++) {
        const Rule *rule = ruleset->rules.items[i];
        hold_own_filter(prover->knowledge, rule->holder);
        for (int at = count_shared_criteria(ruleset, i); at < rule->when.count; at++)
            visit_optional(prover, rule->when.items[at]->condition);
        FOR_EACH(Criterion *, criterion, rule->prefer) visit_optional(prover, (*criterion)->condition);
        ExprList options = options_of(prover->context->arena, rule);
        FOR_EACH(Expr *, option, options) visit_optional(prover, *option);
        forget_since(prover->knowledge, known);
    }
    prover->is_in_criterion = false;
}

// What a group's criteria prove stays held from one of its rules to the next.
static void prove_rule_bodies(Prover *prover, const Ruleset *ruleset) {
    Knowledge *knowledge = prover->knowledge;
    IntList known_before = {0}; // each of the `when` criteria that are held, and the body
    PUSH(knowledge->arena, known_before, knowledge->held.count);
    for (int i = 0; i < ruleset->rules.count; i++) {
        const Rule *rule = ruleset->rules.items[i];
        int shared = count_shared_criteria(ruleset, i);
        known_before.count = shared + 1;
        forget_since(knowledge, LAST(known_before));
        for (int at = shared; at < rule->when.count; at++) {
            hold_criterion(knowledge, rule->when.items[at]->condition);
            PUSH(knowledge->arena, known_before, knowledge->held.count);
        }
        hold_own_filter(knowledge, rule->holder);
        walk_block(prover, rule->body.block);
    }
}

static void prove_system(Prover *prover, const System *system) {
    Knowledge *knowledge = prover->knowledge;
    FOR_EACH(SystemBlock *, item, system->blocks) {
        const SystemBlock *block = *item;
        if (block->filter) find_filter(knowledge, subject_of_local(knowledge, block->target), block->filter);
        hold_found(knowledge);
        walk_block(prover, block->body.block);
        forget_since(knowledge, 0);
    }
}

void prove_presence(Context *context, Program *program) {
    Knowledge knowledge = {.arena = context->arena, .unknown.kind = CLAIM_UNKNOWN};
    Prover prover = {.context = context, .knowledge = &knowledge};
    FOR_EACH(Function *, function, program->functions) {
        FOR_EACH(Local *, parameter, (*function)->parameters) hold_own_filter(&knowledge, *parameter);
        walk_block(&prover, (*function)->body.block);
        forget_since(&knowledge, 0);
    }
    FOR_EACH(System *, system, program->systems) prove_system(&prover, *system);
    FOR_EACH(Ruleset *, ruleset, program->rulesets) {
        FOR_EACH(Local *, fact, (*ruleset)->facts) hold_own_filter(&knowledge, *fact);
        study_named_criteria(&knowledge, *ruleset);
        prove_criteria(&prover, *ruleset);
        prove_rule_bodies(&prover, *ruleset);
        forget_since(&knowledge, 0);
    }
}
