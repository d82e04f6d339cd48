#include "sema/presence/claims.h"

static Subject *new_subject(Arena *arena) {
    Subject *subject = NEW(arena, Subject);
    subject->given.kind = CLAIM_GIVEN;
    return subject;
}

Subject *subject_of_local(Knowledge *knowledge, const Local *local) {
    Subject *subject = map_get(&knowledge->subjects, local);
    if (subject) return subject;
    subject = new_subject(knowledge->arena);
    subject->is_unknown = local->type->kind == TYPE_ERROR;
    map_put(knowledge->arena, &knowledge->subjects, local, subject);
    return subject;
}

Subject *subject_named_by(Knowledge *knowledge, const Expr *expr) {
    if (expr->kind != EXPR_LOCAL || expr->local->kind == LOCAL_VAR) return NULL;
    return subject_of_local(knowledge, expr->local);
}

Subject *subject_of_value(Knowledge *knowledge, const Expr *expr) {
    bool is_error = expr->kind == EXPR_ERROR || expr->type->kind == TYPE_ERROR;
    if (!is_error && expr->kind != EXPR_SPAWN && expr->kind != EXPR_FIRST) return subject_named_by(knowledge, expr);
    Subject *subject = new_subject(knowledge->arena);
    subject->is_unknown = is_error;
    if (expr->kind == EXPR_FIRST) find_filter(knowledge, subject, expr->search.filter);
    if (expr->kind == EXPR_SPAWN) {
        subject->is_spawned = true;
        FOR_EACH(Expr *, part, expr->operands) {
            if ((*part)->type->kind == TYPE_RECORD)
                find_claim(knowledge, CLAIM_HAS, subject, (*part)->type->record);
            else
                subject->is_unknown = true;
        }
    }
    hold_found(knowledge);
    return subject;
}

void find_claim(Knowledge *knowledge, ClaimKind kind, Subject *subject, const Record *component) {
    Map *claims = kind == CLAIM_HAS ? &subject->has : &subject->lacks;
    Claim *claim = map_entry(knowledge->arena, claims, component, sizeof *claim);
    if (!claim->subject) *claim = (Claim){.kind = kind, .subject = subject};
    PUSH(knowledge->arena, knowledge->found, claim);
}

void find_choice(Knowledge *knowledge, Subject *subject, RecordList choices) {
    Claim *claim = NEW(knowledge->arena, Claim);
    *claim = (Claim){.kind = CLAIM_HAS_ONE_OF, .subject = subject, .choices = choices};
    PUSH(knowledge->arena, knowledge->found, claim);
}

void find_filter(Knowledge *knowledge, Subject *subject, const Filter *filter) {
    if (!subject || !filter) return;
    // Only an error leaves a filter with no terms.
    if (!filter->terms.count) PUSH(knowledge->arena, knowledge->found, &knowledge->unknown);
    FOR_EACH(const Term, term, filter->terms) {
        if (term->kind == TERM_ANY)
            find_choice(knowledge, subject, term->components);
        else
            find_claim(knowledge, term->kind == TERM_REQUIRED ? CLAIM_HAS : CLAIM_LACKS, subject,
                       term->components.items[0]);
    }
}

void hold(Knowledge *knowledge, Claim *claim) {
    if (claim->is_held) return;
    claim->is_held = true;
    PUSH(knowledge->arena, knowledge->held, claim);
    if (claim->kind == CLAIM_HAS_ONE_OF) PUSH(knowledge->arena, claim->subject->has_one_of, claim);
}

void hold_found(Knowledge *knowledge) {
    FOR_EACH(Claim *, claim, knowledge->found) hold(knowledge, *claim);
    knowledge->found.count = 0;
}

void hold_own_filter(Knowledge *knowledge, const Local *local) {
    if (!local || !local->filter) return;
    find_filter(knowledge, subject_of_local(knowledge, local), local->filter);
    hold_found(knowledge);
}

void forget_since(Knowledge *knowledge, int count) {
    while (knowledge->held.count > count) {
        Claim *claim = knowledge->held.items[--knowledge->held.count];
        claim->is_held = false;
        if (claim->kind == CLAIM_HAS_ONE_OF) claim->subject->has_one_of.count--;
    }
}

static bool is_held(const Map *claims, const Record *component) {
    const Claim *claim = map_get(claims, component);
    return claim && claim->is_held;
}

bool is_known_to_have(const Subject *subject, const Record *component) {
    return subject && (subject->is_unknown || is_held(&subject->has, component));
}

static bool is_known_to_lack(const Subject *subject, const Record *component) {
    return is_held(&subject->lacks, component) || (subject->is_spawned && !is_held(&subject->has, component));
}

static bool contains(RecordList components, const Record *wanted) {
    FOR_EACH(Record *, component, components) {
        if (*component == wanted) return true;
    }
    return false;
}

static bool leaves_only(const Claim *claim, RecordList wanted) {
    FOR_EACH(Record *, choice, claim->choices) {
        if (!is_known_to_lack(claim->subject, *choice) && !contains(wanted, *choice)) return false;
    }
    return true;
}

bool is_known_to_pass(const Subject *subject, const Term *term) {
    if (!subject) return false;
    if (subject->is_unknown) return true;
    if (term->kind == TERM_EXCLUDED) return is_known_to_lack(subject, term->components.items[0]);
    FOR_EACH(Record *, component, term->components) {
        if (is_known_to_have(subject, *component)) return true;
    }
    if (term->kind == TERM_REQUIRED) return false;
    FOR_EACH(Claim *, claim, subject->has_one_of) {
        if (leaves_only(*claim, term->components)) return true;
    }
    return false;
}
