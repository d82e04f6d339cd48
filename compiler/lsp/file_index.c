// The server's table of known source files and of what each imports, from which roots.c finds the programs.
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/spelling.h"
#include "compile.h"
#include "ide/skim.h"
#include "lines/catalog.h"
#include "lsp/state.h"
#include "lsp/uri.h"
#include "sema/load.h"

// The table

// Where the path is, or belongs. Ignoring case, that is at the first of its spellings.
static int place_of(const FileIndex *index, const char *real_path, bool ignores_case) {
    int low = 0;
    int high = index->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        int order = compare_folded(index->items[middle]->real_path, real_path);
        if (!order && !ignores_case) order = strcmp(index->items[middle]->real_path, real_path);
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

int file_number(const Server *server, const char *real_path) {
    int place = place_of(&server->files, real_path, false);
    return place < server->files.count && strcmp(server->files.items[place]->real_path, real_path) == 0 ? place : -1;
}

IndexedFile *indexed_file(const Server *server, const char *real_path) {
    int number = file_number(server, real_path);
    return number < 0 ? NULL : server->files.items[number];
}

IndexedFile *index_file(Server *server, const char *path, const char *real_path) {
    IndexedFile *file = indexed_file(server, real_path);
    if (file) return file;
    FileIndex *index = &server->files;
    if (index->count == index->capacity) {
        int capacity = index->capacity * 2 + 16;
        index->items =
            (IndexedFile **)or_give_up(server, realloc((void *)index->items, (size_t)capacity * sizeof file));
        index->capacity = capacity;
    }
    size_t path_size = strlen(path) + 1;
    size_t real_size = strlen(real_path) + 1;
    file = or_give_up(server, calloc(1, sizeof *file + path_size + real_size));
    file->path = memcpy(file + 1, path, path_size);
    file->real_path = memcpy(file->path + path_size, real_path, real_size);

    int place = place_of(index, real_path, false);
    for (int i = index->count++; i > place; i--) index->items[i] = index->items[i - 1];
    index->items[place] = file;
    server->needs_plan = true;
    return file;
}

static void free_file(IndexedFile *file) {
    json_decref(file->written_imports);
    json_decref(file->imports);
    free(file);
}

void free_index(FileIndex *index) {
    for (int i = 0; i < index->count; i++) free_file(index->items[i]);
    free((void *)index->items);
}

// Changes

void note_new_text(Server *server, IndexedFile *file) {
    file->is_skimmed = false;
    forget_checks(server, file->real_path);
}

static bool has_open_script(const Server *server) {
    for (const Document *document = server->documents; document; document = document->next)
        if (is_script_path(document->path)) return true;
    return false;
}

void on_change_watched_files(Server *server, const json_t *params) {
    const json_t *changes = member_at(params, "changes");
    for (size_t i = 0; i < json_array_size(changes); i++) {
        const char *uri = plain_string(member_at(json_array_get(changes, i), "uri"));
        const char *path = uri ? path_from_uri(server->arena, uri, server->host->is_windows) : NULL;
        if (!path || (is_script_path(path) && !has_open_script(server))) continue;
        IndexedFile *file = indexed_file(server, real_path_of(server, path));
        if (file && file->document) continue;
        if (file) note_new_text(server, file);
        server->files.needs_scan = server->needs_check = true;
    }
}

// Imports

typedef struct {
    Server *server;
    StringList import_dirs;
    LIST(IndexedFile *) queue; // of files whose imports are to be found
} Update;

static IndexedFile *reach_file(Update *update, const char *path, const char *real_path) {
    IndexedFile *file = index_file(update->server, path, real_path);
    if (!file->is_reached) PUSH(update->server->arena, update->queue, file);
    file->is_reached = true;
    return file;
}

// NULL when there is no such file.
static IndexedFile *reach_path(Update *update, const char *path) {
    const char *real_path = real_path_of(update->server, path);
    const IndexedFile *file = indexed_file(update->server, real_path);
    bool exists = (file && file->document) || update->server->host->status(path).kind == ENTRY_FILE;
    return exists ? reach_file(update, path, real_path) : NULL;
}

static IndexedFile *find_import(Update *update, const IndexedFile *importer, const char *name) {
    StringList places = places_of_import(update->server->arena, importer->path, name, update->import_dirs);
    IndexedFile *file = NULL;
    FOR_EACH(const char *, place, places)
        if (!file) file = reach_path(update, *place);
    return file;
}

// In any case.
static IndexedFile *include_in(Update *update, const char *folder, const char *name) {
    Server *server = update->server;
    const char *path = path_joined(server->arena, folder, name);
    IndexedFile *file = reach_path(update, path);
    if (file) return file;
    path = real_path_of(server, path);
    int place = place_of(&server->files, path, true);
    if (place < server->files.count && compare_folded(server->files.items[place]->real_path, path) == 0)
        return reach_path(update, server->files.items[place]->path);
    return NULL;
}

// An include is found from the folder above the root script's. Which script is the root is not yet known, so the
// folders above this one are tried in turn.
static IndexedFile *find_include(Update *update, const IndexedFile *includer, const char *name) {
    enum { MOST_LEVELS = 4 };
    Arena *arena = update->server->arena;
    const char *folder = path_parent(arena, includer->path);
    IndexedFile *file = NULL;
    for (int level = 0; folder && !file && level < MOST_LEVELS; level++) {
        folder = path_parent(arena, folder);
        if (folder) file = include_in(update, folder, name);
    }
    return file;
}

// Every mod's copy of an include belongs to the includer, so that none is taken for a root. The check reads one of
// them.
static void add_layered_includes(Update *update, const char *name, json_t *imports) {
    Server *server = update->server;
    FOR_EACH(const char *, folder, update->import_dirs) {
        const IndexedFile *file = include_in(update, path_joined(server->arena, *folder, "scripts"), name);
        if (!file) file = include_in(update, *folder, name);
        if (file) append_to(server, imports, json_string_nocheck(file->real_path));
    }
}

// Says whether the value is a new one.
static bool replace_if_changed(json_t **place, json_t *value) {
    if (json_equal(*place, value)) return false;
    json_decref(*place);
    *place = json_incref(value);
    return true;
}

static Skim read_and_skim(const Server *server, const IndexedFile *file) {
    if (catalog_format_of(file->path)) return (Skim){0};
    Arena *arena = server->inner_arena;
    Skim (*skim)(Arena *, const char *, size_t) = is_script_path(file->path) ? skim_script : skim_program;
    if (file->document) return skim(arena, file->document->text, file->document->size);
    if (server->host->status(file->path).kind != ENTRY_FILE) return (Skim){0};
    FileReader disk = server->host->new_reader(arena);
    FileContents contents = disk.read(disk.user, arena, file->path);
    if (contents.status != READ_OK) return (Skim){0};
    return skim(arena, arena_copy(arena, contents.bytes, contents.size), contents.size);
}

// One file that is too large for the memory must not keep the others from being checked.
static Skim skim_if_it_fits(const Server *server, const IndexedFile *file) {
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted)) {
        server->inner_arena->on_exhausted = server->arena->on_exhausted;
        return (Skim){0};
    }
    server->inner_arena->on_exhausted = &on_exhausted;
    Skim skim = read_and_skim(server, file);
    server->inner_arena->on_exhausted = server->arena->on_exhausted;
    return skim;
}

