// Runs a program: in this process as a pack, or as an executable that is built in a temporary folder.
#ifndef TENET_CLI_EXECUTE_H
#define TENET_CLI_EXECUTE_H

#include "cli/invocation.h"

// `arguments` are those of the entry point.
ExitStatus build_and_execute(const Invocation *invocation, EntryPoint entry, StringList arguments);

#endif
