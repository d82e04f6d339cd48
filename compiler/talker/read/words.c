// The scripts' lexer: cuts bytes into the words that the engine would make of them.
#include <string.h>

#include "base/text.h"
#include "talker/read/reader.h"

// Messages

const char *script_excerpt(Arena *arena, const char *text) {
    enum { LONGEST = 80 };
    int length = 0;
    while ((unsigned char)text[length] >= ' ' && (length < LONGEST || (text[length] & 0xC0) == 0x80)) length++;
    return text[length] ? arena_format(arena, "%.*s...", length, text) : text;
}

const char *word_shown(const ScriptReader *reader, TalkerWord word) {
    return *word.written ? script_excerpt(reader->arena, word.written) : "\"\"";
}

bool reader_is_quiet(const ScriptReader *reader, Span span) {
    return reader->is_astray || span.begin < reader->cursor.quiet_until;
}

Diagnostic *warn_misread(ScriptReader *reader, Code code, Span span, const char *format, ...) {
    bool is_quiet = reader_is_quiet(reader, span);
    Cursor *cursor = &reader->cursor;
    if (cursor->at > cursor->quiet_until)
        cursor->quiet_until = source_line(cursor->source, source_line_at(cursor->source, cursor->at)).end;
    if (is_quiet) return NULL;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(reader->arena, format, arguments);
    va_end(arguments);
    return report(reader->context, code, span, "%s", message);
}

Diagnostic *reject_script(ScriptReader *reader, Code code, Span span, const char *format, ...) {
    reader->errors_left--;
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(reader->arena, format, arguments);
    va_end(arguments);
    return report(reader->context, code, span, "%s", message);
}

// Encodings

#define NO_BREAK_SPACE "\xC2\xA0"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

// 0 when the bytes start no character of UTF-8.
static size_t character_length(const unsigned char *bytes, size_t left) {
    unsigned first = bytes[0];
    if (first < 0x80) return 1;
    size_t length = first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : 2;
    if (first < 0xC2 || first > 0xF4 || length > left) return 0;
    for (size_t i = 1; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80) return 0;
    unsigned least = first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80;
    unsigned most = first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF;
    return bytes[1] >= least && bytes[1] <= most ? length : 0;
}

static void add_windows_1252(Text *text, unsigned byte) {
    static const uint16_t unlike_latin_1[32] = {0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021,
                                                0x2C6,  0x2030, 0x160,  0x2039, 0x152,  0x8D,   0x17D,  0x8F,
                                                0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022, 0x2013, 0x2014,
                                                0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    unsigned point = byte < 0xA0 ? unlike_latin_1[byte - 0x80] : byte;
    if (point >= 0x800) text_add_char(text, (char)(0xE0 | point >> 12));
    text_add_char(text, (char)(point >= 0x800 ? 0x80 | (point >> 6 & 0x3F) : 0xC0 | point >> 6));
    text_add_char(text, (char)(0x80 | (point & 0x3F)));
}

// What the file is, if it is not text of the kind that the engine reads. A few control bytes are only white space.
static const char *foreign_encoding(const unsigned char *bytes, size_t size) {
    bool has_mark = size >= 2 && ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] == 0xFE && bytes[1] == 0xFF));
    bool alternates = size >= 4 && !bytes[0] != !bytes[1] && !bytes[0] == !bytes[2] && !bytes[1] == !bytes[3];
    if (has_mark || alternates) return "is UTF-16, which the engine cannot read; save it as UTF-8";
    if (size && memchr(bytes, '\r', size - 1) && !memchr(bytes, '\n', size))
        return "ends its lines with CR alone, so the engine reads it as one line; save it with LF or CRLF";
    while (size && !bytes[size - 1]) size--;
    size_t controls = 0;
    for (size_t i = 0; i < size; i++) controls += bytes[i] < '\t' || (bytes[i] > '\r' && bytes[i] < ' ');
    return controls > 2 && controls > size / 16 && memchr(bytes, 0, size) ? "is binary, not a script" : NULL;
}

