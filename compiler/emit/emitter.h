// What all parts of the emitter share: the files being written, and the tables that code refers to by number.
#ifndef TENET_EMIT_EMITTER_H
#define TENET_EMIT_EMITTER_H

#include "emit/emit.h"
#include "emit/lines.h"

// Numbers things in the order of their first use.
typedef struct {
    StringList keys; // interned
    Map numbers;
} Numbering;

// A function that is written only if something calls it, since C warns of an unused one.
typedef struct {
    enum { WANTED_FUNCTION, WANTED_CRITERION, WANTED_WRITER } kind;
    const void *subject;
    const char *name;
} Wanted;

typedef struct {
    Context *context;
    Arena *arena;
    const Program *program;
    const EmitOptions *options;
    const char *module_object; // the C name of the program's tn_module
    bool can_halt;             // the nesting limit can be passed, after which calls are skipped

    Lines header;
    Lines declarations; // of the source: prototypes and constants, which come before all definitions
    Lines definitions;

    Map taken_names; // at file scope
    Map symbols;     // from a declaration, or an interned initializer, to its private name
    Map file_names;  // from a Source
    LIST(Wanted) wanted;
    Numbering strings, filters, shapes;
    Map timed_numbers; // from a Field, to 1 + its number
    LIST(const Field *) timed_fields;
} Emitter;

const char *format(Emitter *emitter, const char *format, ...) PRINTF_LIKE(2, 3);
const char *join(Emitter *emitter, StringList parts, const char *separator);

// A literal's tn_string. Numbers are given out in the order of first asking, from 1; "" is 0.
uint32_t string_number(Emitter *emitter, const char *interned_text);

// C for the number of a filter or of a set of components, with a comment. Equal ones share a number.
const char *filter_number(Emitter *emitter, const Filter *filter);
const char *shape_number(Emitter *emitter, RecordList components);
int timed_number(const Emitter *emitter, const Field *field);

// The private name of a function that is to be written later, once.
const char *want(Emitter *emitter, Wanted wanted);

// A C string literal, "file:line:column".
const char *c_where(Emitter *emitter, Span span);
Origin origin_of(Emitter *emitter, Span span);

#endif
