// Reads a root file and all that it imports.
#ifndef TENET_SEMA_LOAD_H
#define TENET_SEMA_LOAD_H

#include "base/context.h"
#include "base/files.h"
#include "sema/load_graph.h"
#include "syntax/tree.h"

typedef struct {
    Span span; // of its string
    const Source *file;
} Import;
typedef LIST(Import) ImportList;

typedef struct {
    LIST(FileNode *) files;       // in source order, so the root is last; none if the root cannot be read
    LIST(const Source *) sources; // theirs and the files of translations, in source order
    LIST(const Source *) translations;
    ImportGraph imports;
    ImportList followed; // the imports that led to a file
    const char *module;
    Span module_span;
    bool lacks_a_file; // so any name may be declared in what could not be read
} LoadedFiles;

typedef enum { WITH_TRANSLATIONS, WITHOUT_TRANSLATIONS } LoadExtent;

// `companions` are the paths of more files, which are read as if the root imported them last.
LoadedFiles load_files(Context *context, FileReader reader, const char *root_path, StringList companions,
                       StringList import_dirs, LoadExtent extent);

// Where the file `importer` may find its import of `path`, in the order of trying.
StringList places_of_import(Arena *arena, const char *importer, const char *path, StringList import_dirs);

// Says why a source file could not be read. `import` is nowhere for a file that the user named.
void report_unread(Context *context, Span import, const char *path, FileContents contents);

#endif
