// `--depfile`: a Make rule that lists the files of a program.
#ifndef TENET_CLI_DEPFILE_H
#define TENET_CLI_DEPFILE_H

#include "cli/invocation.h"

ExitStatus check_depfile_options(const Invocation *invocation);

// The rule's targets are `files`, unless the invocation names another.
OutputFile make_depfile(const Invocation *invocation, const Program *program, OutputList files);

#endif
