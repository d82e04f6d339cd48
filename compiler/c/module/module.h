// The constant tables that describe a program to the runtime. <tenet/module.h> has their types.
#ifndef TENET_C_MODULE_MODULE_H
#define TENET_C_MODULE_MODULE_H

#include "c/definition.h"

// The tn_module. It comes last, when the number of temporaries is known.
void emit_module(Emitter *emitter);

// Each is written the first time that it is asked for, and counts as a `use`.
const char *type_address(Emitter *emitter, const Type *type);
const char *explainer_address(Emitter *emitter, const RulesetImage *ruleset);

#endif
