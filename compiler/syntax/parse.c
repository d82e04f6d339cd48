#include "syntax/parse.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "syntax/declaration_limits.h"
#include "syntax/driver.h"
#include "syntax/token_errors.h"

// What the grammar gets for a token; TOKEN_COMMENT if nothing.
static TokenKind grammar_kind(TokenKind kind) {
    switch (kind) {
    case TOKEN_BAD_NAME: return TOKEN_NAME;
    case TOKEN_BAD_NUMBER:
    case TOKEN_BAD_QUOTES:
    case TOKEN_OPEN_STRING: return TOKEN_ERROR;
    case TOKEN_DOC_COMMENT:
    case TOKEN_OPEN_COMMENT:
    case TOKEN_STRAY: return TOKEN_COMMENT;
    default: return kind;
    }
}

// A bad name is reported once however often it is used, and stray characters once a line.
static bool repeats_an_error(Driver *driver, Token token) {
    if (token.kind == TOKEN_BAD_NAME) {
        const char *name = build_name(&driver->builder, token.span).text;
        if (!map_add(driver->builder.context->arena, &driver->bad_names, name)) return true;
    } else if (token.kind == TOKEN_STRAY) {
        int line = source_line_at(token.span.source, token.span.begin);
        if (line == driver->stray_line) return true;
        driver->stray_line = line;
    }
    return false;
}

static void check_token(Driver *driver, Token token) {
    if (!repeats_an_error(driver, token)) report_token_errors(driver->builder.context, token);
    if (token_class(token.kind) != CLASS_ERROR || token.kind == TOKEN_BAD_NAME) return;
    mark_damage(&driver->builder, token.span.end);
    // A bad token may have swallowed or replaced what the grammar needs next, so the next error is not reported.
    driver->quiet = grammar_kind(token.kind) == TOKEN_ERROR ? 2 : 1;
}

static void add_doc_line(Text *doc, Span comment) {
    const char *text = comment.source->text;
    uint32_t begin = comment.begin + 3;
    if (begin < comment.end && text[begin] == ' ') begin++;
    if (doc->bytes) text_add_char(doc, '\n');
    text_add_bytes(doc, text + begin, comment.end - begin);
}

static void note_trailing_doc(Driver *driver, Span comment, Token next) {
    Span previous = driver->token.span;
    if (previous.end == 0 || (driver->braces.count && LAST(driver->braces).holds_statements)) return;
    bool may_be_documented = (next.kind == TOKEN_STRING && driver->token.kind != TOKEN_COMMA) ||
                             next.kind == TOKEN_AT || next.kind == TOKEN_NAME ||
                             token_class(next.kind) >= CLASS_RESERVED;
    PUSH(driver->builder.context->arena, driver->builder.file->trailing_docs,
         (TrailingDoc){comment, previous, may_be_documented ? next.span : (Span){0}});
}

void skip_token(Driver *driver) {
    Arena *arena = driver->builder.context->arena;
    Text doc = {.arena = arena};
    bool starts_line = false;
    Span trailing_doc = {0};
    Token token;
    do {
        token = next_token(&driver->lexer);
        starts_line |= token.starts_line;
        check_token(driver, token);
        if (token.kind == TOKEN_DOC_COMMENT) add_doc_line(&doc, token.span);
        if (token.kind == TOKEN_DOC_COMMENT && !starts_line) trailing_doc = token.span;
    } while (grammar_kind(token.kind) == TOKEN_COMMENT);
    if (trailing_doc.source) note_trailing_doc(driver, trailing_doc, token);
    const char *text = doc.bytes;
    // In `"a", /// note`, it is surely not about the next string, whose translator it would mislead.
    if (text && trailing_doc.source && token.kind == TOKEN_STRING && driver->token.kind == TOKEN_COMMA)
        text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL;
    if (text) map_put_number(arena, &driver->builder.docs, token.span.begin, text);
    driver->previous = driver->token;
    driver->token = (Token){token.span, grammar_kind(token.kind), starts_line};
}

void peek_kinds(const Driver *driver, TokenKind *kinds, int count) {
    Lexer lexer = driver->lexer;
    kinds[0] = driver->token.kind;
    for (int i = 1; i < count;) {
        kinds[i] = grammar_kind(next_token(&lexer).kind);
        if (kinds[i] != TOKEN_COMMENT) i++;
    }
}

bool is_between_items(const Driver *driver) {
    return grammar_accepts(driver->grammar, driver->braces.count ? TOKEN_RIGHT_BRACE : TOKEN_END);
}

static int bracket_change(TokenKind kind) {
    if (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET) return 1;
    return kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET ? -1 : 0;
}

static OpenBrace describe_brace(const Driver *driver, Span span) {
    const TokenKind statement[] = {TOKEN_LEFT_BRACE, TOKEN_RETURN};
    OpenBrace brace = {span, grammar_try(driver->grammar, statement, 2) == 2, 0};
    if (driver->braces.count && LAST(driver->braces).holds_statements == brace.holds_statements)
        brace.depth = LAST(driver->braces).depth + 1;
    return brace;
}

