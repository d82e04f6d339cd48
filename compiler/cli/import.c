// `tenet import talker`: turns a response-rule script into a Tenet program.
#include "talker/import/import.h"

#include <stdio.h>
#include <string.h>

#include "cli/outputs.h"
#include "cli/system/system.h"

// These take the solver, and `tenet check` gives them for the script and for the program alike.
#define PROOFS                                                                                                         \
    (CODE_BIT(CODE_NEVER_MATCHES) | CODE_BIT(CODE_SHADOWED) | CODE_BIT(CODE_DUPLICATE_RULE) | CODE_BIT(CODE_TIE) |     \
     CODE_BIT(CODE_REDUNDANT_CRITERION) | CODE_BIT(CODE_SIMILAR_STRING) | CODE_BIT(CODE_UNUSED))

static const char *counted(Arena *arena, int count, const char *one, const char *many) {
    return arena_format(arena, "%d %s", count, count == 1 ? one : many);
}

static void print_summary(const Invocation *invocation, const TalkerScript *script, const ImportedScript *imported,
                          int lost) {
    Arena *arena = invocation->arena;
    // The other formats keep standard output for their diagnostics.
    FILE *stream = invocation->format == FORMAT_JSON || invocation->format == FORMAT_SARIF ? stderr : stdout;
    fprintf(stream, "Imported %s into %s:\n", counted(arena, script->files.count, "file", "files"),
            invocation->output_dir);
    fprintf(stream, "  %s and %s\n", counted(arena, script->rules.count, "rule", "rules"),
            counted(arena, script->criteria.count, "named criterion", "named criteria"));
    fprintf(stream, "  %s and %s\n", counted(arena, imported->fact_count, "fact", "facts"),
            counted(arena, imported->context_count, "context", "contexts"));
    fprintf(stream, "  %s in %s\n", counted(arena, imported->response_count, "response", "responses"),
            counted(arena, script->groups.count, "group", "groups"));
    if (imported->scale > 1) fprintf(stream, "Weights are multiplied by %d.\n", imported->scale);
    if (script->discarded.count)
        fprintf(stream, "Left out %s that the engine discards.\n",
                counted(arena, script->discarded.count, "rule", "rules"));
    if (lost) fprintf(stream, "Could not carry over %s [not-imported].\n", counted(arena, lost, "detail", "details"));
}

static bool is_part_of(Arena *arena, const TalkerScript *script, const char *path) {
    const char *identity = system_file_identity(arena, path);
    FOR_EACH(const Source *, file, script->files) {
        const char *other = identity ? system_file_identity(arena, (*file)->path) : NULL;
        if (other && !strcmp(identity, other)) return true;
    }
    return false;
}

ExitStatus run_import(const Invocation *invocation) {
    if (!invocation->output_dir) return complain(STATUS_USAGE, "`tenet import` needs `-o FILE.tenet`");
    Arena *arena = invocation->arena;
    CompileOptions options = {.reader = system_file_reader(arena),
                              .root_path = invocation->root_path,
                              .import_dirs = invocation->import_dirs,
                              .engine = invocation->engine,
                              .asset_dirs = invocation->asset_dirs,
                              .silenced = invocation->silenced | PROOFS,
                              .warnings_are_errors = invocation->warnings_are_errors};
    Compilation read = compile(arena, &options);
    if (read.status == COMPILE_OUT_OF_MEMORY) return complain(STATUS_FAULT, "out of memory");

    const ImportedScript *imported = NULL;
    int lost = 0;
    if (read.status == COMPILE_OK) {
        read.context->diagnostics = (DiagnosticList){0};
        imported = talker_import(read.context, read.script);
        lost = read.context->diagnostics.count;
        apply_warning_options(read.context, &options);
        if (read.context->error_count) imported = NULL;
        FOR_EACH(Diagnostic *, entry, read.context->diagnostics) PUSH(arena, read.diagnostics, *entry);
    }
    show_diagnostics(invocation, arena, read.diagnostics);
    if (!imported) return STATUS_FAULT;
    if (is_part_of(arena, read.script, invocation->output_dir))
        return complain(STATUS_USAGE, "`%s` is one of the script's own files", invocation->output_dir);

    OutputList files = {0};
    PUSH(arena, files, (OutputFile){invocation->output_dir, imported->text, imported->size});
    ExitStatus status = write_outputs(arena, files);
    if (status == STATUS_OK) print_summary(invocation, read.script, imported, lost);
    return status;
}
