#include "analysis/solver/solver.h"

#include <stdlib.h>

#include "base/limits.h"

enum {
    STEPS_PER_QUESTION = 4000,
    STEPS_PER_PART = 400,
    RESERVE_PER_TABLE = 8000000,
    RESERVE_PER_RULE = 2000,
    LOANS_IN_RESERVE = 4 // so that one intractable question leaves steps for the others
};

// ---- The budget ----

void solver_budget(Solver *solver, int size) {
    int64_t unspent = solver->domains.steps_left > 0 ? solver->domains.steps_left : 0;
    solver->reserve += unspent < solver->loan ? unspent : solver->loan;
    solver->loan = solver->reserve / LOANS_IN_RESERVE;
    solver->reserve -= solver->loan;
    solver->domains.steps_left = STEPS_PER_QUESTION + (int64_t)size * STEPS_PER_PART + solver->loan;
}

bool solver_is_spent(const Solver *solver) { return solver->domains.steps_left <= 0; }

// ---- Judging formulas ----

static Truth truth_of(bool holds) { return holds ? TRUTH_TRUE : TRUTH_FALSE; }

static Truth assumed_truth(const Solver *solver, const Formula *formula) {
    CellRange range = domain_hull(&solver->domains, variable_of_formula(&solver->domains, formula));
    return range.first == range.last ? truth_of(range.first) : TRUTH_UNDECIDED;
}

static Truth judge(Solver *solver, const Formula *formula, View view, int depth);

static Truth judge_operands(Solver *solver, const Formula *formula, View view, int depth) {
    Truth deciding = truth_of(formula->kind == FORMULA_OR);
    Truth result = truth_of(formula->kind != FORMULA_OR);
    FOR_EACH(const Formula *, operand, formula->operands) {
        Truth truth = judge(solver, *operand, view, depth + 1);
        if (truth == deciding) return truth;
        if (truth == TRUTH_UNDECIDED) result = TRUTH_UNDECIDED;
    }
    return result;
}

static Truth judge(Solver *solver, const Formula *formula, View view, int depth) {
    Domains *domains = &solver->domains;
    domains->steps_left--;
    if (formula->kind == FORMULA_FALSE || formula->kind == FORMULA_TRUE) return truth_of(formula->kind == FORMULA_TRUE);
    if (formula->kind == FORMULA_CELLS && view == VIEW_PICKED_FACTS && formula->fact->kind == FACT_COMPUTED)
        return TRUTH_UNDECIDED;
    if (formula->kind == FORMULA_CELLS)
        return view == VIEW_ALLOWED
                   ? domain_within(domains, formula->fact->index, formula->cells)
                   : truth_of(cells_contain(formula->cells, picked_cell(domains, formula->fact->index)));

    bool is_left_open = view == VIEW_PICKED_FACTS && !solver->formulas[formula->index].is_decided;
    Truth truth = is_left_open ? TRUTH_UNDECIDED : assumed_truth(solver, formula);
    if (truth != TRUTH_UNDECIDED) return truth;
    if (formula->meaning) return judge(solver, formula->meaning, view, depth + 1);
    if (formula->kind == FORMULA_OPAQUE) return view == VIEW_PICKED ? TRUTH_FALSE : TRUTH_UNDECIDED;

    // A search can split a formula that is too deep to evaluate. A picked query cannot, so the question is given up.
    if (depth > MAX_NESTING && view != VIEW_ALLOWED) domains->steps_left = 0;
    if (depth > MAX_NESTING || solver_is_spent(solver)) return TRUTH_UNDECIDED;

    FormulaState *state = &solver->formulas[formula->index];
    int64_t occasion = domains->version * VIEW_COUNT + view;
    if (state->judged_in == occasion) return state->truth;
    truth = judge_operands(solver, formula, view, depth);
    if (formula->kind == FORMULA_NOT && truth != TRUTH_UNDECIDED) truth = truth_of(truth == TRUTH_FALSE);
    state->judged_in = solver_is_spent(solver) ? 0 : occasion;
    state->truth = truth;
    return truth;
}

Truth solver_judge(Solver *solver, const Formula *formula, View view) { return judge(solver, formula, view, 0); }

