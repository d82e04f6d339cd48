// Prints IR as C. This is what the rest of the back end needs of that.
#ifndef TENET_C_CODE_CODE_H
#define TENET_C_CODE_CODE_H

#include "c/definition.h"
#include "c/syntax.h"

// ---- routines.c ----

void name_routines(Emitter *emitter);
void emit_routines(Emitter *emitter);
// As `use`. The second takes what Image.routine_of does.
const char *use_routine(Emitter *emitter, const IrRoutine *routine);
const char *use_routine_of(Emitter *emitter, const void *owner);

// ---- variables.c ----

typedef struct {
    const char *name;
    bool is_pointer; // to its value, which lies elsewhere
    bool is_read;    // so far. C compilers warn of one that never is.
} CVariable;

// The copies that the language makes unasked do not count towards the limit on variables. So large values stay off the
// C stack, and a function gives a large result as a pointer, from which the caller copies at once.
bool is_large(const Type *type);
// The C declaration of a function with this result.
const char *declare_result(Emitter *emitter, const Type *type, const char *name);
// The statement that leaves the function at once, with its result's default.
const char *abandon(Definition *out);

// ", T a, U b", with each parameter named in the function. `names` gets those names.
const char *declare_parameters(Definition *out, LocalList parameters, StringList *names);
// ", a, b".
const char *pass_names(Emitter *emitter, StringList names);

// Only gives it a name.
CVariable *new_c_variable(Definition *out, const char *hint, bool is_pointer);
// With no `initializer`, it must be assigned before it is read.
CVariable *declare_variable(Definition *out, const char *hint, const Type *type, const char *initializer);
// Each of these counts as a read. The value is of the type of c_type.
const char *read_variable(CVariable *variable);
CExpr variable_value(Emitter *emitter, CVariable *variable);
CExpr variable_address(Emitter *emitter, CVariable *variable);

// ---- entities.c ----

// Whether an entity passes a filter. `entity` is evaluated several times.
CExpr c_passes(Emitter *emitter, const char *entity, const Filter *filter);
// The same for an entity that is known to exist. It may leave out the required components that have data, and then has
// no text if nothing else is left.
CExpr c_candidate_passes(Emitter *emitter, const char *entity, const Filter *filter, bool skips_columns);
// The filter's number, with a comment.
const char *c_filter_id(Emitter *emitter, const Filter *filter);

typedef struct {
    const Filter *filter;
    CVariable *entity;
    CVariable **columns;              // a pointer for each of filter_columns
    bool skips_dying, is_independent; // as for an IrEntityLoop
    bool is_read_only;
    bool is_compact;                // it gets one pair of braces and not two, and is slower
    void (*write_body)(void *user); // may be called twice
    void *user;
} EntityLoop;

// Declares the loop's variables, where they are read.
void write_entity_loop(Definition *out, const EntityLoop *loop);

#endif
