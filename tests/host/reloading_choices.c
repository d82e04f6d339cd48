// Rules' ids, history and the host's own choices, across reloads.
#include "_packs.h"

#define TEST(name) WORLD_TEST(name, game_world_new)

enum { CHEER = WARN + 1, GLAD = 2 };

static const game_Bark_query wary = {.mood = 1};

// They are `warn`, `hello` and `idle`.
static void take_offers(tn_world *w, tn_choice *offers) {
    assert_int_equal(game_Bark_top(w, &wary, offers, 3), 3);
    assert_true(offers[0].rule == WARN && offers[1].rule == HELLO && offers[2].rule == IDLE);
}

TEST(ids_stay_when_rules_come_and_go) {
    static const char *const versions[] = {"later", "later_stripped"};
    tn_choice offers[3];
    take_offers(w, offers);
    for (int32_t i = 0; i < 2; i++) {
        assert_int_equal(game_Bark_run(w, &wary, &offers[2], NULL), IDLE);
        reload(w, versions[i]);
        tn_string said = 0;
        assert_int_equal(game_Bark_run(w, &wary, &offers[0], &said), WARN);
        assert_string_equal(tn_text(w, said), "Stop!");
        assert_int_equal(game_Bark_run(w, &wary, &offers[2], NULL), 0);
        assert_int_equal(game_Bark_run(w, &wary, &(tn_choice){.rule = IDLE}, NULL), 0);
        assert_true(game_Bark_times(w, WARN) == i + 1 && game_Bark_times(w, IDLE) == 0);
        assert_true(game_Bark_is_enabled(w, HELLO) && !game_Bark_is_enabled(w, IDLE));

        game_Bark_query queries[] = {{0}, {.mood = GLAD}};
        tn_choice later[3];
        int32_t which = 0;
        assert_int_equal(game_Bark_top(w, &queries[1], later, 3), 2);
        assert_true(later[0].rule >= CHEER && later[1].rule == HELLO && later[1].key == offers[1].key);
        assert_int_equal(game_Bark_match_best(w, queries, 2, &which, NULL), later[0].rule);
        assert_true(which == 1 && game_Bark_times(w, later[0].rule) == 1);
        assert_int_equal(tn_ruleset_rule_count(w, tn_lookup(w, TN_RULESET, "Bark")), later[0].rule);
        reload(w, "first");
    }
}

TEST(the_hosts_choice_follows_a_rename) {
    static const char *const versions[] = {"rule_renamed", "renamed", "renamed_otherwise", "first"};
    tn_choice offers[3];
    take_offers(w, offers);
    for (int32_t i = 0; i < 4; i++) {
        reload(w, versions[i]);
        assert_int_equal(game_Bark_run(w, &wary, &offers[0], NULL), WARN);
        assert_int_equal(game_Bark_times(w, WARN), i + 1);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ids_stay_when_rules_come_and_go),
        cmocka_unit_test(the_hosts_choice_follows_a_rename),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
