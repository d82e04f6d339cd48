// A ruleset's match plan, as C.
#ifndef TENET_C_MATCH_MATCH_H
#define TENET_C_MATCH_MATCH_H

#include "c/definition.h"

// Makes each ruleset's RulesetFunctions, and writes those of one.
void name_matchers(Emitter *emitter);
void emit_matcher(Emitter *emitter, const RulesetImage *ruleset);

#endif
