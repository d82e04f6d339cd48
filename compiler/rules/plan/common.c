#include "rules/plan/common.h"

enum {
    MAX_COMMON_TESTS = 8, // every match pays for them all
    MAX_TEST_SIZE = 4,
    LEAVES_FOR_A_USE = 16, // a common test is in one leaf of this many
    MIN_SAVING = 500       // tests, in all the leaves
};

typedef struct {
    Arena *arena;
    PlanNodeList leaves;
    uint64_t *bits; // by formula: 0 unless it is common
} Finder;

static void list_leaves(Finder *finder, PlanNode *node) {
    if (node->kind == PLAN_LEAF) PUSH(finder->arena, finder->leaves, node);
    FOR_EACH(PlanBranch, branch, node->branches) list_leaves(finder, branch->node);
    FOR_EACH(PlanNode *, part, node->parts) list_leaves(finder, *part);
}

static bool is_at_hand(const Formula *test) {
    if (test->kind != FORMULA_CELLS || test->size > MAX_TEST_SIZE) return false;
    // A leaf answers all its tests for one string or another with a single look-up.
    if (test->fact->type->kind == TYPE_STRING && can_branch_on(test)) return false;
    // The match would wait for a component to come from memory before it took its first jump.
    const Fact *owner = owner_of(test->fact);
    return !owner || !owner->parent;
}

// Those in the most leaves.
static LeafTestList choose_tests(Finder *finder, FormulaList formulas) {
    int *uses = NEW_ARRAY(finder->arena, int, formulas.count);
    FOR_EACH(PlanNode *, leaf, finder->leaves)
        FOR_EACH(LeafTest, test, (*leaf)->tests) uses[test->formula->index] += is_at_hand(test->formula);
    LeafTestList common = {0};
    while (common.count < MAX_COMMON_TESTS && formulas.count) {
        int most = 0;
        for (int i = 0; i < formulas.count; i++) most = uses[i] > uses[most] ? i : most;
        if (uses[most] <= finder->leaves.count / LEAVES_FOR_A_USE) break;
        PUSH(finder->arena, common, (LeafTest){formulas.items[most], 0});
        uses[most] = 0;
    }
    for (int i = 0; i < common.count; i++)
        common.items[i].rules = finder->bits[common.items[i].formula->index] = (uint64_t)1 << i;
    return common;
}

// The leaf's common tests. Those that the same rules need go together.
static CommonNeedList group_tests(const Finder *finder, const PlanNode *leaf) {
    CommonNeedList needs = {0};
    FOR_EACH(LeafTest, test, leaf->tests) {
        if (!finder->bits[test->formula->index]) continue;
        int at = 0;
        while (at < needs.count && needs.items[at].rules != test->rules) at++;
        if (at == needs.count) PUSH(finder->arena, needs, (CommonNeed){0, test->rules});
        needs.items[at].tests |= finder->bits[test->formula->index];
    }
    return needs;
}

// Several tests of one fact are often one look-up, which counts as two.
static int count_cost(LeafTestList tests) {
    int cost = 0;
    for (int i = 0; i < tests.count; i++) {
        const Fact *fact = tests.items[i].formula->fact;
        cost += i < 2 || !fact || fact != tests.items[i - 2].formula->fact;
    }
    return cost;
}

LeafTestList take_common_tests(Arena *arena, const RuleTable *table, PlanNode *root) {
    Finder finder = {.arena = arena};
    list_leaves(&finder, root);
    int saving = 0;
    FOR_EACH(PlanNode *, leaf, finder.leaves) saving += (*leaf)->tests.count;
    if (saving < MIN_SAVING) return (LeafTestList){0};
    finder.bits = NEW_ARRAY(arena, uint64_t, table->formulas.list.count);
    LeafTestList common = choose_tests(&finder, table->formulas.list);

    PlanNode *changed = NEW_ARRAY(arena, PlanNode, finder.leaves.count);
    saving = 0;
    for (int i = 0; i < finder.leaves.count; i++) {
        const PlanNode *leaf = finder.leaves.items[i];
        changed[i] = *leaf;
        changed[i].common_needs = group_tests(&finder, leaf);
        changed[i].tests = (LeafTestList){0};
        FOR_EACH(LeafTest, test, leaf->tests)
            if (!finder.bits[test->formula->index]) PUSH(arena, changed[i].tests, *test);
        int own = count_cost(leaf->tests) - count_cost(changed[i].tests) - changed[i].common_needs.count;
        if (own < 0) changed[i] = *leaf;
        saving += own > 0 ? own : 0;
    }
    if (saving < MIN_SAVING) return (LeafTestList){0};
    for (int i = 0; i < finder.leaves.count; i++) *finder.leaves.items[i] = changed[i];
    return common;
}
