// `tenet check`: compiles a program for its diagnostics, and writes nothing.
#include "cli/invocation.h"

ExitStatus run_check(const Invocation *invocation) {
    return compile_and_report(invocation, NULL).status == COMPILE_OK ? STATUS_OK : STATUS_FAULT;
}
