// `tenet pack`.
#include <stdio.h>
#include <string.h>

#include "cli/depfile.h"
#include "cli/outputs.h"
#include "cli/system/system.h"
#include "cli/watch.h"

static Compilation compile_pack(const Invocation *invocation, FileReader reader) {
    // Whoever reloads a pack may ask for an explanation, unless its names are secret.
    EmitOptions emit = {
        .target = TARGET_PACK, .explains = !invocation->strips_names, .strips_names = invocation->strips_names};
    return compile_unreported(invocation, reader, &emit);
}

static ExitStatus report_and_write(const Invocation *invocation, Compilation compilation) {
    report_compilation(invocation, compilation);
    if (compilation.status != COMPILE_OK) return STATUS_FAULT;
    OutputList files = compilation.outputs;
    files.items->name = invocation->output_dir;
    if (invocation->depfile) PUSH(invocation->arena, files, make_depfile(invocation, compilation.program, files));
    ExitStatus status = check_sources_are_spared(invocation->arena, compilation.program, files);
    return status == STATUS_OK ? write_outputs(invocation->arena, files) : status;
}

// Packs the program, and waits until there is a reason to do so again. False for a wrong call, which no edit mends.
static bool pack_and_wait(const Invocation *invocation) {
    Watch *watch = watch_new(invocation->arena);
    Compilation compilation = compile_pack(invocation, watch_reader(watch));
    // An editor may empty a file before it writes it, and an empty file is a program that a game would then load.
    if (!watch_has_settled(watch)) return true;

    ExitStatus status = report_and_write(invocation, compilation);
    system_end_temporaries();
    if (status == STATUS_USAGE) return false;
    bool is_for_machines = invocation->format == FORMAT_JSON || invocation->format == FORMAT_SARIF;
    fflush(stdout);
    fprintf(is_for_machines ? stderr : stdout, status == STATUS_OK ? "packed %s\n" : "left %s as it was\n",
            invocation->output_dir);
    fflush(NULL);
    watch_wait_for_change(watch);
    return true;
}

static ExitStatus pack_until_interrupted(const Invocation *invocation) {
    // Each round starts with an empty arena. It is not on the stack, as temporaries may outlive this function.
    Invocation round = *invocation;
    round.arena = NEW(invocation->arena, Arena);
    for (bool goes_on = true; goes_on; arena_free(round.arena)) {
        *round.arena =
            (Arena){.most_size = invocation->arena->most_size, .on_exhausted = invocation->arena->on_exhausted};
        goes_on = pack_and_wait(&round);
    }
    return STATUS_USAGE;
}

ExitStatus run_pack(const Invocation *invocation) {
    if (!invocation->output_dir) return complain(STATUS_USAGE, "`tenet pack` needs `-o FILE.tpack`");
    const char *extension = strrchr(invocation->output_dir, '.');
    if (extension && strcmp(extension, ".tenet") == 0)
        return complain(STATUS_USAGE, "`%s` is part of the program or named like a source; give a pack `.tpack`",
                        invocation->output_dir);
    if (invocation->depfile && strcmp(invocation->depfile, invocation->output_dir) == 0)
        return complain(STATUS_USAGE, "`-o` and `--depfile` both name `%s`", invocation->depfile);
    ExitStatus status = check_depfile_options(invocation);
    if (status != STATUS_OK) return status;
    if (invocation->watches) return pack_until_interrupted(invocation);
    return report_and_write(invocation, compile_pack(invocation, system_file_reader(invocation->arena)));
}
