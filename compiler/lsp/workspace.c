// The files as the client sees them: their names, their unsaved text, and which of them are sources.
#include <string.h>

#include "base/limits.h"
#include "base/path.h"
#include "compile.h"
#include "ide/skim.h"
#include "lsp/state.h"
#include "lsp/uri.h"

// Names

const char *real_path_of(Server *server, const char *path) {
    return path_resolved(server->arena, path, server->disk.resolve);
}

static const char *uri_under(Arena *arena, const char *real_path, const char *real_folder, const char *folder_uri) {
    const char *rest = real_folder && folder_uri ? path_within(real_path, real_folder) : NULL;
    return rest ? path_joined(arena, folder_uri, percent_encoded(arena, rest)) : NULL;
}

// Keeps the client's spelling: through a link, or with another drive letter's case, it would open the file a second
// time.
const char *uri_of_file(Server *server, const char *real_path) {
    Arena *arena = server->arena;
    const IndexedFile *file = indexed_file(server, real_path);
    if (file && file->document) return file->document->uri;

    const char *folder_uri;
    json_t *folder;
    json_object_foreach(server->folders, folder_uri, folder) {
        const char *uri = uri_under(arena, real_path, json_string_value(folder), folder_uri);
        if (uri) return uri;
    }
    for (const Document *open = server->documents; open; open = open->next) {
        const char *parent = path_parent(arena, open->path);
        if (!parent || !path_from_uri(arena, open->uri, server->host->is_windows)) continue;
        const char *uri = uri_under(arena, real_path, real_path_of(server, parent), path_parent(arena, open->uri));
        if (uri) return uri;
    }
    return uri_from_path(arena, real_path);
}

// Reading

typedef struct {
    Server *server;
    FileReader disk;
    json_t *files_read;
} Overlay;

static FileContents read_overlaid(void *user, Arena *arena, const char *path) {
    const Overlay *overlay = user;
    Server *server = overlay->server;
    const char *real_path = real_path_of(server, path);
    const IndexedFile *file = indexed_file(server, real_path);
    const Document *document = file ? file->document : NULL;

    FileContents contents;
    if (document && document->size > MAX_SOURCE_BYTES)
        contents = (FileContents){.status = READ_TOO_LARGE};
    else if (document)
        contents =
            (FileContents){READ_OK, document->text, document->size, arena_format(arena, "open %s", real_path), NULL};
    else if (server->host->status(path).kind == ENTRY_SPECIAL) // a pipe might never end
        contents = (FileContents){.status = READ_FAILED, .reason = "it is not an ordinary file"};
    else
        contents = overlay->disk.read(overlay->disk.user, arena, path);

    if (overlay->files_read && contents.status != READ_NOT_FOUND &&
        json_object_set_new_nocheck(overlay->files_read, real_path, json_array()) != 0)
        longjmp(*arena->on_exhausted, 1);
    return contents;
}

FileReader workspace_reader(Server *server, json_t *files_read) {
    Overlay *overlay = NEW(server->arena, Overlay);
    *overlay = (Overlay){server, server->host->new_reader(server->arena), files_read};
    return (FileReader){read_overlaid, overlay, overlay->disk.list, overlay->disk.resolve};
}

// Scanning

typedef struct {
    int depth;      // of folders below the first
    int names;      // that are looked at, besides those of sources
    uint64_t bytes; // of sources, none of which counts for less than LEAST_SOURCE_COST
} Budget;

enum { LEAST_SOURCE_COST = 8192 };

static const Budget workspace_budget = {32, 50000, 512 << 20};
// For a file's own folder, and each above it.
static const Budget neighbourhood_budgets[] = {
    {2, 2000, 64 << 20}, {1, 2000, 8 << 20}, {0, 0, 8 << 20}, {0, 0, 8 << 20}};

typedef struct {
    const char *path;
    int depth; // how much further down to go
} Folder;

typedef struct {
    Server *server;
    bool wants_scripts;
    Interner real_folders;
    Map visits; // the deepest Folder, by interned real path
    StringList found;
} Scan;

static bool is_build_output(StringList names) {
    FOR_EACH(const char *, name, names)
        if (strcmp(*name, "CMakeCache.txt") == 0 || strcmp(*name, "CACHEDIR.TAG") == 0) return true;
    return false;
}

static bool is_new_visit(Scan *scan, Folder folder) {
    Arena *arena = scan->server->arena;
    const char *real = real_path_of(scan->server, folder.path);
    real = interner_add(arena, &scan->real_folders, real, strlen(real));
    const Folder *earlier = map_get(&scan->visits, real);
    if (earlier && earlier->depth >= folder.depth) return false;
    Folder *visit = NEW(arena, Folder);
    *visit = folder;
    map_put(arena, &scan->visits, real, visit);
    return true;
}

static void take_source(Scan *scan, const char *path, uint64_t size, Budget *budget) {
    uint64_t cost = size < LEAST_SOURCE_COST ? LEAST_SOURCE_COST : size;
    if (cost > budget->bytes) return;
    budget->bytes -= cost;
    PUSH(scan->server->arena, scan->found, path);
}

// Breadth first, so that the budget goes to what is nearest.
static void scan_tree(Scan *scan, const char *top, Budget budget) {
    Server *server = scan->server;
    LIST(Folder) queue = {0};
    PUSH(server->arena, queue, (Folder){top, budget.depth});
    for (int i = 0; i < queue.count && budget.names >= 0 && budget.bytes >= LEAST_SOURCE_COST; i++) {
        Folder folder = queue.items[i];
        if (!is_new_visit(scan, folder)) continue;
        StringList names = server->disk.list(server->arena, folder.path);
        if (i > 0 && is_build_output(names)) continue;
        FOR_EACH(const char *, name, names) {
            if (**name == '.' || strcmp(*name, "node_modules") == 0) continue;
            bool is_wanted = is_program_path(*name) || (scan->wants_scripts && is_script_path(*name));
            if (!is_wanted && (--budget.names < 0 || !folder.depth)) continue;
            const char *path = path_joined(server->arena, folder.path, *name);
            EntryStatus status = server->host->status(path);
            if (status.kind == ENTRY_FILE && is_wanted) take_source(scan, path, status.size, &budget);
            if (status.kind == ENTRY_FOLDER && folder.depth)
                PUSH(server->arena, queue, (Folder){path, folder.depth - 1});
        }
    }
}

// The top of the workspace bounds the neighbourhood of a file in it. That file may yet be one that the scan skipped.
static void scan_neighbourhood(Scan *scan, const char *path) {
    for (int i = 0; i < COUNT_OF(neighbourhood_budgets); i++) {
        path = path_parent(scan->server->arena, path);
        if (!path) return;
        Budget budget = neighbourhood_budgets[i];
        if (!*path_last_part(path)) budget.depth = 0; // the top of the disk
        scan_tree(scan, path, budget);
        const char *real = real_path_of(scan->server, path);
        const char *uri;
        json_t *folder;
        json_object_foreach(scan->server->folders, uri, folder) if (is_string_of(folder, real)) return;
    }
}

StringList scan_for_sources(Server *server, StringList paths, bool wants_scripts) {
    Scan scan = {.server = server, .wants_scripts = wants_scripts};
    const char *uri;
    json_t *folder;
    json_object_foreach(server->folders, uri, folder) scan_tree(&scan, json_string_value(folder), workspace_budget);
    FOR_EACH(const char *, path, paths) scan_neighbourhood(&scan, *path);
    return scan.found;
}
