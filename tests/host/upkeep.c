// What a world holds follows what is alive in it, and not what has been.
#include "upkeep.h"
#include "host/_invariants.h"

#define TEST(name) WORLD_TEST(name, upkeep_world_new)

enum { CROWD = 20000 };
static tn_entity crowd[CROWD];

static bool can_greet(tn_world *w, tn_entity who) {
    return upkeep_Greet_winners(w, &(upkeep_Greet_query){who}, NULL, 0);
}

TEST(posts_to_the_destroyed_make_way_for_new_ones) {
    tn_entity survivor = upkeep_Soldier_spawn(w);
    upkeep_burden(w, survivor);
    size_t early = 0;
    for (int i = 0; i < CROWD; i++) {
        tn_entity e = upkeep_Soldier_spawn(w);
        assert_int_equal(upkeep_burden(w, e), TN_OK);
        tn_destroy(w, e);
        if (i == 100) early = recorder_of(w)->bytes;
    }
    assert_int_equal(recorder_of(w)->bytes, early);
    check_invariants(w);
    tn_update(w, 1000000);
    assert_int_equal(upkeep_Tally_get(w)->letters, 1);
}

TEST(a_crowd_that_has_gone_leaves_little_but_its_slots) {
    upkeep_Soldier_spawn_many(w, CROWD, crowd);
    for (int i = 0; i < CROWD; i++) upkeep_burden(w, crowd[i]);
    size_t peak = recorder_of(w)->bytes;
    for (int i = 1; i < CROWD; i++) tn_destroy(w, crowd[i]);
    for (int i = 0; i < 3; i++) tn_update(w, 1);
    check_invariants(w);
    assert_true(!can_greet(w, crowd[0]) && upkeep_Unit_dazed_remaining(w, crowd[0]) > 0);
    tn_update(w, 1000000);
    assert_int_equal(upkeep_Tally_get(w)->letters, 1);
    assert_true(recorder_of(w)->bytes < peak / 10);
}

TEST(a_reset_voids_marks_also_in_a_save) {
    upkeep_Soldier_spawn_many(w, 2, crowd);
    upkeep_burden(w, crowd[0]);
    upkeep_burden(w, crowd[1]);
    assert_int_equal(upkeep_forget(w), TN_OK);
    upkeep_burden(w, crowd[1]);
    for (int loads = 0; loads < 2; loads++) {
        assert_true(can_greet(w, crowd[0]) && !can_greet(w, crowd[1]));
        tn_buffer saved;
        assert_int_equal(tn_save(w, &saved), TN_OK);
        assert_int_equal(tn_load(w, saved.data, saved.size), TN_OK);
        tn_buffer_free(w, &saved);
    }
}

TEST(first_goes_on_from_the_destroyed) {
    upkeep_Soldier_spawn_many(w, CROWD, crowd);
    for (int i = 0; i < CROWD; i += 2) upkeep_mark(w, crowd[i], i % 4 == 0);
    int32_t culled = 0;
    assert_int_equal(upkeep_cull_marked(w, &culled), TN_OK);
    assert_int_equal(culled, CROWD / 4 - 10);
    check_invariants(w);
    assert_int_equal(upkeep_cull_all(w, &culled), TN_OK);
    assert_int_equal(culled, CROWD - CROWD / 4 + 10);
    check_invariants(w);
}

TEST(first_finds_what_is_spawned_meanwhile) {
    upkeep_Soldier_spawn_many(w, 400, crowd);
    for (int i = 0; i < 400; i += 2) upkeep_mark(w, crowd[i], i % 4 == 0);
    int32_t culled = 0;
    assert_int_equal(upkeep_cull_with_newcomers(w, &culled), TN_OK);
    assert_int_equal(culled, 600);
    assert_int_equal(tn_next_entity(w, TN_NONE), TN_NONE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(posts_to_the_destroyed_make_way_for_new_ones),
        cmocka_unit_test(a_crowd_that_has_gone_leaves_little_but_its_slots),
        cmocka_unit_test(a_reset_voids_marks_also_in_a_save),
        cmocka_unit_test(first_goes_on_from_the_destroyed),
        cmocka_unit_test(first_finds_what_is_spawned_meanwhile),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
