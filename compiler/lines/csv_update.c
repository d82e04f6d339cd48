// Rows and columns stay where people have put them. A new line follows the one that it follows in the program.
#include "lines/csv.h"

#include <string.h>

#include "lines/csv_table.h"
#include "lines/sheet_guard.h"

// A column of the new file.
typedef struct {
    ColumnKind kind;
    const char *name;
    int from;         // in the old file, or -1
    int translations; // for marks: the old file's column of their language, or -1
} NewColumn;

typedef struct {
    Context *context;
    const Export *export;
    Table table;
    LIST(NewColumn) columns;
    Map lines; // from an id to its ExportedLine
    StringList cells;
    Text out;
} Updater;

static const Row no_row;

// ---- Columns ----

static void add_column(Updater *updater, ColumnKind kind, const char *name, int translations) {
    PUSH(updater->context->arena, updater->columns, (NewColumn){kind, name, -1, translations});
}

static void keep_columns(Updater *updater, int begin, int end) {
    const Table *table = &updater->table;
    for (int i = begin; i < end; i++)
        PUSH(updater->context->arena, updater->columns,
             (NewColumn){table->columns[i].kind, table->sheet.rows.items[table->header].cells[i].text, i,
                         table->columns[i].partner});
}

static int find_column(const Table *table, ColumnKind kind, const char *language) {
    for (int i = 0; i < table->sheet.rows.items[table->header].count; i++)
        if (table->columns[i].kind == kind && table->columns[i].language == language) return i;
    return -1;
}

static void add_marks(Updater *updater, const char *language, int translations) {
    add_column(updater, COLUMN_MARK, arena_format(updater->context->arena, "_%s" MARK_SUFFIX, language), translations);
}

// Those that are asked for, and that the file lacks.
static StringList new_languages(Updater *updater) {
    Context *context = updater->context;
    StringList languages = {0};
    Map seen = {0};
    map_add(context->arena, &seen, intern(context, updater->export->source_language));
    FOR_EACH(const char *, asked, updater->export->languages) {
        const char *language = intern(context, *asked);
        if (!map_add(context->arena, &seen, language) || find_column(&updater->table, COLUMN_LANGUAGE, language) >= 0)
            continue;
        int namesake = find_column(&updater->table, COLUMN_OTHER, language);
        if (namesake >= 0) report_doubtful_column(context, &updater->table, namesake);
        PUSH(context->arena, languages, language);
    }
    return languages;
}

// Whether the row has a translation or a note, which would be lost with it.
static bool holds_work(const Updater *updater, const Row *row) {
    for (int i = 0; i < row->count; i++)
        if (updater->table.columns[i].kind >= COLUMN_LANGUAGE && *text_in_cell(updater->context->arena, row, i))
            return true;
    return false;
}

static bool is_gone(const Updater *updater, int row) {
    return is_line_row(&updater->table, row) && !map_get(&updater->lines, updater->table.ids[row]);
}

static bool has_obsolete_rows(const Updater *updater) {
    for (int i = 0; i < updater->table.sheet.rows.count; i++)
        if (is_gone(updater, i) && holds_work(updater, &updater->table.sheet.rows.items[i])) return true;
    return false;
}

static void plan_columns(Updater *updater) {
    const Table *table = &updater->table;
    const int width = table->sheet.rows.items[table->header].count;
    int after_languages = width;
    while (table->columns[after_languages - 1].kind != COLUMN_LANGUAGE &&
           table->columns[after_languages - 1].kind != COLUMN_SOURCE)
        after_languages--;

    StringList added = new_languages(updater);
    keep_columns(updater, 0, after_languages);
    FOR_EACH(const char *, language, added) add_column(updater, COLUMN_LANGUAGE, *language, -1);
    for (int i = 0; i < width; i++)
        if (table->columns[i].kind == COLUMN_LANGUAGE && table->columns[i].partner < 0)
            add_marks(updater, table->columns[i].language, i);
    FOR_EACH(const char *, language, added)
        if (find_column(table, COLUMN_MARK, *language) < 0) add_marks(updater, *language, -1);
    keep_columns(updater, after_languages, width);
    for (int kind = COLUMN_OWNER; kind <= COLUMN_OBSOLETE; kind++)
        if (table->where[kind] < 0 && (kind != COLUMN_OBSOLETE || has_obsolete_rows(updater)))
            add_column(updater, (ColumnKind)kind, column_names[kind], -1);
}

// ---- Rows ----

static void add_cell(Updater *updater, const char *text) { PUSH(updater->context->arena, updater->cells, text); }

static void end_row(Updater *updater) {
    write_row(&updater->out, updater->table.sheet.dialect, updater->cells);
    updater->cells.count = 0;
}

