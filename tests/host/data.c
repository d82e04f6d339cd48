// Entities, components, strings and time, as a host sees them.
#include "data.h"

#include <math.h>
#include <tenet/world.h>

#include "host/harness.h"

#define TEST(name) WORLD_TEST(name, data_world_new)

static tn_entity with_health(tn_world *w, int32_t current) {
    tn_entity entity = tn_spawn(w);
    assert_int_equal(data_Health_set(w, entity, &(data_Health){current}), TN_OK);
    return entity;
}

TEST(constants_and_defaults_reach_the_header) {
    assert_int_equal(DATA_LIMIT, 100);
    assert_string_equal(tn_text(w, DATA_GREETING), "h\303\251llo */ ?\?/ \"there\"");
    assert_true(DATA_CORNER.x == 3 && DATA_CORNER.y == 4 && data_Point_default().y == 1);
    assert_int_equal(DATA_PRIMES[2], 5);
    assert_int_equal(data_Mixed_default().small, 7);
    assert_string_equal(data_Mood_name(DATA_Mood_angry), "angry");
    assert_string_equal(data_Mood_name(2), "");
    assert_string_equal(tn_text(w, data_Sky_get(w)->name), "clear");
}

TEST(components_are_packed_and_aligned) {
    assert_int_equal(sizeof(data_Mixed), 16);
    assert_int_equal(offsetof(data_Mixed, class_), 8);
    assert_int_equal((uintptr_t)data_Sky_get(w) % 128, 0);
    for (int i = 0; i < 100; i++) {
        tn_entity entity = with_health(w, i);
        data_Wide_set(w, entity, &(data_Wide){{1, 2, 3}});
        assert_int_equal((uintptr_t)data_Wide_get(w, entity) % 64, 0);
    }
}

TEST(values_follow_their_entities_between_tables) {
    enum { COUNT = 20000 };
    static tn_entity entities[COUNT];
    for (int i = 0; i < COUNT; i++) entities[i] = with_health(w, i);
    for (int i = 0; i < COUNT; i += 2) data_Frozen_add(w, entities[i]);
    for (int i = 0; i < COUNT; i += 3) tn_destroy(w, entities[i]);
    for (int i = 0; i < COUNT; i += 4) data_Frozen_remove(w, entities[i]);
    for (int i = 0; i < COUNT; i++) {
        assert_int_equal(tn_alive(w, entities[i]), i % 3 != 0);
        assert_int_equal(data_Frozen_has(w, entities[i]), i % 3 != 0 && i % 4 == 2);
        if (i % 3) assert_int_equal(data_Health_get(w, entities[i])->current, i);
    }
    int32_t living = 0;
    assert_int_equal(data_living(w, &living), TN_OK);
    assert_int_equal(living, COUNT - (COUNT + 2) / 3);
}

TEST(a_component_may_be_larger_than_a_chunk) {
    static data_Huge huge;
    tn_entity entities[3];
    for (int i = 0; i < 3; i++) {
        huge.bytes[sizeof huge - 1] = (uint8_t)(i + 1);
        data_Huge_set(w, entities[i] = tn_spawn(w), &huge);
    }
    tn_destroy(w, entities[0]);
    assert_int_equal(data_Huge_get(w, entities[2])->bytes[sizeof huge - 1], 3);
}

TEST(an_input_may_point_into_storage) {
    tn_entity first = tn_spawn(w);
    tn_entity last = tn_spawn(w);
    data_Wrapped_set(w, first, &(data_Wrapped){{1}});
    data_Wrapped_set(w, last, &(data_Wrapped){{2}});
    data_Health_set(w, first, &data_Wrapped_get(w, first)->inner);
    assert_int_equal(data_Health_get(w, first)->current, 1);
    data_Health_set(w, first, data_Health_get(w, first));
    assert_int_equal(data_Health_get(w, first)->current, 1);
}

TEST(a_stale_handle_does_nothing) {
    tn_entity stale = with_health(w, 1);
    tn_destroy(w, stale);
    for (int i = 0; i < 70000; i++) {
        tn_entity fresh = with_health(w, 2);
        assert_false(tn_alive(w, stale));
        tn_destroy(w, fresh);
    }
    assert_null(data_Health_get(w, stale));
    assert_int_equal(data_Health_set(w, stale, &(data_Health){3}), TN_NOT_ALIVE);
    assert_message(w, "data_Health_set: the entity is not alive");
    assert_int_equal(tn_destroy(w, TN_NONE), TN_NOT_ALIVE);
    assert_int_equal(tn_destroy(w, (tn_entity)70002 << 32), TN_NOT_ALIVE); // the free slot's next handle
    assert_int_equal(recorder_of(w)->errors, 0);
}

TEST(a_slot_is_retired_when_its_generations_run_out) {
    tn_entity oldest = tn_spawn(w);
    tn_destroy(w, oldest);
    w->slots.items[0].generation = UINT32_MAX;
    tn_entity last = tn_spawn(w);
    tn_destroy(w, last);
    assert_int_equal((uint32_t)tn_spawn(w), 1);
    assert_false(tn_alive(w, oldest) || tn_alive(w, last));
}

