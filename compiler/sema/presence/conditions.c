#include "sema/presence/conditions.h"

typedef enum {
    IN_BODY,
    IN_CRITERION, // where a missing value makes a test false, so a true one shows that it was there
    UNDER_NOT     // under a criterion's `!`, which never proves a value present, but may prove a component absent
} Setting;

typedef struct {
    bool is_done;
    ClaimList claims;
} NamedProof;

typedef LIST(const NamedCriterion *) NamedCriterionList;

static void find_outcome(Knowledge *knowledge, const Expr *condition, bool outcome, Setting setting);

static Subject *subject_tested_by(Knowledge *knowledge, const Expr *has) {
    if (has->search.subject) return subject_of_local(knowledge, has->search.subject);
    return subject_named_by(knowledge, has->operands.items[0]);
}

static void find_needs(Knowledge *knowledge, const Expr *value);

// A call or `score` is missing when an argument is, or fails its parameter's filter. An optional fact asks for neither.
static void find_argument_needs(Knowledge *knowledge, const Expr *call, LocalList parameters) {
    for (int i = 0; i < call->operands.count; i++) {
        const Local *parameter = parameters.items[call->slots[i]];
        const Expr *argument = call->operands.items[i];
        if (parameter->is_optional) continue;
        find_needs(knowledge, argument);
        if (parameter->filter) find_filter(knowledge, subject_named_by(knowledge, argument), parameter->filter);
    }
}

// Finds the claims that must be true for a value in a criterion to be present.
static void find_needs(Knowledge *knowledge, const Expr *value) {
    if (value->is_constant) return;
    switch (value->kind) {
    case EXPR_ERROR: PUSH(knowledge->arena, knowledge->found, &knowledge->unknown); break;
    case EXPR_LOCAL:
        if (value->local->is_optional)
            PUSH(knowledge->arena, knowledge->found, &subject_of_local(knowledge, value->local)->given);
        break;
    case EXPR_COMPONENT: {
        Subject *subject = subject_named_by(knowledge, value->operands.items[0]);
        if (subject) find_claim(knowledge, CLAIM_HAS, subject, value->type->record);
        find_needs(knowledge, value->operands.items[0]);
        break;
    }
    case EXPR_CALL: find_argument_needs(knowledge, value, value->function->parameters); break;
    case EXPR_SCORE: find_argument_needs(knowledge, value, value->ruleset->facts); break;
    case EXPR_UNARY:
        if (value->op != OP_NOT) find_needs(knowledge, value->operands.items[0]);
        break;
    case EXPR_LINK:
    case EXPR_FIELD:
    case EXPR_INDEX:
    case EXPR_RECORD:
    case EXPR_ARRAY:
    case EXPR_CONVERT:
    case EXPR_ARITHMETIC:
    case EXPR_BUILTIN:
    case EXPR_ROLL:
        FOR_EACH(Expr *, operand, value->operands) find_needs(knowledge, *operand);
        break;
    default: break; // a test is false rather than missing, and `??` and `?:` may not use an operand
    }
}

// Intersects two lists in `found`: that from `begin` to `end`, and that after `end`. The result replaces both. A
// CLAIM_UNKNOWN in either might stand for any claim of the other, so it stays.
static void intersect_found(Knowledge *knowledge, int begin, int end) {
    ClaimList *found = &knowledge->found;
    uint64_t mark = ++knowledge->last_mark;
    for (int i = end; i < found->count; i++) found->items[i]->mark = mark;
    bool is_unknown = knowledge->unknown.mark == mark;
    found->count = begin;
    for (int i = begin; i < end; i++) {
        Claim *claim = found->items[i];
        if (claim == &knowledge->unknown)
            is_unknown = true;
        else if (claim->mark == mark)
            found->items[found->count++] = claim;
        claim->mark = 0;
    }
    if (is_unknown) PUSH(knowledge->arena, *found, &knowledge->unknown);
}

// `e has Red || e has Blue` says the same as `e has (Red | Blue)`.
static void find_spelled_out_choice(Knowledge *knowledge, ExprList alternatives) {
    Subject *subject = NULL;
    RecordList choices = {0};
    FOR_EACH(Expr *, alternative, alternatives) {
        const Expr *has = *alternative;
        if (has->kind != EXPR_HAS || has->search.filter->terms.count != 1) return;
        const Term *term = has->search.filter->terms.items;
        Subject *tested = subject_tested_by(knowledge, has);
        if (term->kind == TERM_EXCLUDED || !tested || (subject && tested != subject)) return;
        subject = tested;
        FOR_EACH(Record *, component, term->components) PUSH(knowledge->arena, choices, *component);
    }
    find_choice(knowledge, subject, choices);
}

