// Checks the expressions whose value must be known at compile time.
#include "sema/checker.h"
#include "sema/fold.h"

Expr *reject_as_not_constant(Checker *checker, Span span) {
    return reject(checker, span, "%s must be constant, but `%s` is known only when the program runs",
                  checker->constant_purpose, quote(checker, span));
}

static bool has_error_inside(const Expr *expr) {
    if (expr->is_constant) return false;
    FOR_EACH(Expr *, operand, expr->operands)
        if (has_error_inside(*operand)) return true;
    return is_error(expr);
}

// The first part that is not constant although all below it is.
static const Expr *find_obstacle(const Expr *expr) {
    if (expr->kind == EXPR_FIELD && expr->operands.items[0]->kind == EXPR_SINGLETON) return expr;
    FOR_EACH(Expr *, operand, expr->operands)
        if (!(*operand)->is_constant) return find_obstacle(*operand);
    return expr;
}

Expr *check_constant_value(Checker *checker, const ExprNode *node, const Type *hint, const char *purpose) {
    const char *outer_purpose = checker->constant_purpose;
    checker->constant_purpose = purpose;
    Expr *value = check_value(checker, node, hint);
    if (!value->is_constant)
        value = has_error_inside(value) ? error_expr(checker, node->span)
                                        : reject_as_not_constant(checker, find_obstacle(value)->span);
    checker->constant_purpose = outer_purpose;
    return value;
}

void note_flaw(Checker *checker, const Expr *constant) {
    if (!flaw_of(constant)) return;
    PUSH(checker->arena, checker->program->flaws, (ConstantFlaw){flaw_of(constant), checker->owner.declared->allowed});
}

Expr *check_constant(Checker *checker, const ExprNode *node, const Type *type, const char *purpose) {
    Expr *value = check_constant_value(checker, node, type, purpose);
    note_flaw(checker, value);
    return type ? coerce(checker, value, type, NULL) : value;
}

static bool read_integer(Checker *checker, const Expr *constant, const ExprNode *node, const char *purpose,
                         int64_t *value) {
    if (constant->type->kind == TYPE_ERROR) return false;
    if (constant->is_constant) note_flaw(checker, constant);
    if (!type_is_integer(constant->type)) {
        reject(checker, node->span, "%s must be an integer, but this is `%s`", purpose, constant->type->name);
        return false;
    }
    bool is_huge = !type_is_signed(constant->type) && constant->scalar.bits > INT64_MAX;
    *value = is_huge ? INT64_MAX : (int64_t)constant->scalar.bits;
    return true;
}

bool check_integer_constant(Checker *checker, const ExprNode *node, const char *purpose, int64_t *value) {
    return read_integer(checker, check_constant_value(checker, node, basic_type(TYPE_I64), purpose), node, purpose,
                        value);
}

int32_t check_i32_constant(Checker *checker, const ExprNode *node, const char *purpose, int32_t least,
                           int32_t otherwise) {
    if (!node) return otherwise;
    const Expr *constant = check_constant_value(checker, node, basic_type(TYPE_I64), purpose);
    return constant_as_i32(checker, constant, node, purpose, least, otherwise);
}

int32_t constant_as_i32(Checker *checker, const Expr *constant, const ExprNode *node, const char *purpose,
                        int32_t least, int32_t otherwise) {
    int64_t value;
    if (!read_integer(checker, constant, node, purpose, &value)) return otherwise;
    if (value >= least && value <= INT32_MAX) return (int32_t)value;
    if (value < INT32_MIN || value > INT32_MAX)
        reject(checker, node->span, "%s must fit `i32`, and `%s` does not", purpose, quote(checker, node->span));
    else
        reject(checker, node->span, "%s must be at least %d, but this is %d", purpose, (int)least, (int)value);
    return otherwise;
}

Trial begin_trial(Context *context) {
    Trial trial = {context->diagnostics.count, context->error_count, context->on_fatal};
    context->on_fatal = NULL;
    return trial;
}

void end_trial(Context *context, Trial trial) {
    context->diagnostics.count = trial.diagnostic_count;
    context->error_count = trial.error_count;
    context->on_fatal = trial.on_fatal;
}
