#include "syntax/declaration_limits.h"

#include "base/limits.h"
#include "syntax/token.h"

typedef struct {
    Context *context;
    TokenKind previous, before_previous;
    TokenKind separator; // of the members in the brackets that are open or next; TOKEN_END if they hold none
    int depth;           // in brackets of any kind
    int array_depth;     // inside the outermost array that is open; or 0
    int rules, components, members, elements;
} Census;

// The keyword that `token` is the name of, or TOKEN_END. Most keywords are also good names, so their place decides.
// One that follows `override` or `extend` declares nothing new.
static TokenKind declared_by(const Census *census, Token token) {
    if (!token_is_name(token.kind)) return TOKEN_END;
    if (census->previous == TOKEN_FN) return TOKEN_FN;
    switch (census->before_previous) {
    case TOKEN_END:
    case TOKEN_SEMICOLON:
    case TOKEN_LEFT_BRACE:
    case TOKEN_RIGHT_BRACE:
    case TOKEN_RIGHT_PAREN: return census->previous;
    default: return TOKEN_END;
    }
}

// Brackets after these hold an index or a list of choices, which has no size.
static bool opens_array(const Census *census, TokenKind kind) {
    TokenKind previous = census->previous;
    return kind == TOKEN_LEFT_BRACKET && previous != TOKEN_IN && previous != TOKEN_PICK && !token_is_name(previous);
}

static void follow_structure(Census *census, TokenKind kind, TokenKind keyword) {
    if (kind == TOKEN_LEFT_BRACE || kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET) {
        census->depth++;
        if (!census->array_depth && opens_array(census, kind)) census->array_depth = census->depth;
        return;
    }
    if (kind == TOKEN_RIGHT_BRACE || kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET)
        census->depth -= census->depth > 0;
    if (census->depth < census->array_depth) census->array_depth = census->elements = 0;
    if (census->depth) return;
    census->members = 0;
    census->separator = TOKEN_END;
    if (keyword == TOKEN_FN || keyword == TOKEN_RULESET) census->separator = TOKEN_COMMA;
    if (keyword == TOKEN_STRUCT || keyword == TOKEN_COMPONENT || keyword == TOKEN_SINGLETON || keyword == TOKEN_EVENT)
        census->separator = TOKEN_SEMICOLON;
}

static void count(Census *census, Token token, TokenKind keyword) {
    Context *context = census->context;
    if (keyword == TOKEN_RULE && ++census->rules > MAX_RULES)
        report(context, CODE_LIMIT, token.span, "a program may have at most %d rules", MAX_RULES);
    if (keyword == TOKEN_COMPONENT && ++census->components > MAX_COMPONENTS)
        report(context, CODE_LIMIT, token.span, "a program may have at most %d components", MAX_COMPONENTS);
    if (census->depth == 1 && token.kind == census->separator && ++census->members > MAX_FIELDS)
        report(context, CODE_LIMIT, token.span, "a declaration may have at most %d %s", MAX_FIELDS,
               token.kind == TOKEN_COMMA ? "parameters" : "fields");
    if (token.kind == TOKEN_COMMA && census->array_depth && census->depth == census->array_depth &&
        ++census->elements > MAX_VALUE_BYTES)
        report(context, CODE_LIMIT, token.span, "this array is larger than the %d MiB that one value may be",
               MAX_VALUE_BYTES >> 20);
}

bool passes_census(Context *context, const Source *source) {
    if (source->size <= LARGE_SOURCE_BYTES) return true;
    context->has_large_source = true;
    int errors_before = context->error_count;
    Census census = {.context = context, .previous = TOKEN_END, .before_previous = TOKEN_END, .separator = TOKEN_END};
    Lexer lexer = {.source = source};
    for (Token token = next_code_token(&lexer); token.kind != TOKEN_END; token = next_code_token(&lexer)) {
        TokenKind keyword = declared_by(&census, token);
        count(&census, token, keyword);
        if (context->error_count > errors_before) return false;
        follow_structure(&census, token.kind, keyword);
        census.before_previous = census.previous;
        census.previous = token.kind;
    }
    return true;
}
