// The solver's state: the values that each variable may still have, which are its *domain*, and the *picked query*,
// which takes one value from each domain.
//
// The variables are a table's facts, whose values are their cells, and then its formulas, whose values are 0 and 1.
// Narrowing a fact also narrows those that it depends on: a field with a value needs its component, which needs a
// living entity. So as long as no domain is empty, some real query lies in them all.
#ifndef TENET_ANALYSIS_SOLVER_DOMAINS_H
#define TENET_ANALYSIS_SOLVER_DOMAINS_H

#include "analysis/truth.h"
#include "rules/table.h"

// The cells of a fact that remain after narrowing by some long sets. It is cached, since many rules may test one list.
typedef struct {
    CellSet cells;
    Map finer[2]; // from the items of another long set to the Mask of what is outside it, and of what is inside
} Mask;

// The cells that are both in its ranges and in its mask. The first and last cell of each range are always in the mask.
typedef struct {
    int start, count; // in Domains.ranges
    Mask *mask;       // or NULL
} Domain;

typedef struct {
    Domain domain;
    bool is_narrowed;
    int usual_cell;        // of its default value
    int quiet_cell;        // the one that fewest tests accept, which may be NaN
    const Expr *initial;   // its default value, or NULL for zero
    const Fact *existence; // an entity's, if anything tests it
    int picked;            // its cell in the picked query
    int64_t picked_in;     // the version that `picked` is for
} Variable;

typedef struct {
    int variable;
    Domain before;
    bool is_first;
} Narrowing;

typedef struct {
    Arena *arena;
    FactList facts;
    Variable *variables;
    CellSet ranges;
    Mask unmasked; // only for its `finer`
    LIST(Narrowing) trail;
    IntList narrowed;   // each variable on the trail, once
    int64_t version;    // changes whenever a domain or the picked query may have
    bool picks_quiet;   // pick values that few rules ask for, not defaults; quicker, but not fit to show
    bool picks_high;    // where a default is ruled out, pick the greatest value left, not the least
    int64_t steps_left; // the budget, which all of the solver's work counts down
} Domains;

// The table must get no more formulas.
void start_domains(Domains *domains, Arena *arena, const RuleTable *table);

int variable_of_formula(const Domains *domains, const Formula *formula);
// From the least cell that the variable may be in to the greatest.
CellRange domain_hull(const Domains *domains, int variable);
bool domain_has(const Domains *domains, int variable, int cell);

// In the next two, `cells` is a single range or the cells of a formula.
// Whether the variable is sure to be in the cells, or sure not to be.
Truth domain_within(Domains *domains, int variable, CellSet cells);
// Keeps the part that is inside the cells, or the part outside. False when that leaves no query.
bool narrow_domain(Domains *domains, int variable, CellSet cells, bool inside);
// Undoes narrowings until the trail has this length.
void widen_domains(Domains *domains, int trail_length);

// The picked query keeps each fact at its default where it can, and takes an open unknown to be false.
int picked_cell(Domains *domains, int variable);
// Whether a variable that has not been narrowed can be picked in this range.
bool may_rest_in(const Domains *domains, int variable, CellRange range);

// Whether it is missing only when its parent is.
bool follows_parent(const Fact *fact);

#endif
