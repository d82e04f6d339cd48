// Refuses each allocation in turn, over a scenario that uses the whole interface.
#include "memory.h"

#include "_invariants.h"
#include "_saving.h"

typedef struct {
    Recorder recorder;
    bool stays_short; // every allocation after the refused one is refused too, until the call returns
    bool has_retried; // a callback was refused, with the world whole, and tried again
    tn_world *w;
    tn_entity bare, stone, villager;
    Save saved, foreign;
} Run;

static void *allocate(void *user, void *old, size_t old_size, size_t size) {
    Run *run = user;
    Recorder *recorder = &run->recorder;
    if (size && run->stays_short && recorder->allocations == recorder->refused_allocation) return NULL;
    return record_allocation(recorder, old, old_size, size);
}

static tn_status status_of(bool has_worked) { return has_worked ? TN_OK : TN_NO_MEMORY; }
static tn_status unless_negative(int32_t result) { return result < 0 ? (tn_status)result : TN_OK; }

static tn_status keep(tn_entity *place, tn_entity spawned) {
    if (spawned) *place = spawned;
    return status_of(spawned);
}

static bool should_retry(tn_world *w) {
    if (w->halted) return false;
    Run *run = tn_user(w);
    run->recorder.refused_allocation = 0;
    return run->has_retried = true;
}

// These two call back in, so that memory runs out under the host as well.
static int32_t omen(tn_world *w) { return memory_Trader_spawn(w) || (should_retry(w) && memory_Trader_spawn(w)); }

static tn_status on_bell(tn_world *w, tn_entity target, void *user) {
    (void)target;
    if (memory_Villager_spawn_many(w, *(int32_t *)user, NULL) == TN_NO_MEMORY && should_retry(w))
        memory_Villager_spawn_many(w, *(int32_t *)user, NULL);
    return TN_OK;
}

static void on_rule(void *user, const tn_verdict *verdict) {
    (void)user;
    assert_true(verdict->name[0] && (!verdict->facts || verdict->facts[0]));
}

static memory_Talk_query query(const Run *run) { return (memory_Talk_query){run->villager, MEMORY_Mood_wary}; }

static tn_status save(Run *run) {
    tn_buffer buffer;
    tn_status status = tn_save(run->w, &buffer);
    if (status != TN_OK) {
        assert_true(!buffer.data && !buffer.size);
        return status;
    }
    free(run->saved.data);
    run->saved = copy_bytes(buffer.data, buffer.size);
    tn_buffer_free(run->w, &buffer);
    return TN_OK;
}

static tn_status iterate(tn_world *w) {
    memory_Placed it = memory_Placed_begin(w);
    if (!memory_Placed_next(&it)) return TN_NO_MEMORY;
    memory_stir(w);
    memory_explore(w);
    tn_status status = memory_Placed_end(&it);
    return w->halted ? TN_NO_MEMORY : status;
}

static int32_t bell_ringers = 2;
static memory_Hit hit;

