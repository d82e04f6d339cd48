// Checks prefix operators, and chains of arithmetic and bit operators on numbers and vectors.
#include "sema/checker.h"
#include "sema/fold.h"
#include "sema/fold_scalar.h"

static bool scales(Operator op) { return op == OP_MULTIPLY || op == OP_DIVIDE; }

// The type of the literals that stand beside a value of this type.
static const Type *scalar_of(const Type *type) {
    const Type *element = type ? vector_element(type) : NULL;
    return element ? element : type;
}

static bool require_operand(Checker *checker, Operator op, const Type *type, Span span) {
    if (type->kind == TYPE_ERROR) return false;
    if (operator_is_bitwise(op) ? type_is_integer(type) : type_is_number(type)) return true;
    bool suits_vectors = scales(op) || op == OP_ADD || op == OP_SUBTRACT || op == OP_NEGATE;
    if (suits_vectors && vector_element(type)) return true;

    reject(checker, span, "`%s` needs %s, but this is `%s`", operator_spelling(op),
           operator_is_bitwise(op) ? "an integer" : "a number", type->name);
    if (type->kind == TYPE_BOOL && operator_is_bitwise(op))
        advise(checker, "the operators for `bool` are `&&`, `||`, `!=` and `!`");
    else if (type->kind == TYPE_BOOL || type->kind == TYPE_ENUM)
        advise(checker, "`as i32` makes it a number");
    else if (type->kind == TYPE_STRING && op == OP_ADD)
        advise(checker, "strings cannot be joined; `print` takes several values");
    else if (type->kind == TYPE_RECORD && suits_vectors)
        advise(checker, "only a struct whose fields all have one numeric type has arithmetic");
    return false;
}

// `-v` is `v * -1`, which is exact for every type of element.
static Expr *negate_vector(Checker *checker, Expr *vector, Span span) {
    const Type *element = vector_element(vector->type);
    Scalar minus_one = {.bits = UINT64_MAX};
    if (type_is_float(element))
        minus_one.real = -1;
    else if (!type_is_signed(element))
        minus_one.bits = integer_maximum(element);
    Expr *expr = new_expr(checker, EXPR_ARITHMETIC, vector->type, span, 2);
    expr->operands.items[0] = vector;
    expr->operands.items[1] = new_literal(checker, element, span, minus_one);
    expr->links = NEW(checker->arena, Link);
    expr->links[0] = (Link){OP_MULTIPLY, vector->type, false};
    return fold(checker->context, expr);
}

// The context reaches only literals: a value with a type of its own is not widened before it is operated on.
static const Type *hint_for_operand(const Checker *checker, const ExprNode *node, Operator op, const Type *hint) {
    if (hint && operator_is_bitwise(op) && type_is_float(hint)) return NULL;
    return openness(checker, node).level == OPEN_NOT ? NULL : hint;
}

Expr *check_unary(Checker *checker, const ExprNode *node, const Type *hint) {
    Expr *operand;
    if (node->op == OP_NOT) {
        operand = check_as(checker, node->operand, basic_type(TYPE_BOOL));
        if (is_error(operand)) return operand;
    } else {
        operand = check_value(checker, node->operand, hint_for_operand(checker, node->operand, node->op, hint));
        if (!require_operand(checker, node->op, operand->type, operand->span)) return error_expr(checker, node->span);
        if (operand->type->kind == TYPE_RECORD) return negate_vector(checker, operand, node->span);
    }
    Expr *expr = new_expr(checker, EXPR_UNARY, operand->type, node->span, 1);
    expr->op = node->op;
    expr->operands.items[0] = operand;
    return fold(checker->context, expr);
}

static const Type *reject_pair(Checker *checker, const LinkNode *link, const Type *left, const Type *right) {
    return reject(checker, link->op_span, "`%s` cannot combine `%s` and `%s`", operator_spelling(link->op), left->name,
                  right->name)
        ->type;
}

static const Type *combine_with_vector(Checker *checker, const LinkNode *link, const Type *left, Expr **right) {
    const Type *other = (*right)->type;
    if (!scales(link->op) && left == other) return left;
    if (scales(link->op) && type_is_number(other)) {
        *right = coerce(checker, *right, vector_element(left), NULL);
        return is_error(*right) ? (*right)->type : left;
    }
    bool is_scaled = link->op == OP_MULTIPLY && type_is_number(left);
    if (is_scaled && type_widens_to(left, vector_element(other))) return other;
    const Type *error = reject_pair(checker, link, left, other);
    if (is_scaled)
        advise(checker, "convert the number with `as %s`", vector_element(other)->name);
    else
        advise(checker, "a vector has `+` and `-` with its own type, and `*` and `/` with a number");
    return error;
}

// Gives the link's type, and converts the right side to suit it.
static const Type *combine(Checker *checker, const LinkNode *link, const Type *left, Expr **right) {
    const Type *other = (*right)->type;
    if (left->kind == TYPE_ERROR || !require_operand(checker, link->op, other, (*right)->span))
        return basic_type(TYPE_ERROR);
    if (operator_is_shift(link->op)) return left;
    if (left->kind == TYPE_RECORD || other->kind == TYPE_RECORD) return combine_with_vector(checker, link, left, right);
    if (type_widens_to(left, other)) return other;
    if (type_widens_to(other, left)) {
        *right = coerce(checker, *right, left, NULL);
        return left;
    }
    const Type *error = reject_pair(checker, link, left, other);
    advise(checker, "neither holds every value of the other, so convert one side, as with `as %s`",
           type_is_float(other) ? other->name : left->name);
    return error;
}

