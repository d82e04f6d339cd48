// Which files import which.
#ifndef TENET_SEMA_LOAD_GRAPH_H
#define TENET_SEMA_LOAD_GRAPH_H

#include <stdbool.h>

#include "base/list.h"
#include "base/map.h"
#include "base/source.h"

typedef struct {
    Arena *arena;
    Map files; // by Source
    int file_count;
} ImportGraph;

void add_import(ImportGraph *graph, const Source *importer, const Source *imported);

// Directly or not. To be asked only once every import is added.
bool file_imports(const ImportGraph *graph, const Source *importer, const Source *imported);

#endif
