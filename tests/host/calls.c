// Calls between the host and Tenet code: functions, externs, rulesets, faults and running out of memory.
#include "calls.h"

#include <tenet/world.h>

#include "host/harness.h"

#define TEST(name) WORLD_TEST(name, calls_world_new)

static tn_entity healthy(tn_world *w) {
    tn_entity entity = tn_spawn(w);
    calls_Health_set(w, entity, &(calls_Health){10});
    return entity;
}

static calls_Line_query line_of(tn_entity speaker, int32_t index) {
    calls_Line_query query = calls_Line_default();
    query.speaker = speaker;
    query.index = index;
    return query;
}

static const char *said(tn_world *w, calls_Line_query query) {
    tn_string line = 0;
    assert_true(calls_Line_match(w, &query, &line) >= 0);
    return tn_text(w, line);
}

TEST(an_export_checks_its_filter) {
    int32_t result = 0;
    assert_int_equal(calls_heal(w, healthy(w), 5, &result), TN_OK);
    assert_int_equal(result, 15);
    assert_int_equal(calls_heal(w, tn_spawn(w), 5, &result), TN_FAULT);
    assert_message(w, "calls.tenet:10:16: the entity passed as `e` to `heal` does not pass its filter");
    calls_i32_x2 pair = {{1, 2}};
    calls_reversed(w, pair, &pair);
    assert_int_equal(pair.items[0], 2);
}

TEST(an_index_out_of_range_is_a_fault_and_the_code_goes_on) {
    int32_t result = -1;
    assert_int_equal(calls_mark(w, -1, &result), TN_FAULT);
    assert_message(w, "index -1 is out of range, 0 to 2");
    assert_int_equal(result, 0);
    assert_int_equal(calls_Tally_get(w)->after, 1);
    assert_int_equal(calls_mark(w, 2, &result), TN_OK);
    assert_int_equal(result, 7);
}

TEST(the_nesting_limit_is_exact) {
    int32_t result = 0;
    assert_int_equal(calls_descend(w, TN_MAX_NESTING + 1, &result), TN_FAULT);
    assert_message(w, "nesting limit");
    assert_int_equal(recorder_of(w)->errors, 1);
    assert_int_equal(calls_descend(w, TN_MAX_NESTING, &result), TN_OK);
    assert_int_equal(result, TN_MAX_NESTING);
}

TEST(an_unbound_extern_is_a_fault) {
    healthy(w);
    assert_int_equal(calls_visit_all(w), TN_FAULT);
    assert_message(w, "the extern function `visit` is not bound");
}

static void meddle(tn_world *w, tn_entity entity) {
    assert_int_equal(tn_update(w, 1), TN_BUSY);
    assert_int_equal(tn_init(w), TN_BUSY);
    assert_int_equal(tn_world_free(w), TN_BUSY);
    assert_int_equal(calls_Health_remove(w, entity), TN_OK);
    assert_true(calls_Health_has(w, entity));
}

TEST(changes_from_an_extern_wait_for_the_outermost_call) {
    tn_entity entities[] = {healthy(w), healthy(w)};
    calls_bind(w, &(calls_externs){.visit = meddle});
    assert_int_equal(calls_visit_all(w), TN_OK);
    assert_false(calls_Health_has(w, entities[0]) || calls_Health_has(w, entities[1]));
}

static void recurse(tn_world *w, tn_entity entity) {
    (void)entity;
    calls_visit_all(w);
}

TEST(recursion_through_the_host_is_limited) {
    tn_entity entity = healthy(w);
    healthy(w);
    calls_bind(w, &(calls_externs){.visit = recurse});
    assert_int_equal(calls_visit_all(w), TN_FAULT);
    assert_message(w, "nesting limit");
    assert_int_equal(calls_heal(w, entity, 1, NULL), TN_OK);
}

static bool try_to_change(tn_world *w, tn_entity entity) {
    assert_int_equal(tn_destroy(w, entity), TN_BUSY);
    assert_int_equal(calls_heal(w, entity, 1, NULL), TN_BUSY);
    assert_int_equal(tn_spawn(w), TN_NONE);
    assert_int_equal(calls_descend(w, 1, NULL), TN_OK);
    return calls_Health_get(w, entity)->current == 10;
}

TEST(a_pure_extern_may_only_look) {
    calls_bind(w, &(calls_externs){.is_lit = try_to_change});
    assert_string_equal(said(w, line_of(healthy(w), 1)), "lit");
}

