// The three jobs of `tenet lines`. The program has no errors.
#ifndef TENET_CLI_LINES_LINES_H
#define TENET_CLI_LINES_LINES_H

#include "cli/invocation.h"

// The files whose lines are asked for, as a set of Sources: those that `--only` names, or else all.
ExitStatus choose_files(const Invocation *invocation, const Program *program, Map *chosen);
// Whether it is written in one of them, outside tests.
bool is_chosen(const Map *chosen, const Line *line);

// Writes an id after each literal that has none.
ExitStatus tag_lines(const Invocation *invocation, const Program *program, const Map *chosen);

// Makes the file that `-o` names, or brings it up to date. The languages are canonical.
ExitStatus export_lines(const Invocation *invocation, Compilation compilation, const Map *chosen, StringList languages);

void print_progress(const Invocation *invocation, const Program *program, const Map *chosen);

#endif
