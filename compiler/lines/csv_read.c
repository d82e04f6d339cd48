#include "lines/csv.h"

#include "lines/csv_table.h"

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
    return catalogs;
}
