// Checks statements, and whether the end of a body can be reached.
#include "sema/checker.h"
#include "sema/observer/observer.h"

// `*goes_on` is cleared by a statement after which control never reaches the next.
static Stmt *check_statement(Checker *checker, const StmtNode *node, bool *goes_on);

Stmt *new_stmt(Checker *checker, StmtKind kind, Span span) {
    Stmt *stmt = NEW(checker->arena, Stmt);
    stmt->kind = kind;
    stmt->span = span;
    return stmt;
}

// Stands for a statement that was an error.
static Stmt *error_stmt(Checker *checker, Span span) {
    Stmt *stmt = new_stmt(checker, STMT_EVALUATE, span);
    stmt->value = error_expr(checker, span);
    return stmt;
}

// Gives whether control can reach its end.
static bool check_block(Checker *checker, const BlockNode *node, Block *block) {
    bool goes_on = true;
    Scope scope = open_scope(checker);
    FOR_EACH(StmtNode *, statement, node->statements) {
        Stmt *stmt = check_statement(checker, *statement, &goes_on);
        PUSH(checker->arena, *block, stmt);
    }
    close_scope(checker, scope);
    return goes_on;
}

Body check_body(Checker *checker, const BlockNode *node, bool is_broken) {
    Body body = {.span = node->span};
    const Owner *owner = &checker->owner;
    bool reaches_end = check_block(checker, node, &body.block);
    if (reaches_end && !is_broken && owner->result->kind != TYPE_VOID && owner->result->kind != TYPE_ERROR) {
        Diagnostic *error = report(checker->context, CODE_TYPE, owner->declared->span,
                                   "`%s` must return `%s`, but not every path through it returns",
                                   owner->declared->name, owner->result->name);
        Span brace = {node->span.source, node->span.end - 1, node->span.end};
        add_note(checker->context, error, brace, "it can get here without a `return`");
    }
    return body;
}

static Stmt *check_variable(Checker *checker, const StmtNode *node) {
    Stmt *stmt = new_stmt(checker, STMT_LET, node->span);
    const Type *type = node->type || !node->value ? resolve_type(checker, node->type) : NULL;
    if (node->value)
        stmt->value = type ? check_as(checker, node->value, type) : check_value(checker, node->value, NULL);
    stmt->local =
        new_local(checker, node->kind == NODE_LET ? LOCAL_LET : LOCAL_VAR, node->name, type ? type : stmt->value->type);
    bring_into_scope(checker, stmt->local);
    return stmt;
}

static bool check_branch(Checker *checker, const BranchNode *node, Branch *branch) {
    Scope scope = open_scope(checker);
    if (node->binding.text) {
        branch->condition = check_value(checker, node->condition, NULL);
        branch->binding = new_local(checker, LOCAL_LET, node->binding, branch->condition->type);
        bring_into_scope(checker, branch->binding);
        if (branch->condition->kind == EXPR_FIRST)
            bind_filter(checker, branch->condition->search.filter, branch->binding);
    } else {
        branch->condition = check_condition(checker, node->condition);
    }
    bool goes_on = check_block(checker, node->block, &branch->block);
    close_scope(checker, scope);
    return goes_on;
}

static Stmt *check_if(Checker *checker, const StmtNode *node, bool *goes_on) {
    Stmt *stmt = new_stmt(checker, STMT_IF, node->span);
    bool some_branch_goes_on = false;
    FOR_EACH(BranchNode, branch_node, node->branches) {
        Branch branch = {0};
        some_branch_goes_on |= check_branch(checker, branch_node, &branch);
        PUSH(checker->arena, stmt->branches, branch);
    }
    some_branch_goes_on |= !node->block || check_block(checker, node->block, &stmt->block);
    *goes_on &= some_branch_goes_on;
    return stmt;
}

// Gives whether a `break` leaves it.
static bool check_loop_block(Checker *checker, const StmtNode *node, Stmt *stmt) {
    bool is_left = false;
    bool *outer = checker->owner.loop_is_left;
    checker->owner.loop_is_left = &is_left;
    check_block(checker, node->block, &stmt->block);
    checker->owner.loop_is_left = outer;
    return is_left;
}

