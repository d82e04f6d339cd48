// Calls made at the wrong time or with the wrong things, and values at the ends of their ranges.
#include "corners.h"

#include <math.h>

#include "host/harness.h"

#define TEST(name) WORLD_TEST(name, corners_world_new)

static tn_status ignore(tn_world *w, tn_entity target, corners_Knock *knock, void *user) {
    (void)w, (void)target, (void)knock, (void)user;
    return TN_OK;
}

static void assert_changes_give(tn_world *w, tn_entity guard, tn_status status) {
    assert_int_equal(corners_Health_changed(w, guard), status);
    assert_int_equal(corners_Nerves_jumpy_set_for(w, guard, true, 1), status);
    assert_int_equal(corners_Guard_spawn_many(w, 1, NULL), status);
    assert_int_equal(corners_Knock_unlisten(w, ignore, NULL), status);
    assert_int_equal(corners_Greet_enable(w, 1, false), status);
    assert_int_equal(corners_Greet_reset(w), status);
    assert_int_equal(corners_bind(w, &(corners_externs){0}), status);
    assert_int_equal(tn_seed(w, 1), status);
    assert_int_equal(tn_update(w, 1), status);
    assert_int_equal(corners_Guard_spawn(w), TN_NONE);
    assert_false(corners_Health_has(w, guard));
    assert_int_equal(tn_intern(w, "new"), 0);
}

static void a_null_world_is_refused(void **state) {
    (void)state;
    assert_changes_give(NULL, 1, TN_BAD_ARGUMENT);
    assert_false(tn_alive(NULL, 1));
    assert_true(tn_now(NULL) == 0);
    assert_null(tn_user(NULL));
    assert_string_equal(tn_text(NULL, 1), "");
    assert_string_equal(tn_error_message(NULL), "the world is NULL");
}

static void refuse_next_allocation(tn_world *w) {
    recorder_of(w)->refused_allocation = recorder_of(w)->allocations + 1;
}

TEST(a_post_with_no_room_stops_the_world_and_its_iterations) {
    tn_entity guard = corners_Guard_spawn(w);
    corners_Living iteration = corners_Living_begin(w);
    refuse_next_allocation(w);
    assert_int_equal(corners_knock_often(w), TN_NO_MEMORY);
    assert_false(corners_Living_next(&iteration));
    assert_changes_give(w, guard, TN_NO_MEMORY);
}

TEST(spending_a_rule_with_no_room_stops_the_world) {
    tn_entity guard = corners_Guard_spawn(w);
    refuse_next_allocation(w);
    assert_int_equal(corners_greet(w, guard), TN_NO_MEMORY);
}

TEST(a_handler_with_no_room_for_a_large_copy_stops_the_world) {
    tn_entity guard = corners_Guard_spawn(w);
    refuse_next_allocation(w);
    assert_int_equal(corners_Audit_send(w, guard), TN_NO_MEMORY);
}

TEST(a_call_that_found_no_room_can_be_tried_again) {
    tn_entity guard = corners_Guard_spawn(w);
    refuse_next_allocation(w);
    assert_int_equal(corners_Nerves_jumpy_set_for(w, guard, true, 1), TN_NO_MEMORY);
    assert_false(corners_Nerves_get(w, guard)->jumpy);
    assert_int_equal(corners_Nerves_jumpy_set_for(w, guard, true, 1), TN_OK);
    assert_true(corners_Nerves_jumpy_remaining(w, guard) == 1);

    refuse_next_allocation(w);
    assert_int_equal(tn_intern(w, "late"), 0);
    assert_string_equal(tn_text(w, tn_intern(w, "late")), "late");
}

TEST(an_expiry_goes_with_its_entity) {
    tn_entity guard = corners_Guard_spawn(w);
    corners_Nerves_jumpy_set_for(w, guard, true, 5);
    tn_destroy(w, guard);
    assert_true(corners_Nerves_jumpy_remaining(w, guard) == 0);
    assert_int_equal(corners_Nerves_jumpy_set_for(w, guard, true, 5), TN_NOT_ALIVE);
}

TEST(switches_do_not_count) {
    corners_Greet_query query = {.who = tn_spawn(w)};
    assert_int_equal(corners_Greet_enable(w, 0, false), TN_BAD_ARGUMENT);
    assert_int_equal(corners_Greet_enable(w, 3, false), TN_BAD_ARGUMENT);
    corners_Greet_enable(w, 1, false);
    corners_Greet_enable(w, 1, false);
    assert_int_equal(corners_Greet_match(w, &query, NULL), 2);
    corners_Greet_enable(w, 1, true);
    assert_int_equal(corners_Greet_match(w, &query, NULL), 1);
}

