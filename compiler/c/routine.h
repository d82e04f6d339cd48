// One C function while it is being written.
#ifndef TENET_EMIT_ROUTINE_H
#define TENET_EMIT_ROUTINE_H

#include "c/emitter.h"

// These names are never given to a local, so any routine may use them: `w`, the world, which all Tenet code needs; `q`,
// the query; `roll`, the number that the match took; `holder`; and `result`.
typedef struct Routine Routine;

typedef struct {
    const char *label; // what `break` jumps to, where C's own would not leave the whole loop; or NULL
    bool is_label_used;
    int depth;
} Loop;

struct Routine {
    Emitter *emitter;
    Arena *arena;
    const char *signature;
    Lines lines;
    Lines hoisted; // declarations that go first
    Origin origin; // of the lines being added
    Origin start;
    uint32_t group; // as for a Line

    Map taken_names;
    Map locals;     // from a Local to its C
    Map components; // from a Local to a Map of the pointers to its components

    Map evaluated; // from an Expr that a test has already evaluated, to its Value

    bool in_criterion, in_test;
    bool has_temporaries; // it can be abandoned, so it may keep large values off the C stack
    const Type *result;   // NULL or TYPE_VOID for none
    StringList cleanups;  // what a `return` must do first, outermost first
    Loop *loop;
    const char *answers; // the remembered criteria's, in the function of a named criterion that asks any
    const char *dt;      // a copy of the world's, where one was made
};

// The signature is a whole C declaration without its brace: "static bool game__leaf(tn_world *w)".
Routine *routine_begin(Emitter *emitter, const char *signature, ...) PRINTF_LIKE(2, 3);
// Adds the function to the emitter's definitions, with `(void)` for each parameter that it does not use.
void routine_end(Routine *routine);

// Indentation follows from the braces.
void line(Routine *routine, const char *format, ...) PRINTF_LIKE(2, 3);
// A line that declares a variable. If nothing reads it, `(void)` follows; or, with declare_if_used, the line goes.
void declare(Routine *routine, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);
void declare_if_used(Routine *routine, const char *name, const char *format, ...) PRINTF_LIKE(3, 4);
// The lines that follow belong to this source line, for `#line`. A span that is nowhere ends that.
void routine_locate(Routine *routine, Span span);
// A name that nothing else in the routine has, as near to the hint as can be.
const char *fresh_name(Routine *routine, const char *hint);

// Takes back the lines added since there were `count`, to be added again elsewhere.
Lines take_lines(Routine *routine, int count);

// Says what C stands for a local. A fact needs no binding: it is a field of `q`.
void bind_local(Routine *routine, const Local *local, const char *c);
const char *local_text(Routine *routine, const Local *local);

typedef struct {
    const char *pointer;
    bool may_be_null;
} ComponentPointer;

// Says that a variable already points at this entity's component, so that expressions need not look it up. A NULL
// `pointer` forgets it, for when the variable goes out of scope.
ComponentPointer *bind_component(Routine *routine, const Local *entity, const Record *component, const char *pointer,
                                 bool may_be_null);
ComponentPointer *bound_component(Routine *routine, const Local *entity, const Record *component);

// Without the parentheses that enclose it, if any do: for the inside of an `if`, where clang warns of a second pair.
const char *bare(Emitter *emitter, const char *c);

#endif
