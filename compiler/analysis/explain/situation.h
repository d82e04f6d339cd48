// The facts of one query, as `tenet explain` is told them: parameters, entities, links, singletons, the clock
// and history.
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
    bool is_absent;      // a component or a link that was taken away
    Scalar scalar;       // an entity is its number. Strings need not be interned.
    LIST(Place *) parts;
    Map parts_by_index;
};

typedef struct {
    uint64_t same_as; // its own number, from 1, until it is found to be another entity
    bool is_destroyed;
    bool is_linked;
    Place components;
} Entity;

// Its ends are entities' numbers.
typedef struct {
    uint64_t source, target;
    Place *data; // its type says of which relation
} StatedLink;

// How many links an entity has. Those that are not stated one by one have a new entity at the other end.
typedef struct {
    const Record *relation;
    bool of_sources;
    uint64_t entity;
    int count;
} LinkCount;

// What is said of one rule.
typedef struct {
    int32_t times;
    double since;
    bool has_times, has_since;
    bool is_disabled;
    int order; // of first mention; once the situation is complete, as tn_verdict's `latest_run`
} History;

typedef struct {
    Arena *arena;
    const Ruleset *ruleset;
    Place **parameters; // NULL for one that is left out
    Place singletons, now, dt;
    LIST(Entity *) entities;
    LIST(StatedLink) links; // oldest first
    LIST(LinkCount) link_counts;
    LIST(History *) histories;
    Map histories_by_rule;
} Situation;

Situation *new_situation(Arena *arena, const Ruleset *ruleset);

// ---- Stating facts. Naming a place makes it, and all on the way to it, present. ----

Place *parameter_place(Situation *situation, const Local *parameter);
Place *singleton_place(Situation *situation, const Record *singleton);
Place *field_place(Situation *situation, Place *record, const Field *field);
Place *element_place(Situation *situation, Place *array, int index);
// NULL when the entity was said to be `none` or destroyed.
Place *component_place(Situation *situation, Place *entity, const Record *component);

// Likewise, for either end.
Place *link_place(Situation *situation, Place *source, const Record *relation, Place *target);
// An element of a list, which is made long enough to have it.
Place *item_place(Situation *situation, Place *list, int index);

void set_length(Situation *situation, Place *list, int length);
// Also forgets what was said of its elements.
void empty_list(Situation *situation, Place *list);

// For any scalar but an entity. Replaces what was said before.
void set_scalar(Place *place, Scalar value);

typedef enum { ENTITY_NONE, ENTITY_ALIVE, ENTITY_DESTROYED } EntityState;

// These give false when that contradicts what was said before.
bool set_entity_state(Situation *situation, Place *entity, EntityState state);
bool set_same_entity(Situation *situation, Place *entity, Place *other);
bool set_link_count(Situation *situation, Place *entity, const Record *relation, bool of_sources, int count);
// `type` tells `times`, `since` and `enabled` apart, as for an EXPR_HISTORY.
bool set_history(Situation *situation, const Rule *rule, TypeKind type, Scalar value);
// False when more links are stated one by one than a count allows.
bool link_counts_hold(Situation *situation);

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

typedef LIST(Scalar) ScalarList;

// NULL stands for the type's default.
Reading read_constant(const Type *type, const Expr *constant);
Reading read_place(const Situation *situation, const Place *place);
Reading read_parameter(const Situation *situation, const Local *parameter);
Reading read_singleton(const Situation *situation, const Record *singleton);
Reading read_component(const Situation *situation, Scalar entity, const Record *component);
// A field, by its index, or an element, of a value that is known.
Reading read_part(const Situation *situation, Reading whole, int index);

// `ruleset` is its index. `since` is 0 where it is missing.
Scalar read_history(const Situation *situation, int ruleset, int rule, TypeKind type);
// As tn_verdict's `latest_run`.
uint64_t latest_run_of(const Situation *situation, const Rule *rule);

// The link's data, or NULL.
const Place *find_link(const Situation *situation, const Record *relation, Scalar source, Scalar target);
int count_links(const Situation *situation, const Record *relation, bool of_sources, Scalar entity);

bool entity_is_alive(const Situation *situation, Scalar entity);
bool entity_passes(const Situation *situation, Scalar entity, const Filter *filter);

#endif