TEST(strings_are_interned) {
    tn_world *other = data_world_new(NULL);
    tn_string own = tn_intern(w, "not a literal");
    assert_int_equal(tn_intern(other, "clear"), tn_intern(w, "clear"));
    assert_int_equal(tn_intern(w, ""), 0);
    assert_int_equal(tn_intern(w, NULL), 0);
    const char *text = tn_text(w, own);
    for (int i = 0; i < 1000; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "name %d", i % 500);
        assert_int_equal(tn_intern(w, name), own + 1 + (tn_string)i % 500);
    }
    assert_ptr_equal(tn_text(w, tn_intern(w, text)), text);
    assert_string_equal(tn_text(w, own + 501), "");
    tn_world_free(other);
}

TEST(timed_fields_end) {
    tn_entity entity = tn_spawn(w);
    assert_int_equal(data_Memory_shaken_set_for(w, entity, 5, 1), TN_BAD_ARGUMENT);
    assert_message(w, "has no `Memory`");
    assert_message(w, "Memory.");
    data_Memory_set(w, entity, &(data_Memory){0});
    assert_int_equal(data_Memory_shaken_set_for(w, entity, 5, NAN), TN_BAD_ARGUMENT);
    data_Memory_shaken_set_for(w, entity, 5, 1);
    data_Sky_storm_set_for(w, true, 2);
    tn_update(w, 0.75);
    data_Memory_get(w, entity)->shaken = 6;
    assert_true(data_Memory_shaken_remaining(w, entity) == 0.25);
    tn_update(w, 0.25);
    assert_int_equal(data_Memory_get(w, entity)->shaken, -1);
    assert_true(data_Sky_get(w)->storm && data_Sky_storm_remaining(w) == 1);
}

TEST(renewed_and_orphaned_expiries_do_not_pile_up) {
    tn_entity keeper = tn_spawn(w);
    data_Memory_set(w, keeper, &(data_Memory){0});
    long settled = 0;
    for (int frame = 0; frame < 5000; frame++) {
        if (frame == 100) settled = recorder_of(w)->allocations;
        tn_entity visitor = tn_spawn(w);
        data_Memory_set(w, visitor, &(data_Memory){0});
        data_Memory_shaken_set_for(w, visitor, 1, 1e6);
        data_Memory_shaken_set_for(w, keeper, 1, 1e6);
        tn_destroy(w, visitor);
        tn_update(w, 1);
    }
    assert_int_equal(recorder_of(w)->allocations, settled);
    assert_true(data_Memory_shaken_remaining(w, keeper) == 1e6 - 1);
}

TEST(a_bad_step_changes_nothing) {
    const double steps[] = {-1, INFINITY, NAN};
    for (int i = 0; i < 3; i++) assert_int_equal(tn_update(w, steps[i]), TN_BAD_ARGUMENT);
    assert_true(tn_now(w) == 0);
    assert_int_equal(recorder_of(w)->errors, 3);
}

TEST(null_pointers_are_refused) {
    assert_int_equal(data_Health_set(w, tn_spawn(w), NULL), TN_BAD_ARGUMENT);
    assert_int_equal(data_bind(w, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(data_living(w, NULL), TN_OK);
    assert_int_equal(data_living(NULL, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_update(NULL, 1), TN_BAD_ARGUMENT);
    assert_int_equal(tn_spawn(NULL), TN_NONE);
    assert_null(data_Sky_get(NULL));
    assert_int_equal(tn_world_free(NULL), TN_OK);
}

TEST(print_shows_every_type) {
    tn_entity entity = tn_spawn(w);
    data_Mixed_set(w, entity, &(data_Mixed){.small = 1, .big = 2.5, .middle = -3});
    data_show(w, entity);
    assert_printed(w, "Mixed(small: 1, big: 2.5, middle: -3, class: 0) angry [2, 3, 5] 0.1 1e+21 nan "
                      "h\303\251llo */ ?\?/ \"there\"|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(constants_and_defaults_reach_the_header),
        cmocka_unit_test(components_are_packed_and_aligned),
        cmocka_unit_test(values_follow_their_entities_between_tables),
        cmocka_unit_test(a_component_may_be_larger_than_a_chunk),
        cmocka_unit_test(an_input_may_point_into_storage),
        cmocka_unit_test(a_stale_handle_does_nothing),
        cmocka_unit_test(a_slot_is_retired_when_its_generations_run_out),
        cmocka_unit_test(strings_are_interned),
        cmocka_unit_test(timed_fields_end),
        cmocka_unit_test(renewed_and_orphaned_expiries_do_not_pile_up),
        cmocka_unit_test(a_bad_step_changes_nothing),
        cmocka_unit_test(null_pointers_are_refused),
        cmocka_unit_test(print_shows_every_type),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
