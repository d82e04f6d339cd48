// The three jobs of `tenet lines`. The program has no errors.
#ifndef TENET_CLI_LINES_LINES_H
#define TENET_CLI_LINES_LINES_H

#include "cli/invocation.h"

// Writes an id after each literal that has none.
ExitStatus tag_lines(const Invocation *invocation, const Program *program);

// Makes the file that `-o` names, or brings it up to date. The languages are canonical.
ExitStatus export_lines(const Invocation *invocation, Compilation compilation, StringList languages);

void print_progress(const Invocation *invocation, const Program *program);

#endif