static void find_chain(Knowledge *knowledge, const Expr *chain, bool outcome, Setting setting) {
    bool all_agree = (chain->kind == EXPR_AND) == outcome;
    int begin = knowledge->found.count;
    for (int i = 0; i < chain->operands.count; i++) {
        int end = knowledge->found.count;
        find_outcome(knowledge, chain->operands.items[i], outcome, setting);
        if (!all_agree && i > 0) intersect_found(knowledge, begin, end);
    }
    if (chain->kind == EXPR_OR && outcome && setting != UNDER_NOT) find_spelled_out_choice(knowledge, chain->operands);
}

// Failing `(!C)` does not show that there is a `C`: the entity may be gone.
static void find_failed_filter(Knowledge *knowledge, Subject *subject, const Filter *filter) {
    if (!subject || filter->terms.count != 1 || filter->terms.items[0].kind == TERM_EXCLUDED) return;
    FOR_EACH(Record *, component, filter->terms.items[0].components)
        find_claim(knowledge, CLAIM_LACKS, subject, *component);
}

static void find_true_test(Knowledge *knowledge, const Expr *test, Setting setting) {
    if (test->kind == EXPR_HAS) find_filter(knowledge, subject_tested_by(knowledge, test), test->search.filter);
    if (test->kind == EXPR_CRITERION) {
        const NamedProof *proof = map_get(&knowledge->criteria, test->criterion);
        if (proof)
            FOR_EACH(Claim *, claim, proof->claims) PUSH(knowledge->arena, knowledge->found, *claim);
    }
    if (setting == IN_BODY && test->kind != EXPR_ERROR) return;
    switch (test->kind) {
    case EXPR_HAS:
    case EXPR_IN_CONSTANTS:
    case EXPR_IN_LIST: find_needs(knowledge, test->operands.items[0]); break;
    case EXPR_COMPARE:
    case EXPR_IN_ARRAY:
    case EXPR_IN_RANGE:
        FOR_EACH(Expr *, operand, test->operands) find_needs(knowledge, *operand);
        break;
    default: find_needs(knowledge, test);
    }
}

static void find_outcome(Knowledge *knowledge, const Expr *condition, bool outcome, Setting setting) {
    if (condition->kind == EXPR_AND || condition->kind == EXPR_OR)
        find_chain(knowledge, condition, outcome, setting);
    else if (condition->kind == EXPR_UNARY && condition->op == OP_NOT)
        find_outcome(knowledge, condition->operands.items[0], !outcome, setting == IN_BODY ? IN_BODY : UNDER_NOT);
    else if (outcome && setting != UNDER_NOT)
        find_true_test(knowledge, condition, setting);
    else if (!outcome && condition->kind == EXPR_HAS)
        find_failed_filter(knowledge, subject_tested_by(knowledge, condition), condition->search.filter);
}

void hold_condition(Knowledge *knowledge, const Expr *condition, bool outcome) {
    find_outcome(knowledge, condition, outcome, IN_BODY);
    hold_found(knowledge);
}

void hold_criterion(Knowledge *knowledge, const Expr *condition) {
    find_outcome(knowledge, condition, true, IN_CRITERION);
    hold_found(knowledge);
}

static void push_unseen_criteria(Knowledge *knowledge, const Expr *expr, NamedCriterionList *stack) {
    if (expr->is_constant) return;
    if (expr->kind == EXPR_CRITERION && !map_get(&knowledge->criteria, expr->criterion))
        PUSH(knowledge->arena, *stack, expr->criterion);
    FOR_EACH(Expr *, operand, expr->operands) push_unseen_criteria(knowledge, *operand, stack);
}

static void finish_proof(Knowledge *knowledge, const Expr *condition, NamedProof *proof) {
    find_outcome(knowledge, condition, true, IN_CRITERION);
    uint64_t mark = ++knowledge->last_mark;
    FOR_EACH(Claim *, claim, knowledge->found) {
        if ((*claim)->mark != mark) PUSH(knowledge->arena, proof->claims, *claim);
        (*claim)->mark = mark;
    }
    knowledge->found.count = 0;
    proof->is_done = true;
}

// Does each criterion after those that it names, without recursion: a chain of names may be too long for the C stack.
void study_named_criteria(Knowledge *knowledge, const Ruleset *ruleset) {
    NamedCriterionList stack = {0};
    FOR_EACH(NamedCriterion *, named, ruleset->criteria) PUSH(knowledge->arena, stack, *named);
    while (stack.count) {
        const NamedCriterion *named = LAST(stack);
        NamedProof *proof = map_get(&knowledge->criteria, named);
        if (proof) {
            if (!proof->is_done) finish_proof(knowledge, named->condition, proof);
            stack.count--;
        } else {
            map_put(knowledge->arena, &knowledge->criteria, named, NEW(knowledge->arena, NamedProof));
            push_unseen_criteria(knowledge, named->condition, &stack);
        }
    }
}
