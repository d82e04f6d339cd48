// What tn_reload keeps and refuses, in a world of the generated code and in one that tn_world_open made.
#include "_packs.h"
#include "fuzz/sealing.h"

// Defines a test that runs once in each kind of world.
#define TEST(name)                                                                                                     \
    static void name##_in(tn_world *w);                                                                                \
    WORLD_TEST(name, game_world_new) { name##_in(w); }                                                                 \
    WORLD_TEST(name##_when_opened, open_first) { name##_in(w); }                                                       \
    static void name##_in(tn_world *w)
#define BOTH(name) cmocka_unit_test(name), cmocka_unit_test(name##_when_opened)

static void answer(tn_world *w, const void *data, void *result, void *user) {
    (void)w, (void)data;
    *(int32_t *)result = *(const int32_t *)user;
}

static tn_status count(tn_world *w, tn_entity target, void *data, void *user) {
    (void)w, (void)target, (void)data;
    ++*(int32_t *)user;
    return TN_OK;
}

// Gives the world some of every kind of state.
static tn_entity live(tn_world *w) {
    tn_entity e = tn_spawn_named(w, "Villager");
    tn_component_set(w, e, tn_component_named(w, "Burning"), NULL);
    tn_component_set(w, e, tn_component_named(w, "Look"), &(game_Look){.sprite = w, .name = tn_intern(w, "Ada")});
    tn_timed_set(w, tn_lookup(w, TN_TIMED_FIELD, "Health.shield"), e, &(uint8_t){5}, 9);
    tn_event_post_after(w, tn_lookup(w, TN_EVENT, "Hit"), e, NULL, 9);
    tn_relation_set(w, tn_lookup(w, TN_RELATION, "Owes"), e, e, &(game_Owes){.pledges = {1, {w}}});
    tn_relation_set_for(w, tn_lookup(w, TN_RELATION, "Owes"), 2, e, e, &(bool){true}, 9);
    tn_ruleset_match(w, tn_lookup(w, TN_RULESET, "Bark"), NULL, NULL);
    assert_int_equal(tn_update(w, 1), TN_OK);
    forget_printed(w);
    return e;
}

TEST(handles_and_numbers_stay) {
    tn_entity e = live(w);
    int32_t heard = 0;
    int32_t drawn = 42;
    tn_handle bell = tn_lookup(w, TN_EVENT, "Bell");
    tn_handle version = tn_lookup(w, TN_FUNCTION, "version");
    int32_t look = tn_component_named(w, "Look");
    int32_t town = tn_singleton_named(w, "Town");
    const void *place = tn_singleton_get(w, town);
    tn_event_listen(w, bell, 0, count, &heard);
    tn_extern_bind(w, tn_lookup(w, TN_EXTERN, "draw"), answer, &drawn);

    static const char *const names[] = {"later", "mod", "later_stripped", "latest", "first"};
    static const int32_t versions[] = {2, 7, 2, 2, 1};
    for (int32_t i = 0; i < 5; i++) {
        reload(w, names[i]);
        int32_t result = 0;
        assert_int_equal(tn_function_call(w, version, NULL, &result), TN_OK);
        assert_int_equal(result, versions[i]);
        assert_int_equal(call(w, "paint"), 42);
        assert_int_equal(tn_event_send(w, bell, TN_NONE, NULL), TN_OK);
        assert_int_equal(heard, i + 1);
        assert_ptr_equal(((const game_Look *)tn_component_get(w, e, look))->sprite, w);
        assert_ptr_equal(tn_singleton_get(w, town), place);
        assert_int_equal(tn_component_named(w, "Look"), look);
    }
}

TEST(what_a_pack_added_may_change_or_go) {
    reload(w, "later");
    int32_t heard = 0;
    int32_t answered = 42;
    tn_handle alarm = tn_lookup(w, TN_EVENT, "Alarm");
    tn_handle guard = tn_lookup(w, TN_PREFAB, "Guard");
    int32_t armour = tn_component_named(w, "Armour");
    const int32_t *pages = tn_singleton_get(w, tn_singleton_named(w, "Archive"));
    tn_entity e = tn_spawn_named(w, "Guard");
    tn_event_listen(w, alarm, 0, count, &heard);
    tn_extern_bind(w, tn_lookup(w, TN_EXTERN, "ask"), answer, &answered);

    reload(w, "later");
    assert_int_equal(tn_event_send(w, alarm, TN_NONE, &(int32_t){3}), TN_OK);
    assert_true(heard == 1 && *pages == 8 && call(w, "consult") == 42 && tn_component_has(w, e, armour));

    reload(w, "latest");
    assert_int_equal(tn_event_send(w, alarm, TN_NONE, &(int32_t){3}), TN_BAD_ARGUMENT);
    assert_message(w, "look it up again");
    assert_int_equal(tn_event_post(w, tn_lookup(w, TN_EVENT, "Alarm"), TN_NONE, NULL), TN_OK);
    assert_true(heard == 1 && *pages == 8 && !tn_component_get(w, e, armour));
    assert_int_equal(tn_component_set(w, e, armour, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(*(int64_t *)tn_component_get(w, e, tn_component_named(w, "Armour")), 2);
    assert_int_equal(*(int64_t *)tn_singleton_get(w, tn_singleton_named(w, "Archive")), 8);
    assert_int_equal(tn_function_call(w, tn_lookup(w, TN_FUNCTION, "consult"), NULL, &answered), TN_FAULT);
    assert_message(w, "`ask`");
    assert_int_equal(tn_prefab_spawn(w, guard, 1, NULL), TN_OK);

    reload(w, "first");
    assert_int_equal(tn_describe(w, guard)->category, TN_RETIRED);
    assert_int_equal(tn_prefab_spawn(w, guard, 1, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_component_named(w, "Armour"), -1);
}

static void assert_refused(tn_world *w, Save pack, Save before, const char *message) {
    assert_int_equal(tn_reload(w, pack.data, pack.size), TN_BAD_PACK);
    assert_message(w, message);
    assert_true(saves_as(w, before));
    free(pack.data);
}

TEST(changes_to_the_header_are_refused) {
    static const char *const refusals[][2] = {
        {"foreign", "the pack is of the module `farm`, and this world is of `game`"},
        {"enum_reordered", "changes the enum `Mood`, which the host was built with: `Mood.wary` has taken the "
                           "place of `calm`; undo that, or rebuild the host"},
        {"field_added", "`Handle.age` is new"},
        {"field_dropped", "`Look.name` is gone"},
        {"field_retyped", "`Town.mood` has the type `u8`, and must keep `Mood`"},
        {"pointer_forged", "`Hit.source` has the type `u64`, and must keep `pointer`"},
        {"array_resized", "`Look.frames` has the type `[Handle; 3]`, and must keep `[Handle; 2]`"},
        {"list_resized", "`Owes.pledges` has the type `[pointer; ..3]`, and must keep `[pointer; ..2]`"},
        {"table_grown", "`Trade` has a new value, which its tables have no room for"},
        {"relation_dropped", "drops the relation `Owes`"},
        {"relation_changed", "`Owes.since` is new"},
        {"untimed", "`Health.shield` is no longer `timed`"},
        {"aligned", "`Place` has another size or alignment"},
        {"ordered", "`Town` has another layout"},
        {"component_dropped", "drops the component `Look`, which the host was built with; put it back"},
        {"prefab_dropped", "drops the prefab `Villager`"},
        {"function_dropped", "drops the function `cry`"},
        {"system_dropped", "drops the system `Life`"},
        {"query_changed", "`Hot` gives other components"},
        {"result_changed", "`version` gives `i64`, and must keep `i32`"},
        {"result_added", "`shout` gives `bool`, and must keep `void`"},
        {"parameter_added", "`cry.times` is new"},
        {"query_retyped", "`Bark.near` has the type `f32`, and must keep `i32`"},
        {"category_changed", "`Villager` is now something else"},
    };
    live(w);
    for (int32_t version = 1; version <= 2; version++) {
        Save before = save_of(w);
        for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++)
            assert_refused(w, read_pack(refusals[i][0]), before, refusals[i][1]);
        free(before.data);
        assert_printed(w, "");
        assert_int_equal(call(w, "version"), version);
        reload(w, "later");
    }
}

TEST(state_that_a_pack_cannot_hold_is_refused) {
    reload(w, "later");
    ((game_Town *)tn_singleton_get(w, tn_singleton_named(w, "Town")))->mood = 2;
    Save before = save_of(w);
    assert_refused(w, read_pack("first"), before, "`Town.mood` cannot be carried over");
    assert_message(w, "`glad`");
    free(before.data);
}

WORLD_TEST(damaged_packs_are_refused, game_world_new) {
    live(w);
    Save before = save_of(w);
    Save pack = read_pack("later");
    for (size_t at = 0; at < pack.size; at++) {
        Save cut = copy_bytes(pack.data, at);
        assert_int_equal(tn_reload(w, cut.data, at), TN_BAD_PACK);
        assert_message(w, "cut short");
        if (at >= TN_SAVE_HEADER_SIZE) seal(cut.data, at);
        assert_int_equal(tn_reload(w, cut.data, at), TN_BAD_PACK);
        free(cut.data);
        pack.data[at] ^= (unsigned char)(1 << at % 8);
        assert_int_equal(tn_reload(w, pack.data, pack.size), TN_BAD_PACK);
        pack.data[at] ^= (unsigned char)(1 << at % 8);
    }
    assert_refused(w, copy_bytes(before.data, before.size), before, "this is not a Tenet pack");
    tn_put_number(pack.data + TN_SAVE_VERSION_AT, 10001, 4);
    seal(pack.data, pack.size);
    Recorder recorder = {0};
    tn_config config = recording(&recorder);
    assert_null(tn_world_open(pack.data, pack.size, &config));
    assert_true(recorder.last_error == TN_BAD_PACK && !recorder.bytes);
    assert_null(tn_world_open(NULL, 0, &config));
    assert_refused(w, pack, before, "another version of Tenet; pack it again");
    assert_int_equal(tn_reload(w, NULL, 1), TN_BAD_ARGUMENT);
    assert_int_equal(tn_reload(NULL, "", 0), TN_BAD_ARGUMENT);
    free(before.data);
}

static tn_status reload_now(tn_world *w, tn_entity target, void *data, void *user) {
    (void)target, (void)data;
    *(tn_status *)user = try_reload(w, "later");
    return TN_OK;
}

TEST(a_busy_world_is_not_reloaded) {
    live(w);
    tn_status status = TN_OK;
    tn_event_listen(w, tn_lookup(w, TN_EVENT, "Bell"), 0, reload_now, &status);
    tn_event_send(w, tn_lookup(w, TN_EVENT, "Bell"), TN_NONE, NULL);
    assert_int_equal(status, TN_BUSY);
    tn_batch batch = tn_query_begin(w, tn_lookup(w, TN_QUERY, "Awake"));
    assert_int_equal(try_reload(w, "later"), TN_BUSY);
    tn_query_end(&batch);
    assert_int_equal(call(w, "version"), 1);
    reload(w, "later");
    assert_false(tn_query_next(&batch));
}

TEST(reloading_again_takes_no_more_memory) {
    live(w);
    size_t bytes = 0;
    for (int round = 0; round < 20; round++) {
        reload(w, "later");
        reload(w, "later_stripped");
        tn_update(w, 0);
        forget_printed(w);
        if (round < 2) bytes = recorder_of(w)->bytes;
        assert_int_equal(recorder_of(w)->bytes, bytes);
    }
}

TEST(each_allocation_of_a_reload_can_fail) {
    static const char *const names[] = {"later", "latest", "mod"};
    Recorder *recorder = recorder_of(w);
    int32_t heard = 0;
    live(w);
    tn_event_listen(w, tn_lookup(w, TN_EVENT, "Bell"), 0, count, &heard);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        Save before = save_of(w);
        long refused = 1;
        for (;; refused++) {
            recorder->refused_allocation = recorder->allocations + refused;
            tn_status status = try_reload(w, names[i]);
            bool has_failed = recorder->allocations >= recorder->refused_allocation;
            recorder->refused_allocation = 0;
            assert_int_equal(status, has_failed ? TN_NO_MEMORY : TN_OK);
            if (!has_failed) break;
            assert_true(saves_as(w, before));
            assert_printed(w, "");
        }
        assert_true(refused > 50);
        free(before.data);
        forget_printed(w);
    }
    tn_event_send(w, tn_lookup(w, TN_EVENT, "Bell"), TN_NONE, NULL);
    assert_int_equal(heard, 1);
}

static void each_allocation_of_opening_can_fail(void **state) {
    (void)state;
    for (long refused = 1;; refused++) {
        Recorder recorder = {.refused_allocation = refused};
        tn_config config = recording(&recorder);
        tn_world *w = open_pack("later", &config);
        assert_int_equal(w == NULL, recorder.allocations >= refused);
        assert_int_equal(recorder.last_error, w ? TN_OK : TN_NO_MEMORY);
        bool is_open = w;
        tn_world_free(w);
        assert_int_equal(recorder.bytes, 0);
        if (is_open) break;
    }
}

static tn_world *open_stripped(const tn_config *config) { return open_pack("later_stripped", config); }

WORLD_TEST(a_stripped_program_takes_a_pack_with_names, open_stripped) {
    tn_handle bark = tn_lookup(w, TN_RULESET, "Bark");
    int32_t hello = tn_ruleset_match(w, bark, NULL, NULL);
    assert_string_equal(tn_rule_name(w, bark, hello), "");
    reload(w, "later");
    assert_string_equal(tn_rule_name(w, bark, hello), "hello");
    assert_int_equal(tn_ruleset_match(w, bark, NULL, NULL), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        BOTH(handles_and_numbers_stay),
        BOTH(what_a_pack_added_may_change_or_go),
        BOTH(changes_to_the_header_are_refused),
        BOTH(state_that_a_pack_cannot_hold_is_refused),
        cmocka_unit_test(damaged_packs_are_refused),
        BOTH(a_busy_world_is_not_reloaded),
        BOTH(reloading_again_takes_no_more_memory),
        BOTH(each_allocation_of_a_reload_can_fail),
        cmocka_unit_test(each_allocation_of_opening_can_fail),
        cmocka_unit_test(a_stripped_program_takes_a_pack_with_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
