// Where components are kept: random changes against plain arrays, and the corners of loose components.
#include "storage.h"
#include "host/_invariants.h"

#define TEST(name) WORLD_TEST(name, storage_world_new)

enum { T1, T3, T4, T6, T8, T12, T16, T41, T0, L1, L5, L16, L300, L0, S3, S8, S300, S0, ALIGNED, COMPONENTS };
enum { MOST_BYTES = 300, ENTITIES = 700, STEPS = 30000 };

typedef struct {
    tn_entity entity;
    bool has[COMPONENTS];
    uint8_t bytes[COMPONENTS][MOST_BYTES];
} Thing;

static uint32_t below(uint64_t *random, uint32_t limit) {
    *random = *random * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(*random >> 33) % limit;
}

static size_t size_of(tn_world *w, int component) { return tn_component_type(w, component)->size; }

static void compare(tn_world *w, const Thing *thing) {
    for (int component = 0; component < COMPONENTS; component++) {
        assert_int_equal(tn_component_has(w, thing->entity, component), thing->has[component]);
        if (thing->has[component] && size_of(w, component))
            assert_memory_equal(tn_component_get(w, thing->entity, component), thing->bytes[component],
                                size_of(w, component));
    }
    assert_ptr_equal(storage_L5_get(w, thing->entity), tn_component_get(w, thing->entity, L5));
    assert_int_equal(storage_L0_has(w, thing->entity), thing->has[L0]);
}

static void expect_counting(Thing *thing, int component) {
    thing->has[component] = true;
    for (int i = 0; i < MOST_BYTES; i++) thing->bytes[component][i] = (uint8_t)(i + 1);
}

static void expect_block(Thing *thing, tn_entity entity) {
    *thing = (Thing){.entity = entity};
    expect_counting(thing, T3);
    expect_counting(thing, T8);
    expect_counting(thing, T0);
}

static void replace(tn_world *w, Thing *thing, bool with_a_block) {
    assert_int_equal(tn_destroy(w, thing->entity), TN_OK);
    *thing = (Thing){.entity = thing->entity};
    compare(w, thing);
    if (with_a_block) {
        expect_block(thing, storage_Block_spawn(w));
        return;
    }
    assert_int_equal(storage_spawn_loose(w, &thing->entity), TN_OK);
    expect_counting(thing, T1);
    expect_counting(thing, L5);
    expect_counting(thing, L0);
}

// Those with a function of their own go through it, since that has a short cut.
static tn_status set(tn_world *w, tn_entity entity, int component, const uint8_t *bytes) {
    if (component == S8) return storage_S8_set(w, entity, (const storage_S8 *)bytes);
    if (component == L5) return storage_L5_set(w, entity, (const storage_L5 *)bytes);
    return component == L0 ? storage_L0_add(w, entity) : tn_component_set(w, entity, component, bytes);
}

static void change(tn_world *w, Thing *thing, uint64_t *random) {
    int component = (int)below(random, COMPONENTS);
    thing->has[component] = below(random, 2);
    for (int i = 0; i < MOST_BYTES; i++) thing->bytes[component][i] = (uint8_t)below(random, 256);
    if (thing->has[component])
        assert_int_equal(set(w, thing->entity, component, thing->bytes[component]), TN_OK);
    else if (component == S8)
        assert_int_equal(storage_S8_remove(w, thing->entity), TN_OK);
    else if (component == L5)
        assert_int_equal(storage_L5_remove(w, thing->entity), TN_OK);
    else
        assert_int_equal(tn_component_remove(w, thing->entity, component), TN_OK);
}

