// What a host does with lines: their text in each language, their ids, and its own mistakes.
#include "lines.h"

#include <tenet/lines.h>
#include <tenet/named.h>

#include "host/harness.h"

#define TEST(name) WORLD_TEST(name, inn_world_new)

static const char *text_of(tn_world *w, tn_line line) {
    static char text[128];
    int32_t length = tn_line_text(w, &line, text, sizeof text);
    assert_int_equal(length, strlen(text));
    return text;
}

static tn_line named(tn_world *w, const char *id) {
    tn_line line;
    assert_int_equal(tn_line_named(w, id, &line), TN_OK);
    return line;
}

static tn_line bill(tn_world *w, const char *who, int32_t coins) {
    tn_line line;
    inn_Bill_query query = {.who = tn_intern(w, who), .coins = coins};
    assert_true(inn_Bill_match(w, &query, &line) > 0);
    return line;
}

// Each buffer is just as large as it says, so a write past it is caught.
static void check_every_size(tn_world *w, tn_line line, const char *whole) {
    size_t length = strlen(whole);
    size_t fitting = 0;
    assert_int_equal(tn_line_text(w, &line, NULL, 0), length);
    for (size_t size = 1; size <= length + 2; size++) {
        if (size <= length + 1 && (whole[size - 1] & 0xC0) != 0x80) fitting = size - 1;
        char *text = malloc(size);
        if (!text) abort();
        assert_int_equal(tn_line_text(w, &line, text, size), length);
        assert_int_equal(strlen(text), fitting);
        assert_memory_equal(text, whole, fitting);
        free(text);
    }
}

TEST(no_buffer_cuts_a_character) {
    check_every_size(w, named(w, "wide"), "aé矢🏹z");
    check_every_size(w, named(w, ""), "");
    tn_language(w, "fr");
    check_every_size(w, bill(w, "🏹矢", 12), "🏹矢 doit 12 pièces.");
}

TEST(making_and_formatting_allocate_nothing) {
    bill(w, "Ada", 1);
    long before = recorder_of(w)->allocations;
    tn_line line;
    assert_int_equal(tn_language(w, "fr"), TN_OK);
    assert_string_equal(text_of(w, bill(w, "Ada", 1000000)), "Ada doit 1000000 de pièces.");
    assert_int_equal(inn_framed(w, named(w, "open"), &line), TN_OK);
    assert_string_equal(text_of(w, line), "<Ouvert>");
    assert_int_equal(inn_describe(w, INN_Mood_wary, 1.0F / 3, &line), TN_OK);
    assert_string_equal(text_of(w, line), "wary at 0.33333334");
    assert_int_equal(recorder_of(w)->allocations, before);
}

