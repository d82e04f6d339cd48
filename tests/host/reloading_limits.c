// A pack cannot take all the time there is: not by an endless loop, and not by what it declares.
#include "_packs.h"
#include "fuzz/sealing.h"
#include <tenet/pack_format.h>

enum { LIMIT = 1000 };

static tn_world *endless_world(const tn_config *config) {
    tn_config limited = *config;
    limited.step_limit = LIMIT;
    tn_world *w = game_world_new(&limited);
    reload(w, "endless");
    tn_init(w);
    forget_printed(w);
    return w;
}

#define TEST(name) WORLD_TEST(name, endless_world)

// Whichever call comes next, its code runs. One that only drains the queue is the likeliest to be missed.
static void assert_stopped(tn_world *w, int32_t status, const char *where) {
    assert_int_equal(status, TN_FAULT);
    assert_message(w, where);
    assert_message(w, "step limit of 1000");
    assert_int_equal(recorder_of(w)->errors, 1);
    recorder_of(w)->errors = 0;
    assert_int_equal(game_Asleep_add(w, tn_spawn(w)), TN_OK);
    assert_printed(w, "sleeps true|");
    assert_int_equal(call(w, "version"), 1);
}

static tn_status call_with(tn_world *w, const char *function, int32_t n) {
    bool result = false;
    return tn_function_call(w, tn_lookup(w, TN_FUNCTION, function), &n, &result);
}

TEST(in_an_update) {
    game_Town_get(w)->is_closed = true;
    assert_stopped(w, tn_update(w, 1), "endless.tenet:4");
    game_Town_get(w)->is_closed = false;
    assert_int_equal(tn_update(w, 1), TN_OK);
    reload(w, "first");
}

TEST(in_a_handler) {
    game_Hit hit = {.amount = 100};
    assert_stopped(w, game_Hit_send(w, TN_NONE, &hit), "endless.tenet:5");
    assert_stopped(w, game_Hit_post(w, TN_NONE, &hit), "endless.tenet:5");
    assert_stopped(w, game_Burning_set(w, tn_spawn(w), &(game_Burning){100}), "endless.tenet:7");
}

TEST(in_a_function) { assert_stopped(w, call_with(w, "spin_for", 1), "endless.tenet:2"); }

static void refuse_verdict(void *user, const tn_verdict *verdict) {
    (void)user;
    fail_msg("`%s` was judged by code that had been stopped", verdict->name);
}

TEST(in_a_criterion) {
    game_Bark_query query = {.near = 1, .has_near = true};
    tn_candidate best;
    assert_stopped(w, game_Bark_match(w, &query, NULL), "endless.tenet:2");
    assert_stopped(w, game_Bark_winners(w, &query, &best, 1), "endless.tenet:2");
    assert_stopped(w, game_Bark_explain(w, &query, refuse_verdict, NULL), "endless.tenet:2");
    assert_stopped(w, game_Bark_explain(w, &query, NULL, NULL), "endless.tenet:2");
    assert_int_equal(game_Bark_times(w, HELLO), 0);
    assert_int_equal(game_Bark_match(w, &(game_Bark_query){0}, NULL), HELLO);
}

// Each turn of a loop is a step, and so is each call. Calling an export takes three: two unpack and check its
// arguments.
TEST(steps_are_counted_exactly) {
    enum { SPARE = LIMIT - 3 };
    assert_int_equal(call_with(w, "turn", SPARE), TN_OK);
    assert_int_equal(call_with(w, "turn", SPARE), TN_OK);
    assert_stopped(w, call_with(w, "turn", SPARE + 1), "endless.tenet:12");
    assert_int_equal(call_with(w, "call", SPARE / 2), TN_OK);
    assert_stopped(w, call_with(w, "call", SPARE / 2 + 1), "endless.tenet:13");
    game_Villager_spawn_many(w, SPARE, NULL);
    assert_int_equal(call_with(w, "walk", 0), TN_OK);
    game_Villager_spawn(w);
    assert_stopped(w, call_with(w, "walk", 0), "endless.tenet:14");
}

// ---- Packs that no compiler wrote. Each is refused at the part that asks too much, so it ends there. ----

typedef struct {
    unsigned char bytes[1 << 17];
    size_t size;
} Forgery;

