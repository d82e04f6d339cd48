// One invocation of the `tenet` command: what was asked for, and what the commands share.
#ifndef TENET_CLI_INVOCATION_H
#define TENET_CLI_INVOCATION_H

#include "compile.h"

typedef enum { STATUS_OK, STATUS_FAULT, STATUS_USAGE } ExitStatus;

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_SARIF, FORMAT_MSVC, FORMAT_LCOV } Format;
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct Command Command;

// An option that was not given is zero.
typedef struct {
    Arena *arena;
    const Command *command;
    bool wants_help, wants_version;
    const char *root_path;
    int choice;       // the first operand, for a command that has choices
    StringList words; // the operands after the file: host files, more to format, saves, or a ruleset and its facts

    StringList import_dirs;
    TalkerEngine engine;
    StringList asset_dirs, modifiers;
    CodeSet silenced;
    bool warnings_are_errors;
    Format format;
    ColorChoice color;

    const char *output_dir; // -o; for `pack`, `bindings`, `lines` and `import`, a file
    const char *name, *depfile, *depfile_target, *filter, *coverage, *queries;
    const char *shards, *frames, *step, *seed; // as written
    Dump dump;
    bool is_interpreted, is_native, watches;
    bool no_line, strips_names, has_tests, has_setup, explains, shows_all, only_checks;
    StringList languages, only_paths; // as written
    BindingOptions bindings;
    bool tags;
    bool skips_translations; // as in CompileOptions; a command sets it
} Invocation;

ExitStatus run_build(const Invocation *invocation);
ExitStatus run_pack(const Invocation *invocation);
ExitStatus run_bindings(const Invocation *invocation);
ExitStatus run_check(const Invocation *invocation);
ExitStatus run_test(const Invocation *invocation);
ExitStatus run_frames(const Invocation *invocation);
ExitStatus run_explain(const Invocation *invocation);
ExitStatus run_rules(const Invocation *invocation);
ExitStatus run_coverage(const Invocation *invocation);
ExitStatus run_lines(const Invocation *invocation);
ExitStatus run_layout(const Invocation *invocation);
ExitStatus run_fmt(const Invocation *invocation);
ExitStatus run_import(const Invocation *invocation);
ExitStatus run_lsp(const Invocation *invocation);
ExitStatus run_manual(const Invocation *invocation);
ExitStatus run_completion(const Invocation *invocation);

// Reports a failure that has no place in a program, and gives `status` back.
ExitStatus complain(ExitStatus status, const char *format, ...) PRINTF_LIKE(2, 3);

// In the invocation's format.
void show_diagnostics(const Invocation *invocation, Arena *arena, DiagnosticList diagnostics);

// Compiles the invocation's program and shows its diagnostics. `emit` is NULL to check only.
Compilation compile_and_report(const Invocation *invocation, const EmitOptions *emit);

// The two halves of that, for a caller that must look at the files in between.
Compilation compile_unreported(const Invocation *invocation, FileReader reader, const EmitOptions *emit);
void report_compilation(const Invocation *invocation, Compilation compilation);

// For a command that prints an answer of its own, which warnings would get mixed up with: shows only errors,
// and leaves notes in the compilation.
Compilation compile_for_listing(const Invocation *invocation);

// The name of the generated files, less `.h` and `.c`. Complains and gives NULL when it is not a usable one.
const char *output_stem(const Invocation *invocation);

#endif
