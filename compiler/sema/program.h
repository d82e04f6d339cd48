// A whole checked program: what the rule analysis and the emitter read. Lists are in source order.
#ifndef TENET_SEMA_PROGRAM_H
#define TENET_SEMA_PROGRAM_H

#include "lines/catalog.h"
#include "sema/code.h"

typedef struct {
    Declared declared;
    Expr *value;     // constant. Each use gets a copy of its root, with the span of the use.
    bool is_untyped; // each use has the type that it needs, and `value` is what the host sees
} Constant;

// The flaw of something that must be constant, such as a default or a weight.
typedef struct {
    const Expr *step; // as from `flaw_of`
    CodeSet allowed;
} ConstantFlaw;

struct Function {
    Declared declared;
    int index; // in Program.functions
    LocalList parameters;
    const Type *result; // TYPE_VOID for none
    bool is_extern, is_pure, is_export;
    bool is_used;      // something other than itself calls it
    bool is_recursive; // it can reach itself, so its calls count towards the nesting limit
    Body body;         // an extern has only `effects`
};

// `criterion name = condition weight N;`
struct NamedCriterion {
    Declared declared;
    Ruleset *ruleset;
    int index; // in Ruleset.criteria
    Expr *condition;
    int32_t weight;
    bool is_used;
    bool is_remembered;   // while another named criterion is worked out, at `answer_place`
    bool asks_remembered; // it names one that is, perhaps through others
    int answer_place;
};

// One entry of a `when` or `prefer` list. The rules of a group share the group's entries.
typedef struct {
    Span span;
    Expr *condition; // an EXPR_CRITERION where a name stands alone
    int32_t weight;
} Criterion;
typedef LIST(Criterion *) CriterionList;

// A `once` or a `cooldown`.
typedef struct {
    bool is_once;
    double seconds;
    Expr *computed; // an f64, in place of `seconds`; or NULL
    LocalList per;  // parameters or the holder; none for the whole world
} Limit;

struct Rule {
    Declared declared;
    Ruleset *ruleset;
    int id;               // from 1, in source order
    CriterionList when;   // those of its groups, outermost first, then its own
    CriterionList prefer; //
    int32_t priority, odds;
    Expr *computed_odds; // any integer, in place of `odds`; or NULL
    Expr *utility;       // an f32, or NULL
    Expr *title;         // a line, or NULL
    LIST(Limit) limits;  // in source order
    Local *holder;       // with `for`; its `filter` is set
    bool is_switched;    // the program passes it to `enable`
    Body body;           // `=> value` is one `return`, or with no result type one STMT_EVALUATE
};
typedef LIST(Rule *) RuleList;

struct Ruleset {
    Declared declared;
    int index; // in Program.rulesets
    LocalList facts;
    const Type *result; // TYPE_VOID for none
    LIST(NamedCriterion *) criteria;
    int remembered_count;   // of those
    IntList criteria_order; // their indices, each after those that it names
    RuleList rules;
    // The first letter of each key of `@rank`, in order. Once it is checked, only those that can tell its rules apart.
    const char *ranking;
    bool is_contested;        // its matches need more than scores, priorities and constant odds
    bool is_offered;          // the program passes it to `top` or `run`
    bool is_complete;         // `@complete`
    bool is_recursive;        // as for a function
    Effects criteria_effects; // of finding the winners
    Effects effects;          // of a whole match
};

typedef struct {
    Declared declared;
    ExprList parts; // one constant EXPR_RECORD for each component, with the fields that the merge wrote
} Prefab;

typedef struct {
    Declared declared;
    Filter *filter;
} Query;

typedef enum {
    BLOCK_INIT,
    BLOCK_LOAD,
    BLOCK_UPDATE,
    BLOCK_FIXED, // `update every period`
    BLOCK_SHUTDOWN,
    BLOCK_EVENT,
    BLOCK_ENTER,
    BLOCK_EXIT,
    BLOCK_CHANGE,
    BLOCK_KIND_COUNT
} BlockKind;

struct SystemBlock {
    Declared declared; // the system's name, with the block's own attributes
    BlockKind kind;
    Span span; // of its head
    System *system;
    double period;    // BLOCK_FIXED: finite and above 0
    int32_t priority; // handlers
    Record *event;    // BLOCK_EVENT
    Local *binding;   // the event, if it is named
    Local *target;    // the entity after `for`, or NULL
    Filter *filter;   // or NULL, in a BLOCK_EVENT
    Body body;
};

struct System {
    Declared declared;
    int index;     // in Program.systems
    int order;     // its place in system order
    Record *state; // in Program.singletons, or NULL. A variable is an EXPR_FIELD of its EXPR_SINGLETON.
    SystemBlockList blocks;
};

typedef struct {
    Declared declared; // its name is its title
    Body body;
} Test;

typedef struct {
    const char *name; // interned, with underscores for dots
    const Type *type; // an integer's is `i64` or `u64`
    NameList was;     // what its name was before each `@was` along its path
} Placeholder;

// A literal with no `#id` that is a side of a comparison, or in the list of an `in`.
typedef struct {
    Span span;
    CodeSet allowed;
} ComparedLiteral;

// What the literals that have one id share. Up to `is_for_tests`, it is of the first.
typedef struct {
    const char *id; // interned
    int index;      // in Program.lines
    Span span;
    const char *text; // as translators see it, with underscores for the dots of its placeholders
    Pattern pattern;
    LIST(Placeholder) placeholders; // sorted by name, which is the order of a value's
    uint32_t signature;             // a hash of those; 0 if it has none
    const char *owner;              // "Found.some"
    const Declared *declared;       // that owner's
    const Rule *rule;               // or NULL
    bool is_for_tests;              // nothing else has it
    LIST(Span) literals;            // outside tests
    LIST(Span) untagged;            // those of them that have no `#id`
    StringList notes;               // their `///` comments, each once
    int literal_count;              // with those in tests
    LIST(ComparedLiteral) compared; // likewise
} Line;

typedef struct {
    const char *tag;       // as from canonical_language
    int fallback;          // as in tn_language_info
    const char **patterns; // by line, as from encode_pattern; NULL for one that it lacks
    // Both by line, with NULL for none. The source's language has only those that replace its own text.
    const Translation **translations; // that which is used
    const Translation **stale;        // one that is not, being marked for an update or made from other text
} Language;

typedef struct {
    const char *module;
    Span module_span; // nowhere when the name comes from the file
    uint32_t renames; // a hash of every `@was`
    const Source *root;
    LIST(const Source *) sources;
    LIST(Constant *) constants;
    LIST(Enum *) enums;
    RecordList structs, components, singletons, events, relations;
    const Type *link_cursor; // of a loop over `targets` or `sources`; NULL if there is none
    LIST(Prefab *) prefabs;
    LIST(Query *) queries;
    LIST(System *) systems;
    // In running order: handlers by falling priority, fixed steps by rising period, then system order (reversed for
    // `shutdown`), then source order.
    SystemBlockList blocks[BLOCK_KIND_COUNT];
    LIST(const Type *) compound_types; // every record and array type, each after those that it contains
    LIST(Function *) functions;
    LIST(Ruleset *) rulesets;
    LIST(Pick *) picks;      // those of tests come last
    const Type *line_type;   // NULL if nothing has that type
    const Type *choice_type; // likewise
    LIST(Line *) lines;      // those of tests come last
    Map lines_by_id;
    LIST(Language) languages; // the source's is first
    LIST(Test *) tests;
    LIST(ConstantFlaw) flaws;
    LIST(TrailingDoc) trailing_docs; // but for those that an attribute excuses
} Program;

#endif
