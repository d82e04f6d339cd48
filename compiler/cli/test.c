// `tenet test`: builds a program and runs its `test` blocks.
#include "cli/execute.h"

ExitStatus run_test(const Invocation *invocation) {
    StringList arguments = {0};
    if (invocation->filter) PUSH(invocation->arena, arguments, invocation->filter);
    return build_and_execute(invocation, ENTRY_TESTS, arguments);
}