const Source *decode_script(ScriptReader *reader, const char *path, FileContents contents) {
    const unsigned char *bytes = (const unsigned char *)contents.bytes;
    const char *fault = foreign_encoding(bytes, contents.size);
    if (fault) {
        Span start = {source_new(reader->arena, path, "", 0), 0, 0};
        reject_script(reader, CODE_SYNTAX, start, "this file %s", fault);
        return NULL;
    }
    if (contents.size >= 3 && memcmp(bytes, BYTE_ORDER_MARK, 3) == 0 && !reads_as(reader, ENGINE_2013))
        reject_script(reader, CODE_SYNTAX, (Span){source_new(reader->arena, path, "", 0), 0, 0},
                      "this file starts with a byte order mark, which %s reads as a word and stops at; save it without "
                      "one%s",
                      engine_title(reader), reader->script->has_default_engine ? ", or give `--engine 2013`" : "");
    Text text = {.arena = reader->arena};
    size_t copied = 0;
    for (size_t at = 0; at < contents.size;) {
        size_t length = bytes[at] ? character_length(bytes + at, contents.size - at) : 0;
        at += length;
        if (length) continue;
        text_add_bytes(&text, contents.bytes + copied, at - copied);
        if (bytes[at])
            add_windows_1252(&text, bytes[at]);
        else
            text_add_char(&text, ' ');
        copied = ++at;
    }
    if (!copied) return source_new(reader->arena, path, contents.bytes, contents.size);
    text_add_bytes(&text, contents.bytes + copied, contents.size - copied);
    return source_new(reader->arena, path, text.bytes, text.length);
}

// Words

static bool is_blank(char c) { return (unsigned char)c <= ' '; }
static bool is_skipped(const ScriptReader *reader, char c) {
    return (unsigned char)c > 127 && reads_as(reader, ENGINE_2013);
}
static bool is_mark(char c) { return c == '{' || c == '}' || c == '(' || c == ')' || c == '\'' || c == ':'; }
static bool starts_comment(const char *at) { return at[0] == '/' && at[1] == '/'; }

bool word_is(TalkerWord word, const char *lower) { return word.lower[0] == lower[0] && strcmp(word.lower, lower) == 0; }
bool word_is_mark(TalkerWord word) { return is_mark(word.lower[0]) && !word.lower[1]; }

bool word_starts_entry(TalkerWord word) {
    return word_is(word, "rule") || word_is(word, "response") || word_is(word, "criterion") ||
           word_is(word, "criteria") || word_is(word, "enumeration") || word_is(word, "#include");
}

TalkerWord script_word(Context *context, const char *bytes, size_t length, Span span) {
    const char *written = intern_bytes(context, bytes, length);
    return (TalkerWord){written, talker_lower(context, written), span};
}

static void skip_comment(ScriptReader *reader) {
    Cursor *cursor = &reader->cursor;
    const char *text = cursor->source->text;
    Span comment = {cursor->source, cursor->at, cursor->at + 2};
    cursor->at += (uint32_t)strcspn(text + cursor->at, "\r\n");
    cursor->at += (uint32_t)strspn(text + cursor->at, "\r");
    if (!text[cursor->at] || text[cursor->at] == '\n') return;
    cursor->at += (uint32_t)strcspn(text + cursor->at, "\n");
    warn_misread(reader, CODE_UNTERMINATED, comment,
                 "this comment takes the next line too, since a carriage return alone ends no line; save the file with "
                 "LF or CRLF");
}

static void skip_block_comment(ScriptReader *reader) {
    Cursor *cursor = &reader->cursor;
    Span comment = {cursor->source, cursor->at, cursor->at + 2};
    const char *text = cursor->source->text + comment.end;
    const char *end = strstr(text, "*/");
    size_t length = end ? (size_t)(end + 2 - text) : strlen(text);
    cursor->starts_line |= memchr(text, '\n', length) != NULL;
    cursor->at = comment.end + (uint32_t)length;
    if (!end)
        warn_misread(reader, CODE_UNTERMINATED, comment,
                     "this comment is never closed, so it takes the rest of the file");
}

