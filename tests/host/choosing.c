// Contests, offers and history through the generated calls and by name, with what a careless host may give them.
#include "choosing.h"

#include <tenet/generated.h> // for a world of another program
#include <tenet/named.h>

#include "harness.h"

#define TEST(name) WORLD_TEST(name, choosing_world_new)

enum { HEIST = 1, ERRAND, POSTED };
enum { PARTY = 100, CROWDS = 6 };

static const choosing_Quest_query poor = {5};
static const choosing_Quest_query rich = {500};
static int rain_questions, bravery_questions;

static bool is_raining(tn_world *w) {
    (void)w;
    rain_questions++;
    return true;
}

static bool is_brave(tn_world *w, tn_entity who) {
    bravery_questions++;
    return choosing_Companion_get(w, who)->health == 7;
}

static void do_nothing(tn_world *w) { (void)w; }

static void bind(tn_world *w, bool (*raining)(tn_world *), void (*interrupt)(tn_world *)) {
    choosing_bind(w, &(choosing_externs){.is_raining = raining, .is_brave = is_brave, .interrupt = interrupt});
}

// Their health counts from 1. Gives the one that they all follow.
static tn_entity gather(tn_world *w) {
    tn_entity leader = tn_spawn(w);
    choosing_Journal *journal = choosing_Journal_get(w);
    for (; journal->party.count < PARTY; journal->party.count++) {
        tn_entity e = journal->party.items[journal->party.count] = tn_spawn(w);
        choosing_Companion_set(w, e, &(choosing_Companion){journal->party.count + 1});
        tn_relation_set(w, tn_lookup(w, TN_RELATION, "Follows"), e, leader, NULL);
    }
    bind(w, is_raining, do_nothing);
    return leader;
}

TEST(what_does_not_depend_on_the_speaker_is_asked_once) {
    static const int32_t results[CROWDS] = {107, 107, 107, 20, 2, 1};
    tn_entity leader = gather(w);
    for (int32_t crowd = 0; crowd < CROWDS; crowd++) {
        int32_t result = 0;
        rain_questions = bravery_questions = 0;
        assert_int_equal(choosing_speak(w, crowd, leader, &result), TN_OK);
        assert_int_equal(result, results[crowd]);
        assert_int_equal(rain_questions, 1);
        assert_int_equal(bravery_questions, crowd == CROWDS - 1 ? 0 : PARTY);
    }
}

TEST(choosing_allocates_nothing) {
    tn_entity leader = gather(w);
    const tn_entity *party = choosing_Journal_get(w)->party.items;
    choosing_Board_set(w, leader, &(choosing_Board){30});
    choosing_Act_query queries[] = {{party[0]}, {party[1]}};
    tn_choice offers[3];
    int32_t result = 0;
    long before = recorder_of(w)->allocations;
    for (int32_t crowd = 0; crowd < CROWDS; crowd++) assert_int_equal(choosing_speak(w, crowd, leader, &result), TN_OK);
    assert_int_equal(choosing_Act_match(w, queries, &result), 1);
    assert_int_equal(choosing_Act_match_best(w, queries, 2, NULL, &result), 1);
    assert_int_equal(choosing_Quest_top(w, &poor, offers, 3), 3);
    assert_int_equal(choosing_Quest_run(w, &poor, &offers[2], &result), POSTED);
    assert_int_equal(recorder_of(w)->allocations, before);
}

TEST(offers_can_be_shown_kept_and_run) {
    tn_entity board = gather(w);
    choosing_Board_set(w, board, &(choosing_Board){30});
    tn_handle quest = tn_lookup(w, TN_RULESET, "Quest");
    tn_choice offers[4];
    char title[32];
    int32_t result = 0;
    assert_int_equal(tn_ruleset_top(w, quest, NULL, offers, 4), 3);
    assert_true(offers[0].rule == HEIST && offers[1].rule == ERRAND && offers[2].rule == POSTED);
    assert_true(offers[0].holder == TN_NONE && offers[2].holder == board && offers[2].chosen == TN_NONE);
    tn_line_text(w, &offers[2].title, title, sizeof title);
    assert_string_equal(title, "Earn 30");
    assert_int_equal(choosing_Quest_times(w, HEIST), 0);

    assert_int_equal(choosing_Quest_run(w, &rich, &offers[1], &result), 0);
    assert_int_equal(tn_ruleset_run(w, quest, NULL, &offers[1], &result), ERRAND);
    assert_int_equal(result, 5);
    choosing_Journal_get(w)->kept = offers[0];
    assert_int_equal(choosing_accept(w, &result), TN_OK);
    assert_int_equal(result, 500);
    assert_int_equal(choosing_Quest_run(w, &poor, &offers[0], NULL), 0);
    assert_true(choosing_Quest_times(w, HEIST) == 1 && tn_ruleset_times(w, quest, ERRAND) == 1);

    assert_true(choosing_Quest_is_enabled(w, POSTED));
    choosing_Quest_enable(w, POSTED, false);
    assert_false(choosing_Quest_is_enabled(w, POSTED) || tn_ruleset_is_enabled(w, quest, POSTED));
    assert_int_equal(choosing_Quest_run(w, &poor, &offers[2], NULL), 0);
    assert_true(choosing_Quest_rule_count() == 3 && tn_ruleset_rule_count(w, quest) == 3);
    assert_int_equal(recorder_of(w)->errors, 0);
}

