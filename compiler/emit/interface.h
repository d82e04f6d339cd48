// What the host sees: the header's declarations, and the functions behind them.
#ifndef TENET_EMIT_INTERFACE_H
#define TENET_EMIT_INTERFACE_H

#include "emit/routine.h"

// ---- interface_types.c ----

void header_line(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
// Declares a function in the header, and begins its definition.
Routine *begin_public(Emitter *emitter, const char *signature, ...) PRINTF_LIKE(2, 3);
// Begins a part of the header, with a declaration's doc comment.
void begin_section(Emitter *emitter, const char *kind, const Declared *declared);
// Defines `const char *name(T value)`, which gives names[value - first], or "" when that is out of range.
void emit_name_table(Emitter *emitter, const char *name, const char *type, const char *value, StringList names,
                     int first);
// Enums, records, arrays and constants.
void emit_types(Emitter *emitter);

// ---- interface_data.c ----

// The functions of components and singletons.
void emit_data_interface(Emitter *emitter);

// ---- interface_code.c ----

// The functions of the world, of `extern` and `export` functions, and of rulesets.
void emit_code_interface(Emitter *emitter);

// ---- schema.c ----

void number_timed_fields(Emitter *emitter);
// The constants that number components and singletons.
Lines record_numbers(Emitter *emitter);
// The tn_module. It comes last, when every string, filter and shape has been seen.
Lines module_description(Emitter *emitter);

#endif
