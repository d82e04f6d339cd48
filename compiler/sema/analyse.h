// From a root file to a checked program.
#ifndef TENET_SEMA_ANALYSE_H
#define TENET_SEMA_ANALYSE_H

#include "base/context.h"
#include "base/files.h"
#include "sema/survey.h"

// Loads, resolves and types the program, then finds its effects and proves its accesses. Never NULL; but when errors
// were reported it may hold TYPE_ERROR and EXPR_ERROR, and is not fit to plan or emit.
Program *analyse_program(Context *context, FileReader reader, const char *root_path, StringList companions,
                         StringList import_dirs);
// Only loads, resolves and types it. All of the survey but its probe starts as zero.
void survey_program(Context *context, FileReader reader, const char *root_path, StringList import_dirs, Survey *survey);

#endif
