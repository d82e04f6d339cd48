// The `tenet` command.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <tenet/tenet.h>

#include "cli/commands.h"
#include "cli/system/system.h"

static ExitStatus run(Arena *arena, int count, char **arguments) {
    system_start(arena, &count, &arguments);
    Invocation invocation = {.arena = arena};
    if (!parse_arguments(&invocation, count - 1, arguments + 1)) return STATUS_USAGE;
    if (invocation.wants_help)
        print_help(arena, invocation.command);
    else if (invocation.wants_version)
        printf("tenet %d.%d.%d\n", TN_VERSION_MAJOR, TN_VERSION_MINOR, TN_VERSION_PATCH);
    else
        return invocation.command->run(&invocation);
    return STATUS_OK;
}

static ExitStatus run_until_exhausted(Arena *arena, int count, char **arguments) {
    jmp_buf on_exhausted;
    if (setjmp(on_exhausted)) {
        arena->on_exhausted = NULL;
        return complain(STATUS_FAULT, "out of memory");
    }
    arena->on_exhausted = &on_exhausted;
    ExitStatus status = run(arena, count, arguments);
    arena->on_exhausted = NULL;
    return status;
}

int main(int argc, char **argv) {
    // Linux grants more memory than it has, and then kills the process that uses it, without a word.
    Arena arena = {.most_size = system_memory_size() / 8 * 7};
    ExitStatus status = run_until_exhausted(&arena, argc, argv);
    system_end_temporaries();
    arena_free(&arena);
    if (fflush(stdout) != 0 || ferror(stdout))
        status = complain(STATUS_FAULT, "cannot write to standard output: %s", strerror(errno));
    return (int)status;
}
