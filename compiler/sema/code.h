// Typed expressions and statements. Conversions are explicit, constants are folded, and chains are still lists.
#ifndef TENET_SEMA_CODE_H
#define TENET_SEMA_CODE_H

#include "sema/types.h"

typedef struct Stmt Stmt;
typedef struct ConstantList ConstantList;
typedef struct Filter Filter;
typedef struct Function Function;
typedef struct Ruleset Ruleset;
typedef struct Rule Rule;
typedef struct NamedCriterion NamedCriterion;
typedef LIST(Expr *) ExprList;
typedef LIST(Stmt *) Block;

// What running some code may do, the code that it calls included.
typedef enum {
    EFFECT_READS = 1 << 0,      // looks at the world
    EFFECT_WRITES = 1 << 1,     // changes the world in any way, rule and `pick` state included
    EFFECT_RESHAPES = 1 << 2,   // spawns, destroys, adds or removes
    EFFECT_DRAWS = 1 << 3,      // takes a number from a stream; a criterion's `chance` does not
    EFFECT_PRINTS = 1 << 4,     //
    EFFECT_CALLS_HOST = 1 << 5, // an extern that is not pure. The host may do anything, so all other bits come with it.
    EFFECT_ASKS_HOST = 1 << 6,  // an `extern pure`
    EFFECT_FAULTS = 1 << 7,     // an index that is not constant, any extern, or recursion
    EFFECT_ALLOCATES = 1 << 8,  // reshapes, sets an expiry, prints, or matches where a rule has `once` or `cooldown`
    EFFECT_ROLLS = 1 << 9,      // a criterion's `chance`, which needs the match's number. Stops at the match.
    EFFECT_CHANGES_LOCAL = 1 << 10 // `push` or the like, on a list in a variable. Stops at its body.
} Effect;

enum {
    EFFECTS_OF_RESHAPING = EFFECT_READS | EFFECT_WRITES | EFFECT_RESHAPES | EFFECT_ALLOCATES,
    EFFECTS_OF_ASKING = EFFECT_READS | EFFECT_ASKS_HOST | EFFECT_FAULTS,
    EFFECTS_OF_ANYTHING = EFFECTS_OF_RESHAPING | EFFECTS_OF_ASKING | EFFECT_DRAWS | EFFECT_PRINTS | EFFECT_CALLS_HOST
};

typedef enum {
    LOCAL_LET, // also a loop's variable, an `if let` binding and a rule's holder
    LOCAL_VAR,
    LOCAL_EVENT,     // the event in a handler, which can be assigned like a `var`
    LOCAL_PARAMETER, // of a function
    LOCAL_FACT       // a parameter of a ruleset
} LocalKind;

typedef struct {
    Declared declared;
    LocalKind kind;
    const Type *type;
    bool is_used;                // something reads it
    bool changes_in_expressions; // it has a list that `push` or the like is given
    bool varies;                 // a fact that some `any` is given for
    bool is_optional;            // a fact declared `T?`
    int index;                   // parameters and facts: their position
    Expr *initial;               // parameters and facts: constant, or NULL
    Filter *filter;              // parameters and facts; or NULL
} Local;
typedef LIST(Local *) LocalList;

typedef enum { TERM_REQUIRED, TERM_EXCLUDED, TERM_ANY } TermKind;

typedef struct {
    TermKind kind;
    RecordList components; // one, or for TERM_ANY two or more
    Name binding;          // TERM_REQUIRED. Each use of it becomes an EXPR_COMPONENT of the filter's entity.
} Term;

struct Filter {
    Span span;
    LIST(Term) terms;
};

// One value of any type but a record or an array.
typedef union {
    uint64_t bits;    // an integer, extended by its sign to 64 bits; a bool; an enum's index; 0 for `none`
    double real;      // a float, already rounded to its type
    const char *text; // interned
} Scalar;

// One step of a chain: the value so far is converted to `type`, then combined with the next operand. That operand has
// the same type, except that a shift count is any integer, and that one side of a vector's `*` (or the right of its
// `/`) is of its element type. For a scalar times a vector, `type` is the vector's and the scalar is converted to its
// element.
typedef struct {
    Operator op;
    const Type *type;
    bool hides_narrowness; // it can wrap at 8 or 16 bits, because an untyped constant took that type and nothing asks
                           // for it
} Link;

// One name of a `pick`'s `per`.
typedef struct {
    const char *name;
    const Expr *value;
} PickPart;

// The state of one `pick`.
typedef struct {
    PickMode mode;
    int index;                // in Program.picks
    const char *owner;        // "heal", "Bark.ouch" or a test's title
    const Declared *declared; // its rule, function or system; NULL in a test
    int ordinal;              // within the owner, from 0
    Rule *rule;               // the rule that it is written in, or NULL
    IntList odds;             // one for each entry
    bool has_else;
    LIST(PickPart) per;
} Pick;

