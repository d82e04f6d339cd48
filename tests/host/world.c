// Events, systems, prefabs and queries, as the host sees them.
#include "world.h"

#include <math.h>
#include <tenet/world.h>

#include "host/harness.h"

#define TEST(name) WORLD_TEST(name, world_world_new)

static int32_t health(tn_world *w, tn_entity entity) { return world_Health_get(w, entity)->current; }

static int bodies(tn_world *w) {
    int count = 0;
    for (world_Bodies it = world_Bodies_begin(w); world_Bodies_next(&it);) count += it.count;
    return count;
}

// ---- Events and listeners ----

static char one[] = "one", two[] = "two", three[] = "three";

static tn_status say(tn_world *w, tn_entity entity, void *word) {
    (void)entity;
    record_print(recorder_of(w), word);
    return TN_OK;
}

static tn_status refuse(tn_world *w, tn_entity entity, void *word) {
    say(w, entity, word);
    return TN_CANCELLED;
}

static tn_status reshuffle(tn_world *w, tn_entity entity, void *user) {
    (void)entity;
    assert_int_equal(world_Knock_unlisten(w, reshuffle, user), TN_OK);
    assert_int_equal(world_Knock_unlisten(w, say, one), TN_OK);
    assert_int_equal(world_Knock_listen(w, 9, say, three), TN_OK);
    return world_Knock_listen(w, -9, refuse, three);
}

static tn_status triple(tn_world *w, tn_entity entity, world_Damage *damage, void *target) {
    assert_int_equal(tn_update(w, 1), TN_BUSY);
    *(tn_entity *)target = entity;
    damage->amount *= 3;
    return TN_OK;
}

TEST(listeners_follow_handlers_of_their_priority) {
    world_Knock_listen(w, 0, say, one);
    world_Knock_listen(w, INT32_MIN, say, three);
    world_Knock_listen(w, 0, say, two);
    world_Knock_listen(w, INT32_MAX, refuse, three);
    assert_int_equal(world_Knock_send(w, TN_NONE), TN_CANCELLED);
    assert_printed(w, "three|");
    assert_int_equal(world_Knock_unlisten(w, refuse, three), TN_OK);
    assert_int_equal(world_Knock_send(w, TN_NONE), TN_OK);
    assert_printed(w, "high|middle|one|two|low|three|");
    world_Knock_listen(w, 1, refuse, one);
    assert_int_equal(world_Knock_send(w, tn_spawn(w)), TN_CANCELLED);
    assert_printed(w, "high|one|");
    assert_int_equal(recorder_of(w)->errors, 0);
}

TEST(listeners_may_come_and_go_during_a_send) {
    world_Knock_listen(w, 0, reshuffle, NULL);
    world_Knock_listen(w, 0, say, one);
    world_Knock_listen(w, 0, say, two);
    assert_int_equal(world_Knock_send(w, TN_NONE), TN_OK);
    assert_printed(w, "high|middle|two|low|");
    assert_int_equal(world_Knock_send(w, TN_NONE), TN_CANCELLED);
    assert_printed(w, "three|high|middle|two|low|three|");
}

TEST(a_send_gives_the_event_back_and_a_post_copies_it) {
    tn_entity knight = world_Knight_spawn(w), heard = TN_NONE;
    world_Damage damage = world_Damage_default();
    world_Damage_listen(w, 1, triple, &heard);
    assert_int_equal(world_Damage_send(w, knight, &damage), TN_OK);
    assert_int_equal(damage.amount, 15);
    assert_int_equal(heard, knight);
    damage.amount = 2;
    assert_int_equal(world_Damage_post(w, knight, &damage), TN_OK);
    assert_int_equal(damage.amount, 2);
    assert_int_equal(health(w, knight), 32);
    assert_int_equal(world_Damage_send(w, TN_NONE, &damage), TN_OK);
    assert_int_equal(heard, TN_NONE);
}

