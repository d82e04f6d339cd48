#include "lines/csv_table.h"

#include <limits.h>
#include <string.h>

#include "lines/languages.h"
#include "lines/sheet_guard.h"

enum { MAX_TITLE_ROWS = 100 };

const char *const column_names[COLUMN_SOURCE] = {"keys",      "_line_owner",    "_line_criteria",
                                                 "_line_doc", "_line_position", "_obsolete"};

Span cell_span(const Table *table, const Row *row, int column) {
    return (Span){table->source, row->cells[column].begin, row->cells[column].end};
}

const char *text_in_cell(Arena *arena, const Row *row, int column) {
    const char *cell = cell_text(row, column);
    return is_blank_cell(cell) && !strstr(cell, GUARD) ? "" : unguard_text(arena, cell);
}

bool is_line_row(const Table *table, int row) {
    return table->ids[row] && map_get(&table->lines, table->ids[row]) == &table->sheet.rows.items[row];
}

// ---- Finding the header ----

static bool names_keys(const char *name) {
    return equals_ignoring_case(name, "keys") || equals_ignoring_case(name, "key");
}

// Spaces and hyphens are underscores, so `Pt Br` is `Pt_Br`.
static const char *name_in_cell(Arena *arena, const char *cell) {
    const char *trimmed = trim_cell(arena, cell);
    char *name = arena_copy(arena, trimmed, strlen(trimmed));
    for (char *at = name; (at = strpbrk(at, " -"));) *at = '_';
    return name;
}

typedef enum { NO_HEADER, HAS_KEYS, HAS_KEYS_AND_SOURCE } Likeness;

static Likeness likeness_to_header(Arena *arena, const Row *row, const char *source_language) {
    bool has_keys = false;
    bool has_source = false;
    for (int i = 0; i < row->count; i++) {
        const char *name = name_in_cell(arena, row->cells[i].text);
        const char *language = canonical_language(arena, name);
        has_keys |= names_keys(name);
        has_source |= language && strcmp(language, source_language) == 0;
    }
    return !has_keys ? NO_HEADER : has_source ? HAS_KEYS_AND_SOURCE : HAS_KEYS;
}

// The row that is most like a header, when the file is read with one separator.
typedef struct {
    Likeness likeness;
    bool has_stray_quote; // as when the wrong separator splits a quoted cell
    uint32_t begin;
    int row;
    char separator;
} Candidate;

static Candidate candidate_in(Arena *arena, const Source *source, Sheet sheet, const char *source_language) {
    Candidate best = {0};
    FOR_EACH(Row, row, sheet.rows) {
        Likeness likeness = likeness_to_header(arena, row, source_language);
        if (likeness <= best.likeness) continue;
        best = (Candidate){likeness, false, row->cells[0].begin, row->number - 1, sheet.dialect.separator};
        for (const Cell *cell = row->cells; cell < row->cells + row->count; cell++)
            best.has_stray_quote |= source->text[cell->begin] != '"' && strchr(cell->text, '"');
    }
    return best;
}

static bool is_better(Candidate a, Candidate b) {
    if (a.likeness != b.likeness) return a.likeness > b.likeness;
    return a.has_stray_quote != b.has_stray_quote ? b.has_stray_quote : a.begin < b.begin;
}

// The separator is the one with which a row is a header. Gives 0, with an error, if there is none.
static char find_header(Context *context, Table *table, const char *source_language) {
    Candidate best = {0};
    Sheet furthest = {.fault = ""}; // has no fault once a separator gives none
    for (const char *separator = SHEET_SEPARATORS; *separator; separator++) {
        Sheet sheet = read_sheet(context->arena, table->source, *separator, MAX_TITLE_ROWS + 1);
        Candidate candidate = candidate_in(context->arena, table->source, sheet, source_language);
        if (is_better(candidate, best)) best = candidate;
        if (best.likeness == HAS_KEYS_AND_SOURCE && !best.has_stray_quote && best.row == 0) break;
        if (furthest.fault && (!sheet.fault || sheet.fault_span.begin >= furthest.fault_span.begin)) furthest = sheet;
    }
    table->header = best.row;
    if (best.likeness) return best.separator;
    if (furthest.fault)
        report(context, CODE_TRANSLATION, furthest.fault_span, "%s", furthest.fault);
    else
        report(context, CODE_TRANSLATION, (Span){table->source, 0, 0},
               "no row is a header; row 1 should name the columns, as in `keys,%s`", source_language);
    return 0;
}

