// What limits and `unpost` do for a host, and what memory they take.
#include "repeating.h"

#include "_invariants.h"
#include "_saving.h"

#define TEST(name) WORLD_TEST(name, repeating_world_new)

enum { CROWD = 5000 };

static repeating_Say_query say(tn_entity speaker, repeating_Topic topic, int32_t n) {
    return (repeating_Say_query){.speaker = speaker, .topic = topic, .n = n, .has_n = true};
}

static int32_t said(tn_world *w, repeating_Say_query query) {
    int32_t result = 0;
    int32_t rule = repeating_Say_match(w, &query, &result);
    return rule < 0 ? rule : result;
}

static int32_t ping(tn_world *w, int32_t n, double seconds) {
    return repeating_Ping_match(w, &(repeating_Ping_query){n, seconds}, NULL);
}

static void keep_outcome(void *user, const tn_verdict *verdict) { *(tn_outcome *)user = verdict->outcome; }

static tn_outcome outcome_of(tn_world *w, repeating_Say_query query) {
    tn_outcome outcome = TN_FAILS;
    assert_int_equal(repeating_Say_explain(w, &query, keep_outcome, &outcome), TN_OK);
    return outcome;
}

TEST(an_explanation_names_the_limit) {
    tn_entity ann = tn_spawn(w);
    assert_int_equal(said(w, say(ann, REPEATING_Topic_idle, 1)), 1);
    assert_int_equal(outcome_of(w, say(ann, REPEATING_Topic_idle, 1)), TN_SPENT);
    assert_int_equal(outcome_of(w, say(ann, REPEATING_Topic_hurt, 1)), TN_COOLING);
    assert_int_equal(outcome_of(w, say(TN_NONE, REPEATING_Topic_hurt, 2)), TN_UNHELD);
    assert_int_equal(outcome_of(w, (repeating_Say_query){.speaker = ann, .topic = REPEATING_Topic_hurt}), TN_UNHELD);
    assert_int_equal(said(w, say(ann, REPEATING_Topic_hurt, 2)), 2);
}

TEST(asking_allocates_nothing) {
    tn_entity ann = tn_spawn(w);
    said(w, say(ann, REPEATING_Topic_idle, 0));
    long allocations = recorder_of(w)->allocations;
    for (int32_t n = 0; n < 100; n++) {
        repeating_Say_query query = say(ann, REPEATING_Topic_hurt, n);
        assert_int_equal(repeating_Say_winners(w, &query, NULL, 0), n != 0);
        assert_int_equal(said(w, say(ann, REPEATING_Topic_idle, n)), 0);
    }
    assert_int_equal(recorder_of(w)->allocations, allocations);
}

TEST(state_that_has_ended_makes_way) {
    size_t early = 0;
    for (int32_t n = 0; n < CROWD; n++) {
        tn_entity speaker = tn_spawn(w);
        assert_int_equal(said(w, say(speaker, REPEATING_Topic_idle, n)), 1);
        tn_destroy(w, speaker);
        tn_update(w, 1);
        if (n == 100) early = recorder_of(w)->bytes;
    }
    assert_int_equal(recorder_of(w)->bytes, early);
}

TEST(a_burst_is_given_back_when_it_has_cooled_or_is_reset) {
    ping(w, -1, 1000);
    size_t before = recorder_of(w)->bytes;
    for (int32_t n = 0; n < CROWD; n++) assert_int_equal(ping(w, n, 1), 1);
    for (int32_t n = 0; n < CROWD; n++) assert_int_equal(ping(w, n, 1), 0);
    tn_update(w, 2);
    assert_in_range(recorder_of(w)->bytes, 0, before + 1024);
    assert_int_equal(ping(w, -1, 0), 0);
    for (int32_t n = 0; n < CROWD; n++) assert_int_equal(ping(w, n, 1), 1);
    assert_int_equal(repeating_Ping_reset(w), TN_OK);
    assert_in_range(recorder_of(w)->bytes, 0, before);
    assert_int_equal(ping(w, -1, 0), 1);
}

