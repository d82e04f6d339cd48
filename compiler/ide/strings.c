#include "ide/strings.h"

#include <string.h>

#include "syntax/token.h"

// Gives each string that is compared with a name, in turn. The last name of a path stands for the fact, so
// `speaker.Name.value` and `listener.Name.value` share their strings.
typedef struct {
    Lexer lexer;
    Token previous;
    Span fact; // nowhere, outside a comparison
    bool is_in_list;
    bool takes_arguments; // `who: "Nick"` counts too
} Comparisons;

// TOKEN_END after the last.
static Token next_compared(Comparisons *scan) {
    for (;;) {
        Token before = scan->previous;
        Token token = scan->previous = next_code_token(&scan->lexer);
        TokenKind kind = token.kind;
        if (kind == TOKEN_END || (scan->fact.source && (kind == TOKEN_STRING || kind == TOKEN_OPEN_STRING)))
            return token;
        bool compares = kind == TOKEN_EQUAL || kind == TOKEN_NOT_EQUAL || kind == TOKEN_IN ||
                        (kind == TOKEN_COLON && scan->takes_arguments);
        scan->is_in_list =
            kind == TOKEN_LEFT_BRACKET ? before.kind == TOKEN_IN : scan->is_in_list && kind == TOKEN_COMMA;
        if (!scan->is_in_list) scan->fact = compares && token_is_name(before.kind) ? before.span : (Span){0};
    }
}

static Span fact_before(Span quote) {
    Comparisons scan = {.lexer.source = quote.source, .takes_arguments = true};
    Token token = next_compared(&scan);
    while (token.kind != TOKEN_END && token.span.begin < quote.begin) token = next_compared(&scan);
    return token.kind != TOKEN_END && token.span.begin == quote.begin ? scan.fact : (Span){0};
}

static bool have_one_text(Span a, Span b) {
    return a.end - a.begin == b.end - b.begin &&
           memcmp(a.source->text + a.begin, b.source->text + b.begin, a.end - a.begin) == 0;
}

StringList strings_like(Inquiry *inquiry, Span quote) {
    StringList strings = {0};
    Span fact = fact_before(quote);
    if (!fact.source) return strings;
    FOR_EACH(const FileNode *, file, program_at(inquiry, 0)->index.files) {
        Comparisons scan = {.lexer.source = (*file)->source};
        for (Token token = next_compared(&scan); token.kind != TOKEN_END; token = next_compared(&scan)) {
            Span inside = {token.span.source, token.span.begin + 1, token.span.end - 1};
            if (token.kind != TOKEN_STRING || inside.begin == inside.end || !have_one_text(scan.fact, fact)) continue;
            if (place_number(inquiry, token.span) != place_number(inquiry, quote))
                PUSH(inquiry->arena, strings, span_text(inquiry->arena, inside));
        }
    }
    return strings;
}
