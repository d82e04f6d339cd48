// The messages for a token that does not fit. What was expected comes from asking the grammar about every token.
#include <string.h>

#include "base/text.h"
#include "syntax/driver.h"
#include "syntax/token_errors.h"

static bool accepts(const Driver *driver, TokenKind kind) { return grammar_accepts(driver->grammar, kind); }

static const char *describe_kind(Arena *arena, TokenKind kind) {
    return token_class(kind) == CLASS_OTHER ? token_spelling(kind) : arena_format(arena, "`%s`", token_spelling(kind));
}

static const char *describe_token(Arena *arena, Token token) {
    if (token.kind == TOKEN_END || token.kind == TOKEN_STRING || token.kind == TOKEN_ERROR)
        return token_spelling(token.kind);
    return quote_span(arena, token.span);
}

// The kind of phrase that may start here, for messages in which that is clearer than a list of tokens.
static const char *expected_phrase(const Driver *driver) {
    if (accepts(driver, TOKEN_RETURN)) return "a statement or `}`";
    if (accepts(driver, TOKEN_FLOAT)) return "an expression";
    if (accepts(driver, TOKEN_NAME)) {
        if (driver->previous.kind == TOKEN_PICK) return "`shuffle`, `cycle` or `[`";
        if (driver->previous.kind == TOKEN_PER) return "a name, or names in parentheses";
        return accepts(driver, TOKEN_LEFT_BRACKET) && !accepts(driver, TOKEN_PLUS) ? "a type" : NULL;
    }
    return accepts(driver, TOKEN_COMPONENT) ? "a declaration" : NULL;
}

// Leaves out the many ways to make an expression longer, and the words that are only names here.
static bool is_worth_listing(const Driver *driver, TokenKind kind) {
    bool ends_expression = accepts(driver, TOKEN_AND) || accepts(driver, TOKEN_PLUS);
    switch (kind) {
    case TOKEN_END:
    case TOKEN_ERROR:
    case TOKEN_AT:
    case TOKEN_OVERRIDE:
    case TOKEN_RANGE_CLOSED: return false;
    case TOKEN_LEFT_PAREN:
    case TOKEN_LEFT_BRACKET:
    case TOKEN_AS:
    case TOKEN_IN:
    case TOKEN_HAS:
    case TOKEN_NAME: return !ends_expression;
    default: break;
    }
    switch (token_class(kind)) {
    case CLASS_TRIVIA:
    case CLASS_ERROR:
    case CLASS_OPERATOR: return false;
    case CLASS_CONTEXTUAL: return !accepts(driver, TOKEN_NAME);
    default: return true;
    }
}

static const char *expected_here(const Driver *driver) {
    const char *phrase = expected_phrase(driver);
    if (phrase) return phrase;
    Arena *arena = driver->builder.context->arena;
    StringList choices = {0};
    for (TokenKind kind = TOKEN_END; kind < TOKEN_COUNT; kind++)
        if (is_worth_listing(driver, kind) && accepts(driver, kind)) PUSH(arena, choices, describe_kind(arena, kind));
    Text text = {.arena = arena};
    for (int i = 0; i < choices.count; i++) {
        if (i > 0) text_add(&text, i + 1 < choices.count ? ", " : " or ");
        text_add(&text, choices.items[i]);
    }
    return text_string(&text);
}

// Advice for mistakes that come from other languages, and for rules that the list of tokens does not make plain.
static const char *advice(const Driver *driver) {
    TokenKind kind = driver->token.kind;
    if (kind == TOKEN_QUESTION && token_is_name(driver->previous.kind))
        return "; only a ruleset's parameter can be optional";
    if (kind == TOKEN_PICK && accepts(driver, TOKEN_FLOAT)) return "; a `pick` needs parentheses here";
    if (kind == TOKEN_PLUS && driver->previous.kind == TOKEN_PLUS) return "; to add one, write `+= 1`";
    if (accepts(driver, TOKEN_AND) && !driver->token.starts_line) {
        const char *text = span_text(driver->builder.context->arena, driver->token.span);
        if (strcmp(text, "and") == 0) return "; write `&&`";
        if (strcmp(text, "or") == 0) return "; write `||`";
        if (kind == TOKEN_LEFT_BRACE && driver->previous.kind == TOKEN_NAME)
            return "; values are built with parentheses, as in `Vec2(x: 1)`";
    }
    if (kind == TOKEN_CONST && driver->braces.count) return "; constants are declared at the top level";
    if (kind == TOKEN_FN && driver->braces.count) return "; functions are declared at the top level";
    if (token_class(kind) == CLASS_RESERVED && !driver->token.starts_line && accepts(driver, TOKEN_NAME) &&
        !accepts(driver, TOKEN_FLOAT))
        return ", which is a reserved word";
    return "";
}

static Span end_of_previous(const Driver *driver) {
    Span span = driver->previous.span;
    span.begin = span.end;
    return span;
}

static Diagnostic *report_expected(Driver *driver, Span span, const char *expected, const char *ending) {
    Context *context = driver->builder.context;
    return report(context, CODE_SYNTAX, span, "expected %s, found %s%s", expected,
                  describe_token(context->arena, driver->token), ending);
}

void report_unexpected(Driver *driver) {
    if (driver->quiet) return;
    Token token = driver->token;
    const char *expected = expected_here(driver);
    // When a line is left unfinished, the error goes at its end, and not on the good line after it.
    bool stops_short = (token.starts_line || token.kind == TOKEN_END) && !is_between_items(driver) &&
                       driver->previous.kind != TOKEN_COMMA;
    report_expected(driver, stops_short || token.kind == TOKEN_END ? end_of_previous(driver) : token.span, expected,
                    advice(driver));
}

void report_missing(Driver *driver, TokenKind kind) {
    if (driver->quiet) return;
    report_expected(driver, end_of_previous(driver), describe_kind(driver->builder.context->arena, kind), "");
}

void report_unclosed(Driver *driver) {
    if (driver->quiet) return;
    Diagnostic *diagnostic = report_expected(driver, end_of_previous(driver), "`}`", "");
    add_note(driver->builder.context, diagnostic, LAST(driver->braces).span, "this `{` is still open");
}

void report_misspelt(Driver *driver, TokenKind meant) {
    if (driver->quiet) return;
    const char *expected = describe_kind(driver->builder.context->arena, meant);
    report_expected(driver, driver->token.span, expected, "")->replacement = token_spelling(meant);
}
