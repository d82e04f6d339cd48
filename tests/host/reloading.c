// The generated header goes on working in a world that has taken a pack of a later version of its program.
#include "_packs.h"

#define TEST(name) WORLD_TEST(name, game_world_new)

// In each, the header's things have other numbers, names or storage.
static const char *const versions[] = {"first", "later", "latest", "later_stripped", "kept_otherwise", "renamed"};

static void in_each_version(void (*check)(tn_world *w)) {
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
        Recorder recorder = {0};
        tn_config config = recording(&recorder);
        tn_world *w = game_world_new(&config);
        reload(w, versions[i]);
        assert_int_equal(tn_init(w), TN_OK);
        forget_printed(w);
        check(w);
        assert_int_equal(tn_world_free(w), TN_OK);
        assert_int_equal(recorder.errors, 0);
        assert_int_equal(recorder.bytes, 0);
    }
}

#define VERSIONS_TEST(name)                                                                                            \
    static void name##_body(tn_world *w);                                                                              \
    static void name(void **state) { (void)state, in_each_version(name##_body); }                                      \
    static void name##_body(tn_world *w)

static int32_t bark(tn_world *w, game_Mood mood, const char *expected) {
    tn_string said = 0;
    int32_t rule = game_Bark_match(w, &(game_Bark_query){.mood = mood}, &said);
    assert_string_equal(tn_text(w, said), expected);
    return rule;
}

VERSIONS_TEST(components) {
    tn_entity e = tn_spawn(w);
    assert_int_equal(game_Health_set(w, e, &(game_Health){4, 5}), TN_OK);
    assert_int_equal(game_Burning_set(w, e, &(game_Burning){6}), TN_OK);
    assert_int_equal(game_Asleep_add(w, e), TN_OK);
    assert_int_equal(game_Health_get(w, e)->current, 4);
    assert_int_equal(game_Burning_get(w, e)->heat, 6);
    assert_ptr_equal(game_Burning_get(w, e), tn_component_get(w, e, tn_component_named(w, "Burning")));
    assert_true(game_Health_has(w, e) && game_Burning_has(w, e) && game_Asleep_has(w, e));
    assert_false(game_Place_has(w, e) || game_Place_get(w, e));
    assert_int_equal(game_Health_changed(w, e), TN_OK);
    assert_int_equal(game_Health_remove(w, e), TN_OK);
    assert_int_equal(game_Burning_remove(w, e), TN_OK);
    assert_int_equal(game_Asleep_remove(w, e), TN_OK);
    assert_false(game_Health_has(w, e) || game_Burning_has(w, e) || game_Asleep_has(w, e));
}

VERSIONS_TEST(relations) {
    tn_entity a = tn_spawn(w), b = tn_spawn(w), found = TN_NONE;
    assert_int_equal(game_Owes_set(w, a, b, &(game_Owes){.pledges = {1, {w}}}), TN_OK);
    assert_int_equal(game_Owes_grudge_set_for(w, a, b, true, 2), TN_OK);
    assert_true(game_Owes_get(w, a, b)->grudge && game_Owes_grudge_remaining(w, a, b) == 2);
    assert_true(game_Owes_sources(w, b, &found, 1) == 1 && found == a);
    assert_int_equal(game_Owes_remove(w, a, b), TN_OK);
    assert_false(game_Owes_has(w, a, b));
}

VERSIONS_TEST(prefabs_and_queries) {
    tn_entity spawned[4];
    assert_int_equal(game_Villager_spawn_many(w, 4, spawned), TN_OK);
    assert_true(game_Place_has(w, game_Villager_spawn(w)));
    game_Asleep_add(w, spawned[0]);
    game_Burning_set(w, spawned[1], &(game_Burning){1});
    game_Burning_set(w, spawned[3], &(game_Burning){2});
    int count = 0;
    for (game_Awake it = game_Awake_begin(w); game_Awake_next(&it);) {
        for (int32_t i = 0; i < it.count; i++, count++) {
            assert_ptr_equal(&it.Place[i], game_Place_get(w, it.entities[i]));
            assert_ptr_equal(&it.Health[i], game_Health_get(w, it.entities[i]));
        }
    }
    assert_int_equal(count, 4);
    int heat = 0;
    for (game_Hot it = game_Hot_begin(w); game_Hot_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            heat += it.Burning[i].heat;
            assert_ptr_equal(&it.Health[i], game_Health_get(w, it.entities[i]));
        }
    }
    assert_int_equal(heat, 3);
    game_Hot left = game_Hot_begin(w);
    assert_true(game_Hot_next(&left));
    assert_int_equal(game_Hot_end(&left), TN_OK);
    assert_int_equal(tn_update(w, 0), TN_OK);
}

VERSIONS_TEST(timed_fields_and_systems) {
    tn_entity e = game_Villager_spawn(w);
    assert_int_equal(game_Health_shield_set_for(w, e, 9, 2), TN_OK);
    assert_int_equal(game_Town_is_closed_set_for(w, true, 3), TN_OK);
    assert_int_equal(game_Life_enable(w, false), TN_OK);
    tn_update(w, 1);
    assert_true(game_Health_shield_remaining(w, e) == 1 && game_Town_is_closed_remaining(w) == 2);
    assert_int_equal(game_Health_get(w, e)->shield, 9);
    assert_int_equal(game_Town_get(w)->days, 0);
    game_Life_enable(w, true);
    tn_update(w, 1);
    assert_int_equal(game_Health_get(w, e)->shield, 1);
    assert_true(game_Town_get(w)->is_closed && game_Town_get(w)->days > 0);
}

static tn_status double_it(tn_world *w, tn_entity target, game_Hit *hit, void *user) {
    (void)w, (void)target;
    hit->amount *= 2;
    if (user) *(void **)user = hit->source;
    return TN_OK;
}

static tn_status silence(tn_world *w, tn_entity target, void *user) {
    (void)w, (void)target, (void)user;
    return TN_CANCELLED;
}

VERSIONS_TEST(events) {
    tn_entity e = tn_spawn(w);
    game_Health_set(w, e, &(game_Health){100, 1});
    assert_int_equal(game_Hit_listen(w, 1, double_it, NULL), TN_OK);
    game_Hit hit = {.amount = 3};
    assert_int_equal(game_Hit_send(w, e, &hit), TN_OK);
    assert_int_equal(hit.amount, 6);
    assert_int_equal(game_Hit_unlisten(w, double_it, NULL), TN_OK);
    assert_int_equal(game_Hit_post(w, e, &hit), TN_OK);
    assert_int_equal(game_Hit_post_after(w, e, &hit, 1), TN_OK);
    assert_int_equal(game_Health_get(w, e)->current, 88);
    assert_int_equal(game_Bell_post_after(w, TN_NONE, 1), TN_OK);
    assert_int_equal(game_Bell_post(w, TN_NONE), TN_OK);
    tn_update(w, 1);
    assert_int_equal(game_Health_get(w, e)->current, 82);
    game_Bell_listen(w, 1, silence, NULL);
    assert_int_equal(game_Bell_send(w, TN_NONE), TN_CANCELLED);
    assert_printed(w, "bell 0|bell 0|");
}

static int32_t draw(tn_world *w, void *sprite, game_Spot at) {
    assert_ptr_equal(sprite, game_Town_get(w)->window);
    return (int32_t)(at.x * 10 + at.y);
}

static void shout(tn_world *w) { record_print(tn_user(w), "shout"); }

VERSIONS_TEST(functions) {
    game_Spot_x2 shifted;
    assert_int_equal(game_shift(w, (game_Spot_x2){{{1, 2}, {3, 4}}}, (game_Spot){10, 20}, &shifted), TN_OK);
    assert_memory_equal(&shifted, (&(game_Spot_x2){{{3, 4}, {11, 20}}}), sizeof shifted);
    game_Town_get(w)->window = &shifted;
    assert_int_equal(game_bind(w, &(game_externs){draw, shout}), TN_OK);
    int32_t drawn = 0;
    assert_int_equal(game_paint(w, &drawn), TN_OK);
    assert_int_equal(drawn, 12);
    assert_int_equal(game_cry(w), TN_OK);
    assert_printed(w, "shout|");
}

VERSIONS_TEST(rulesets) {
    game_Bark_query wary = {.mood = GAME_Mood_wary};
    tn_candidate best[2];
    assert_int_equal(game_Bark_winners(w, &wary, best, 2), 1);
    assert_int_equal(best->rule, WARN);
    assert_int_equal(game_Bark_match(w, &wary, NULL), WARN);
    assert_int_equal(game_Bark_enable(w, WARN, false), TN_OK);
    assert_int_equal(bark(w, GAME_Mood_wary, "Hello."), HELLO);
    assert_int_not_equal(game_Bark_match(w, &wary, NULL), HELLO);
    assert_int_equal(game_Bark_reset(w), TN_OK);
    assert_int_equal(game_Bark_match(w, &wary, NULL), HELLO);
}

TEST(state_is_carried_over_and_new_systems_start) {
    tn_entity gone = tn_spawn(w);
    tn_entity e = game_Villager_spawn(w);
    tn_destroy(w, gone);
    game_Burning_set(w, e, &(game_Burning){8});
    game_Health_shield_set_for(w, e, 9, 3);
    game_Bell_post_after(w, TN_NONE, 2);
    bark(w, GAME_Mood_calm, "Hello.");
    tn_update(w, 1);
    assert_printed(w, "born|");

    reload(w, "later");
    assert_printed(w, "");
    assert_false(tn_alive(w, gone));
    assert_true(tn_now(w) == 1 && game_Health_shield_remaining(w, e) == 2);
    assert_int_equal(game_Burning_get(w, e)->heat, 8);
    assert_int_equal(game_Health_get(w, e)->current, 10);
    assert_int_equal(game_Health_get(w, game_Villager_spawn(w))->current, 20);
    assert_int_equal(bark(w, GAME_Mood_calm, ""), 0);
    tn_update(w, 1);
    assert_printed(w, "lit|loaded 1|bell 1|");
    assert_int_equal(game_Town_get(w)->days, 101);

    reload(w, "later");
    tn_init(w);
    assert_printed(w, "loaded 101|");
}

TEST(a_new_game_that_starts_with_a_pack_runs_no_load_blocks) {
    reload(w, "later");
    reload(w, "later");
    tn_init(w);
    assert_int_equal(game_Town_get(w)->days, 0);
    assert_printed(w, "lit|born|");
}

TEST(what_the_host_holds_stays_good) {
    static char objects[5];
    void *heard = NULL;
    game_Town *town = game_Town_get(w);
    town->window = &objects[0];
    tn_string name = tn_intern(w, "Ada");
    tn_string literal = tn_intern(w, "Halt!");
    const char *text = tn_text(w, name);
    tn_entity e = game_Villager_spawn(w);
    game_Look look = {
        .sprite = &objects[1], .frames = {[1] = {&objects[2], 7}}, .cache = {&objects[3], 8}, .name = name};
    game_Look_set(w, e, &look);
    game_Hit_post_after(w, e, &(game_Hit){.amount = 2, .source = &objects[4]}, 1);
    game_Hit_listen(w, 1, double_it, (void *)&heard);
    game_bind(w, &(game_externs){draw, shout});

    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++) {
        reload(w, versions[i]);
        const game_Look *now = game_Look_get(w, e);
        assert_true(now->sprite == &objects[1] && now->frames[1].address == &objects[2] && !now->frames[0].address);
        assert_true(now->frames[1].uses == 7 && now->name == name);
        assert_true(now->cache.address == &objects[3] && now->cache.uses == 0);
        assert_true(game_Town_get(w) == town && town->window == &objects[0]);
        assert_true(tn_text(w, name) == text && tn_intern(w, "Halt!") == literal);
        assert_int_equal(call(w, "paint"), 12);
    }
    tn_update(w, 1);
    assert_ptr_equal(heard, &objects[4]);
    assert_int_equal(game_Health_get(w, e)->current, 6);
}

