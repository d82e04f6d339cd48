// The little that must be known of every file to tell which program it is part of. Only a file of tests is parsed.
#ifndef TENET_IDE_SKIM_H
#define TENET_IDE_SKIM_H

#include "base/list.h"

typedef struct {
    StringList imports; // or a script's includes, as written
    bool names_module, overrides;
    bool is_only_tests; // it parses, and declares nothing but imports and any number of tests
    bool looks_like_script;
} Skim;

// Whether it ends in `.tenet`, in either case.
bool is_program_path(const char *path);

// A NUL must follow the text.
Skim skim_program(Arena *arena, const char *text, size_t size);
Skim skim_script(Arena *arena, const char *text, size_t size);

#endif