// A space that does not break, or a byte order mark, looks like the nothing that the 2013 engine takes it for. Yet when
// that engine asks whether a line has another word, it counts.
static void skip_character(ScriptReader *reader) {
    Cursor *cursor = &reader->cursor;
    const char *start = cursor->source->text + cursor->at;
    Span span = {cursor->source, cursor->at, cursor->at + 1};
    while ((cursor->source->text[span.end] & 0xC0) == 0x80) span.end++;
    cursor->at = span.end;
    if (strncmp(start, NO_BREAK_SPACE, 2) != 0 && strncmp(start, BYTE_ORDER_MARK, 3) != 0)
        warn_misread(reader, CODE_STRAY_TOKEN, span, "outside straight quotes, %s reads `%s` as a space",
                     engine_title(reader), span_text(reader->arena, span));
    else if (!cursor->starts_line && !line_has_more(reader))
        warn_misread(reader, CODE_STRAY_TOKEN, span, "this invisible character makes %s join the next line to this one",
                     engine_title(reader));
}

static void skip_to_word(ScriptReader *reader) {
    Cursor *cursor = &reader->cursor;
    cursor->starts_line = cursor->at == 0;
    for (;;) {
        const char *at = cursor->source->text + cursor->at;
        if (*at == '\n') cursor->starts_line = true;
        if (starts_comment(at))
            skip_comment(reader);
        else if (at[0] == '/' && at[1] == '*' && reads_as(reader, ENGINE_2013))
            skip_block_comment(reader);
        else if (is_skipped(reader, *at))
            skip_character(reader);
        else if (*at && is_blank(*at))
            cursor->at++;
        else
            return;
    }
}

static bool is_escaped(const char *quote) { return *quote == '"' && quote[-1] == '\\'; }

static TalkerWord without_escapes(ScriptReader *reader, const char *text, size_t length, Span span) {
    Text plain = {.arena = reader->arena};
    for (size_t i = 0; i < length; i++)
        if (!is_escaped(text + i + 1)) text_add_char(&plain, text[i]);
    return script_word(reader->context, text_string(&plain), plain.length, span);
}

static TalkerWord scan_quoted(ScriptReader *reader) {
    Cursor *cursor = &reader->cursor;
    Span quote = {cursor->source, cursor->at, cursor->at + 1};
    const char *text = cursor->source->text + quote.end;
    size_t length = strcspn(text, "\"");
    bool has_escapes = cursor->allows_escapes && is_escaped(text + length);
    while (has_escapes && is_escaped(text + length)) length += 1 + strcspn(text + length + 1, "\"");
    cursor->at = quote.end + (uint32_t)length + (text[length] != 0);
    if (!text[length])
        warn_misread(reader, CODE_UNTERMINATED, quote, "this quote is never closed, so it takes the rest of the file");
    else if (memchr(text, '\n', length))
        warn_misread(reader, CODE_UNTERMINATED, quote,
                     "this quote is not closed on its line, so it takes everything up to the `\"` on line %d",
                     source_line_at(cursor->source, cursor->at - 1));
    Span span = {cursor->source, quote.begin, cursor->at};
    return has_escapes ? without_escapes(reader, text, length, span) : script_word(reader->context, text, length, span);
}