int32_t solver_picked_score(Solver *solver, const Row *row) {
    int32_t score = row->base_score;
    for (int i = 0; i < row->prefer.count; i++)
        if (solver_judge(solver, row->prefer.items[i], VIEW_PICKED) == TRUTH_TRUE)
            score += row->rule->prefer.items[i]->weight;
    return score;
}

// ---- Assuming ----

static void open_goal(Solver *solver, Goal goal, bool is_choice) {
    PUSH(solver->domains.arena, solver->open, (OpenGoal){goal, is_choice});
    PUSH(solver->domains.arena, solver->changes, (GoalChange){.closed_at = -1});
}

static void close_goal(Solver *solver, int at) {
    PUSH(solver->domains.arena, solver->changes, (GoalChange){at, solver->open.items[at]});
    solver->open.items[at] = LAST(solver->open);
    solver->open.count--;
}

Mark solver_mark(const Solver *solver) {
    return (Mark){solver->domains.trail.count, solver->changes.count, solver->decided.count, solver->verdict};
}

void solver_undo(Solver *solver, Mark mark) {
    widen_domains(&solver->domains, mark.narrowings);
    for (; solver->changes.count > mark.changes; solver->changes.count--) {
        GoalChange change = LAST(solver->changes);
        if (change.closed_at < 0) {
            solver->open.count--;
        } else {
            solver->open.items[solver->open.count++] = solver->open.items[change.closed_at];
            solver->open.items[change.closed_at] = change.closed;
        }
    }
    for (; solver->decided.count > mark.decisions; solver->decided.count--)
        solver->formulas[LAST(solver->decided)->index].is_decided = false;
    solver->verdict = mark.verdict;
}

// Assumes one formula, and queues in `pending` what that implies for its operands. False for a contradiction.
static bool assume_one(Solver *solver, const Formula *formula, bool truth) {
    Domains *domains = &solver->domains;
    domains->steps_left--;
    if (formula->kind == FORMULA_FALSE || formula->kind == FORMULA_TRUE)
        return truth == (formula->kind == FORMULA_TRUE);
    if (formula->kind == FORMULA_CELLS) return narrow_domain(domains, formula->fact->index, formula->cells, truth);
    Truth assumed = assumed_truth(solver, formula);
    if (assumed != TRUTH_UNDECIDED) return assumed == truth_of(truth);

    CellRange yes = {1, 1};
    narrow_domain(domains, variable_of_formula(domains, formula), (CellSet){&yes, 1, 1}, truth);
    if (formula->meaning) PUSH(domains->arena, solver->pending, (Goal){.formula = formula->meaning, .truth = truth});
    if (formula->kind == (truth ? FORMULA_OR : FORMULA_AND)) {
        open_goal(solver, (Goal){.formula = formula, .truth = truth}, true);
        return true;
    }
    domains->steps_left -= formula->operands.count;
    FOR_EACH(const Formula *, operand, formula->operands) {
        Goal part = {.formula = *operand, .truth = truth != (formula->kind == FORMULA_NOT)};
        PUSH(domains->arena, solver->pending, part);
    }
    return true;
}

void solver_assume(Solver *solver, Goal goal) {
    if (goal.ahead) {
        open_goal(solver, goal, false);
        return;
    }
    solver->pending.count = 0;
    if (goal.formula) PUSH(solver->domains.arena, solver->pending, goal);
    while (solver->pending.count && solver->verdict == VERDICT_POSSIBLE) {
        Goal next = solver->pending.items[--solver->pending.count];
        if (solver_is_spent(solver))
            solver->verdict = VERDICT_UNKNOWN;
        else if (!assume_one(solver, next.formula, next.truth))
            solver->verdict = VERDICT_IMPOSSIBLE;
    }
}

void solver_decide(Solver *solver, const Formula *unknown, bool truth) {
    solver->formulas[unknown->index].is_decided = true;
    PUSH(solver->domains.arena, solver->decided, unknown);
    solver->domains.version++;
    solver_assume(solver, (Goal){.formula = unknown, .truth = truth});
}

