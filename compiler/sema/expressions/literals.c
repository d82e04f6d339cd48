// Checks number literals. Literals take their type from their context. Where that is a neighbour, as in `2 * x`, the
// neighbour is checked first; `openness` tells from the syntax alone which is which, so nothing is checked twice.
#include <math.h>
#include <stdlib.h>

#include "sema/checker.h"
#include "sema/fold_scalar.h"

static const ExprNode *digits_of(const ExprNode *node) {
    return node->kind == NODE_UNARY && node->op == OP_NEGATE ? node->operand : node;
}

Open join_open(Open one, Open other) {
    return (Open){one.level > other.level ? one.level : other.level, one.names_constant || other.names_constant,
                  one.prefers_f64 || other.prefers_f64, one.misfits | other.misfits};
}

static Open with(const Checker *checker, Open so_far, const ExprNode *node) {
    return so_far.level == OPEN_NOT || !node ? so_far : join_open(so_far, openness(checker, node));
}

static Open openness_of_number(const ExprNode *literal) {
    bool is_float = digits_of(literal)->kind == NODE_FLOAT;
    Open open = {.level = is_float ? OPEN_FLOAT : OPEN_INTEGER};
    for (TypeKind kind = 0; (int)kind < BASIC_KIND_COUNT; kind++) {
        bool is_tried = kind == TYPE_F32 || (!is_float && type_is_integer(basic_type(kind)));
        if (is_tried && !literal_fits(literal, basic_type(kind))) open.misfits |= 1U << kind;
    }
    return open;
}

static Open openness_of_prefix(const Checker *checker, const ExprNode *node) {
    if (node->op == OP_NOT) return (Open){.level = OPEN_NOT};
    Open open = openness(checker, node->operand);
    if (node->op == OP_NEGATE) open.misfits |= 1U << TYPE_U8 | 1U << TYPE_U16;
    return open;
}

static Open openness_of_call(const Checker *checker, const ExprNode *node) {
    const BuiltinCall *builtin = find_builtin(checker, node->name.text);
    Open call = {.level = builtin ? builtin_openness(builtin) : OPEN_NOT};
    if (call.level == OPEN_NOT) return call;
    Open arguments = {.level = OPEN_INTEGER};
    FOR_EACH(ArgumentNode, argument, node->arguments) arguments = with(checker, arguments, argument->value);
    call.prefers_f64 = call.level == OPEN_FLOAT && arguments.level == OPEN_INTEGER && arguments.names_constant;
    return join_open(call, arguments);
}

// An element of an untyped array of floats is as exact as its place allows. Any other element has its array's type.
static Open openness_of_element(const Checker *checker, const ExprNode *node) {
    while (node->kind == NODE_INDEX) node = node->operand;
    const Untyped *array = find_untyped(checker, node);
    return array && untyped_openness(array).level == OPEN_FLOAT ? untyped_openness(array) : (Open){.level = OPEN_NOT};
}

Open openness(const Checker *checker, const ExprNode *node) {
    Open open = {.level = OPEN_INTEGER};
    if (is_number_literal(node)) return openness_of_number(node);
    switch (node->kind) {
    case NODE_NONE:
    case NODE_ENUM_VALUE: return (Open){.level = OPEN_NAME};
    case NODE_NAME: {
        const Untyped *constant = find_untyped(checker, node);
        return constant ? untyped_openness(constant) : (Open){.level = OPEN_NOT};
    }
    case NODE_INDEX: return openness_of_element(checker, node);
    case NODE_PARENTHESES: return openness(checker, node->operand);
    case NODE_UNARY: return openness_of_prefix(checker, node);
    case NODE_ARRAY:
        FOR_EACH(ExprNode *, element, node->elements) open = with(checker, open, *element);
        return open;
    case NODE_CHAIN:
        FOR_EACH(LinkNode, link, node->links) {
            if (link->op == OP_AND || link->op == OP_OR) return (Open){.level = OPEN_NOT};
            if (!operator_is_shift(link->op)) open = with(checker, open, link->operand);
        }
        return with(checker, open, node->operand);
    case NODE_CONDITIONAL:
        FOR_EACH(ChoiceNode, choice, node->choices) open = with(checker, open, choice->value);
        return with(checker, open, node->operand);
    case NODE_PICK:
        FOR_EACH(PickEntryNode, entry, node->pick.entries) open = with(checker, open, entry->value);
        return with(checker, open, node->operand);
    case NODE_CALL: return openness_of_call(checker, node);
    default: return (Open){.level = OPEN_NOT};
    }
}

// A small integer is widened to meet a constant that it cannot hold, unless the place needs the small type too.
static bool outgrows(Open open, const Type *beside, const Type *hint) {
    return open.names_constant && beside && beside != hint && type_is_integer(beside) &&
           (open.misfits & 1U << beside->kind) && type_widens_to(beside, basic_type(TYPE_I32));
}

const Type *hint_for_open(Open open, const Type *beside, const Type *hint) {
    const Type *type = beside ? beside : hint;
    if (open.level != OPEN_FLOAT) return outgrows(open, beside, hint) ? basic_type(TYPE_I32) : type;
    if (type && (type_is_float(type) || element_type(type) || type->kind == TYPE_ERROR)) return type;
    return hint && type_is_float(hint) ? hint : basic_type(open.prefers_f64 ? TYPE_F64 : TYPE_F32);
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
    Expr *literal = new_literal(checker, type, node->span, (Scalar){.real = is_negative ? -magnitude : magnitude});
    if (magnitude == 0 && magnitude_as_float(digits, basic_type(TYPE_F64)) != 0) literal->traits = TRAIT_OVERFLOWS;
    return literal;
}
