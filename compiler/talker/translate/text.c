// Spells names, values, lines and comments as Tenet has them.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "c/names.h"
#include "format/format.h"
#include "syntax/token.h"
#include "talker/translate/translate.h"

enum { MOST_FLOAT_DIGITS = 9 };

static bool is_taken(Lowering *lowering, const NameScope *scope, const char *name) {
    return map_get(&scope->taken, intern(lowering->context, name)) != NULL;
}

static const char *take(Lowering *lowering, NameScope *scope, const char *name) {
    name = intern(lowering->context, name);
    map_put(lowering->arena, &scope->taken, name, NEW(lowering->arena, int));
    return name;
}

void lower_reserve(Lowering *lowering, NameScope *scope, const char *words) {
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        take(lowering, scope, arena_copy(lowering->arena, at, length));
        at += length;
    }
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static const char *identifier_like(Lowering *lowering, const char *written) {
    size_t length = strlen(written);
    char *room = arena_allocate(lowering->arena, length + 3); // for an underscore at either end
    char *name = room + 1;
    char *end = name;
    for (const char *at = written; *at; at++) {
        bool is_letter = (*at >= 'a' && *at <= 'z') || (*at >= 'A' && *at <= 'Z');
        if ((*at & 0xC0) != 0x80) *end++ = (char)(is_letter || is_digit(*at) ? *at : '_');
    }
    if (!*name || is_digit(*name) || !strncmp(name, "tn_", 3) || !strncmp(name, "TN_", 3)) *--name = '_';
    const unsigned char *cursor = (const unsigned char *)name;
    if (!token_is_name(scan_token(&cursor, (const unsigned char *)end))) *end = '_';
    return name;
}

// In C, a member may get `_` after it, and a flag with `has_` before it.
static bool is_free(Lowering *lowering, const NameScope *scope, const char *name, bool is_member) {
    if (is_taken(lowering, scope, name)) return false;
    if (!is_member) return true;
    if (is_reserved_in_c(name) && is_taken(lowering, scope, arena_format(lowering->arena, "%s_", name))) return false;
    return !is_taken(lowering, scope, arena_format(lowering->arena, "has_%s", name));
}

static const char *unique_name(Lowering *lowering, NameScope *scope, const char *written, bool is_member) {
    const char *stem = intern(lowering->context, identifier_like(lowering, written));
    if (is_free(lowering, scope, stem, is_member)) return take(lowering, scope, stem);
    if (!is_taken(lowering, scope, stem)) take(lowering, scope, stem);
    int *repeats = map_get(&scope->taken, stem);
    for (;;) {
        const char *name = arena_format(lowering->arena, "%s_%d", stem, ++*repeats + 1);
        if (is_free(lowering, scope, name, is_member)) return take(lowering, scope, name);
    }
}

const char *lower_name(Lowering *lowering, NameScope *scope, const char *written) {
    return unique_name(lowering, scope, written, false);
}

const char *lower_member_name(Lowering *lowering, NameScope *scope, const char *written) {
    const char *name = unique_name(lowering, scope, written, true);
    if (is_reserved_in_c(name)) take(lowering, scope, arena_format(lowering->arena, "%s_", name));
    take(lowering, scope, arena_format(lowering->arena, "has_%s", name));
    return name;
}

// Up to here, `float` has every integer.
bool lower_is_whole(float number) { return fabsf(number) < 0x1p24F && number == floorf(number); }

const char *lower_float(Lowering *lowering, float number) {
    if (isinf(number)) return number < 0 ? "(-1.0 / 0.0)" : "(1.0 / 0.0)";
    if (lower_is_whole(number)) return arena_format(lowering->arena, "%d", (int)number);
    for (int digits = 1;; digits++) {
        const char *text = arena_format(lowering->arena, "%.*g", digits, (double)number);
        if (digits < MOST_FLOAT_DIGITS && strtof(text, NULL) != number) continue;
        return strpbrk(text, ".e") ? text : arena_format(lowering->arena, "%s.0", text);
    }
}

const char *lower_string(Lowering *lowering, const char *text) {
    Text quoted = {.arena = lowering->arena};
    text_add_char(&quoted, '"');
    for (const char *at = text; *at; at++) {
        if (*at == '"' || *at == '\\') text_add_char(&quoted, '\\');
        if (*at == '\n')
            text_add(&quoted, "\\n");
        else if ((unsigned char)*at < ' ' || *at == 0x7F)
            text_format(&quoted, "\\u{%X}", (unsigned)*at);
        else
            text_add_char(&quoted, *at);
    }
    text_add_char(&quoted, '"');
    return text_string(&quoted);
}

