// The facts that a ruleset's criteria look at: `concept`, `speaker.Health`, `speaker.Health.current`, `Map.name`.
//
// A fact's values are cut into cells at the constants that it is compared with, so that no comparison tells two values
// of one cell apart. In order, its cells are ranges of values, then NaN, then "missing", each only where it can occur.
// A component is a fact with one cell of values, so `e has Health` is the test that `e.Health` is not missing.
#ifndef TENET_RULES_FACTS_H
#define TENET_RULES_FACTS_H

#include "rules/cells.h"
#include "rules/keys.h"

typedef enum {
    FACT_PARAMETER, // local
    FACT_HOLDER,    // local
    FACT_SINGLETON, // its type says which
    FACT_CLOCK,     // `now` or `dt`
    FACT_EXISTENCE, // missing when the entity in `parent` is `none` or gone, as its components then are
    FACT_COMPONENT, // of the entity in `parent`; its type says which
    FACT_FIELD,     // field, of `parent`
    FACT_ELEMENT    // element, of `parent`
} FactKind;

enum { NO_CELL = -1 };

// A fact is missing whenever its parent is. Fields and elements are missing only then.
typedef struct Fact Fact;
struct Fact {
    FactKind kind;
    int index;        // in Facts.list, where a parent comes before its children
    const char *name; // as criteria spell it
    const Type *type;
    Fact *parent;
    const Local *local;
    const Field *field;
    int element;
    bool may_be_missing;
    bool is_required;    // the filter of its entity proves it
    const Local *holder; // the holder that it belongs to, or NULL

    LIST(Key) starts;   // the least key of each cell of values
    StringList strings; // a string's key is its place here; every other string has the next key
    int stray_cell;     // an enum's undeclared values, which only the host can pass, start here; or NO_CELL
    int nan_cell, missing_cell;
    int cell_count;

    Map children, string_keys;
    Map list_ranges; // from the identity of a ConstantList to the KeyRangeList of its values
};
typedef LIST(Fact *) FactList;

// Start with `Facts facts = {.arena = arena};`.
typedef struct {
    Arena *arena;
    FactList list;
    Map roots;
} Facts;

// Each of these gives the same pointer for the same fact, adding it the first time.
Fact *fact_of_local(Facts *facts, const Local *local);
Fact *fact_of_existence(Facts *facts, Fact *entity);
Fact *fact_of_component(Facts *facts, Fact *entity, const Record *component);
// NULL when the expression is not a fact. `holder` is that of the rule that it is written in, or NULL.
Fact *fact_of_expr(Facts *facts, const Expr *expr, const Local *holder);

// Such a filter proves no component, so it takes a test of its own that the entity is there.
bool only_excludes(const Filter *filter);

// Adds the string if it is new, which must happen before the cells are numbered.
Key add_fact_string(Facts *facts, Fact *fact, const char *text);
// Sees that cells begin and end where the range does.
void cut_fact(Facts *facts, Fact *fact, KeyRange range);
// Call once, after the last cut. What follows needs it.
void number_cells(Facts *facts);

int cell_of_key(const Fact *fact, Key key);
int cell_of_value(const Fact *fact, Scalar value);
// For a cell of values.
KeyRange keys_of_cell(const Fact *fact, int cell);

#endif
