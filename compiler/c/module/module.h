// The constant tables that describe a program to the runtime. <tenet/module.h> has their types.
#ifndef TENET_C_MODULE_MODULE_H
#define TENET_C_MODULE_MODULE_H

#include "c/definition.h"

// The tn_module. It comes last, when the number of temporaries is known.
void emit_module(Emitter *emitter);

// Declares a record of the function's parameters, which have these names, and gives its name.
const char *gather_parameters(Definition *out, const Function *function, StringList names);

// The module's block of texts, as a `const char *`; and where in it a text starts, which this adds if it is new.
const char *c_texts(Emitter *emitter);
const char *c_text_start(Emitter *emitter, const char *text);

// Each is written the first time that it is asked for, and counts as a `use`.
const char *type_address(Emitter *emitter, const Type *type);
const char *explainer_address(Emitter *emitter, const RulesetImage *ruleset);
// Under `--interpreted`: the module, the pack's rows and its size.
const char *pack_arguments(Emitter *emitter);

#endif
