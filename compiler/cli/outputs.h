// Writes a set of files: all of them or none, and only those whose text changes.
#ifndef TENET_CLI_OUTPUTS_H
#define TENET_CLI_OUTPUTS_H

#include "cli/invocation.h"

// The same files, with the folder's path before each name.
OutputList outputs_in_folder(Arena *arena, OutputList files, const char *folder);

// Complains if one of the files, by whatever path, is a source of the program.
ExitStatus check_sources_are_spared(Arena *arena, const Program *program, OutputList files);

// Each name is a path, whose folders are made as needed.
ExitStatus write_outputs(Arena *arena, OutputList files);

// As that, for files that people edit too. It refuses to change a read-only one, since replacing it would get round
// the lock of a version control system.
ExitStatus rewrite_files(Arena *arena, OutputList files);

#endif
