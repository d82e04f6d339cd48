// Expressions as C. Each of these adds the statements that its expression needs, and gives the value.
#ifndef TENET_EMIT_EXPR_H
#define TENET_EMIT_EXPR_H

#include "c/value.h"

// ---- expr.c ----

Value emit_expr(Routine *routine, const Expr *expr);
// In order, copying each value that a later operand could change.
Value *emit_operands(Routine *routine, ExprList operands);
bool can_disturb(Effects effects);
// In a criterion, a missing truth value is false. Elsewhere it stays missing.
Value as_truth(Routine *routine, Value value);
// C that is true when the index is in range, and faults in a body when it is not; NULL if it always is.
const char *index_check(Routine *routine, const Expr *expr, const char *index);
// A record that starts as `record`, with the fields that an EXPR_RECORD writes assigned in turn.
Value emit_fields_into(Routine *routine, Value record, const Expr *expr);

// ---- operators.c ----

Value emit_unary(Routine *routine, const Expr *expr);
Value emit_conversion(Routine *routine, Value value, const Type *type);
Value emit_operation(Routine *routine, Operator op, const Type *type, Value left, Value right);
Value emit_arithmetic(Routine *routine, const Expr *expr);
Value emit_comparison(Routine *routine, const Expr *expr);
Value emit_membership(Routine *routine, const Expr *expr);
// The function that looks for a value in a long list.
void emit_list_search(Emitter *emitter, const ConstantList *list, const char *name);

// ---- choice.c ----

// One arm of an `if` / `else if` chain. The last may have no test.
typedef struct {
    Lines before; // what the test needs
    const char *test;
    Origin origin;
    Lines inside;
} Arm;
typedef LIST(Arm) ArmList;

void add_arms(Routine *routine, ArmList arms);
Value emit_logic(Routine *routine, const Expr *expr);
Value emit_fallback(Routine *routine, const Expr *expr);
Value emit_conditional(Routine *routine, const Expr *expr);
Value emit_pick(Routine *routine, const Expr *expr);

// ---- calls.c ----

Value emit_call(Routine *routine, const Expr *expr);
// A C string.
const char *filter_fault_message(Emitter *emitter, const Function *function, const Local *parameter);
Value emit_named_criterion(Routine *routine, const Expr *expr);
// A variable that holds the query of an EXPR_MATCH or EXPR_SCORE.
Value emit_query(Routine *routine, const Expr *expr);
// When its value is dropped, it is missing only for want of an argument.
Value emit_match(Routine *routine, const Expr *expr, bool is_dropped);
Value emit_score(Routine *routine, const Expr *expr);
Value emit_rule_switch(Routine *routine, const Expr *expr);
Value emit_system_switch(Routine *routine, const Expr *expr);
Value emit_sending(Routine *routine, const Expr *expr, bool is_dropped); // as for a match
Value emit_posting(Routine *routine, const Expr *expr);

// ---- builtins.c ----

Value emit_builtin(Routine *routine, const Expr *expr);
Value emit_roll(Routine *routine, const Expr *expr);
// A statement that runs if all its operands are there; it has no value.
Value emit_action(Routine *routine, const Expr *expr, const char *present, const char *statement);

// ---- entities.c ----

// The component of an entity that was already evaluated from `expr`'s operand.
Value component_of(Routine *routine, const Expr *expr, Value entity);
Value emit_has(Routine *routine, const Expr *expr);
// Any count of `enough` or more may stand for the true one.
Value emit_count(Routine *routine, const Expr *expr, int32_t enough);
Value emit_first(Routine *routine, const Expr *expr);
Value emit_spawn(Routine *routine, const Expr *expr);

// ---- printing.c ----

// Adds a value to the world's line. Strings inside records and arrays are always quoted.
void emit_write(Routine *routine, Value value, bool quotes_strings);
void emit_write_text(Routine *routine, const char *text);
void emit_record_writer(Emitter *emitter, const Record *record, const char *name);

#endif
