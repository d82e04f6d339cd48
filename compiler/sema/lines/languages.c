// The program's languages: that of its source, and those of the translations that it imports.
#include "lines/languages.h"

#include <string.h>

#include "base/limits.h"
#include "sema/checker.h"
#include "sema/lines/placeholders.h"
#include "sema/lines/translations.h"

void declare_source_language(Checker *checker, const ExprNode *node) {
    const char *tag = canonical_language(checker->arena, node->text);
    const char *earlier = checker->source_language.text;
    if (!tag) {
        reject(checker, node->span, "this is not a language's tag, such as `en` or `pt-BR`");
    } else if (earlier && strcmp(earlier, tag) != 0) {
        reject(checker, node->span, "all of a program's source is in one language, and that is `%s`", earlier);
        add_note(checker->context, LAST(checker->context->diagnostics), checker->source_language.span,
                 "it is given here");
    } else {
        checker->source_language = (Name){tag, node->span};
    }
}

static Language *find_language(const Program *program, const char *tag) {
    FOR_EACH(Language, language, program->languages)
        if (strcmp(language->tag, tag) == 0) return language;
    return NULL;
}

static void add_language(Checker *checker, const char *tag) {
    Arena *arena = checker->arena;
    int count = checker->program->lines.count;
    PUSH(arena, checker->program->languages,
         (Language){.tag = tag,
                    .patterns = NEW_ARRAY(arena, const char *, count),
                    .translations = NEW_ARRAY(arena, const Translation *, count),
                    .stale = NEW_ARRAY(arena, const Translation *, count)});
}

// The longest other tag that serves it, or else the source's.
static int fallback_of(const Program *program, const Language *language) {
    int best = 0;
    size_t longest = 0;
    for (int i = 0; i < program->languages.count; i++) {
        size_t length = tn_language_serves(program->languages.items[i].tag, language->tag);
        if (length <= longest || &program->languages.items[i] == language) continue;
        longest = length;
        best = i;
    }
    return best;
}

static CatalogList read_catalogs(Checker *checker, const LoadedFiles *loaded) {
    const Program *program = checker->program;
    CatalogList all = {0};
    FOR_EACH(const Source *const, file, loaded->translations) {
        CatalogList catalogs =
            catalog_format_of((*file)->path)->read(checker->context, *file, program->languages.items->tag);
        FOR_EACH(const Catalog, catalog, catalogs) {
            const char *meant = language_meant(checker->arena, catalog->language);
            if (meant)
                report(checker->context, CODE_MISNAMED_TRANSLATION, catalog->span,
                       "`%s` is not the usual tag, so a game that asks for `%s` will not get these; write `%s`",
                       catalog->language, meant, meant);
            bool is_new = !find_language(program, catalog->language);
            if (is_new && program->languages.count == MAX_LANGUAGES) {
                report(checker->context, CODE_LIMIT, catalog->span, "a program may have at most %d languages",
                       MAX_LANGUAGES);
                return all;
            }
            if (is_new) add_language(checker, catalog->language);
            PUSH(checker->arena, all, *catalog);
        }
    }
    return all;
}

void add_languages(Checker *checker, const LoadedFiles *loaded) {
    Program *program = checker->program;
    add_language(checker, checker->source_language.text ? checker->source_language.text : "en");
    FOR_EACH(Line *, line, program->lines)
        program->languages.items->patterns[(*line)->index] = encode_pattern(checker->arena, *line, (*line)->pattern);
    CatalogList catalogs = read_catalogs(checker, loaded);
    for (int i = catalogs.count; i-- > 0;)
        add_catalog(checker->context, program, find_language(program, catalogs.items[i].language), &catalogs.items[i]);
    for (int i = 1; i < program->languages.count; i++)
        program->languages.items[i].fallback = fallback_of(program, &program->languages.items[i]);
}
