// Lowers checked code to IR. Each function for an expression adds the statements that it needs, and gives its value.
#ifndef TENET_LOWER_CODE_H
#define TENET_LOWER_CODE_H

#include "lower/builder.h"

// ---- expressions.c ----

Value lower_expr(Builder *b, const Expr *expr);
// For one that a statement consumes.
Value lower_required(Builder *b, const Expr *expr);
// In order, copying each value that a later operand could change.
Value *lower_operands(Builder *b, ExprList operands);
// True when the index of an EXPR_INDEX is in range. In a body it faults when it is not. NULL if it always is.
IrExpr *index_check(Builder *b, const Expr *expr, IrExpr *sequence, IrExpr *index);
// The same, for any index and length, and even in a criterion.
IrExpr *fault_unless_below(Builder *b, IrExpr *index, IrExpr *length, Span span);
// Assigns in turn the fields that an EXPR_RECORD writes.
Value lower_fields_into(Builder *b, Value record, const Expr *expr);

// ---- operators.c ----

Value lower_unary(Builder *b, const Expr *expr);
Value convert_value(Builder *b, Value value, const Type *type);
Value apply_operator(Builder *b, Operator op, const Type *type, Value left, Value right);
Value lower_arithmetic(Builder *b, const Expr *expr);
Value lower_comparison(Builder *b, const Expr *expr);
Value lower_membership(Builder *b, const Expr *expr);

// ---- choices.c ----

Value lower_logic(Builder *b, const Expr *expr);
Value lower_fallback(Builder *b, const Expr *expr);
Value lower_conditional(Builder *b, const Expr *expr);
Value lower_pick(Builder *b, const Expr *expr);

// ---- calls.c ----

// The value as an operand of a call, for which an array that is part of something else is copied.
IrExpr *as_argument(Builder *b, Value value);
Value lower_call(Builder *b, const Expr *expr);
// Faults, because the argument does not pass the parameter's filter.
void add_filter_fault(Builder *b, const Function *function, const Local *parameter, Span span);
Value lower_named_criterion(Builder *b, const Expr *expr);

// What a ruleset is asked. The last two are operands for the runtime, as in <tenet/choosing.h>.
typedef struct {
    Value query; // a variable
    IrExpr *address, *crowd, *source;
} Question;

// Of an EXPR_MATCH or EXPR_SCORE.
Question lower_query(Builder *b, const Expr *expr);
// When its value is dropped, it is missing only for want of an argument.
Value lower_match(Builder *b, const Expr *expr, bool is_dropped);
Value lower_score(Builder *b, const Expr *expr);
Value lower_top(Builder *b, const Expr *expr);
Value lower_run(Builder *b, const Expr *expr, bool is_dropped); // as for a match
Value lower_history(Builder *b, const Expr *expr);
Value lower_send(Builder *b, const Expr *expr, bool is_dropped); // as for a match
Value lower_post(Builder *b, const Expr *expr);
Value lower_unpost(Builder *b, const Expr *expr);

// ---- builtins.c ----

Value lower_builtin(Builder *b, const Expr *expr);
Value lower_roll(Builder *b, const Expr *expr);
// EXPR_REMOVE, EXPR_RESET and the two kinds of `enable`.
Value lower_command(Builder *b, const Expr *expr);
// A call with no value, which is made if all its operands are there.
Value add_action(Builder *b, const Expr *expr, IrExpr *present, IrExpr *call);
IrExpr *is_alive(Builder *b, IrExpr *entity);

// ---- formulas.c ----

Value lower_formula(Builder *b, const Expr *expr);

// ---- entities.c ----

// The component of an entity that was already evaluated from `expr`'s operand.
Value component_of(Builder *b, const Expr *expr, Value entity);
// The entity must be cheap to evaluate.
IrExpr *passes_filter(Builder *b, IrExpr *entity, const Filter *filter);
Value lower_has(Builder *b, const Expr *expr);
// Any count of `enough` or more may stand for the true one.
Value lower_count(Builder *b, const Expr *expr, int32_t enough);
Value lower_first(Builder *b, const Expr *expr);
Value lower_spawn(Builder *b, const Expr *expr);

// ---- sequences.c: arrays, tables and lists ----

