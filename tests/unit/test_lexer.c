#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "syntax/literal.h"
#include "syntax/parse.h"
#include "syntax/token.h"

static Arena arena;
static Context context;

static int start(void **state) {
    (void)state;
    arena_free(&arena);
    context = (Context){.arena = &arena};
    return 0;
}

static Lexer lexer_of(const char *text) { return (Lexer){.source = source_new(&arena, "a.tenet", text, strlen(text))}; }

static Token only_token(const char *text) {
    Lexer lexer = lexer_of(text);
    Token token = next_token(&lexer);
    assert_string_equal(span_text(&arena, token.span), text);
    assert_int_equal(next_token(&lexer).kind, TOKEN_END);
    return token;
}

static const char *pieces(const char *text) {
    Lexer lexer = lexer_of(text);
    Text joined = {.arena = &arena};
    for (Token token = next_token(&lexer); token.kind != TOKEN_END; token = next_token(&lexer))
        text_format(&joined, "%s%s", token.starts_line ? "^" : "|", span_text(&arena, token.span));
    return text_string(&joined);
}

static void expect_one_error(const char *bytes, size_t size, uint32_t offset, const char *part) {
    context = (Context){.arena = &arena};
    assert_true(parse_file(&context, source_new(&arena, "a.tenet", bytes, size))->has_errors);
    assert_int_equal(context.diagnostics.count, 1);
    assert_int_equal(LAST(context.diagnostics)->span.begin, offset);
    assert_non_null(strstr(LAST(context.diagnostics)->message, part));
}
#define EXPECT_ONE_ERROR(bytes, offset, part) expect_one_error(bytes, sizeof(bytes) - 1, offset, part)

static void the_lexer_agrees_with_the_token_table(void **state) {
    (void)state;
    for (TokenKind kind = TOKEN_END; kind < TOKEN_COUNT; kind++) {
        if (token_class(kind) >= CLASS_PUNCTUATION) assert_int_equal(only_token(token_spelling(kind)).kind, kind);
        if (token_class(kind) >= CLASS_RESERVED)
            assert_int_equal(only_token(arena_format(&arena, "%s_", token_spelling(kind))).kind, TOKEN_NAME);
    }
}

static void ranges_are_not_floats(void **state) {
    (void)state;
    assert_string_equal(pieces("1..5 0..=9 0.5..1e-3 0xF..n"), "^1|..|5|0|..=|9|0.5|..|1e-3|0xF|..|n");
}

static void comments_are_tokens(void **state) {
    (void)state;
    assert_string_equal(pieces("a // b\r\n/* c\n*/ \"//\"\n\t/// d"), "^a|// b^/* c\n*/|\"//\"^/// d");
    assert_int_equal(only_token("///").kind, TOKEN_DOC_COMMENT);
    assert_int_equal(only_token("//// a ruler").kind, TOKEN_COMMENT);
    assert_int_equal(only_token("/***/").kind, TOKEN_COMMENT);
    assert_int_equal(only_token("/*/").kind, TOKEN_OPEN_COMMENT);
}

static void literals_have_their_values(void **state) {
    (void)state;
    uint64_t value = 0;
    assert_true(integer_value(only_token("0b1_01").span, &value) && value == 5);
    assert_true(integer_value(only_token("0xf_F").span, &value) && value == 255);
    assert_true(integer_value(only_token("010").span, &value) && value == 10);
    assert_true(integer_value(only_token("18_446_744_073_709_551_615").span, &value) && value == UINT64_MAX);
    assert_false(integer_value(only_token("18446744073709551616").span, &value));
    assert_false(integer_value(only_token("0x1_0000_0000_0000_0000").span, &value));
    assert_string_equal(float_digits(&context, only_token("1_0.2_5E+3").span), "10.25E+3");
    Span string = only_token("\"\\n\\t\\r\\\"\\\\ \\u{41}\\u{e9}\\u{20AC}\\u{1F600}\xC3\xA9\"").span;
    assert_ptr_equal(string_value(&context, string),
                     intern(&context, "\n\t\r\"\\ A\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\xC3\xA9"));
}

static void bad_bytes_are_named(void **state) {
    (void)state;
    EXPECT_ONE_ERROR("const X = \"\xE9t\xE9\";", 11, "invalid UTF-8");
    EXPECT_ONE_ERROR("const X = \"\xC0\x80\";", 11, "invalid UTF-8");
    EXPECT_ONE_ERROR("const X = \"\xED\xA0\x80\";", 11, "invalid UTF-8");
    EXPECT_ONE_ERROR("const X = \"\xF4\x90\x80\x80\";", 11, "invalid UTF-8");
    EXPECT_ONE_ERROR("// \xE2\x82", 3, "invalid UTF-8");
    EXPECT_ONE_ERROR("const X\xFFY = 1;", 7, "invalid UTF-8");
    EXPECT_ONE_ERROR("\xFF\xFEm\0o\0", 0, "UTF-16");
    EXPECT_ONE_ERROR("\0m\0o\0d", 0, "UTF-16");
    EXPECT_ONE_ERROR("TENETPAK\1\0\xFF#", 0, "is a pack");
    EXPECT_ONE_ERROR("const X = 1;\0\0", 12, "NUL");
    EXPECT_ONE_ERROR("const X = \"a\0\";", 12, "NUL");
    EXPECT_ONE_ERROR("const\xC2\xA0X\xC2\xA0= 1;", 5, "no-break space");
    EXPECT_ONE_ERROR("const X\xE2\x80\x8B = 1;", 7, "invisible character U+200B");
    EXPECT_ONE_ERROR("const X = \"hi\xE2\x80\x9D;", 10, "curly quote");
    EXPECT_ONE_ERROR("const X = \"hi\\", 10, "unterminated string");
    EXPECT_ONE_ERROR("fn f() { /* }", 9, "unterminated comment");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_lexer_agrees_with_the_token_table, start),
        cmocka_unit_test_setup(ranges_are_not_floats, start),
        cmocka_unit_test_setup(comments_are_tokens, start),
        cmocka_unit_test_setup(literals_have_their_values, start),
        cmocka_unit_test_setup(bad_bytes_are_named, start),
    };
    return cmocka_run_group_tests(tests, NULL, start);
}
