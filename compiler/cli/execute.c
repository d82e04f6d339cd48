#include "cli/execute.h"

#include <stdio.h>
#include <string.h>
#include <tenet/testing.h>

#include "base/path.h"
#include "base/text.h"
#include "cli/coverage/coverage.h"
#include "cli/outputs.h"
#include "cli/system/system.h"

typedef struct {
    StringList compiler, flags;
    const char *include_dir, *library;
} Toolchain;

static bool is_blank(char c) { return c && strchr(" \t\r\n", c); }

static bool is_escaped(char after_backslash, char quote) {
    if (!after_backslash || quote == '\'') return false;
    if (SYSTEM_IS_WINDOWS) return after_backslash == '"'; // any other backslash is part of a path
    return !quote || strchr("\"\\", after_backslash);
}

// Splits as a shell does, with quotes and backslashes, but expands nothing. False when a quote is left open.
static bool split_words(Arena *arena, const char *at, StringList *words) {
    for (;;) {
        while (is_blank(*at)) at++;
        if (!*at) return true;
        Text word = {.arena = arena};
        char quote = 0;
        for (; *at && (quote || !is_blank(*at)); at++) {
            if (*at == quote)
                quote = 0;
            else if (!quote && (*at == '"' || *at == '\''))
                quote = *at;
            else if (*at == '\\' && is_escaped(at[1], quote))
                text_add_char(&word, *++at);
            else
                text_add_char(&word, *at);
        }
        if (quote) return false;
        PUSH(arena, *words, text_string(&word));
    }
}

static bool read_variable(Arena *arena, const char *name, StringList *words) {
    const char *value = system_variable(arena, name);
    if (!value || split_words(arena, value, words)) return true;
    complain(STATUS_USAGE, "$%s has a quote that is not closed", name);
    return false;
}

static ExitStatus find_toolchain(Arena *arena, Toolchain *toolchain) {
    split_words(arena, TENET_RUNTIME_FLAGS, &toolchain->flags);
    if (!read_variable(arena, "CC", &toolchain->compiler) || !read_variable(arena, "CFLAGS", &toolchain->flags))
        return STATUS_USAGE;
    if (!toolchain->compiler.count) PUSH(arena, toolchain->compiler, "cc");

    const char *executable = NULL;
    Failure failure = system_executable_path(arena, &executable);
    if (failure) return complain(STATUS_FAULT, "cannot tell where tenet is installed: %s", failure);
    const char *prefix = system_folder_of(arena, system_folder_of(arena, executable));
    toolchain->include_dir = path_joined(arena, prefix, "include");
    toolchain->library = path_joined(arena, prefix, "lib/libtenet.a");

    const char *needed[] = {path_joined(arena, toolchain->include_dir, "tenet/tenet.h"), toolchain->library};
    for (int i = 0; i < COUNT_OF(needed); i++) {
        failure = system_check_readable(needed[i]);
        if (failure)
            return complain(STATUS_FAULT, "cannot read the runtime's `%s`: %s; bin, include and lib must stay together",
                            needed[i], failure);
    }
    return STATUS_OK;
}

static ExitStatus check_host_files(const Invocation *invocation) {
    FOR_EACH(const char *, path, invocation->words) {
        const char *extension = strrchr(*path, '.');
        if (extension && strcmp(extension, ".tenet") == 0)
            return complain(STATUS_USAGE, "only C files may follow the program's root file, not `%s`", *path);
        Failure failure = system_check_readable(*path);
        if (failure) return complain(STATUS_FAULT, "cannot read `%s`: %s", *path, failure);
    }
    return STATUS_OK;
}

static void append(Arena *arena, StringList *words, StringList more) {
    FOR_EACH(const char *, word, more) PUSH(arena, *words, *word);
}

static StringList compiler_command(const Invocation *invocation, const Toolchain *toolchain, OutputList files,
                                   const char *folder, const char *executable) {
    Arena *arena = invocation->arena;
    StringList words = {0};
    append(arena, &words, toolchain->compiler);
    PUSH(arena, words, arena_format(arena, "-I%s", toolchain->include_dir));
    if (invocation->words.count) {
        // With -I, a program named time.tenet would hide <time.h>.
        PUSH(arena, words, "-iquote");
        PUSH(arena, words, folder);
    }
    for (int i = 1; i < files.count; i++) PUSH(arena, words, files.items[i].name);
    FOR_EACH(const char *, path, invocation->words) {
        bool looks_like_option = **path == '-' || **path == '@';
        PUSH(arena, words, looks_like_option ? path_joined(arena, ".", *path) : *path);
    }
    PUSH(arena, words, toolchain->library);
    // After the inputs, so that the flags may name libraries.
    append(arena, &words, toolchain->flags);
    const char *closing[] = {"-ffp-contract=off", "-lm", "-o", executable};
    for (int i = 0; i < COUNT_OF(closing); i++) PUSH(arena, words, closing[i]);
    return words;
}

static ExitStatus compile_c(const Invocation *invocation, StringList words, const char *folder) {
    Arena *arena = invocation->arena;
    Outcome outcome = system_run_tool(arena, words, folder);
    const char *compiler = words.items[0];
    switch (outcome.kind) {
    case OUTCOME_NOT_STARTED:
        return complain(STATUS_FAULT, "cannot run the C compiler `%s`: %s; install one, or name it in $CC", compiler,
                        outcome.reason);
    case OUTCOME_CRASHED: return complain(STATUS_FAULT, "the C compiler `%s` crashed: %s", compiler, outcome.reason);
    case OUTCOME_INTERRUPTED: return STATUS_FAULT;
    case OUTCOME_EXITED: break;
    }
    if (!outcome.status) return STATUS_OK;
    const char *hint = "; to link, the host files must define `void tenet_setup(tn_world *)` and no `main`";
    return complain(STATUS_FAULT, "the C compiler `%s` failed%s", compiler, invocation->words.count ? hint : "");
}

