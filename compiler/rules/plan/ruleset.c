#include "rules/plan/ruleset.h"

#include <tenet/match.h>

#include "rules/plan/common.h"
#include "sema/sharing.h"
#include "sema/walk.h"

enum {
    MAX_DEAR_ANSWERS = 64, // of those that only make calls, since every match pays to clear their places
    MATCHES_FOR_A_TIE = 10,
    RULES_FOR_A_READ = 4,
    SMALL_COMPONENT_BYTES = 16
};

// ---- Components that are looked up once ----

static void count_read(int *reads, const Formula *test) {
    for (const Fact *fact = test->fact; fact; fact = fact->parent) reads[fact->index]++;
}

// For each fact, how many of the rules' plain tests look at it or at a part of it.
static const int *count_reads(Arena *arena, const RuleTable *table) {
    int *reads = NEW_ARRAY(arena, int, table->facts.list.count);
    FOR_EACH(const Row, row, table->rows) {
        count_read(reads, row->requirement);
        FOR_EACH(const Formula *, test, row->requirement->operands) count_read(reads, *test);
        FOR_EACH(const Formula *, test, row->prefer) count_read(reads, *test);
    }
    return reads;
}

// The first few of the parameters' components whose fields are tested. Finding a small one in an unlisted set costs
// twice as much as seeing that it is there, so that is left to the rules that need it, if they are few.
static FactList choose_kept_components(Arena *arena, const RuleTable *table) {
    const int *reads = count_reads(arena, table);
    FactList kept = {0};
    FOR_EACH(Fact *, each, table->facts.list) {
        Fact *fact = *each;
        if (fact->kind != FACT_COMPONENT || fact->parent->kind != FACT_PARAMETER || !fact->children.count) continue;
        const Record *component = fact->type->record;
        if (component->loose && !component->is_listed && fact->type->size <= SMALL_COMPONENT_BYTES &&
            reads[fact->index] < table->rows.count / RULES_FOR_A_READ)
            continue;
        if (kept.count < TN_KEPT_COMPONENTS) PUSH(arena, kept, fact);
    }
    return kept;
}

static bool is_filter_tested(FactList kept, const Local *parameter) {
    int tested = 0;
    FOR_EACH(Fact *, fact, kept) tested += (*fact)->parent->local == parameter && (*fact)->is_required;
    return tested && tested == parameter->filter->terms.count;
}

// ---- What an `any` can change ----

typedef struct {
    const RuleTable *table;
    bool *varies;
    bool has_found;
} Variation;

// A roll depends on the query's entities.
static bool find_variation(void *user, const Expr *expr) {
    Variation *variation = user;
    variation->has_found |=
        expr->kind == EXPR_ROLL || (expr->kind == EXPR_LOCAL && expr->local->varies) ||
        (expr->kind == EXPR_CRITERION && variation->varies[variation->table->named[expr->criterion->index]->index]);
    return !expr->is_constant;
}

static const bool *find_varying_formulas(Arena *arena, const RuleTable *table) {
    bool has_any = false;
    FOR_EACH(Local *, parameter, table->ruleset->facts) has_any |= (*parameter)->varies;
    if (!has_any) return NULL;
    bool *varies = NEW_ARRAY(arena, bool, table->formulas.list.count);
    FOR_EACH(const Formula *, each, table->formulas.list) {
        const Formula *formula = *each;
        Variation variation = {table, varies, false};
        visit_expr(&(Visitor){.user = &variation, .on_expr = find_variation}, formula->expr);
        for (const Fact *fact = formula->fact; fact; fact = fact->parent)
            variation.has_found |= fact->local && fact->local->varies;
        FOR_EACH(const Formula *, operand, formula->operands) variation.has_found |= varies[(*operand)->index];
        varies[formula->index] = variation.has_found;
    }
    return varies;
}

// ---- Subroutines, and the answers that a match remembers ----

typedef struct {
    Arena *arena;
    MatchPlan *plan;
    const bool *is_shared; // by formula: forgetting its answer could multiply a match's work
    bool *is_listed;
    int dear_count;
} SubroutineFinder;

bool is_subroutine(const Formula *formula) {
    return formula->kind == FORMULA_OPAQUE || formula->size > MAX_INLINE_SIZE;
}