static void note_verdict(void *user, const tn_verdict *verdict) {
    char line[64];
    (void)snprintf(line, sizeof line, "%d %s", verdict->rule, verdict->name);
    record_print(user, line);
}

TEST(rules_keep_their_numbers) {
    enum { CHEER = WARN + 1, GLAD = 2 };
    tn_handle ruleset = tn_lookup(w, TN_RULESET, "Bark");
    reload(w, "later");
    assert_int_equal(bark(w, GAME_Mood_wary, "Stop!"), WARN);
    assert_int_equal(bark(w, GLAD, "Hooray!"), CHEER);
    assert_string_equal(tn_rule_name(w, ruleset, CHEER), "cheer");
    assert_string_equal(tn_rule_name(w, ruleset, IDLE), "");
    assert_int_equal(game_Bark_enable(w, IDLE, false), TN_OK);
    assert_int_equal(game_Bark_explain(w, &(game_Bark_query){.mood = GLAD}, note_verdict, tn_user(w)), TN_OK);
    assert_printed(w, "4 cheer|1 hello|3 warn|");

    reload(w, "later_stripped");
    assert_int_equal(bark(w, GLAD, "Hooray!"), CHEER);
    assert_int_equal(game_Bark_explain(w, &(game_Bark_query){0}, NULL, NULL), TN_BAD_ARGUMENT);
    assert_message(w, "--strip-names");

    reload(w, "first");
    assert_int_equal(bark(w, GAME_Mood_calm, "Hello."), HELLO);
    assert_int_equal(bark(w, GAME_Mood_calm, "Hm."), IDLE);
    assert_string_equal(tn_rule_name(w, ruleset, CHEER), "");

    reload(w, "rule_renamed");
    assert_string_equal(tn_rule_name(w, ruleset, WARN), "caution");
    reload(w, "first");
    assert_int_equal(bark(w, GAME_Mood_wary, "Halt!"), WARN);
}