Solver *new_solver(Arena *arena, const RuleTable *table) {
    Solver *solver = NEW(arena, Solver);
    start_domains(&solver->domains, arena, table);
    solver->formulas = NEW_ARRAY(arena, FormulaState, table->formulas.list.count);
    solver->reserve = RESERVE_PER_TABLE + (int64_t)table->rows.count * RESERVE_PER_RULE;
    solver_budget(solver, table->facts.list.count);
    solver_assume(solver, (Goal){.formula = table->filters, .truth = true});
    return solver;
}

// ---- Where an open goal stands ----

typedef enum { STANDING_MET, STANDING_FAILED, STANDING_FORCED, STANDING_OPEN } Standing;

// Like the two that follow, it sets `way` to the only way left to meet the goal or, if there are several, to the case
// to try first.
static Standing weigh_choice(Solver *solver, Goal goal, Goal *way) {
    int ways = 0;
    FOR_EACH(const Formula *, operand, goal.formula->operands) {
        Truth truth = solver_judge(solver, *operand, VIEW_ALLOWED);
        if (truth == truth_of(goal.truth)) return STANDING_MET;
        if (truth == TRUTH_UNDECIDED && ways++ == 0) *way = (Goal){.formula = *operand, .truth = goal.truth};
    }
    if (ways == 0) return STANDING_FAILED;
    return ways == 1 ? STANDING_FORCED : STANDING_OPEN;
}

static Standing weigh_ranks(Solver *solver, Goal goal, Goal *way) {
    // What both rules prefer cancels out.
    const Row *rows[] = {goal.ahead, goal.behind};
    for (int side = 0; side < 2; side++)
        for (int i = 0; i < rows[side]->prefer.count; i++)
            solver->formulas[rows[side]->prefer.items[i]->index].weight +=
                (int64_t)rows[side]->rule->prefer.items[i]->weight * (side ? -1 : 1);

    int64_t least_lead = (int64_t)goal.ahead->base_score - goal.behind->base_score - goal.margin;
    int64_t at_stake = 0;
    int64_t heaviest = 0;
    for (int side = 0; side < 2; side++) {
        FOR_EACH(const Formula *, formula, rows[side]->prefer) {
            int64_t weight = solver->formulas[(*formula)->index].weight;
            solver->formulas[(*formula)->index].weight = 0;
            solver->domains.steps_left--;
            Truth truth = weight ? solver_judge(solver, *formula, VIEW_ALLOWED) : TRUTH_FALSE;
            if (truth == TRUTH_TRUE || (truth == TRUTH_UNDECIDED && weight < 0)) least_lead += weight;
            if (truth != TRUTH_UNDECIDED) continue;
            at_stake += llabs(weight);
            if (llabs(weight) <= heaviest) continue;
            heaviest = llabs(weight);
            *way = (Goal){.formula = *formula, .truth = weight > 0};
        }
    }
    if (least_lead >= 0) return STANDING_MET;
    return least_lead + at_stake < 0 ? STANDING_FAILED : STANDING_OPEN;
}

static Standing weigh(Solver *solver, OpenGoal open, Goal *way) {
    Goal goal = open.goal;
    solver->domains.steps_left--;
    if (open.is_choice) return weigh_choice(solver, goal, way);
    Truth truth = goal.formula ? solver_judge(solver, goal.formula, VIEW_ALLOWED) : truth_of(!goal.truth);
    if (truth == truth_of(goal.truth)) return STANDING_MET;
    Standing ranks = weigh_ranks(solver, goal, way);
    if (truth != TRUTH_UNDECIDED || ranks == STANDING_MET) return ranks;
    *way = (Goal){.formula = goal.formula, .truth = goal.truth};
    return ranks == STANDING_FAILED ? STANDING_FORCED : STANDING_OPEN;
}

// ---- Searching ----

