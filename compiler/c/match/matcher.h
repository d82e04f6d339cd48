// What the files that write a matcher share.
#ifndef TENET_C_MATCH_MATCHER_H
#define TENET_C_MATCH_MATCHER_H

#include "c/code/code.h"

// The matcher of one ruleset, while it is being written.
typedef struct {
    Emitter *emitter;
    Arena *arena;
    const RulesetImage *image;
    const Ruleset *ruleset;
    const MatchPlan *plan;
    const char *query_type;
    Map criterion_names;  // from a formula to a named criterion that means it
    Map subroutines;      // from each that is not opaque to its Definition
    Definition **checks;  // for each of the plan's
    Definition *dead_end; // a node that does nothing, once one is needed
    Definition *shared;   // as in RulesetFunctions
    uint32_t group;       // of the nodes that are begun now
} Matcher;

// One function of the matcher. It has `search`, and `holder` where it is about one.
typedef struct {
    Matcher *matcher;
    Emitter *emitter;
    Definition *out;
    CVariable *world, *query; // `w` and `q`, which are declared only if they are read
    Map pointers;             // from a component's or singleton's fact to the variable that points at it
    Map columns;              // from a component of the holder to its CVariable, inside a loop over holders
    const char *early_case;   // the variable from write_early_case, or NULL
} Frame;

// ---- shared.c ----

bool shares_match(const Emitter *emitter, const Ruleset *ruleset);
void describe_shared_match(const Matcher *matcher, Definition *out, Definition *finder, Definition *outcome);

// ---- facts.c ----

// Begins a function whose parameters are `search` and these. Unless `has_query`, it finds `q` in the search.
Frame *begin_frame(Matcher *matcher, Definition *out, const char *result, const char *parameters, bool has_query);
// Declares a static array with a row to a line, unless it has none. `legend` is a comment, or NULL.
void write_table(Definition *out, const char *declaration, const char *legend, StringList rows);
// The lines that follow belong to the criterion of this rule from which the test comes.
void locate_test(Frame *frame, const Row *row, const Formula *test);

// These may first declare variables, which must stay in scope to the end of the function.
// A fact that is not missing.
const char *fact_value(Frame *frame, const Fact *fact);
// True when the fact is not missing.
CExpr fact_presence(Frame *frame, const Fact *fact);
// The same two for a parameter.
const char *parameter_value(Frame *frame, const Local *parameter);
CExpr parameter_presence(Frame *frame, const Local *parameter);
// Looks a component up, and gives NULL if it is missing.
const char *find_component(Frame *frame, const Fact *component);
// The variable that points at a singleton or a component, or says whether a tag or an entity is there.
const char *record_variable(Frame *frame, const Fact *fact);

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
    bool is_counted;            // it has so few choices that a search is a comparison with the start of each
} Lookup;

// Whether the value can index the table directly. Otherwise it takes a binary search.
bool lookup_is_direct(Frame *frame, const Lookup *lookup);
// Declares the table, and gives the entry of the fact, which must not be missing.
CExpr emit_lookup(Frame *frame, const Lookup *lookup);
// Tells `--dump plan` what the node uses the table for.
void note_lookup(Frame *frame, const PlanNode *node, const Lookup *lookup, const char *purpose);

// ---- tests.c ----

// The truth of a formula: 0 or 1. It may first add declarations.
CExpr emit_test(Frame *frame, const Formula *formula);
// The same for a fact being in a few cells.
CExpr emit_cells_test(Frame *frame, const Fact *fact, CellSet cells);
// " /* is_nick */" where a named criterion means this, the source of an opaque one, or "".
const char *test_remark(const Matcher *matcher, const Formula *formula);
void write_subroutines(Matcher *matcher);

// ---- checks.c ----

// A tn_checker for each of the plan's checks.
void write_checks(Matcher *matcher);

// ---- data.c ----

const char *c_rank(Emitter *emitter, Rank rank);
// An initializer of a tn_ranked_rule.
const char *c_ranked_rule(Emitter *emitter, const Contender *contender);
// The bits of the rules that end a rank.
uint64_t rank_ends_of(ContenderList rules);

// ---- preferences.c ----

// Declares `preferences` for a leaf. False when its rules have none that are weighed.
bool write_preferences(Frame *frame, const PlanNode *leaf);

// ---- probes.c ----

// The tables of a grid's tests and selectors, while they are being gathered.
typedef struct TestTables TestTables;

TestTables *begin_test_tables(Frame *frame, const PlanNode *node);
// A tn_range_test, or for a test of another kind a tn_square_probe.
const char *c_probe_of_square(TestTables *tables, SquareProbe probe);
// These add it the first time. A range is one of the `parts`.
int place_of_test(TestTables *tables, const GridTest *test);
int place_of_selector(TestTables *tables, const Fact *fact, KeyRange keys);
// As write_table. If it has rows, adds it to `members`, those of the tn_grid.
void write_grid_table(Definition *out, StringList *members, const char *type, const char *name, const char *legend,
                      StringList rows);
void write_test_tables(const TestTables *tables, StringList *members);
// After that, fetches the structs that the tests read, and gives the array of them.
const char *write_owners(const TestTables *tables);

// ---- grid.c ----

void write_grid(Frame *frame, const PlanNode *node);

// ---- outcome.c ----

// A function that runs a rule, or for rule 0 nothing: (w, q, rule, holder, roll[, result]).
Definition *write_outcomes(Matcher *matcher);

// ---- prefetch.c ----

// Those of the query, or else of the kept components, which must have been looked up.
void write_prefetches(Frame *frame, bool of_query);

// ---- tree.c ----

// Finds where the root's split leads before a walk does anything else. The processor mostly guesses that jump wrong,
// and then recovers sooner.
void write_early_case(Frame *frame, const PlanNode *root);
// Writes the root's part of a walk into the frame, and a function for each node below it.
void write_root(Frame *frame, const PlanNode *root);

#endif