// A header with a space after each separator shows that such spaces are not text.
static void drop_spaces_after_separators(Table *table) {
    const char *text = table->source->text;
    Row *header = &table->sheet.rows.items[table->header];
    for (int i = 1; i < header->count; i++)
        if (text[header->cells[i].begin] != ' ' && *header->cells[i].text) return;
    for (Row *row = header; row <= &LAST(table->sheet.rows); row++) {
        for (int i = 1; i < row->count; i++) {
            Cell *cell = &row->cells[i];
            size_t spaces = strspn(text + cell->begin, " ");
            if (text[cell->begin + spaces] != '"') cell->text += spaces;
        }
    }
}

// ---- Columns ----

static bool is_among(const char *words, const char *word, size_t length) {
    for (const char *at = words; *at; at += strcspn(at, " ") + 1)
        if (strncmp(at, word, length) == 0 && at[length] == ' ') return true;
    return false;
}

// A language that CLDR knows, with at most a script and a region: not `tag`, `my-notes`, `to-DO` or `fr-OK`.
static bool is_usual_tag(const char *tag) {
    const char *rest = tag + strcspn(tag, "-");
    if (*rest && is_among("Arab Cyrl Deva Guru Hans Hant Jpan Kore Latn Mong ", rest + 1, strcspn(rest + 1, "-")))
        rest += strlen("-Latn");
    if (is_among("-DO -ID -OK -QA -VO ", rest, strlen(rest))) return is_among("ar-QA es-DO id-ID ", tag, strlen(tag));
    bool ends_well = !*rest || strlen(rest) == 3 || (strlen(rest) == 4 && strspn(rest + 1, "0123456789") == 3);
    return ends_well && plural_rules_of(tag).is_known;
}

// Languages whose tags are also common headings.
static bool is_also_a_word(const char *tag) { return is_among("doi id lag no nr os sms to vo ", tag, strlen(tag)); }

static const char *language_named(Context *context, const char *name) {
    const char *language = canonical_language(context->arena, name);
    return language ? intern(context, language) : NULL;
}

static Column column_named(Context *context, const char *name, const char *source_language) {
    if (names_keys(name)) return (Column){COLUMN_KEYS, NULL, -1};
    for (int kind = 0; kind < COLUMN_SOURCE; kind++)
        if (equals_ignoring_case(name, column_names[kind])) return (Column){(ColumnKind)kind, NULL, -1};

    size_t length = strlen(name);
    size_t suffix = strlen(MARK_SUFFIX);
    if (length > suffix && equals_ignoring_case(name + length - suffix, MARK_SUFFIX)) {
        size_t skipped = *name == '_';
        const char *language =
            language_named(context, arena_copy(context->arena, name + skipped, length - suffix - skipped));
        return (Column){language ? COLUMN_MARK : COLUMN_OTHER, language, -1};
    }
    const char *language = language_named(context, name);
    return (Column){language && strcmp(language, source_language) == 0 ? COLUMN_SOURCE : COLUMN_OTHER, language, -1};
}

void report_doubtful_column(Context *context, const Table *table, int column) {
    const Row *header = &table->sheet.rows.items[table->header];
    const char *name = trim_cell(context->arena, header->cells[column].text);
    report(context, CODE_TRANSLATION, cell_span(table, header, column),
           "the column `%s` in row %d may be a language or notes; for a language, add a column `_%s" MARK_SUFFIX
           "`, and for notes, rename it `_%s`",
           name, header->number, table->columns[column].language, name);
}

