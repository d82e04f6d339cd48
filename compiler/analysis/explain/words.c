#include "analysis/explain/words.h"

#include <string.h>

#include "analysis/explain/pieces.h"
#include "syntax/literal.h"

// A list or a call goes on over the spaces after its commas, and over those in its strings.
static uint32_t skip_brackets(const char *text, uint32_t at, uint32_t end) {
    const char *closing = find_outermost(text + at + 1, text + end, "])");
    if (closing == text + end) return at;
    for (const char *blank = text + at + 1; (blank = find_outermost(blank, closing, " \t")) < closing; blank++)
        if (blank[-1] != ',' && !is_blank(blank[-1])) return at;
    return (uint32_t)(closing - text);
}

static uint32_t end_of_word(const char *text, uint32_t at, uint32_t end) {
    while (at < end && !is_blank(text[at]) && text[at] != '=')
        at = (text[at] == '(' ? skip_brackets(text, at, end) : at) + 1;
    if (at + 1 < end && text[at] == '=' && text[at + 1] == '[') at = skip_brackets(text, at + 1, end);
    if (at + 1 < end && text[at] == '=' && text[at + 1] == '"')
        for (at += 2; at < end && text[at] != '"'; at++) at += text[at] == '\\' && at + 1 < end;
    while (at < end && !is_blank(text[at])) at++;
    return at;
}

// What a word processor or another encoding leaves would otherwise pass as part of a string, and change the answer.
static bool report_pasted_text(Context *context, Span word) {
    const char *text = word.source->text;
    bool is_quoted = false;
    for (uint32_t at = word.begin; at < word.end;) {
        Character character = decode_character(text + at);
        uint32_t code = character.code_point;
        bool starts_value = at > word.begin && text[at - 1] == '=';
        is_quoted |= starts_value && code == '"';
        const char *fault = character.fault;
        if (!fault && !is_quoted && (code == 0xA0 || code == 0x202F || code == 0x2007))
            fault = "a no-break space does not separate facts; use a plain space, or put the value in quotes";
        if (!fault && !is_quoted && starts_value && code >= 0x2018 && code <= 0x201F)
            fault = "a value needs straight quotes, `\"`, not curly quotes";
        if (fault) {
            report(context, CODE_SYNTAX, (Span){word.source, at, at + character.length}, "%s", fault);
            return true;
        }
        at += character.length;
    }
    return false;
}

WordList split_words(Context *context, Span line) {
    WordList words = {0};
    const char *text = line.source->text;
    if (memchr(text + line.begin, 0, line.end - line.begin)) {
        report(context, CODE_SYNTAX, line, "a query cannot hold a NUL byte; save the file as UTF-8");
        return words;
    }
    for (uint32_t at = line.begin; at < line.end; at++) {
        if (is_blank(text[at])) continue;
        Span span = {line.source, at, end_of_word(text, at, line.end)};
        if (report_pasted_text(context, span)) break;
        PUSH(context->arena, words, (Word){span_text(context->arena, span), span});
        at = span.end;
    }
    return words;
}
