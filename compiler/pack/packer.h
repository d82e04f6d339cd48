// What the files of the bytecode back end share. Each `put_` function mirrors one of the runtime's readers.
#ifndef TENET_PACK_PACKER_H
#define TENET_PACK_PACKER_H

#include <tenet/module.h>
#include <tenet/pack_format.h>

#include "pack/pack.h"

// A record or an array that code uses.
typedef struct {
    const Type *type;
    ExprList elements;    // of the table of a `pick`
    const Expr *constant; // of any other
} PooledValue;

typedef struct {
    Context *context;
    Arena *arena;
    const Image *image;
    const Program *program;
    Text *out;

    // These grow as the parts are written, and are written last.
    Text texts;
    Map text_numbers; // by their interned spellings
    int text_count;
    Numbering types;     // the image's, and then those that only code has
    Numbering constants; // each a PooledValue
    Map arrays;          // types that the program need not have, by their elements and lengths

    Map variables; // to the number of each in scope
    int variable_count;
} Packer;

// ---- packer.c ----

void put_number(Packer *packer, uint64_t number);
static inline void put_int(Packer *packer, int number) { put_number(packer, (uint64_t)number); }
void put_signed(Packer *packer, int64_t number);
void put_real(Packer *packer, double number);
// Writes whether something is there, and gives that back.
bool put_flag(Packer *packer, bool is_there);
void put_text(Packer *packer, const char *text);
void put_position(Packer *packer, Span span);
// Its name, and those of its `@was`.
void put_names(Packer *packer, const Declared *declared);

// ---- values.c ----

void put_type(Packer *packer, const Type *type);
const Type *array_of(Packer *packer, const Type *element, int length);
void put_scalar(Packer *packer, const Type *type, Scalar scalar);
// A NULL constant is the type's default.
void put_value(Packer *packer, const Type *type, const Expr *constant);
// Writes its number. Those with the same `key` share one.
void put_pooled(Packer *packer, const void *key, PooledValue value);
void put_constants(Packer *packer);
void put_types(Packer *packer);

// ---- expressions.c and routines.c ----

void put_expr(Packer *packer, const IrExpr *expr);
void put_signatures(Packer *packer);
void put_bodies(Packer *packer);
// Writes the number of the routine of a SystemBlock or a Test.
void put_routine_of(Packer *packer, const void *owner);

// ---- world.c, lines.c, rules.c and plans.c ----

// By its number, and in full.
void put_filter(Packer *packer, const Filter *filter);
void put_terms(Packer *packer, const Filter *filter);
void put_records(Packer *packer);
void put_relations(Packer *packer);
void put_filters(Packer *packer);
void put_systems(Packer *packer);
void put_events(Packer *packer);
void put_prefabs(Packer *packer);

void put_lines(Packer *packer);
void put_rulesets(Packer *packer);
void put_picks(Packer *packer);
void put_ledgers(Packer *packer);
void put_plan(Packer *packer, const RulesetImage *ruleset);

#endif
