// Apostrophes and `#` follow ICU's MessagePattern, in its default mode.
#include "lines/pattern.h"

#include <ctype.h>
#include <string.h>
#include <tenet/lines.h>

#include "base/interner.h"
#include "base/limits.h"
#include "base/map.h"
#include "base/spelling.h"
#include "base/text.h"
#include "syntax/literal.h"

typedef struct {
    Arena *arena;
    const char *text;
    uint32_t at;
    PatternFault fault;
    TextRange stray_quote; // the first apostrophe that quotes, and seems not meant to
} Parser;

// What keyboards and word processors put in place of the syntax.
typedef struct {
    uint32_t code_point;
    const char *name, *meant;
} Lookalike;

static const Lookalike *lookalike_at(const char *text) {
    static const Lookalike lookalikes[] = {
        {0xA0, "a no-break space", "a plain space"},   {0x202F, "a no-break space", "a plain space"},
        {0x2007, "a no-break space", "a plain space"}, {0x3000, "a full-width space", "a plain space"},
        {0x3001, "an ideographic comma", "`,`"},       {0xFF0C, "a full-width comma", "`,`"},
        {0xFF5B, "a full-width brace", "`{`"},         {0xFF5D, "a full-width brace", "`}`"},
        {0xFF03, "a full-width number sign", "`#`"},   {0xFF1D, "a full-width equals sign", "`=`"}};
    uint32_t code_point = *text & 0x80 ? decode_character(text).code_point : 0;
    for (int i = 0; code_point && i < COUNT_OF(lookalikes); i++)
        if (lookalikes[i].code_point == code_point) return &lookalikes[i];
    return NULL;
}

static bool fail(Parser *parser, TextRange range, const char *message) {
    const Lookalike *lookalike = lookalike_at(parser->text + range.begin);
    if (lookalike)
        message = arena_format(parser->arena, "this is %s (U+%04X), which is only text; write %s", lookalike->name,
                               (unsigned)lookalike->code_point, lookalike->meant);
    if (!parser->fault.message) parser->fault = (PatternFault){message, range};
    return false;
}

#define STRAY_QUOTE(hidden) "this apostrophe begins quoted text, which hides " hidden "; write `''` for an apostrophe"

// For a brace or a case that is missing, which may be there but be taken for text.
static bool fail_to_find(Parser *parser, TextRange range, const char *message) {
    if (parser->stray_quote.end > range.begin)
        return fail(parser, parser->stray_quote, STRAY_QUOTE("the braces after it"));
    const char *wide = strstr(parser->text + range.begin, FULL_WIDTH_RIGHT_BRACE);
    if (wide && !parser->text[parser->at])
        range = (TextRange){(uint32_t)(wide - parser->text),
                            (uint32_t)(wide + strlen(FULL_WIDTH_RIGHT_BRACE) - parser->text)};
    return fail(parser, range, message);
}

static char next(const Parser *parser) { return parser->text[parser->at]; }

static TextRange next_character(const Parser *parser) {
    TextRange range = {parser->at, parser->at + (next(parser) != '\0')};
    while ((parser->text[range.end] & 0xC0) == 0x80) range.end++;
    return range;
}

static const char *copy_of(const Parser *parser, TextRange range) {
    return arena_copy(parser->arena, parser->text + range.begin, range.end - range.begin);
}

typedef struct {
    uint16_t first, last;
} CodePoints;

// Unicode's Pattern_White_Space, which has the marks of direction that editors put into Arabic and Hebrew.
static const CodePoints spaces[] = {{'\t', '\r'}, {' ', ' '}, {0x85, 0x85}, {0x200E, 0x200F}, {0x2028, 0x2029}};

// Unicode's Pattern_Syntax beyond ASCII. Neither set will ever change.
static const CodePoints punctuation[] = {
    {0xA1, 0xA7},     {0xA9, 0xA9},     {0xAB, 0xAC},     {0xAE, 0xAE},     {0xB0, 0xB1},     {0xB6, 0xB6},
    {0xBB, 0xBB},     {0xBF, 0xBF},     {0xD7, 0xD7},     {0xF7, 0xF7},     {0x2010, 0x2027}, {0x2030, 0x203E},
    {0x2041, 0x2053}, {0x2055, 0x205E}, {0x2190, 0x245F}, {0x2500, 0x2775}, {0x2794, 0x2BFF}, {0x2E00, 0x2E7F},
    {0x3001, 0x3003}, {0x3008, 0x3020}, {0x3030, 0x3030}, {0xFD3E, 0xFD3F}, {0xFE45, 0xFE46}};

static bool is_next_among(const Parser *parser, const CodePoints *ranges, int count) {
    uint32_t code_point = decode_character(parser->text + parser->at).code_point;
    for (int i = 0; i < count; i++)
        if (code_point >= ranges[i].first && code_point <= ranges[i].last) return true;
    return false;
}

static bool is_at_space(const Parser *parser) { return is_next_among(parser, spaces, COUNT_OF(spaces)); }

static void skip_spaces(Parser *parser) {
    while (is_at_space(parser)) parser->at = next_character(parser).end;
}

