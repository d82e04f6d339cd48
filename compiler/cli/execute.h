// Turns a program into an executable in a temporary folder, and runs it.
#ifndef TENET_CLI_EXECUTE_H
#define TENET_CLI_EXECUTE_H

#include "cli/invocation.h"

// The executable gets `arguments`, and its exit status is the result.
ExitStatus build_and_execute(const Invocation *invocation, EntryPoint entry, StringList arguments);

#endif