// Assumes whatever the open goals force, and gives the case to split on next. That comes from the goal that has failed
// most often, so that one contradiction is not found again for each combination of unrelated choices.
static Goal propagate(Solver *solver) {
    Goal split = {0};
    for (bool is_settled = false; !is_settled && solver->verdict == VERDICT_POSSIBLE;) {
        is_settled = true;
        int most_failures = -1;
        for (int i = solver->open.count - 1; i >= 0 && solver->verdict == VERDICT_POSSIBLE; i--) {
            OpenGoal open = solver->open.items[i];
            Goal way = {0};
            Standing standing = weigh(solver, open, &way);
            int *failures =
                &solver->formulas[(open.goal.formula ? open.goal.formula : open.goal.ahead->requirement)->index]
                     .failures;
            if (solver_is_spent(solver)) {
                solver->verdict = VERDICT_UNKNOWN;
            } else if (standing == STANDING_FAILED) {
                solver->verdict = VERDICT_IMPOSSIBLE;
            } else if (standing != STANDING_OPEN) {
                close_goal(solver, i);
                if (standing == STANDING_FORCED) solver_assume(solver, way);
                is_settled &= standing == STANDING_MET;
            } else if (*failures > most_failures) {
                most_failures = *failures;
                split = way;
            }
            *failures += solver->verdict == VERDICT_IMPOSSIBLE;
        }
    }
    return split;
}

Verdict solver_search(Solver *solver, const Critic *critic) {
    Domains *domains = &solver->domains;
    Goal objection = {0};
    solver->splits.count = 0;
    domains->picks_high = false;
    domains->version++;
    for (;;) {
        Goal way = propagate(solver);
        if (solver->verdict == VERDICT_UNKNOWN) return VERDICT_UNKNOWN;
        if (solver->verdict == VERDICT_IMPOSSIBLE) {
            if (!solver->splits.count) return VERDICT_IMPOSSIBLE;
            Split split = solver->splits.items[--solver->splits.count];
            solver_undo(solver, split.mark);
            solver_assume(solver, split.other_case);
            // The critic's last objection often rules out this case too.
            solver_assume(solver, objection);
        } else if (solver->open.count) {
            Split split = {solver_mark(solver), {.formula = way.formula, .truth = !way.truth}};
            PUSH(domains->arena, solver->splits, split);
            solver_assume(solver, way);
        } else {
            bool has_objection = critic && critic->object(critic->state, &objection);
            if (solver_is_spent(solver)) return VERDICT_UNKNOWN;
            if (!has_objection) return VERDICT_POSSIBLE;
            solver_assume(solver, objection);
            // Where rules test nested ranges, the values that none covers are at one end, so pick high and low in turn.
            domains->picks_high = !domains->picks_high;
            domains->version++;
        }
    }
}

Verdict solver_try(Solver *solver, Goal goal) {
    Mark mark = solver_mark(solver);
    solver_assume(solver, goal);
    Verdict verdict = solver_search(solver, NULL);
    solver_undo(solver, mark);
    return verdict;
}

// ---- Leaving goals out ----

typedef struct {
    Solver *solver;
    const Goal *goals;
    bool *is_dropped;
    bool denies; // a goal is tested by assuming its opposite, not just by leaving it out
} Sifting;

// Tests each goal in the range against all the others that are left. Halving lets the tests share their assumptions.
static void sift(Sifting *sifting, int begin, int end) {
    Solver *solver = sifting->solver;
    Mark mark = solver_mark(solver);
    if (end - begin == 1) {
        const Goal *goal = &sifting->goals[begin];
        if (sifting->denies) solver_assume(solver, (Goal){.formula = goal->formula, .truth = !goal->truth});
        sifting->is_dropped[begin] = solver_search(solver, NULL) == VERDICT_IMPOSSIBLE;
    } else if (end > begin) {
        int middle = begin + (end - begin) / 2;
        for (int i = begin; i < middle; i++) solver_assume(solver, sifting->goals[i]);
        sift(sifting, middle, end);
        solver_undo(solver, mark);
        for (int i = middle; i < end; i++)
            if (!sifting->is_dropped[i]) solver_assume(solver, sifting->goals[i]);
        sift(sifting, begin, middle);
    }
    solver_undo(solver, mark);
}

static bool *sift_all(Solver *solver, GoalList goals, bool denies) {
    Sifting sifting = {solver, goals.items, NEW_ARRAY(solver->domains.arena, bool, goals.count), denies};
    sift(&sifting, 0, goals.count);
    return sifting.is_dropped;
}

bool *solver_find_needless(Solver *solver, GoalList goals) { return sift_all(solver, goals, false); }

bool *solver_find_implied(Solver *solver, GoalList goals) { return sift_all(solver, goals, true); }