static bool take(Parser *parser, char mark) {
    skip_spaces(parser);
    bool is_there = next(parser) == mark;
    parser->at += is_there;
    return is_there;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static bool is_at_letter(const Parser *parser) {
    char c = next(parser);
    if (c & 0x80)
        return !is_at_space(parser) && !lookalike_at(parser->text + parser->at) &&
               !is_next_among(parser, punctuation, COUNT_OF(punctuation));
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
}

static TextRange take_word(Parser *parser) {
    TextRange range = {parser->at, parser->at};
    while (is_at_letter(parser) || is_digit(next(parser))) range.end = parser->at = next_character(parser).end;
    return range;
}

// ---- Choices ----

static bool parse_parts(Parser *parser, Pattern *pattern, const PatternPart *around, int depth);

static const char *take_exact_key(Parser *parser, TextRange *range) {
    parser->at++;
    bool is_negative = next(parser) == '-';
    parser->at += is_negative;
    while (next(parser) == '0' && is_digit(parser->text[parser->at + 1])) parser->at++;
    const char *digits = copy_of(parser, take_word(parser));
    range->end = parser->at;
    if (!*digits || digits[strspn(digits, "0123456789")] || next(parser) == '.')
        fail(parser, *range, "`=` needs a whole number after it, as in `=0 {none}`");
    if (range->end - range->begin > strlen("=-9223372036854775808"))
        fail(parser, *range, "this number has more digits than any integer");
    return arena_format(parser->arena, "=%s%s", is_negative && *digits != '0' ? "-" : "", digits);
}

static bool is_plural_category(const char *key) {
    for (tn_plural category = TN_ZERO; category <= TN_OTHER; category++)
        if (strcmp(key, tn_plural_name(category)) == 0) return true;
    return false;
}

static const char *take_key(Parser *parser, const PatternPart *choice, TextRange *range) {
    *range = next_character(parser);
    if (choice->kind != PART_SELECT && next(parser) == '=') return take_exact_key(parser, range);
    TextRange word = take_word(parser);
    const char *key = copy_of(parser, word);
    if (*key) *range = word;
    if (!*key)
        fail(parser, *range, "expected a case, as in `other {...}`, or the `}` that ends the choice");
    else if (choice->kind != PART_SELECT && strcmp(key, "offset") == 0)
        fail(parser, word, "`offset` is not supported; work the number out in a variable of its own");
    else if (choice->kind != PART_SELECT && !is_plural_category(key))
        fail(parser, word,
             arena_format(parser->arena,
                          "`%s` is not a plural form; they are `zero`, `one`, `two`, `few`, `many`, `other` and "
                          "`=N`, in every language",
                          strlen(key) > 40 ? "..." : key));
    return key;
}

static bool parse_cases(Parser *parser, PatternPart *choice, TextRange opening, int depth) {
    Map keys = {0};
    bool has_other = false;
    while (!take(parser, '}')) {
        if (!next(parser)) return fail_to_find(parser, opening, "this `{` is never closed");
        PatternCase option = {0};
        option.key = take_key(parser, choice, &option.range);
        if (parser->fault.message) return false;
        bool *is_seen = map_entry_number(parser->arena, &keys, hash_bytes(option.key, strlen(option.key)), 1);
        if (*is_seen) return fail(parser, option.range, "this case is already in the choice");
        *is_seen = true;
        has_other |= strcmp(option.key, "other") == 0;
        if (!take(parser, '{'))
            return fail(parser, next_character(parser), "expected `{`: a case is one word and then its text in braces");
        TextRange brace = {parser->at - 1, parser->at};
        bool is_sound = parse_parts(parser, &option.body, choice, depth + 1);
        PUSH(parser->arena, choice->cases, option);
        if (!is_sound || !take(parser, '}')) return fail_to_find(parser, brace, "this `{` is never closed");
    }
    return has_other || fail_to_find(parser, choice->range, "a choice needs the case `other {...}`");
}

static bool parse_choice(Parser *parser, PatternPart *part, TextRange opening, int depth) {
    skip_spaces(parser);
    TextRange word = take_word(parser);
    const char *kind = copy_of(parser, word);
    if (compare_folded(kind, "plural") == 0) part->kind = PART_PLURAL;
    if (compare_folded(kind, "selectordinal") == 0) part->kind = PART_ORDINAL;
    if (compare_folded(kind, "select") == 0) part->kind = PART_SELECT;
    if (part->kind == PART_VALUE)
        return fail(parser, *kind ? word : next_character(parser),
                    "expected `plural`, `selectordinal` or `select`; a number is written with just `{name}`");
    if (!take(parser, ',')) return fail(parser, next_character(parser), "expected `,` and then the cases");
    if (depth == MAX_PATTERN_NESTING)
        return fail(parser, opening,
                    arena_format(parser->arena, "choices are nested more than %d deep", MAX_PATTERN_NESTING));
    return parse_cases(parser, part, opening, depth);
}

// ---- Parts ----

static bool parse_placeholder(Parser *parser, Pattern *pattern, int depth) {
    TextRange opening = next_character(parser);
    parser->at++;
    skip_spaces(parser);
    PatternPart part = {.kind = PART_VALUE, .range.begin = parser->at};
    do {
        if (!is_at_letter(parser))
            return fail(parser, next(parser) ? next_character(parser) : opening,
                        "a placeholder needs a name, as in `{count}`; a brace that is only text is written `'{'`");
        part.range.end = take_word(parser).end;
    } while (next(parser) == '.' && ++parser->at);
    part.text = copy_of(parser, part.range);
    bool is_sound = take(parser, '}');
    if (!is_sound && take(parser, ','))
        is_sound = parse_choice(parser, &part, opening, depth);
    else if (!is_sound && next(parser))
        fail(parser, next_character(parser), "expected `}` or `,`: a placeholder is a name, or fields of one");
    else if (!is_sound)
        fail(parser, opening, "this `{` is never closed");
    PUSH(parser->arena, *pattern, part);
    return is_sound;
}

static bool follows_letter(const Parser *parser, uint32_t at) {
    return at && (isalpha((unsigned char)parser->text[at - 1]) || parser->text[at - 1] & 0x80);
}

// Whether some `{` has a name after it, and then `}` or `,`.
static bool has_placeholder(const char *text) {
    for (Parser parser = {.text = text}; next(&parser);) {
        if (text[parser.at++] != '{') continue;
        skip_spaces(&parser);
        if (!is_at_letter(&parser)) continue;
        do take_word(&parser);
        while (next(&parser) == '.' && ++parser.at);
        if (take(&parser, '}') || take(&parser, ',')) return true;
    }
    return false;
}

// An apostrophe before a character that means something starts text, which a lone apostrophe ends. Gives its range if
// none does, and the text has a placeholder.
static TextRange take_apostrophe(Parser *parser, Text *literal, bool is_counted) {
    const TextRange apostrophe = next_character(parser);
    char following = parser->text[++parser->at];
    if (following != '{' && following != '}' && (following != '#' || !is_counted)) {
        parser->at += following == '\'';
        text_add_char(literal, '\'');
        return (TextRange){0};
    }
    bool is_closed = false;
    for (; next(parser); parser->at++) {
        is_closed = next(parser) == '\'' && parser->text[++parser->at] != '\'';
        if (is_closed) break;
        text_add_char(literal, next(parser));
    }
    bool is_stray = !is_closed || (follows_letter(parser, apostrophe.begin) && follows_letter(parser, parser->at - 1));
    if (is_stray && !parser->stray_quote.end) parser->stray_quote = apostrophe;
    return !is_closed && has_placeholder(parser->text + apostrophe.end) ? apostrophe : (TextRange){0};
}

static void take_text(Parser *parser, Pattern *pattern, bool is_nested, bool is_counted) {
    const char *stops = is_counted ? "{'}#" : is_nested ? "{'}" : "{'";
    Text literal = {.arena = parser->arena};
    TextRange swallower = {0};
    for (;;) {
        size_t length = strcspn(parser->text + parser->at, stops);
        if (length) text_add_bytes(&literal, parser->text + parser->at, length);
        parser->at += (uint32_t)length;
        if (next(parser) != '\'') break;
        swallower = take_apostrophe(parser, &literal, is_counted);
    }
    if (literal.length)
        PUSH(parser->arena, *pattern,
             (PatternPart){.kind = PART_TEXT, .text = text_string(&literal), .range = swallower});
}

// Stops at the end of the text, or at the `}` of the case that it is in.
static bool parse_parts(Parser *parser, Pattern *pattern, const PatternPart *around, int depth) {
    for (;;) {
        take_text(parser, pattern, around != NULL, around && around->kind != PART_SELECT);
        if (around && next(parser) == '#') {
            PUSH(parser->arena, *pattern, (PatternPart){PART_COUNT, around->text, next_character(parser), {0}});
            parser->at++;
        } else if (next(parser) != '{') {
            return true;
        } else if (!parse_placeholder(parser, pattern, depth)) {
            return false;
        }
    }
}

PatternFault parse_pattern(Arena *arena, const char *text, Pattern *pattern) {
    *pattern = (Pattern){0};
    if (strlen(text) > MAX_PATTERN_BYTES)
        return (PatternFault){arena_format(arena, "a line may have at most %d KiB of text", MAX_PATTERN_BYTES >> 10),
                              {0, 0}};
    Parser parser = {.arena = arena, .text = text};
    parse_parts(&parser, pattern, NULL, 0);
    return parser.fault;
}

PatternFault swallowed_placeholder(Pattern pattern) {
    if (!pattern.count || LAST(pattern).kind != PART_TEXT || !LAST(pattern).range.end) return (PatternFault){0};
    return (PatternFault){STRAY_QUOTE("a placeholder"), LAST(pattern).range};
}

void visit_pattern(Pattern pattern, void (*visit)(void *user, const PatternPart *part), void *user) {
    FOR_EACH(const PatternPart, part, pattern) {
        if (part->kind != PART_TEXT) visit(user, part);
        FOR_EACH(const PatternCase, option, part->cases) visit_pattern(option->body, visit, user);
    }
}