// Each entity that passes comes once, with its own values. Gives the length of the longest batch.
#define CHECK_QUERY(Query, passes, are_its_own)                                                                        \
    static int check_##Query(tn_world *w, const Thing *things) {                                                       \
        int visits[ENTITIES] = {0};                                                                                    \
        int longest = 0;                                                                                               \
        for (storage_##Query it = storage_##Query##_begin(w); storage_##Query##_next(&it);) {                          \
            longest = it.count > longest ? it.count : longest;                                                         \
            for (int i = 0; i < it.count; i++) {                                                                       \
                tn_entity e = it.entities[i];                                                                          \
                visits[(uint32_t)e]++;                                                                                 \
                assert_true(are_its_own);                                                                              \
            }                                                                                                          \
        }                                                                                                              \
        for (int i = 0; i < ENTITIES; i++) {                                                                           \
            const bool *has = things[i].has;                                                                           \
            assert_int_equal(visits[(uint32_t)things[i].entity], passes);                                              \
        }                                                                                                              \
        return longest;                                                                                                \
    }

CHECK_QUERY(OneSet, has[S8], &it.S8[i] == storage_S8_get(w, e))
CHECK_QUERY(Joined, has[T8] && has[S8] && has[S3] && !has[S0],
            &it.T8[i] == storage_T8_get(w, e) && &it.S8[i] == storage_S8_get(w, e) && &it.S3[i] == storage_S3_get(w, e))
CHECK_QUERY(EitherSet, (has[S300] || has[S0] || has[S3]) && !has[T0], tn_alive(w, e))
CHECK_QUERY(Without, has[T3] && !has[S0], &it.T3[i] == storage_T3_get(w, e))

static void check_searches(tn_world *w, const Thing *things) {
    check_OneSet(w, things);
    check_Joined(w, things);
    check_EitherSet(w, things);
    check_Without(w, things);
    int32_t expected = 0;
    int32_t sum = 0;
    for (const Thing *thing = things; thing < things + ENTITIES; thing++)
        if (thing->has[T8] && thing->has[S8]) expected += thing->bytes[T8][1] * thing->bytes[S8][2];
    assert_int_equal(storage_sum_joined(w, &sum), TN_OK);
    assert_int_equal(sum, expected);
}

static void save_and_load(tn_world *w) {
    tn_buffer saved;
    assert_int_equal(tn_save(w, &saved), TN_OK);
    assert_int_equal(tn_load(w, saved.data, saved.size), TN_OK);
    tn_buffer_free(w, &saved);
}

TEST(random_changes_agree_with_plain_arrays) {
    static Thing things[ENTITIES];
    static tn_entity spawned[ENTITIES];
    for (int i = 0; i < COMPONENTS; i++) {
        assert_int_equal(w->module->components[i].loose != 0, i >= L1);
        assert_int_equal(w->module->components[i].loose >= TN_LISTED, i >= S3);
    }
    assert_int_equal(storage_Block_spawn_many(w, 5, spawned), TN_OK);
    assert_int_equal(storage_Block_spawn_many(w, ENTITIES - 5, spawned + 5), TN_OK);
    for (int i = 0; i < ENTITIES; i++) expect_block(&things[i], spawned[i]);

    // Components that were added in the order of the table come in long batches.
    for (int i = 0; i < ENTITIES; i++) {
        for (int component = S3; component <= S8; component++) {
            expect_counting(&things[i], component);
            assert_int_equal(set(w, spawned[i], component, things[i].bytes[component]), TN_OK);
        }
    }
    assert_true(check_Joined(w, things) >= 100 && check_Without(w, things) >= 100);

    uint64_t random = 1;
    for (int step = 0; step < STEPS; step++) {
        if (step % 3000 == 1500) save_and_load(w);
        if (step % 1500 == 0) check_invariants(w);
        if (step % 100 == 0) check_searches(w, things);
        if (step % 700 == 0) tn_update(w, 1);
        for (int i = 0; step % 1500 == 0 && i < ENTITIES; i++) compare(w, &things[i]);
        Thing *thing = &things[below(&random, ENTITIES)];
        if (below(&random, 20))
            change(w, thing, &random);
        else
            replace(w, thing, below(&random, 2));
        compare(w, thing);
    }
}

