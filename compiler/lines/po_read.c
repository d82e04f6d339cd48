// Takes the translations from the entries of a PO file.
#include <string.h>

#include "base/map.h"
#include "lines/po.h"
#include "lines/po_parse.h"

typedef struct {
    Context *context;
    Catalog catalog;
    Map turns;      // numbers the ids of the finished translations
    IntList latest; // by that number: an index in the catalog
    bool has_ids;
    Span first_without_id;
} Reader;

// Entries for one id may be of different source texts, since only one of those can be the line's.
static void refuse_rival(Reader *reader, const Translation *translation) {
    Arena *arena = reader->context->arena;
    int turn = map_index(arena, &reader->turns, translation->id);
    int index = reader->catalog.translations.count;
    if (turn == reader->latest.count) {
        PUSH(arena, reader->latest, index);
        return;
    }
    const Translation *earlier = &reader->catalog.translations.items[reader->latest.items[turn]];
    reader->latest.items[turn] = index;
    if (strcmp(earlier->source_text, translation->source_text) != 0 || strcmp(earlier->text, translation->text) == 0)
        return;
    Diagnostic *error = report(reader->context, CODE_TRANSLATION, translation->span,
                               "`%s` is translated twice in this file, differently", translation->id);
    add_note(reader->context, error, earlier->span, "the other translation is here");
}

// An entry with no id is not a line's: a game may keep the rest of its text in the same file.
static void take_entry(void *user, const PoEntry *entry) {
    Reader *reader = user;
    if (entry->is_obsolete) return;
    reader->has_ids |= entry->id.text != NULL;
    if (!entry->text.text[0]) return;
    if (!entry->id.text) {
        if (!reader->first_without_id.source) reader->first_without_id = entry->source_text.span;
        return;
    }
    if (entry->plural.text && !entry->is_fuzzy) {
        report(reader->context, CODE_TRANSLATION, entry->plural.span,
               "a line has no `msgid_plural`; its forms go in one `msgstr`, as in `{count, plural, one {...} other "
               "{...}}`");
        return;
    }
    Translation translation = {.id = entry->id.text,
                               .source_text = entry->source_text.text,
                               .text = entry->text.text,
                               .needs_update = entry->is_fuzzy,
                               .span = entry->text.span};
    if (!entry->is_fuzzy) refuse_rival(reader, &translation);
    PUSH(reader->context->arena, reader->catalog.translations, translation);
}

CatalogList read_po(Context *context, const Source *source, const char *source_language) {
    (void)source_language;
    Reader reader = {.context = context, .catalog.locate = span_in_po_string};
    CatalogList catalogs = {0};
    PoFile file = parse_po(context, source, take_entry, &reader);
    if (!file.is_sound) return catalogs;
    if (!file.language) {
        report(context, CODE_TRANSLATION, file.header.text.text ? file.header.source_text.span : (Span){source, 0, 0},
               "the file does not name its language; its header needs a line such as `\"Language: fr\\n\"`");
        return catalogs;
    }
    if (!reader.has_ids && reader.first_without_id.source)
        report(context, CODE_TRANSLATION, reader.first_without_id,
               "no entry in this file has a `msgctxt`, which is the id of its line; `tenet lines -o` writes them");
    reader.catalog.language = file.language;
    reader.catalog.span = file.language_span;
    PUSH(context->arena, catalogs, reader.catalog);
    return catalogs;
}
