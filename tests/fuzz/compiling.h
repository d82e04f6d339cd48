// What the targets that fuzz the compiler share.
#ifndef TENET_FUZZ_COMPILING_H
#define TENET_FUZZ_COMPILING_H

#include "compile.h"
#include "fuzz.h"

// An input is the text of the root, then any number of its neighbours: each is a form feed, a name, a newline and a
// text. All are in the folder /talker. The reader lasts until the next call.
FileReader split_into_files(Arena *arena, const char *root_name, const char *input, size_t size);
// As that, but a form feed is text like any other.
FileReader one_file(Arena *arena, const char *name, const char *text, size_t size);

// Each must have a message, and lie inside its source.
void require_sound_diagnostics(DiagnosticList diagnostics);

// As `compile`, and requires a status that agrees with the diagnostics.
Compilation compile_soundly(Arena *arena, const CompileOptions *options);

#endif
