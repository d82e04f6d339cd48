// The parser's error recovery. It first tries to repair one token, if the text then parses on. Otherwise it skips to a
// *landmark* (a brace, a `;`, or a word that starts an item) and makes up the tokens that finish the current phrase, so
// that the tree keeps it.
#include "base/spelling.h"
#include "syntax/driver.h"
#include "syntax/keywords.h"

enum { WINDOW = MAX_TRIED_TOKENS - 1 }; // how far ahead a repair is judged

static bool accepts(const Driver *driver, TokenKind kind) { return grammar_accepts(driver->grammar, kind); }

// How many tokens of the text parse, with `first` before them or in place of the first.
static int fit(const Driver *driver, TokenKind first, bool replaces) {
    TokenKind kinds[WINDOW + 1];
    peek_kinds(driver, kinds + 1, WINDOW);
    int start = replaces ? 1 : 0;
    kinds[start] = first;
    return grammar_try(driver->grammar, kinds + start, WINDOW + 1 - start) + start - 1;
}

// How many tokens must parse after a repair for it to be accepted: up to the end of the statement, if that is in the
// window.
static int fit_needed(const Driver *driver) {
    TokenKind kinds[WINDOW];
    peek_kinds(driver, kinds, WINDOW);
    for (int i = 0; i < WINDOW; i++)
        if (kinds[i] == TOKEN_SEMICOLON || kinds[i] == TOKEN_RIGHT_BRACE) return i + 1;
    return WINDOW;
}

// How many more braces the file opens than closes. That tells a forgotten brace from a phrase that is out of place.
static int unclosed_braces(Driver *driver) {
    if (driver->has_counted_braces) return driver->unclosed_braces;
    driver->has_counted_braces = true;
    Lexer lexer = {.source = driver->lexer.source};
    for (TokenKind kind = next_token(&lexer).kind; kind != TOKEN_END; kind = next_token(&lexer).kind)
        driver->unclosed_braces += (kind == TOKEN_LEFT_BRACE) - (kind == TOKEN_RIGHT_BRACE);
    return driver->unclosed_braces;
}

typedef enum { STARTS_NOTHING, STARTS_STATEMENT, STARTS_MEMBER, STARTS_DECLARATION } Start;

static Start start_of_word(TokenKind word) {
    DeclNodeKind kind;
    if (declaration_kind_of(word, &kind)) return STARTS_DECLARATION;
    switch (word) {
    case TOKEN_LET:
    case TOKEN_VAR:
    case TOKEN_IF:
    case TOKEN_WHILE:
    case TOKEN_RETURN:
    case TOKEN_BREAK:
    case TOKEN_CONTINUE:
    case TOKEN_CANCEL:
    case TOKEN_EXPECT: return STARTS_STATEMENT;
    case TOKEN_RULE:
    case TOKEN_CRITERION:
    case TOKEN_ON:
    case TOKEN_INIT:
    case TOKEN_LOAD:
    case TOKEN_UPDATE:
    case TOKEN_SHUTDOWN: return STARTS_MEMBER;
    case TOKEN_EXTERN:
    case TOKEN_EXPORT:
    case TOKEN_EXTEND:
    case TOKEN_OVERRIDE:
    case TOKEN_AT: return STARTS_DECLARATION;
    default: return STARTS_NOTHING;
    }
}

// What kind of item the token starts, if that is certain. Most of these words are also names, so the next token must
// agree.
static Start start_here(const Driver *driver) {
    TokenKind before = driver->previous.kind;
    if (!driver->token.starts_line && before != TOKEN_SEMICOLON && before != TOKEN_RIGHT_BRACE) return STARTS_NOTHING;
    Start start = start_of_word(driver->token.kind);
    if (start == STARTS_NOTHING || start == STARTS_STATEMENT) return start;
    Lexer lexer = driver->lexer;
    Token next = next_code_token(&lexer);
    bool agrees = token_is_name(next.kind) || next.kind == TOKEN_STRING || next.kind == TOKEN_FN ||
                  next.kind == TOKEN_CONST || (next.kind == TOKEN_LEFT_BRACE && start == STARTS_MEMBER);
    return agrees && !next.starts_line ? start : STARTS_NOTHING;
}

