// The facts of one query, as `tenet explain` is told them: parameters, entities, singletons and the clock.
//
// Only what was said is stored. Everything else is read from the program's defaults.
#ifndef TENET_ANALYSIS_EXPLAIN_SITUATION_H
#define TENET_ANALYSIS_EXPLAIN_SITUATION_H

#include "sema/program.h"

// Something that a query speaks of, or the way to it.
typedef struct Place Place;
struct Place {
    const Type *type;    // NULL for an entity's set of components
    const Expr *initial; // a constant; NULL for the type's own default
    int index;           // among its parent's parts: that of its field, element or component
    bool is_set;         // `scalar` replaces `initial`
    bool is_absent;      // a component that was taken away
    Scalar scalar;       // an entity is its number. Strings need not be interned.
    LIST(Place *) parts;
    Map parts_by_index;
};

typedef struct {
    uint64_t same_as; // its own number, from 1, until it is found to be another entity
    bool is_destroyed;
    Place components;
} Entity;

typedef struct {
    Arena *arena;
    const Ruleset *ruleset;
    Place **parameters; // NULL for one that is left out
    Place singletons, now, dt;
    LIST(Entity *) entities;
} Situation;

Situation *new_situation(Arena *arena, const Ruleset *ruleset);

// ---- Stating facts. Naming a place makes it, and all on the way to it, present. ----

Place *parameter_place(Situation *situation, const Local *parameter);
Place *singleton_place(Situation *situation, const Record *singleton);
Place *field_place(Situation *situation, Place *record, const Field *field);
Place *element_place(Situation *situation, Place *array, int index);
// NULL when the entity was said to be `none` or destroyed.
Place *component_place(Situation *situation, Place *entity, const Record *component);

// For any scalar but an entity. Replaces what was said before.
void set_scalar(Place *place, Scalar value);

typedef enum { ENTITY_NONE, ENTITY_ALIVE, ENTITY_DESTROYED } EntityState;

// These give false when that contradicts what was said before.
bool set_entity_state(Situation *situation, Place *entity, EntityState state);
bool set_same_entity(Situation *situation, Place *entity, Place *other);

// Call after the last fact. Gives each parameter what its filter asks for, unless the query said otherwise.
void complete_situation(Situation *situation);

// ---- Reading them, once they are complete ----

typedef enum { READING_KNOWN, READING_MISSING, READING_UNDECIDED } ReadingKind;

// A value. The parts of a record or an array are those of `place`, and then those of `constant`; either may be NULL.
typedef struct {
    ReadingKind kind;
    const Type *type;
    Scalar scalar;
    const Place *place;
    const Expr *constant;
} Reading;

// NULL stands for the type's default.
Reading read_constant(const Type *type, const Expr *constant);
Reading read_place(const Situation *situation, const Place *place);
Reading read_parameter(const Situation *situation, const Local *parameter);
Reading read_singleton(const Situation *situation, const Record *singleton);
Reading read_component(const Situation *situation, Scalar entity, const Record *component);
// A field, by its index, or an element, of a value that is known.
Reading read_part(const Situation *situation, Reading whole, int index);

bool entity_is_alive(const Situation *situation, Scalar entity);
bool entity_passes(const Situation *situation, Scalar entity, const Filter *filter);

#endif
