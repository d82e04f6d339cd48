// Where components are kept: random changes against plain arrays, and the corners of loose components.
#include "storage.h"
#include "host/_invariants.h"

#define TEST(name) WORLD_TEST(name, storage_world_new)

enum { T1, T3, T4, T6, T8, T12, T16, T41, T0, L1, L5, L16, L0, COMPONENTS };
enum { MOST_BYTES = 41, ENTITIES = 700, STEPS = 30000 };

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
    if (component == L5) return storage_L5_set(w, entity, (const storage_L5 *)bytes);
    return component == L0 ? storage_L0_add(w, entity) : tn_component_set(w, entity, component, bytes);
}

static void change(tn_world *w, Thing *thing, uint64_t *random) {
    int component = (int)below(random, COMPONENTS);
    thing->has[component] = below(random, 2);
    for (int i = 0; i < MOST_BYTES; i++) thing->bytes[component][i] = (uint8_t)below(random, 256);
    if (thing->has[component])
        assert_int_equal(set(w, thing->entity, component, thing->bytes[component]), TN_OK);
    else if (component == L5)
        assert_int_equal(storage_L5_remove(w, thing->entity), TN_OK);
    else
        assert_int_equal(tn_component_remove(w, thing->entity, component), TN_OK);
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
    for (int i = 0; i < COMPONENTS; i++) assert_int_equal(w->module->components[i].loose != 0, i >= L1);
    assert_int_equal(storage_Block_spawn_many(w, 5, spawned), TN_OK);
    assert_int_equal(storage_Block_spawn_many(w, ENTITIES - 5, spawned + 5), TN_OK);
    for (int i = 0; i < ENTITIES; i++) expect_block(&things[i], spawned[i]);

    uint64_t random = 1;
    for (int step = 0; step < STEPS; step++) {
        if (step % 3000 == 1500) save_and_load(w);
        if (step % 1500 == 0) check_invariants(w);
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
        cmocka_unit_test(a_refused_sheet_changes_nothing),
        cmocka_unit_test(a_spawn_that_gets_no_sheet_stops_its_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