TEST(a_reset_leaves_expiries_alone) {
    tn_entity guard = corners_Guard_spawn(w);
    corners_Nerves_jumpy_set_for(w, guard, true, 5);
    corners_Greet_reset(w);
    assert_true(corners_Nerves_jumpy_remaining(w, guard) == 5);
}

TEST(a_copy_of_an_ended_iteration_is_ended) {
    corners_Guard_spawn(w);
    corners_Living iteration = corners_Living_begin(w);
    corners_Living copy = iteration;
    corners_Living_end(&iteration);
    assert_false(corners_Living_next(&copy));
    assert_int_equal(tn_update(w, 1), TN_OK);
}

static void meddle(void *user, tn_status status, const char *message) {
    tn_world *w = *(tn_world **)user;
    assert_int_equal(status, TN_BAD_ARGUMENT);
    assert_int_equal(tn_update(w, 1), TN_BUSY);
    assert_int_equal(tn_world_free(w), TN_BUSY);
    assert_int_equal(tn_destroy(w, TN_NONE), TN_NOT_ALIVE);
    assert_non_null(strstr(message, "corners_Greet_enable"));
}

static void an_error_hook_cannot_free_the_world_or_lose_its_message(void **state) {
    (void)state;
    tn_world *w = NULL;
    w = corners_world_new(&(tn_config){.user = &w, .error = meddle});
    assert_int_equal(corners_Greet_enable(w, 0, true), TN_BAD_ARGUMENT);
    assert_message(w, "corners_Greet_enable");
    assert_int_equal(tn_world_free(w), TN_OK);
}

TEST(a_bad_index_is_shown_with_its_own_sign) {
    assert_int_equal(corners_signed_mark(w, -1, NULL), TN_FAULT);
    assert_message(w, "index -1 is out");
    assert_int_equal(corners_unsigned_mark(w, 2, NULL), TN_OK);
    assert_int_equal(corners_unsigned_mark(w, UINT64_MAX, NULL), TN_FAULT);
    assert_message(w, "index 18446744073709551615 is out");
}

TEST(an_empty_range_gives_its_start) {
    int64_t whole;
    uint64_t natural;
    double real;
    corners_draw_signed(w, 5, -5, &whole);
    corners_draw_unsigned(w, 9, 2, &natural);
    assert_true(whole == 5 && natural == 9);
    const double ends[] = {1, 0, NAN};
    for (int i = 0; i < 3; i++) {
        corners_draw_real(w, 1, ends[i], &real);
        assert_true(real == 1);
    }
}

TEST(picks_follow_their_odds) {
    int even[3] = {0};
    int uneven[2] = {0};
    for (int i = 0; i < 3000; i++) {
        int32_t entry;
        corners_draw_even(w, &entry);
        even[entry]++;
        corners_draw_uneven(w, &entry);
        uneven[entry]++;
    }
    for (int i = 0; i < 3; i++) assert_in_range(even[i], 850, 1150);
    assert_in_range(uneven[0], 200, 400);
}

TEST(entities_and_inner_strings_are_printed) {
    corners_show(w, TN_NONE, tn_intern(w, "a\t\"b\"\\\n"));
    assert_printed(w, "none [\"a\\t\\\"b\\\"\\\\\\n\"]|");
    corners_show(w, tn_spawn(w), 0);
    assert_printed(w, "entity#0.1 [\"\"]|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_null_world_is_refused),
        cmocka_unit_test(a_post_with_no_room_stops_the_world_and_its_iterations),
        cmocka_unit_test(spending_a_rule_with_no_room_stops_the_world),
        cmocka_unit_test(a_handler_with_no_room_for_a_large_copy_stops_the_world),
        cmocka_unit_test(a_call_that_found_no_room_can_be_tried_again),
        cmocka_unit_test(an_expiry_goes_with_its_entity),
        cmocka_unit_test(switches_do_not_count),
        cmocka_unit_test(a_reset_leaves_expiries_alone),
        cmocka_unit_test(a_copy_of_an_ended_iteration_is_ended),
        cmocka_unit_test(an_error_hook_cannot_free_the_world_or_lose_its_message),
        cmocka_unit_test(a_bad_index_is_shown_with_its_own_sign),
        cmocka_unit_test(an_empty_range_gives_its_start),
        cmocka_unit_test(picks_follow_their_odds),
        cmocka_unit_test(entities_and_inner_strings_are_printed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
