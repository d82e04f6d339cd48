#include "lines/po_parse.h"

#include <ctype.h>
#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "lines/languages.h"
#include "lines/po_token.h"
#include "syntax/literal.h"

typedef struct {
    Context *context;
    PoToken token;
    Span span;          // of that token
    uint32_t last_end;  // of the one before
    bool is_obsolete;   // its line has `#~`
    Text joined;        // of the string being read
    PoString malformed; // the entry's first string that is not UTF-8
    bool has_failed;
} Parser;

static bool fail(Parser *parser, Span span, const char *message) {
    if (!parser->has_failed) report(parser->context, CODE_TRANSLATION, span, "%s", message);
    parser->has_failed = true;
    return false;
}

// ---- Tokens ----

static void advance(Parser *parser) {
    const Source *source = parser->span.source;
    const unsigned char *start = (const unsigned char *)source->text;
    const unsigned char *cursor = start + parser->span.end;
    parser->last_end = parser->span.end;
    do {
        parser->span.begin = (uint32_t)(cursor - start);
        parser->token = scan_po_token(&cursor, start + source->size);
        if (parser->token == PO_NEWLINE || parser->token == PO_OBSOLETE)
            parser->is_obsolete = parser->token == PO_OBSOLETE;
    } while (parser->token == PO_BLANK || parser->token == PO_NEWLINE || parser->token == PO_OBSOLETE);
    parser->span.end = (uint32_t)(cursor - start);
}

static bool is_at_string(const Parser *parser) {
    return parser->token == PO_PLAIN_STRING || parser->token == PO_STRING;
}

static bool fail_to_find(Parser *parser, const char *wanted) {
    if (parser->token == PO_OPEN_STRING)
        return fail(parser, parser->span,
                    "this string is not closed on its line; in a string, a line break is `\\n` and a quote is `\\\"`");
    if (parser->token == PO_CONFLICT) return fail(parser, parser->span, "the file has an unresolved merge conflict");
    bool follows_quote = parser->token == PO_STRAY && parser->last_end &&
                         parser->span.source->text[parser->last_end - 1] == '"' &&
                         source_line_at(parser->span.source, parser->last_end) == span_start(parser->span).line;
    if (follows_quote)
        return fail(parser, parser->span, "text follows the end of a string; a quote inside one is written `\\\"`");
    Arena *arena = parser->context->arena;
    uint32_t found = parser->token == PO_STRAY ? decode_character(span_text(arena, parser->span)).code_point : ' ';
    const char *unseen =
        found < ' ' || found > '~' ? arena_format(arena, ", not the character U+%04X", (unsigned)found) : "";
    return fail(parser, parser->span, arena_format(arena, "expected %s%s", wanted, unseen));
}

// ---- Strings ----

enum { NO_BYTE = -1, BAD_ESCAPE = 256 };

static int take_number(const char **at, int base, int most_digits) {
    static const char digits[] = "0123456789abcdef";
    int value = 0;
    int count = 0;
    for (; count < most_digits; count++, ++*at) {
        const char *digit = memchr(digits, tolower((unsigned char)**at), (size_t)base);
        if (!digit) break;
        value = value * base + (int)(digit - digits);
    }
    return count ? value : BAD_ESCAPE;
}

// Takes a byte or an escape from the inside of a string.
static int take_byte(const char **at) {
    static const char letters[] = "abfnrtv\\\"'?";
    static const char bytes[] = "\a\b\f\n\r\t\v\\\"'?";
    char c = *(*at)++;
    if (c != '\\') return (unsigned char)c;
    if (**at >= '0' && **at <= '7') return take_number(at, 8, 3);
    c = *(*at)++;
    if (c == 'x') return take_number(at, 16, 2);
    *at += c == '\r' && **at == '\n';
    if (c == '\r' || c == '\n') return NO_BYTE;
    const char *letter = memchr(letters, c, sizeof letters - 1);
    return letter ? bytes[letter - letters] : BAD_ESCAPE;
}

static void decode_string(Parser *parser) {
    const Source *source = parser->span.source;
    for (const char *at = source->text + parser->span.begin + 1; at < source->text + parser->span.end - 1;) {
        uint32_t begin = (uint32_t)(at - source->text);
        int byte = take_byte(&at);
        if (byte == 0 || byte >= BAD_ESCAPE)
            fail(parser, (Span){source, begin, (uint32_t)(at - source->text)},
                 byte ? "PO has no such escape; a backslash that is only text is written `\\\\`"
                      : "a string cannot hold a NUL byte");
        else if (byte != NO_BYTE)
            text_add_char(&parser->joined, (char)byte);
    }
}

