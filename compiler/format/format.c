#include "format/format.h"

#include <string.h>

#include "base/limits.h"
#include "base/text.h"
#include "format/parts.h"
#include "syntax/parse.h"

static bool is_blank(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

// A comment may have lost blanks at its end, and carriage returns.
static bool is_same_token(Token old, Token new) {
    if (old.kind != new.kind) return false;
    const char *at = new.span.source->text + new.span.begin;
    const char *end = new.span.source->text + new.span.end;
    bool is_comment = token_class(old.kind) == CLASS_TRIVIA;
    for (uint32_t i = old.span.begin; i < old.span.end; i++) {
        const char *c = old.span.source->text + i;
        if (is_comment && ((c[0] == '\r' && c[1] == '\n') || (at == end && is_blank(*c)))) continue;
        if (at == end || *at++ != (*c == '\r' ? '\n' : *c)) return false;
    }
    return at == end;
}

// The text replaces someone's work, so the formatter is not taken on trust.
static bool keeps_tokens(Context *context, const Source *source, const Text *text) {
    Source formatted = {.text = text_string(text), .size = (uint32_t)text->length};
    Lexer old = {.source = source};
    Lexer new = {.source = &formatted};
    for (;;) {
        Token token = next_token(&old);
        if (!is_same_token(token, next_token(&new))) {
            report(context, CODE_SYNTAX, token.span, "formatting would change this, which is a bug in Tenet");
            return false;
        }
        if (token.kind == TOKEN_END) return true;
    }
}

const char *format_source(Context *context, const Source *source) {
    const FileNode *file = parse_file(context, source);
    if (file->has_errors) return NULL;
    Formatter formatter = formatter_new(context->arena, source);
    format_file(&formatter, file);
    Text text = {.arena = context->arena};
    if (!print_pieces(&formatter, &text)) {
        report(context, CODE_LIMIT, (Span){source, 0, 0},
               "once formatted, this file would be larger than the %d MiB that one may be", MAX_SOURCE_BYTES >> 20);
        return NULL;
    }
    return keeps_tokens(context, source, &text) ? text_string(&text) : NULL;
}

const char *with_line_endings_of(Arena *arena, const char *original, const char *text) {
    const char *newline = strchr(original, '\n');
    if (!newline || newline == original || newline[-1] != '\r') return text;
    Text converted = {.arena = arena};
    for (const char *at = text; *at; at++) {
        if (*at == '\n') text_add_char(&converted, '\r');
        text_add_char(&converted, *at);
    }
    return text_string(&converted);
}
