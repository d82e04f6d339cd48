// Checks filters, the names that they bind, and `has`.
#include "sema/checker.h"

Record *resolve_component(Checker *checker, const ExprNode *node) {
    if (node->kind != NODE_NAME) {
        if (node->kind != NODE_ERROR) reject(checker, node->span, "expected the name of a component");
        return NULL;
    }
    const Symbol *symbol = resolve_symbol(checker, node->name, SYMBOL_COMPONENT, "component");
    // Going on with what was probably meant spares the errors about data that the filter would have proved.
    if (!symbol && !find_symbol(checker, node->name.text))
        symbol = nearest_symbol(checker, node->name.text, SYMBOL_COMPONENT);
    return symbol ? symbol->record : NULL;
}

static bool add_component(Checker *checker, Term *term, const ExprNode *node) {
    Record *component = resolve_component(checker, node);
    if (component) PUSH(checker->arena, term->components, component);
    return component != NULL;
}

// False after an error.
static bool check_term(Checker *checker, const ExprNode *node, Term *term) {
    if (node->kind == NODE_UNARY && node->op == OP_NOT) {
        term->kind = TERM_EXCLUDED;
        return add_component(checker, term, node->operand);
    }
    if (node->kind == NODE_CHAIN && node->links.items[0].op == OP_BIT_OR) {
        term->kind = TERM_ANY;
        bool is_valid = add_component(checker, term, node->operand);
        FOR_EACH(LinkNode, link, node->links) is_valid &= add_component(checker, term, link->operand);
        return is_valid;
    }
    if (node->kind == NODE_NAME || node->kind == NODE_ERROR) return add_component(checker, term, node);
    reject(checker, node->span,
           "a filter is a list of components, each written like `Health`, `!Frozen` or `Red | Blue`");
    return false;
}

Filter *check_filter(Checker *checker, const ArgumentList *terms, Span span) {
    Filter *filter = NEW(checker->arena, Filter);
    filter->span = span;
    if (terms->count == 0) reject(checker, span, "a filter needs at least one component");
    FOR_EACH(ArgumentNode, node, *terms) {
        Term term = {.kind = TERM_REQUIRED};
        bool is_valid = check_term(checker, without_parentheses(node->value), &term);
        if (is_valid && term.kind == TERM_REQUIRED)
            term.binding = node->name;
        else if (is_valid && node->name.text)
            reject(checker, node->name.span, "`%s` would name nothing: only a required component can have a name",
                   node->name.text);
        if (node->name.text && !term.binding.text) lose_names_in(checker, node->name.span);
        if (is_valid) PUSH(checker->arena, filter->terms, term);
    }
    return filter;
}

void bind_filter(Checker *checker, const Filter *filter, Local *entity) {
    FOR_EACH(Term, term, filter->terms)
        bind_name(checker, (Binding){.kind = BINDING_COMPONENT,
                                     .name = term->binding,
                                     .local = entity,
                                     .component = term->components.items[0]});
}

static bool binds_names(const Filter *filter) {
    FOR_EACH(Term, term, filter->terms)
        if (term->binding.text) return true;
    return false;
}

// `!e has C`. Going on with what was meant spares the errors about data that it would have proved.
static Expr *check_misplaced_not(Checker *checker, const ExprNode *node) {
    ExprNode meant = *node;
    meant.operand = node->operand->operand;
    while (meant.operand->kind == NODE_UNARY && meant.operand->op == OP_NOT) meant.operand = meant.operand->operand;
    reject(checker, node->span, "`!` binds tighter than `has`; write `!(%s)`",
           quote(checker, span_join(meant.operand->span, node->filter->span)));
    Expr *expr = new_expr(checker, EXPR_UNARY, basic_type(TYPE_BOOL), node->span, 1);
    expr->op = OP_NOT;
    expr->operands.items[0] = check_has(checker, &meant);
    return expr;
}

Expr *check_has(Checker *checker, const ExprNode *node) {
    if (checker->constant_purpose) return reject_as_not_constant(checker, node->span);
    if (node->operand->kind == NODE_UNARY && node->operand->op == OP_NOT) return check_misplaced_not(checker, node);
    Expr *entity = check_as(checker, node->operand, basic_type(TYPE_ENTITY));
    Expr *expr = new_expr(checker, EXPR_HAS, basic_type(TYPE_BOOL), node->span, 1);
    expr->operands.items[0] = entity;
    expr->search.filter = check_filter(checker, &node->filter->terms, node->filter->span);
    if (!binds_names(expr->search.filter)) return expr;

    bool is_fixed = entity->kind == EXPR_LOCAL && entity->local->kind != LOCAL_VAR;
    if (!is_fixed) {
        Name name = {intern(checker->context, "subject"), entity->span};
        expr->search.subject = new_local(checker, LOCAL_LET, name, entity->type);
    }
    bind_filter(checker, expr->search.filter, is_fixed ? entity->local : expr->search.subject);
    return expr;
}
