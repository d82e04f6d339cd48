// The IR: a program's code with nothing left implicit, which a back end only has to print or encode.
//
// It is a typed tree with the source's names and positions. No value in it is ever missing, no index is out of range,
// and each fault, clean-up and call of the runtime is written out. For `let n = e.Ammo.count ?? 0;` it has:
//
//     let n: i32 = select((e has Ammo), e.Ammo.count, 0)
//
// An expression only reads, so its operands may be evaluated in any order. The exception is a call that has an effect.
// That is the only such call in its statement, or is one of the operands of an IR_AND, which go from left to right.
#ifndef TENET_LOWER_IR_H
#define TENET_LOWER_IR_H

#include <tenet/choosing.h>

#include "sema/program.h"

typedef struct IrExpr IrExpr;
typedef struct IrStmt IrStmt;
typedef struct IrRoutine IrRoutine;
typedef LIST(IrExpr *) IrExprList;
typedef LIST(IrStmt *) IrBlock;

typedef struct {
    const char *name; // a hint: two in one routine may have the same
    const Type *type;
    bool is_reference; // it stands for a place that lies elsewhere: a query, an event, or a loop's component
    bool is_read_only;
    bool is_result;   // a reference that is only written
    int answer_count; // for a reference to the first of some remembered answers
} IrVariable;
typedef LIST(IrVariable *) IrVariableList;

typedef enum {
#define INTRINSIC(id, symbol, result, operands) INTRINSIC_##id,
#include <tenet/intrinsics.h>
} Intrinsic;

// Something in the image that the runtime is told of.
typedef enum {
    ID_COMPONENT,
    ID_FILTER,
    ID_SHAPE,
    ID_TYPE,
    ID_TIMED_FIELD,
    ID_EVENT,
    ID_SYSTEM,
    ID_RULESET,
    ID_EXPLAINER, // by its ruleset
    ID_RULE,
    ID_PICK,
    ID_RELATION,
    ID_MEMBER,    // a field's place in its record
    ID_ENUMERATOR // of the runtime's headers; its label is its name there
} IdKind;

typedef struct {
    IdKind kind;
    int number;
    const char *label; // for people; or NULL
} IrId;

// As in tn_crowd.
typedef struct {
    tn_crowd_kind kind;
    int number;
    const Field *parameter; // of the query
} IrCrowd;

typedef enum {
    // Constants
    IR_SCALAR,   // scalar
    IR_CONSTANT, // constant: a record or an array, or NULL for its type's default
    IR_TEXT,     // text: a message or a position, for the runtime
    IR_ID,       // id
    IR_CROWD,    // crowd: the address of a tn_crowd
    IR_RULES,    // rules: the ids that a test expects

    // Places
    IR_VARIABLE,  // variable
    IR_SINGLETON, // its type says which
    IR_COMPONENT, // [entity], which has it; its type says which
    IR_LINK,      // [source, target]; its type says of which relation. With no link, it is the defaults, to be read.
    IR_FIELD,     // [record]; field
    IR_ELEMENT,   // [array, integer]
    IR_ADDRESS,   // [place], for a callee to read or fill; or [] for no data

    // Operations
    IR_RECORD,  // every field, in declared order
    IR_UNARY,   // [operand]; op
    IR_BINARY,  // [left, right] of its own type, but that a shift count is a u64; op
    IR_COMPARE, // [left, right] of one type; op
    IR_CONVERT, // [operand], as EXPR_CONVERT
    IR_AND,     // two or more, evaluated until one is false
    IR_OR,      // two or more, evaluated until one is true
    IR_SELECT,  // [bool, then, else], of which only one is evaluated. Of records or arrays, it chooses a place.
    IR_TABLE,   // [index]; entries: constant scalars
    IR_HAS,     // [entity]; record
    IR_PASSES,  // [entity]; filter
    IR_MIX,     // [u64 or entity, entity]: a hash of them

    // The answers of named criteria that build on each other
    IR_NO_ANSWERS, // room for `count` of them, none yet known
    IR_REMEMBERED, // [address of the answers, bool]: evaluates the second unless answer number `count` is known

    // Calls
    IR_BUILTIN,   // builtin: one that has a symbol in sema/builtins.def, or `now` or `dt`
    IR_INTRINSIC, // intrinsic
    IR_CALL,      // one operand for each parameter, where an array is a variable or a constant; routine
    IR_CALL_HOST, // the same, then the call's position; function. One that is not bound faults and gives the default.
    IR_MATCH,     // [address of a query, and of the result if there is one]; ruleset. Gives the rule's id, or 0.
    IR_SCORE,     // [address of a query, address of an i32 for the score]; ruleset. Gives the number of winners.
    IR_SEND       // [target, address of the event]; record. Runs handlers and listeners; gives false if one cancels.
} IrKind;