// Operands come in the order of the language's own arguments, already converted to the types that the call needs. In a
// criterion, `chance` is an EXPR_ROLL. The operand of `remaining` is an EXPR_FIELD that is timed, and the first of
// `push` and its like is a place. `targets` and `sources` go by their type: an `i32` is their number, an `entity` is
// the first, and nothing is all of them, for a loop.
typedef enum {
#define MATHEMATICS(id, ...) BUILTIN_##id,
#define WORLD_FUNCTION(id, ...) BUILTIN_##id,
#define SPECIAL(id, ...) BUILTIN_##id,
#include "sema/builtins.def"
} Builtin;

// Every subexpression is in `operands`, in the order of evaluation, so a walk needs no cases.
typedef enum {
    EXPR_ERROR,
    EXPR_LITERAL,   // scalar
    EXPR_LOCAL,     // local
    EXPR_SINGLETON, // its type says which
    EXPR_COMPONENT, // [entity]; its type says which
    EXPR_LINK,      // [source, target]: the link's data, or the defaults; its type says of which relation
    EXPR_FIELD,     // [record]; field
    EXPR_INDEX,     // [array or list, any integer], or [table, its enum]
    EXPR_RECORD,    // the fields written out; slots. The others take their defaults.
    EXPR_ARRAY,     // every element, or none for the defaults. A table that is not constant has some, and slots.
    EXPR_UNARY,     // [operand]; op
    EXPR_CONVERT,   // [operand]: between numbers, enum or bool to number, integer to enum (out of range: the first), or
                    // an array or a list to a list
    EXPR_ARITHMETIC,   // two or more; links[i] brings in operands[i + 1]
    EXPR_COMPARE,      // [left, right] of one type; op
    EXPR_IN_LIST,      // [value, candidates...] of one type, where some candidate is not constant
    EXPR_IN_CONSTANTS, // [value]; list, of its type, whether it is written there or is a constant array
    EXPR_IN_ARRAY,     // [value, list, or array that is not constant]; the value has the type of an element, or of its
                       // `key`
    EXPR_IN_RANGE,     // [value, low, high] of one type; op is OP_LESS, or OP_LESS_EQUAL when closed
    EXPR_AND,          // two or more
    EXPR_OR,           // two or more
    EXPR_FALLBACK,     // two or more of one type
    EXPR_CONDITIONAL,  // [condition, value, condition, value, ..., otherwise]
    EXPR_PICK,         // the entries, the `else` if it has one, then the values of its `per`; pick
    EXPR_HAS,          // [entity]; search
    EXPR_COUNT,        // search
    EXPR_FIRST,        // search
    EXPR_CALL,         // the arguments as written, then the defaults of those left out; slots, function
    EXPR_BUILTIN,      // builtin
    EXPR_SPAWN,        // component values. A later EXPR_RECORD of the same component changes only the fields it writes.
    EXPR_REMOVE,       // [entity]; component
    EXPR_MATCH,        // the arguments as written; slots, ruleset. Its type is bool where the ruleset has no result.
    EXPR_SCORE,        // as EXPR_MATCH
    EXPR_ANY,          // only as one argument of those two: search, or else [array, list, `targets` or `sources`]
    EXPR_TOP,          // [an EXPR_SCORE that gives the query]
    EXPR_RUN,          // [choice, an EXPR_MATCH that gives the query]
    EXPR_HISTORY,      // rule. By its type: an i32 is `times`, an f64 is `since`, and a bool is `enabled`.
    EXPR_ENABLE_RULE,  // [bool]; rule
    EXPR_RESET,        // ruleset, or with `rule` set just that one
    EXPR_ENABLE_SYSTEM, // [bool]; system
    EXPR_SEND,   // [entity, event] or [event], of the event's type. Listeners may do anything, so it has every effect.
    EXPR_POST,   // the same, then the delay, an f64, if it has one
    EXPR_UNPOST, // [entity] or nothing; event
    EXPR_CRITERION, // criterion: its truth, which is never missing
    EXPR_ROLL       // [f64]; roll
} ExprKind;

// A switch that decides what code means lists every kind and has no `default`, so that a strict build shows where a new
// kind needs a decision. These name kinds that such switches treat alike, as in `case ANY_COMPARISON:`.
// clang-format off
#define ANY_COMPARISON \
    EXPR_COMPARE: case EXPR_IN_LIST: case EXPR_IN_CONSTANTS: case EXPR_IN_ARRAY: case EXPR_IN_RANGE
