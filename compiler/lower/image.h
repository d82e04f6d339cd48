// The image: a program as data, with everything numbered and all its code as IR. It is all that a back end reads, with
// the declarations that it points to.
#ifndef TENET_LOWER_IMAGE_H
#define TENET_LOWER_IMAGE_H

#include <tenet/ledgers.h>
#include <tenet/named.h>

#include "base/context.h"
#include "base/text.h"
#include "lower/ir.h"
#include "lower/pick_keys.h"
#include "rules/plan/ruleset.h"

typedef enum {
    ENTRY_NONE,  // a library: tests are left out
    ENTRY_TESTS, // with the tests, which take an optional filter text, and exit with 0 or 1
    ENTRY_RUN    // takes a number of frames, a step and a seed, all valid, and exits with 1 after a fault
} EntryPoint;

typedef struct Watches Watches;

typedef struct {
    EntryPoint entry;
    bool explains;          // each ruleset gets an explainer, for the host
    bool strips_names;      // no name of a rule or criterion reaches the output
    const Watches *watches; // see lower/watches.h; or NULL
} LowerOptions;

// Numbers things from 0, in the order that they are added.
typedef struct {
    LIST(const void *) things;
    Map numbers;
} Numbering;

// The components of one kind of `spawn` that are kept in tables, in rising order.
typedef struct {
    RecordList components;
    const char *text; // "(Position, Velocity)"
} Shape;

// An explainer and its parts are as in <tenet/explaining.h>.
typedef struct {
    const char *text;
    const IrRoutine *holds, *write_facts;
    bool needs_holder, asks_host;
} ExplainedCriterion;

typedef struct {
    int criterion;
    int32_t weight;
} CriterionUse;

typedef struct {
    const char *where;
    int first_use;
} ExplainedRule;

typedef struct {
    LIST(ExplainedRule) rules;
    LIST(CriterionUse) uses;
    LIST(ExplainedCriterion) criteria;
    const IrRoutine *unmet_filter;
    StringList filter_texts;
} Explainer;

// What a rule does when it wins: runs a routine, or only gives a small constant, or neither.
typedef struct {
    const IrRoutine *body; // (query, holder, roll) -> result
    const Expr *result;
    const IrRoutine *utility, *odds, *title; // as in tn_rule_options; each may be NULL
} RuleImage;

typedef struct {
    const Ruleset *ruleset;
    const MatchPlan *plan;
    const Record *query; // each parameter in order, and after an optional one its flag
    Map fields;          // from a parameter to its Field there
    int first_rule;      // among all the program's
    int first_pick, pick_count;
    RuleImage *rules;
    bool has_limits;
    bool has_options;     // some rule has one of those routines
    bool switches_stream; // some body draws, so the ruleset's own stream is the world's while one runs
    // From each opaque subroutine of the plan to its IrRoutine: (query, roll), then for a holder's the holder and
    // references to the components of it that it reads.
    Map opaque_tests;
    const Explainer *explainer; // NULL if nothing needs it
} RulesetImage;

// As in tn_pick_info and tn_pick_form.
typedef struct {
    const Pick *pick;
    PickKeys keys;
    int state, owner, ledger, enumeration;
} PickImage;

// As in tn_part_info.
typedef struct {
    Declared declared;
    const Type *type;
    tn_part_source source;
    const Field *field, *flag; // in the query, for a limit's parameter; or NULL
} PartImage;

// As in tn_ledger_info. It has a rule and a limit, or else a pick.
typedef struct {
    tn_ledger_kind kind;
    const Rule *rule;
    const Limit *limit;
    const Pick *pick;
    LIST(PartImage) parts;
    const IrRoutine *computed;
} LedgerImage;

typedef struct {
    const Prefab *prefab;
    ExprList parts; // in the order of their components
    int shape;
} PrefabImage;

typedef struct {
    const Line *line;
    int first_placeholder;
} LineImage;