TEST(a_delayed_post_waits_for_its_update) {
    tn_entity soldier = world_Soldier_spawn(w);
    world_Damage damage = {7};
    assert_int_equal(world_Damage_post_after(w, soldier, &damage, 1), TN_OK);
    assert_int_equal(world_Tick_post_after(w, TN_NONE, 0), TN_OK);
    damage.amount = 0;
    assert_int_equal(world_Tally_get(w)->ticks, 0);
    tn_update(w, 0.5);
    assert_int_equal(world_Tally_get(w)->ticks, 1);
    assert_int_equal(health(w, soldier), 50);
    tn_update(w, 0.5);
    assert_int_equal(health(w, soldier), 43);
}

TEST(handlers_under_a_rule_draw_from_the_worlds_stream) {
    world_Roll rolls[2] = {{0}, {0}};
    world_i32_x3 quiet, sending;
    world_Roll_send(w, TN_NONE, &rolls[0]);
    world_Roll_send(w, TN_NONE, &rolls[1]);
    world_Bark_match(w, &(world_Bark_query){.sends = false}, &quiet);

    tn_seed(w, 0);
    world_Bark_match(w, &(world_Bark_query){.sends = true}, &sending);
    assert_int_equal(sending.items[0], rolls[0].n);
    assert_int_equal(sending.items[1], rolls[1].n);
    assert_int_equal(sending.items[2], quiet.items[2]);
}

TEST(the_hosts_writes_reach_change_handlers) {
    tn_entity knight = world_Knight_spawn(w);
    const world_Tally *tally = world_Tally_get(w);
    world_Health_get(w, knight)->current = 1;
    assert_int_equal(tally->changes, 0);
    assert_int_equal(world_Health_changed(w, knight), TN_OK);
    assert_int_equal(tally->changes, 1);
    world_Health_set(w, knight, &(world_Health){2});
    assert_int_equal(tally->changes, 2);
    assert_int_equal(world_Memory_shaken_set_for(w, knight, true, 1), TN_OK);
    assert_int_equal(tally->changes, 3);
    world_Frames_enable(w, false);
    tn_update(w, 1);
    assert_int_equal(tally->changes, 4);
}

// ---- Systems and prefabs ----

static void shutdown_reverses_init_if_that_ran(void **state) {
    (void)state;
    Recorder recorder = {0};
    tn_config config = recording(&recorder);
    assert_int_equal(tn_world_free(world_world_new(&config)), TN_OK);
    tn_world *w = world_world_new(&config);
    world_Last_enable(w, false);
    assert_printed(w, "");
    assert_int_equal(tn_update(w, 0), TN_OK);
    assert_printed(w, "init combat|init last|");
    assert_int_equal(tn_init(w), TN_OK);
    assert_int_equal(tn_world_free(w), TN_OK);
    assert_string_equal(recorder.printed, "shutdown last 1|shutdown combat 1|");
}

TEST(a_switch_silences_a_system_but_not_the_listeners) {
    world_Knock_listen(w, 0, say, one);
    assert_int_equal(world_Combat_enable(w, false), TN_OK);
    world_Knock_send(w, TN_NONE);
    world_Combat_enable(w, true);
    world_Knock_send(w, TN_NONE);
    assert_printed(w, "one|high|middle|one|low|");
}

TEST(prefabs_spawn_singly_in_bulk_and_by_name) {
    static tn_entity many[3000];
    assert_true(world_Armor_has(w, tn_spawn_named(w, "Knight")));
    assert_false(world_Armor_has(w, tn_spawn_named(w, "Soldier")));
    assert_int_equal(world_Soldier_spawn_many(w, 3000, many), TN_OK);
    assert_int_equal(world_Knight_spawn_many(w, 5, NULL), TN_OK);
    assert_int_equal(world_Knight_spawn_many(w, 0, NULL), TN_OK);
    assert_int_equal(bodies(w), 3007);
    for (int i = 0; i < 3000; i++) {
        assert_int_equal(health(w, many[i]), 50);
        assert_int_equal(tn_destroy(w, many[i]), TN_OK);
    }
    assert_int_equal(bodies(w), 7);
}

