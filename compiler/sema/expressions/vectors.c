// Checks `dot`, `length`, `normalize`, and `lerp` between structs.
#include "sema/builtins.h"
#include "sema/checker.h"
#include "sema/fold.h"

Expr *check_vector_call(Checker *checker, Builtin builtin, const ExprNode *node, Expr *first) {
    if (is_error(first)) return error_expr(checker, node->span);
    const Type *element = vector_element(first->type);
    if (!element || !type_is_float(element)) {
        Expr *error = reject(checker, first->span,
                             "`%s` needs a struct whose fields are all `f32` or all `f64`, but this is `%s`",
                             builtin_info(builtin)->name, first->type->name);
        if (builtin == BUILTIN_LENGTH && element_type(first->type))
            advise(checker, "for the number of elements, write `len(%s)`", quote(checker, first->span));
        return error;
    }
    bool gives_number = builtin == BUILTIN_DOT || builtin == BUILTIN_LENGTH;
    Expr *expr =
        new_expr(checker, EXPR_BUILTIN, gives_number ? element : first->type, node->span, node->arguments.count);
    expr->builtin = builtin;
    expr->operands.items[0] = first;
    for (int i = 1; i < expr->operands.count; i++) {
        expr->operands.items[i] = check_as(checker, node->arguments.items[i].value, i == 1 ? first->type : element);
        if (is_error(expr->operands.items[i])) return error_expr(checker, node->span);
    }
    return fold(checker->context, expr);
}