// The offset of the first byte that is not UTF-8, or else the length.
static uint32_t valid_length(const char *text) {
    uint32_t at = 0;
    while (text[at]) {
        Character character = text[at] & 0x80 ? decode_character(text + at) : (Character){.length = 1};
        if (character.fault) break;
        at += character.length;
    }
    return at;
}

// Takes a keyword and its strings.
static PoString take_string(Parser *parser, const PoEntry *entry) {
    bool is_id = parser->token == PO_MSGCTXT;
    bool is_plain = true;
    bool is_mixed = parser->is_obsolete != entry->is_obsolete;
    advance(parser);
    if (!is_at_string(parser)) fail_to_find(parser, "a string in straight double quotes");
    PoString string = {.span = parser->span};
    text_truncate(&parser->joined, 0);
    for (; is_at_string(parser); advance(parser)) {
        Span span = parser->span;
        if (is_mixed || parser->is_obsolete != entry->is_obsolete)
            fail(parser, span, "`#~` must start every line of an obsolete entry, or none");
        is_plain &= parser->token == PO_PLAIN_STRING;
        if (parser->token == PO_PLAIN_STRING)
            text_add_bytes(&parser->joined, span.source->text + span.begin + 1, span.end - span.begin - 2);
        else
            decode_string(parser);
        string.span.end = span.end;
    }
    const char *text = text_string(&parser->joined);
    string.text = is_id ? intern_bytes(parser->context, text, parser->joined.length)
                        : arena_copy(parser->context->arena, text, parser->joined.length);
    if (!is_plain && !parser->malformed.text && text[valid_length(text)]) parser->malformed = string;
    return string;
}

Span span_in_po_string(Span string, TextRange range) {
    const char *start = string.source->text;
    Parser parser = {.span = {string.source, string.begin, string.begin}};
    Span found = string;
    uint32_t count = 0;
    for (advance(&parser); is_at_string(&parser); advance(&parser)) {
        for (const char *at = start + parser.span.begin + 1; at < start + parser.span.end - 1;) {
            if (count == range.begin) found.begin = (uint32_t)(at - start);
            count += take_byte(&at) != NO_BYTE;
            if (count > range.begin && count >= range.end)
                return (Span){string.source, found.begin, (uint32_t)(at - start)};
        }
    }
    return found;
}

// ---- Entries ----

StringList po_flags(Arena *arena, Span comment) {
    StringList flags = {0};
    char *next = span_text(arena, comment) + strlen("#,");
    while (*(next += strspn(next, ", \t"))) {
        size_t length = strcspn(next, ",");
        while (next[length - 1] == ' ' || next[length - 1] == '\t') length--;
        PUSH(arena, flags, arena_copy(arena, next, length));
        next += length;
    }
    return flags;
}

static void take_comments(Parser *parser, PoEntry *entry) {
    entry->comments = (Span){parser->span.source, parser->last_end, parser->last_end};
    for (; parser->token >= PO_COMMENT && parser->token <= PO_PREVIOUS; advance(parser)) {
        entry->comments.end = parser->span.end;
        if (memchr(parser->span.source->text + parser->span.begin, 0, parser->span.end - parser->span.begin))
            fail(parser, parser->span, "a comment cannot hold a NUL byte");
        if (parser->token != PO_FLAGS) continue;
        StringList flags = po_flags(parser->context->arena, parser->span);
        FOR_EACH(const char *, flag, flags) entry->is_fuzzy |= compare_folded(*flag, "fuzzy") == 0;
    }
}

static bool take_body(Parser *parser, PoEntry *entry) {
    entry->is_obsolete = parser->is_obsolete;
    entry->body = parser->span;
    if (parser->token == PO_MSGCTXT) entry->id = take_string(parser, entry);
    if (parser->token != PO_MSGID)
        return fail_to_find(parser, entry->id.text ? "`msgid`" : "`msgctxt`, `msgid` or a comment");
    entry->source_text = take_string(parser, entry);
    if (parser->token == PO_MSGID_PLURAL) entry->plural = take_string(parser, entry);
    if (parser->token != (entry->plural.text ? PO_MSGSTR_FORM : PO_MSGSTR))
        return fail_to_find(parser, entry->plural.text ? "`msgstr[0]`, after `msgid_plural`" : "`msgstr`");
    entry->text = take_string(parser, entry);
    while (entry->plural.text && parser->token == PO_MSGSTR_FORM)
        PUSH(parser->context->arena, entry->further_forms, take_string(parser, entry));
    entry->body.end = parser->last_end;
    return !parser->has_failed;
}

