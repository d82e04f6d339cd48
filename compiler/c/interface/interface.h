// What the host sees: the header's declarations, and the functions behind them.
#ifndef TENET_EMIT_INTERFACE_H
#define TENET_EMIT_INTERFACE_H

#include "c/routine.h"

// ---- interface.c ----

void header_line(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
void blank_line(Emitter *emitter);
// For when the header is whole.
void suspend_windows_macros(Emitter *emitter);
// Declares a function in the header, and begins its definition.
Routine *begin_public(Emitter *emitter, const char *signature, ...) PRINTF_LIKE(2, 3);
// Begins a part of the header, with a declaration's doc comment.
void begin_section(Emitter *emitter, const char *kind, const Declared *declared);
// Defines a function whose whole body is one call of the runtime, which checks the host's arguments.
void forward(Emitter *emitter, const char *name, const char *parameters, const char *function, const char *arguments);
void refuse_if(Routine *routine, const char *test, const char *why);
// These stand around Tenet code. The first gives the name of the tn_call; the second ends the routine.
const char *begin_call(Routine *routine, bool changes_world);
void end_call_with(Routine *routine, const char *call, const char *value);
// A large local takes memory, so even code that only reads and writes may run out.
bool may_take_temporaries(const Emitter *emitter);

// ---- types.c ----

// Defines `const char *name(T value)`, which gives names[value - first], or "" when that is out of range.
void emit_name_table(Emitter *emitter, const char *name, const char *type, const char *value, StringList names,
                     int first);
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
// A prefab's number is its place here.
const Prefab **prefabs_by_name(Emitter *emitter);

#endif