// Says whether its imports have changed.
static bool skim_file(Server *server, IndexedFile *file) {
    Skim skim = skim_if_it_fits(server, file);
    json_t *written = temporary(server, json_array());
    FOR_EACH(const char *, name, skim.imports) append_to(server, written, json_string_nocheck(*name));
    arena_free(server->inner_arena);

    // A script stays one while it is open, whatever is typed.
    bool becomes_script = file->document && !file->document->is_script && skim.looks_like_script;
    if (becomes_script) file->document->is_script = true;
    if (becomes_script || file->names_module != skim.names_module || file->overrides != skim.overrides ||
        file->is_only_tests != skim.is_only_tests)
        server->needs_plan = true;
    file->names_module = skim.names_module;
    file->overrides = skim.overrides;
    file->is_only_tests = skim.is_only_tests;
    file->is_skimmed = true;
    bool has_new_imports = replace_if_changed(&file->written_imports, written);
    if (has_new_imports) server->needs_plan = true;
    return has_new_imports;
}

static void find_imports(Update *update, IndexedFile *file) {
    Server *server = update->server;
    if (!file->document) {
        EntryStatus status = server->host->status(file->path);
        bool has_changed = status.size != file->status.size || status.written != file->status.written;
        if (has_changed && file->is_skimmed) note_new_text(server, file);
        file->status = status;
    }
    if (!file->is_skimmed) skim_file(server, file);

    json_t *imports = temporary(server, json_array());
    for (size_t i = 0; i < json_array_size(file->written_imports); i++) {
        const char *name = json_string_value(json_array_get(file->written_imports, i));
        const IndexedFile *found = (is_script_path(file->path) ? find_include : find_import)(update, file, name);
        if (found) append_to(server, imports, json_string_nocheck(found->real_path));
        if (is_script_path(file->path)) add_layered_includes(update, name, imports);
    }
    if (!replace_if_changed(&file->imports, imports)) return;
    server->needs_plan = true;
    forget_checks(server, file->real_path);
}

static void reach_all_sources(Update *update, const char *extra_path) {
    Server *server = update->server;
    for (int i = 0; i < server->files.count; i++) server->files.items[i]->is_reached = false;
    StringList paths = {0};
    for (Document *document = server->documents; document; document = document->next) {
        IndexedFile *file = reach_file(update, document->path, document->real_path);
        if (!file->document) file->document = document;
        PUSH(server->arena, paths, document->path);
    }
    if (extra_path && reach_path(update, extra_path)) PUSH(server->arena, paths, extra_path);
    if (!paths.count) return;
    StringList found = scan_for_sources(server, paths, has_open_script(server));
    FOR_EACH(const char *, path, found) reach_file(update, *path, real_path_of(server, *path));
}

static void drop_unreached(Server *server) {
    FileIndex *index = &server->files;
    int kept = 0;
    for (int i = 0; i < index->count; i++) {
        IndexedFile *file = index->items[i];
        if (file->is_reached) {
            index->items[kept++] = file;
        } else {
            forget_checks(server, file->real_path);
            free_file(file);
        }
    }
    index->count = kept;
}

void update_index(Server *server, const char *path) {
    Update update = {.server = server, .import_dirs = all_import_dirs(server)};
    bool scans = server->files.needs_scan || (path && !indexed_file(server, real_path_of(server, path)));
    server->files.needs_scan = true; // in case memory runs out half way
    if (scans) {
        reach_all_sources(&update, path);
    } else {
        for (const Document *document = server->documents; document; document = document->next) {
            IndexedFile *file = indexed_file(server, document->real_path);
            if (file && !file->is_skimmed && skim_file(server, file)) PUSH(server->arena, update.queue, file);
        }
    }
    for (int i = 0; i < update.queue.count; i++) find_imports(&update, update.queue.items[i]);
    if (scans) {
        drop_unreached(server);
        server->needs_plan = true;
    }
    server->files.needs_scan = false;
}
