// Fuzzes reading a CSV file of translations, and bringing it up to date.
#include <string.h>

#include "base/map.h"
#include "fuzz.h"
#include "lines/csv.h"

static const Source *as_source(Context *context, const char *text) {
    return source_new(context->arena, "all.csv", text, strlen(text));
}

static const char *update(Context *context, const Source *source, const Export *export) {
    const char *once = update_csv(context, source, export);
    REQUIRE(once);
    const char *twice = update_csv(context, as_source(context, once), export);
    REQUIRE(twice && strcmp(once, twice) == 0);
    return once;
}

// A program with every line that has a translation. Every other one has changed.
static Export program_of(Context *context, CatalogList catalogs, Map *changed) {
    Export export = {.module = "game", .source_language = "en"};
    Map seen = {0};
    FOR_EACH(Catalog, catalog, catalogs) {
        FOR_EACH(Translation, each, catalog->translations) {
            if (!map_add(context->arena, &seen, each->id)) continue;
            bool changes = export.lines.count % 2 && map_add(context->arena, changed, each->id);
            const char *text = arena_format(context->arena, "%s%s", each->source_text, changes ? "." : "");
            PUSH(context->arena, export.lines, (ExportedLine){each->id, text, "", "", "", ""});
        }
    }
    const char *id = intern(context, "added");
    if (map_add(context->arena, &seen, id))
        PUSH(context->arena, export.lines, (ExportedLine){id, "=1", "", "", "\r", ""});
    return export;
}

static void require_kept(CatalogList before, CatalogList after, const Map *changed) {
    REQUIRE(before.count == after.count);
    for (int i = 0; i < before.count; i++) {
        REQUIRE(strcmp(before.items[i].language, after.items[i].language) == 0);
        FOR_EACH(Translation, old, before.items[i].translations) {
            const Translation *kept = NULL;
            FOR_EACH(Translation, each, after.items[i].translations)
                if (each->id == old->id) kept = each;
            REQUIRE(kept && strcmp(kept->text, old->text) == 0);
            if (old->needs_update && map_get(changed, old->id)) continue; // the change may be back to the marked text
            REQUIRE(kept->needs_update == (old->needs_update || map_get(changed, old->id)));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Context context = {.arena = &arena};
    const Source *source = source_new(&arena, "all.csv", (const char *)data, size);
    CatalogList before = read_csv(&context, source, "en");
    FOR_EACH(Diagnostic *, error, context.diagnostics) {
        Span span = (*error)->span;
        REQUIRE(span.source == source && span.begin <= span.end && span.end <= source->size);
    }
    if (!context.error_count) {
        Map changed = {0};
        Export none = {.module = "game", .source_language = "en"};
        Export all = program_of(&context, before, &changed);
        const char *gone = update(&context, source, &none);
        const char *back = update(&context, as_source(&context, gone), &all);
        require_kept(before, read_csv(&context, as_source(&context, back), "en"), &changed);
    }
    arena_free(&arena);
    return 0;
}
