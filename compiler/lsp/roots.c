// Finds in the graph of imports which files are the roots of programs, and so which programs a file belongs to.
#include <string.h>

#include "base/text.h"
#include "lsp/state.h"

typedef struct {
    const IndexedFile *file;
    IntList imports, importers;
    bool is_root, is_base;
    int visit; // the number of the last walk that came here
} Vertex;

struct FileGraph {
    Server *server;
    Vertex *vertices; // in the order of the index
    int count, visit;
    int *walked;
};

// Puts in `walked`, nearest first, the files that the current visit has not yet come to. Gives their number.
static int walk_from(FileGraph *graph, int start, bool goes_up) {
    if (graph->vertices[start].visit == graph->visit) return 0;
    graph->vertices[start].visit = graph->visit;
    graph->walked[0] = start;
    int count = 1;
    for (int i = 0; i < count; i++) {
        const Vertex *vertex = &graph->vertices[graph->walked[i]];
        IntList edges = goes_up ? vertex->importers : vertex->imports;
        FOR_EACH(int, next, edges) {
            if (graph->vertices[*next].visit == graph->visit) continue;
            graph->vertices[*next].visit = graph->visit;
            graph->walked[count++] = *next;
        }
    }
    return count;
}

// A root is a file that nothing imports, or one file of a cycle that nothing else imports: if it can be, one that names
// a module. Walks start from each file that no earlier walk came to, and the roots are the starts that no later one
// leads to.
static void mark_roots(FileGraph *graph) {
    IntList starts = {0};
    graph->visit++;
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < graph->count; i++)
            if ((pass || graph->vertices[i].file->names_module) && walk_from(graph, i, false))
                PUSH(graph->server->arena, starts, i);
    graph->visit++;
    for (int i = starts.count - 1; i >= 0; i--)
        graph->vertices[starts.items[i]].is_root = walk_from(graph, starts.items[i], false) > 0;
}

// Marks the games that mods override. Each is checked as a program too, since only there is the replaced code checked.
// A file is such a game, and not a part of the mod, if it names its module and does not import the mod.
static void mark_bases(FileGraph *graph) {
    for (int i = 0; i < graph->count; i++) {
        Vertex *game = &graph->vertices[i];
        if (!game->file->names_module || game->is_root) continue;
        bool is_walked = false;
        FOR_EACH(int, importer, game->importers) {
            const Vertex *mod = &graph->vertices[*importer];
            if (!mod->file->overrides) continue;
            if (!is_walked) {
                graph->visit++;
                is_walked = walk_from(graph, i, false) > 0;
            }
            if (mod->visit != graph->visit) game->is_base = true;
        }
    }
}

FileGraph *file_graph(Server *server) {
    Arena *arena = server->arena;
    int count = server->files.count;
    FileGraph *graph = NEW(arena, FileGraph);
    *graph = (FileGraph){server, NEW_ARRAY(arena, Vertex, count), count, 0, NEW_ARRAY(arena, int, count)};
    for (int i = 0; i < count; i++) {
        const IndexedFile *file = graph->vertices[i].file = server->files.items[i];
        for (size_t j = 0; j < json_array_size(file->imports); j++) {
            int imported = file_number(server, json_string_value(json_array_get(file->imports, j)));
            if (imported < 0) continue;
            PUSH(arena, graph->vertices[i].imports, imported);
            PUSH(arena, graph->vertices[imported].importers, i);
        }
    }
    mark_roots(graph);
    mark_bases(graph);
    return graph;
}

StringList roots_of_file(FileGraph *graph, const char *real_path) {
    Arena *arena = graph->server->arena;
    StringList roots = {0};
    int start = file_number(graph->server, real_path);
    graph->visit++;
    int count = start < 0 ? 0 : walk_from(graph, start, true);
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < count; i++) {
            const Vertex *vertex = &graph->vertices[graph->walked[i]];
            const IndexedFile *file = vertex->file;
            const char *path = file->document ? file->document->path : file->path;
            if (pass ? vertex->is_root : vertex->is_base) PUSH(arena, roots, arena_copy(arena, path, strlen(path)));
        }
    }
    return roots;
}

const char *suite_of_root(FileGraph *graph, const char *root) {
    Server *server = graph->server;
    int number = file_number(server, real_path_of(server, root));
    if (number < 0) return NULL;
    const Vertex *vertex = &graph->vertices[number];
    bool lacks_an_import = (size_t)vertex->imports.count != json_array_size(vertex->file->written_imports);
    if (!vertex->file->is_only_tests || vertex->importers.count || lacks_an_import) return NULL;
    Text key = {.arena = server->arena};
    FOR_EACH(int, imported, vertex->imports) text_format(&key, "%d ", *imported);
    return text_string(&key);
}
