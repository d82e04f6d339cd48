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
Definition *forward(Emitter *emitter, const char *name, const char *parameters, const char *function,
                    const char *arguments);
// Marks a function that only passes a call on, and is in no inner loop, so that it compiles quickly. Gives it back.
Definition *seldom(Definition *out);
// The handle of a declaration, with its name.
const char *c_handle(Emitter *emitter, const void *declaration);
// "tn_host_get(w, &game__module, __func__, arguments)".
const char *host_call(Emitter *emitter, const char *function, const char *arguments);
// A public function's work is left to `call` if `test` holds, as it does for a world that runs a pack. Under
// `--interpreted` it always is, and this then ends the function and gives false.
bool compiled_unless(Definition *out, const char *test, const char *call);
const char *runs_other_code(Emitter *emitter);
// Begins one of the functions that a tn_entry leads to. `caller` is the name of the host's function.
Definition *begin_entry_code(Emitter *emitter, const char *name, const char *result, const char *parameters);
// These stand around Tenet code. The first gives the name of the tn_call; the second ends the function.
const char *begin_call(Definition *out, const char *caller, bool may_change);
void end_call_with(Definition *out, const char *call, const char *value);
// The host's pointer `wanted`; or, if that is NULL, the address of a variable that this declares.
const char *place_for_result(Definition *out, const Type *type, const char *wanted);

// ---- types.c ----

// Defines `const char *game_STEM_name(T value)`, which gives names[value - first], or "" when that is out of range.
// Gives the array of where they start among the module's texts, or NULL if it is empty.
Definition *emit_name_table(Emitter *emitter, const char *stem, const char *type, const char *value, StringList names,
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

// ---- rulesets.c ----

void emit_ruleset_interface(Emitter *emitter, const Ruleset *ruleset);
// Rules that only read, write and draw can neither queue, fault nor call out, so the world need not be marked busy.
bool stays_idle(const Ruleset *ruleset);

// ---- world.c ----

// The functions of events, systems, prefabs and queries.
void emit_world_interface(Emitter *emitter);

// `static inline RESULT game_NAMESUFFIX(tn_world *w PARAMETERS)`, which calls `tn_hostSUFFIX` of <tenet/inline.h>.
typedef struct {
    const void *declaration; // whose handle it passes
    const char *result, *name, *suffix, *parameters, *arguments;
    const char *comment; // or NULL
} InlineCall;

// NULL if one of the program's own declarations has that C name, which then hides the function.
const char *free_public_name(Emitter *emitter, const char *name, const char *suffix);
void forward_inline(Emitter *emitter, InlineCall call);
// The function by which those reach the module.
void emit_module_accessor(Emitter *emitter);

// A body's proofs rest on the query `q`, and the host may reuse its own in an extern. Makes a copy where that matters.
void copy_query(Definition *out, const Ruleset *ruleset);

#endif
