// The warnings that look at one rule alone: `never-matches` and `redundant-criterion`.
#include <string.h>
#include <tenet/module.h>

#include "analysis/warn/audit.h"
#include "rules/mentions.h"

enum { MAX_NOTES = 8 };

static const char *name_of(Audit *audit, const Criterion *criterion) {
    const Expr *condition = criterion->condition;
    if (condition->kind == EXPR_CRITERION) return condition->criterion->declared.name;
    return criterion_text(audit->arena, criterion);
}

static const char *names_of(Audit *audit, CriterionList criteria) {
    StringList names = {0};
    FOR_EACH(Criterion *, criterion, criteria) PUSH(audit->arena, names, name_of(audit, *criterion));
    return quoted_list(audit->arena, names);
}

// A named criterion is shown where it is defined, since its name alone does not say what it tests.
static void note_criteria(Audit *audit, Diagnostic *warning, CriterionList criteria) {
    for (int i = 0; i < criteria.count && i < MAX_NOTES; i++) {
        const Criterion *criterion = criteria.items[i];
        const Expr *condition = criterion->condition;
        if (condition->kind == EXPR_CRITERION)
            add_note(audit->context, warning, condition->criterion->declared.span, "`%s` is defined here",
                     name_of(audit, criterion));
        else
            add_note(audit->context, warning, criterion->span, "it requires `%s` here", name_of(audit, criterion));
    }
}

static GoalList goals_of(Audit *audit, FormulaList formulas) {
    GoalList goals = {NEW_ARRAY(audit->arena, Goal, formulas.count), formulas.count, formulas.count};
    for (int i = 0; i < formulas.count; i++) goals.items[i] = (Goal){.formula = formulas.items[i], .truth = true};
    return goals;
}

// Given that the `when` criteria contradict what is assumed, finds a minimal subset of them that still does.
static CriterionList conflicting_criteria(Audit *audit, const Row *row, const bool *is_left_out) {
    GoalList goals = {0};
    CriterionList candidates = {0};
    for (int i = 0; i < row->when.count; i++) {
        if (is_left_out && is_left_out[i]) continue;
        PUSH(audit->arena, goals, (Goal){.formula = row->when.items[i], .truth = true});
        PUSH(audit->arena, candidates, row->rule->when.items[i]);
    }
    const bool *is_needless = solver_find_needless(audit->solver, goals);
    CriterionList needed = {0};
    for (int i = 0; i < candidates.count; i++)
        if (!is_needless[i]) PUSH(audit->arena, needed, candidates.items[i]);
    return needed;
}

static void assume_holder(Audit *audit, const Row *row) {
    solver_assume(audit->solver, (Goal){.formula = row->holder_passes, .truth = true});
}

// A parameter's filter is part of the reason when the criteria test something that it already decides.
static const Local *filtered_entity_in(const Expr *expr) {
    bool tests_entity = expr->kind == EXPR_HAS || expr->kind == EXPR_COMPARE;
    FOR_EACH(Expr *, operand, expr->operands) {
        if (tests_entity && (*operand)->kind == EXPR_LOCAL && (*operand)->local->filter) return (*operand)->local;
        const Local *found = filtered_entity_in(*operand);
        if (found) return found;
    }
    return NULL;
}

static void note_filter(Audit *audit, Diagnostic *warning, const Criterion *criterion) {
    const Expr *condition = criterion->condition;
    const Local *entity =
        filtered_entity_in(condition->kind == EXPR_CRITERION ? condition->criterion->condition : condition);
    if (entity)
        add_note(audit->context, warning, entity->filter->span, "`%s` always passes this filter",
                 entity->declared.name);
}

// ---- never-matches ----

static void assume_criteria(Audit *audit, const Row *row) {
    FOR_EACH(const Formula *, formula, row->when)
        solver_assume(audit->solver, (Goal){.formula = *formula, .truth = true});
}

static bool contradicts_criteria(Audit *audit, const Row *row, const Formula *proviso) {
    Mark mark = solver_mark(audit->solver);
    assume_criteria(audit, row);
    Verdict verdict = solver_try(audit->solver, (Goal){.formula = proviso, .truth = true});
    solver_undo(audit->solver, mark);
    return verdict == VERDICT_IMPOSSIBLE;
}

// Assumes the provisos that the criteria contradict, and says how they fail. NULL if the criteria fail unaided.
static const char *assume_failing_provisos(Audit *audit, const Row *row) {
    if (!row->provisos.count || contradicts_criteria(audit, row, NULL)) return NULL;
    FOR_EACH(const Proviso, proviso, row->provisos) {
        if (!contradicts_criteria(audit, row, proviso->formula)) continue;
        solver_assume(audit->solver, (Goal){.formula = proviso->formula, .truth = true});
        return proviso->failure;
    }
    FOR_EACH(const Proviso, proviso, row->provisos)
        solver_assume(audit->solver, (Goal){.formula = proviso->formula, .truth = true});
    return "one of its options rules it out";
}

