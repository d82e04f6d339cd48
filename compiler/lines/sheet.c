#include "lines/sheet.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

#include "lines/sheet_guard.h"
#include "syntax/literal.h"

// ---- Cells ----

const char *cell_text(const Row *row, int column) {
    return column >= 0 && column < row->count ? row->cells[column].text : "";
}

// The length of the space or the invisible character that the text starts with, or 0.
static size_t space_length(const char *text) {
    static const char *const wide[] = {"\xC2\xA0", "\xE2\x80\x8B", "\xE3\x80\x80", "\xEF\xBB\xBF", GUARD};
    if ((unsigned char)*text < 0x80) return *text == ' ' || *text == '\t' || *text == '\n';
    for (int i = 0; i < COUNT_OF(wide); i++)
        if (strncmp(text, wide[i], strlen(wide[i])) == 0) return strlen(wide[i]);
    return 0;
}

static const char *skip_spaces(const char *text) {
    while (space_length(text)) text += space_length(text);
    return text;
}

bool is_blank_cell(const char *text) { return !*skip_spaces(text); }

const char *trim_cell(Arena *arena, const char *text) {
    const char *begin = skip_spaces(text);
    const char *end = begin;
    for (const char *at = begin; *at; at = skip_spaces(end)) end = at + 1;
    return *end ? arena_copy(arena, begin, (size_t)(end - begin)) : begin;
}

bool equals_ignoring_case(const char *a, const char *b) {
    for (; tolower((unsigned char)*a) == tolower((unsigned char)*b); a++, b++)
        if (!*a) return true;
    return false;
}

// ---- Reading ----

typedef struct {
    Arena *arena;
    const Source *source;
    struct csv_parser parser;
    Sheet sheet;
    uint32_t at;
    const char *value; // of the cell that has just ended, in the parser's buffer
    size_t length;
} Reader;

static void take_value(void *value, size_t length, void *user) {
    Reader *reader = user;
    reader->value = value;
    reader->length = length;
}

static int is_never_space(unsigned char c) {
    (void)c;
    return 0;
}

static bool fail(Reader *reader, uint32_t at, const char *fault) {
    reader->sheet.fault = arena_format(reader->arena, "row %d %s", reader->sheet.rows.count + 1, fault);
    reader->sheet.fault_span = (Span){reader->source, at, at + (at < reader->source->size)};
    return false;
}

static bool check_encoding(Reader *reader, uint32_t begin, uint32_t end) {
    const char *text = reader->source->text;
    for (uint32_t at = begin; at < end; at++) {
        if (text[at] && (unsigned char)text[at] < 0x80) continue;
        Character character = decode_character(text + at);
        if (character.fault)
            return fail(reader, at, "has bytes that are not UTF-8 text; save the file as CSV in UTF-8");
        at += character.length - 1;
    }
    return true;
}

static const char *copy_value(Reader *reader) {
    if (!reader->length) return "";
    char *text = arena_copy(reader->arena, reader->value, reader->length);
    if (!memchr(text, '\r', reader->length)) return text;
    char *to = text;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\r' && at[1] == '\n')
            reader->sheet.dialect.has_crlf_in_cells = true;
        else
            *to++ = (char)(*at == '\r' ? '\n' : *at);
    }
    *to = '\0';
    return text;
}

// libcsv tells no positions, so it is given the text up to each place where the cell might end, until it does.
// This stops on the separator or the line ending.
static bool read_cell(Reader *reader, Cell *cell) {
    const char *text = reader->source->text;
    const char separator = reader->sheet.dialect.separator;
    const uint32_t size = reader->source->size;
    const uint32_t begin = reader->at;

    // Spreadsheets leave spaces at the ends of a cell unquoted, and people do the same with quotes inside one.
    bool is_quoted = text[begin + strspn(text + begin, " ")] == '"';
    csv_set_opts(&reader->parser, is_quoted ? CSV_STRICT | CSV_STRICT_FINI : 0);
    csv_set_space_func(&reader->parser, is_quoted ? NULL : is_never_space);

    reader->value = NULL;
    reader->length = 0;
    for (uint32_t from = begin;; from = reader->at + 1) {
        uint32_t end = from;
        while (end < size && text[end] != separator && text[end] != '\n' && text[end] != '\r') end++;
        reader->at = end;
        if (!check_encoding(reader, from, end)) return false;
        size_t length = end - from + (end < size);
        if (csv_parse(&reader->parser, text + from, length, take_value, NULL, reader) != length)
            return fail(reader, begin,
                        "has a quote that is not closed at the end of its cell; write a quote inside a cell twice");
        if (end == size && csv_fini(&reader->parser, take_value, NULL, reader) != 0)
            return fail(reader, begin, "has a quote that is never closed");
        if (reader->value || end == size) break;
    }
    *cell = (Cell){copy_value(reader), begin, reader->at};
    return true;
}