// ---- Queries ----

TEST(batches_are_the_storage) {
    world_Soldier_spawn_many(w, 2000, NULL);
    world_Knight_spawn_many(w, 10, NULL);
    for (world_Bodies it = world_Bodies_begin(w); world_Bodies_next(&it);) {
        for (int32_t i = 0; i < it.count; i++) {
            assert_ptr_equal(&it.Health[i], world_Health_get(w, it.entities[i]));
            assert_ptr_equal(&it.Position[i], world_Position_get(w, it.entities[i]));
            assert_int_equal(it.Health[i].current++, 50);
        }
    }
    assert_int_equal(world_Tally_get(w)->changes, 0);
}

TEST(changes_wait_for_the_outermost_iteration) {
    tn_entity soldier = world_Soldier_spawn(w);
    world_Bodies it = world_Bodies_begin(w);
    assert_true(world_Bodies_next(&it));
    assert_int_equal(tn_init(w), TN_BUSY);
    assert_int_equal(tn_update(w, 1), TN_BUSY);
    assert_int_equal(tn_world_free(w), TN_BUSY);
    assert_int_equal(health(w, world_Knight_spawn(w)), 50);
    world_Armor_add(w, soldier);
    world_Tick_post(w, soldier);
    world_Damage_send(w, soldier, &(world_Damage){10});
    world_Health_changed(w, soldier);
    assert_int_equal(bodies(w), 1);
    assert_int_equal(it.Health[0].current, 40);
    assert_false(world_Armor_has(w, soldier) || world_Tally_get(w)->ticks || world_Tally_get(w)->changes);

    assert_false(world_Bodies_next(&it));
    assert_true(world_Armor_has(w, soldier));
    assert_int_equal(world_Tally_get(w)->ticks, 1);
    assert_int_equal(world_Tally_get(w)->changes, 1);
    assert_int_equal(bodies(w), 2);
}

TEST(ending_an_iteration_twice_ends_no_other) {
    tn_entity soldier = world_Soldier_spawn(w);
    world_Bodies outer = world_Bodies_begin(w), inner = world_Bodies_begin(w);
    assert_true(world_Bodies_next(&outer) && world_Bodies_next(&inner));
    tn_destroy(w, soldier);
    assert_int_equal(world_Bodies_end(&inner), TN_OK);
    assert_int_equal(world_Bodies_end(&inner), TN_OK);
    assert_false(world_Bodies_next(&inner));
    assert_true(world_Health_has(w, soldier));
    assert_int_equal(world_Bodies_end(&outer), TN_OK);
    assert_false(world_Health_has(w, soldier));
    assert_int_equal(tn_update(w, 0), TN_OK);
}

static void leave_open(tn_world *w) {
    world_Bodies it = world_Bodies_begin(w);
    assert_true(world_Bodies_next(&it));
    world_Soldier_spawn(w);
}

TEST(an_iteration_left_open_by_an_extern_is_a_fault) {
    world_Soldier_spawn(w);
    world_bind(w, &(world_externs){.visit = leave_open});
    assert_int_equal(world_call_host(w), TN_FAULT);
    assert_int_equal(bodies(w), 2);
    assert_int_equal(tn_update(w, 0), TN_OK);
}

// ---- Faults that such runtimes have had ----

TEST(a_handler_moves_the_entity_whose_pointer_its_caller_holds) {
    tn_entity soldier = world_Soldier_spawn(w), neighbour = world_Soldier_spawn(w);
    assert_int_equal(world_shove_holding(w, soldier), TN_OK);
    assert_true(world_Armor_has(w, soldier) && !world_Position_has(w, soldier));
    assert_int_equal(health(w, soldier), 2);
    assert_int_equal(health(w, neighbour), 50);
}

