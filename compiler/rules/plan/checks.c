#include "rules/plan/checks.h"

#include "sema/spelling.h"

typedef struct {
    Arena *arena;
    RuleCheckList checks;
    RuleCheck draft;
    Speller speller;
    Map by_spelling;
} CheckPlanner;

static void add_step(CheckPlanner *planner, CheckStep step) { PUSH(planner->arena, planner->draft.steps, step); }

// The rank starts at its best and only falls, so a rule that is already beaten is spared a dear test.
static void add_test(CheckPlanner *planner, const Contender *contender, CheckStep step) {
    if (contender->checked.count && step.test->cost >= COST_CALL) add_step(planner, (CheckStep){.kind = STEP_CAN_WIN});
    add_step(planner, step);
}

static bool is_limited_per_holder(const Rule *rule) {
    FOR_EACH(const Limit, limit, rule->limits)
        FOR_EACH(Local *, part, limit->per)
            if (*part == rule->holder) return true;
    return false;
}

// Cheapest first. In a rule with holders, the cheap criteria that are not about the holder come before the loop. The
// dear ones wait inside it for the holder's cheaper ones, and the search remembers their answers.
static void add_steps(CheckPlanner *planner, const Contender *contender, bool in_loop) {
    const Rule *rule = contender->row->rule;
    const Local *holder = rule->holder;
    for (Cost cost = COST_FACTS; cost <= COST_HOST; cost++) {
        if (cost == COST_CALL && rule->limits.count && is_limited_per_holder(rule) == in_loop)
            add_step(planner, (CheckStep){.kind = STEP_READY});
        FOR_EACH(const Formula *, test, contender->checks)
            if ((*test)->cost == cost && (holder && ((*test)->holder || cost >= COST_CALL)) == in_loop)
                add_test(planner, contender, (CheckStep){.kind = STEP_REQUIRE, .test = *test});
        FOR_EACH(const Preference, preference, contender->checked)
            if (preference->test->cost == cost && (holder != NULL) == in_loop)
                add_test(planner, contender, (CheckStep){STEP_PREFER, preference->weight, preference->test});
    }
}

// ---- Telling equal checks apart from others ----

static void spell_name(void *user, const Expr *expr) {
    const CheckPlanner *planner = user;
    Text *bytes = planner->speller.bytes;
    if (expr->kind == EXPR_CRITERION) spell_address(bytes, expr->criterion);
    if (expr->kind == EXPR_LOCAL)
        spell_address(bytes, expr->local == planner->draft.row->rule->holder ? NULL : expr->local);
}

static void spell_cells(Text *bytes, const Fact *fact, CellSet cells) {
    int value_cells = fact->starts.count;
    for (const Fact *part = fact; part; part = part->parent) {
        spell_int(bytes, (int)part->kind);
        spell_int(bytes, part->element);
        spell_address(bytes, part->field ? (const void *)part->field : part->type);
    }
    spell_int(bytes, cells.count);
    FOR_EACH(CellRange, range, cells) {
        int last = range->last < value_cells ? range->last : value_cells - 1;
        spell_number(bytes, range->first <= last ? keys_of_cell(fact, range->first).low : 1);
        spell_number(bytes, range->first <= last ? keys_of_cell(fact, last).high : 0);
    }
    spell_int(bytes, cells_contain(cells, fact->nan_cell) * 2 + cells_contain(cells, fact->missing_cell));
    spell_int(bytes, fact->strings.count);
    FOR_EACH(const char *, string, fact->strings) spell_address(bytes, *string);
}

// Each rule's holder has facts and formulas of its own, so those are spelt by what they test.
static void spell_test(const Speller *speller, const Formula *test) {
    spell_address(speller->bytes, test && !test->holder ? test : NULL);
    if (!test || !test->holder) return;
    spell_int(speller->bytes, (int)test->kind);
    if (test->kind == FORMULA_CELLS) spell_cells(speller->bytes, test->fact, test->cells);
    if (test->kind == FORMULA_OPAQUE) spell_expr(speller, test->expr);
    spell_int(speller->bytes, test->operands.count);
    FOR_EACH(const Formula *, operand, test->operands) spell_test(speller, *operand);
}

static const char *spell_draft(const CheckPlanner *planner) {
    Text *bytes = planner->speller.bytes;
    const Local *holder = planner->draft.row->rule->holder;
    FOR_EACH(CheckStep, step, planner->draft.steps) {
        spell_int(bytes, (int)step->kind);
        spell_int(bytes, step->weight);
        spell_test(&planner->speller, step->test);
    }
    spell_filter(bytes, holder ? holder->filter : NULL);
    return finish_spelling(&planner->speller, 0);
}

static void plan_leaf(void *user, const PlanNode *leaf) {
    CheckPlanner *planner = user;
    FOR_EACH(Contender *, each, leaf->rules) {
        Contender *contender = *each;
        if (!needs_check(contender)) continue;
        planner->draft = (RuleCheck){.index = planner->checks.count, .row = contender->row};
        add_steps(planner, contender, false);
        if (contender->row->rule->holder) {
            add_step(planner, (CheckStep){.kind = STEP_HOLDERS});
            add_steps(planner, contender, true);
        }
        const char *spelling = spell_draft(planner);
        contender->check = map_get(&planner->by_spelling, spelling);
        if (contender->check) continue;
        PUSH(planner->arena, planner->checks, NEW(planner->arena, RuleCheck));
        *LAST(planner->checks) = planner->draft;
        contender->check = LAST(planner->checks);
        map_put(planner->arena, &planner->by_spelling, spelling, contender->check);
    }
}

RuleCheckList plan_rule_checks(Arena *arena, const PlanNode *root) {
    Text bytes = {.arena = arena};
    Interner spellings = {0};
    Map constants = {0};
    CheckPlanner planner = {.arena = arena, .speller = {&bytes, &spellings, &constants, &planner, spell_name, NULL}};
    visit_leaves(root, plan_leaf, &planner);
    return planner.checks;
}