static bool two_tokens_fit(const Driver *driver) {
    TokenKind kinds[2];
    peek_kinds(driver, kinds, 2);
    return grammar_try(driver->grammar, kinds, 2) == 2;
}

// The keyword that this name is a misspelling of, if the text then parses on; or TOKEN_END.
static TokenKind word_meant(Driver *driver) {
    if (!token_is_name(driver->token.kind)) return TOKEN_END;
    Nearest nearest = {.wanted = build_name(&driver->builder, driver->token.span).text};
    TokenKind meant = TOKEN_END;
    for (TokenKind word = TOKEN_END; word < TOKEN_COUNT; word++) {
        if (token_class(word) < CLASS_RESERVED || !accepts(driver, word)) continue;
        nearest_consider(&nearest, token_spelling(word));
        if (nearest.best == token_spelling(word)) meant = word;
    }
    return meant != TOKEN_END && fit(driver, meant, true) >= 3 ? meant : TOKEN_END;
}

// The `retrun` of `retrun x;` would pass for a name, and only the `x` be refused.
static bool starts_with_misspelt_word(Driver *driver) {
    if (!is_between_items(driver) || two_tokens_fit(driver)) return false;
    Lexer lexer = driver->lexer;
    return !next_code_token(&lexer).starts_line && word_meant(driver) != TOKEN_END;
}

bool needs_recovery(Driver *driver) {
    TokenKind kind = driver->token.kind;
    if (driver->is_used_as_name[kind] && fit(driver, TOKEN_NAME, true) > fit(driver, kind, true))
        driver->token.kind = TOKEN_NAME;
    if (!accepts(driver, driver->token.kind) || is_at_double_colon(driver)) return true;
    if (kind == TOKEN_NAME) return starts_with_misspelt_word(driver);
    // The `rule` of `rule x` would pass for a name in the unfinished phrase before it.
    return token_class(kind) == CLASS_CONTEXTUAL && accepts(driver, TOKEN_NAME) &&
           start_here(driver) != STARTS_NOTHING && !two_tokens_fit(driver);
}

static bool accepts_before_expression(const Driver *driver, TokenKind kind) {
    const TokenKind kinds[] = {kind, TOKEN_ERROR};
    return grammar_try(driver->grammar, kinds, 2) == 2;
}

// Supplies a token that brings the phrase nearer its end, if there is one.
static bool supply_filler(Driver *driver) {
    static const TokenKind fillers[] = {TOKEN_RIGHT_PAREN, TOKEN_RIGHT_BRACKET, TOKEN_SEMICOLON, TOKEN_ERROR,
                                        TOKEN_LEFT_BRACE,  TOKEN_COLON,         TOKEN_ASSIGN,    TOKEN_LEFT_PAREN};
    for (int i = 0; i < COUNT_OF(fillers); i++) {
        TokenKind kind = fillers[i];
        if (kind == TOKEN_COLON ? !accepts_before_expression(driver, kind) : !accepts(driver, kind)) continue;
        supply_token(driver, kind);
        if (kind == TOKEN_LEFT_BRACE) supply_token(driver, TOKEN_RIGHT_BRACE);
        return true;
    }
    return false;
}

// Finishes the item in hand, dropping what cannot be finished. With `wants_body`, stops where a `{` would go on with
// it, and gives whether it did.
static bool finish_item(Driver *driver, bool wants_body) {
    bool has_supplied = false;
    bool has_given_up = false;
    while (!is_between_items(driver)) {
        if (wants_body && accepts(driver, TOKEN_LEFT_BRACE)) return true;
        if (!has_given_up && supply_filler(driver)) {
            has_supplied = true;
        } else {
            has_given_up = has_supplied;
            retract(driver);
        }
    }
    return false;
}

void skip_braces(Driver *driver) {
    int depth = 0;
    do {
        depth += (driver->token.kind == TOKEN_LEFT_BRACE) - (driver->token.kind == TOKEN_RIGHT_BRACE);
        skip_token(driver);
    } while (depth > 0 && driver->token.kind != TOKEN_END);
}

