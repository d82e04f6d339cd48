// What the host sees: the header's declarations, and the functions behind them.
#ifndef TENET_C_INTERFACE_INTERFACE_H
#define TENET_C_INTERFACE_INTERFACE_H

#include "c/code/code.h"

// ---- interface.c ----

// Declares a function in the header, and begins its definition.
Definition *begin_public(Emitter *emitter, const char *signature, ...) PRINTF_LIKE(2, 3);
// The same, for one whose parameters already have their names in `out`.
void declare_public(Definition *out, const char *signature);
// Begins a part of the header, with a declaration's doc comment.
void begin_section(Emitter *emitter, const char *kind, const Declared *declared);
// Defines a function whose whole body is one call of the runtime, which checks the host's arguments.
void forward(Emitter *emitter, const char *name, const char *parameters, const char *function, const char *arguments);
void refuse_if(Definition *out, const char *test, const char *why);
// These stand around Tenet code. The first gives the name of the tn_call; the second ends the function.
const char *begin_call(Definition *out, bool may_change);
void end_call_with(Definition *out, const char *call, const char *value);

// ---- types.c ----

// Defines `const char *name(T value)`, which gives names[value - first], or "" when that is out of range.
void emit_name_table(Emitter *emitter, const char *name, const char *type, const char *value, StringList names,
                     int first);
// A struct in the header, and the function `game_STEM_default` that gives its default value.
void emit_public_record(Emitter *emitter, const Record *record, const char *stem);
// Enums, records, arrays and constants.
void emit_types(Emitter *emitter);

// ---- data.c ----

// The functions of components and singletons.
void emit_data_interface(Emitter *emitter);

// ---- code.c ----

// The functions of the world, of `extern` and `export` functions, and of rulesets.
void emit_code_interface(Emitter *emitter);

// ---- world.c ----

// The functions of events, systems, prefabs and queries.
void emit_world_interface(Emitter *emitter);

#endif