static const bool *find_shared_formulas(Arena *arena, const RuleTable *table) {
    // The last stands for the match itself.
    int count = table->formulas.list.count;
    IntList *needs = NEW_ARRAY(arena, IntList, count + 1);
    for (int i = 0; i < count; i++)
        FOR_EACH(const Formula *, operand, table->formulas.list.items[i]->operands)
            PUSH(arena, needs[i], (*operand)->index);
    FOR_EACH(const Row, row, table->rows) {
        PUSH(arena, needs[count], row->requirement->index);
        FOR_EACH(const Formula *, preferred, row->prefer) PUSH(arena, needs[count], (*preferred)->index);
    }
    return choose_remembered(arena, needs, count + 1);
}

static bool is_worth_remembering(SubroutineFinder *finder, const Formula *formula) {
    if (formula->holder) return false;
    if (finder->plan->varies && !finder->plan->varies[formula->index]) return true;
    return finder->is_shared[formula->index] || (formula->cost >= COST_CALL && finder->dear_count++ < MAX_DEAR_ANSWERS);
}

static void note_test(SubroutineFinder *finder, const Formula *formula) {
    MatchPlan *plan = finder->plan;
    if (!is_subroutine(formula)) {
        FOR_EACH(const Formula *, operand, formula->operands) note_test(finder, *operand);
    } else if (!finder->is_listed[formula->index]) {
        finder->is_listed[formula->index] = true;
        PUSH(finder->arena, plan->subroutines, formula);
        plan->answer_places[formula->index] = is_worth_remembering(finder, formula) ? 0 : NOT_REMEMBERED;
    }
}

static void note_leaf(void *finder, const PlanNode *leaf) {
    FOR_EACH(const LeafTest, test, leaf->tests) note_test(finder, test->formula);
}

static void place_answers(MatchPlan *plan, bool varies) {
    FOR_EACH(const Formula *, formula, plan->subroutines) {
        int *place = &plan->answer_places[(*formula)->index];
        if (*place != NOT_REMEMBERED && varies == (!plan->varies || plan->varies[(*formula)->index]))
            *place = plan->answer_count++;
    }
}

static void find_subroutines(Arena *arena, MatchPlan *plan) {
    int count = plan->table->formulas.list.count;
    SubroutineFinder finder = {arena, plan, find_shared_formulas(arena, plan->table), NEW_ARRAY(arena, bool, count), 0};
    plan->answer_places = NEW_ARRAY(arena, int, count);
    FOR_EACH(RuleCheck *, check, plan->checks)
        FOR_EACH(CheckStep, step, (*check)->steps)
            if (step->test) note_test(&finder, step->test);
    visit_leaves(plan->root, note_leaf, &finder);
    // The list grows as this goes. Formulas can be too deep for recursion.
    for (int i = 0; i < plan->subroutines.count; i++)
        FOR_EACH(const Formula *, operand, plan->subroutines.items[i]->operands) note_test(&finder, *operand);
    place_answers(plan, false);
    plan->steady_answer_count = plan->answer_count;
    place_answers(plan, true);
}

// ---- The draw ----

static int32_t common_odds(RuleList rules) {
    FOR_EACH(Rule *, rule, rules)
        if ((*rule)->odds != rules.items[0]->odds) return 0;
    return rules.count ? rules.items[0]->odds : 0;
}

// A grid has no other branch that is hard to predict, so even one tie in a few makes it worth drawing every time.
static bool often_ties(const PlanNode *root) {
    const Grid *grid = root->parts.count ? root->parts.items[main_place(root)]->grid : root->grid;
    if (!grid) return false;
    int rivals = 0;
    FOR_EACH(Square *, square, grid->squares) {
        ContenderList rules = (*square)->rules;
        for (int i = 1; i < rules.count; i++) rivals += !compare_ranks(rules.items[i - 1]->rank, rules.items[i]->rank);
    }
    return rivals > grid->rules.count / MATCHES_FOR_A_TIE;
}

const MatchPlan *plan_ruleset(Arena *arena, const RuleTable *table, const Map *string_numbers) {
    MatchPlan *plan = NEW(arena, MatchPlan);
    PlanNode *root = plan_match(arena, table, string_numbers);
    *plan = (MatchPlan){.table = table, .root = root};
    plan->common_odds = common_odds(table->ruleset->rules);
    if (!plan->root) return plan;
    plan->checks = plan_rule_checks(arena, plan->root);
    plan->kept = choose_kept_components(arena, table);
    FOR_EACH(Local *, parameter, table->ruleset->facts)
        if ((*parameter)->filter && !is_filter_tested(plan->kept, *parameter)) PUSH(arena, plan->filtered, *parameter);
    plan->varies = find_varying_formulas(arena, table);
    if (string_numbers && !plan->varies) plan->common = take_common_tests(arena, table, root);
    find_subroutines(arena, plan);
    plan->draws_always = plan->common_odds && often_ties(plan->root);
    return plan;
}
