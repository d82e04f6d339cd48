// Spells names, values, lines and comments as Tenet has them.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "c/names.h"
#include "format/format.h"
#include "syntax/token.h"
#include "talker/import/parts.h"

enum { MOST_FLOAT_DIGITS = 9 };

static bool is_taken(Importer *importer, const NameScope *scope, const char *name) {
    return map_get(&scope->taken, intern(importer->context, name)) != NULL;
}

static const char *take(Importer *importer, NameScope *scope, const char *name) {
    name = intern(importer->context, name);
    map_put(importer->arena, &scope->taken, name, NEW(importer->arena, int));
    return name;
}

void import_reserve(Importer *importer, NameScope *scope, const char *words) {
    for (const char *at = words; *at; at += strspn(at, " ")) {
        size_t length = strcspn(at, " ");
        take(importer, scope, arena_copy(importer->arena, at, length));
        at += length;
    }
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static const char *identifier_like(Importer *importer, const char *written) {
    size_t length = strlen(written);
    char *room = arena_allocate(importer->arena, length + 3); // for an underscore at either end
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
static bool is_free(Importer *importer, const NameScope *scope, const char *name, bool is_member) {
    if (is_taken(importer, scope, name)) return false;
    if (!is_member) return true;
    if (is_reserved_in_c(name) && is_taken(importer, scope, arena_format(importer->arena, "%s_", name))) return false;
    return !is_taken(importer, scope, arena_format(importer->arena, "has_%s", name));
}

static const char *unique_name(Importer *importer, NameScope *scope, const char *written, bool is_member) {
    const char *stem = intern(importer->context, identifier_like(importer, written));
    if (is_free(importer, scope, stem, is_member)) return take(importer, scope, stem);
    if (!is_taken(importer, scope, stem)) take(importer, scope, stem);
    int *repeats = map_get(&scope->taken, stem);
    for (;;) {
        const char *name = arena_format(importer->arena, "%s_%d", stem, ++*repeats + 1);
        if (is_free(importer, scope, name, is_member)) return take(importer, scope, name);
    }
}

const char *import_name(Importer *importer, NameScope *scope, const char *written) {
    return unique_name(importer, scope, written, false);
}

const char *import_member_name(Importer *importer, NameScope *scope, const char *written) {
    const char *name = unique_name(importer, scope, written, true);
    if (is_reserved_in_c(name)) take(importer, scope, arena_format(importer->arena, "%s_", name));
    take(importer, scope, arena_format(importer->arena, "has_%s", name));
    return name;
}

// Up to here, `float` has every integer.
bool import_is_whole(float number) { return fabsf(number) < 0x1p24F && number == floorf(number); }

const char *import_float(Importer *importer, float number) {
    if (isinf(number)) return number < 0 ? "(-1.0 / 0.0)" : "(1.0 / 0.0)";
    if (import_is_whole(number)) return arena_format(importer->arena, "%d", (int)number);
    for (int digits = 1;; digits++) {
        const char *text = arena_format(importer->arena, "%.*g", digits, (double)number);
        if (digits < MOST_FLOAT_DIGITS && strtof(text, NULL) != number) continue;
        return strpbrk(text, ".e") ? text : arena_format(importer->arena, "%s.0", text);
    }
}

const char *import_string(Importer *importer, const char *text) {
    Text quoted = {.arena = importer->arena};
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

static void add_indent(Importer *importer, int depth) {
    for (int i = 0; i < depth; i++) text_add(&importer->text, "    ");
}

void import_line(Importer *importer, int depth, const char *format, ...) {
    add_indent(importer, depth);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&importer->text, format, arguments);
    va_end(arguments);
    text_add_char(&importer->text, '\n');
}

void import_gap(Importer *importer) {
    Text *text = &importer->text;
    if (text->length > 1 && !strchr("{\n", text->bytes[text->length - 2])) text_add_char(text, '\n');
}

static bool is_blank(char c) { return (unsigned char)c <= ' '; }

static void add_comment_text(Importer *importer, const char *comment, size_t length) {
    for (size_t i = 0; i < length; i++) text_add_char(&importer->text, (char)(is_blank(comment[i]) ? ' ' : comment[i]));
    text_add_char(&importer->text, '\n');
}

void import_comment(Importer *importer, int depth, const char *comment, size_t length) {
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
        add_indent(importer, depth);
        text_add(&importer->text, "// ");
        add_comment_text(importer, comment, shown);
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

void import_comments_above(Importer *importer, int depth, Span span) {
    if (!span.source) return;
    int line = source_line_at(span.source, span.begin);
    int top = line;
    while (top > 1 && is_comment_line(source_line(span.source, top - 1))) top--;
    for (int i = top; i < line; i++) {
        Span words = words_of_comment(source_line(span.source, i));
        if (words.begin == words.end) continue;
        if (importer->text.bytes[importer->text.length - 2] == ';') import_gap(importer);
        import_comment(importer, depth, span.source->text + words.begin, words.end - words.begin);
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
void import_comment_beside(Importer *importer, Span span) {
    Span words = span.end ? comment_after(span) : (Span){0};
    if (!words.source || words.begin == words.end) return;
    const char *comment = words.source->text + words.begin;
    size_t length = words.end - words.begin;

    Text *text = &importer->text;
    size_t start = text->length - 1;
    while (text->bytes[start - 1] != '\n') start--;
    if (text->length - 1 - start + strlen(" // ") + length <= LINE_WIDTH) {
        text_truncate(text, text->length - 1);
        text_add(text, " // ");
        add_comment_text(importer, comment, length);
        return;
    }
    const char *line = arena_copy(importer->arena, text->bytes + start, text->length - start);
    text_truncate(text, start);
    import_comment(importer, (int)strspn(line, " ") / INDENT_WIDTH, comment, length);
    text_add(text, line);
}
