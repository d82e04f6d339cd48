#include "lines/csv.h"

#include <string.h>

#include "lines/csv_table.h"
#include "lines/languages.h"

static bool is_filled(Arena *arena, const Table *table, int column) {
    for (int i = table->header + 1; i < table->sheet.rows.count; i++)
        if (is_line_row(table, i) && *text_in_cell(arena, &table->sheet.rows.items[i], column)) return true;
    return false;
}

// Gives whether there are any.
static bool report_misnamed_columns(Context *context, const Table *table, const char *source_language) {
    const Row *header = &table->sheet.rows.items[table->header];
    bool has_some = false;
    for (int i = 0; i < header->count; i++) {
        if (table->columns[i].kind != COLUMN_OTHER) continue;
        const char *name = trim_cell(context->arena, header->cells[i].text);
        const char *meant = language_meant(context->arena, name);
        if (!meant || strcmp(meant, source_language) == 0 || !is_filled(context->arena, table, i)) continue;
        report(context, CODE_MISNAMED_TRANSLATION, cell_span(table, header, i),
               "the column `%s` is not used; for a language, head it `%s`, and for notes, `_%s`", name, meant, name);
        has_some = true;
    }
    return has_some;
}

CatalogList read_csv(Context *context, const Source *source, const char *source_language) {
    Arena *arena = context->arena;
    CatalogList catalogs = {0};
    Table table;
    if (!read_table(context, source, source_language, &table)) return catalogs;

    const Row *header = &table.sheet.rows.items[table.header];
    Catalog *by_column = NEW_ARRAY(arena, Catalog, header->count);
    for (int index = table.header + 1; index < table.sheet.rows.count; index++) {
        const Row *row = &table.sheet.rows.items[index];
        if (!is_line_row(&table, index) || !is_blank_cell(cell_text(row, table.where[COLUMN_OBSOLETE]))) continue;
        const char *source_text = text_in_cell(arena, row, table.where[COLUMN_SOURCE]);
        for (int i = 0; i < row->count; i++) {
            const char *text = table.columns[i].kind == COLUMN_LANGUAGE ? text_in_cell(arena, row, i) : "";
            if (!*text) continue;
            bool needs_update = !is_blank_cell(cell_text(row, table.columns[i].partner));
            PUSH(arena, by_column[i].translations,
                 (Translation){table.ids[index], source_text, text, needs_update, cell_span(&table, row, i)});
        }
    }
    for (int i = 0; i < header->count; i++) {
        if (table.columns[i].kind != COLUMN_LANGUAGE) continue;
        by_column[i].language = table.columns[i].language;
        by_column[i].span = cell_span(&table, header, i);
        PUSH(arena, catalogs, by_column[i]);
    }
    if (!report_misnamed_columns(context, &table, source_language) && !catalogs.count)
        report(context, CODE_MISNAMED_TRANSLATION, cell_span(&table, header, table.where[COLUMN_SOURCE]),
               "this file has no language but the source's; head a column with a tag such as `fr`, or add one with "
               "`tenet lines -o FILE --language TAG`");
    return catalogs;
}