static void put(Forgery *pack, size_t number) {
    for (; number >= 0x80; number >>= 7) pack->bytes[pack->size++] = (unsigned char)(number | 0x80);
    pack->bytes[pack->size++] = (unsigned char)number;
}

#define PUT(pack, ...)                                                                                                 \
    for (size_t numbers[] = {__VA_ARGS__}, next = 0; next < sizeof numbers / sizeof *numbers; next++)                  \
    put(pack, numbers[next])

// Text 0 is empty. Text 1 has so many letters, each followed by `separator`.
static Forgery *begin_forgery(size_t letters, unsigned char separator) {
    static Forgery pack;
    memcpy(pack.bytes, TN_PACK_MAGIC, TN_SAVE_VERSION_AT);
    tn_put_number(pack.bytes + TN_SAVE_VERSION_AT, TN_PACK_VERSION, 4);
    pack.size = TN_PACK_HEADER_SIZE;
    PUT(&pack, 2, 0, letters * 2);
    while (letters--) PUT(&pack, 'a', separator);
    PUT(&pack, 0, 0, 1, 0); // the module's name, its renames, and the strings
    return &pack;
}

static void assert_too_dear(tn_world *w, Forgery *pack) {
    pack->bytes[pack->size++] = 0;
    seal(pack->bytes, pack->size);
    assert_int_equal(tn_reload(w, pack->bytes, pack->size), TN_BAD_PACK);
    assert_message(w, "far more memory or time");
}

TEST(a_long_name_that_many_things_have) {
    Forgery *pack = begin_forgery(20000, 'b');
    PUT(pack, 1, TN_KIND_ENUM, 0, 0, 2, 20000);
    for (int i = 0; i < 20000; i++) PUT(pack, 1, 0);
    assert_too_dear(w, pack);
}

TEST(a_long_list_of_former_names) {
    Forgery *pack = begin_forgery(1000, '\0');
    PUT(pack, 1, TN_KIND_ENUM, 0, 1, 1);
    assert_too_dear(w, pack);
}

// A megabyte of bytes, each inside 200 records of one field.
TEST(a_component_that_is_deep_and_wide) {
    enum { WRAPPERS = 200, TYPES = 1 + WRAPPERS + 20 };
    Forgery *pack = begin_forgery(1, 'b');
    PUT(pack, TYPES, TN_KIND_U8);
    for (size_t type = 1; type <= WRAPPERS; type++) PUT(pack, TN_KIND_RECORD, 1, 0, 0, 1, 1, 0, type, 0, 0);
    for (size_t type = WRAPPERS + 1; type < TYPES; type++)
        PUT(pack, TN_KIND_RECORD, 1, 0, 0, 2, 1, 0, type, 0, 1, 0, type, 0, 0, 1);
    put(pack, TYPES);
    for (size_t type = 1; type < TYPES; type++) put(pack, 0);
    PUT(pack, 0, 0, 0, 1, TYPES); // no declared types, constants or routines, and one component
    assert_too_dear(w, pack);
}

TEST(a_routine_whose_values_are_too_large) {
    Forgery *pack = begin_forgery(1, 'b');
    PUT(pack, 2, TN_KIND_U8, TN_KIND_ARRAY, 1, 0, 1, (1 << 24) - 1, 0);
    PUT(pack, 0, 0, 0, 0); // none is saved, has a default or is declared, and there are no constants
    PUT(pack, 1, 1, 0, 9); // one routine, at text 1, with nine parameters
    for (int i = 0; i < 9; i++) PUT(pack, 2, TN_BY_VALUE);
    seal(pack->bytes, pack->size);
    assert_int_equal(tn_reload(w, pack->bytes, pack->size), TN_BAD_PACK);
    assert_message(w, "needs over 128 MiB");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(in_an_update),
        cmocka_unit_test(in_a_handler),
        cmocka_unit_test(in_a_function),
        cmocka_unit_test(in_a_criterion),
        cmocka_unit_test(steps_are_counted_exactly),
        cmocka_unit_test(a_long_name_that_many_things_have),
        cmocka_unit_test(a_long_list_of_former_names),
        cmocka_unit_test(a_component_that_is_deep_and_wide),
        cmocka_unit_test(a_routine_whose_values_are_too_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
