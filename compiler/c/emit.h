// The C back end: prints an image as a header and source files.
#ifndef TENET_C_EMIT_H
#define TENET_C_EMIT_H

#include "lower/image.h"

typedef enum { DUMP_NOTHING, DUMP_PLAN, DUMP_IR } Dump;

typedef enum {
    TARGET_C,
    TARGET_INTERPRETED, // the same header, and C that only holds a pack and leads to it
    TARGET_PACK,        // the pack alone
    TARGET_BINDINGS     // the interface alone, for a host that is not in C
} Target;

// After the first, in the order of `--language`'s choices.
typedef enum { HOST_UNSPECIFIED, HOST_CSHARP, HOST_JSON } HostLanguage;

typedef struct {
    HostLanguage language;
    const char *namespace_name; // C#; or NULL for one that is named after the module
    const char *library;        // C#: that of the compiled module; or NULL for the module's name
} BindingOptions;

typedef struct {
    Target target;
    const char *stem; // of the files' names
    EntryPoint entry;
    bool has_setup;    // with an entry point: the host defines `tenet_setup`
    bool counts_runs;  // the tests' `main` takes a filter, and a file for tn_run_counted_tests
    bool explains;     // each ruleset gets `_explain`
    bool strips_names; // no name of a rule or criterion reaches the binary
    int shard_count;   // further source files
    bool no_line;      // leave out `#line`
    Dump dump;         // a stage, as the one output in place of the C
    BindingOptions bindings;
} EmitOptions;

typedef struct {
    const char *name; // "game.h"
    const char *text;
    size_t size;
} OutputFile;
typedef LIST(OutputFile) OutputList;

// Reports declarations whose C names would collide, or are reserved.
void check_c_names(Context *context, const Program *program);

// The header comes first. `pack` is NULL unless the code is to be interpreted. `encodings` may be NULL; otherwise it
// gets what dump_plan shows of them.
OutputList emit_c(Context *context, const Image *image, const Text *pack, const EmitOptions *options, Map *encodings);

#endif
