// Saving and loading within one build of a program. tests/saves has the loading into later builds.
#include "saves.h"

#include "_invariants.h"
#include "_saving.h"

enum { SEEDS = 60, MOST_STEPS_BEFORE = 80, STEPS_AFTER = 30 };

// A world, and a hash of all that it has printed.
typedef struct {
    Recorder recorder;
    tn_world *w;
    uint64_t hash;
} Game;

static void hash_line(void *user, const char *line) {
    Game *game = user;
    do game->hash = (game->hash ^ (unsigned char)*line) * UINT64_C(0x100000001B3);
    while (*line++);
}

static void start(Game *game, uint64_t seed) {
    *game = (Game){0};
    tn_config config = recording(&game->recorder);
    config.print = hash_line;
    config.seed = seed;
    game->w = saves_world_new(&config);
}

static void finish(Game *game) {
    assert_int_equal(tn_world_free(game->w), TN_OK);
    assert_int_equal(game->recorder.bytes, 0);
    assert_int_equal(game->recorder.errors, 0);
}

static uint32_t draw(uint64_t *dice, uint32_t sides) {
    *dice = *dice * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (uint32_t)(*dice >> 33) % sides;
}

static tn_string some_name(tn_world *w, uint64_t *dice) {
    char name[16];
    (void)snprintf(name, sizeof name, "name %u", draw(dice, 1000));
    return tn_intern(w, name);
}

static void take_step(tn_world *w, uint64_t *dice) {
    tn_entity *member = &saves_Roll_get(w)->members[draw(dice, 12)];
    saves_Hit hit = saves_Hit_default();
    switch (draw(dice, 12)) {
    case 0: saves_Town_get(w)->name = some_name(w, dice); break;
    case 1: *member = tn_spawn(w); break;
    case 2: assert_int_equal(saves_Villager_spawn_many(w, (int32_t)draw(dice, 12), NULL), TN_OK); break;
    case 3:
        hit.parcel.label = some_name(w, dice);
        assert_true(saves_Hit_post_after(w, *member, &hit, draw(dice, 4)) >= TN_OK);
        break;
    case 4:
    case 5:
    case 6: assert_int_equal(tn_update(w, draw(dice, 8) * 0.07), TN_OK); break;
    default: assert_int_equal(saves_stir(w), TN_OK);
    }
}

// Gives a hash of all that happens, and of how things end.
static uint64_t play(Game *game, uint64_t dice, uint32_t steps) {
    game->hash = 0;
    assert_int_equal(saves_show(game->w), TN_OK);
    while (steps--) take_step(game->w, &dice);
    assert_int_equal(saves_show(game->w), TN_OK);
    check_invariants(game->w);
    return game->hash;
}

static void a_loaded_world_goes_on_as_the_original_does(void **state) {
    (void)state;
    Game used;
    start(&used, SEEDS);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        Game original;
        Game fresh;
        uint64_t dice = seed;
        start(&original, seed);
        start(&fresh, ~seed);
        play(&original, seed, draw(&dice, MOST_STEPS_BEFORE));
        Save save = save_of(original.w);
        uint64_t future = play(&original, dice, STEPS_AFTER);
        Save end = save_of(original.w);
        assert_false(saves_as(original.w, save));

        Game *games[] = {&fresh, &used, &original};
        for (int i = 0; i < 3; i++) {
            assert_int_equal(tn_load(games[i]->w, save.data, save.size), TN_OK);
            check_invariants(games[i]->w);
            if (!saves_as(games[i]->w, save)) fail_msg("seed %d, world %d: it saves other bytes", (int)seed, i);
            if (play(games[i], dice, STEPS_AFTER) != future) fail_msg("seed %d, world %d: it strays", (int)seed, i);
            if (!saves_as(games[i]->w, end)) fail_msg("seed %d, world %d: it ends in other bytes", (int)seed, i);
        }
        free(save.data);
        free(end.data);
        finish(&original);
        finish(&fresh);
    }
    finish(&used);
}