#define ANY_CHOICE EXPR_AND: case EXPR_OR: case EXPR_FALLBACK: case EXPR_CONDITIONAL // may skip some operands
#define ANY_OPERATION /* evaluates all its operands, and gives a value that depends on them alone */ \
    EXPR_FIELD: case EXPR_INDEX: case EXPR_RECORD: case EXPR_ARRAY: case EXPR_UNARY: case EXPR_CONVERT: \
    case EXPR_ARITHMETIC
#define ANY_COMMAND /* changes the world, and is never missing */ \
    EXPR_SPAWN: case EXPR_REMOVE: case EXPR_ENABLE_RULE: case EXPR_RESET: case EXPR_ENABLE_SYSTEM: case EXPR_POST: \
    case EXPR_UNPOST
#define ANY_LOOP STMT_WHILE: case STMT_FOR_RANGE: case STMT_FOR_ARRAY: case STMT_FOR_ENTITIES
#define ANY_JUMP STMT_BREAK: case STMT_CONTINUE: case STMT_CANCEL: case STMT_RETURN
#define ANY_TEST_STATEMENT STMT_EXPECT: case STMT_EXPECT_PICKS: case STMT_EXPLAIN
// clang-format on

// What went into working out a constant number, and so may make it depend on its type.
typedef enum {
    TRAIT_OVERFLOWS = 1 << 0, // some step's true result is beyond the type
    TRAIT_TRUNCATES = 1 << 1, // an integer division has no whole result
    TRAIT_BITS = 1 << 2,      // a shift or a bit operator
    TRAIT_COMPLEMENT = 1 << 3 // `~`
} Trait;

struct Expr {
    ExprKind kind;
    Operator op;
    const Type *type;
    Span span;
    ExprList operands;
    int *slots;       // for each operand, the index of the field or parameter that it is for
    Effects effects;  // of it and all below it
    bool is_constant; // an EXPR_LITERAL, or an EXPR_RECORD or EXPR_ARRAY of constants
    bool is_proved;   // an EXPR_COMPONENT or optional fact known to be present; an EXPR_CALL known to pass its filters
    uint8_t traits;   // constants: a set of Trait
    union {
        struct {
            Scalar scalar;
            union {
                const Span *written; // a string's quoted text, also where it comes from a constant; NULL for a default
                const Expr *flaw;    // any other constant: see `flaw_of`
            };
        };
        Local *local;
        Field *field;
        Link *links;
        Pick *pick;
        const ConstantList *list;
        Function *function;
        struct {
            Builtin builtin;
            const Record *relation; // for those of links
        };
        Record *component;
        const Record *event;
        System *system;
        NamedCriterion *criterion;
        struct {
            Ruleset *ruleset;
            Rule *rule;
        };
        struct {
            Filter *filter;
            Local *subject; // a `has` that binds names, on anything but a local that cannot be assigned, copies its
                            // entity to this hidden local for them; otherwise NULL
        } search;
        struct {
            uint64_t salt; // from its ruleset's and owner's names, and its ordinal there
            Local *holder; // when it is written in a rule that has one
            const Ruleset *ruleset;
        } roll;
    };
};

// With a binding, `condition` is the value that may be missing; otherwise it is a bool.
typedef struct {
    Local *binding;
    Expr *condition;
    Block block;
} Branch;

typedef enum {
    STMT_LET,          // local = value; `value` is NULL for the type's default
    STMT_ASSIGN,       // target op= value, for `limit` seconds if that is set. `value` is typed as a Link's operand.
    STMT_IF,           // branches, else block
    STMT_WHILE,        // value, block
    STMT_FOR_RANGE,    // local from value to limit; op is OP_LESS, or OP_LESS_EQUAL when closed; block
    STMT_FOR_ARRAY,    // local in value, which is an array, a list, `targets` or `sources`; block
    STMT_FOR_ENTITIES, // local, filter, block
    STMT_BLOCK,        // block
    STMT_BREAK,        //
    STMT_CONTINUE,     //
    STMT_CANCEL,       //
    STMT_RETURN,       // value, or NULL
    STMT_EVALUATE,     // value
    STMT_EXPECT,       // value
    STMT_EXPECT_PICKS, // value, an EXPR_SCORE that gives the query; rules
    STMT_EXPLAIN       // value, likewise
} StmtKind;

// Parts that a kind does not use are empty, so a walk needs no cases.
struct Stmt {
    StmtKind kind;
    Operator op;
    Span span;
    Effects effects; // of it and all inside it
    Local *local;
    Expr *target; // a `var`, an event, a singleton, an EXPR_COMPONENT or an EXPR_LINK, under any EXPR_FIELDs and
                  // EXPR_INDEXes
    Expr *value, *limit;
    Filter *filter;
    LIST(Branch) branches;
    Block block;
    LIST(Rule *) rules;
};

// The code of one function, rule, system's block or test.
typedef struct {
    Span span;
    Block block;
    Effects effects;
} Body;

#endif
