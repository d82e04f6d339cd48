// Reads a criterion's matcher, such as `>=1,<5` or `!nick`.
#include <string.h>

#include "talker/read/reader.h"

// What stands between two commas.
typedef struct {
    const char *written;
    const char *value; // without the flags, lowered
    const TalkerEnumerator *enumerator;
    bool is_above, is_below, is_equal, is_negated;
    bool has_inner_flag;
} MatcherPart;

static MatcherPart read_part(ScriptReader *reader, const char *text, size_t length, Span span) {
    MatcherPart part = {.written = script_excerpt(reader->arena, arena_copy(reader->arena, text, length))};
    char *value = arena_allocate(reader->arena, length + 1);
    size_t kept = 0;
    bool has_begun = false;
    bool has_bits = reads_as(reader, ENGINE_MAPBASE);
    for (size_t i = 0; i < length; i++) {
        part.is_above |= text[i] == '>';
        part.is_below |= text[i] == '<';
        part.is_equal |= text[i] == '=';
        part.is_negated |= text[i] == '!' || (has_bits && text[i] == '~');
        if (strchr(has_bits ? "<>=!&~" : "<>=!", text[i])) {
            part.has_inner_flag |= has_begun;
        } else {
            value[kept++] = text[i];
            has_begun |= text[i] != ' ';
        }
    }
    TalkerWord word = script_word(reader->context, value, kept, span);
    part.value = word.lower;
    if (*value != '[') return part;
    part.enumerator = map_get(&reader->script->enumerators, word.lower);
    if (part.enumerator)
        part.value = intern(reader->context, arena_format(reader->arena, "%f", (double)part.enumerator->value));
    else
        want_name(reader, WANTED_ENUMERATOR, word);
    return part;
}

static void set_bound(ScriptReader *reader, TalkerMatcher *matcher, MatcherPart part, Span span) {
    TalkerBound *bound = part.is_above ? &matcher->low : &matcher->high;
    float value = talker_number(part.value);
    if (bound->is_set)
        warn_misread(reader, CODE_IGNORED_MATCHER, span, "`%s` replaces the %s bound before it", part.written,
                     part.is_above ? "lower" : "upper");
    else if (part.is_above && part.is_below)
        warn_misread(reader, CODE_IGNORED_MATCHER, span,
                     "the `<` in `%s` is ignored; put a comma between two bounds, or write `!=` for unequal",
                     part.written);
    else if (part.is_negated)
        warn_misread(reader, CODE_IGNORED_MATCHER, span, "the `!` in `%s` is ignored, since a bound cannot be negated",
                     part.written);
    else if (part.has_inner_flag)
        warn_misread(reader, CODE_IGNORED_MATCHER, span, "`%s` is read as `%c%s%g`, wherever its signs stand",
                     part.written, part.is_above ? '>' : '<', part.is_equal ? "=" : "", (double)value);
    else if (!talker_is_number(part.value) && *part.value != '[')
        warn_misread(reader, CODE_MISREAD_NUMBER, span, "a bound is a number, so the value in `%s` is read as %g",
                     part.written, (double)value);
    *bound = (TalkerBound){true, part.is_equal, value, part.enumerator};
}

static TalkerMatcherKind kind_of_text(const ScriptReader *reader, const char *text) {
    if (!reads_as(reader, ENGINE_MAPBASE)) return MATCHER_TEXT;
    if (text[0] == '@' && text[1] == '/') return MATCHER_REGEX;
    return strpbrk(text, "*?") ? MATCHER_WILDCARD : MATCHER_TEXT;
}

// Why no C++ library would compile the regular expression. NULL if one might, or if they read it differently.
static const char *regex_fault(const char *pattern) {
    if (*pattern && strchr("*+?", *pattern)) return "it starts with a sign that has nothing to repeat";
    int depth = 0;
    bool in_class = false;
    for (const char *at = pattern; *at; at++) {
        if (*at == '\\') {
            if (!*++at) return "it ends with a `\\`";
            if (*at == 'c') return NULL; // takes the next character too
        } else if (in_class) {
            if (*at == '[' && (at[1] == ':' || at[1] == '.')) return NULL;
            in_class = *at != ']';
        } else if (*at == '[') {
            if (at[at[1] == '^' ? 2 : 1] == ']') return NULL;
            in_class = true;
        } else if (*at == '(') {
            depth++;
        } else if (*at == ')' && --depth < 0) {
            return "a `)` has no `(`";
        }
    }
    if (in_class) return "a `[` is never closed";
    return depth ? "a `(` is never closed" : NULL;
}