// An `export` or an `extern`, as a host sees it that goes by name.
typedef struct {
    const Function *function;
    const Record *parameters;
    const IrRoutine *by_name; // of an export: (parameters, result)
} HostFunction;

// A declaration that a host can use, as in tn_entry. Its handle is 1 + its number in Image.entries.
typedef struct {
    tn_category category;
    const char *name;
    int number;
    const Type *data, *result; // or NULL
    const HostFunction *host;  // of a function or an extern
    const Filter *filter;      // of a query
} Entry;

// The `update every` blocks of one period.
typedef struct {
    double seconds;
    SystemBlockList blocks;
} Period;

typedef struct {
    const Program *program;
    LowerOptions options;

    Numbering strings;      // interned, from ""
    Numbering filters;      // a Filter for each distinct one
    Numbering shapes;       // each a Shape
    Numbering timed_fields; // those of one record are neighbours
    Numbering types;        // each after those that it uses
    int saved_type_count;   // the first types, which saves and reflection know. The rest are printed, or in the
                            // interface.

    RulesetImage *rulesets;
    int rule_count;
    LIST(PickImage) picks;
    LIST(const Declared *) pick_owners; // the functions and systems that have a `pick`
    int pick_words;
    LIST(LedgerImage) ledgers;
    LIST(PrefabImage) prefabs; // sorted by name
    LIST(LineImage) lines;
    LIST(Placeholder) placeholders; // lines that have the same share them
    LIST(Period) periods;
    LIST(HostFunction) host_functions;
    Numbering entries; // each an Entry, known by its Ruleset, Record, Function, Prefab, Query, System or Field
    int extern_count;
    LIST(const Type *) declared_types;   // the enums and structs
    SystemBlockList *entering, *leaving; // for each component, the handlers whose filters name it, in running order

    LIST(IrRoutine *) routines;
    Map routine_of; // from each SystemBlock, Test and exported Function. An export's last parameter takes its result.
    bool can_halt;  // the nesting limit can be passed, after which calls are skipped
} Image;

// Things with the same `key` share a number.
int add_number(Arena *arena, Numbering *numbering, const void *key, const void *thing);
// After the types that it uses.
int number_type(Arena *arena, Numbering *types, const Type *type);
// The thing must have been numbered. Any Filter that code or a handler uses may be asked for.
int number_of(const Numbering *numbering, const void *thing);
const Entry *entry_of(const Image *image, const void *declaration);
// A NULL text is "".
uint32_t string_number(const Image *image, const char *interned_text);

const Field *fact_field(const RulesetImage *ruleset, const Local *parameter);
// For an optional parameter.
const Field *presence_field(const RulesetImage *ruleset, const Local *parameter);
// Whether a host that must not change the world is refused a call of it.
bool changes_world(const Function *function);
// Whether a match can lead to the host's code, which might change the query that it passed.
bool can_call_out(const Ruleset *ruleset);
// Whether any `change`, `enter` or `exit` handler names the component.
bool is_watched(const Image *image, const Record *component);
// A record's first timed field, or NULL, and how many it has.
const Field *first_timed_field(const Record *record, int *count);

// A constant line that has no placeholders, and is not the empty one. Its only operand is its id.
bool is_plain_line(const Expr *expr);
// A constant that is not a string, as one of the values of a line.
uint64_t bits_in_line(const Expr *constant);

// Where an event is said to be, when it is posted for ever.
Span span_to_blame(const Record *event);
// The names of its `@was`, each followed by a NUL.
Text former_names(Arena *arena, const Declared *declared);
tn_kind kind_of(const Type *type);
// NULL unless it is an enum or a record.
const Declared *declaration_of(const Type *type);

// As generated code names the file.
const char *shown_path(Arena *arena, const Image *image, const Source *source);
// "file:line:column".
const char *where_text(Arena *arena, const Image *image, Span span);

#endif
