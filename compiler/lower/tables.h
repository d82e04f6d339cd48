// Fills the image's tables. Whatever code refers to by number is added here, and gets that number.
#ifndef TENET_LOWER_TABLES_H
#define TENET_LOWER_TABLES_H

#include "lower/image.h"

// A routine that has a signature, and is waiting for its body.
typedef struct Builder Builder;
typedef struct {
    Builder *builder;
    void (*lower_body)(Builder *builder, const void *subject);
    const void *subject;
} PendingBody;

// What lasts while a whole program is lowered.
typedef struct {
    Context *context;
    Arena *arena;
    Image *image;
    Map noted_constants; // by their operands, whose strings have numbers
    Map routines;        // from a Function, NamedCriterion or ConstantList that some code uses
    LIST(PendingBody) pending;
} Lowering;

// All that follows from the declarations alone.
void fill_tables(Lowering *lowering, const MatchPlan *const *plans);

// Steps of that, in lines.c and entries.c.
void add_lines(Lowering *lowering);
void add_entries(Lowering *lowering);

// Those of a constant, which may be NULL.
void add_strings(Lowering *lowering, const Expr *constant);
int add_filter(Lowering *lowering, const Filter *filter);
int add_shape(Lowering *lowering, RecordList components);
int add_type(Lowering *lowering, const Type *type);

#endif
