// `tenet build`.
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "cli/outputs.h"
#include "cli/system.h"

enum { MAX_SHARDS = 1024 };

// Escaped as gcc does it, which Make, Ninja and CMake all read.
static void add_make_path(Text *text, const char *path) {
    size_t backslashes = 0;
    for (const char *at = path; *at; at++) {
        if (*at == ' ' || *at == '\t')
            for (size_t i = 0; i <= backslashes; i++) text_add_char(text, '\\');
        if (*at == '#') text_add_char(text, '\\');
        if (*at == '$') text_add_char(text, '$');
        text_add_char(text, *at);
        backslashes = *at == '\\' ? backslashes + 1 : 0;
    }
}

static OutputFile make_depfile(const Call *call, const Program *program, OutputList files) {
    Text text = {.arena = call->arena};
    if (call->depfile_target) {
        add_make_path(&text, call->depfile_target);
    } else {
        FOR_EACH(OutputFile, file, files) {
            if (file != files.items) text_add_char(&text, ' ');
            add_make_path(&text, file->name);
        }
    }
    text_add_char(&text, ':');
    FOR_EACH(const Source *, source, program->sources) {
        text_add(&text, " \\\n  ");
        add_make_path(&text, (*source)->path);
    }
    text_add_char(&text, '\n');

    // An empty rule for each import, or Make would stop when one is deleted.
    FOR_EACH(const Source *, source, program->sources) {
        if (*source == program->root) continue;
        text_add_char(&text, '\n');
        add_make_path(&text, (*source)->path);
        text_add(&text, ":\n");
    }
    return (OutputFile){call->depfile, text_string(&text), text.length};
}

static bool would_replace_a_source(Arena *arena, const Program *program, const char *path) {
    const char *identity = system_file_identity(arena, path);
    if (!identity) return false;
    FOR_EACH(const Source *, source, program->sources) {
        const char *other = system_file_identity(arena, (*source)->path);
        if (other && strcmp(identity, other) == 0) return true;
    }
    return false;
}

// 0 when it is not a number in range.
static int parse_shard_count(const char *text) {
    if (text[strspn(text, "0123456789")]) return 0;
    long count = strtol(text, NULL, 10);
    return count <= MAX_SHARDS ? (int)count : 0;
}

static ExitStatus check_options(const Call *call) {
    if (!call->output_dir) return complain(STATUS_WRONG_CALL, "`tenet build` needs `-o DIR`, the folder to write into");
    if (call->depfile_target && !call->depfile)
        return complain(STATUS_WRONG_CALL, "`--depfile-target` needs `--depfile`");
    if (call->shards && !parse_shard_count(call->shards))
        return complain(STATUS_WRONG_CALL, "`--shards` takes a whole number from 1 to %d, not `%s`", MAX_SHARDS,
                        call->shards);
    if (call->strips_names && call->explains)
        return complain(STATUS_WRONG_CALL, "`--explain` needs the names that `--strip-names` removes; give only one");
    if (call->has_setup && !call->has_tests) return complain(STATUS_WRONG_CALL, "`--setup` needs `--tests`");
    return STATUS_OK;
}

ExitStatus run_build(const Call *call) {
    ExitStatus status = check_options(call);
    if (status != STATUS_OK) return status;
    EmitOptions emit = {.stem = output_stem(call),
                        .has_setup = call->has_setup,
                        .explains = call->explains,
                        .strips_names = call->strips_names,
                        .shard_count = call->shards ? parse_shard_count(call->shards) : 0,
                        .no_line = call->no_line};
    if (call->has_tests) emit.entry = ENTRY_TESTS;
    if (!emit.stem) return STATUS_WRONG_CALL;

    Compilation compilation = compile_and_report(call, &emit);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;

    OutputList files = outputs_in_folder(call->arena, compilation.outputs, call->output_dir);
    if (call->depfile) PUSH(call->arena, files, make_depfile(call, compilation.program, files));
    FOR_EACH(OutputFile, file, files) {
        if (would_replace_a_source(call->arena, compilation.program, file->name))
            return complain(STATUS_WRONG_CALL, "`%s` is part of the program, and would be overwritten", file->name);
    }
    return write_outputs(call->arena, files);
}