TEST(loose_changes_wait_on_the_queue) {
    tn_entity entity = TN_NONE;
    tn_entity doomed = TN_NONE;
    storage_spawn_loose(w, &entity);
    storage_spawn_loose(w, &doomed);
    assert_int_equal(storage_look_before_the_drain(w, entity, doomed), TN_OK);
    assert_printed(w, "false true true 5|");
    assert_int_equal(storage_L1_get(w, entity)->bytes[0], 9);
    assert_false(storage_L0_has(w, entity) || storage_L0_has(w, doomed));

    storage_Block_spawn(w);
    storage_Everything it = storage_Everything_begin(w);
    assert_int_equal(storage_L0_add(w, entity), TN_OK);
    assert_int_equal(storage_L5_remove(w, entity), TN_OK);
    assert_true(!storage_L0_has(w, entity) && storage_L5_has(w, entity));
    storage_Everything_end(&it);
    assert_true(storage_L0_has(w, entity) && !storage_L5_has(w, entity));
}

TEST(removing_or_overwriting_a_loose_component_cancels_its_expiries) {
    tn_entity entity = tn_spawn(w);
    for (int removes = 0; removes < 2; removes++) {
        storage_Haste_set(w, entity, &(storage_Haste){2});
        assert_int_equal(storage_Haste_speed_set_for(w, entity, 3, 1), TN_OK);
        if (removes) storage_Haste_remove(w, entity);
        storage_Haste_set(w, entity, &(storage_Haste){4});
        tn_update(w, 2);
        assert_int_equal(storage_Haste_get(w, entity)->speed, 4);
    }
    storage_Haste_speed_set_for(w, entity, 3, 1);
    save_and_load(w);
    tn_update(w, 2);
    assert_int_equal(storage_Haste_get(w, entity)->speed, 1);
}

// A free slot keeps the high bits of its link where a living one has its flags.
TEST(a_handle_that_was_never_given_out_has_nothing) {
    enum { COUNT = 70000 };
    static tn_entity spawned[COUNT];
    storage_Block_spawn_many(w, COUNT, spawned);
    tn_destroy(w, spawned[COUNT - 1]);
    tn_destroy(w, spawned[0]);
    tn_entity next = spawned[0] + ((tn_entity)1 << 32);
    assert_false(storage_L1_has(w, next) || storage_L1_get(w, next) || storage_T3_get(w, next));
    assert_int_equal(storage_L0_add(w, next), TN_NOT_ALIVE);
    assert_int_equal(storage_L1_remove(w, next), TN_NOT_ALIVE);
    assert_int_equal(tn_destroy(w, next), TN_NOT_ALIVE);
    check_invariants(w);
}

TEST(a_prefab_with_loose_parts_is_spawned_whole_or_not_at_all) {
    enum { COUNT = 600 };
    static tn_entity spawned[COUNT];
    tn_status status = TN_NO_MEMORY;
    for (long later = 1; status == TN_NO_MEMORY; later++) {
        assert_int_equal(tn_next_entity(w, TN_NONE), TN_NONE);
        recorder_of(w)->refused_allocation = recorder_of(w)->allocations + 1 + later % 2;
        status = storage_Marked_spawn_many(w, COUNT, spawned);
        check_invariants(w);
    }
    assert_true(recorder_of(w)->errors > 5);
    for (int i = 0; i < COUNT; i++)
        assert_true(storage_S0_has(w, spawned[i]) && storage_L1_get(w, spawned[i])->bytes[0] == 1);
}

static void rest(tn_world *w) {
    for (int i = 0; i < 3; i++) assert_int_equal(tn_update(w, 1), TN_OK);
}

static size_t save_size(tn_world *w) {
    tn_buffer saved;
    assert_int_equal(tn_save(w, &saved), TN_OK);
    size_t size = saved.size;
    tn_buffer_free(w, &saved);
    return size;
}

TEST(empty_tables_stay_out_of_saves_and_do_not_pile_up) {
    tn_entity entity = storage_Block_spawn(w);
    size_t size = save_size(w);
    // A Gray code goes through every combination of the nine, and back to the start.
    for (uint32_t step = 1; step <= 512; step++) {
        int component = step == 512 ? T0 : (int)tn_lowest_bit(step);
        if (tn_component_has(w, entity, component))
            assert_int_equal(tn_component_remove(w, entity, component), TN_OK);
        else
            assert_int_equal(tn_component_set(w, entity, component, NULL), TN_OK);
        assert_true(w->tables.count < 100 && w->occupied_tables == 1);
    }
    assert_int_equal(save_size(w), size);
    rest(w);
    assert_int_equal(w->tables.count, 1);
    check_invariants(w);
}