// Nothing that one load loses may show, however long after.
static void reloading_at_every_step_changes_nothing(void **state) {
    (void)state;
    Game games[2];
    uint64_t dice[2] = {1, 1};
    start(&games[0], 1);
    start(&games[1], 1);
    for (int step = 0; step < 400; step++) {
        for (int i = 0; i < 2; i++) take_step(games[i].w, &dice[i]);
        Save save = save_of(games[1].w);
        assert_int_equal(tn_load(games[1].w, save.data, save.size), TN_OK);
        assert_true(saves_as(games[0].w, save));
        assert_int_equal(games[0].hash, games[1].hash);
        free(save.data);
    }
    finish(&games[0]);
    finish(&games[1]);
}

static void reload(tn_world *w) {
    Save save = save_of(w);
    assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    free(save.data);
}

WORLD_TEST(many_entities_and_a_long_free_list_are_kept, saves_world_new) {
    enum { COUNT = 70000 }; // more than 16 bits of slots
    static tn_entity stones[COUNT];
    static tn_entity reborn[2][COUNT];
    assert_int_equal(saves_Stone_spawn_many(w, COUNT, stones), TN_OK);
    for (int i = 0; i < COUNT; i++) saves_Place_get(w, stones[i])->at.y = (float)i;
    for (int i = 0; i < COUNT; i += 3) tn_destroy(w, stones[i]);
    Save save = save_of(w);
    assert_int_equal(saves_Stone_spawn_many(w, COUNT, reborn[0]), TN_OK);
    assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    check_invariants(w);
    for (int i = 0; i < COUNT; i++)
        assert_true(i % 3 ? saves_Place_get(w, stones[i])->at.y == (float)i : !tn_alive(w, stones[i]));
    assert_int_equal(saves_Stone_spawn_many(w, COUNT, reborn[1]), TN_OK);
    assert_memory_equal(reborn[0], reborn[1], sizeof reborn[0]);
    free(save.data);
}

WORLD_TEST(loading_brings_handles_back_and_runs_no_handlers, saves_world_new) {
    tn_entity old = saves_Villager_spawn(w);
    Save save = save_of(w);
    tn_entity young = saves_Villager_spawn(w);
    tn_destroy(w, old);
    assert_printed(w, "wakes entity#0.1|wakes entity#1.1|sleeps entity#0.1|");
    assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    assert_printed(w, "");
    assert_true(tn_alive(w, old));
    assert_false(tn_alive(w, young));
    free(save.data);
}

WORLD_TEST(whether_init_ran_is_saved, saves_world_new) {
    Save before = save_of(w);
    tn_init(w);
    reload(w);
    tn_init(w);
    assert_printed(w, "dawn|");
    assert_int_equal(tn_load(w, before.data, before.size), TN_OK);
    assert_printed(w, "");
    tn_init(w);
    assert_printed(w, "dawn|");
    free(before.data);
}

WORLD_TEST(a_post_to_a_dead_entity_decides_nothing, saves_world_new) {
    saves_Hit hit = saves_Hit_default();
    tn_init(w);
    tn_entity stone = saves_Stone_spawn(w);
    saves_Health_shield_set_for(w, saves_Villager_spawn(w), 5, 0);
    saves_Hit_post_after(w, stone, &hit, 0);
    saves_Bell_post_after(w, TN_NONE, 0);
    tn_destroy(w, stone);
    Save save = save_of(w);
    for (int i = 0; i < 2; i++) {
        recorder_of(w)->printed[0] = '\0';
        tn_update(w, 0);
        assert_printed(w, "bell 0|feels entity#1.1 1 hush|");
        assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    }
    free(save.data);
}

static int32_t good_omen(tn_world *w) { return w ? 7 : 0; }

static tn_status count_ring(tn_world *w, tn_entity target, void *rings) {
    (void)w;
    (void)target;
    ++*(int *)rings;
    return TN_OK;
}

