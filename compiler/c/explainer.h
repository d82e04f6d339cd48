// The tables and small functions from which the runtime explains a query.
#ifndef TENET_EMIT_EXPLAINER_H
#define TENET_EMIT_EXPLAINER_H

#include "c/emitter.h"

// The name of the ruleset's tn_explainer, which is written the first time that it is asked for.
const char *explainer_of(Emitter *emitter, const Ruleset *ruleset);

#endif