static TalkerWord scan_bare(ScriptReader *reader) {
    Cursor *cursor = &reader->cursor;
    const char *text = cursor->source->text + cursor->at;
    uint32_t length = is_mark(*text);
    if (!length)
        while (!is_blank(text[length]) && !is_skipped(reader, text[length]) && !is_mark(text[length])) length++;
    TalkerWord word =
        script_word(reader->context, text, length, (Span){cursor->source, cursor->at, cursor->at + length});
    cursor->at += length;
    if (memchr(text, '"', length))
        warn_misread(reader, CODE_UNTERMINATED, word.span,
                     "the `\"` in `%s` opens no string, and is read as part of the word", word_shown(reader, word));
    else if (strstr(word.written, "//"))
        warn_misread(reader, CODE_STRAY_TOKEN, word.span, "the `//` in `%s` starts no comment; put a space before it",
                     word_shown(reader, word));
    else if (strstr(word.written, NO_BREAK_SPACE))
        warn_misread(reader, CODE_STRAY_TOKEN, word.span,
                     "%s reads the no-break space in `%s` as part of a word; use a plain space", engine_title(reader),
                     word_shown(reader, word));
    else if (strncmp(word.written, "\xE2\x80\x9C", 3) == 0 || strncmp(word.written, "\xE2\x80\x9D", 3) == 0)
        warn_misread(reader, CODE_STRAY_TOKEN, word.span,
                     "%s reads the curly quote in `%s` as part of a word; use `\"`", engine_title(reader),
                     word_shown(reader, word));
    return word;
}

TalkerWord next_word(ScriptReader *reader) {
    Cursor *cursor = &reader->cursor;
    if (cursor->is_put_back) {
        cursor->is_put_back = false;
        return cursor->word;
    }
    if (cursor->word.lower)
        reader->hash = reader->hash * 31 + hash_bytes(cursor->word.lower, strlen(cursor->word.lower));
    skip_to_word(reader);
    char first = cursor->source->text[cursor->at];
    cursor->is_at_end = !first;
    cursor->word = first == '"' ? scan_quoted(reader) : scan_bare(reader);
    return cursor->word;
}

ScriptReader scout_of(const ScriptReader *reader) {
    ScriptReader scout = *reader;
    scout.is_astray = true;
    return scout;
}

void put_word_back(ScriptReader *reader) { reader->cursor.is_put_back = true; }

bool line_has_more(const ScriptReader *reader) {
    const char *at = reader->cursor.source->text + reader->cursor.at;
    while (*at && *at != '\n' && is_blank(*at)) at++;
    return !is_blank(*at) && !starts_comment(at);
}

TalkerWord next_argument(ScriptReader *reader, TalkerWord keyword) {
    TalkerWord word = next_word(reader);
    if (word_is(word, "}")) reader->lost_brace = (LostBrace){word.span, keyword};
    if (reader->cursor.is_at_end)
        warn_misread(reader, CODE_SWALLOWED_TOKEN, keyword.span, "the file ends before `%s` has its value",
                     word_shown(reader, keyword));
    else if (reader->cursor.starts_line)
        warn_misread(reader, CODE_SWALLOWED_TOKEN, keyword.span,
                     "`%s` lacks a value on its line, so it takes `%s` from line %d", word_shown(reader, keyword),
                     word_shown(reader, word), source_line_at(word.span.source, word.span.begin));
    return word;
}

TalkerWord next_value(ScriptReader *reader, TalkerWord type) {
    Cursor *cursor = &reader->cursor;
    cursor->allows_escapes = reads_as(reader, ENGINE_MAPBASE);
    TalkerWord value = next_argument(reader, type);
    cursor->allows_escapes = false;
    const char *rest = cursor->source->text + cursor->at;
    if (reads_as(reader, ENGINE_MAPBASE) || !*value.lower || !is_escaped(rest - 1) ||
        rest[strcspn(rest, "\"\n")] != '"')
        return value;
    want_mapbase(reader, value.span, "`\\\"` in a value");
    warn_misread(reader, CODE_UNTERMINATED, value.span, "`\\\"` is a quote only in Mapbase; %s ends the value there",
                 engine_title(reader));
    return value;
}

float next_number(ScriptReader *reader, TalkerWord keyword) {
    TalkerWord word = next_argument(reader, keyword);
    float number = talker_number(word.lower);
    if (!talker_is_number(word.lower))
        warn_misread(reader, CODE_MISREAD_NUMBER, word.span, "`%s` needs a number here, and reads `%s` as %g",
                     word_shown(reader, keyword), word_shown(reader, word), (double)number);
    return number;
}
