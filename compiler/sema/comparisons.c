// `==`, `<` and their like, and `in`.
#include "sema/checker.h"
#include "sema/fold.h"

// In a test it stays whole, so that a failed `expect` can show its sides.
static Expr *fold_test(Checker *checker, Expr *test) {
    return checker->owner.kind == OWNER_TEST && !checker->constant_purpose ? test : fold(checker->context, test);
}

static bool require_comparable(Checker *checker, const Type *type, bool needs_order, Span span) {
    if (type->kind == TYPE_ERROR) return false;
    if (type->kind == TYPE_RECORD || type->kind == TYPE_ARRAY) {
        reject(checker, span, "values of `%s` cannot be compared; compare their %s", type->name,
               type->kind == TYPE_ARRAY ? "elements" : "fields");
        return false;
    }
    if (!needs_order || type_is_number(type) || type->kind == TYPE_ENUM) return true;
    reject(checker, span, "values of `%s` have no order; they have only `==` and `!=`", type->name);
    return false;
}

// A test whose operands all have one type.
static Expr *finish_test(Checker *checker, Expr *test, ExprNode *const *nodes, const char *what) {
    const Type *type = check_alike(checker, (Alike){.what = what, .nodes = nodes, .values = test->operands});
    bool needs_order = test->op != OP_NONE && test->op != OP_EQUAL && test->op != OP_NOT_EQUAL;
    if (!require_comparable(checker, type, needs_order, test->span)) return error_expr(checker, test->span);
    return fold_test(checker, test);
}

Expr *check_comparison(Checker *checker, const ExprNode *node) {
    ExprNode *nodes[] = {node->operand, node->right};
    Expr *test = new_expr(checker, EXPR_COMPARE, basic_type(TYPE_BOOL), node->span, 2);
    test->op = node->op;
    return finish_test(checker, test, nodes, "both sides of a comparison");
}

Expr *check_range_test(Checker *checker, const ExprNode *node) {
    ExprNode *nodes[] = {node->operand, node->range.low, node->range.high};
    Expr *test = new_expr(checker, EXPR_IN_RANGE, basic_type(TYPE_BOOL), node->span, 3);
    test->op = node->range.is_closed ? OP_LESS_EQUAL : OP_LESS;
    return finish_test(checker, test, nodes, "a value and the ends of its range");
}

static Expr *check_in_written_list(Checker *checker, const ExprNode *node, ExprNodeList list) {
    if (list.count == 0) {
        check_value(checker, node->operand, basic_type(TYPE_ERROR));
        return reject(checker, node->right->span, "a list needs at least one value");
    }
    ExprNode **nodes = NEW_ARRAY(checker->arena, ExprNode *, list.count + 1);
    nodes[0] = node->operand;
    for (int i = 0; i < list.count; i++) nodes[i + 1] = list.items[i];
    Expr *test = new_expr(checker, EXPR_IN_LIST, basic_type(TYPE_BOOL), node->span, list.count + 1);
    return finish_test(checker, test, nodes, "a value and the list that it is looked for in");
}

static Expr *search_constant_array(Checker *checker, Expr *value, const Expr *array, Span span) {
    const Type *element = array->type->element;
    const Type *type = type_widens_to(element, value->type) ? value->type : element;
    value = coerce(checker, value, type, NULL);
    if (is_error(value)) return value;
    int count = array->operands.count ? array->operands.count : 1;
    Expr *test = new_expr(checker, EXPR_IN_LIST, basic_type(TYPE_BOOL), span, count + 1);
    test->operands.items[0] = value;
    for (int i = 0; i < count; i++) {
        Expr *candidate = array->operands.count ? copy_constant(checker, array->operands.items[i], array->span)
                                                : default_value(checker->context, element, array->span);
        test->operands.items[i + 1] = coerce(checker, candidate, type, NULL);
    }
    return fold_test(checker, test);
}

Expr *check_membership(Checker *checker, const ExprNode *node) {
    const ExprNode *right = without_parentheses(node->right);
    if (right->kind == NODE_ARRAY) return check_in_written_list(checker, node, right->elements);

    Expr *array = check_value(checker, right, NULL);
    if (!is_error(array) && array->type->kind != TYPE_ARRAY)
        array =
            reject(checker, right->span, "`in` needs a list, an array or a range, but this is `%s`", array->type->name);
    const Type *element = is_error(array) ? array->type : array->type->element;
    Expr *value = check_value(checker, node->operand, element);
    if (is_error(value) || !require_comparable(checker, element, false, node->span))
        return error_expr(checker, node->span);
    if (array->is_constant) return search_constant_array(checker, value, array, node->span);

    Expr *test = new_expr(checker, EXPR_IN_ARRAY, basic_type(TYPE_BOOL), node->span, 2);
    test->operands.items[0] = coerce(checker, value, element, NULL);
    test->operands.items[1] = array;
    return test;
}