TEST(a_choice_of_no_rule_or_of_another_ruleset_runs_nothing) {
    gather(w);
    tn_choice bark;
    choosing_Bark_query speaker = {choosing_Journal_get(w)->party.items[0]};
    assert_int_equal(choosing_Bark_top(w, &speaker, &bark, 1), 1);
    assert_int_equal(choosing_Quest_run(w, &poor, &bark, NULL), 0);
    static const tn_choice made_up[] = {{0},
                                        {.rule = -1},
                                        {.rule = INT32_MIN},
                                        {.rule = POSTED + 1},
                                        {.rule = HEIST, .key = 1},
                                        {.rule = POSTED},
                                        {.rule = POSTED, .holder = UINT64_MAX}};
    for (size_t i = 0; i < sizeof made_up / sizeof *made_up; i++)
        assert_int_equal(choosing_Quest_run(w, &poor, &made_up[i], NULL), 0);
    assert_int_equal(choosing_Quest_run(w, &poor, &(tn_choice){.rule = HEIST}, NULL), HEIST);
}

TEST(the_best_of_several_queries_is_drawn_by_its_odds) {
    gather(w);
    const tn_entity *party = choosing_Journal_get(w)->party.items;
    choosing_Act_query queries[] = {{party[0]}, {TN_NONE}, {party[2]}, {party[3]}};
    int32_t which = 0;
    int wins[4] = {0};
    assert_int_equal(tn_ruleset_match_best(w, tn_lookup(w, TN_RULESET, "Act"), queries, 4, &which, NULL), 1);
    assert_int_equal(which, 3);
    choosing_Act_enable(w, 1, false);
    for (int i = 0; i < 4000; i++) {
        assert_int_equal(choosing_Act_match_best(w, queries, 4, &which, NULL), 2);
        wins[which]++;
    }
    assert_in_range(wins[0], 400, 600);
    assert_int_equal(wins[1], 0);
    assert_in_range(wins[2], 1370, 1630);
    assert_int_equal(choosing_Act_match_best(w, queries + 1, 1, &which, NULL), 0);
    assert_int_equal(which, -1);
}

// Ten tries at one in ten succeed 65% of the time.
TEST(a_chance_is_rolled_for_each_querys_entity) {
    gather(w);
    choosing_Luck_query speakers[10];
    for (int i = 0; i < 10; i++) speakers[i].me = choosing_Journal_get(w)->party.items[i];
    for (int i = 0; i < 2000; i++) choosing_Luck_match_best(w, speakers, 10, NULL);
    assert_in_range(choosing_Luck_times(w, 1), 1210, 1395);
}

TEST(unpost_drops_only_the_posts_to_its_target) {
    tn_handle reply = tn_lookup(w, TN_EVENT, "Reply");
    const tn_entity targets[] = {tn_spawn(w), tn_spawn(w), TN_NONE, tn_spawn(w)};
    for (int32_t i = 0; i < 8; i++) choosing_Reply_post_after(w, targets[i % 4], &(choosing_Reply){i}, 1);
    assert_int_equal(choosing_Reply_unpost(w, targets[0]), TN_OK);
    assert_int_equal(tn_event_unpost(w, reply, TN_NONE), TN_OK);
    assert_true(choosing_Reply_unpost(w, UINT64_MAX) >= TN_OK);
    assert_int_equal(choosing_Reply_unpost(NULL, targets[1]), TN_BAD_ARGUMENT);
    assert_int_equal(tn_event_unpost(NULL, reply, targets[1]), TN_BAD_ARGUMENT);
    assert_int_equal(tn_event_unpost(w, tn_lookup(w, TN_RULESET, "Quest"), targets[1]), TN_BAD_ARGUMENT);
    tn_update(w, 2);
    assert_printed(w, "1|3|5|7|");
}

