// Literals take their type from their context. Where that is a neighbour, as in `2 * x`, the neighbour is checked
// first; `openness` tells from the syntax alone which is which, so nothing is checked twice.
#include <math.h>
#include <stdlib.h>

#include "sema/checker.h"

static Openness with(const Checker *checker, Openness so_far, const ExprNode *node) {
    if (so_far == OPEN_NOT || !node) return so_far;
    Openness open = openness(checker, node);
    return open > so_far ? open : so_far;
}

Openness openness(const Checker *checker, const ExprNode *node) {
    Openness open = OPEN_INTEGER;
    switch (node->kind) {
    case NODE_INTEGER: return OPEN_INTEGER;
    case NODE_FLOAT: return OPEN_FLOAT;
    case NODE_NONE:
    case NODE_ENUM_VALUE: return OPEN_NAME;
    case NODE_PARENTHESES: return openness(checker, node->operand);
    case NODE_UNARY: return node->op == OP_NOT ? OPEN_NOT : openness(checker, node->operand);
    case NODE_ARRAY:
        FOR_EACH(ExprNode *, element, node->elements) open = with(checker, open, *element);
        return open;
    case NODE_CHAIN:
        FOR_EACH(LinkNode, link, node->links) {
            if (link->op == OP_AND || link->op == OP_OR) return OPEN_NOT;
            if (link->op != OP_SHIFT_LEFT && link->op != OP_SHIFT_RIGHT) open = with(checker, open, link->operand);
        }
        return with(checker, open, node->operand);
    case NODE_CONDITIONAL:
        FOR_EACH(ChoiceNode, choice, node->choices) open = with(checker, open, choice->value);
        return with(checker, open, node->operand);
    case NODE_PICK:
        FOR_EACH(PickEntryNode, entry, node->pick.entries) open = with(checker, open, entry->value);
        return with(checker, open, node->operand);
    case NODE_CALL: {
        const BuiltinCall *builtin = find_builtin(checker, node->name.text);
        open = builtin ? builtin_openness(builtin) : OPEN_NOT;
        FOR_EACH(ArgumentNode, argument, node->arguments) open = with(checker, open, argument->value);
        return open;
    }
    default: return OPEN_NOT;
    }
}

const Type *hint_for_open(Openness open, const Type *beside, const Type *hint) {
    const Type *type = beside ? beside : hint;
    if (open != OPEN_FLOAT) return type;
    if (type && (type_is_float(type) || type->kind == TYPE_ARRAY || type->kind == TYPE_ERROR)) return type;
    return hint && type_is_float(hint) ? hint : basic_type(TYPE_F32);
}

static const ExprNode *digits_of(const ExprNode *node) {
    return node->kind == NODE_UNARY && node->op == OP_NEGATE ? node->operand : node;
}

bool is_number_literal(const ExprNode *node) {
    ExprNodeKind kind = digits_of(node)->kind;
    return kind == NODE_INTEGER || kind == NODE_FLOAT;
}

// Rounded once, straight to the type.
static double magnitude_as_float(const ExprNode *digits, const Type *type) {
    if (type->kind == TYPE_F32)
        return (double)(digits->kind == NODE_FLOAT ? strtof(digits->text, NULL) : (float)digits->integer);
    return digits->kind == NODE_FLOAT ? strtod(digits->text, NULL) : (double)digits->integer;
}

bool literal_fits(const ExprNode *node, const Type *type) {
    const ExprNode *digits = digits_of(node);
    if (type_is_float(type)) return isfinite(magnitude_as_float(digits, type));
    return digits->kind == NODE_INTEGER && type_is_integer(type) && integer_fits(type, digits != node, digits->integer);
}

Expr *new_literal(Checker *checker, const Type *type, Span span, Scalar scalar) {
    Expr *expr = new_expr(checker, EXPR_LITERAL, type, span, 0);
    expr->scalar = scalar;
    expr->is_constant = true;
    return expr;
}

static Expr *reject_misfit(Checker *checker, const ExprNode *node, const Type *type) {
    const char *text = quote(checker, node->span);
    if (type_is_float(type)) return reject(checker, node->span, "`%s` does not fit `%s`", text, type->name);
    unsigned long long most = integer_maximum(type);
    return reject(checker, node->span, "`%s` does not fit `%s`, which holds %s%llu to %llu", text, type->name,
                  type_is_signed(type) ? "-" : "", type_is_signed(type) ? most + 1 : 0, most);
}

Expr *check_number(Checker *checker, const ExprNode *node, const Type *hint) {
    if (hint && hint->kind == TYPE_ERROR) return error_expr(checker, node->span);
    const ExprNode *digits = digits_of(node);
    bool is_negative = digits != node;
    bool is_float = digits->kind == NODE_FLOAT;
    const Type *type = basic_type(is_float ? TYPE_F32 : TYPE_I32);
    if (hint && (is_float ? type_is_float(hint) : type_is_number(hint))) type = hint;
    if (!literal_fits(node, type)) return reject_misfit(checker, node, type);

    if (type_is_integer(type))
        return new_literal(checker, type, node->span,
                           (Scalar){.bits = is_negative ? 0 - digits->integer : digits->integer});
    double magnitude = magnitude_as_float(digits, type);
    return new_literal(checker, type, node->span, (Scalar){.real = is_negative ? -magnitude : magnitude});
}
