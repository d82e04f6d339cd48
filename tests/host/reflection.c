// Reflection agrees with the generated header, and refuses what is out of range.
#include "reflection.h"

#include "host/harness.h"

#define TEST(name) WORLD_TEST(name, mirror_world_new)

static const tn_type *component(tn_world *w, const char *name) {
    const tn_type *type = tn_component_type(w, tn_component_named(w, name));
    assert_non_null(type);
    return type;
}

static tn_entity with(tn_world *w, const char *name) {
    tn_entity entity = tn_spawn(w);
    assert_int_equal(tn_component_set(w, entity, tn_component_named(w, name), NULL), TN_OK);
    return entity;
}

#define FIELD(name, in_c, kind, type_name)                                                                             \
    { #name, type_name, kind, offsetof(mirror_Kinds, in_c), sizeof((mirror_Kinds *)0)->in_c }

TEST(fields_are_in_declared_order_with_their_packed_offsets) {
    static const struct {
        const char *name, *type_name;
        tn_kind kind;
        size_t offset, size;
    } fields[] = {
        FIELD(flag, flag, TN_KIND_BOOL, "bool"),
        FIELD(a, a, TN_KIND_I8, "i8"),
        FIELD(b, b, TN_KIND_I16, "i16"),
        FIELD(c, c, TN_KIND_I32, "i32"),
        FIELD(d, d, TN_KIND_I64, "i64"),
        FIELD(e, e, TN_KIND_U8, "u8"),
        FIELD(f, f, TN_KIND_U16, "u16"),
        FIELD(g, g, TN_KIND_U32, "u32"),
        FIELD(h, h, TN_KIND_U64, "u64"),
        FIELD(single, single, TN_KIND_F32, "f32"),
        FIELD(precise, precise, TN_KIND_F64, "f64"),
        FIELD(class, class_, TN_KIND_STRING, "string"),
        FIELD(friend, friend_, TN_KIND_ENTITY, "entity"),
        FIELD(handle, handle, TN_KIND_POINTER, "pointer"),
        FIELD(mood, mood, TN_KIND_ENUM, "Mood"),
        FIELD(path, path, TN_KIND_ARRAY, "[Point; 3]"),
        FIELD(grid, grid, TN_KIND_ARRAY, "[[u8; 2]; 3]"),
        FIELD(dazed, dazed, TN_KIND_BOOL, "bool"),
    };
    const tn_type *kinds = component(w, "Kinds");
    assert_int_equal(kinds->kind, TN_KIND_RECORD);
    assert_int_equal(kinds->size, sizeof(mirror_Kinds));
    assert_int_equal(kinds->count, sizeof fields / sizeof *fields);
    for (uint32_t i = 0; i < kinds->count; i++) {
        const tn_member *member = &kinds->members[i];
        assert_string_equal(member->name, fields[i].name);
        assert_string_equal(member->type->name, fields[i].type_name);
        assert_int_equal(member->type->kind, fields[i].kind);
        assert_int_equal(member->offset, fields[i].offset);
        assert_int_equal(member->type->size, fields[i].size);
        assert_int_equal(member->is_timed, i == kinds->count - 1);
    }
}

static const tn_member *member_of(const tn_type *type, const char *name) {
    uint32_t i = 0;
    while (i < type->count && strcmp(type->members[i].name, name) != 0) i++;
    assert_true(i < type->count);
    return &type->members[i];
}

TEST(inner_types_and_former_names_are_described) {
    const tn_type *kinds = component(w, "Kinds");
    assert_string_equal(kinds->was, "Everything");
    assert_string_equal(member_of(kinds, "precise")->was, "wide");
    assert_null(member_of(kinds, "single")->was);
    assert_null(component(w, "Health")->was);

    const tn_type *mood = member_of(kinds, "mood")->type;
    assert_int_equal(mood->count, 2);
    assert_string_equal(mood->was, "Humour");
    assert_string_equal(mood->members[MIRROR_Mood_angry].name, "angry");
    assert_string_equal(mood->members[MIRROR_Mood_angry].was, "cross");
    assert_null(mood->members[0].type);

    const tn_type *point = member_of(kinds, "path")->type->element;
    assert_int_equal(point->size, sizeof(mirror_Point));
    assert_int_equal(member_of(point, "y")->offset, offsetof(mirror_Point, y));

    const tn_type *grid = member_of(kinds, "grid")->type;
    assert_int_equal(grid->count, 3);
    assert_int_equal(grid->element->count, 2);
    assert_int_equal(grid->element->element->kind, TN_KIND_U8);
    assert_int_equal(component(w, "Wide")->size, 64);
}

TEST(names_are_exact_and_lead_back_to_their_numbers) {
    assert_int_equal(tn_component_count(w), 5);
    for (int32_t i = 0; i < tn_component_count(w); i++)
        assert_int_equal(tn_component_named(w, tn_component_type(w, i)->name), i);
    assert_int_equal(tn_singleton_count(w), 2);
    for (int32_t i = 0; i < tn_singleton_count(w); i++)
        assert_int_equal(tn_singleton_named(w, tn_singleton_type(w, i)->name), i);

    const char *const strangers[] = {NULL, "", "health", "Healt", "Health ", "Point", "Mood", "Everything"};
    for (size_t i = 0; i < sizeof strangers / sizeof *strangers; i++) {
        assert_int_equal(tn_component_named(w, strangers[i]), -1);
        assert_int_equal(tn_singleton_named(w, strangers[i]), -1);
    }
    assert_int_equal(tn_component_named(w, "Sky"), -1);
    assert_int_equal(tn_singleton_named(w, "Health"), -1);
}

static void assert_component_refused(tn_world *w, tn_entity entity, int32_t number) {
    assert_null(tn_component_type(w, number));
    assert_false(tn_component_has(w, entity, number));
    assert_null(tn_component_get(w, entity, number));
    assert_int_equal(tn_component_set(w, entity, number, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_component_changed(w, entity, number), TN_BAD_ARGUMENT);
    assert_int_equal(tn_component_remove(w, entity, number), TN_BAD_ARGUMENT);
}

TEST(numbers_out_of_range_are_refused) {
    tn_entity entity = with(w, "Kinds");
    const int32_t numbers[] = {-1, INT32_MIN, INT32_MAX, tn_component_count(w)};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
        assert_component_refused(w, entity, numbers[i]);
        assert_message(w, "tn_component_remove");
        assert_null(tn_singleton_type(w, numbers[i]));
        assert_null(tn_singleton_get(w, numbers[i]));
    }
    assert_null(tn_singleton_get(w, tn_singleton_count(w)));
    assert_true(mirror_Kinds_has(w, entity));
}

static void a_null_world_has_nothing(void **state) {
    (void)state;
    assert_component_refused(NULL, 1, 0);
    assert_int_equal(tn_component_count(NULL), 0);
    assert_int_equal(tn_component_named(NULL, "Health"), -1);
    assert_int_equal(tn_singleton_count(NULL), 0);
    assert_int_equal(tn_singleton_named(NULL, "Sky"), -1);
    assert_null(tn_singleton_type(NULL, 0));
    assert_null(tn_singleton_get(NULL, 0));
    assert_int_equal(tn_next_entity(NULL, TN_NONE), TN_NONE);
}

TEST(dead_and_made_up_handles_have_nothing) {
    int32_t wide = tn_component_named(w, "Wide");
    tn_entity stale = with(w, "Wide");
    tn_destroy(w, stale);
    tn_entity heir = with(w, "Wide");
    const tn_entity handles[] = {TN_NONE, stale, heir + 1, UINT64_MAX};
    for (size_t i = 0; i < sizeof handles / sizeof *handles; i++) {
        assert_false(tn_component_has(w, handles[i], wide));
        assert_null(tn_component_get(w, handles[i], wide));
        assert_int_equal(tn_component_set(w, handles[i], wide, NULL), TN_NOT_ALIVE);
        assert_int_equal(tn_component_changed(w, handles[i], wide), TN_NOT_ALIVE);
        assert_int_equal(tn_component_remove(w, handles[i], wide), TN_NOT_ALIVE);
    }
    assert_int_equal(mirror_Wide_get(w, heir)->n, 3);
    assert_int_equal(recorder_of(w)->errors, 0);
}

TEST(null_stands_for_the_defaults) {
    int32_t number = tn_component_named(w, "Kinds");
    tn_entity entity = with(w, "Kinds");
    mirror_Kinds *kinds = tn_component_get(w, entity, number);
    assert_ptr_equal(kinds, mirror_Kinds_get(w, entity));
    assert_true(kinds->flag && kinds->d == -64 && kinds->mood == MIRROR_Mood_angry && kinds->path[2].y == 1);
    assert_string_equal(tn_text(w, kinds->class_), "bard");

    kinds->h = 1;
    kinds->grid[2][1] = 1;
    assert_int_equal(tn_component_set(w, entity, number, NULL), TN_OK);
    assert_true(kinds->h == 64 && kinds->grid[2][1] == 0);
}

TEST(a_value_may_be_unaligned_or_in_storage) {
    int32_t wide = tn_component_named(w, "Wide");
    char bytes[sizeof(mirror_Wide) + 1];
    memcpy(bytes + 1, &(mirror_Wide){9}, sizeof(mirror_Wide));
    tn_entity entity = tn_spawn(w);
    assert_int_equal(tn_component_set(w, entity, wide, bytes + 1), TN_OK);
    assert_int_equal(tn_component_set(w, entity, wide, tn_component_get(w, entity, wide)), TN_OK);
    for (int i = 0; i < 2000; i++) {
        tn_entity next = tn_spawn(w);
        assert_int_equal(tn_component_set(w, next, wide, tn_component_get(w, entity, wide)), TN_OK);
        entity = next;
    }
    assert_int_equal(mirror_Wide_get(w, entity)->n, 9);
}

TEST(a_tag_has_no_data) {
    int32_t frozen = tn_component_named(w, "Frozen");
    assert_int_equal(component(w, "Frozen")->size, 0);
    assert_int_equal(component(w, "Frozen")->count, 0);
    tn_entity entity = with(w, "Frozen");
    assert_true(tn_component_has(w, entity, frozen) && mirror_Frozen_has(w, entity));
    assert_null(tn_component_get(w, entity, frozen));
    assert_int_equal(tn_component_set(w, entity, frozen, "ignored"), TN_OK);
    for (int twice = 0; twice < 2; twice++) assert_int_equal(tn_component_remove(w, entity, frozen), TN_OK);
    assert_false(tn_component_has(w, entity, frozen));
}

TEST(handlers_run_as_for_a_components_own_functions) {
    int32_t health = tn_component_named(w, "Health");
    tn_entity entity = with(w, "Health");
    tn_component_set(w, entity, health, &(mirror_Health){7});
    ((mirror_Health *)tn_component_get(w, entity, health))->current = 8;
    tn_component_changed(w, entity, health);
    tn_component_remove(w, entity, health);
    assert_printed(w, "enter|change 7 1|change 8 2|exit 8|");
    assert_null(tn_component_get(w, entity, health));
    assert_int_equal(tn_component_changed(w, entity, health), TN_BAD_ARGUMENT);
    assert_message(w, "has no `Health`");
}

TEST(setting_a_component_cancels_its_expiries) {
    tn_entity entity = with(w, "Nerves");
    mirror_Nerves_jumpy_set_for(w, entity, true, 1);
    tn_component_set(w, entity, tn_component_named(w, "Nerves"), &(mirror_Nerves){true});
    tn_update(w, 2);
    assert_true(mirror_Nerves_get(w, entity)->jumpy);
}

TEST(a_systems_variables_are_a_singleton) {
    assert_ptr_equal(tn_singleton_get(w, tn_singleton_named(w, "Sky")), mirror_Sky_get(w));
    int32_t watch = tn_singleton_named(w, "Watch");
    const tn_member *changes = member_of(tn_singleton_type(w, watch), "changes");
    memcpy((char *)tn_singleton_get(w, watch) + changes->offset, &(int32_t){41}, sizeof(int32_t));
    mirror_Health_changed(w, with(w, "Health"));
    assert_printed(w, "enter|change 100 42|");
}

TEST(a_walk_visits_each_living_entity_once) {
    assert_int_equal(tn_next_entity(w, TN_NONE), TN_NONE);
    tn_entity entities[] = {tn_spawn(w), with(w, "Wide"), with(w, "Frozen"), tn_spawn(w)};
    tn_destroy(w, entities[1]);
    int visits = 0;
    for (tn_entity entity = TN_NONE; (entity = tn_next_entity(w, entity)) != TN_NONE; visits++)
        assert_int_equal(tn_destroy(w, entity), TN_OK);
    assert_int_equal(visits, 3);
    assert_int_equal(tn_next_entity(w, TN_NONE), TN_NONE);

    tn_spawn(w);
    assert_int_equal(tn_next_entity(w, UINT64_MAX), TN_NONE);
}

TEST(changes_wait_while_the_world_is_busy) {
    int32_t wide = tn_component_named(w, "Wide");
    tn_entity doomed = with(w, "Wide");
    tn_entity growing = tn_spawn(w);
    mirror_Living iteration = mirror_Living_begin(w);
    assert_int_equal(tn_component_set(w, growing, wide, NULL), TN_OK);
    assert_false(tn_component_has(w, growing, wide));
    tn_destroy(w, doomed);
    assert_non_null(tn_component_get(w, doomed, wide));
    assert_int_equal(tn_component_has(w, doomed, wide), mirror_Wide_has(w, doomed));
    assert_int_equal(tn_next_entity(w, TN_NONE), growing);
    mirror_Living_end(&iteration);
    assert_int_equal(mirror_Wide_get(w, growing)->n, 3);
    assert_null(tn_component_get(w, doomed, wide));
}

static bool look_and_meddle(tn_world *w) {
    tn_entity entity = tn_next_entity(w, TN_NONE);
    int32_t wide = tn_component_named(w, "Wide");
    assert_int_equal(tn_component_set(w, entity, wide, NULL), TN_BUSY);
    assert_int_equal(tn_component_changed(w, entity, wide), TN_BUSY);
    assert_int_equal(tn_component_remove(w, entity, wide), TN_BUSY);
    return tn_component_get(w, entity, wide) && tn_singleton_get(w, 0);
}

TEST(a_pure_extern_may_only_look) {
    with(w, "Wide");
    mirror_bind(w, &(mirror_externs){.looks = look_and_meddle});
    bool has_seen = false;
    mirror_ask_host(w, &has_seen);
    assert_true(has_seen);
}

TEST(a_world_that_ran_out_of_memory_gives_no_data) {
    int32_t wide = tn_component_named(w, "Wide");
    tn_entity entity = with(w, "Wide");
    recorder_of(w)->refused_allocation = recorder_of(w)->allocations + 1;
    assert_int_equal(mirror_litter(w), TN_NO_MEMORY);
    assert_false(tn_component_has(w, entity, wide));
    assert_null(tn_component_get(w, entity, wide));
    assert_int_equal(tn_component_set(w, entity, wide, NULL), TN_NO_MEMORY);
    assert_int_equal(tn_component_changed(w, entity, wide), TN_NO_MEMORY);
    assert_int_equal(tn_component_remove(w, entity, wide), TN_NO_MEMORY);
}

static void types_outlive_their_world(void **state) {
    (void)state;
    tn_world *w = mirror_world_new(NULL);
    const tn_type *health = component(w, "Health");
    tn_world_free(w);
    assert_string_equal(health->members[0].type->name, "i32");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fields_are_in_declared_order_with_their_packed_offsets),
        cmocka_unit_test(inner_types_and_former_names_are_described),
        cmocka_unit_test(names_are_exact_and_lead_back_to_their_numbers),
        cmocka_unit_test(numbers_out_of_range_are_refused),
        cmocka_unit_test(a_null_world_has_nothing),
        cmocka_unit_test(dead_and_made_up_handles_have_nothing),
        cmocka_unit_test(null_stands_for_the_defaults),
        cmocka_unit_test(a_value_may_be_unaligned_or_in_storage),
        cmocka_unit_test(a_tag_has_no_data),
        cmocka_unit_test(handlers_run_as_for_a_components_own_functions),
        cmocka_unit_test(setting_a_component_cancels_its_expiries),
        cmocka_unit_test(a_systems_variables_are_a_singleton),
        cmocka_unit_test(a_walk_visits_each_living_entity_once),
        cmocka_unit_test(changes_wait_while_the_world_is_busy),
        cmocka_unit_test(a_pure_extern_may_only_look),
        cmocka_unit_test(a_world_that_ran_out_of_memory_gives_no_data),
        cmocka_unit_test(types_outlive_their_world),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