// ---- The header ----

static bool starts_with_folded(const char *text, const char *start) {
    while (*start && tolower((unsigned char)*text) == *start) text++, start++;
    return !*start;
}

bool find_po_field(const char *header, const char *name, TextRange *value) {
    for (const char *line = header; *line; line += strcspn(line, "\n"), line += *line == '\n') {
        if (!starts_with_folded(line, name)) continue;
        const char *begin = line + strlen(name) + strspn(line + strlen(name), " \t");
        const char *end = begin + strcspn(begin, "\n");
        while (end > begin && isspace((unsigned char)end[-1])) end--;
        *value = (TextRange){(uint32_t)(begin - header), (uint32_t)(end - header)};
        return true;
    }
    return false;
}

bool find_po_charset(const char *header, TextRange *value) {
    if (!find_po_field(header, "content-type:", value)) return false;
    while (value->begin < value->end && !starts_with_folded(header + value->begin, "charset=")) value->begin++;
    if (value->begin == value->end) return false;
    value->begin += (uint32_t)strlen("charset=");
    value->end = value->begin + (uint32_t)strcspn(header + value->begin, "; \t\r\n");
    return true;
}

static const char *copy_range(Arena *arena, const char *text, TextRange range) {
    return as_utf8(arena, arena_copy(arena, text + range.begin, range.end - range.begin));
}

static bool is_within_utf8(const char *charset) {
    static const char *const names[] = {"UTF-8", "UTF8", "ASCII", "US-ASCII", "CHARSET"}; // the last is a template's
    for (int i = 0; i < COUNT_OF(names); i++)
        if (compare_folded(charset, names[i]) == 0) return true;
    return false;
}

static void take_header(Parser *parser, PoFile *file, const PoEntry *entry) {
    Arena *arena = parser->context->arena;
    PoString header = entry->text;
    if (file->header.text.text)
        fail(parser, entry->source_text.span, "this is a second header; a PO file has one, and one language");
    file->header = *entry;
    TextRange value;
    if (find_po_charset(header.text, &value) && !is_within_utf8(copy_range(arena, header.text, value)))
        fail(parser, span_in_po_string(header.span, value),
             arena_format(arena, "the file's charset is `%s`; convert it to UTF-8, as `msgconv -t UTF-8` does",
                          copy_range(arena, header.text, value)));
    if (!find_po_field(header.text, "language:", &value) || value.begin == value.end) return;
    file->language_span = span_in_po_string(header.span, value);
    file->language = canonical_language(arena, copy_range(arena, header.text, value));
    if (file->language) return;
    const char *meant = language_meant(arena, copy_range(arena, header.text, value));
    fail(parser, file->language_span,
         meant ? arena_format(arena, "this is not a language's tag; write `%s`", meant)
               : "this is not a language's tag, such as `fr` or `pt_BR`");
}

static bool is_utf16(const Source *source) {
    const char *text = source->text;
    return source->size >= 2 &&
           (!text[0] != !text[1] || memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

PoFile parse_po(Context *context, const Source *source, void (*take)(void *user, const PoEntry *entry), void *user) {
    Parser parser = {.context = context, .span = {source, 0, 0}, .joined = {.arena = context->arena}};
    PoFile file = {0};
    if (is_utf16(source)) fail(&parser, parser.span, "the file is UTF-16; save it as UTF-8");
    for (advance(&parser); !parser.has_failed;) {
        PoEntry entry = {0};
        take_comments(&parser, &entry);
        file.last_comments = entry.comments;
        if (parser.token == PO_END || !take_body(&parser, &entry)) break;
        bool is_header = !entry.id.text && !entry.source_text.text[0] && !entry.is_obsolete;
        if (is_header) take_header(&parser, &file, &entry);
        if (parser.malformed.text) {
            uint32_t at = valid_length(parser.malformed.text);
            fail(&parser, span_in_po_string(parser.malformed.span, (TextRange){at, at + 1}),
                 "this is not valid UTF-8; save the file as UTF-8");
        } else if (!is_header) {
            take(user, &entry);
        }
    }
    file.is_sound = !parser.has_failed;
    return file;
}