static ExitStatus execute(Arena *arena, const char *executable, StringList arguments) {
    StringList words = {0};
    PUSH(arena, words, executable);
    append(arena, &words, arguments);
    Outcome outcome = system_run_program(arena, words);
    switch (outcome.kind) {
    case OUTCOME_NOT_STARTED:
        return complain(STATUS_FAULT, "cannot run the compiled program `%s`: %s", executable, outcome.reason);
    case OUTCOME_CRASHED:
        return complain(STATUS_FAULT, "the program crashed: %s; CFLAGS=\"-g -fsanitize=address\" may show where",
                        outcome.reason);
    case OUTCOME_INTERRUPTED: return STATUS_FAULT;
    case OUTCOME_EXITED: break;
    }
    if (outcome.status > 1) return complain(STATUS_FAULT, "the program stopped with exit status %d", outcome.status);
    return outcome.status ? STATUS_FAULT : STATUS_OK;
}

// `times` has a count for each of `tallies`. Gives `status`, which is that of the tests, unless this fails too.
static ExitStatus write_coverage(const Invocation *invocation, const Program *program, TallyList tallies,
                                 const uint64_t *times, ExitStatus status) {
    Arena *arena = invocation->arena;
    for (int i = 0; i < tallies.count; i++) add_runs(&tallies.items[i], times[i]);
    fflush(stdout);
    const char *lcov = as_lcov(arena, program, tallies);
    if (!lcov) return STATUS_FAULT;
    OutputList files = {0};
    PUSH(arena, files, (OutputFile){invocation->coverage, lcov, strlen(lcov)});
    ExitStatus written = check_sources_are_spared(arena, program, files);
    if (written == STATUS_OK) written = write_outputs(arena, files);
    return written == STATUS_OK ? status : written;
}

static ExitStatus execute_and_count(const Invocation *invocation, Compilation compilation, const char *executable,
                                    StringList arguments) {
    Arena *arena = invocation->arena;
    const char *path = path_joined(arena, system_folder_of(arena, executable), "times");
    PUSH(arena, arguments, path);
    ExitStatus status = execute(arena, executable, arguments);
    TallyList tallies = new_tallies(arena, compilation);
    uint64_t *times = NEW_ARRAY(arena, uint64_t, tallies.count + 1);
    size_t size = (size_t)tallies.count * sizeof *times;
    FileContents counts = system_read_start(arena, path, size);
    if (counts.status != READ_OK || counts.size != size)
        return complain(STATUS_FAULT, "the tests left no counts, so `%s` was not written", invocation->coverage);
    return write_coverage(invocation, compilation.program, tallies, memcpy(times, counts.bytes, size), status);
}

static ExitStatus interpret(const Invocation *invocation, EntryPoint entry, StringList arguments) {
    // No file gets the name, but a call that is wrong with `--native` is wrong without it.
    if (invocation->name && !output_stem(invocation)) return STATUS_USAGE;
    EmitOptions emit = {.target = TARGET_PACK, .entry = entry, .explains = invocation->explains};
    Compilation compilation = compile_and_report(invocation, &emit);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;
    fflush(stdout); // diagnostics come before whatever the program writes to either stream
    const OutputFile *pack = compilation.outputs.items;
    if (entry == ENTRY_RUN)
        return tn_run_packed_frames(pack->text, pack->size, arguments.items) ? STATUS_FAULT : STATUS_OK;

    TallyList tallies = new_tallies(invocation->arena, compilation);
    uint64_t *times = invocation->coverage ? NEW_ARRAY(invocation->arena, uint64_t, tallies.count + 1) : NULL;
    ExitStatus status = tn_run_packed_tests(pack->text, pack->size, *arguments.items, times) ? STATUS_FAULT : STATUS_OK;
    return times ? write_coverage(invocation, compilation.program, tallies, times, status) : status;
}

ExitStatus build_and_execute(const Invocation *invocation, EntryPoint entry, StringList arguments) {
    if (!invocation->is_native && !invocation->words.count) return interpret(invocation, entry, arguments);
    Arena *arena = invocation->arena;
    EmitOptions emit = {.stem = output_stem(invocation),
                        .entry = entry,
                        .has_setup = invocation->words.count > 0,
                        .counts_runs = invocation->coverage != NULL,
                        .explains = invocation->explains};
    if (!emit.stem) return STATUS_USAGE;
    ExitStatus status = check_host_files(invocation);
    if (status != STATUS_OK) return status;

    Compilation compilation = compile_and_report(invocation, &emit);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;

    Toolchain toolchain = {0};
    status = find_toolchain(arena, &toolchain);
    if (status != STATUS_OK) return status;

    const char *folder = NULL;
    Failure failure = system_make_temporary_folder(arena, &folder);
    if (failure) return complain(STATUS_FAULT, "cannot make the temporary folder `%s`: %s", folder, failure);
    OutputList files = outputs_in_folder(arena, compilation.outputs, folder);
    const char *executable = path_joined(arena, folder, SYSTEM_IS_WINDOWS ? "program.exe" : "program");

    status = write_outputs(arena, files);
    if (status == STATUS_OK)
        status = compile_c(invocation, compiler_command(invocation, &toolchain, files, folder, executable), folder);
    if (status != STATUS_OK) return status;
    return invocation->coverage ? execute_and_count(invocation, compilation, executable, arguments)
                                : execute(arena, executable, arguments);
}
