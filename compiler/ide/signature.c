// Signature help. The call is found among the tokens before the cursor, since what is being typed seldom parses.
#include <string.h>

#include "ide/describe.h"
#include "ide/inquiry.h"
#include "syntax/token.h"

// A bracket that is still open.
typedef struct {
    Span callee;  // nowhere, unless this is a parenthesis after a name
    int position; // of the latest argument
    Span label;   // that argument's name, or nowhere
} Bracket;

typedef LIST(Bracket) BracketList;

static Bracket innermost_call(Arena *arena, const Source *source, uint32_t offset) {
    BracketList open = {0};
    Lexer lexer = {.source = source};
    TokenKind before = TOKEN_END;
    Span name = {0};              // the token before, if it is one
    bool starts_argument = false; // that token does
    for (Token token = next_code_token(&lexer); token.kind != TOKEN_END && token.span.end <= offset;
         token = next_code_token(&lexer)) {
        TokenKind kind = token.kind;
        if (kind == TOKEN_LEFT_BRACE || kind == TOKEN_RIGHT_BRACE || kind == TOKEN_SEMICOLON) open.count = 0;
        if (kind == TOKEN_LEFT_PAREN) PUSH(arena, open, (Bracket){.callee = name});
        if (kind == TOKEN_LEFT_BRACKET) PUSH(arena, open, (Bracket){0});
        if (open.count && (kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET)) open.count--;
        if (open.count && kind == TOKEN_COMMA) LAST(open) = (Bracket){LAST(open).callee, LAST(open).position + 1, {0}};
        if (open.count && kind == TOKEN_COLON && starts_argument) LAST(open).label = name;
        starts_argument = before == TOKEN_LEFT_PAREN || before == TOKEN_COMMA;
        before = kind;
        name = token_is_name(kind) ? token.span : (Span){0};
    }
    while (open.count && !LAST(open).callee.source) open.count--;
    return open.count ? LAST(open) : (Bracket){0};
}

static int active_parameter(Arena *arena, const Signature *signature, Bracket call) {
    int count = signature->parameters.count;
    if (!call.label.source) {
        if (call.position < count) return call.position;
        return count && strcmp(LAST(signature->parameters).name, "...") == 0 ? count - 1 : count;
    }
    const char *label = span_text(arena, call.label);
    int place = 0;
    while (place < count && strcmp(signature->parameters.items[place].name, label) != 0) place++;
    return place;
}

Signature find_signature(const Question *question) {
    Arena *arena = question->arena;
    Question about_callee = *question;
    Inquiry *inquiry = begin_inquiry(&about_callee);
    if (!inquiry->file) return (Signature){0};
    FileContents contents = inquiry->file->contents;
    Bracket call =
        innermost_call(arena, source_new(arena, question->path, contents.bytes, contents.size), question->offset);
    if (!call.callee.source) return (Signature){0};
    about_callee.offset = call.callee.begin;
    const Occurrence *callee = occurrence_at_cursor(inquiry);
    if (!callee || is_declaration(callee)) return (Signature){0};
    Signature signature = describe_signature(arena, callee->meaning);
    signature.active = active_parameter(arena, &signature, call);
    return signature;
}