static void push(Driver *driver, Token token) {
    if (token.kind == TOKEN_LEFT_BRACE) {
        OpenBrace brace = describe_brace(driver, token.span);
        PUSH(driver->builder.context->arena, driver->braces, brace);
    }
    if (token.kind == TOKEN_RIGHT_BRACE && --driver->braces.count == 0) driver->reported_nesting = false;
    driver->brackets += bracket_change(token.kind);
    grammar_push(driver->grammar, token);
}

// Gives the grammar `token`, and moves past it.
static void take_token(Driver *driver) {
    push(driver, driver->token);
    if (driver->quiet) driver->quiet--;
    skip_token(driver);
}

void supply_token(Driver *driver, TokenKind kind) {
    Span end = driver->previous.span;
    end.begin = end.end;
    push(driver, (Token){.span = end, .kind = kind});
}

void retract(Driver *driver) { driver->brackets -= bracket_change(grammar_pop(driver->grammar)); }

// Brackets, blocks and groups are each counted on their own, and a body's braces are not a level.
static bool refuse_nesting(Driver *driver) {
    Token token = driver->token;
    if (token.kind == TOKEN_LEFT_BRACE) {
        OpenBrace brace = describe_brace(driver, token.span);
        if (brace.depth <= MAX_NESTING) return false;
        if (!driver->reported_nesting)
            report(driver->builder.context, CODE_LIMIT, token.span, "%s are nested more than %d deep",
                   brace.holds_statements ? "blocks" : "groups", MAX_NESTING);
        driver->reported_nesting = true;
        mark_damage(&driver->builder, token.span.end);
        skip_braces(driver);
        supply_token(driver, TOKEN_LEFT_BRACE);
        supply_token(driver, TOKEN_RIGHT_BRACE);
        return true;
    }
    bool is_full = grammar_is_full(driver->grammar);
    if (!is_full && driver->brackets + bracket_change(token.kind) <= MAX_NESTING) return false;
    report(driver->builder.context, CODE_LIMIT, token.span, "%s nested more than %d deep",
           is_full ? "this expression is" : "brackets are", MAX_NESTING);
    abandon_item(driver);
    return true;
}

static int compare_offsets(const void *left, const void *right) {
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static void mark_broken_declarations(Builder *builder) {
    if (!builder->damage.count) return;
    SORT(builder->damage, compare_offsets);
    int next = 0;
    FOR_EACH(DeclNode *, declaration, builder->file->declarations) {
        Span span = (*declaration)->span;
        for (; next < builder->damage.count && builder->damage.items[next] <= span.end; next++)
            if (builder->damage.items[next] > span.begin) (*declaration)->is_broken = true;
    }
}

static void start(Driver *driver, Context *context, FileNode *file) {
    *driver = (Driver){
        .builder = {.context = context, .file = file}, .lexer.source = file->source, .token.span.source = file->source};
    driver->grammar = grammar_start(&driver->builder);
    skip_token(driver);
}

// Stops before the first token that starts at or after `stop`, or at the end.
static void parse_until(Driver *driver, uint32_t stop) {
    while (driver->token.span.begin < stop) {
        if (needs_recovery(driver))
            recover(driver);
        else if (driver->token.kind == TOKEN_END)
            break;
        else if (!refuse_nesting(driver))
            take_token(driver);
    }
}

static void parse_tokens(Context *context, FileNode *file) {
    Driver driver;
    start(&driver, context, file);
    parse_until(&driver, UINT32_MAX);
    grammar_push(driver.grammar, driver.token);
    mark_broken_declarations(&driver.builder);
}

// Where any name fits, a contextual word is a keyword only if a name could follow it.
static bool fits_as_keyword(const Grammar *grammar, TokenKind word) {
    if (token_class(word) == CLASS_RESERVED || !grammar_accepts(grammar, TOKEN_NAME))
        return grammar_accepts(grammar, word);
    const TokenKind two_names[] = {TOKEN_NAME, TOKEN_NAME};
    const TokenKind word_and_name[] = {word, TOKEN_NAME};
    return grammar_try(grammar, word_and_name, 2) > grammar_try(grammar, two_names, 2);
}

StringList keywords_at(Context *context, const Source *source, uint32_t offset) {
    StringList words = {0};
    if (!within_declaration_limits(context, source)) return words;
    FileNode file = {.source = source};
    Driver driver;
    start(&driver, context, &file);
    parse_until(&driver, offset);
    for (TokenKind word = TOKEN_END; driver.token.span.begin == offset && word < TOKEN_COUNT; word++)
        if (token_class(word) >= CLASS_RESERVED && fits_as_keyword(driver.grammar, word))
            PUSH(context->arena, words, token_spelling(word));
    return words;
}

FileNode *parse_file(Context *context, const Source *source) {
    FileNode *file = NEW(context->arena, FileNode);
    file->source = source;
    int errors_before = context->error_count;
    if (!report_foreign_format(context, source) && within_declaration_limits(context, source))
        parse_tokens(context, file);
    file->has_errors = context->error_count > errors_before;
    return file;
}
