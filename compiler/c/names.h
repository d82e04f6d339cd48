// What things are called in C.
#ifndef TENET_C_NAMES_H
#define TENET_C_NAMES_H

#include "c/emitter.h"

// Whether C, C++ or their standard headers give this word a meaning.
bool is_reserved_in_c(const char *name);

// A field or parameter: `concept_` for `concept`. An optional fact's flag is `has_` and its Tenet name.
const char *c_member(Emitter *emitter, const char *name);

// `game_Bark_match` for ("Bark", "_match").
const char *public_name(Emitter *emitter, const char *name, const char *suffix);
// `GAME_MAX`, or with a value `GAME_Concept_idle`.
const char *constant_name(Emitter *emitter, const char *name, const char *value);

// The hint, or the hint and a number, whichever `taken` does not yet have. Interned.
const char *take_name(Emitter *emitter, Map *taken, const char *hint);
// A new name at file scope: `game__`, the hint, and a number if that is taken.
const char *private_name(Emitter *emitter, const char *hint);

// Says that the header has a member or a parameter of this name.
void note_header_name(Emitter *emitter, const char *name);
// Those of them that <windows.h> defines as macros.
StringList windows_macros_in_header(const Emitter *emitter);

// The type of a value. An array's is a struct with the one field `items`, so that it can be passed and returned.
const char *c_type(Emitter *emitter, const Type *type);
// "int32_t count" or "void *surface".
const char *c_declare(Emitter *emitter, const Type *type, const char *name);
// The same for a field, where an array is a plain C array.
const char *c_declare_stored(Emitter *emitter, const Type *type, const char *name);

// ", T *result", or nothing for no result.
const char *result_parameter(Emitter *emitter, const Type *result);

// `game_Health__id`, for a component or singleton. The macros of <tenet/storage.h> find it from the type's name.
const char *record_number(Emitter *emitter, const Record *record);
const char *loose_number(Emitter *emitter, const Record *component);

// Marks every name of the program's interface as taken, and reports those that collide.
void claim_public_names(Emitter *emitter);

#endif