TEST(a_loop_skips_an_entity_that_it_destroyed_earlier) {
    static tn_entity many[3000];
    world_Soldier_spawn_many(w, 2990, many);
    world_Knight_spawn_many(w, 10, many + 2990);
    world_Bodies it = world_Bodies_begin(w);
    assert_true(world_Bodies_next(&it));
    for (int i = 0; i < 3000; i += 3) tn_destroy(w, many[i]);
    while (world_Bodies_next(&it))
        for (int32_t i = 0; i < it.count; i++) assert_true(tn_alive(w, it.entities[i]));
    assert_int_equal(bodies(w), 2000);

    int32_t visits = 0;
    assert_int_equal(world_last_one_standing(w, &visits), TN_OK);
    assert_int_equal(visits, 1);
    assert_int_equal(world_Tally_get(w)->exits, 2999);
}

TEST(one_handler_destroys_the_target_of_the_next) {
    tn_entity soldier = world_Soldier_spawn(w), heard = TN_NONE;
    world_Fragile_add(w, soldier);
    world_Damage_listen(w, 5, triple, &heard);
    world_Bodies it = world_Bodies_begin(w);
    assert_true(world_Bodies_next(&it));
    assert_int_equal(world_Damage_send(w, soldier, &(world_Damage){10}), TN_OK);
    assert_false(tn_alive(w, soldier));
    assert_int_equal(it.Health[0].current, 50);
    assert_int_equal(heard, TN_NONE);
    world_Bodies_end(&it);
}

TEST(an_enter_handler_spawns_during_a_bulk_spawn) {
    static tn_entity hives[2000];
    assert_int_equal(world_Hive_spawn_many(w, 2000, hives), TN_OK);
    for (int i = 0; i < 2000; i++) assert_int_equal(world_Queen_get(w, hives[i])->brood--, 2);
    int sum = 0;
    for (world_Placed it = world_Placed_begin(w); world_Placed_next(&it);)
        for (int32_t i = 0; i < it.count; i++) sum += (int)it.Position[i].x;
    assert_int_equal(sum, 2000 * 1 + 4000 * 2);
}

TEST(a_stale_handle_never_revives) {
    tn_entity stale = world_Soldier_spawn(w);
    world_Tick_post_after(w, stale, 1);
    for (tn_entity latest = stale; world_Tally_get(w)->exits < 70000;) {
        tn_destroy(w, latest);
        latest = world_Soldier_spawn(w);
        assert_false(tn_alive(w, stale));
    }
    tn_update(w, 1);
    assert_int_equal(world_Tally_get(w)->ticks, 0);
}

TEST(over_aligned_components_land_aligned) {
    int count = 0;
    world_Knight_spawn_many(w, 1000, NULL);
    for (world_Wides it = world_Wides_begin(w); world_Wides_next(&it); count += it.count) {
        assert_int_equal((uintptr_t)it.Wide % 64, 0);
        assert_int_equal(it.Wide[it.count - 1].n, 3);
    }
    assert_int_equal(count, 1000);
}

// ---- Runaways and mistakes ----

TEST(a_queue_may_refill_for_a_thousand_rounds) {
    assert_int_equal(world_Again_post(w, TN_NONE, &(world_Again){990}), TN_OK);
    assert_int_equal(world_Tally_get(w)->ticks, 990);
    assert_int_equal(world_Again_post(w, TN_NONE, &(world_Again){5000}), TN_FAULT);
    assert_in_range(world_Tally_get(w)->ticks - 990, 1000, 1001);
    world_Tally_get(w)->ticks = 0;
    assert_int_equal(tn_update(w, 1), TN_OK);
    assert_int_equal(world_Tally_get(w)->ticks, 0);
}