static void report_never_matches(Audit *audit, const Row *row) {
    solver_budget(audit->solver, row->when.count + row->provisos.count);
    assume_holder(audit, row);
    const char *failure = assume_failing_provisos(audit, row);
    CriterionList conflict = conflicting_criteria(audit, row, NULL);
    const char *reason = "no entity can pass its filters";
    if (failure) {
        reason =
            conflict.count ? arena_format(audit->arena, "given %s, %s", names_of(audit, conflict), failure) : failure;
    } else if (conflict.count) {
        const char *verb = conflict.count == 2 ? "cannot both hold" : "cannot all hold";
        reason = arena_format(audit->arena, "%s %s", names_of(audit, conflict),
                              conflict.count == 1 ? "is never true" : verb);
    }
    const Declared *rule = &row->rule->declared;
    Diagnostic *warning =
        report(audit->context, CODE_NEVER_MATCHES, rule->span, "`%s` can never match: %s", rule->name, reason);
    note_criteria(audit, warning, conflict);
    if (conflict.count == 1 && !failure) note_filter(audit, warning, conflict.items[0]);
}

void check_criteria_can_hold(Audit *audit, const Row *row) {
    Solver *solver = audit->solver;
    Mark mark = solver_mark(solver);
    solver_budget(solver, row->when.count);
    assume_match(audit, row);
    Verdict verdict = solver_search(solver, NULL);
    solver_undo(solver, mark);

    findings_of(audit, row)->can_match = verdict == VERDICT_POSSIBLE;
    findings_of(audit, row)->is_dead = verdict == VERDICT_IMPOSSIBLE;
    if (verdict == VERDICT_IMPOSSIBLE && audit_wants(audit, &row->rule->declared, CODE_NEVER_MATCHES))
        report_never_matches(audit, row);
    solver_undo(solver, mark);
}

// ---- redundant-criterion ----

// The rules that have one `when` criterion, and may match.
typedef struct {
    LIST(const Declared *) rules;
    int redundant_in; // how many of them, so far
} Sharing;

static const char *effect_of(Audit *audit, const Criterion *criterion) {
    if (criterion->weight == 0 || !ranks_by(audit->table->ruleset, TN_BY_SCORE)) return "it does nothing";
    return arena_format(audit->arena, "it only adds %d to the score", (int)criterion->weight);
}

// `is_redundant` tells which of the rule's `when` criteria cannot be the reason.
static void report_redundant(Audit *audit, const Row *row, const Criterion *criterion, const Formula *formula,
                             const bool *is_redundant) {
    const Declared *rule = &row->rule->declared;
    // A group's criterion is written once. So it gets one warning, at its last rule, and only if none of them needs it.
    Sharing *sharing = map_get(&audit->sharings, criterion);
    if (sharing && ++sharing->redundant_in < sharing->rules.count) return;

    Mark mark = solver_mark(audit->solver);
    solver_assume(audit->solver, (Goal){.formula = formula, .truth = false});
    CriterionList reasons = conflicting_criteria(audit, row, is_redundant);
    solver_undo(audit->solver, mark);

    const char *name = name_of(audit, criterion);
    const char *why = "is always true";
    if (reasons.count == 1 && strcmp(name, name_of(audit, reasons.items[0])) == 0)
        why = "is repeated";
    else if (reasons.count)
        why = arena_format(audit->arena, "follows from %s", names_of(audit, reasons));
    Diagnostic *warning = report(audit->context, CODE_REDUNDANT_CRITERION, rule->span, "in `%s`, `%s` %s, so %s",
                                 rule->name, name, why, effect_of(audit, criterion));
    add_note(audit->context, warning, criterion->span, "`%s` is the redundant criterion", name);
    if (!reasons.count) note_filter(audit, warning, criterion);
    for (int i = 0; sharing && i + 1 < sharing->rules.count && warning->notes.count < MAX_NOTES; i++) {
        const Declared *other = sharing->rules.items[i];
        add_note(audit->context, warning, other->span, "it is redundant in `%s` too", other->name);
    }
}

void find_shared_criteria(Audit *audit) {
    FOR_EACH(const Row, row, audit->table->rows) {
        if (findings_of(audit, row)->is_dead) continue;
        FOR_EACH(Criterion *, criterion, row->rule->when) {
            Sharing *sharing = map_entry(audit->arena, &audit->sharings, *criterion, sizeof *sharing);
            PUSH(audit->arena, sharing->rules, &row->rule->declared);
        }
    }
}

void check_criteria_are_needed(Audit *audit, const Row *row) {
    Solver *solver = audit->solver;
    const Rule *rule = row->rule;
    Mark start = solver_mark(solver);
    solver_budget(solver, row->when.count + row->prefer.count);
    assume_holder(audit, row);
    const bool *is_redundant = solver_find_implied(solver, goals_of(audit, row->when));

    Mark before_match = solver_mark(solver);
    IntList preferences = {0};
    if (row->prefer.count) assume_criteria(audit, row);
    for (int i = 0; i < row->prefer.count; i++)
        if (solver_try(solver, (Goal){.formula = row->prefer.items[i], .truth = false}) == VERDICT_IMPOSSIBLE)
            PUSH(audit->arena, preferences, i);
    solver_undo(solver, before_match);

    // Finding the reason looks at every criterion again, so a rule gets only so many of these warnings.
    int allowance = 4 * MAX_NOTES;
    solver_budget(solver, row->when.count);
    for (int i = 0; i < row->when.count; i++)
        if (is_redundant[i] && allowance-- > 0 && !body_relies_on(audit, rule, rule->when.items[i], is_redundant))
            report_redundant(audit, row, rule->when.items[i], row->when.items[i], is_redundant);
    FOR_EACH(int, i, preferences) {
        if (allowance-- > 0) report_redundant(audit, row, rule->prefer.items[*i], row->prefer.items[*i], is_redundant);
    }
    solver_undo(solver, start);
}