WORLD_TEST(loading_keeps_what_belongs_to_the_host, saves_world_new) {
    Game other;
    start(&other, 0);
    saves_Town_get(other.w)->name = tn_intern(other.w, "theirs");
    saves_Bell_post_after(other.w, TN_NONE, 0);
    Save save = save_of(other.w);
    finish(&other);

    int rings = 0;
    int32_t omen = 0;
    void *user = tn_user(w);
    tn_string mine = tn_intern(w, "mine");
    const char *text = tn_text(w, mine);
    saves_bind(w, &(saves_externs){.omen = good_omen});
    saves_Bell_listen(w, 0, count_ring, &rings);
    assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    free(save.data);

    assert_ptr_equal(tn_user(w), user);
    assert_string_equal(text, "mine");
    assert_int_equal(tn_intern(w, "mine"), mine);
    assert_int_equal(saves_Town_get(w)->name, tn_intern(w, "theirs"));
    assert_int_equal(saves_consult(w, &omen), TN_OK);
    assert_int_equal(omen, 7);
    tn_update(w, 0);
    assert_printed(w, "dawn|bell 0|");
    assert_int_equal(rings, 1);
}

WORLD_TEST(a_singleton_stays_where_it_is, saves_world_new) {
    saves_Town *town = saves_Town_get(w);
    Save save = save_of(w);
    town->news.weight = 5;
    assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    assert_ptr_equal(saves_Town_get(w), town);
    assert_true(town->news.weight == 0);
    free(save.data);
}

static tn_status note_hook(tn_world *w, tn_entity target, saves_Hit *hit, void *hook) {
    (void)w;
    (void)target;
    *(void **)hook = hit->parcel.hook;
    return TN_OK;
}

// The same world each time, but for its pointers and the padding in its structs.
static Save save_with(tn_world *w, void *pointer, int padding) {
    saves_Parcel parcel;
    memset(&parcel, padding, sizeof parcel);
    parcel.is_open = true;
    parcel.weight = 1;
    parcel.label = 0;
    parcel.from = TN_NONE;
    parcel.mood = SAVES_Mood_angry;
    parcel.hook = pointer;

    saves_Hit hit = saves_Hit_default();
    tn_entity trader = saves_Trader_spawn(w);
    saves_Label_get(w, trader)->sprite = saves_Town_get(w)->window = pointer;
    memcpy(&saves_Bag_get(w, trader)->parcels[1], &parcel, sizeof parcel);
    memcpy(&saves_Town_get(w)->news, &parcel, sizeof parcel);
    memcpy(&hit.parcel, &parcel, sizeof parcel);
    saves_Hit_post_after(w, TN_NONE, &hit, 0);
    return save_of(w);
}

WORLD_TEST(pointers_and_padding_are_not_saved, saves_world_new) {
    Game plain;
    start(&plain, 0);
    free(save_with(plain.w, NULL, 0).data);
    Save save = save_with(w, w, 0xAB);
    assert_true(saves_as(plain.w, save));
    assert_ptr_equal(saves_Town_get(w)->window, w);
    free(save.data);
    finish(&plain);

    reload(w);
    tn_entity trader = tn_next_entity(w, TN_NONE);
    assert_null(saves_Label_get(w, trader)->sprite);
    assert_null(saves_Bag_get(w, trader)->parcels[1].hook);
    assert_null(saves_Town_get(w)->window);
    assert_null(saves_Town_get(w)->news.hook);
    void *posted = w;
    saves_Hit_listen(w, 0, note_hook, (void *)&posted);
    tn_update(w, 0);
    assert_null(posted);
}

WORLD_TEST(values_out_of_range_do_not_spoil_a_save, saves_world_new) {
    saves_Town_get(w)->name = 123456;
    saves_Town_get(w)->news.mood = 200;
    saves_Town_get(w)->mayor = UINT64_MAX;
    reload(w);
    assert_string_equal(tn_text(w, saves_Town_get(w)->name), "");
    assert_string_equal(saves_Mood_name(saves_Town_get(w)->news.mood), "");
    assert_int_equal(saves_Town_get(w)->mayor, UINT64_MAX);
}

static tn_status expect_busy(tn_world *w, tn_entity target, void *user) {
    const Save *save = user;
    tn_buffer buffer;
    (void)target;
    memset(&buffer, 0xFF, sizeof buffer);
    assert_int_equal(tn_save(w, &buffer), TN_BUSY);
    assert_true(!buffer.data && !buffer.size);
    assert_int_equal(tn_load(w, save->data, save->size), TN_BUSY);
    assert_message(w, "tn_load");
    return TN_CANCELLED;
}