static bool has_phrase(Arena *arena, const Table *table, int column) {
    for (int i = table->header + 1; i < table->sheet.rows.count; i++)
        if (strchr(trim_cell(arena, cell_text(&table->sheet.rows.items[i], column)), ' ')) return true;
    return false;
}

static void find_languages(Context *context, Table *table, int count) {
    Map marks = {0};
    for (Column *column = table->columns; column < table->columns + count; column++)
        if (column->kind == COLUMN_MARK) map_put(context->arena, &marks, column->language, column);

    Map doubted = {0};
    for (int i = 0; i < count; i++) {
        Column *column = &table->columns[i];
        if (column->kind != COLUMN_OTHER || !column->language) continue;
        Column *mark = map_get(&marks, column->language);
        if (mark) {
            column->partner = (int)(mark - table->columns);
            mark->partner = i;
        } else if (!is_usual_tag(column->language)) {
            continue;
        } else if (is_also_a_word(column->language)) {
            if (map_add(context->arena, &doubted, column->language) && has_phrase(context->arena, table, i))
                report_doubtful_column(context, table, i);
            continue;
        }
        column->kind = COLUMN_LANGUAGE;
    }
}

static void read_columns(Context *context, Table *table, const char *source_language) {
    Arena *arena = context->arena;
    const Row *header = &table->sheet.rows.items[table->header];
    table->columns = NEW_ARRAY(arena, Column, header->count);
    for (int i = 0; i < header->count; i++)
        table->columns[i] = column_named(context, name_in_cell(arena, header->cells[i].text), source_language);
    find_languages(context, table, header->count);

    for (int kind = 0; kind < COLUMN_LANGUAGE; kind++) table->where[kind] = -1;
    Map seen[COLUMN_OTHER] = {{0}};
    for (int i = 0; i < header->count; i++) {
        Column column = table->columns[i];
        if (column.kind == COLUMN_OTHER) continue;
        // An update would write over those translations.
        if (column.kind == COLUMN_MARK && strcmp(column.language, source_language) == 0)
            report(context, CODE_TRANSLATION, cell_span(table, header, i),
                   "row %d shows `%s` to be a translation, but it is the program's `@language`; if that is right, "
                   "remove this column",
                   header->number, source_language);
        if (column.kind < COLUMN_LANGUAGE) table->where[column.kind] = i;
        if (!map_add(arena, &seen[column.kind], column.language ? column.language : column_names[column.kind]))
            report(context, CODE_TRANSLATION, cell_span(table, header, i),
                   "row %d has a second column for `%s`; remove one, or rename it", header->number,
                   trim_cell(arena, header->cells[i].text));
    }
    if (table->where[COLUMN_SOURCE] < 0)
        report(context, CODE_TRANSLATION, cell_span(table, header, table->where[COLUMN_KEYS]),
               "row %d has no column `%s` for the source text, which shows what each translation was made from",
               header->number, source_language);
}

// ---- Rows ----

static const char *key_in_cell(Arena *arena, const Row *row, int column) {
    return trim_cell(arena, unguard_text(arena, cell_text(row, column)));
}

static bool is_comment(Arena *arena, const Table *table, const Row *row) {
    const char *key = key_in_cell(arena, row, row->count == 1 ? 0 : table->where[COLUMN_KEYS]);
    return (key[0] == '#' && !is_formula_error(key)) || (key[0] == '/' && key[1] == '/');
}

static bool is_blank_row(const Row *row) {
    for (int i = 0; i < row->count; i++)
        if (!is_blank_cell(row->cells[i].text)) return false;
    return true;
}

