// Sets up a world so that it holds the facts of a situation, and makes the query that goes with them.
#ifndef TENET_ANALYSIS_EXPLAIN_STAGE_H
#define TENET_ANALYSIS_EXPLAIN_STAGE_H

#include "analysis/explain/excerpt.h"
#include "analysis/explain/situation.h"

typedef struct {
    Arena *arena;
    tn_world *world;
    const Excerpt *excerpt;
    const RulesetImage *ruleset;
    const tn_declaration *declaration; // the ruleset's
    void *query;
    LIST(tn_entity) entities; // by a situation's number, less 1
    IntList changed_singletons;
    void **initial_singletons; // NULL for one that has never been changed
} Stage;

// The world must be new, and run the pack of the excerpt's image.
Stage new_stage(Arena *arena, tn_world *world, const Excerpt *excerpt, const Image *image);

// Replaces the facts of the situation before. This one must be complete.
void set_stage(Stage *stage, const Situation *situation);

// Room for any scalar, as the world has it.
typedef union {
    uint8_t u8;
    uint16_t u16;
    uint32_t u32;
    uint64_t u64;
    float f32;
    double f64;
    void *pointer;
} StagedScalar;

// As the situation would have it.
Scalar unstage_scalar(const Stage *stage, const Type *type, StagedScalar value);
// Likewise, for a list of scalars, or of choices, which gives their keys.
ScalarList unstage_list(const Stage *stage, Arena *arena, const Type *type, const tn_type *layout, const char *list);

#endif