// One `&` or `~` anywhere makes the whole matcher a test of the bits of its last part.
static TalkerMatcher bit_test(ScriptReader *reader, MatcherPart last, TalkerWord value) {
    TalkerMatcher matcher = {.kind = MATCHER_BITS,
                             .is_negated = last.is_negated,
                             .mask = talker_whole_number(last.value),
                             .text = last.value,
                             .enumerator = last.enumerator};
    bool is_plain = !strpbrk(value.lower, ",<>") && !last.has_inner_flag;
    if (is_plain && talker_is_number(last.value) && talker_number(last.value) == 0)
        warn_misread(reader, CODE_IGNORED_MATCHER, value.span, "`%s` tests no bit: %s", word_shown(reader, value),
                     matcher.is_negated ? "`~0` always holds" : "`&0` never holds");
    else if (!is_plain || (*last.value != '[' && (!talker_is_number(last.value) || !matcher.mask)))
        warn_misread(reader, is_plain ? CODE_MISREAD_NUMBER : CODE_IGNORED_MATCHER, value.span,
                     "Mapbase reads `%s` as `%c%d`, a test of bits", word_shown(reader, value),
                     matcher.is_negated ? '~' : '&', (int)matcher.mask);
    return matcher;
}

static void set_value(ScriptReader *reader, TalkerMatcher *matcher, MatcherPart part, Span span) {
    matcher->is_negated = part.is_negated;
    matcher->text = part.value;
    matcher->number = talker_number(part.value);
    matcher->enumerator = part.enumerator;
    bool is_number = matcher->number != 0 || !part.value[strspn(part.value, "0")];
    matcher->kind = is_number ? MATCHER_NUMBER : kind_of_text(reader, part.value);

    const char *value = script_excerpt(reader->arena, part.value);
    const char *fault = matcher->kind == MATCHER_REGEX ? regex_fault(part.value + strlen("@/")) : NULL;
    if (part.has_inner_flag)
        warn_misread(reader, CODE_IGNORED_MATCHER, span, "`%s` is read as `%s%s`, wherever its signs stand",
                     part.written, part.is_negated ? "!=" : "", value);
    else if (fault)
        warn_misread(reader, CODE_IGNORED_MATCHER, span,
                     "`%s` fits no text, since it is no valid regular expression: %s", value, fault);
    else if (!*value)
        warn_misread(reader, CODE_MISREAD_NUMBER, span,
                     "an empty value is read as the number 0, so this does not test whether the fact is missing");
    else if (is_number && !talker_is_number(part.value))
        warn_misread(reader, CODE_MISREAD_NUMBER, span,
                     "`%s` is read as the number %g, and so equals any text that starts with that number", value,
                     (double)matcher->number);
    else if (!is_number && talker_is_number(part.value))
        warn_misread(reader, CODE_MISREAD_NUMBER, span,
                     "`%s` is compared with the text `%s`, which a fact of 0 is not; write `%s0`", part.written, value,
                     part.is_negated ? "!=" : "");
    else if (matcher->kind == MATCHER_WILDCARD && strspn(value, "?") >= 3)
        warn_misread(reader, CODE_IGNORED_MATCHER, span,
                     "in Mapbase, `%s` fits no text, since it starts with three `?`", value);
    else if (!is_number && *value == ' ')
        warn_misread(reader, CODE_STRAY_TOKEN, span,
                     "the space in `%s` is part of the text that the fact is compared with", part.written);
}

static const char *what_is_tested(ScriptReader *reader, MatcherPart last) {
    const char *words =
        arena_format(reader->arena, "only what follows the last comma is tested, which is `%s`", last.written);
    float number = talker_number(last.value);
    if (number == 0 || talker_is_number(last.value)) return words;
    return arena_format(reader->arena, "%s, read as the number %g", words, (double)number);
}

TalkerMatcher read_matcher(ScriptReader *reader, TalkerWord value) {
    if (reads_as(reader, ENGINE_MAPBASE) && strpbrk(value.lower, "&~")) {
        const char *comma = strrchr(value.written, ',');
        const char *part = comma ? comma + 1 : value.written;
        return bit_test(reader, read_part(reader, part, strlen(part), value.span), value);
    }
    TalkerMatcher matcher = {0};
    MatcherPart last = {0};
    const char *ignored = NULL;
    for (const char *at = value.written;; at++) {
        size_t length = strcspn(at, ",");
        last = read_part(reader, at, length, value.span);
        if (last.is_above || last.is_below) {
            matcher.kind = MATCHER_BOUNDS;
            set_bound(reader, &matcher, last, value.span);
        } else if (!ignored && length && (at[length] || matcher.kind == MATCHER_BOUNDS)) {
            ignored = last.written;
        }
        at += length;
        if (!*at) break;
    }
    if (ignored)
        warn_misread(reader, CODE_IGNORED_MATCHER, value.span, "`%s` is ignored: %s", ignored,
                     matcher.kind == MATCHER_BOUNDS ? "a matcher with a bound tests only its bounds"
                                                    : what_is_tested(reader, last));
    if (matcher.kind != MATCHER_BOUNDS) set_value(reader, &matcher, last, value.span);
    return matcher;
}
