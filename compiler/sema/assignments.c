// Checks assignments: what can be assigned, and with what.
#include "sema/checker.h"
#include "sema/walk.h"

static const ExprNode *root_node(const ExprNode *node) {
    while (node->kind == NODE_FIELD || node->kind == NODE_INDEX || node->kind == NODE_PARENTHESES) node = node->operand;
    return node;
}

static void report_fixed_local(Checker *checker, const Local *local, Span span) {
    const char *name = local->declared.name;
    bool is_let = local->kind == LOCAL_LET;
    Diagnostic *error = report(checker->context, CODE_TYPE, span, "cannot assign to `%s`, which is %s", name,
                               is_let ? "not a `var`" : "a parameter");
    if (is_let && type_is_component(local->type))
        add_note(checker->context, error, local->declared.span,
                 "`%s` is a copy; to change the entity, assign through it, as in `e.%s`", name, local->type->name);
    else if (is_let)
        add_note(checker->context, error, local->declared.span, "`%s` gets its one value here; a `var` can change",
                 name);
    else
        advise(checker, "`var %s = %s;` makes a copy that can change", name, name);
}

bool require_assignable(Checker *checker, const ExprNode *node, const Expr *target) {
    const Expr *root = root_of_place(target);
    const ExprNode *written_root = root_node(node);
    if (root->kind == EXPR_ERROR) return false;
    if (target->kind == EXPR_FIELD && type_is_choice(target->field->owner->type)) {
        reject(checker, node->span, "cannot assign to a part of a `choice`; assign a whole one");
        return false;
    }
    if ((root->kind == EXPR_COMPONENT || root->kind == EXPR_LINK) && written_root->kind != NODE_CAST) return true;
    if (written_root->kind != NODE_NAME) {
        reject(checker, node->span, "cannot assign to this; only a `var`, a singleton or a component can be assigned");
        return false;
    }
    if (root->kind == EXPR_SINGLETON) return true;
    if (root->kind == EXPR_LOCAL && (root->local->kind == LOCAL_VAR || root->local->kind == LOCAL_EVENT)) return true;

    const char *name = written_root->name.text;
    const Symbol *symbol = find_symbol(checker, name);
    if (root->kind == EXPR_LOCAL) {
        report_fixed_local(checker, root->local, node->span);
    } else if (root->kind == EXPR_CRITERION) {
        reject(checker, node->span, "cannot assign to `%s`, which is a criterion", name);
    } else if (root->kind == EXPR_BUILTIN || !symbol) {
        reject(checker, node->span, "cannot assign to `%s`, which only an update changes", name);
    } else {
        reject(checker, node->span, "cannot assign to `%s`, which is %s", name, describe_symbol(symbol));
        if (symbol->kind == SYMBOL_COMPONENT)
            advise(checker, "say whose it is, as in `e.%s`", quote(checker, node->span));
        if (symbol->kind == SYMBOL_EVENT)
            advise(checker, "a handler changes its event through a name, as in `on it: %s`", name);
    }
    return false;
}

static bool can_be_timed(const Field *field) {
    return field->owner->kind == RECORD_COMPONENT || field->owner->kind == RECORD_RELATION ||
           (field->owner->kind == RECORD_SINGLETON && !field->owner->system);
}

bool require_timed(Checker *checker, const Expr *place) {
    if (is_error(place)) return false;
    if (place->kind != EXPR_FIELD || !place->field->is_timed) {
        Diagnostic *error = report(checker->context, CODE_TYPE, place->span, "`%s` is not a `timed` field",
                                   quote(checker, place->span));
        if (place->kind == EXPR_FIELD && can_be_timed(place->field))
            add_note(checker->context, error, place->field->declared.span, "to let it expire, declare it as `timed %s`",
                     place->field->declared.name);
        return false;
    }
    ExprKind holder = place->operands.items[0]->kind;
    if (holder == EXPR_COMPONENT || holder == EXPR_SINGLETON || holder == EXPR_LINK) return true;
    reject(checker, place->span, "`%s` is part of a copy, and only a field that is stored in the world can expire",
           quote(checker, place->span));
    return false;
}

// Giving a variable a new value is no use of it.
static Expr *check_target(Checker *checker, const StmtNode *node) {
    bool replaces_a_name = node->target->kind == NODE_NAME && node->op == OP_NONE;
    const Binding *binding = replaces_a_name ? find_binding(checker, node->target->name.text) : NULL;
    Local *local = binding && binding->kind == BINDING_LOCAL ? binding->local : NULL;
    bool was_used = local && local->is_used;
    Expr *target = check_value(checker, node->target, NULL);
    if (local) local->is_used = was_used;
    return target;
}

Stmt *check_assignment(Checker *checker, const StmtNode *node) {
    Stmt *stmt = new_stmt(checker, STMT_ASSIGN, node->span);
    Expr *target = check_target(checker, node);
    stmt->op = node->op;
    stmt->value = node->op == OP_NONE ? check_as(checker, node->value, target->type)
                                      : check_compound_operand(checker, target, node->op, node->value);
    stmt->target = require_assignable(checker, node->target, target) ? target : error_expr(checker, target->span);
    if (node->limit) {
        require_timed(checker, stmt->target);
        stmt->limit = check_as(checker, node->limit, basic_type(TYPE_F64));
    }
    return stmt;
}