// Each STEP is one call. Those that run no Tenet code must happen whole or not at all.
#define SCENARIO(STEP)                                                                                                 \
    STEP(WHOLE, memory_bind(w, &(memory_externs){.omen = omen}))                                                       \
    STEP(WHOLE, memory_Bell_listen(w, 0, on_bell, &bell_ringers))                                                      \
    STEP(WHOLE, status_of(tn_intern(w, "a new text")))                                                                 \
    STEP(WHOLE, tn_seed(w, 3))                                                                                         \
    STEP(WHOLE, keep(&run->bare, tn_spawn(w)))                                                                         \
    STEP(WHOLE, memory_Stone_spawn_many(w, 40, NULL))                                                                  \
    STEP(WHOLE, keep(&run->stone, tn_spawn_named(w, "Stone")))                                                         \
    STEP(WHOLE, status_of(memory_Stone_spawn(w)))                                                                      \
    STEP(WHOLE, memory_Label_set(w, run->bare, &(memory_Label){.friend_ = run->stone}))                                \
    STEP(WHOLE, memory_Marked_add(w, run->bare))                                                                       \
    STEP(WHOLE, tn_component_set(w, run->stone, tn_component_named(w, "Bag"), NULL))                                   \
    STEP(WHOLE, tn_component_set(w, run->stone, tn_component_named(w, "Atlas"), NULL))                                 \
    STEP(WHOLE, tn_component_remove(w, run->stone, tn_component_named(w, "Place")))                                    \
    STEP(WHOLE, memory_Cart_spawn_many(w, 300, NULL))                                                                  \
    STEP(WHOLE, memory_Rust_set(w, run->stone, &(memory_Rust){1}))                                                     \
    STEP(WHOLE, memory_Rust_remove(w, run->stone))                                                                     \
    STEP(WHOLE, memory_Bag_remove(w, run->stone))                                                                      \
    STEP(WHOLE, memory_Town_alarm_set_for(w, (memory_Spot){1, 2}, 0.3))                                                \
    STEP(WHOLE, memory_Follows_add(w, run->bare, run->stone))                                                          \
    STEP(WHOLE, memory_Owes_threat_set_for(w, run->bare, run->stone, 0, 0.2))                                          \
    STEP(WHOLE, memory_Owes_set(w, run->stone, run->bare, &(memory_Owes){.coins = 2}))                                 \
    STEP(WHOLE, tn_relation_set(w, tn_lookup(w, TN_RELATION, "Serves"), run->stone, run->bare, NULL))                  \
    STEP(WHOLE, memory_Hit_post_after(w, run->stone, &hit, 0.2))                                                       \
    STEP(WHOLE, memory_Bell_post_after(w, TN_NONE, 0.4))                                                               \
    STEP(WHOLE, memory_Talk_enable(w, 1, false))                                                                       \
    STEP(WHOLE, save(run))                                                                                             \
    STEP(CODE, tn_init(w))                                                                                             \
    STEP(CODE, keep(&run->villager, memory_Villager_spawn(w)))                                                         \
    STEP(CODE, memory_Trader_spawn_many(w, 12, NULL))                                                                  \
    STEP(CODE, memory_Health_shield_set_for(w, run->villager, 9, 0.5))                                                 \
    STEP(CODE, tn_component_changed(w, run->villager, tn_component_named(w, "Health")))                                \
    STEP(CODE, memory_Health_set(w, run->bare, &(memory_Health){.current = 3}))                                        \
    STEP(CODE, memory_Asleep_add(w, run->villager))                                                                    \
    STEP(CODE, memory_Hit_send(w, run->villager, &hit))                                                                \
    STEP(CODE, memory_Hit_post(w, run->villager, &hit))                                                                \
    STEP(CODE, memory_Bell_send(w, TN_NONE))                                                                           \
    STEP(CODE, unless_negative(memory_Talk_winners(w, &q, &(tn_candidate){0}, 1)))                                     \
    STEP(CODE, unless_negative(memory_Talk_match(w, &q, NULL)))                                                        \
    STEP(CODE, memory_Talk_explain(w, &q, on_rule, NULL))                                                              \
    STEP(CODE, memory_Talk_explain(w, &q, NULL, NULL))                                                                 \
    STEP(CODE, memory_enlist(w))                                                                                       \
    STEP(CODE, tn_destroy(w, memory_Town_get(w) ? memory_Town_get(w)->mayor : TN_NONE))                                \
    STEP(CODE, memory_enlist(w))                                                                                       \
    STEP(CODE, memory_explore(w))                                                                                      \
    STEP(CODE, memory_weather_carts(w))                                                                                \
    STEP(CODE, memory_stir(w))                                                                                         \
    STEP(CODE, tn_update(w, 1))                                                                                        \
    STEP(CODE, iterate(w))                                                                                             \
    STEP(CODE, tn_destroy(w, run->bare))                                                                               \
    STEP(WHOLE, memory_Talk_reset(w))                                                                                  \
    STEP(WHOLE, memory_Weather_enable(w, false))                                                                       \
    STEP(WHOLE, memory_Bell_unlisten(w, on_bell, &bell_ringers))                                                       \
    STEP(WHOLE, save(run))                                                                                             \
    STEP(WHOLE, tn_load(w, run->foreign.data, run->foreign.size))                                                      \
    STEP(CODE, memory_stir(w))                                                                                         \
    STEP(CODE, tn_update(w, 3))                                                                                        \
    STEP(WHOLE, tn_load(w, run->saved.data, run->saved.size))                                                          \
    STEP(CODE, memory_depose(w))                                                                                       \
    STEP(CODE, memory_show(w))