static Stmt *check_while(Checker *checker, const StmtNode *node, bool *goes_on) {
    Stmt *stmt = new_stmt(checker, STMT_WHILE, node->span);
    Scope scope = open_scope(checker);
    stmt->value = check_condition(checker, node->value);
    bool is_left = check_loop_block(checker, node, stmt);
    close_scope(checker, scope);
    bool is_endless = is_error(stmt->value) || (stmt->value->is_constant && stmt->value->scalar.bits);
    if (is_endless && !is_left) *goes_on = false;
    return stmt;
}

static Stmt *finish_for(Checker *checker, const StmtNode *node, Stmt *stmt, const Type *variable_type) {
    Scope scope = open_scope(checker);
    stmt->local = new_local(checker, LOCAL_LET, node->name, variable_type);
    bring_into_scope(checker, stmt->local);
    if (stmt->filter) bind_filter(checker, stmt->filter, stmt->local);
    check_loop_block(checker, node, stmt);
    close_scope(checker, scope);
    return stmt;
}

static Stmt *check_for_range(Checker *checker, const StmtNode *node) {
    ExprNode *nodes[] = {node->value, node->limit};
    Expr *ends[] = {NULL, NULL};
    const Type *type =
        check_alike(checker, (Alike){.what = "the ends of a range", .nodes = nodes, .values = {ends, 2, 2}});
    if (type->kind != TYPE_ERROR && !type_is_integer(type))
        type = reject(checker, span_join(node->value->span, node->limit->span),
                      "`for` counts in integers, but this range is of `%s`", type->name)
                   ->type;
    Stmt *stmt = new_stmt(checker, STMT_FOR_RANGE, node->span);
    stmt->op = node->is_closed ? OP_LESS_EQUAL : OP_LESS;
    stmt->value = ends[0];
    stmt->limit = ends[1];
    return finish_for(checker, node, stmt, type);
}

static Stmt *check_for_array(Checker *checker, const StmtNode *node) {
    Stmt *stmt = new_stmt(checker, STMT_FOR_ARRAY, node->span);
    stmt->value = check_ends(checker, node->value, TYPE_VOID, node->value->span);
    if (stmt->value) return finish_for(checker, node, stmt, basic_type(TYPE_ENTITY));
    const Enum *enumeration = enum_named_by(checker, node->value);
    stmt->value =
        enumeration ? values_of_enum(checker, enumeration, node->value->span) : check_value(checker, node->value, NULL);
    const Type *type = stmt->value->type;
    if (element_type(type)) return finish_for(checker, node, stmt, element_type(type));
    if (type->kind != TYPE_ERROR) {
        stmt->value = reject(checker, node->value->span,
                             "`for ... in` needs an array, a list, an enum or a range, but this is `%s`", type->name);
        if (type_is_integer(type))
            advise(checker, "to count up to it, write `0..%s`", quote(checker, node->value->span));
        if (type_is_component(type))
            advise(checker, "to visit entities, write `for %s has (%s)`", node->name.text, type->name);
    }
    return finish_for(checker, node, stmt, basic_type(TYPE_ERROR));
}

static Stmt *check_for_entities(Checker *checker, const StmtNode *node) {
    Stmt *stmt = new_stmt(checker, STMT_FOR_ENTITIES, node->span);
    stmt->filter = check_filter(checker, &node->filter->terms, node->filter->span);
    checker->owner.entity_loop_depth++;
    finish_for(checker, node, stmt, basic_type(TYPE_ENTITY));
    checker->owner.entity_loop_depth--;
    return stmt;
}

static Stmt *check_jump(Checker *checker, const StmtNode *node) {
    bool is_break = node->kind == NODE_BREAK;
    if (!checker->owner.loop_is_left) {
        reject(checker, node->span, "`%s` belongs inside a loop", is_break ? "break" : "continue");
        return new_stmt(checker, STMT_RETURN, node->span);
    }
    *checker->owner.loop_is_left |= is_break;
    return new_stmt(checker, is_break ? STMT_BREAK : STMT_CONTINUE, node->span);
}

