// Checks comparisons: `==`, `<` and their like, and `in`.
#include "sema/checker.h"
#include "sema/fold.h"

// In a test it stays whole, so that a failed `expect` can show its sides.
static Expr *fold_test(Checker *checker, Expr *test) {
    return checker->owner.kind == OWNER_TEST && !checker->constant_purpose ? test : fold(checker->context, test);
}

bool require_comparable(Checker *checker, const Type *type, bool needs_order, Span span) {
    if (type->kind == TYPE_ERROR) return false;
    if (type_is_compound(type) && !(type->record && type->record->key)) {
        reject(checker, span, "values of `%s` cannot be compared; compare their %s", type->name,
               element_type(type) ? "elements" : "fields");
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
    for (int i = 0; i < test->operands.count; i++) note_compared_line(checker, nodes[i], test->operands.items[i]);
    FOR_EACH(Expr *, operand, test->operands) *operand = key_of_value(checker, *operand);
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

static Expr *search_constants(Checker *checker, Expr *value, const ConstantList *list, Span span) {
    Expr *test = new_expr(checker, EXPR_IN_CONSTANTS, basic_type(TYPE_BOOL), span, 1);
    test->operands.items[0] = value;
    test->list = list;
    return fold_test(checker, test);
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
    test = finish_test(checker, test, nodes, "a value and the list that it is looked for in");
    if (test->kind != EXPR_IN_LIST) return test;
    ExprList candidates = {test->operands.items + 1, list.count, list.count};
    FOR_EACH(Expr *, candidate, candidates)
        if (!(*candidate)->is_constant) return test;
    return search_constants(checker, test->operands.items[0],
                            new_constant_list(checker->arena, &checker->constant_lists, candidates), node->span);
}

static const ConstantList *list_of_array(Checker *checker, const Expr *array, const Type *type) {
    ExprList values = {0};
    if (!array->operands.count) {
        Expr *value = key_of_value(checker, default_value(checker->context, type, array->span));
        PUSH(checker->arena, values, value);
        return new_constant_list(checker->arena, &checker->constant_lists, values);
    }
    // The uses of a named constant share its operands.
    uint64_t key = (uint64_t)(uintptr_t)array->operands.items * TYPE_RECORD + type->kind;
    const ConstantList *list = map_get_number(&checker->searched_arrays, key);
    if (list) return list;
    FOR_EACH(Expr *, element, array->operands) {
        Expr *value = key_of_value(checker, coerce(checker, *element, type, NULL));
        PUSH(checker->arena, values, value);
    }
    list = new_constant_list(checker->arena, &checker->constant_lists, values);
    map_put_number(checker->arena, &checker->searched_arrays, key, list);
    return list;
}

static Expr *search_constant_array(Checker *checker, Expr *value, const Expr *array, Span span) {
    const Type *element = array->type->element;
    const Type *type = type_widens_to(element, value->type) ? value->type : element;
    value = key_of_value(checker, coerce(checker, value, type, NULL));
    return is_error(value) ? value : search_constants(checker, value, list_of_array(checker, array, type), span);
}

static Expr *check_searched(Checker *checker, const ExprNode *node, const Type *hint) {
    Expr *array = check_value(checker, node, hint);
    if (is_error(array) || element_type(array->type)) return array;
    return reject(checker, node->span, "`in` needs a list, an array or a range, but this is `%s`", array->type->name);
}

// The hint for a value that is looked for among elements of this type. It may be wider than they are.
static const Type *hint_for_sought(Open open, const Type *element) {
    if (open.level != OPEN_NOT) return hint_for_open(open, element, NULL);
    return type_is_integer(element) ? NULL : element;
}

Expr *check_membership(Checker *checker, const ExprNode *node) {
    const ExprNode *right = without_parentheses(node->right);
    if (right->kind == NODE_ARRAY) return check_in_written_list(checker, node, right->elements);

    // An untyped array takes its type from the value, as a written list does.
    Open sought = openness(checker, node->operand);
    Open list = openness(checker, right);
    Expr *value = NULL;
    const Type *hint = NULL;
    if (list.level != OPEN_NOT) {
        if (sought.level == OPEN_NOT) value = check_value(checker, node->operand, NULL);
        hint = value ? hint_for_open(list, value->type, NULL) : hint_for_open(join_open(list, sought), NULL, NULL);
    }
    Expr *array = check_searched(checker, right, hint);
    const Type *element = is_error(array) ? array->type : element_type(array->type);
    if (!value) value = check_value(checker, node->operand, hint_for_sought(sought, element));
    if (is_error(value) || !require_comparable(checker, element, false, node->span))
        return error_expr(checker, node->span);
    if (array->is_constant && !type_is_list(array->type))
        return search_constant_array(checker, value, array, node->span);

    Expr *test = new_expr(checker, EXPR_IN_ARRAY, basic_type(TYPE_BOOL), node->span, 2);
    test->operands.items[0] = key_of_value(checker, coerce(checker, value, element, NULL));
    test->operands.items[1] = array;
    return fold_test(checker, test);
}
