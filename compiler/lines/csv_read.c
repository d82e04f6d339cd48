#include "lines/csv.h"

#include "lines/csv_table.h"

CatalogList read_csv(Context *context, const Source *source, const char *source_language) {
    Arena *arena = context->arena;
    CatalogList catalogs = {0};
    Table table;
    if (!read_table(context, source, source_language, &table)) return catalogs;

    const Row *header = &table.sheet.rows.items[table.header];
    int *catalog_of = NEW_ARRAY(arena, int, header->count);
    for (int i = 0; i < header->count; i++) {
        if (table.columns[i].kind != COLUMN_LANGUAGE) continue;
        catalog_of[i] = catalogs.count;
        PUSH(arena, catalogs, (Catalog){.language = table.columns[i].language, .span = cell_span(&table, header, i)});
    }
    for (int index = table.header + 1; index < table.sheet.rows.count; index++) {
        const Row *row = &table.sheet.rows.items[index];
        if (!is_line_row(&table, index) || !is_blank_cell(cell_text(row, table.where[COLUMN_OBSOLETE]))) continue;
        const char *source_text = text_in_cell(arena, row, table.where[COLUMN_SOURCE]);
        for (int i = 0; i < row->count; i++) {
            const char *text = table.columns[i].kind == COLUMN_LANGUAGE ? text_in_cell(arena, row, i) : "";
            if (!*text) continue;
            bool needs_update = !is_blank_cell(cell_text(row, table.columns[i].partner));
            PUSH(arena, catalogs.items[catalog_of[i]].translations,
                 (Translation){table.ids[index], source_text, text, needs_update, cell_span(&table, row, i)});
        }
    }
    return catalogs;
}