TEST(what_falls_empty_serves_the_next_and_is_then_given_back) {
    enum { COUNT = 50000, KEPT_FOR_A_SLOT = 24, RESERVE = 100000 };
    static tn_entity spawned[COUNT];
    storage_Block_spawn_many(w, COUNT, spawned);
    size_t bytes[3];
    const int phases[] = {S8, T4, T6};
    for (int phase = 0; phase < 3; phase++) {
        for (int i = 0; i < COUNT; i++) tn_component_set(w, spawned[i], phases[phase], NULL);
        for (int i = 0; i < COUNT; i++) tn_component_remove(w, spawned[i], phases[phase]);
        bytes[phase] = recorder_of(w)->bytes;
    }
    assert_true(bytes[2] < bytes[1] + bytes[1] / 5);
    for (int i = 0; i < COUNT; i++) tn_destroy(w, spawned[i]);
    rest(w);
    assert_true(recorder_of(w)->bytes < COUNT * KEPT_FOR_A_SLOT + RESERVE);
    check_invariants(w);
}

TEST(steady_churn_allocates_nothing) {
    enum { COUNT = 2000 };
    static tn_entity spawned[COUNT];
    long allocations = 0;
    for (int frame = 0; frame < 400; frame++) {
        if (frame == 200) allocations = recorder_of(w)->allocations;
        storage_Marked_spawn_many(w, COUNT, spawned);
        for (int i = 0; i < COUNT; i += 2) tn_component_set(w, spawned[i], frame % 2 ? S8 : T4, NULL);
        for (int i = 0; i < COUNT; i++) tn_destroy(w, spawned[i]);
        tn_update(w, 0.1);
    }
    assert_int_equal(recorder_of(w)->allocations, allocations);
}

TEST(a_refused_sheet_changes_nothing) {
    tn_entity entity = tn_spawn(w);
    assert_int_equal(storage_L5_set(w, entity, NULL), TN_BAD_ARGUMENT);
    for (int later = 1; later <= 2; later++) {
        recorder_of(w)->refused_allocation = recorder_of(w)->allocations + later;
        assert_int_equal(storage_L5_set(w, entity, &(storage_L5){{7}}), TN_NO_MEMORY);
        assert_false(storage_L5_has(w, entity));
        check_invariants(w);
    }
    assert_int_equal(storage_L5_set(w, entity, &(storage_L5){{7}}), TN_OK);
}

TEST(a_spawn_that_gets_no_sheet_stops_its_block) {
    tn_entity entity = tn_spawn(w);
    storage_T1_set(w, entity, &(storage_T1){{0}});
    recorder_of(w)->refused_allocation = recorder_of(w)->allocations + 1;
    assert_int_equal(storage_spawn_loose(w, &entity), TN_NO_MEMORY);
    assert_int_equal(storage_L0_add(w, entity), TN_NO_MEMORY);
    assert_int_equal(tn_destroy(w, entity), TN_NO_MEMORY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_changes_agree_with_plain_arrays),
        cmocka_unit_test(loose_changes_wait_on_the_queue),
        cmocka_unit_test(removing_or_overwriting_a_loose_component_cancels_its_expiries),
        cmocka_unit_test(a_handle_that_was_never_given_out_has_nothing),
        cmocka_unit_test(a_prefab_with_loose_parts_is_spawned_whole_or_not_at_all),
        cmocka_unit_test(empty_tables_stay_out_of_saves_and_do_not_pile_up),
        cmocka_unit_test(what_falls_empty_serves_the_next_and_is_then_given_back),
        cmocka_unit_test(steady_churn_allocates_nothing),
        cmocka_unit_test(a_refused_sheet_changes_nothing),
        cmocka_unit_test(a_spawn_that_gets_no_sheet_stops_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
