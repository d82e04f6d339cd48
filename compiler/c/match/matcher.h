// What the parts of the matcher's emitter share.
#ifndef TENET_EMIT_MATCHER_H
#define TENET_EMIT_MATCHER_H

#include "c/routine.h"
#include "rules/plan/memory.h"
#include "rules/plan/plan.h"

// The matcher of one ruleset, while it is being written.
typedef struct {
    Emitter *emitter;
    Arena *arena;
    const Ruleset *ruleset;
    const RuleTable *table;
    const char *query_type;
    FactList kept;       // the components that the search looks up once, by their place in tn_search.components
    Map criterion_names; // from a formula to a named criterion that means it
    Map test_calls;      // from a formula that has a function of its own to the call of it
    FormulaList unwritten_tests;
    Memory memory;
    Map checkers;         // from the text of a checker to its name
    const char *dead_end; // a node that does nothing, once one is needed
} Matcher;

// One function of the matcher. It has `search`, `w`, `q`, and `holder` where it is about one.
typedef struct {
    Matcher *matcher;
    Emitter *emitter;
    Routine *routine;
    Map pointers; // from a component's or singleton's fact to the variable that points at it
} Frame;

// ---- facts.c ----

Frame *frame_begin(Matcher *matcher, const char *signature);
// Declares a static array, unless it has no entries. `legend` is a comment, or NULL.
void write_table(Routine *routine, const char *declaration, const char *legend, Lines entries);

// These may first declare variables, which must stay in scope to the end of the function.
// C for a fact that is not missing.
const char *fact_value(Frame *frame, const Fact *fact);
// C that is true when the fact is not missing; NULL if it never is.
const char *fact_presence(Frame *frame, const Fact *fact);
// C that looks a component up, and gives NULL if it is missing.
const char *find_component(Frame *frame, const Fact *component);
// The same for a component or a singleton, but using what the search has kept.
const char *record_address(Frame *frame, const Fact *record);

// ---- lookup.c ----

typedef struct {
    CellRange cells; // of values; never that of the strings which no criterion names
    const char *entry;
} Choice;
typedef LIST(Choice) ChoiceList;

// A table from a fact's values to C constants.
typedef struct {
    const Fact *fact;
    const char *before, *after; // the declaration of the table, either side of its name
    ChoiceList choices;         // at least one, and no two with a cell in common
    const char *otherwise;      // for every other value, NaN included
} Lookup;

// Whether the value can index the table directly. Otherwise it takes a binary search.
bool lookup_is_direct(Frame *frame, const Lookup *lookup);
// Declares the table, and gives C for the entry of the fact, which must not be missing.
const char *emit_lookup(Frame *frame, const Lookup *lookup);

// ---- tests.c ----

enum { MAX_INLINE_SIZE = 8 }; // a formula of more comparisons gets a function

// C for the truth of a formula: 0 or 1, and safe as an operand. It may first add declarations.
const char *emit_test(Frame *frame, const Formula *formula);
// The same for a fact being in a few cells.
const char *emit_cells_test(Frame *frame, const Fact *fact, CellSet cells);
// " /* is_nick */" where a named criterion means this, or "".
const char *test_remark(const Matcher *matcher, const Formula *formula);
// Writes the functions that emit_test has promised.
void write_test_functions(Matcher *matcher);

// ---- checks.c ----

// The name of a tn_checker for the rule, or NULL when its leaf decides everything.
const char *emit_checker(Matcher *matcher, const Contender *contender);

// ---- data.c ----

const char *c_rank(Emitter *emitter, Rank rank);
// An initializer of a tn_ranked_rule.
const char *c_ranked_rule(Emitter *emitter, const Contender *contender);
// The bits of the rules that end a rank.
uint64_t rank_ends_of(ContenderList rules);

// The values for which a probe holds, as 32 bits. It wraps round when `last` is less than `first`.
typedef struct {
    uint32_t first, last;
} ProbedRange;
ProbedRange probed_range(Emitter *emitter, const Formula *test, bool is_negated);
// C for the fact as such a value, even if it is missing.
const char *c_probed_value(Frame *frame, const Fact *fact);

// ---- preferences.c ----

// Declares `preferences` for a leaf. False when its rules have none that are weighed.
bool write_preferences(Frame *frame, ContenderList rules);

// ---- probes.c ----

// The probes of a grid's squares, while they are being gathered.
typedef struct GridProbes GridProbes;

GridProbes *begin_grid_probes(Frame *frame, const Grid *grid);
// Gives the place of the square's first, as C.
const char *add_square_probes(GridProbes *probes, const Square *square);
// Makes those of `pattern`, and adds the rules that fail them to `failed`.
void write_square_probes(GridProbes *probes);

// ---- grid.c ----

void write_grid(Frame *frame, const Grid *grid);

// ---- prefetch.c ----

// Those of the query, or else of the kept components, which must have been looked up.
void write_prefetches(Frame *frame, const PlanNode *root, bool of_query);

// ---- tree.c ----

// Writes the root's part of a walk into the frame, and a function for each node below it.
void write_root(Frame *frame, const PlanNode *root);

#endif
