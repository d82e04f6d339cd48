// Proves which of a script's rules are dead, with the solver that checks programs.
#ifndef TENET_TALKER_CHECK_H
#define TENET_TALKER_CHECK_H

#include "talker/script.h"

// Reports in the script's own names, scores and places.
void talker_check_rules(Context *context, const TalkerScript *script, CodeSet silenced);

#endif