TEST(bad_arguments_are_refused) {
    tn_handle quest = tn_lookup(w, TN_RULESET, "Quest");
    tn_choice offer = {.rule = HEIST};
    int32_t which = 0;
    assert_int_equal(choosing_Quest_top(w, NULL, &offer, 1), TN_BAD_ARGUMENT);
    assert_message(w, "choosing_Quest_top: the query is NULL");
    assert_int_equal(choosing_Quest_top(w, &poor, NULL, 1), TN_BAD_ARGUMENT);
    assert_int_equal(tn_ruleset_top(w, quest, &poor, &offer, -1), TN_BAD_ARGUMENT);
    assert_int_equal(choosing_Quest_top(w, &poor, NULL, 0), 0);
    assert_int_equal(choosing_Quest_run(w, NULL, &offer, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_ruleset_run(w, quest, &poor, NULL, NULL), TN_BAD_ARGUMENT);
    assert_message(w, "tn_ruleset_run: the choice is NULL");
    assert_int_equal(choosing_Quest_match_best(w, NULL, 1, &which, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(which, -1);
    assert_int_equal(tn_ruleset_match_best(w, quest, &poor, -1, NULL, NULL), TN_BAD_ARGUMENT);
    assert_int_equal(choosing_Quest_match_best(w, NULL, 0, NULL, NULL), 0);
    static const int32_t no_rules[] = {0, -1, POSTED + 1, INT32_MIN};
    for (int i = 0; i < 4; i++) {
        assert_int_equal(choosing_Quest_times(w, no_rules[i]), TN_BAD_ARGUMENT);
        assert_message(w, "out of range");
        assert_false(tn_ruleset_is_enabled(w, quest, no_rules[i]));
    }
    const tn_handle no_rulesets[] = {0, tn_lookup(w, TN_FUNCTION, "accept"), UINT32_MAX, quest};
    for (int i = 0; i < 4; i++) {
        tn_world *world = no_rulesets[i] == quest ? NULL : w;
        assert_int_equal(tn_ruleset_top(world, no_rulesets[i], &poor, &offer, 1), TN_BAD_ARGUMENT);
        assert_int_equal(tn_ruleset_run(world, no_rulesets[i], &poor, &offer, NULL), TN_BAD_ARGUMENT);
        assert_int_equal(tn_ruleset_match_best(world, no_rulesets[i], &poor, 1, NULL, NULL), TN_BAD_ARGUMENT);
        assert_int_equal(tn_ruleset_times(world, no_rulesets[i], HEIST), TN_BAD_ARGUMENT);
        assert_int_equal(tn_ruleset_rule_count(world, no_rulesets[i]), TN_BAD_ARGUMENT);
        assert_false(tn_ruleset_is_enabled(world, no_rulesets[i], HEIST));
    }
    assert_int_equal(choosing_Quest_times(w, HEIST), 0);
}

static void assert_all_refused(tn_world *w, tn_status status) {
    tn_choice offer = {.rule = HEIST};
    assert_int_equal(choosing_Quest_top(w, &poor, &offer, 1), status);
    assert_int_equal(choosing_Quest_run(w, &poor, &offer, NULL), status);
    assert_int_equal(choosing_Quest_match_best(w, &poor, 1, NULL, NULL), status);
    assert_int_equal(choosing_Reply_unpost(w, TN_NONE), status);
}

TEST(no_world_and_another_programs_are_refused) {
    static const tn_module other = {.name = "other"};
    tn_config config = recording(recorder_of(w));
    tn_world *worlds[] = {NULL, tn_world_new(&other, &config)};
    for (int i = 0; i < 2; i++) {
        assert_all_refused(worlds[i], i ? TN_WRONG_WORLD : TN_BAD_ARGUMENT);
        assert_int_equal(choosing_Quest_times(worlds[i], HEIST), i ? TN_WRONG_WORLD : TN_BAD_ARGUMENT);
        assert_false(choosing_Quest_is_enabled(worlds[i], HEIST));
        tn_world_free(worlds[i]);
    }
}

// A criterion may read history, but may take no number and run no rule.
static bool meddle(tn_world *w) {
    assert_all_refused(w, TN_BUSY);
    assert_int_equal(choosing_Quest_times(w, HEIST), 0);
    return choosing_Quest_is_enabled(w, HEIST);
}

static void take_the_heist(tn_world *w) {
    tn_choice offer;
    assert_int_equal(choosing_Quest_times(w, ERRAND), 1);
    assert_int_equal(choosing_Quest_top(w, &poor, &offer, 1), 1);
    assert_int_equal(choosing_Quest_run(w, &poor, &offer, NULL), HEIST);
}

TEST(a_body_may_hold_a_contest_and_a_criterion_may_not) {
    tn_entity leader = gather(w);
    int32_t result = 0;
    bind(w, meddle, take_the_heist);
    for (int32_t crowd = 0; crowd < CROWDS; crowd++) choosing_speak(w, crowd, leader, &result);
    assert_int_equal(recorder_of(w)->errors, 4 * CROWDS);
    assert_int_equal(choosing_Quest_run(w, &poor, &(tn_choice){.rule = ERRAND}, &result), ERRAND);
    assert_true(result == 5 && choosing_Quest_times(w, HEIST) == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_does_not_depend_on_the_speaker_is_asked_once),
        cmocka_unit_test(choosing_allocates_nothing),
        cmocka_unit_test(offers_can_be_shown_kept_and_run),
        cmocka_unit_test(a_choice_of_no_rule_or_of_another_ruleset_runs_nothing),
        cmocka_unit_test(the_best_of_several_queries_is_drawn_by_its_odds),
        cmocka_unit_test(a_chance_is_rolled_for_each_querys_entity),
        cmocka_unit_test(unpost_drops_only_the_posts_to_its_target),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(no_world_and_another_programs_are_refused),
        cmocka_unit_test(a_body_may_hold_a_contest_and_a_criterion_may_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