TEST(a_fault_under_a_criterion_only_fails_it) {
    assert_string_equal(said(w, line_of(healthy(w), 1)), "plain");
    assert_string_equal(said(w, line_of(healthy(w), 2)), "plain");
    assert_string_equal(said(w, line_of(healthy(w), 3)), "plain");
    assert_int_equal(recorder_of(w)->errors, 0);
}

TEST(rules_are_listed_switched_and_reset) {
    calls_Line_query query = line_of(healthy(w), 0);
    query.has_range = true;
    tn_candidate best[2];
    assert_int_equal(calls_Line_winners(w, &query, best, 2), 1);
    assert_string_equal(calls_Line_rule_name(best[0].rule), "near");
    assert_int_equal(best[0].score, 2);

    assert_int_equal(calls_Line_enable(w, best[0].rule, false), TN_OK);
    assert_string_equal(said(w, query), "plain");
    assert_int_equal(calls_Line_match(w, &query, NULL), 0);
    calls_Line_reset(w);
    assert_int_equal(calls_Line_match(w, &query, NULL), 1);

    assert_int_equal(calls_Line_enable(w, 6, false), TN_BAD_ARGUMENT);
    assert_message(w, "rule id 6 is out of range");
    assert_string_equal(calls_Line_rule_name(-1), "");
    assert_int_equal(calls_Line_match(w, NULL, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(calls_Line_winners(w, &query, NULL, 1), TN_BAD_ARGUMENT);
}

static uint64_t tosses(tn_world *w) {
    calls_Coin_query query = calls_Coin_default();
    uint64_t bits = 0;
    for (int i = 0; i < 64; i++) bits = bits << 1 | (calls_Coin_match(w, &query, NULL) == 2);
    return bits;
}

TEST(seeding_restarts_the_streams) {
    tn_world *seeded = calls_world_new(&(tn_config){.seed = 7});
    uint64_t expected = tosses(seeded);
    assert_int_not_equal(tosses(w), expected);
    tn_seed(w, 7);
    assert_int_equal(tosses(w), expected);
    tn_world_free(seeded);
}

TEST(another_modules_world_is_refused) {
    tn_module other = *w->module;
    const tn_module *own = w->module;
    tn_entity entity = healthy(w);
    other.name = "other";
    other.origin = NULL;
    w->module = w->serves = w->idle_for = &other;
    assert_int_equal(calls_heal(w, entity, 1, NULL), TN_WRONG_WORLD);
    assert_null(calls_Health_get(w, entity));
    assert_message(w, "another module, `other`");
    w->module = w->serves = w->idle_for = own;
}

// Gives whether the scenario met the refusal.
static bool survives_refusal(long allocation) {
    Recorder recorder = {.refused_allocation = allocation};
    tn_config config = recording(&recorder);
    tn_world *w = calls_world_new(&config);
    if (w) {
        tn_entity entity = tn_spawn(w);
        if (!entity) entity = tn_spawn(w);
        if (calls_Health_set(w, entity, &(calls_Health){1}) == TN_NO_MEMORY) {
            assert_false(calls_Health_has(w, entity));
            assert_int_equal(calls_Health_set(w, entity, &(calls_Health){1}), TN_OK);
        }
        tn_status status = calls_populate(w, 40);
        assert_true(status == TN_OK || status == TN_NO_MEMORY);
        assert_int_equal(tn_update(w, 1), status);
        assert_int_equal(calls_heal(w, entity, 1, NULL), status);
        assert_int_equal(tn_world_free(w), TN_OK);
    }
    assert_int_equal(recorder.bytes, 0);
    return recorder.allocations >= allocation;
}

static void any_allocation_may_fail(void **state) {
    (void)state;
    long allocation = 1;
    while (survives_refusal(allocation)) allocation++;
    assert_true(allocation > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_checks_its_filter),
        cmocka_unit_test(an_index_out_of_range_is_a_fault_and_the_code_goes_on),
        cmocka_unit_test(the_nesting_limit_is_exact),
        cmocka_unit_test(an_unbound_extern_is_a_fault),
        cmocka_unit_test(changes_from_an_extern_wait_for_the_outermost_call),
        cmocka_unit_test(recursion_through_the_host_is_limited),
        cmocka_unit_test(a_pure_extern_may_only_look),
        cmocka_unit_test(a_fault_under_a_criterion_only_fails_it),
        cmocka_unit_test(rules_are_listed_switched_and_reset),
        cmocka_unit_test(seeding_restarts_the_streams),
        cmocka_unit_test(another_modules_world_is_refused),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