static const ExprNode *operand_at(const ExprNode *chain, int index) {
    return index ? chain->links.items[index - 1].operand : chain->operand;
}

// Of each operand but a shift's count. The open ones are all of one chain, so a type that is too small for one of them
// is too small for a constant among them.
static Open *openness_of_operands(const Checker *checker, const ExprNode *chain) {
    int count = operator_is_shift(chain->links.items[0].op) ? 1 : chain->links.count + 1;
    Open *opens = NEW_ARRAY(checker->arena, Open, chain->links.count + 1);
    unsigned misfits = 0;
    for (int i = 0; i < count; i++) {
        opens[i] = openness(checker, operand_at(chain, i));
        if (opens[i].level != OPEN_NOT) misfits |= opens[i].misfits;
    }
    for (int i = 0; i < count; i++) opens[i].misfits = misfits;
    return opens;
}

// Checks the literals at the start of a chain, which take their type from the first operand that has one, and that
// operand too.
static void check_start(Checker *checker, const ExprNode *node, const Open *opens, ExprList operands,
                        const Type *hint) {
    Operator op = node->links.items[0].op;
    int most = operator_is_shift(op) ? 1 : operands.count;
    int open_count = 0;
    Open most_open = {.level = OPEN_INTEGER};
    for (; open_count < most && opens[open_count].level != OPEN_NOT; open_count++)
        most_open = join_open(most_open, opens[open_count]);
    const Type *beside = NULL;
    if (open_count < most) {
        operands.items[open_count] = check_value(checker, operand_at(node, open_count), NULL);
        beside = operands.items[open_count]->type;
    }
    if (open_count == 0) return;
    if (hint && operator_is_bitwise(op) && type_is_float(hint)) hint = NULL;
    const Type *literal_hint = hint_for_open(most_open, scalar_of(beside), hint);
    for (int i = 0; i < open_count; i++) operands.items[i] = check_value(checker, operand_at(node, i), literal_hint);
}

// A count has no context, so a literal one need only be an integer.
static Expr *check_shift_count(Checker *checker, const ExprNode *node) { return check_value(checker, node, NULL); }

static Expr *check_next_operand(Checker *checker, const LinkNode *link, const Open *open, const Type *so_far,
                                const Type *hint) {
    if (operator_is_shift(link->op)) return check_shift_count(checker, link->operand);
    return check_value(checker, link->operand,
                       open->level == OPEN_NOT ? NULL : hint_for_open(*open, scalar_of(so_far), hint));
}

// Whether a link of the chain can overflow a small integer type that it has given to an untyped constant.
static bool narrows_constant(const Checker *checker, const ExprNode *chain, int link, const Type *type) {
    Operator op = chain->links.items[link].op;
    if (!type_is_integer(type) || type->size >= 4 || (op != OP_ADD && op != OP_SUBTRACT && op != OP_MULTIPLY))
        return false;
    return find_untyped(checker, without_parentheses(operand_at(chain, link + 1))) ||
           (link == 0 && find_untyped(checker, without_parentheses(chain->operand)));
}

Expr *check_arithmetic(Checker *checker, const ExprNode *node, const Type *hint) {
    if (hint && type_is_line(hint) && refuse_joined_line(checker, node)) return error_expr(checker, node->span);
    Expr *expr = new_expr(checker, EXPR_ARITHMETIC, NULL, node->span, node->links.count + 1);
    Expr **operands = expr->operands.items;
    expr->links = NEW_ARRAY(checker->arena, Link, node->links.count);
    const Open *opens = openness_of_operands(checker, node);
    check_start(checker, node, opens, expr->operands, hint);

    const Type *type = operands[0]->type;
    for (int i = 0; i < node->links.count; i++) {
        const LinkNode *link = &node->links.items[i];
        Span so_far = span_join(node->operand->span, operand_at(node, i)->span);
        if (!require_operand(checker, link->op, type, so_far)) type = basic_type(TYPE_ERROR);
        if (!operands[i + 1]) operands[i + 1] = check_next_operand(checker, link, &opens[i + 1], type, hint);
        type = combine(checker, link, type, &operands[i + 1]);
        expr->links[i] = (Link){link->op, type, narrows_constant(checker, node, i, type) && type != hint};
    }
    if (type->kind == TYPE_ERROR) return error_expr(checker, node->span);
    if (type_is_number(operands[0]->type))
        operands[0] = coerce(checker, operands[0], scalar_of(expr->links[0].type), NULL);
    expr->type = type;
    return fold(checker->context, expr);
}

Expr *check_compound_operand(Checker *checker, const Expr *target, Operator op, const ExprNode *node) {
    if (!require_operand(checker, op, target->type, target->span))
        return check_as(checker, node, basic_type(TYPE_ERROR));
    if (!operator_is_shift(op)) return check_as(checker, node, scales(op) ? scalar_of(target->type) : target->type);
    Expr *count = check_shift_count(checker, node);
    return require_operand(checker, op, count->type, count->span) ? count : error_expr(checker, node->span);
}
