// From a root file to a checked program.
#ifndef TENET_SEMA_ANALYSE_H
#define TENET_SEMA_ANALYSE_H

#include "base/context.h"
#include "base/files.h"
#include "sema/load.h"
#include "sema/program.h"

typedef struct SymbolIndex SymbolIndex;

// Loads, resolves and types the program, then finds its effects and proves its accesses. Never NULL; but when errors
// were reported it may hold TYPE_ERROR and EXPR_ERROR, and is not fit to plan or emit.
Program *analyse_program(Context *context, FileReader reader, const char *root_path, StringList companions,
                         StringList import_dirs, LoadExtent extent);
// Only loads, resolves and types it. All of the index but its cursor marker starts as zero.
void index_program(Context *context, FileReader reader, const char *root_path, StringList import_dirs,
                   SymbolIndex *index);

#endif