static void add_indent(Lowering *lowering, int depth) {
    for (int i = 0; i < depth; i++) text_add(&lowering->text, "    ");
}

void lower_line(Lowering *lowering, int depth, const char *format, ...) {
    add_indent(lowering, depth);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&lowering->text, format, arguments);
    va_end(arguments);
    text_add_char(&lowering->text, '\n');
}

void lower_gap(Lowering *lowering) {
    Text *text = &lowering->text;
    if (text->length > 1 && !strchr("{\n", text->bytes[text->length - 2])) text_add_char(text, '\n');
}

static bool is_blank(char c) { return (unsigned char)c <= ' '; }

static void add_comment_text(Lowering *lowering, const char *comment, size_t length) {
    for (size_t i = 0; i < length; i++) text_add_char(&lowering->text, (char)(is_blank(comment[i]) ? ' ' : comment[i]));
    text_add_char(&lowering->text, '\n');
}

void lower_comment(Lowering *lowering, int depth, const char *comment, size_t length) {
    size_t room = (size_t)(LINE_WIDTH - depth * INDENT_WIDTH) - strlen("// ");
    while (length) {
        size_t part = length;
        if (length > room) {
            for (part = room; part && !is_blank(comment[part]);) part--;
            if (!part)
                for (part = room; part > 1 && (comment[part] & 0xC0) == 0x80;) part--;
        }
        size_t shown = part;
        while (shown > 1 && is_blank(comment[shown - 1])) shown--;
        add_indent(lowering, depth);
        text_add(&lowering->text, "// ");
        add_comment_text(lowering, comment, shown);
        while (part < length && is_blank(comment[part])) part++;
        comment += part;
        length -= part;
    }
}

// Without the slashes and the blanks around them. It is empty for a line that is only drawn with marks.
static Span words_of_comment(Span comment) {
    const char *text = comment.source->text;
    while (comment.begin < comment.end && (text[comment.begin] == '/' || is_blank(text[comment.begin])))
        comment.begin++;
    while (comment.begin < comment.end && is_blank(text[comment.end - 1])) comment.end--;
    if (comment.begin + strspn(text + comment.begin, "-=*/#_") >= comment.end) comment.end = comment.begin;
    return comment;
}

static bool is_comment_line(Span line) {
    const char *at = line.source->text + line.begin;
    return !strncmp(at + strspn(at, " \t"), "//", 2);
}

void lower_comments_above(Lowering *lowering, int depth, Span span) {
    if (!span.source) return;
    int line = source_line_at(span.source, span.begin);
    int top = line;
    while (top > 1 && is_comment_line(source_line(span.source, top - 1))) top--;
    for (int i = top; i < line; i++) {
        Span words = words_of_comment(source_line(span.source, i));
        if (words.begin == words.end) continue;
        if (lowering->text.bytes[lowering->text.length - 2] == ';') lower_gap(lowering);
        lower_comment(lowering, depth, span.source->text + words.begin, words.end - words.begin);
    }
}

static Span comment_after(Span span) {
    const char *text = span.source->text;
    Span rest = source_line(span.source, source_line_at(span.source, span.end));
    bool is_quoted = false;
    for (rest.begin = span.end; rest.begin < rest.end; rest.begin++) {
        const char *at = text + rest.begin;
        if (*at == '"') is_quoted = !is_quoted;
        if (!is_quoted && at[0] == '/' && at[1] == '/' && (is_blank(at[-1]) || at[-1] == '"'))
            return words_of_comment(rest);
    }
    return (Span){0};
}

// The comment follows the line just written, or goes above it when the two do not fit together.
void lower_comment_beside(Lowering *lowering, Span span) {
    Span words = span.end ? comment_after(span) : (Span){0};
    if (!words.source || words.begin == words.end) return;
    const char *comment = words.source->text + words.begin;
    size_t length = words.end - words.begin;

    Text *text = &lowering->text;
    size_t start = text->length - 1;
    while (text->bytes[start - 1] != '\n') start--;
    if (text->length - 1 - start + strlen(" // ") + length <= LINE_WIDTH) {
        text_truncate(text, text->length - 1);
        text_add(text, " // ");
        add_comment_text(lowering, comment, length);
        return;
    }
    const char *line = arena_copy(lowering->arena, text->bytes + start, text->length - start);
    text_truncate(text, start);
    lower_comment(lowering, (int)strspn(line, " ") / INDENT_WIDTH, comment, length);
    text_add(text, line);
}
