#include "sema/load_graph.h"

typedef struct GraphFile {
    unsigned index;
    LIST(struct GraphFile *) imports;
    uint8_t *reached; // a bit for each file; NULL until it is asked for, which only rival overrides do
} GraphFile;

static GraphFile *enter_file(ImportGraph *graph, const Source *source) {
    GraphFile *file = map_get(&graph->files, source);
    if (file) return file;
    file = NEW(graph->arena, GraphFile);
    file->index = (unsigned)graph->file_count++;
    map_put(graph->arena, &graph->files, source, file);
    return file;
}

void add_import(ImportGraph *graph, const Source *importer, const Source *imported) {
    GraphFile *from = enter_file(graph, importer);
    GraphFile *to = enter_file(graph, imported);
    PUSH(graph->arena, from->imports, to);
}

static bool reaches(const GraphFile *from, const GraphFile *to) {
    return from->reached[to->index / 8] >> to->index % 8 & 1;
}

static void find_reached(const ImportGraph *graph, GraphFile *start) {
    start->reached = NEW_ARRAY(graph->arena, uint8_t, graph->file_count / 8 + 1);
    LIST(const GraphFile *) waiting = {0};
    PUSH(graph->arena, waiting, start);
    while (waiting.count) {
        const GraphFile *file = waiting.items[--waiting.count];
        FOR_EACH(GraphFile *, next, file->imports) {
            if (reaches(start, *next)) continue;
            start->reached[(*next)->index / 8] |= (uint8_t)(1U << (*next)->index % 8);
            PUSH(graph->arena, waiting, *next);
        }
    }
}

bool file_imports(const ImportGraph *graph, const Source *importer, const Source *imported) {
    GraphFile *from = map_get(&graph->files, importer);
    const GraphFile *to = map_get(&graph->files, imported);
    if (!from || !to) return false;
    if (!from->reached) find_reached(graph, from);
    return reaches(from, to);
}
