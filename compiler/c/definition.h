// A definition is one C function, or some constants that belong together, while it is being written. It knows which
// others it names, so that each file gets just those that it needs. Indentation and `#line` are worked out last.
#ifndef TENET_C_DEFINITION_H
#define TENET_C_DEFINITION_H

#include "c/emitter.h"

// Where a line came from. Generated plumbing has no file.
typedef struct {
    const char *file; // a C string literal; equal files are one pointer
    int line;
} Origin;

typedef struct {
    const char *text;
    Origin origin;
    const bool *condition; // if there is one, the line appears only if that ends up equal to `wanted`
    bool wanted;
    bool has_no_code; // so it needs no `#line`
    uint16_t depth;
} CLine;

struct Definition {
    Emitter *emitter;
    const char *name;        // NULL for a public one, which nothing needs to `use`
    const char *signature;   // of a function, without `static` or its brace; otherwise NULL
    const char *declaration; // of a constant that only the main file has, and that shards refer to; otherwise NULL
    const char *attributes;  // "TN_NODE ", or NULL
    const char *condition;   // a macro without which a function is left out; or NULL. Only later functions may use it.
    bool is_inline;
    uint32_t group;     // functions of one group share a shard, and 0 is the main file
    const Type *result; // what a function gives when it must be left early; NULL for nothing
    LIST(CLine) lines;
    LIST(Definition *) uses;
    Origin start, origin; // of the signature, and of the lines being added
    int depth;
    Map taken_names;
    Definition *outer; // that was being written when this was begun

    // For files.c
    int home, needed_by, written_in;
    bool is_reachable, is_exported;
};

// A private one, named `game__` and the hint. It is left out unless something public leads to it.
Definition *new_definition(Emitter *emitter, const char *hint, ...) PRINTF_LIKE(2, 3);
Definition *new_public_definition(Emitter *emitter);
// Gives its name, for the definition that is being written to mention.
const char *use(Definition *definition);

// Definitions may be written inside one another.
void begin_data(Definition *out);
void begin_function(Definition *out, const char *signature, ...) PRINTF_LIKE(2, 3);
void end_definition(Definition *out);

// A group for functions, which is never 0. Like a label, it outlasts changes to other rules.
uint32_t group_of(const Rule *rule);
// Rules that are written together share a shard.
uint32_t group_of_rule(const Rule *rule);
// For the name of a function that is called after the rule.
const char *label_of_rule(Emitter *emitter, const Rule *rule);

void line(Definition *out, const char *format, ...) PRINTF_LIKE(2, 3);
void blank_line(Definition *out);
// Makes the latest line depend on a flag that may yet change.
void only_if(Definition *out, const bool *condition, bool wanted);
// A line that ends in ` {`, and goes one level in.
void open_block(Definition *out, const char *format, ...) PRINTF_LIKE(2, 3);
// `} `, the text, and ` {`.
void continue_block(Definition *out, const char *format, ...) PRINTF_LIKE(2, 3);
// `}` and the ending.
void close_block(Definition *out, const char *ending);
void add_label(Definition *out, const char *name);
// The items of an initializer, each with its comma, as many to a line as fit.
void add_items(Definition *out, StringList items);
// `declaration = {`, those items, and `};`.
void add_initialized(Definition *out, const char *declaration, StringList items);

// The lines that follow belong to this source line, for `#line`. A span that is nowhere ends that.
void set_origin(Definition *out, Span span);
// A name for a local that nothing else in the function has, as near to the hint as can be. None is `w`, the world.
const char *fresh_name(Definition *out, const char *hint);

#endif