TEST(a_save_does_not_show_what_was_swept) {
    Save saves[2];
    for (int32_t n = 0; n < 40; n++) ping(w, n, n % 2 ? 1 : 100);
    tn_update(w, 2);
    Save start = save_of(w);
    for (int i = 0; i < 2; i++) {
        for (int32_t n = 39; n > 0; n -= 2) assert_int_equal(ping(w, n, 7), 1);
        saves[i] = save_of(w);
        assert_int_equal(tn_load(w, start.data, start.size), TN_OK);
    }
    assert_int_equal(saves[0].size, saves[1].size);
    assert_memory_equal(saves[0].data, saves[1].data, saves[0].size);
    free(start.data), free(saves[0].data), free(saves[1].data);
}

// False if a call ran out of memory.
static bool talk_and_reload(tn_world *w) {
    for (int32_t n = 0; n < 20; n++) {
        tn_entity speaker = tn_spawn(w);
        int32_t result = speaker ? said(w, say(speaker, REPEATING_Topic_idle, n)) : TN_NO_MEMORY;
        if (result == TN_NO_MEMORY) return false;
        assert_int_equal(result, 1);
    }
    tn_buffer saved;
    tn_status status = tn_save(w, &saved);
    if (status == TN_OK) status = tn_load(w, saved.data, saved.size);
    tn_buffer_free(w, &saved);
    assert_true(status == TN_OK || status == TN_NO_MEMORY);
    assert_int_equal(repeating_Say_times(w, 1), 20);
    return status == TN_OK;
}

static void any_allocation_may_be_refused(void **state) {
    (void)state;
    for (long refused = 1;; refused++) {
        Recorder recorder = {0};
        tn_config config = recording(&recorder);
        tn_world *w = repeating_world_new(&config);
        recorder.refused_allocation = recorder.allocations + refused;
        bool has_finished = talk_and_reload(w);
        bool was_refused = recorder.allocations >= recorder.refused_allocation;
        assert_int_equal(has_finished, !was_refused);
        tn_world_free(w);
        assert_int_equal(recorder.bytes, 0);
        if (has_finished) break;
    }
}

TEST(a_host_takes_back_posts) {
    tn_entity ann = tn_spawn(w), bob = tn_spawn(w);
    for (int32_t i = 0; i < 30; i++) {
        repeating_Reply_post_after(w, ann, &(repeating_Reply){1000}, 30 - i);
        repeating_Reply_post_after(w, bob, &(repeating_Reply){1}, 30 - i);
        repeating_Reply_post_after(w, TN_NONE, &(repeating_Reply){1000}, 30 - i);
    }
    assert_int_equal(repeating_Reply_unpost(w, ann), TN_OK);
    assert_int_equal(tn_event_unpost(w, tn_lookup(w, TN_EVENT, "Reply"), TN_NONE), TN_OK);
    check_invariants(w);
    for (int32_t i = 1; i <= 30; i++) {
        tn_update(w, 1);
        assert_int_equal(repeating_Heard_get(w)->sum, i);
    }
    tn_destroy(w, ann);
    assert_int_equal(repeating_Reply_unpost(w, ann), TN_NOT_ALIVE);
    assert_int_equal(repeating_Reply_unpost(NULL, bob), TN_BAD_ARGUMENT);
    assert_int_equal(tn_event_unpost(w, tn_lookup(w, TN_RULESET, "Say"), bob), TN_BAD_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_explanation_names_the_limit),
        cmocka_unit_test(asking_allocates_nothing),
        cmocka_unit_test(state_that_has_ended_makes_way),
        cmocka_unit_test(a_burst_is_given_back_when_it_has_cooled_or_is_reset),
        cmocka_unit_test(a_save_does_not_show_what_was_swept),
        cmocka_unit_test(any_allocation_may_be_refused),
        cmocka_unit_test(a_host_takes_back_posts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
