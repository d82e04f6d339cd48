// What the parts of the C# back end share.
//
// A program's names may hide any other. So the text marks each use of a type, and resolve_names writes it in full where
// it has to: `$Entity` is a type of the library or of .NET, `$$Shape` is one of those in an expression, where members
// hide it too, and `$.Mood` is a generated type in an expression. The program's own text never has a bare `$`.
#ifndef TENET_BINDINGS_CSHARP_WRITER_H
#define TENET_BINDINGS_CSHARP_WRITER_H

#include "bindings/bindings.h"

// What is known of an enum, a record or an array that the host can meet.
typedef struct {
    const char *name;
    const char **members;    // of its values or fields
    Map scope;               // the names that are taken in it
    const Entry *entry;      // if it holds the parameters of one
    const char *initializer; // its defaults, or NULL if those are all zero
    bool needs_world;        // they hold a string or a line
} HostType;

typedef struct {
    Context *context;
    Arena *arena;
    const Image *image;
    const Program *program;
    const char *namespace_name;
    const char *world_class, *shapes_class;
    Map type_names, member_names; // the latter of all scopes
    Map host_types;               // from a Type
    LIST(const Type *) types;     // each after those that it contains
    Text out;
    int depth;
    bool is_at_block_start;
} Writer;

// ---- text.c ----

const char *cs_format(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
void cs_line(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
// A heading, and the brace that follows it.
void cs_open(Writer *writer, const char *format, ...) PRINTF_LIKE(2, 3);
void cs_close(Writer *writer);
// Starts a member or a type, with its summary. `doc` may be NULL.
void cs_begin(Writer *writer, const char *doc);
// With commas, and over several lines if they are many.
const char *cs_join(Writer *writer, StringList items);
const char *cs_string(Writer *writer, const char *text);

// ---- names.c ----

const char *pascal_case(Writer *writer, const char *name);
// From a member's name, a parameter's.
const char *parameter_name(Writer *writer, const char *member);
// A scope in which the owner's name is taken, as are the members of `object` and these other members.
Map new_scope(Writer *writer, const char *owner, const char *words);
// These give the name, or one like it that is free.
const char *claim_member(Writer *writer, Map *scope, const char *name);
const char *claim_private(Writer *writer, Map *scope, const char *member);
const char *claim_type(Writer *writer, const char *name);
Text resolve_names(Writer *writer);

// ---- catalog.c ----

// Names every type that the host can meet.
void collect_types(Writer *writer);
// NULL for a type of the language's own.
HostType *host_type(const Writer *writer, const Type *type);
const char *cs_type(Writer *writer, const Type *type);
// As the type of a parameter, which is passed by reference if it is large.
const char *parameter_type(Writer *writer, const Type *type);
// As C has it.
uint32_t padded_size(const Type *type);

// ---- values.c ----

// A constant, or with NULL the type's default. Gives NULL if it is all zeros. It may use a variable `world`.
const char *cs_value(Writer *writer, const Type *type, const Expr *constant, bool *needs_world);
const char *record_value(Writer *writer, const Type *type, const Expr *constant, bool *needs_world);
// As a constant of C#, in which a string is a `string`; or NULL for a type that has none.
const char *cs_literal(Writer *writer, const Type *type, Scalar scalar);
// The fields as parameters, of which the last are optional as far as C# allows.
const char *parameter_list(Writer *writer, const Type *record, bool takes_text, int least_required);
void write_constants(Writer *writer);

// ---- types.c, shapes.c and world.c ----

void write_host_types(Writer *writer);
const char *shape_of(Writer *writer, const Type *type);
void write_shapes(Writer *writer);
void write_world_class(Writer *writer, const char *library);

#endif
