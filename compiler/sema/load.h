// Reads a root file and all that it imports.
#ifndef TENET_SEMA_LOAD_H
#define TENET_SEMA_LOAD_H

#include "base/context.h"
#include "base/files.h"
#include "sema/load_graph.h"
#include "syntax/tree.h"

typedef struct {
    LIST(FileNode *) files; // in source order, so the root is last; none if the root cannot be read
    ImportGraph imports;
    const char *module;
    Span module_span;
    bool lacks_a_file; // so any name may be declared in what could not be read
} LoadedFiles;

LoadedFiles load_files(Context *context, FileReader reader, const char *root_path, StringList import_dirs);

#endif
