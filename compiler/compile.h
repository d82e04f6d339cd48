// The whole compiler, as one call.
#ifndef TENET_COMPILE_H
#define TENET_COMPILE_H

#include "base/files.h"
#include "c/emit.h"
#include "talker/script.h"

// The warnings that are off until they are asked for.
#define SILENCED_BY_DEFAULT (CODE_BIT(CODE_TIE) | CODE_BIT(CODE_NEVER_WRITTEN) | CODE_BIT(CODE_UNTRANSLATED))
#define NOTE_CODES (CODE_BIT(CODE_ASSUMED_ENGINE) | CODE_BIT(CODE_ASSUMED_ORDER) | CODE_BIT(CODE_UNUSED_FOLDER))

typedef struct {
    FileReader reader;
    const char *root_path;
    StringList companions;  // the paths of more files, which are read as if the root imported them last
    StringList import_dirs; // for a script, the folders of mods and games
    CodeSet silenced;       // warnings to leave out
    bool warnings_are_errors;
    bool skips_translations; // their imports are not followed, so the files may be missing or faulty
    TalkerEngine engine;     // that reads a script
    StringList asset_dirs;   // in which a script's scenes must be; with none, they are not looked for
    const EmitOptions *emit; // NULL to check only
} CompileOptions;

typedef enum { COMPILE_OK, COMPILE_ERRORS, COMPILE_OUT_OF_MEMORY } CompileStatus;

// All of it lives in the arena. When memory ran out, it has only its status.
typedef struct {
    CompileStatus status;
    DiagnosticList diagnostics; // in source order
    const Program *program;     // NULL if so many errors, or so large a program, stopped the checking early
    OutputList outputs;
    const TalkerScript *script; // in place of a program, when the root is one
    Context *context;           // which interned their names
} Compilation;

// A `.txt` root is a response-rule script. It is only checked, and never emitted.
bool is_script_path(const char *path);

Compilation compile(Arena *arena, const CompileOptions *options);
// Drops the warnings that are silenced, and makes errors of the rest if asked. `compile` does this itself.
void apply_warning_options(Context *context, const CompileOptions *options);

#endif
