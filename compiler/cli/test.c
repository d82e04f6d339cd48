// `tenet test`: builds a program and runs its `test` blocks.
#include <string.h>

#include "cli/execute.h"

ExitStatus run_test(const Invocation *invocation) {
    const char *extension = invocation->coverage ? strrchr(invocation->coverage, '.') : NULL;
    if (extension && (strcmp(extension, ".tenet") == 0 || strcmp(extension, ".c") == 0))
        return complain(STATUS_USAGE, "`--coverage` would write to `%s`, which is named like a source; give it `.info`",
                        invocation->coverage);
    StringList arguments = {0};
    PUSH(invocation->arena, arguments, invocation->filter ? invocation->filter : "");
    return build_and_execute(invocation, ENTRY_TESTS, arguments);
}
