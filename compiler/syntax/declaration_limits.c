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
} Counter;

// The keyword that `token` is the name of, or TOKEN_END. Most keywords are also good names, so their place decides.
// One that follows `override` or `extend` declares nothing new.
static TokenKind declared_by(const Counter *counter, Token token) {
    if (!token_is_name(token.kind)) return TOKEN_END;
    if (counter->previous == TOKEN_FN) return TOKEN_FN;
    switch (counter->before_previous) {
    case TOKEN_END:
    case TOKEN_SEMICOLON:
    case TOKEN_LEFT_BRACE:
    case TOKEN_RIGHT_BRACE:
    case TOKEN_RIGHT_PAREN: return counter->previous;
    default: return TOKEN_END;
    }
}

// Brackets after these hold an index or a list of choices, which has no size.
static bool opens_array(const Counter *counter, TokenKind kind) {
    TokenKind previous = counter->previous;
    return kind == TOKEN_LEFT_BRACKET && previous != TOKEN_IN && previous != TOKEN_PICK && !token_is_name(previous);
}

static void follow_structure(Counter *counter, TokenKind kind, TokenKind keyword) {
    if (kind == TOKEN_LEFT_BRACE || kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET) {
        counter->depth++;
        if (!counter->array_depth && opens_array(counter, kind)) counter->array_depth = counter->depth;
        return;
    }
    if (kind == TOKEN_RIGHT_BRACE || kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET)
        counter->depth -= counter->depth > 0;
    if (counter->depth < counter->array_depth) counter->array_depth = counter->elements = 0;
    if (counter->depth) return;
    counter->members = 0;
    counter->separator = TOKEN_END;
    if (keyword == TOKEN_FN || keyword == TOKEN_RULESET) counter->separator = TOKEN_COMMA;
    if (keyword == TOKEN_STRUCT || keyword == TOKEN_COMPONENT || keyword == TOKEN_SINGLETON || keyword == TOKEN_EVENT ||
        keyword == TOKEN_RELATION)
        counter->separator = TOKEN_SEMICOLON;
}

static void count(Counter *counter, Token token, TokenKind keyword) {
    Context *context = counter->context;
    if (keyword == TOKEN_RULE && ++counter->rules > MAX_RULES)
        report(context, CODE_LIMIT, token.span, "a program may have at most %d rules", MAX_RULES);
    if (keyword == TOKEN_COMPONENT && ++counter->components > MAX_COMPONENTS)
        report(context, CODE_LIMIT, token.span, "a program may have at most %d components", MAX_COMPONENTS);
    if (counter->depth == 1 && token.kind == counter->separator && ++counter->members > MAX_FIELDS)
        report(context, CODE_LIMIT, token.span, "a declaration may have at most %d %s", MAX_FIELDS,
               token.kind == TOKEN_COMMA ? "parameters" : "fields");
    if (token.kind == TOKEN_COMMA && counter->array_depth && counter->depth == counter->array_depth &&
        ++counter->elements > MAX_VALUE_BYTES)
        report(context, CODE_LIMIT, token.span, "this array is larger than the %d MiB that one value may be",
               MAX_VALUE_BYTES >> 20);
}

bool within_declaration_limits(Context *context, const Source *source) {
    if (source->size <= LARGE_SOURCE_BYTES) return true;
    context->has_large_source = true;
    int errors_before = context->error_count;
    Counter counter = {.context = context, .previous = TOKEN_END, .before_previous = TOKEN_END, .separator = TOKEN_END};
    Lexer lexer = {.source = source};
    for (Token token = next_code_token(&lexer); token.kind != TOKEN_END; token = next_code_token(&lexer)) {
        TokenKind keyword = declared_by(&counter, token);
        count(&counter, token, keyword);
        if (context->error_count > errors_before) return false;
        follow_structure(&counter, token.kind, keyword);
        counter.before_previous = counter.previous;
        counter.previous = token.kind;
    }
    return true;
}