IrExpr *length_of(Builder *b, IrExpr *sequence);
IrExpr *element_at(Builder *b, IrExpr *sequence, IrExpr *index);
// Begins a loop over its indices, whose body the caller fills.
IrStmt *begin_index_loop(Builder *b, IrExpr *sequence);
Value convert_to_list(Builder *b, Value sequence, const Type *type);
// Whether an element has the key, which is cheap to evaluate. Unless `place` is NULL, it gets that element's index.
Value search_sequence(Builder *b, Value sequence, Value key, IrExpr **place);
Value lower_index_of(Builder *b, const Expr *expr);
Value lower_overlaps(Builder *b, const Expr *expr);
Value lower_list_change(Builder *b, const Expr *expr);

// ---- links.c ----

IrExpr *relation_id(Builder *b, const Record *relation);
IrExpr *member_id(Builder *b, const Field *field);
// Of an EXPR_LINK whose two operands were already evaluated.
Value link_between(Builder *b, const Expr *expr, const Value *ends);
Value lower_link_call(Builder *b, const Expr *expr);
void lower_link_loop(Builder *b, const Stmt *stmt);

// ---- lines.c ----

// Of an EXPR_RECORD that is a line, and is not constant.
Value lower_line_literal(Builder *b, const Expr *expr);
Value line_with_id(Builder *b, const Type *type, Value id);

// ---- printing.c ----

// Adds a value to the world's line. Strings inside records and arrays are always quoted.
void write_value(Builder *b, IrExpr *value, bool quotes_strings);
void write_text(Builder *b, const char *text);

// ---- statements.c, assignments.c, loops.c ----

void lower_block(Builder *b, Block block);
// All of a routine's code, with what must happen at its end.
void lower_body(Builder *b, const Body *body);
// Declares a local, as a copy of the value.
void declare_local(Builder *b, const Local *local, IrExpr *value);

// Where a write goes.
typedef struct {
    Value value;
    const Record *record; // the component, singleton or relation that it lies in, or NULL
    IrExpr *entity;       // of that record
    IrExpr *target;       // of a link; otherwise NULL
    IrExpr *in_range;     // or NULL
} Place;

Place lower_place(Builder *b, const Expr *expr);
// The statements since `start` write to the place. Has them run only if the test passes, unless that is NULL, with the
// link that they need and the notice that they call for.
void finish_write(Builder *b, Place place, int start, IrExpr *test);
void lower_assignment(Builder *b, const Stmt *stmt);
void lower_while(Builder *b, const Stmt *stmt);
void lower_range_loop(Builder *b, const Stmt *stmt);
void lower_array_loop(Builder *b, const Stmt *stmt);
void lower_entity_loop(Builder *b, const Stmt *stmt);
// The caller fills its body.
IrStmt *begin_range(Builder *b, const char *name, IrExpr *low, Operator op, IrExpr *high);

// ---- tests.c ----

void lower_expect(Builder *b, const Expr *condition, Span span);
void lower_expect_picks(Builder *b, const Stmt *stmt);
void lower_explain(Builder *b, const Expr *query);

// ---- options.c ----

// Adds the routines of its `utility`, `odds` and `title`.
void lower_options(Lowering *lowering, const Rule *rule, RuleImage *image);
const IrRoutine *lower_cooldown(Lowering *lowering, const Rule *rule, const Expr *seconds);

// ---- ledgers.c ----

// For every limit, and every `pick` with a `per`.
void add_ledgers(Lowering *lowering);

// ---- explainer.c ----

// Gives the ruleset its explainer, unless it has one.
void add_explainer(Lowering *lowering, const Ruleset *ruleset);

// ---- routines.c ----

// Their bodies are lowered later, so that a long chain of calls takes no stack.
const IrRoutine *routine_of_function(Lowering *lowering, const Function *function);
const IrRoutine *routine_of_criterion(Lowering *lowering, const NamedCriterion *criterion);
// Leaves the body of a routine that has its signature for later, and remembers the routine by the subject.
const IrRoutine *defer_body(Builder *b, void (*lower)(Builder *b, const void *subject), const void *subject);
// For the routine of a rule or a criterion. The name reaches the binary, so it may be stripped to a kind and a number.
const char *name_in_ruleset(const Lowering *lowering, const Ruleset *ruleset, const char *name, const char *kind,
                            int number);
// Returns the truth of a criterion's condition, or of any bool part of one.
void return_truth(Builder *b, const Expr *condition);

#endif