WORLD_TEST(a_busy_world_neither_saves_nor_loads, saves_world_new) {
    Save save = save_of(w);
    tn_entity stone = saves_Stone_spawn(w);
    saves_Bell_listen(w, 0, expect_busy, &save);
    assert_int_equal(saves_Bell_send(w, TN_NONE), TN_CANCELLED);
    for (saves_Placed it = saves_Placed_begin(w); saves_Placed_next(&it);) expect_busy(w, TN_NONE, &save);
    assert_int_equal(recorder_of(w)->errors, 4);
    assert_true(tn_alive(w, stone));
    free(save.data);
}

WORLD_TEST(null_arguments_are_refused, saves_world_new) {
    tn_buffer buffer;
    assert_int_equal(tn_save(w, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_save(NULL, &buffer), TN_BAD_ARGUMENT);
    assert_null(buffer.data);
    assert_int_equal(tn_load(w, NULL, 100), TN_BAD_ARGUMENT);
    assert_int_equal(tn_load(NULL, "", 0), TN_BAD_ARGUMENT);
    assert_int_equal(tn_save(w, &buffer), TN_OK);
    tn_buffer_free(w, &buffer);
    assert_true(!buffer.data && !buffer.size);
    tn_buffer_free(w, &buffer);
    tn_buffer_free(w, NULL);
}

static void expect_refusal(tn_world *w, Save damaged, Save unchanged) {
    int errors = recorder_of(w)->errors;
    size_t bytes = recorder_of(w)->bytes;
    assert_int_equal(tn_load(w, damaged.data, damaged.size), TN_BAD_SAVE);
    assert_message(w, "tn_load: ");
    assert_int_equal(recorder_of(w)->errors, errors + 1);
    assert_int_equal(recorder_of(w)->bytes, bytes);
    assert_true(saves_as(w, unchanged));
}

WORLD_TEST(every_truncation_and_flipped_byte_is_refused, saves_world_new) {
    Game other;
    start(&other, 5);
    play(&other, 5, 20);
    Save save = save_of(other.w);
    finish(&other);
    saves_Trader_spawn(w);
    Save unchanged = save_of(w);

    for (size_t at = 0; at < save.size; at++) {
        Save cut = copy_bytes(save.data, at);
        expect_refusal(w, cut, unchanged);
        free(cut.data);
        const unsigned char flips[] = {0xFF, (unsigned char)(1U << at % 8)};
        for (size_t i = 0; i < sizeof flips; i++) {
            save.data[at] ^= flips[i];
            expect_refusal(w, save, unchanged);
            save.data[at] ^= flips[i];
        }
    }
    Save longer = {calloc(save.size + 1, 1), save.size + 1};
    memcpy(longer.data, save.data, save.size);
    expect_refusal(w, longer, unchanged);
    assert_int_equal(tn_load(w, save.data, save.size), TN_OK);
    free(longer.data);
    free(unchanged.data);
    free(save.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_world_goes_on_as_the_original_does),
        cmocka_unit_test(reloading_at_every_step_changes_nothing),
        cmocka_unit_test(many_entities_and_a_long_free_list_are_kept),
        cmocka_unit_test(loading_brings_handles_back_and_runs_no_handlers),
        cmocka_unit_test(whether_init_ran_is_saved),
        cmocka_unit_test(a_post_to_a_dead_entity_decides_nothing),
        cmocka_unit_test(loading_keeps_what_belongs_to_the_host),
        cmocka_unit_test(a_singleton_stays_where_it_is),
        cmocka_unit_test(pointers_and_padding_are_not_saved),
        cmocka_unit_test(values_out_of_range_do_not_spoil_a_save),
        cmocka_unit_test(a_busy_world_neither_saves_nor_loads),
        cmocka_unit_test(null_arguments_are_refused),
        cmocka_unit_test(every_truncation_and_flipped_byte_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