// The `;` of `[T; N]` ends nothing.
static bool is_in_array_type(const Driver *driver) {
    TokenKind kinds[5];
    peek_kinds(driver, kinds, COUNT_OF(kinds));
    for (int i = 1; i < COUNT_OF(kinds) && kinds[i] != TOKEN_SEMICOLON && kinds[i] != TOKEN_LEFT_BRACKET; i++)
        if (kinds[i] == TOKEN_RIGHT_BRACKET) return true;
    return false;
}

static bool is_landmark(const Driver *driver) {
    switch (driver->token.kind) {
    case TOKEN_END:
    case TOKEN_LEFT_BRACE:
    case TOKEN_RIGHT_BRACE: return true;
    case TOKEN_SEMICOLON: return !is_in_array_type(driver);
    default: return start_here(driver) != STARTS_NOTHING;
    }
}

static void skip_to_declaration(Driver *driver) {
    while (driver->token.kind != TOKEN_END && start_here(driver) != STARTS_DECLARATION) {
        if (driver->token.kind == TOKEN_LEFT_BRACE)
            skip_braces(driver);
        else
            skip_token(driver);
    }
}

static void resynchronise(Driver *driver, Token culprit) {
    for (;;) {
        while (!is_landmark(driver)) skip_token(driver);
        bool at_brace = driver->token.kind == TOKEN_LEFT_BRACE;
        if (finish_item(driver, at_brace)) break;
        if (!driver->braces.count) {
            skip_to_declaration(driver);
            break;
        }
        if (at_brace) skip_braces(driver);
        if (driver->token.kind == TOKEN_SEMICOLON)
            skip_token(driver);
        else if (at_brace && (driver->token.kind == TOKEN_ELSE || !driver->token.starts_line))
            continue;
        break;
    }
    // An error on a new line is reported, since it is probably a separate mistake.
    Token token = driver->token;
    bool is_fresh = token.span.begin != culprit.span.begin && token.kind != TOKEN_END &&
                    (token.starts_line || start_here(driver) != STARTS_NOTHING);
    driver->quiet = is_fresh ? 0 : 1;
}

void abandon_item(Driver *driver) {
    mark_damage(&driver->builder, driver->previous.span.end);
    // Operators nested so deep that they fill the parser's stack are dropped whole: finishing them would repeat the
    // error.
    bool is_full = grammar_is_full(driver->grammar);
    while (is_full ? !is_between_items(driver) : driver->brackets > 0) retract(driver);
    resynchronise(driver, driver->token);
}

static bool repair_reserved_word(Driver *driver) {
    Token *token = &driver->token;
    if (token_class(token->kind) != CLASS_RESERVED) return false;
    int fitted = fit(driver, TOKEN_NAME, true);
    bool could_start_item = token->starts_line && start_of_word(token->kind) != STARTS_NOTHING;
    if (fitted < 2 || (could_start_item && !is_between_items(driver) && driver->previous.kind != TOKEN_COMMA &&
                       driver->previous.kind != TOKEN_LEFT_PAREN))
        return false;
    // Where a value belongs, the word is more often out of place than meant as a name.
    if (accepts(driver, TOKEN_FLOAT) && (fitted < fit_needed(driver) || fitted < 3)) return false;
    report(driver->builder.context, CODE_SYNTAX, token->span, "`%s` is a reserved word, and cannot be used as a name",
           token_spelling(token->kind));
    driver->is_used_as_name[token->kind] = true;
    token->kind = TOKEN_NAME;
    return true;
}

static bool repair_misspelt_word(Driver *driver) {
    TokenKind meant = word_meant(driver);
    if (meant == TOKEN_END) return false;
    report_misspelt(driver, meant);
    driver->token.kind = meant;
    return true;
}

// Supplies a `;` that was forgotten at the end of a line or a block. No text has to be skipped.
static bool repair_line_end(Driver *driver) {
    TokenKind kind = driver->token.kind;
    bool closes = kind == TOKEN_RIGHT_BRACE || kind == TOKEN_END;
    if (!closes && !driver->token.starts_line) return false;
    if (fit(driver, TOKEN_SEMICOLON, false) < (closes ? 1 : 2)) return false;
    if (accepts(driver, TOKEN_LEFT_BRACE) && unclosed_braces(driver) < 0) return false;
    report_missing(driver, TOKEN_SEMICOLON);
    supply_token(driver, TOKEN_SEMICOLON);
    return true;
}