// Gives the first column with text in some language, or -1.
static int check_texts(Context *context, const Table *table, const Row *row) {
    int first = -1;
    for (int i = 0; i < row->count; i++) {
        ColumnKind kind = table->columns[i].kind;
        const char *cell = row->cells[i].text;
        if (kind == COLUMN_OBSOLETE && !is_blank_cell(cell) &&
            !equals_ignoring_case(trim_cell(context->arena, cell), OBSOLETE))
            report(context, CODE_TRANSLATION, cell_span(table, row, i),
                   "in row %d, the column `%s` must be empty or `" OBSOLETE "`", row->number, column_names[kind]);
        if (kind == COLUMN_LANGUAGE && is_formula_error(cell))
            report(context, CODE_TRANSLATION, cell_span(table, row, i),
                   "row %d has `%s`, so a spreadsheet took the text for a formula; type it again after an apostrophe",
                   row->number, cell);
        if (first < 0 && (kind == COLUMN_SOURCE || kind == COLUMN_LANGUAGE) && *text_in_cell(context->arena, row, i))
            first = i;
    }
    return first;
}

static void read_row(Context *context, Table *table, int index) {
    const Row *row = &table->sheet.rows.items[index];
    const int width = table->sheet.rows.items[table->header].count;
    const int keys = table->where[COLUMN_KEYS];
    if (is_blank_row(row) || is_comment(context->arena, table, row)) return;
    // Even if those at the end are empty, a stray separator may have moved the others.
    if (row->count > width) {
        report(context, CODE_TRANSLATION, cell_span(table, row, width),
               "row %d has %d cells, and the header has %d; put quotes around a cell that holds the separator",
               row->number, row->count, width);
        return;
    }
    const char *key = key_in_cell(context->arena, row, keys);
    if (*key) table->ids[index] = intern(context, key);
    int text = check_texts(context, table, row);
    if (text < 0) return;
    const Row *earlier = *key ? map_get(&table->lines, table->ids[index]) : NULL;
    if (!*key) {
        report(context, CODE_TRANSLATION, cell_span(table, row, text),
               "row %d has text and no key; give it the line's id, or `#` to make it a comment", row->number);
    } else if (earlier) {
        Diagnostic *error = report(context, CODE_TRANSLATION, cell_span(table, row, keys),
                                   "row %d repeats the key `%s` of row %d", row->number, key, earlier->number);
        add_note(context, error, cell_span(table, earlier, keys), "the first is here");
    } else {
        map_put(context->arena, &table->lines, table->ids[index], row);
    }
}

// ---- The file ----

// Each has bytes that no text has, so a sheet is never refused for the way that it starts.
static const char *other_format(const Source *source) {
    const char *text = source->text;
    if (source->size < 2) return NULL;
    if (strncmp(text, "PK\3\4", 4) == 0 && memchr(text, '\0', source->size)) return "a workbook";
    bool has_bom = memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0;
    return has_bom || !text[0] || !text[1] ? "UTF-16" : NULL;
}

bool read_table(Context *context, const Source *source, const char *source_language, Table *table) {
    const int errors = context->error_count;
    *table = (Table){.source = source};
    if (other_format(source)) {
        report(context, CODE_TRANSLATION, (Span){source, 0, 0}, "this file is %s; save it as CSV in UTF-8",
               other_format(source));
        return false;
    }
    char separator = find_header(context, table, source_language);
    if (!separator) return false;
    table->sheet = read_sheet(context->arena, source, separator, INT_MAX);
    if (table->sheet.fault) {
        report(context, CODE_TRANSLATION, table->sheet.fault_span, "%s", table->sheet.fault);
        return false;
    }
    drop_spaces_after_separators(table);
    read_columns(context, table, source_language);
    if (context->error_count > errors) return false;

    table->ids = NEW_ARRAY(context->arena, const char *, table->sheet.rows.count);
    for (int i = table->header + 1; i < table->sheet.rows.count; i++) read_row(context, table, i);
    return context->error_count == errors;
}