typedef enum { WHOLE, CODE } StepKind;

#define DESCRIBE(kind, call) {kind, #call},
static const struct {
    StepKind kind;
    const char *text;
} steps[] = {SCENARIO(DESCRIBE)};
enum { STEP_COUNT = sizeof steps / sizeof *steps };

static tn_status take_step(Run *run, int step) {
    tn_world *w = run->w;
    memory_Talk_query q = query(run);
    hit = memory_Hit_default();
#define TAKE(kind, call)                                                                                               \
    if (step-- == 0) return call;
    SCENARIO(TAKE)
    return TN_BAD_ARGUMENT;
}

// From a run in which nothing is refused: the world before each step, and after the last.
static Save expected[STEP_COUNT + 1];
static Save foreign;

static void start(Run *run, long refused, bool stays_short) {
    *run = (Run){.recorder.refused_allocation = refused, .stays_short = stays_short, .foreign = foreign};
    tn_config config = recording(&run->recorder);
    config.allocate = allocate;
    run->w = memory_world_new(&config);
}

static void finish(Run *run) {
    tn_world_free(run->w);
    free(run->saved.data);
    assert_int_equal(run->recorder.bytes, 0);
}

static int record_expectations(void **state) {
    (void)state;
    Run run;
    start(&run, 0, false);
    for (int i = 0; i < 25; i++) {
        char name[16];
        (void)snprintf(name, sizeof name, "name %d", i);
        memory_Town_get(run.w)->name = tn_intern(run.w, name);
        assert_int_equal(memory_stir(run.w), TN_OK);
    }
    foreign = save_of(run.w);
    finish(&run);

    start(&run, 0, false);
    for (int step = 0; step < STEP_COUNT; step++) {
        expected[step] = save_of(run.w);
        if (take_step(&run, step) != TN_OK) fail_msg("%s: %s", steps[step].text, tn_error_message(run.w));
    }
    expected[STEP_COUNT] = save_of(run.w);
    finish(&run);
    return 0;
}

static int free_expectations(void **state) {
    (void)state;
    for (int step = 0; step <= STEP_COUNT; step++) free(expected[step].data);
    free(foreign.data);
    return 0;
}

static void expect_broken(Run *run) {
    run->recorder.printed[0] = '\0';
    for (int step = 0; step < STEP_COUNT; step++) {
        if (strncmp(steps[step].text, "tn_load", 7) == 0) continue;
        if (take_step(run, step) != TN_NO_MEMORY) fail_msg("a broken world allows %s", steps[step].text);
    }
    assert_string_equal(run->recorder.printed, "");
    assert_int_equal(tn_load(run->w, "nonsense", 8), TN_BAD_SAVE);
    assert_int_equal(tn_update(run->w, 0), TN_NO_MEMORY);
}

typedef enum { NOT_REACHED, NO_WORLD, UNCHANGED, BROKEN, OUTCOME_COUNT } Outcome;

