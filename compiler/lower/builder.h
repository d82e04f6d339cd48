// Builds one routine's IR, and holds on to the values of expressions meanwhile.
//
// Whatever has a side effect or can fault becomes a statement, which fixes its place in the order of evaluation. What
// is left of an expression only reads, and comes with the test of whether it is missing.
#ifndef TENET_LOWER_BUILDER_H
#define TENET_LOWER_BUILDER_H

#include "lower/tables.h"

struct Builder {
    Lowering *lowering;
    Arena *arena;
    Image *image;
    IrRoutine *routine;
    IrBlock statements; // so far. Those of a nested block are added here too, and then taken back.
    IrBlock hoisted;    // declarations that go first
    Span span;          // of the statements being added

    Map variables;  // from a Local to its IrVariable
    Map components; // from a Local to a Map of the BoundComponents of that entity
    Map evaluated;  // from an Expr that a test has already evaluated, to its Value

    // These are NULL in a routine that has no such parameter.
    const RulesetImage *ruleset;
    const IrVariable *query, *roll;
    const IrVariable *answers; // the remembered criteria's

    bool in_criterion, in_test;
    int open_loops; // that a `return` must end first
};

typedef struct {
    const Type *type;
    IrExpr *expr;    // NULL for void
    IrExpr *present; // a test that must pass before `expr` is evaluated; NULL when it cannot be missing
    bool is_stable;  // nothing that the rest of the expression does can change it
} Value;

// A component that a reference already stands for, so that it need not be looked up.
typedef struct {
    const IrVariable *reference;
    bool is_used;
} BoundComponent;

// ---- builder.c: routines and statements ----

Builder *begin_routine(Lowering *lowering, const char *name, const Type *result, Span span);
IrRoutine *end_routine(Builder *b);

IrVariable *new_variable(Builder *b, const char *name, const Type *type);
IrVariable *add_parameter(Builder *b, const char *name, const Type *type);
// Gives the routine the parameter `q`, through which it reads facts.
void add_query_parameter(Builder *b, const Ruleset *ruleset);
void bind_local(Builder *b, const Local *local, const IrVariable *variable);
// A variable, or for a fact a field of the query.
IrExpr *local_expr(Builder *b, const Local *local);
// Whether an optional fact is given; NULL for any other local.
IrExpr *local_presence(Builder *b, const Local *local);
// Binds a reference to each of the filter's columns, and gives them.
IrVariableList bind_columns(Builder *b, const Local *entity, const Filter *filter);
BoundComponent *bound_component(const Builder *b, const Local *entity, const Record *component);

IrStmt *add_statement(Builder *b, IrStmtKind kind);
void add_statements(Builder *b, IrBlock block);
// Takes back the statements that were added since there were `start`.
IrBlock take_statements(Builder *b, int start);
// Makes those statements run only if the test passes, unless that is NULL.
void run_only_if(Builder *b, int start, IrExpr *test);
void add_if(Builder *b, IrArmList arms);
// `before` is what the test needs, each turn.
void add_while(Builder *b, IrBlock before, IrExpr *test, IrBlock body);
void add_effect(Builder *b, IrExpr *call);
void assign(Builder *b, IrExpr *place, IrExpr *value);
void add_return(Builder *b, IrExpr *value);
void return_if(Builder *b, IrExpr *test, IrExpr *value);
// What the routine gives when it is left early: its type's default, or NULL.
IrExpr *default_result(Builder *b);
void return_if_out_of_memory(Builder *b);

#define CALL_RUNTIME(b, id, ...) ir_intrinsic((b)->arena, INTRINSIC_##id, OPERANDS(__VA_ARGS__))
#define ASK_RUNTIME(b, id) ir_intrinsic((b)->arena, INTRINSIC_##id, 0, NULL)

// Operands for the runtime.
IrExpr *position_of(Builder *b, Span span);
IrExpr *component_id(Builder *b, const Record *component);
IrExpr *filter_id(Builder *b, const Filter *filter);
IrExpr *timed_id(Builder *b, const Field *field);
IrExpr *ruleset_id(Builder *b, const Ruleset *ruleset);
IrExpr *rule_id(Builder *b, const Rule *rule);
IrExpr *enumerator(Builder *b, const char *name, int value);
#define ENUMERATOR(b, name) enumerator(b, #name, name)
// The address of a record; no data for one without fields.
IrExpr *data_of(Builder *b, Value record);

// ---- value.c ----

Value stable_value(IrExpr *expr);
// One that later side effects may change.
Value volatile_value(IrExpr *expr, IrExpr *present);
Value void_value(IrExpr *present);
Value default_of(Builder *b, const Type *type);
// Made from these operands: it is missing if any of them is.
Value derived_value(Builder *b, IrExpr *expr, const Value *operands, int count);
IrExpr *all_present(Builder *b, const Value *values, int count);
// A bool that is false where it is missing.
IrExpr *truth_of(Builder *b, Value value);
// In a criterion, a missing truth value is false. Elsewhere it stays missing.
Value as_truth(Builder *b, Value value);

// Declares a variable. With no `initial`, it must be assigned before it is read.
Value declare(Builder *b, const char *name, const Type *type, IrExpr *initial);
void assign_if_present(Builder *b, IrExpr *place, Value value);
// A copy of the value as it is now.
Value spill(Builder *b, Value value, const char *name);
// The same, unless it is cheap to evaluate several times.
Value spill_if_costly(Builder *b, Value value, const char *name);
// Cheap, and stable too.
Value pin(Builder *b, Value value, const char *name);
// Whether code with these effects can change a value that is not stable, or must follow its evaluation.
bool can_disturb(Effects effects);
// What a statement consumes must be there. Only in a test can it fail to be, and that is a fault.
Value require_present(Builder *b, Value value, Span span);

#endif
