// From a checked program to C.
#ifndef TENET_EMIT_EMIT_H
#define TENET_EMIT_EMIT_H

#include "base/context.h"
#include "sema/program.h"

typedef enum {
    ENTRY_NONE,  // a library: tests are left out
    ENTRY_TESTS, // adds the tests and a `main`, which takes an optional filter text, and exits with 0 or 1
    ENTRY_RUN    // adds a `main` that takes a number of frames, a step and a seed, all valid, and exits with 1 after a
                 // fault
} EntryPoint;

typedef struct {
    const char *stem; // of the files' names
    EntryPoint entry;
    bool has_setup;    // with an entry point: the host defines `tenet_setup`
    bool explains;     // each ruleset gets `_explain`
    bool strips_names; // no name of a rule or criterion reaches the binary
    int shard_count;   // further source files
    bool no_line;      // leave out `#line`
} EmitOptions;

typedef struct {
    const char *name; // "game.h"
    const char *text;
    size_t size;
} OutputFile;
typedef LIST(OutputFile) OutputList;

// Reports declarations whose C names would collide, or are reserved.
void check_c_names(Context *context, const Program *program);

// The header comes first. The program must have no errors.
OutputList emit_program(Context *context, const Program *program, const EmitOptions *options);

#endif