TEST(languages_fall_back) {
    assert_int_equal(tn_language_count(w), 3);
    assert_string_equal(tn_language_name(w, 0), "en");
    assert_true(!tn_language_name(w, 3) && !tn_language_name(w, -1));
    static const char *const cases[][2] = {{"pt", "Aberto"},  {"FR", "Ouvert"},    {"pt_BR.UTF-8", "Aberto"},
                                           {"en-GB", "Open"}, {"pt-BR", "Aberto"}, {"fr_FR@euro", "Ouvert"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        assert_int_equal(tn_language(w, cases[i][0]), TN_OK);
        assert_string_equal(text_of(w, named(w, "open")), cases[i][1]);
    }
    static const char *const lacking[] = {"de", "", "f", "fry", "-"};
    for (size_t i = 0; i < sizeof lacking / sizeof *lacking; i++)
        assert_int_equal(tn_language(w, lacking[i]), TN_BAD_ARGUMENT);
    assert_string_equal(text_of(w, bill(w, "Ada", 0)), "Ada doit 0 pièce.");
    // Portuguese would make 0 `one`, but this text is in English.
    tn_language(w, "pt");
    assert_string_equal(text_of(w, bill(w, "Ada", 0)), "Ada owes 0 coins.");
}

TEST(mistakes_are_refused) {
    tn_line line = named(w, "open");
    char text[8] = "old";
    assert_string_equal(tn_line_id(w, &line), "open");
    assert_int_equal(tn_line_text(NULL, &line, text, sizeof text), TN_BAD_ARGUMENT);
    assert_string_equal(text, "");
    assert_int_equal(tn_line_text(w, NULL, text, sizeof text), TN_BAD_ARGUMENT);
    assert_int_equal(tn_line_text(w, &line, NULL, 1), TN_BAD_ARGUMENT);
    assert_true(!*tn_line_id(w, NULL) && !*tn_line_id(NULL, &line));
    assert_true(tn_language(NULL, "fr") == TN_BAD_ARGUMENT && tn_language(w, NULL) == TN_BAD_ARGUMENT);
    assert_true(tn_language_count(NULL) == 0 && !tn_language_name(NULL, 0));
    assert_int_equal(tn_line_named(NULL, "open", &line), TN_BAD_ARGUMENT);
    assert_int_equal(tn_line_named(w, NULL, &line), TN_BAD_ARGUMENT);
    assert_int_equal(tn_line_named(w, "open", NULL), TN_BAD_ARGUMENT);
    assert_int_equal(tn_line_named(w, "shut", &line), TN_BAD_ARGUMENT);
    assert_message(w, "no line `shut`");
    assert_int_equal(tn_line_named(w, "owes", &line), TN_BAD_ARGUMENT);
    assert_message(w, "has placeholders");
    assert_int_equal(line.id, 0);
    memset(&line, 0xFF, sizeof line);
    assert_string_equal(text_of(w, line), "");
}

TEST(a_line_with_placeholders_is_a_fault_in_another) {
    tn_line line;
    assert_int_equal(inn_framed(w, bill(w, "Ada", 1), &line), TN_FAULT);
    assert_message(w, "has placeholders of its own");
}

TEST(by_name_and_by_reflection) {
    int32_t sign = tn_component_named(w, "Sign");
    const tn_type *type = tn_component_type(w, sign)->members[0].type;
    assert_true(type->kind == TN_KIND_LINE && type->size == sizeof(tn_line));
    assert_string_equal(type->name, "line");
    tn_entity e = tn_spawn(w);
    tn_component_set(w, e, sign, NULL);
    tn_line line;
    tn_handle framed = tn_lookup(w, TN_FUNCTION, "framed");
    assert_ptr_equal(tn_describe(w, framed)->result, type);
    assert_int_equal(tn_function_call(w, framed, tn_component_get(w, e, sign), &line), TN_OK);
    assert_string_equal(text_of(w, line), "<Open>");
}

TEST(a_load_keeps_the_language_and_no_save_holds_it) {
    tn_buffer english;
    tn_buffer french;
    assert_int_equal(tn_save(w, &english), TN_OK);
    tn_language(w, "fr");
    assert_int_equal(tn_save(w, &french), TN_OK);
    assert_int_equal(english.size, french.size);
    assert_memory_equal(english.data, french.data, french.size);
    assert_int_equal(tn_load(w, english.data, english.size), TN_OK);
    assert_string_equal(text_of(w, named(w, "open")), "Ouvert");
    tn_buffer_free(w, &english);
    tn_buffer_free(w, &french);
}

TEST(a_load_keeps_a_value_of_an_enum) {
    tn_buffer saved;
    assert_int_equal(inn_describe(w, INN_Mood_wary, 2, &inn_Log_get(w)->last), TN_OK);
    assert_int_equal(tn_save(w, &saved), TN_OK);
    assert_int_equal(tn_load(w, saved.data, saved.size), TN_OK);
    assert_string_equal(text_of(w, inn_Log_get(w)->last), "wary at 2");
    tn_buffer_free(w, &saved);
}

static void each_allocation_of_print_may_fail(void **state) {
    (void)state;
    char who[1000] = {0};
    memset(who, 'a', sizeof who - 1);
    long refused = 0;
    for (tn_status status = TN_NO_MEMORY; status != TN_OK;) {
        Recorder recorder = {0};
        tn_config config = recording(&recorder);
        tn_world *w = inn_world_new(&config);
        tn_line line = bill(w, who, 2);
        recorder.refused_allocation = recorder.allocations + ++refused;
        status = inn_say(w, line);
        if (status == TN_OK) assert_non_null(strstr(recorder.printed, "aaa owes 2 coins."));
        if (status != TN_OK) assert_true(status == TN_NO_MEMORY && !recorder.printed[0]);
        tn_world_free(w);
        assert_int_equal(recorder.bytes, 0);
    }
    assert_true(refused > 1);
}

// This is the call that `text` makes in a test block.
static void each_allocation_of_text_may_fail(void **state) {
    (void)state;
    long refused = 0;
    for (tn_string text = 0; !text;) {
        Recorder recorder = {0};
        tn_config config = recording(&recorder);
        tn_world *w = inn_world_new(&config);
        tn_line line = bill(w, "Ada", 2);
        recorder.refused_allocation = recorder.allocations + ++refused;
        text = tn_test_text(w, &line, 0);
        if (text) assert_string_equal(tn_text(w, text), "Ada owes 2 coins.");
        if (!text) assert_int_equal(tn_update(w, 1), TN_NO_MEMORY);
        tn_world_free(w);
        assert_int_equal(recorder.bytes, 0);
    }
    assert_true(refused > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_buffer_cuts_a_character),
        cmocka_unit_test(making_and_formatting_allocate_nothing),
        cmocka_unit_test(languages_fall_back),
        cmocka_unit_test(mistakes_are_refused),
        cmocka_unit_test(a_line_with_placeholders_is_a_fault_in_another),
        cmocka_unit_test(by_name_and_by_reflection),
        cmocka_unit_test(a_load_keeps_the_language_and_no_save_holds_it),
        cmocka_unit_test(a_load_keeps_a_value_of_an_enum),
        cmocka_unit_test(each_allocation_of_print_may_fail),
        cmocka_unit_test(each_allocation_of_text_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
