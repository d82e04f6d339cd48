// Recovery from common mistakes: whole phrases that are right in other languages. Repairing one token of these would
// give a message that misleads.
#include <ctype.h>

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
                     word == TOKEN_FOR || word == TOKEN_UTILITY || word == TOKEN_TITLE;
    if (!is_option || !accepts(driver, TOKEN_FAT_ARROW) || !accepts(driver, TOKEN_COMMA)) return NULL;
    // Before an operator, the word is a name that starts another criterion.
    if (token_class(kinds[1]) == CLASS_OPERATOR && kinds[1] != TOKEN_MINUS) return NULL;
    return arena_format(driver->builder.context->arena,
                        "`%s` is out of place: a rule's options come first, before `when` and `prefer`",
                        token_spelling(word));
}

// The word that ends where the token begins, if `before` comes just before it. Otherwise the span is empty.
static Span word_after(const Driver *driver, char before) {
    Span word = driver->token.span;
    const char *text = word.source->text;
    word.end = word.begin;
    while (word.begin && (isalnum((unsigned char)text[word.begin - 1]) || text[word.begin - 1] == '_')) word.begin--;
    if (!word.begin || text[word.begin - 1] != before) word.begin = word.end;
    return word;
}

// `items.push(x)`
static const char *explain_method_call(const Driver *driver) {
    if (driver->token.kind != TOKEN_LEFT_PAREN || !accepts(driver, TOKEN_DOT)) return NULL;
    Span word = word_after(driver, '.');
    if (word.begin == word.end || word.begin < 2) return NULL;
    char last = word.source->text[word.begin - 2]; // of the receiver, which `.red(` lacks
    if (!isalnum((unsigned char)last) && last != '_' && last != ']' && last != ')') return NULL;
    return "there are no methods; pass the value to a function, as in `push(list, x)` or `len(list)`";
}

// `items: [Item];`
static const char *explain_unsized_type(const Driver *driver) {
    if (driver->token.kind != TOKEN_RIGHT_BRACKET || !accepts(driver, TOKEN_SEMICOLON)) return NULL;
    Span word = word_after(driver, '[');
    int size = (int)(word.end - word.begin);
    const char *name = word.source->text + word.begin;
    if (!size) return NULL;
    return arena_format(driver->builder.context->arena,
                        "this type needs a size: `[%.*s; ..8]` is a list of up to 8, and `[%.*s; 8]` an array of 8",
                        size, name, size, name);
}

bool recover_from_common_mistake(Driver *driver) {
    if (repair_double_colon(driver)) return true;
    const char *message = explain_repeated_element(driver);
    if (!message) message = explain_late_option(driver);
    if (!message) message = explain_method_call(driver);
    if (!message) message = explain_unsized_type(driver);
    if (!message) return false;
    if (!driver->quiet) report(driver->builder.context, CODE_SYNTAX, driver->token.span, "%s", message);
    abandon_item(driver);
    return true;
}
