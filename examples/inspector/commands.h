#ifndef INSPECTOR_COMMANDS_H
#define INSPECTOR_COMMANDS_H

#include <tenet/tenet.h>

// Runs one line, which it may change, on a world of any program. Gives false for `quit`.
bool run_command(tn_world *world, char *line);

#endif
