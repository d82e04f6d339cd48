// The rule table and the match plan. That the generated matchers give the right winners is a property test.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "rules/plan/plan.h"
#include "sema/analyse.h"

static Arena arena;

static const char surroundings[] =
    "enum Mood { calm, angry }\n"
    "component Health { current: u8; }\n"
    "component Frozen;\n"
    "extern pure fn ask(n: i32) -> bool;\n"
    "fn odd(n: i32) -> bool { return n % 2 != 0; }\n"
    "ruleset R(e: entity, me: entity has (Health), n: i32, m: i32, maybe: i32?, x: f32, s: string, t: string,\n"
    "          mood: Mood, b: bool) {\n";

static int free_arena(void **state) {
    (void)state;
    arena_free(&arena);
    return 0;
}

static FileContents read_text(void *user, Arena *into, const char *path) {
    (void)into;
    const Text *text = user;
    return (FileContents){.status = READ_OK, .bytes = text->bytes, .size = text->length, .identity = path};
}

static const RuleTable *table_of(const char *rules) {
    Text text = {.arena = &arena};
    text_format(&text, "%s%s}", surroundings, rules);
    Context context = {.arena = &arena};
    Program *program = analyse_program(&context, (FileReader){.read = read_text, .user = &text}, "r.tenet",
                                       (StringList){0}, (StringList){0}, WITH_TRANSLATIONS);
    if (context.error_count) fail_msg("%s", context.diagnostics.items[0]->message);
    return build_rule_tables(&arena, program)[0];
}

static bool mean_the_same(const char *a, const char *b) {
    const RuleTable *table = table_of(arena_format(&arena, "rule a when %s {} rule b when %s {}", a, b));
    return table->rows.items[0].requirement == table->rows.items[1].requirement;
}

static void equal_tests_are_one_formula(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"n < 5", "4 >= n"},
        {"n in 1..4", "n in [3, 1, 2]"},
        {"n > 0, n < 4, b", "b && n in 1..=3"},
        {"!(n == 3)", "n != 3"},
        {"x == 0.0", "x == -0.0"},
        {"x as f64 < 0.1", "x < 0.1"},
        {"x as f64 == 0.1", "false"},
        {"me.Health.current as i32 < 256", "true"},
        {"me.Health.current as f32 > 2.5", "me.Health.current >= 3"},
        {"e.Health.current >= 0", "e.Health.current <= 255"},
        {"me has Health", "true"},
        {"(maybe ?? 0) != 3", "!(maybe == 3)"},
        {"(maybe ?? 3) != 3", "maybe != 3"},
        {"s == \"a\", s == \"b\"", "false"},
        {"s != \"a\" || s != \"b\"", "true"},
        {"b == false", "!b"},
        {"odd(n + 1), n < m", "n  <  m && odd((n + 1))"},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++)
        if (!mean_the_same(pairs[i][0], pairs[i][1])) fail_msg("`%s` is not `%s`", pairs[i][0], pairs[i][1]);
}

static void nan_missing_and_strays_are_values(void **state) {
    (void)state;
    static const char *const pairs[][2] = {
        {"!(x < 1)", "x >= 1"},
        {"!(maybe == 3)", "maybe != 3"},
        {"e.Health.current >= 0", "true"},
        {"mood != .calm", "mood == .angry"},
        {"e has (!Frozen)", "!(e has Frozen)"},
        {"n as i8 == 1", "n == 1"},
        {"odd(n + 1)", "odd(n - 1)"},
        {"chance(0.5)", "chance(0.5)"},
    };
    for (int i = 0; i < COUNT_OF(pairs); i++)
        if (mean_the_same(pairs[i][0], pairs[i][1])) fail_msg("`%s` is `%s`", pairs[i][0], pairs[i][1]);
}

