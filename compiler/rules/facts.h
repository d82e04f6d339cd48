// The facts that a ruleset's criteria look at: `concept`, `speaker.Health`, `speaker.Health.current`, `Map.name`.
//
// A fact's values are cut into cells at the constants that it is compared with, so that no comparison tells two values
// of one cell apart. In order, its cells are ranges of values, then NaN, then "missing", each only where it can occur.
// A component is a fact with one cell of values, so `e has Health` is the test that `e.Health` is not missing.
//
// A matcher reads its facts straight from memory. The proofs also have *derived* facts, which take code to read: a
// list's length and elements, what criteria ask of links and of history, and the values of rules/computed.h. Such a
// fact may have a *guard*: an element needs its list to be long enough, `since` needs a run, and the others need their
// operands not to be missing. Where the guard fails, the expression is missing and the fact's cell means nothing.
#ifndef TENET_RULES_FACTS_H
#define TENET_RULES_FACTS_H

#include "base/interner.h"
#include "base/text.h"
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
    FACT_ELEMENT,   // element, of `parent`
    FACT_LINK,      // link, ends: a link's data, `linked`, or the number of `targets` or `sources`
    FACT_HISTORY,   // rule; its type says which, as for an EXPR_HISTORY
    FACT_COMPUTED   // needs. It has no name, and no query can state it.
} FactKind;

enum { NO_CELL = -1 };

// A fact is missing whenever its parent is. Fields and elements are missing only then.
typedef struct Fact Fact;
typedef LIST(Fact *) FactList;
struct Fact {
    FactKind kind;
    int index;        // in Facts.list, where a parent comes before its children
    const char *name; // as criteria spell it
    const Type *type;
    Fact *parent;
    const Local *local;
    const Field *field;
    int element;
    const Expr *link;
    const Fact *ends[2]; // the second is NULL for a number of links
    const Fact *length;  // for an element of a list, that list's; for `since`, the rule's `times`
    const Rule *rule;
    FactList needs;
    bool is_guarded;        // it, or one that it is part of, has `ends`, `length` or `needs`
    int32_t most;           // for a length or another count, the greatest; otherwise 0
    const KeyRange *bounds; // of the values of a FACT_COMPUTED that is an integer; otherwise NULL
    bool may_be_missing;
    bool is_required;    // the filter of its entity proves it
    const Local *holder; // the holder that it belongs to, or NULL

    LIST(Key) starts;   // the least key of each cell of values
    StringList strings; // a string's key is its place here; every other string has the next key
    int stray_cell;     // an enum's undeclared values, which only the host can pass, start here; or NO_CELL
    int nan_cell, missing_cell;
    int cell_count;

    Map children, links, string_keys;
    Map list_ranges; // from the identity of a ConstantList to the KeyRangeList of its values
};

// Start with `Facts facts = {.arena = arena};`.
typedef struct {
    Arena *arena;
    FactList list;
    Map roots;
    bool takes_derived; // otherwise those are no facts,
    bool lacks_derived; // and this says that one was asked for
    bool has_links;
    Map long_lists;    // the identities of those that a fact is sought in
    int copied_values; // of those, for further facts
    Map histories[3];  // from a Rule to its `times`, its `since` and its `enabled`
    Text spelling;     // these three are for identity_of_value
    Interner spellings;
    Map constant_spellings;
} Facts;

// For those who add a kind of fact.
Fact *add_fact(Facts *facts, FactKind kind, Fact *parent, const Type *type, const char *name);
bool may_derive(Facts *facts);

// Each of these gives the same pointer for the same fact, adding it the first time.
Fact *fact_of_local(Facts *facts, const Local *local);
Fact *fact_of_existence(Facts *facts, Fact *entity);
Fact *fact_of_component(Facts *facts, Fact *entity, const Record *component);
// NULL when the expression is not a fact. `holder` is that of the rule that it is written in, or NULL.
Fact *fact_of_expr(Facts *facts, const Expr *expr, const Local *holder);

// The same, but adds none. It knows only what a matcher can read, and no holder's facts.
const Fact *find_fact(const Facts *facts, const Expr *expr);

// That of an EXPR_HISTORY of this type, if it has been added; otherwise NULL.
const Fact *find_history(const Facts *facts, const Rule *rule, TypeKind type);

// The list, if the expression is `len` of one; otherwise NULL.
const Expr *measured_list(const Expr *expr);
// Whether it is `linked`, or `len` or `first` of `targets` or `sources`.
bool asks_about_links(const Expr *expr);

// These spell parts of facts' names as criteria do. `ends` has the name of each of the expression's operands.
const char *index_name(Arena *arena, const Expr *constant);
const char *history_name(Arena *arena, const Rule *rule, TypeKind type);
const char *link_name(Arena *arena, const Expr *link, const char *const *ends);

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
// Of a fact that has a `most`: the cells from `least` up to that.
CellRange cells_from(const Fact *count, int32_t least);
// For a cell of values.
KeyRange keys_of_cell(const Fact *fact, int cell);

#endif