TEST(a_mod_comes_and_goes) {
    reload(w, "mod");
    tn_entity e = game_Villager_spawn(w);
    int32_t cursed = tn_component_named(w, "Cursed");
    assert_true(tn_component_has(w, e, cursed));
    assert_int_equal(bark(w, GAME_Mood_wary, "Hex!"), WARN + 1);
    assert_int_equal(call(w, "version"), 7);

    reload(w, "first");
    assert_printed(w, "tn_reload: dropped the component `Cursed`|tn_reload: dropped the rule `Bark.hex`|");
    assert_true(game_Health_has(w, e) && !tn_component_has(w, e, cursed));
    assert_int_equal(bark(w, GAME_Mood_wary, "Halt!"), WARN);
    assert_int_equal(call(w, "version"), 1);
}

TEST(renamed_things_keep_their_state) {
    tn_entity e = game_Villager_spawn(w);
    game_Health_get(w, e)->current = 4;
    game_Health_shield_set_for(w, e, 9, 3);
    game_Owes_set(w, e, e, &(game_Owes){.pledges = {1, {w}}});
    game_Town_get(w)->mood = GAME_Mood_wary;
    bark(w, GAME_Mood_calm, "Hello.");
    tn_update(w, 1);
    forget_printed(w);
    static const char *const steps[] = {"renamed", "renamed", "renamed_otherwise", "first"};
    for (size_t i = 0; i < sizeof steps / sizeof *steps; i++) {
        reload(w, steps[i]);
        tn_init(w);
        assert_true(game_Health_get(w, e)->current == 4 && game_Health_shield_remaining(w, e) == 2);
        assert_ptr_equal(game_Owes_get(w, e, e)->pledges.items[0], w);
        assert_int_equal(game_Town_get(w)->mood, GAME_Mood_wary);
        assert_int_equal(bark(w, GAME_Mood_calm, "Hm."), IDLE);
        game_Bell_send(w, TN_NONE);
        assert_printed(w, "bell 1|");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(components),
        cmocka_unit_test(relations),
        cmocka_unit_test(prefabs_and_queries),
        cmocka_unit_test(timed_fields_and_systems),
        cmocka_unit_test(events),
        cmocka_unit_test(functions),
        cmocka_unit_test(rulesets),
        cmocka_unit_test(state_is_carried_over_and_new_systems_start),
        cmocka_unit_test(a_new_game_that_starts_with_a_pack_runs_no_load_blocks),
        cmocka_unit_test(what_the_host_holds_stays_good),
        cmocka_unit_test(rules_keep_their_numbers),
        cmocka_unit_test(a_mod_comes_and_goes),
        cmocka_unit_test(renamed_things_keep_their_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
