// `tenet test`.
#include "cli/execute.h"

ExitStatus run_test(const Call *call) {
    StringList arguments = {0};
    if (call->filter) PUSH(call->arena, arguments, call->filter);
    return build_and_execute(call, ENTRY_TESTS, arguments);
}
