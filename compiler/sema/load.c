#include "sema/load.h"

#include <string.h>

#include "base/limits.h"
#include "base/map.h"
#include "base/path.h"
#include "lines/catalog.h"
#include "syntax/parse.h"

typedef struct {
    Context *context;
    FileReader reader;
    StringList import_dirs;
    LoadExtent extent;
    Map seen; // each Source by its interned identity
    LoadedFiles loaded;
} Loader;

static void load_file(Loader *loader, const char *path, FileContents contents, Span import, int depth);

static bool is_separator(char c) { return c == '/' || c == '\\'; }

static const char *join_path(Arena *arena, const char *directory, size_t length, const char *path) {
    while (path[0] == '.' && is_separator(path[1]) && !is_separator(path[2])) path += 2;
    bool needs_separator = length > 0 && !is_separator(directory[length - 1]);
    return arena_format(arena, "%.*s%s%s", (int)length, directory, needs_separator ? "/" : "", path);
}

StringList places_of_import(Arena *arena, const char *importer, const char *path, StringList import_dirs) {
    StringList places = {0};
    if (path_is_absolute(path)) {
        PUSH(arena, places, path);
        return places;
    }
    PUSH(arena, places, join_path(arena, importer, (size_t)(path_after_slashes(importer) - importer), path));
    FOR_EACH(const char *, directory, import_dirs)
        PUSH(arena, places, join_path(arena, *directory, strlen(*directory), path));
    return places;
}

static void load_import(Loader *loader, Name import, int depth) {
    Context *context = loader->context;
    if (loader->extent == WITHOUT_TRANSLATIONS && catalog_format_of(import.text)) return;
    StringList places = places_of_import(context->arena, import.span.source->path, import.text, loader->import_dirs);
    FOR_EACH(const char *, place, places) {
        FileContents contents = loader->reader.read(loader->reader.user, context->arena, *place);
        if (contents.status == READ_NOT_FOUND) continue;
        load_file(loader, *place, contents, import.span, depth);
        return;
    }
    Diagnostic *error = report(context, CODE_IMPORT, import.span, "cannot find `%s`", import.text);
    FOR_EACH(const char *, place, places) add_note(context, error, (Span){0}, "looked for `%s`", *place);
    if (catalog_format_of(import.text))
        add_note(context, error, (Span){0}, "`tenet lines` makes a file of translations, with `-o`");
    else
        loader->loaded.lacks_a_file = true;
}

// A file is asked before its imports are, so the first to answer names the program.
static void take_module_name(Loader *loader, const FileNode *file) {
    const DeclNode *first = NULL;
    FOR_EACH(DeclNode *, item, file->declarations) {
        const DeclNode *node = *item;
        if (node->kind != NODE_MODULE || !node->name.text) continue;
        if (first) {
            Diagnostic *error = report(loader->context, CODE_DUPLICATE_NAME, node->name.span,
                                       "this file already names its module `%s`", first->name.text);
            add_note(loader->context, error, first->name.span, "the first `module` is here");
        } else {
            first = node;
        }
    }
    if (!first || loader->loaded.module) return;
    loader->loaded.module = first->name.text;
    loader->loaded.module_span = first->name.span;
}

void report_unread(Context *context, Span import, const char *path, FileContents contents) {
    if (contents.status == READ_TOO_LARGE)
        report(context, CODE_LIMIT, import, "`%s` is larger than the %d MiB that a source file may be", path,
               MAX_SOURCE_BYTES >> 20);
    else
        report(context, CODE_IMPORT, import, "cannot read `%s`: %s", path, contents.reason);
}

static void follow(Loader *loader, Span import, const Source *file) {
    add_import(&loader->loaded.imports, import.source, file);
    PUSH(loader->context->arena, loader->loaded.followed, (Import){import, file});
}

static void load_file(Loader *loader, const char *path, FileContents contents, Span import, int depth) {
    Context *context = loader->context;
    const char *identity = contents.status == READ_OK ? intern(context, contents.identity) : NULL;
    const Source *source = identity ? map_get(&loader->seen, identity) : NULL;
    if (source) {
        follow(loader, import, source);
        return;
    }
    if (!identity || depth > MAX_NESTING) {
        if (identity)
            report(context, CODE_LIMIT, import, "imports are nested more than %d deep", MAX_NESTING);
        else
            report_unread(context, import, path, contents);
        loader->loaded.lacks_a_file |= !catalog_format_of(path);
        return;
    }
    source = source_new(context->arena, path, contents.bytes, contents.size);
    map_put(context->arena, &loader->seen, identity, source);
    if (import.source) follow(loader, import, source);
    if (catalog_format_of(path)) {
        PUSH(context->arena, loader->loaded.sources, source);
        PUSH(context->arena, loader->loaded.translations, source);
        return;
    }

    FileNode *file = parse_file(context, source);
    take_module_name(loader, file);
    FOR_EACH(DeclNode *, item, file->declarations) {
        if ((*item)->kind != NODE_IMPORT) continue;
        if ((*item)->name.text)
            load_import(loader, (*item)->name, depth + 1);
        else
            loader->loaded.lacks_a_file = true;
    }
    PUSH(context->arena, loader->loaded.files, file);
    PUSH(context->arena, loader->loaded.sources, source);
}

static const char *stem_as_identifier(Context *context, const char *path) {
    const char *name = path_after_slashes(path);
    const char *dot = strrchr(name, '.');
    size_t length = dot && dot > name ? (size_t)(dot - name) : strlen(name);
    char *identifier = NEW_ARRAY(context->arena, char, length + 2);
    char *end = identifier;
    if (length == 0 || (name[0] >= '0' && name[0] <= '9')) *end++ = '_';
    for (size_t i = 0; i < length; i++) {
        char c = name[i];
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9'))
            *end++ = c;
        else if (((unsigned char)c & 0xC0) != 0x80) // one for each character, not for each of its bytes
            *end++ = '_';
    }
    return intern(context, identifier);
}

static void load_root(Loader *loader, const char *path) {
    load_file(loader, path, loader->reader.read(loader->reader.user, loader->context->arena, path), (Span){0}, 0);
}

LoadedFiles load_files(Context *context, FileReader reader, const char *root_path, StringList companions,
                       StringList import_dirs, LoadExtent extent) {
    Loader loader = {.context = context, .reader = reader, .import_dirs = import_dirs, .extent = extent};
    loader.loaded.imports.arena = context->arena;
    if (catalog_format_of(root_path))
        report(context, CODE_IMPORT, (Span){0}, "`%s` is a file of translations; give the program that imports it",
               root_path);
    else
        load_root(&loader, root_path);
    if (loader.loaded.files.count) {
        FileNode *root = loader.loaded.files.items[--loader.loaded.files.count];
        loader.loaded.sources.count--;
        FOR_EACH(const char *, path, companions) load_root(&loader, *path);
        PUSH(context->arena, loader.loaded.files, root);
        PUSH(context->arena, loader.loaded.sources, root->source);
    }
    if (!loader.loaded.module) loader.loaded.module = stem_as_identifier(context, root_path);
    return loader.loaded;
}
