// Recovery from common mistakes: whole phrases that are right in other languages. Repairing one token of these would
// give a message that misleads.
#include "syntax/driver.h"

static bool accepts(const Driver *driver, TokenKind kind) { return grammar_accepts(driver->grammar, kind); }

bool is_at_double_colon(const Driver *driver) {
    Span span = driver->token.span;
    return driver->token.kind == TOKEN_COLON && span.source->text[span.end] == ':' && accepts(driver, TOKEN_DOT);
}

// `Color::red`
static bool repair_double_colon(Driver *driver) {
    if (!is_at_double_colon(driver)) return false;
    Span span = driver->token.span;
    span.end++;
    report(driver->builder.context, CODE_SYNTAX, span, "expected `.`, found `::`; write a dot, as in `Color.red`")
        ->replacement = ".";
    skip_token(driver);
    driver->token.kind = TOKEN_DOT;
    return true;
}

// `[0; 4]`
static const char *explain_repeated_element(const Driver *driver) {
    TokenKind kinds[3];
    peek_kinds(driver, kinds, COUNT_OF(kinds));
    if (kinds[0] != TOKEN_SEMICOLON || kinds[2] != TOKEN_RIGHT_BRACKET) return NULL;
    if (!accepts(driver, TOKEN_RIGHT_BRACKET) || !accepts(driver, TOKEN_COMMA)) return NULL;
    return "expected `,` or `]`, found `;`; an array lists every element, and `var a: [T; N];` makes one of defaults";
}

// `when x > 1 priority 2`
static const char *explain_late_option(const Driver *driver) {
    TokenKind kinds[2];
    peek_kinds(driver, kinds, COUNT_OF(kinds));
    TokenKind word = kinds[0];
    bool is_option = word == TOKEN_PRIORITY || word == TOKEN_ODDS || word == TOKEN_ONCE || word == TOKEN_COOLDOWN ||
                     word == TOKEN_FOR;
    if (!is_option || !accepts(driver, TOKEN_FAT_ARROW) || !accepts(driver, TOKEN_COMMA)) return NULL;
    // Before an operator, the word is a name that starts another criterion.
    if (token_class(kinds[1]) == CLASS_OPERATOR && kinds[1] != TOKEN_MINUS) return NULL;
    return arena_format(driver->builder.context->arena,
                        "`%s` is out of place: a rule's options come first, before `when` and `prefer`",
                        token_spelling(word));
}

bool recover_from_common_mistake(Driver *driver) {
    if (repair_double_colon(driver)) return true;
    const char *message = explain_repeated_element(driver);
    if (!message) message = explain_late_option(driver);
    if (!message) return false;
    if (!driver->quiet) report(driver->builder.context, CODE_SYNTAX, driver->token.span, "%s", message);
    abandon_item(driver);
    return true;
}