static void facts_are_cut_at_their_constants(void **state) {
    (void)state;
    const Formula *test = table_of("rule a when e.Health.current in 10..20 {}")->rows.items[0].requirement;
    const Fact *fact = test->fact;
    assert_string_equal(fact->name, "e.Health.current");
    assert_int_equal(fact->cell_count, 4);
    assert_int_equal(fact->missing_cell, 3);
    assert_int_equal(cell_of_value(fact, (Scalar){.bits = 19}), 1);
    assert_int_equal(keys_of_cell(fact, 2).low, 20);
    assert_int_equal(keys_of_cell(fact, 2).high, 255);
    for (int cell = 0; cell < fact->cell_count; cell++) assert_int_equal(cells_contain(test->cells, cell), cell == 1);
}

static void scores_have_bounds(void **state) {
    (void)state;
    const RuleTable *table = table_of("rule a when b weight -2, n == 1 prefer m == 1 weight 5, m == 2 weight -7 {}");
    assert_int_equal(table->rows.items[0].base_score, -1);
    assert_int_equal(table->rows.items[0].best_score, 4);
}

static void long_chains_of_criteria_take_linear_space(void **state) {
    (void)state;
    enum { LINKS = 5000 };
    Text rules = {.arena = &arena};
    for (int i = 0; i < LINKS; i++) text_format(&rules, "criterion c%d = c%d || n == %d;\n", i, i + 1, 2 * i);
    text_format(&rules, "criterion c%d = false; rule a when c0 {}", LINKS);
    const RuleTable *table = table_of(text_string(&rules));
    int parts = 0;
    FOR_EACH(const Formula *, formula, table->formulas.list)
        parts += (*formula)->cells.count + (*formula)->operands.count;
    assert_in_range(parts, LINKS, LINKS * 150);
}

static int most_in_square(const Square *square) {
    if (!square) return 0;
    assert_in_range(square->rules.count, 0, MAX_SQUARE_RULES);
    int most = square->fact ? most_in_square(square->otherwise) : square->rules.count + most_in_square(square->next);
    FOR_EACH(const SquareCase, each, square->cases) {
        int tried = most_in_square(each->square);
        if (tried > most) most = tried;
    }
    return most;
}

// Counts the visits to each rule, and gives the most rules that one query can be tried against.
static int walk(const PlanNode *node, int *visits) {
    int most = node->grid ? most_in_square(node->grid->top) : node->rules.count;
    if (!node->grid) assert_in_range(most, 0, MAX_LEAF_RULES);
    FOR_EACH(Contender *, contender, node->rules) {
        visits[(*contender)->row->rule->id]++;
        assert_true(compare_ranks(node->rank, (*contender)->rank) >= 0);
    }
    FOR_EACH(PlanNode *, part, node->parts) most += walk(*part, visits);
    FOR_EACH(const PlanBranch, branch, node->branches) {
        int tried = walk(branch->node, visits);
        if (tried > most) most = tried;
    }
    return most;
}

static PlanNode *plan_compiled(const RuleTable *table) {
    Map numbers = {0};
    FOR_EACH(Fact *, fact, table->facts.list)
        FOR_EACH(const char *, text, (*fact)->strings) map_index(&arena, &numbers, *text);
    return plan_match(&arena, table, &numbers);
}

static int most_rules_tried(const Text *rules) {
    const RuleTable *table = table_of(text_string(rules));
    int *visits = NEW_ARRAY(&arena, int, table->rows.count + 1);
    int most = walk(plan_compiled(table), visits);
    for (int id = 1; id <= table->rows.count; id++) assert_int_equal(visits[id], 1);
    return most;
}

static void a_query_meets_few_of_many_rules(void **state) {
    (void)state;
    Text grid = {.arena = &arena};
    Text one_concept = {.arena = &arena};
    Text ranges = {.arena = &arena};
    for (int i = 0; i < 5000; i++) {
        text_format(&grid, "rule r%d when s == \"c%d\", t == \"w%d\", n == %d {}\n", i, i / 100, i / 5 % 20, i % 5);
        text_format(&one_concept, "rule r%d when s == \"remark\", b, t == \"subject%d\" {}\n", i, i);
        text_format(&ranges, "rule r%d when x in %d..%d {}\n", i, i, i + 3);
    }
    assert_in_range(most_rules_tried(&grid), 1, 2 * MAX_LEAF_RULES);
    assert_in_range(most_rules_tried(&one_concept), 1, MAX_LEAF_RULES);
    assert_in_range(most_rules_tried(&ranges), 1, 5 * MAX_LEAF_RULES);
}