TEST(what_a_runaway_queue_leaves_is_applied_without_handlers) {
    tn_entity soldier = world_Soldier_spawn(w);
    assert_int_equal(world_Flicker_add(w, soldier), TN_FAULT);
    assert_message(w, "queue");
    assert_int_equal(recorder_of(w)->errors, 1);
    assert_in_range(world_Tally_get(w)->flickers, 1000, 1001);
    assert_true(world_Flicker_has(w, soldier));
    assert_int_equal(world_Health_changed(w, soldier), TN_OK);
    assert_int_equal(world_Tally_get(w)->changes, 1);
}

static tn_status multiply(tn_world *w, tn_entity entity, void *posts) {
    for (int i = 0; i < 1000; i++) *(long *)posts += world_Tick_post(w, entity) == TN_OK;
    return TN_OK;
}

TEST(a_queue_that_multiplies_stops_at_sixteen_million) {
    long posts = 0;
    world_Tick_listen(w, 0, multiply, &posts);
    assert_int_equal(world_Tick_post(w, TN_NONE), TN_FAULT);
    assert_in_range(posts, 16000000, 16002000);
    assert_int_equal(recorder_of(w)->errors, 1);
}

TEST(runaway_sends_meet_the_nesting_limit) {
    assert_int_equal(world_Echo_send(w, TN_NONE), TN_FAULT);
    assert_message(w, "nesting limit");
    assert_in_range(world_Tally_get(w)->ticks, 127, 129);
    assert_int_equal(recorder_of(w)->errors, 1);
    assert_int_equal(world_Knock_send(w, TN_NONE), TN_OK);
    assert_printed(w, "high|middle|low|");
}

static tn_status tick_again(tn_world *w, tn_entity entity, void *user) {
    (void)user;
    world_Tick_send(w, entity);
    world_Tick_send(w, entity);
    return TN_OK;
}

TEST(runaway_listeners_meet_the_nesting_limit) {
    world_Tick_listen(w, 0, tick_again, NULL);
    assert_int_equal(world_Tick_send(w, TN_NONE), TN_FAULT);
    assert_in_range(world_Tally_get(w)->ticks, 64, 129);
    assert_int_equal(tn_update(w, 0), TN_OK);
}

TEST(runaway_spawns_meet_the_nesting_limit) {
    int32_t count = 0;
    assert_int_equal(world_Endless_spawn_many(w, 1, NULL), TN_FAULT);
    assert_message(w, "nesting limit");
    assert_int_equal(world_fractals(w, &count), TN_OK);
    assert_in_range(count, 64, 260);
}