// Checks a step that was refused memory, and puts the world back to where it was before it.
static Outcome recover(Run *run, int step, tn_status status) {
    const char *text = steps[step].text;
    if (status != TN_NO_MEMORY) fail_msg("%s gives %d", text, status);
    assert_int_equal(run->recorder.last_error, TN_NO_MEMORY);
    if (!(run->w->halted & TN_HALT_NO_MEMORY)) {
        check_invariants(run->w);
        if (!saves_as(run->w, expected[step])) fail_msg("%s fails, and changes the world", text);
        return UNCHANGED;
    }
    if (steps[step].kind == WHOLE) fail_msg("%s breaks the world", text);
    expect_broken(run);
    if (run->stays_short) return BROKEN;
    assert_int_equal(tn_load(run->w, expected[step].data, expected[step].size), TN_OK);
    check_invariants(run->w);
    return BROKEN;
}

// A world that breaks is freed if memory stays short. Any other goes on, and must end as if nothing had been refused.
static Outcome run_refusing(long refused, bool stays_short) {
    Run run;
    start(&run, refused, stays_short);
    Outcome outcome = run.w ? NOT_REACHED : NO_WORLD;
    for (int step = 0; run.w && step < STEP_COUNT; step++) {
        tn_status status = take_step(&run, step);
        if (run.has_retried) outcome = UNCHANGED;
        if (outcome == NOT_REACHED && run.recorder.allocations >= refused) {
            run.recorder.refused_allocation = 0;
            outcome = recover(&run, step, status);
            if (outcome == BROKEN && stays_short) break;
            status = take_step(&run, step);
        }
        if (status != TN_OK) fail_msg("allocation %ld: then %s gives %d", refused, steps[step].text, status);
    }
    if (run.w && !run.w->halted) {
        run.recorder.refused_allocation = 0;
        check_invariants(run.w);
        if (!saves_as(run.w, expected[STEP_COUNT])) fail_msg("allocation %ld: the world ends otherwise", refused);
    }
    finish(&run);
    return outcome;
}

static void refuse_each(bool stays_short) {
    int counts[OUTCOME_COUNT] = {0};
    for (long refused = 1; !counts[NOT_REACHED]; refused++) counts[run_refusing(refused, stays_short)]++;
    print_message("%d refusals left no world, %d left it unchanged, and %d broke it\n", counts[NO_WORLD],
                  counts[UNCHANGED], counts[BROKEN]);
    assert_true(counts[NO_WORLD] && counts[UNCHANGED] && counts[BROKEN]);
}

static void each_allocation_fails_alone(void **state) {
    (void)state;
    refuse_each(false);
}

static void each_allocation_fails_with_all_that_follow(void **state) {
    (void)state;
    refuse_each(true);
}

WORLD_TEST(a_load_that_fails_leaves_a_broken_world_broken, memory_world_new) {
    Recorder *recorder = recorder_of(w);
    recorder->refused_allocation = recorder->allocations + 1;
    assert_int_equal(memory_explore(w), TN_NO_MEMORY);
    for (long nth = 1;; nth++) {
        assert_int_equal(tn_update(w, 0), TN_NO_MEMORY);
        recorder->refused_allocation = recorder->allocations + nth;
        tn_status status = tn_load(w, foreign.data, foreign.size);
        if (status == TN_OK) break;
        assert_int_equal(status, TN_NO_MEMORY);
    }
    recorder->refused_allocation = 0;
    check_invariants(w);
    assert_true(saves_as(w, foreign));
}

static void memory_runs_out_in_shutdown(void **state) {
    (void)state;
    Run run;
    start(&run, 0, false);
    assert_int_equal(tn_load(run.w, expected[STEP_COUNT].data, expected[STEP_COUNT].size), TN_OK);
    assert_int_equal(memory_Weather_enable(run.w, true), TN_OK);
    run.recorder.refused_allocation = run.recorder.allocations + 1;
    assert_int_equal(tn_world_free(run.w), TN_NO_MEMORY);
    assert_int_equal(run.recorder.bytes, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_allocation_fails_alone),
        cmocka_unit_test(each_allocation_fails_with_all_that_follow),
        cmocka_unit_test(a_load_that_fails_leaves_a_broken_world_broken),
        cmocka_unit_test(memory_runs_out_in_shutdown),
    };
    return cmocka_run_group_tests(tests, record_expectations, free_expectations);
}