// A title, a comment or a gap. Below the header, its cells stay in their columns.
static void write_other_row(Updater *updater, int index) {
    const Table *table = &updater->table;
    const Row *row = &table->sheet.rows.items[index];
    int written = 0;
    if (index > table->header && row->count > 1) {
        FOR_EACH(NewColumn, column, updater->columns) add_cell(updater, cell_text(row, column->from));
        written = table->sheet.rows.items[table->header].count;
    }
    for (int i = written; i < row->count; i++) add_cell(updater, row->cells[i].text);
    end_row(updater);
}

// What a column of the program's own holds for the line.
static const char *exported_text(const ExportedLine *line, ColumnKind kind) {
    switch (kind) {
    case COLUMN_KEYS: return line->id;
    case COLUMN_SOURCE: return line->text;
    case COLUMN_OWNER: return line->owner;
    case COLUMN_CRITERIA: return line->criteria;
    case COLUMN_DOC: return line->doc;
    case COLUMN_POSITION: return line->position;
    default: return "";
    }
}

static const char *mark_for(Arena *arena, const char *source_text) {
    return arena_format(arena, "was: %s", source_text);
}

// The line is NULL if it is gone.
static void write_line_row(Updater *updater, const Row *row, const ExportedLine *line) {
    Arena *arena = updater->context->arena;
    const char *old_text = text_in_cell(arena, row, updater->table.where[COLUMN_SOURCE]);
    const bool has_changed = line && strcmp(old_text, line->text) != 0;
    FOR_EACH(NewColumn, column, updater->columns) {
        const char *cell = cell_text(row, column->from);
        if (column->kind == COLUMN_MARK) {
            if (has_changed && is_blank_cell(cell) && *text_in_cell(arena, row, column->translations))
                cell = guard_text(arena, mark_for(arena, old_text));
            else if (has_changed && strcmp(text_in_cell(arena, row, column->from), mark_for(arena, line->text)) == 0)
                cell = "";
        } else if (column->kind == COLUMN_OBSOLETE) {
            cell = line ? "" : OBSOLETE;
        } else if (line && column->kind <= COLUMN_SOURCE) {
            cell = guard_text(arena, exported_text(line, column->kind));
        } else if (column->kind == COLUMN_KEYS) {
            cell = guard_text(arena, trim_cell(arena, unguard_text(arena, cell)));
        } else if (column->kind != COLUMN_OTHER) {
            cell = guard_text(arena, text_in_cell(arena, row, column->from));
        }
        add_cell(updater, cell);
    }
    end_row(updater);
}

// Those from this index on, up to one that has a row.
static void write_new_lines(Updater *updater, int index) {
    const Export *export = updater->export;
    for (; index < export->lines.count && !map_get(&updater->table.lines, export->lines.items[index].id); index++)
        if (!map_get(&export->unasked, export->lines.items[index].id))
            write_line_row(updater, &no_row, &export->lines.items[index]);
}

// A row with only a key is a line's if the program has that line, and is otherwise a heading.
static void adopt_bare_keys(Updater *updater) {
    Table *table = &updater->table;
    for (int i = table->header + 1; i < table->sheet.rows.count; i++)
        if (table->ids[i] && map_get(&updater->lines, table->ids[i]) && !map_get(&table->lines, table->ids[i]))
            map_put(updater->context->arena, &table->lines, table->ids[i], &table->sheet.rows.items[i]);
}

static void write_rows(Updater *updater) {
    const Table *table = &updater->table;
    for (int i = 0; i < table->header; i++) write_other_row(updater, i);
    FOR_EACH(NewColumn, column, updater->columns) add_cell(updater, column->name);
    end_row(updater);

    write_new_lines(updater, 0);
    for (int i = table->header + 1; i < table->sheet.rows.count; i++) {
        const Row *row = &table->sheet.rows.items[i];
        if (!is_line_row(table, i)) {
            write_other_row(updater, i);
            continue;
        }
        const ExportedLine *line = map_get(&updater->lines, table->ids[i]);
        if (line || holds_work(updater, row)) write_line_row(updater, row, line);
        if (line) write_new_lines(updater, (int)(line - updater->export->lines.items) + 1);
    }
}

const char *update_csv(Context *context, const Source *existing, const Export *export) {
    Arena *arena = context->arena;
    const int errors = context->error_count;
    if (!existing || strspn(existing->text, " \t\r\n") == existing->size) {
        const char *header = arena_format(arena, "%s,%s\n", column_names[COLUMN_KEYS], export->source_language);
        existing = source_new(arena, "", header, strlen(header));
    }
    Updater updater = {.context = context, .export = export, .out.arena = arena};
    if (!read_table(context, existing, export->source_language, &updater.table)) return NULL;
    FOR_EACH(const ExportedLine, line, export->lines) map_put(arena, &updater.lines, line->id, line);
    adopt_bare_keys(&updater);
    plan_columns(&updater);
    if (context->error_count > errors) return NULL;

    write_rows(&updater);
    return text_string(&updater.out);
}