static bool repair_by_insertion(Driver *driver) {
    static const TokenKind marks[] = {TOKEN_LEFT_BRACE,    TOKEN_SEMICOLON, TOKEN_COMMA,      TOKEN_RIGHT_PAREN,
                                      TOKEN_RIGHT_BRACKET, TOKEN_COLON,     TOKEN_LEFT_PAREN, TOKEN_FAT_ARROW};
    TokenKind best = TOKEN_END;
    int best_fit = fit_needed(driver) - 1;
    for (int i = 0; i < COUNT_OF(marks); i++) {
        int fitted = fit(driver, marks[i], false);
        if (fitted <= best_fit) continue;
        if (marks[i] == TOKEN_LEFT_BRACE && (is_between_items(driver) || unclosed_braces(driver) >= 0)) continue;
        best = marks[i];
        best_fit = fitted;
    }
    if (best == TOKEN_END) return false;
    driver->unclosed_braces += best == TOKEN_LEFT_BRACE;
    report_missing(driver, best);
    supply_token(driver, best);
    return true;
}

static bool repair_by_replacement(Driver *driver) {
    static const TokenKind mix_ups[][2] = {{TOKEN_COMMA, TOKEN_SEMICOLON}, {TOKEN_SEMICOLON, TOKEN_COMMA},
                                           {TOKEN_ASSIGN, TOKEN_COLON},    {TOKEN_ASSIGN, TOKEN_EQUAL},
                                           {TOKEN_ARROW, TOKEN_FAT_ARROW}, {TOKEN_COLON, TOKEN_ARROW}};
    int needed = driver->token.kind == TOKEN_SEMICOLON ? 2 : 4; // these mix-ups need less proof
    for (int i = 0; i < COUNT_OF(mix_ups); i++) {
        if (driver->token.kind != mix_ups[i][0] || fit(driver, mix_ups[i][1], true) < needed) continue;
        report_misspelt(driver, mix_ups[i][1]);
        driver->token.kind = mix_ups[i][1];
        return true;
    }
    return false;
}

// How many braces must close before the token and the next one fit; 0 if that does not help.
static int braces_to_close(Driver *driver) {
    if (driver->token.kind == TOKEN_END) return driver->braces.count;
    Start start = start_here(driver);
    if (start == STARTS_NOTHING && driver->token.kind != TOKEN_WHEN) return 0;
    TokenKind kinds[MAX_TRIED_TOKENS];
    for (int count = 1; count <= unclosed_braces(driver) && count + 2 <= MAX_TRIED_TOKENS; count++) {
        kinds[count - 1] = TOKEN_RIGHT_BRACE;
        peek_kinds(driver, kinds + count, 2);
        if (grammar_try(driver->grammar, kinds, count + 2) == count + 2) return count;
    }
    return 0;
}

static bool repair_unclosed_braces(Driver *driver) {
    int count = is_between_items(driver) ? braces_to_close(driver) : 0;
    if (!count) return false;
    report_unclosed(driver);
    for (int i = 0; i < count; i++) supply_token(driver, TOKEN_RIGHT_BRACE);
    driver->unclosed_braces -= count;
    return true;
}

void recover(Driver *driver) {
    if (recover_from_common_mistake(driver) || repair_reserved_word(driver)) return;
    if (repair_line_end(driver)) {
        if (driver->token.kind == TOKEN_END) driver->quiet = 1;
        return;
    }
    bool is_between = is_between_items(driver);
    if (driver->braces.count || !is_between) mark_damage(&driver->builder, driver->previous.span.end);
    if (repair_unclosed_braces(driver) || repair_misspelt_word(driver) || repair_by_insertion(driver) ||
        repair_by_replacement(driver))
        return;
    Token culprit = driver->token;
    report_unexpected(driver);
    if (driver->token.kind == TOKEN_RIGHT_BRACE && !driver->braces.count && driver->has_counted_braces)
        driver->unclosed_braces++;
    // With no phrase to finish, only skipping makes progress.
    if (is_between && driver->token.kind != TOKEN_LEFT_BRACE && driver->token.kind != TOKEN_SEMICOLON)
        skip_token(driver);
    resynchronise(driver, culprit);
}
