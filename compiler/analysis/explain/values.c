#include "analysis/explain/values.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "syntax/literal.h"

static bool refuse(Context *context, WrittenValue written, const char *expected) {
    const char *found = *written.text ? arena_format(context->arena, "`%s`", written.text) : "nothing";
    report(context, CODE_TYPE, written.span, "expected %s for `%s`, found %s", expected, written.fact, found);
    return false;
}

// The lexer's readers of literals take a span.
static Span span_over(Source *source, const char *text) {
    *source = (Source){.text = text, .size = (uint32_t)strlen(text)};
    return (Span){source, 0, source->size};
}

static bool parse_choice(Context *context, WrittenValue written, const char *zero, const char *one, Scalar *value) {
    value->bits = strcmp(written.text, one) == 0;
    if (value->bits || strcmp(written.text, zero) == 0) return true;
    refuse(context, written, arena_format(context->arena, "`%s` or `%s`", one, zero));
    Nearest nearest = {.wanted = written.text};
    nearest_consider(&nearest, zero);
    nearest_consider(&nearest, one);
    Diagnostic *error = LAST(context->diagnostics);
    if (nearest.best)
        error->message = arena_format(context->arena, "%s; did you mean `%s`?", error->message, nearest.best);
    return false;
}

static bool is_integer_literal(const char *text) {
    const char *digits = "0123456789_";
    if (strncmp(text, "0x", 2) == 0) digits = "0123456789abcdefABCDEF_";
    if (strncmp(text, "0b", 2) == 0) digits = "01_";
    if (text[0] == '0' && (text[1] == 'x' || text[1] == 'b')) text += 2;
    return *text && *text != '_' && !text[strspn(text, digits)];
}

static bool parse_integer(Context *context, WrittenValue written, const Type *type, Scalar *value) {
    bool is_negative = written.text[0] == '-';
    const char *digits = written.text + is_negative;
    Source source;
    uint64_t magnitude = 0;
    if (is_integer_literal(digits) && integer_value(span_over(&source, digits), &magnitude) &&
        integer_fits(type, is_negative, magnitude)) {
        value->bits = is_negative ? 0 - magnitude : magnitude;
        return true;
    }
    uint64_t highest = integer_maximum(type);
    const char *lowest = type_is_signed(type) ? arena_format(context->arena, "-%" PRIu64, highest + 1) : "0";
    return refuse(
        context, written,
        arena_format(context->arena, "an integer from %s to %" PRIu64 " (`%s`)", lowest, highest, type->name));
}

static bool parse_float(Context *context, WrittenValue written, const Type *type, Scalar *value) {
    Source source;
    const char *digits = float_digits(context, span_over(&source, written.text));
    char *end = NULL;
    value->real = type->kind == TYPE_F32 ? (double)strtof(digits, &end) : strtod(digits, &end);
    if (end == digits || *end || isspace((unsigned char)*digits))
        return refuse(context, written, arena_format(context->arena, "a number (`%s`)", type->name));
    if (isinf(value->real) && strpbrk(digits, "0123456789"))
        return refuse(context, written, arena_format(context->arena, "a number that fits `%s`", type->name));
    return true;
}

// What is wrong with a text that starts with a quote, or NULL.
static const char *fault_in_string(const char *text) {
    for (text++; *text != '"';) {
        if (!*text || (*text == '\\' && !text[1])) return "this string has no closing quote";
        Character character = *text == '\\' ? decode_escape(text) : decode_character(text);
        if (character.fault) return character.fault;
        text += character.length;
    }
    return text[1] ? "expected a space after the closing quote" : NULL;
}

// Any text would do as a string with no quotes, so a typo in writing the query would change the answer unseen.
static const char *fault_in_bare_string(Arena *arena, const char *text) {
    size_t length = strlen(text);
    const char *typo = NULL;
    if (text[0] == '=')
        typo = "follows a second `=`, and a fact takes only one";
    else if (strchr(text + strcspn(text, ",;&| \t\n"), '='))
        typo = "looks like several facts; give each as a word of its own, with spaces between them";
    else if (length && strchr(",;", text[length - 1]))
        typo = "ends in a separator, and facts need only spaces between them";
    else if (length > 1 && text[0] == '\'' && text[length - 1] == '\'')
        typo = "is in single quotes";
    return typo ? arena_format(arena, "`%s` %s. To mean just this text, put it in double quotes", text, typo) : NULL;
}

static bool parse_string(Context *context, WrittenValue written, Scalar *value) {
    bool is_quoted = written.text[0] == '"';
    const char *fault = is_quoted ? fault_in_string(written.text) : fault_in_bare_string(context->arena, written.text);
    if (fault) {
        report(context, CODE_SYNTAX, written.span, "in the value of `%s`: %s", written.fact, fault);
        return false;
    }
    Source source;
    value->text = is_quoted ? string_value(context, span_over(&source, written.text)) : written.text;
    return true;
}

bool parse_value(Context *context, WrittenValue written, const Type *type, Scalar *value) {
    if (type->kind == TYPE_BOOL) return parse_choice(context, written, "false", "true", value);
    if (type->kind == TYPE_POINTER) return parse_choice(context, written, "none", "pointer", value);
    if (type->kind == TYPE_STRING) return parse_string(context, written, value);
    return type_is_float(type) ? parse_float(context, written, type, value)
                               : parse_integer(context, written, type, value);
}
