// The checker's entry to every expression and condition, and the helpers that all kinds of expression share.
#include <string.h>

#include "sema/checker.h"
#include "sema/fold.h"

enum { LONGEST_QUOTE = 48 };

Expr *new_expr(Checker *checker, ExprKind kind, const Type *type, Span span, int operand_count) {
    Expr *expr = NEW(checker->arena, Expr);
    expr->kind = kind;
    expr->type = type;
    expr->span = span;
    if (operand_count)
        expr->operands = (ExprList){NEW_ARRAY(checker->arena, Expr *, operand_count), operand_count, operand_count};
    return expr;
}

Expr *error_expr(Checker *checker, Span span) { return new_expr(checker, EXPR_ERROR, basic_type(TYPE_ERROR), span, 0); }

Expr *reject(Checker *checker, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(checker->context, CODE_TYPE, span, "%s", arena_vformat(checker->arena, format, arguments));
    va_end(arguments);
    return error_expr(checker, span);
}

void advise(Checker *checker, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *message = arena_vformat(checker->arena, format, arguments);
    va_end(arguments);
    add_note(checker->context, LAST(checker->context->diagnostics), NOWHERE, "%s", message);
}

const char *quote(Checker *checker, Span span) {
    size_t length = span.end - span.begin;
    if (length > LONGEST_QUOTE || memchr(span.source->text + span.begin, '\n', length)) return "...";
    return span_text(checker->arena, span);
}

const ExprNode *without_parentheses(const ExprNode *node) {
    while (node->kind == NODE_PARENTHESES) node = node->operand;
    return node;
}

static bool is_chain_of(const ExprNode *node, Operator op) {
    return node->kind == NODE_CHAIN && node->links.items[0].op == op;
}

// What `&&` binds on its left, it keeps for its right and for its caller. `||` keeps nothing.
static Expr *check_logic(Checker *checker, const ExprNode *node) {
    bool is_and = is_chain_of(node, OP_AND);
    Expr *expr =
        new_expr(checker, is_and ? EXPR_AND : EXPR_OR, basic_type(TYPE_BOOL), node->span, node->links.count + 1);
    for (int i = 0; i < expr->operands.count; i++) {
        const ExprNode *operand = i ? node->links.items[i - 1].operand : node->operand;
        expr->operands.items[i] =
            is_and ? check_condition(checker, operand) : check_as(checker, operand, basic_type(TYPE_BOOL));
    }
    return fold(checker->context, expr);
}

Expr *check_condition(Checker *checker, const ExprNode *node) {
    const ExprNode *inner = without_parentheses(node);
    if (inner->kind == NODE_HAS) return check_has(checker, inner);
    if (is_chain_of(inner, OP_AND)) return check_logic(checker, inner);
    return check_as(checker, node, basic_type(TYPE_BOOL));
}

static Expr *check_closed_condition(Checker *checker, const ExprNode *node) {
    Scope scope = open_scope(checker);
    Expr *expr = check_condition(checker, node);
    close_scope(checker, scope);
    return expr;
}

static Expr *check_chain(Checker *checker, const ExprNode *node, const Type *hint) {
    switch (node->links.items[0].op) {
    case OP_AND: return check_closed_condition(checker, node);
    case OP_OR: return check_logic(checker, node);
    case OP_FALLBACK: return check_fallback(checker, node, hint);
    default: return check_arithmetic(checker, node, hint);
    }
}

static Expr *check_string(Checker *checker, const ExprNode *node, const Type *hint) {
    if (node->name.text || (hint && type_is_line(hint))) return check_line(checker, node);
    Expr *literal = new_literal(checker, basic_type(TYPE_STRING), node->span, (Scalar){.text = node->text});
    literal->written = &node->span;
    return literal;
}

static Expr *check_none(Checker *checker, const ExprNode *node, const Type *hint) {
    if (hint && type_is_choice(hint)) return default_value(checker->context, hint, node->span);
    TypeKind kind = hint && hint->kind == TYPE_POINTER ? TYPE_POINTER : TYPE_ENTITY;
    return new_literal(checker, basic_type(kind), node->span, (Scalar){.bits = 0});
}

Expr *check_expr(Checker *checker, const ExprNode *node, const Type *hint) {
    if (is_number_literal(node)) return check_number(checker, node, hint);
    switch (node->kind) {
    case NODE_STRING: return check_string(checker, node, hint);
    case NODE_BOOL: return new_literal(checker, basic_type(TYPE_BOOL), node->span, (Scalar){.bits = node->integer});
    case NODE_NONE: return check_none(checker, node, hint);
    case NODE_NAME: return check_name(checker, node, hint);
    case NODE_ENUM_VALUE: return check_enum_value(checker, node, hint);
    case NODE_PARENTHESES: return check_expr(checker, node->operand, hint);
    case NODE_FIELD: return check_field(checker, node);
    case NODE_INDEX: return check_index(checker, node, hint);
    case NODE_CALL: return check_call(checker, node, hint);
    case NODE_ARRAY: return check_array(checker, node, hint);
    case NODE_TABLE: return check_table(checker, node, hint);
    case NODE_UNARY: return check_unary(checker, node, hint);
    case NODE_MATCH: return check_match(checker, node);
    case NODE_CAST: return check_cast(checker, node);
    case NODE_CHAIN: return check_chain(checker, node, hint);
    case NODE_COMPARE: return check_comparison(checker, node);
    case NODE_IN: return check_membership(checker, node);
    case NODE_IN_RANGE: return check_range_test(checker, node);
    case NODE_HAS: return check_closed_condition(checker, node);
    case NODE_CONDITIONAL: return check_conditional(checker, node, hint);
    case NODE_PICK: return check_pick(checker, node, hint);
    case NODE_INTEGER:
    case NODE_FLOAT: // checked above
    case NODE_ERROR: break;
    }
    return error_expr(checker, node->span);
}

Expr *check_value(Checker *checker, const ExprNode *node, const Type *hint) {
    Expr *expr = check_expr(checker, node, hint);
    if (expr->type->kind != TYPE_VOID) return expr;
    Expr *error = reject(checker, node->span, "a value is needed here, but `%s` gives none",
                         without_parentheses(node)->name.text);
    if (expr->kind == EXPR_CALL)
        note_declaration(checker, LAST(checker->context->diagnostics), &expr->function->declared);
    return error;
}

Expr *require_record(Checker *checker, Expr *value, RecordKind kind) {
    const Type *type = value->type;
    if (type->kind == TYPE_ERROR) return error_expr(checker, value->span);
    if (type->kind == TYPE_RECORD && type->record->kind == kind) return value;
    const Symbol *symbol = type->kind == TYPE_RECORD ? find_symbol(checker, type->name) : NULL;
    if (!symbol)
        return reject(checker, value->span, "expected %s %s, found `%s`", kind == RECORD_EVENT ? "an" : "a",
                      record_kind_word(kind), type->name);
    report_wrong_kind(checker, (Name){type->name, value->span}, symbol, record_kind_word(kind));
    return error_expr(checker, value->span);
}

Expr *check_as(Checker *checker, const ExprNode *node, const Type *type) {
    return coerce(checker, check_value(checker, node, type), type, NULL);
}