static void pass_row_ending(Reader *reader) {
    const char *at = reader->source->text + reader->at;
    if (reader->at == reader->source->size) return;
    // CR CR LF is what comes of writing CRLF to a text stream on Windows.
    size_t returns = at[0] != '\r' ? 0 : at[1] == '\r' && at[2] == '\n' ? 2 : 1;
    bool has_feed = at[returns] == '\n';
    if (!reader->sheet.dialect.row_ending)
        reader->sheet.dialect.row_ending = !returns ? "\n" : has_feed ? "\r\n" : "\r";
    reader->at += (uint32_t)returns + has_feed;
}

static bool starts_as_separator_line(Arena *arena, const char *text) {
    return strlen(text) >= 4 && equals_ignoring_case(arena_copy(arena, text, 4), "sep=");
}

// The header shows the separator too, so what Excel's line says is not needed.
static void pass_separator_line(Reader *reader) {
    const char *text = reader->source->text;
    size_t length = strcspn(text, "\r\n");
    size_t quote = *text == '"';
    if (!starts_as_separator_line(reader->arena, text + quote)) return;
    if (quote + 4 + strspn(text + quote + 4, SHEET_SEPARATORS " \"") != length || !text[length]) return;
    reader->at = (uint32_t)length;
    pass_row_ending(reader);
}

Sheet read_sheet(Arena *arena, const Source *source, char separator, int most_rows) {
    Reader reader = {.arena = arena, .source = source, .sheet.dialect.separator = separator};
    csv_init(&reader.parser, 0);
    csv_set_delim(&reader.parser, (unsigned char)separator);
    // With room for any cell, libcsv allocates nothing that would leak when the arena runs out.
    reader.parser.entry_size = (size_t)source->size + 1;
    reader.parser.entry_buf = arena_allocate(arena, reader.parser.entry_size);

    pass_separator_line(&reader);
    LIST(Cell) cells = {0};
    while (reader.at < source->size && most_rows > 0) {
        bool has_more = source->text[reader.at] != '\n' && source->text[reader.at] != '\r';
        most_rows -= has_more;
        for (cells.count = 0; has_more; reader.at += has_more) {
            Cell cell;
            if (!read_cell(&reader, &cell)) return reader.sheet;
            PUSH(arena, cells, cell);
            has_more = source->text[reader.at] == separator;
        }
        Row row = {NEW_ARRAY(arena, Cell, cells.count), cells.count, reader.sheet.rows.count + 1};
        if (cells.count) memcpy(row.cells, cells.items, sizeof(Cell) * (size_t)cells.count);
        PUSH(arena, reader.sheet.rows, row);
        pass_row_ending(&reader);
    }
    if (!reader.sheet.dialect.row_ending) reader.sheet.dialect.row_ending = "\n";
    return reader.sheet;
}

// ---- Writing ----

static void write_cell(Text *out, Dialect dialect, const char *text) {
    size_t length = strlen(text);
    // A spreadsheet may be set to split at any of the separators.
    if (!length || (!strpbrk(text, SHEET_SEPARATORS "\"\n") && text[0] != ' ' && text[length - 1] != ' ')) {
        text_add_bytes(out, text, length);
        return;
    }
    size_t size = csv_write(NULL, 0, text, length);
    char *quoted = arena_allocate(out->arena, size);
    csv_write(quoted, size, text, length);
    for (size_t i = 0; i < size; i++) {
        if (quoted[i] == '\n' && dialect.has_crlf_in_cells) text_add_char(out, '\r');
        text_add_char(out, quoted[i]);
    }
}

void write_row(Text *out, Dialect dialect, StringList cells) {
    // Excel reads UTF-8 only after a BOM, and ignores one that a `sep=` line follows, so there is no such line.
    const bool is_first_row = !out->length;
    if (is_first_row) text_add(out, "\xEF\xBB\xBF");
    for (int i = 0; i < cells.count; i++) {
        const char *text = cells.items[i];
        if (i)
            text_add_char(out, dialect.separator);
        else if (is_first_row && starts_as_separator_line(out->arena, text))
            text = arena_format(out->arena, GUARD "%s", text);
        write_cell(out, dialect, text);
    }
    text_add(out, dialect.row_ending);
}