static void a_grid_takes_the_rows_that_suit_it(void **state) {
    (void)state;
    Text rules = {.arena = &arena};
    for (int i = 0; i < 140; i++) text_format(&rules, "criterion x%d = s == \"x%d\";\n", i, i);
    for (int i = 0; i < 1000; i++)
        text_format(&rules, "rule r%d when s == \"c%d\", t == \"w%d\", n < %d {}\n", i, i / 10, i % 10, i % 7);
    // A list this long stays apart from the other test of its fact, which must not be taken to answer it.
    text_format(&rules, "rule fallback {}\nrule scattered when s == \"c3\", t == \"w3\", !(s in [\"c3\"");
    for (int i = 0; i < 70; i++) text_format(&rules, ", \"x%d\"", i * 2);
    text_format(&rules, "]) {}");
    text_format(&rules, "\nrule no_data when s == \"c4\", e == none {}");
    PlanNode *plan = plan_compiled(table_of(text_string(&rules)));
    assert_int_equal(plan->parts.count, 3);
    assert_string_equal(plan->parts.items[0]->first->declared.name, "fallback");
    const Grid *grid = plan->parts.items[main_place(plan)]->grid;
    assert_non_null(grid);
    assert_string_equal(grid->top->fact->name, "s");
    assert_string_equal(grid->column_fact->name, "t");
    assert_int_equal(grid->usual_steps, 1);
    assert_int_equal(grid->blocks[TEST_RANGE].size, 1);
    assert_int_equal(grid->blocks[TEST_LIST].most, 1);
    assert_int_equal(grid->rules.count, 1001);
    assert_ptr_equal(plan->parts.items[2]->fact, grid->top->fact);
    assert_int_equal(plan->parts.items[2]->rule_count, 1);
}

static void dear_rules_come_last_and_dead_ones_not_at_all(void **state) {
    (void)state;
    PlanNode *plan = plan_compiled(table_of("rule asks when ask(n), odd(n), n < m, b {}\n"
                                            "rule calls when odd(n), b {}\n"
                                            "rule dead when n < 1, n > 1 {}\n"
                                            "rule plain {}"));
    static const char *const order[] = {"plain", "calls", "asks"};
    assert_int_equal(plan->parts.count, COUNT_OF(order));
    for (int i = 0; i < COUNT_OF(order); i++) {
        assert_int_equal(plan->parts.items[i]->rules.count, 1);
        assert_string_equal(plan->parts.items[i]->first->declared.name, order[i]);
    }
    FormulaList checks = LAST(plan->parts)->rules.items[0]->checks;
    assert_int_equal(checks.count, 3);
    for (int i = 0; i < checks.count; i++) assert_int_equal(checks.items[i]->cost, COST_ARITHMETIC + i);
    assert_null(plan_compiled(table_of("rule dead when false {}")));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(equal_tests_are_one_formula, free_arena),
        cmocka_unit_test_teardown(nan_missing_and_strays_are_values, free_arena),
        cmocka_unit_test_teardown(facts_are_cut_at_their_constants, free_arena),
        cmocka_unit_test_teardown(scores_have_bounds, free_arena),
        cmocka_unit_test_teardown(long_chains_of_criteria_take_linear_space, free_arena),
        cmocka_unit_test_teardown(a_query_meets_few_of_many_rules, free_arena),
        cmocka_unit_test_teardown(a_grid_takes_the_rows_that_suit_it, free_arena),
        cmocka_unit_test_teardown(dear_rules_come_last_and_dead_ones_not_at_all, free_arena),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