TEST(mistakes_are_refused_by_name) {
    tn_entity stale = world_Soldier_spawn(w);
    world_Damage damage = {1};
    tn_destroy(w, stale);
    assert_int_equal(world_Damage_send(w, stale, &damage), TN_NOT_ALIVE);
    assert_int_equal(world_Damage_post(w, stale, &damage), TN_NOT_ALIVE);
    assert_int_equal(world_Knock_post_after(w, stale, 1), TN_NOT_ALIVE);
    assert_int_equal(recorder_of(w)->errors, 0);

    assert_int_equal(world_Damage_send(w, TN_NONE, NULL), TN_BAD_ARGUMENT);
    assert_message(w, "Damage_send");
    assert_int_equal(world_Damage_post(w, TN_NONE, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(world_Tick_post_after(w, TN_NONE, NAN), TN_BAD_ARGUMENT);
    assert_int_equal(world_Knock_listen(w, 0, NULL, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(world_Knock_unlisten(w, say, one), TN_BAD_ARGUMENT);
    assert_int_equal(world_Soldier_spawn_many(w, -1, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_spawn_named(w, NULL), TN_NONE);
    assert_int_equal(tn_spawn_named(w, "Sailor"), TN_NONE);
    assert_int_equal(recorder_of(w)->last_error, TN_BAD_ARGUMENT);
    assert_message(w, "Sailor");
    assert_int_equal(tn_update(w, 2), TN_OK);
    assert_int_equal(bodies(w) + world_Tally_get(w)->ticks, 0);
}

static bool try_to_change(tn_world *w) {
    assert_int_equal(world_Tick_send(w, TN_NONE), TN_BUSY);
    assert_int_equal(world_Tick_post(w, TN_NONE), TN_BUSY);
    assert_int_equal(world_Tick_post_after(w, TN_NONE, 1), TN_BUSY);
    assert_int_equal(world_Tick_listen(w, 0, say, one), TN_BUSY);
    assert_int_equal(world_Combat_enable(w, false), TN_BUSY);
    assert_int_equal(world_Soldier_spawn_many(w, 1, NULL), TN_BUSY);
    assert_int_equal(world_Soldier_spawn(w) | tn_spawn_named(w, "Soldier"), TN_NONE);
    return bodies(w) == 1;
}

TEST(a_pure_extern_may_iterate_and_no_more) {
    world_Soldier_spawn(w);
    world_bind(w, &(world_externs){.looks = try_to_change});
    assert_int_equal(world_Look_match(w, &(world_Look_query){.n = 1}), 1);
}

TEST(another_modules_world_is_refused) {
    const tn_module *own = w->module;
    tn_module other = *own;
    other.origin = NULL;
    world_Soldier_spawn(w);
    w->module = w->serves = w->idle_for = &other;
    assert_int_equal(world_Tick_send(w, TN_NONE), TN_WRONG_WORLD);
    assert_int_equal(world_Tick_post(w, TN_NONE), TN_WRONG_WORLD);
    assert_int_equal(world_Tick_listen(w, 0, say, one), TN_WRONG_WORLD);
    assert_int_equal(world_Combat_enable(w, false), TN_WRONG_WORLD);
    assert_int_equal(world_Soldier_spawn(w), TN_NONE);
    assert_int_equal(bodies(w), 0);
    w->module = w->serves = w->idle_for = own;
}

// ---- Memory ----

// Gives how many allocations a hundred frames make, once twenty have gone before.
static long steady_allocations(tn_world *w, int32_t respawns) {
    long before = 0;
    for (int frame = 0; frame < 120; frame++) {
        if (frame == 20) before = recorder_of(w)->allocations;
        if (respawns) {
            assert_int_equal(world_churn(w, respawns), TN_OK);
            assert_int_equal(tn_destroy(w, world_Soldier_spawn(w)), TN_OK);
        }
        assert_int_equal(tn_update(w, 0.25), TN_OK);
        assert_int_equal(bodies(w), 300);
    }
    return recorder_of(w)->allocations - before;
}

TEST(a_frame_that_changes_no_structure_allocates_nothing) {
    tn_entity heard = TN_NONE;
    world_Knight_spawn_many(w, 300, NULL);
    world_Damage_listen(w, -1, triple, &heard);
    assert_int_equal(steady_allocations(w, 0), 0);
    assert_int_not_equal(heard, TN_NONE);
    assert_int_equal(world_Tally_get(w)->ticks, 300 * 120);
    assert_true(world_Tally_get(w)->changes > 300 * 120);
}

TEST(steady_spawning_and_destroying_allocates_nothing) {
    assert_int_equal(steady_allocations(w, 300), 0);
    assert_int_equal(world_Tally_get(w)->exits, 300 * 119 + 120);
}

// A call that runs no Tenet code happens whole or not at all, so each of these can be tried again.
static void prepare_despite_refusal(tn_world *w) {
    if (world_Knock_listen(w, 0, say, one) != TN_OK) assert_int_equal(world_Knock_listen(w, 0, say, one), TN_OK);
    if (world_Tick_post_after(w, TN_NONE, 0) != TN_OK) assert_int_equal(world_Tick_post_after(w, TN_NONE, 0), TN_OK);
    if (world_Soldier_spawn_many(w, 1500, NULL) != TN_OK) {
        assert_int_equal(bodies(w), 0);
        assert_int_equal(world_Soldier_spawn_many(w, 1500, NULL), TN_OK);
    }
    assert_int_equal(bodies(w), 1500);
}

// Gives whether the scenario met the refusal.
static bool survives_refusal(long allocation) {
    Recorder recorder = {.refused_allocation = allocation};
    tn_config config = recording(&recorder);
    tn_world *w = world_world_new(&config);
    if (w) {
        prepare_despite_refusal(w);
        if (world_Knock_send(w, TN_NONE) == TN_OK) assert_printed(w, "high|middle|one|low|");
        world_Hive_spawn_many(w, 50, NULL);
        for (world_Placed it = world_Placed_begin(w); world_Placed_next(&it);) {
            world_Armor_add(w, it.entities[0]);
            world_Damage_post(w, it.entities[0], &(world_Damage){1});
        }
        world_Shove_send(w, tn_spawn_named(w, "Knight"));
        tn_status status = world_churn(w, 40);
        for (int frame = 0; frame < 4 && status == TN_OK; frame++) status = tn_update(w, 0.25);
        if (status == TN_OK) {
            assert_int_equal(world_Tally_get(w)->ticks, 1 + 40 * 4);
        } else {
            assert_int_equal(status, TN_NO_MEMORY);
            assert_int_equal(world_Knock_send(w, TN_NONE), TN_NO_MEMORY);
            assert_int_equal(world_Soldier_spawn(w), TN_NONE);
        }
        status = tn_world_free(w);
        assert_true(status == TN_OK || status == TN_NO_MEMORY);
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
        cmocka_unit_test(listeners_follow_handlers_of_their_priority),
        cmocka_unit_test(listeners_may_come_and_go_during_a_send),
        cmocka_unit_test(a_send_gives_the_event_back_and_a_post_copies_it),
        cmocka_unit_test(a_delayed_post_waits_for_its_update),
        cmocka_unit_test(handlers_under_a_rule_draw_from_the_worlds_stream),
        cmocka_unit_test(the_hosts_writes_reach_change_handlers),
        cmocka_unit_test(shutdown_reverses_init_if_that_ran),
        cmocka_unit_test(a_switch_silences_a_system_but_not_the_listeners),
        cmocka_unit_test(prefabs_spawn_singly_in_bulk_and_by_name),
        cmocka_unit_test(batches_are_the_storage),
        cmocka_unit_test(changes_wait_for_the_outermost_iteration),
        cmocka_unit_test(ending_an_iteration_twice_ends_no_other),
        cmocka_unit_test(an_iteration_left_open_by_an_extern_is_a_fault),
        cmocka_unit_test(a_handler_moves_the_entity_whose_pointer_its_caller_holds),
        cmocka_unit_test(a_loop_skips_an_entity_that_it_destroyed_earlier),
        cmocka_unit_test(one_handler_destroys_the_target_of_the_next),
        cmocka_unit_test(an_enter_handler_spawns_during_a_bulk_spawn),
        cmocka_unit_test(a_stale_handle_never_revives),
        cmocka_unit_test(over_aligned_components_land_aligned),
        cmocka_unit_test(a_queue_may_refill_for_a_thousand_rounds),
        cmocka_unit_test(what_a_runaway_queue_leaves_is_applied_without_handlers),
        cmocka_unit_test(a_queue_that_multiplies_stops_at_sixteen_million),
        cmocka_unit_test(runaway_sends_meet_the_nesting_limit),
        cmocka_unit_test(runaway_listeners_meet_the_nesting_limit),
        cmocka_unit_test(runaway_spawns_meet_the_nesting_limit),
        cmocka_unit_test(mistakes_are_refused_by_name),
        cmocka_unit_test(a_pure_extern_may_iterate_and_no_more),
        cmocka_unit_test(another_modules_world_is_refused),
        cmocka_unit_test(a_frame_that_changes_no_structure_allocates_nothing),
        cmocka_unit_test(steady_spawning_and_destroying_allocates_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