// Nodes are never changed, and may be shared.
struct IrExpr {
    IrKind kind;
    Operator op;
    int weight; // how many nodes it has when written out
    int operand_count;
    IrExpr **operands;
    const Type *type;
    union {
        Scalar scalar;
        const Expr *constant;
        const char *text;
        const IrId *id;
        const IrCrowd *crowd;
        const Stmt *rules; // a STMT_EXPECT_PICKS
        const IrVariable *variable;
        const Field *field;
        const ExprList *entries;
        const Record *record;
        const Filter *filter;
        int count;
        Builtin builtin;
        Intrinsic intrinsic;
        const IrRoutine *routine;
        const Function *function;
        const Ruleset *ruleset;
    };
};

// `before` is what the test needs. Its variables last to the end of the statement.
typedef struct {
    IrBlock before;
    IrExpr *test; // NULL for an `else`, which is never the first
    IrBlock body;
    Span span;
} IrArm;
typedef LIST(IrArm) IrArmList;

// A loop over the entities that pass a filter.
typedef struct {
    const Filter *filter;
    IrVariableList columns; // a reference for each of filter_columns
    bool skips_dying;       // its body may destroy an entity that is yet to come
    bool is_independent;    // no turn writes what another reads or writes, so they may run side by side
} IrEntityLoop;

typedef enum {
    IR_LET,      // variable = value; with no value, it is assigned before it is read
    IR_SET,      // place = value
    IR_EVALUATE, // value
    IR_IF,       // runs the body of the first of `arms` whose test passes
    IR_WHILE,    // its one arm, until the test fails
    IR_RANGE,    // variable from value to limit, which does not change; op is OP_LESS or OP_LESS_EQUAL; body
    IR_ENTITIES, // variable, entities, body
    IR_BREAK,
    IR_CONTINUE,
    IR_RETURN // value, or NULL
} IrStmtKind;

struct IrStmt {
    IrStmtKind kind;
    Operator op;
    Span span; // may be nowhere
    const IrVariable *variable;
    IrExpr *place, *value, *limit;
    const IrEntityLoop *entities;
    IrArmList arms;
    IrBlock body;
};

typedef enum {
    ROUTINE_PLAIN,   // only other code of the program calls it, or the runtime with scalars
    ROUTINE_HANDLER, // (target, event) -> whether it cancels
    ROUTINE_BY_NAME, // (parameters, result), for tn_function_call
    ROUTINE_OF_QUERY // (query, ...), as tn_rule_options and <tenet/explaining.h> have them
} RoutineKind;

// The code of a function, a criterion, a rule, a block or a test. Each can reach the world.
struct IrRoutine {
    RoutineKind kind;
    int index;        // in Image.routines
    const char *name; // a hint
    const Rule *rule; // that it belongs to, or NULL
    bool is_body;     // of that rule
    bool is_function; // of the program's, which only an IR_CALL leads to
    Span span, end;   // may be nowhere
    IrVariableList parameters;
    const Type *result;
    IrBlock body;
};

// ---- Making expressions ----

IrExpr *ir_node(Arena *arena, IrKind kind, const Type *type, int count, IrExpr *const *operands);
// The last two arguments of ir_node and its like.
#define OPERANDS(...)                                                                                                  \
    COUNT_OF(((IrExpr *[]){__VA_ARGS__})), (IrExpr *[]) { __VA_ARGS__ }

IrExpr *ir_scalar(Arena *arena, const Type *type, Scalar scalar);
// Also for a bool or an entity.
IrExpr *ir_integer(Arena *arena, TypeKind type, int64_t value);
// A NULL constant is the type's default.
IrExpr *ir_constant(Arena *arena, const Type *type, const Expr *constant);
IrExpr *ir_text(Arena *arena, const char *text);
IrExpr *ir_id(Arena *arena, IdKind kind, int number, const char *label);
IrExpr *ir_variable(Arena *arena, const IrVariable *variable);
IrExpr *ir_field(Arena *arena, IrExpr *record, const Field *field);
IrExpr *ir_element(Arena *arena, IrExpr *array, IrExpr *index);
IrExpr *ir_address(Arena *arena, IrExpr *place);
IrExpr *ir_convert(Arena *arena, IrExpr *value, const Type *type);
IrExpr *ir_compare(Arena *arena, IrExpr *left, Operator op, IrExpr *right);
IrExpr *ir_not(Arena *arena, IrExpr *test);
// `a && b`, where NULL is true. It drops a test that repeats.
IrExpr *ir_both(Arena *arena, IrExpr *a, IrExpr *b);
IrExpr *ir_select(Arena *arena, IrExpr *test, IrExpr *then, IrExpr *otherwise);
IrExpr *ir_intrinsic(Arena *arena, Intrinsic intrinsic, int count, IrExpr *const *operands);

// Less `tn_`.
const char *intrinsic_symbol(Intrinsic intrinsic);

#endif
