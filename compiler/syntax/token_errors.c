#include "syntax/token_errors.h"

#include <string.h>
#include <tenet/pack_format.h>

#include "syntax/literal.h"

enum { LONGEST_QUOTE = 40 };

static const char *start_of(Span span) { return span.source->text + span.begin; }

const char *quote_span(Arena *arena, Span span) {
    const char *text = start_of(span);
    uint32_t length = 0;
    while (length < span.end - span.begin && length < LONGEST_QUOTE) length += decode_character(text + length).length;
    return arena_format(arena, "`%.*s%s`", (int)length, text, length < span.end - span.begin ? "..." : "");
}

static const char *wide_encoding(const Source *source) {
    const char *text = source->text;
    bool is_big_32 = source->size >= 4 && !text[0] && !text[1] && text[3];
    bool is_little_32 = source->size >= 4 && text[0] && !text[2] && !text[3];
    if (is_big_32 || is_little_32) return "UTF-32";
    bool has_mark = source->size >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
    bool alternates = source->size >= 4 && !text[0] == !text[2] && !text[1] == !text[3] && !text[0] != !text[1];
    return has_mark || alternates ? "UTF-16" : NULL;
}

bool report_foreign_format(Context *context, const Source *source) {
    if (strncmp(source->text, TN_PACK_MAGIC, strlen(TN_PACK_MAGIC)) == 0) {
        report(context, CODE_SYNTAX, (Span){source, 0, 0}, "this file is a pack; name the `.tenet` file that made it");
        return true;
    }
    const char *encoding = wide_encoding(source);
    if (encoding) report(context, CODE_SYNTAX, (Span){source, 0, 0}, "this file is %s; save it as UTF-8", encoding);
    return encoding != NULL;
}

// Reports every bad escape, but only the first bad byte.
static bool report_bad_characters(Context *context, Span span, bool has_escapes) {
    bool found = false;
    for (uint32_t at = span.begin; at < span.end;) {
        const char *text = span.source->text + at;
        bool is_escape = has_escapes && *text == '\\';
        Character character = is_escape ? decode_escape(text) : decode_character(text);
        if (character.fault) {
            report(context, CODE_SYNTAX, (Span){span.source, at, at + character.length}, "%s", character.fault);
            if (!is_escape) return true;
            found = true;
        }
        at += character.length;
    }
    return found;
}

static const char *explain_number(Arena *arena, Span span) {
    const char *text = span_text(arena, span);
    const char *dot = strchr(text, '.');
    const char *advice = "only digits belong in it, and no suffix";
    if (dot && (dot == text || dot[1] < '0' || dot[1] > '9'))
        advice = "a float needs digits on both sides of its dot, as in `1.0` and `0.5`";
    else if (strstr(text, "__") || strstr(text, "_.") || strstr(text, "x_") || strstr(text, "b_") ||
             text[strlen(text) - 1] == '_')
        advice = "`_` may only stand between digits";
    else if (text[0] == '0' && (text[1] == 'x' || text[1] == 'X'))
        advice = "expected `0x` and then hex digits";
    else if (text[0] == '0' && (text[1] == 'b' || text[1] == 'B'))
        advice = "expected `0b` and then the digits 0 and 1";
    else if (strchr("eE", text[strlen(text) - 1]))
        advice = "its exponent needs digits";
    return arena_format(arena, "malformed number %s: %s", quote_span(arena, span), advice);
}

static const char *explain_stray(Arena *arena, Span span) {
    Character character = decode_character(start_of(span));
    if (character.fault) return character.fault;
    unsigned code = character.code_point;
    if (code == 0xA0 || code == 0x202F || code == 0x2007)
        return arena_format(arena, "a no-break space (U+%04X) is not white space here; use a plain space", code);
    if ((code >= 0x2000 && code <= 0x200F) || (code >= 0x2028 && code <= 0x202E) ||
        (code >= 0x205F && code <= 0x2069) || code == 0x3000 || code == 0xAD || code == 0xFEFF)
        return arena_format(arena, "unexpected invisible character U+%04X; delete it, or use a plain space", code);
    if (code >= 0x2018 && code <= 0x201F) return "unexpected curly quote; strings need straight quotes, `\"`";
    if ((code >= 0x2010 && code <= 0x2015) || code == 0x2212)
        return arena_format(arena, "unexpected dash (U+%04X); the minus sign is `-`", code);
    if (code < ' ' || (code >= 0x7F && code < 0xA0))
        return arena_format(arena, "unexpected control character U+%04X", code);
    if (code == '#')
        return "unexpected character `#`; comments start with `//`, and a line's id is written `\"Hello.\" #hello`";
    if (code < 0x80) return arena_format(arena, "unexpected character `%c`", (int)code);
    return arena_format(arena, "unexpected character `%.*s` (U+%04X)", (int)character.length, start_of(span), code);
}

static const char *explain_open_string(Arena *arena, Span span) {
    if (strstr(span_text(arena, span), "\xE2\x80\x9D"))
        return "unterminated string: a curly quote does not end it; expected `\"`";
    return "unterminated string; expected `\"` before the end of the line";
}

bool report_token_errors(Context *context, Token token) {
    Arena *arena = context->arena;
    Span span = token.span;
    const char *message = NULL;
    switch (token.kind) {
    case TOKEN_STRING: return report_bad_characters(context, span, true);
    case TOKEN_COMMENT:
    case TOKEN_DOC_COMMENT: return report_bad_characters(context, span, false);
    case TOKEN_TAG:
        if (!memchr(start_of(span), '-', span.end - span.begin)) return false;
        message =
            arena_format(arena, "%s is not a valid id: write `_` for `-`, since ids are ASCII letters, digits and `_`",
                         quote_span(arena, span));
        break;
    case TOKEN_BAD_NUMBER: message = explain_number(arena, span); break;
    case TOKEN_STRAY: message = explain_stray(arena, span); break;
    case TOKEN_OPEN_STRING: message = explain_open_string(arena, span); break;
    case TOKEN_BAD_NAME:
        message = arena_format(arena, "%s is not a valid name: names are ASCII letters, digits and `_`",
                               quote_span(arena, span));
        break;
    case TOKEN_BAD_QUOTES:
        message = *start_of(span) == '\'' ? "strings need double quotes, `\"`, not single ones"
                                          : "strings need straight quotes, `\"`, not curly quotes";
        break;
    case TOKEN_OPEN_COMMENT:
        span.end = span.begin + 2;
        message = "unterminated comment; expected `*/` before the end of the file";
        break;
    default: return false;
    }
    report(context, CODE_SYNTAX, span, "%s", message);
    return true;
}