static Stmt *check_return(Checker *checker, const StmtNode *node) {
    const Owner *owner = &checker->owner;
    const Type *result = owner->result;
    const char *name = owner->ruleset ? owner->ruleset->declared.name : owner->declared->name;
    Stmt *stmt = new_stmt(checker, STMT_RETURN, node->span);
    if (!node->value) {
        if (result->kind != TYPE_VOID && result->kind != TYPE_ERROR)
            reject(checker, node->span, "`%s` gives `%s`, so this `return` needs a value", name, result->name);
        return stmt;
    }
    if (result->kind != TYPE_VOID) {
        stmt->value = check_as(checker, node->value, result);
        return stmt;
    }
    const Type *found = check_expr(checker, node->value, NULL)->type;
    if (found->kind == TYPE_ERROR) return stmt;
    if (owner->kind == OWNER_TEST || owner->kind == OWNER_SYSTEM) {
        reject(checker, node->value->span, "%s cannot return a value", owner->block ? "a system's block" : "a test");
        return stmt;
    }
    reject(checker, node->value->span, "`%s` has no result type, so it cannot return a value", name);
    if (found->kind != TYPE_VOID) advise(checker, "to give it one, write `-> %s` after its parameters", found->name);
    return stmt;
}

static Stmt *check_evaluation(Checker *checker, const StmtNode *node) {
    Stmt *stmt = new_stmt(checker, STMT_EVALUATE, node->span);
    const ExprNode *value = without_parentheses(node->value);
    stmt->value = check_expr(checker, value, NULL);
    if (value->kind == NODE_CALL || value->kind == NODE_MATCH || is_error(stmt->value)) return stmt;
    stmt->value = reject(checker, value->span, "this value is not used; only a call or a `match` can stand alone");
    if (value->kind == NODE_COMPARE && value->op == OP_EQUAL) advise(checker, "`==` compares; to assign, write `=`");
    return stmt;
}

static Stmt *check_expected_winners(Checker *checker, const StmtNode *node) {
    Stmt *stmt = new_stmt(checker, STMT_EXPECT_PICKS, node->span);
    stmt->value = check_query(checker, node->value, EXPR_SCORE, "picks");
    if (is_error(stmt->value)) return error_stmt(checker, node->span);
    const Symbol *ruleset = find_symbol(checker, stmt->value->ruleset->declared.name);
    Map listed = {0};
    FOR_EACH(Name, name, node->rules) {
        Rule *rule = resolve_rule(checker, ruleset, *name);
        if (!rule || !map_add(checker->arena, &listed, rule)) continue;
        PUSH(checker->arena, stmt->rules, rule);
    }
    return stmt;
}

static Stmt *check_test_statement(Checker *checker, const StmtNode *node) {
    bool is_explain = node->kind == NODE_EXPLAIN;
    if (checker->owner.kind != OWNER_TEST) {
        reject(checker, node->span, "`%s` belongs inside a `test`", is_explain ? "explain" : "expect");
        return error_stmt(checker, node->span);
    }
    if (node->kind == NODE_EXPECT_PICKS || is_unfinished_picks(checker, node))
        return check_expected_winners(checker, node);
    if (!is_explain) observe_wanted(checker, bare_name(node->value), (Wanted){.likely_symbols = SYMBOL_RULESET});
    Stmt *stmt = new_stmt(checker, is_explain ? STMT_EXPLAIN : STMT_EXPECT, node->span);
    stmt->value = is_explain ? check_query(checker, node->value, EXPR_SCORE, "explain")
                             : check_as(checker, node->value, basic_type(TYPE_BOOL));
    return stmt;
}

static Stmt *check_statement(Checker *checker, const StmtNode *node, bool *goes_on) {
    switch (node->kind) {
    case NODE_LET:
    case NODE_VAR: return check_variable(checker, node);
    case NODE_ASSIGN: return check_assignment(checker, node);
    case NODE_IF: return check_if(checker, node, goes_on);
    case NODE_WHILE: return check_while(checker, node, goes_on);
    case NODE_FOR_RANGE: return check_for_range(checker, node);
    case NODE_FOR_ARRAY: return check_for_array(checker, node);
    case NODE_FOR_ENTITIES: return check_for_entities(checker, node);
    case NODE_BLOCK: {
        Stmt *stmt = new_stmt(checker, STMT_BLOCK, node->span);
        *goes_on &= check_block(checker, node->block, &stmt->block);
        return stmt;
    }
    case NODE_BREAK:
    case NODE_CONTINUE: *goes_on = false; return check_jump(checker, node);
    case NODE_RETURN: *goes_on = false; return check_return(checker, node);
    case NODE_EVALUATE: return check_evaluation(checker, node);
    case NODE_EXPECT:
    case NODE_EXPECT_PICKS:
    case NODE_EXPLAIN: return check_test_statement(checker, node);
    case NODE_CANCEL: break;
    }
    *goes_on = false;
    return check_cancel(checker, node->span);
}
