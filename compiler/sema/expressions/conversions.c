// Checks conversions, implicit and with `as`, and finds the one type that several values share.
#include "sema/checker.h"
#include "sema/fold.h"

static Expr *convert(Checker *checker, Expr *operand, const Type *type, Span span) {
    if (operand->type == type) return operand;
    Expr *expr = new_expr(checker, EXPR_CONVERT, type, span, 1);
    expr->operands.items[0] = operand;
    return fold(checker->context, expr);
}

static bool can_cast(const Type *from, const Type *to) {
    if (type_widens_to(from, to)) return true;
    if (type_is_number(to)) return type_is_number(from) || from->kind == TYPE_ENUM || from->kind == TYPE_BOOL;
    return to->kind == TYPE_ENUM && type_is_integer(from);
}

static void advise_on_truth(Checker *checker, const Expr *found) {
    const char *text = quote(checker, found->span);
    if (type_is_number(found->type)) advise(checker, "compare it, as in `%s != 0`", text);
    if (found->type->kind == TYPE_STRING) advise(checker, "compare it, as in `%s != \"\"`", text);
    if (found->type->kind == TYPE_ENTITY) advise(checker, "test it, as in `alive(%s)` or `%s != none`", text, text);
    if (type_is_component(found->type))
        advise(checker, "to test for a component, write `%s has %s`",
               found->kind == EXPR_COMPONENT ? quote(checker, found->operands.items[0]->span) : "e", found->type->name);
}

static void advise_on_mismatch(Checker *checker, const Expr *found, const Type *wanted) {
    const Type *type = found->type;
    bool is_literal = found->kind == EXPR_LITERAL;
    if (wanted->kind == TYPE_BOOL) {
        if (!is_literal) advise_on_truth(checker, found);
    } else if (wanted->kind == TYPE_ENUM && type->kind == TYPE_STRING && is_literal) {
        if (map_get(&wanted->enumeration->values_by_name, found->scalar.text))
            advise(checker, "an enum value is written `.%s`", found->scalar.text);
    } else if (wanted->index && type->element && !type->index) {
        advise(checker, "a table's elements go by name, as in `[.%s: ...]`",
               wanted->index->enumeration->values.items->name);
    } else if (type_is_list(wanted) && element_type(type) == element_type(wanted) && !type->index) {
        advise(checker, "this may have %d elements, and there is room for %d", capacity_of(type), capacity_of(wanted));
    } else if (type_is_line(wanted) && type->kind == TYPE_STRING) {
        advise(checker, "only a literal becomes a line; to show a `string`, write `\"{name}\"`");
    } else if (type_is_line(type) && wanted->kind == TYPE_STRING) {
        advise(checker, "a line has no one text, since it is translated; `id(...)` gives its id");
    } else if (type->kind == TYPE_ENTITY && is_literal) {
        advise(checker,
               "`none` is only an `entity` or a `pointer`; what may be missing is tested with `if let` or `??`");
    } else if (type_is_number(type) && type_is_number(wanted)) {
        advise(checker, "`%s` cannot hold every `%s`, so the conversion must be written: `as %s`", wanted->name,
               type->name, wanted->name);
    } else if (can_cast(type, wanted)) {
        advise(checker, "`as %s` converts it", wanted->name);
    }
}

Expr *coerce(Checker *checker, Expr *expr, const Type *type, const Declared *destination) {
    if (is_error(expr)) return expr;
    if (type->kind == TYPE_ERROR) return error_expr(checker, expr->span);
    if (type_widens_to(expr->type, type)) return convert(checker, expr, type, expr->span);
    Expr *error = destination ? reject(checker, expr->span, "expected `%s` for `%s`, found `%s`", type->name,
                                       destination->name, expr->type->name)
                              : reject(checker, expr->span, "expected `%s`, found `%s`", type->name, expr->type->name);
    if (destination) note_declaration(checker, LAST(checker->context->diagnostics), destination);
    advise_on_mismatch(checker, expr, type);
    return error;
}

// A literal goes straight to the type if it fits, so `0.1 as f64` is exact; `300 as u8` narrows like any other value.
static const Type *hint_for_cast(Checker *checker, const ExprNode *operand, const Type *type) {
    bool is_negated = operand->kind == NODE_UNARY && operand->op == OP_NEGATE;
    Untyped *constant = find_untyped(checker, is_negated ? operand->operand : operand);
    if (constant) return untyped_type_for_cast(checker, constant, type);
    if (!is_number_literal(operand))
        return openness(checker, operand).level == OPEN_NAME && !type_is_number(type) ? type : NULL;
    if (literal_fits(operand, type)) return type;
    static const TypeKind kinds[] = {TYPE_I32, TYPE_I64, TYPE_U64, TYPE_F32, TYPE_F64};
    for (int i = 0; i < COUNT_OF(kinds); i++)
        if (literal_fits(operand, basic_type(kinds[i]))) return basic_type(kinds[i]);
    return NULL;
}

Expr *check_cast(Checker *checker, const ExprNode *node) {
    const Type *type = resolve_type(checker, node->type);
    const Type *hint = hint_for_cast(checker, without_parentheses(node->operand), type);
    Expr *operand = check_value(checker, node->operand,
                                type_is_line(innermost_type(type)) || type_is_list(type) || type->index ? type : hint);
    if (is_error(operand) || type->kind == TYPE_ERROR) return error_expr(checker, node->span);
    if (can_cast(operand->type, type)) return convert(checker, operand, type, node->span);
    Expr *error = reject(checker, node->span, "`as` cannot convert `%s` to `%s`", operand->type->name, type->name);
    if (type->kind == TYPE_BOOL) advise_on_truth(checker, operand);
    return error;
}

// The value with the type that the others widen to, if any has; an error if one is; NULL if none is checked yet.
static const Expr *widest_of(ExprList values) {
    const Expr *widest = NULL;
    FOR_EACH(Expr *, item, values) {
        const Expr *value = *item;
        if (!value) continue;
        if (is_error(value)) return value;
        if (!widest || (widest->type != value->type && type_widens_to(widest->type, value->type))) widest = value;
    }
    return widest;
}

static bool all_widen_to(ExprList values, const Type *type) {
    FOR_EACH(Expr *, value, values)
        if (*value && !type_widens_to((*value)->type, type)) return false;
    return true;
}

// It is a string or a line, as its neighbours are.
static bool is_bare_string(const ExprNode *node) {
    node = without_parentheses(node);
    return node->kind == NODE_STRING && !node->name.text;
}

// Checks those that have a type of their own, and gives how open the rest are.
static Open check_closed_values(Checker *checker, const Alike *alike) {
    Open most_open = {.level = OPEN_INTEGER};
    const Type *hint = alike->only_selects ? alike->hint : NULL;
    for (int i = 0; i < alike->values.count; i++) {
        if (alike->values.items[i] || is_bare_string(alike->nodes[i])) continue;
        Open open = openness(checker, alike->nodes[i]);
        if (open.level != OPEN_NOT) {
            most_open = join_open(most_open, open);
            continue;
        }
        Expr *value = check_value(checker, alike->nodes[i], hint);
        if (!hint && value->type->kind == TYPE_ENUM) hint = value->type; // for the message about a forgotten dot
        if (!hint && type_is_choice(value->type)) hint = value->type;    // for completion
        if (!hint && (type_is_line(innermost_type(value->type)) || type_is_list(value->type) || value->type->index))
            hint = value->type;
        alike->values.items[i] = value;
    }
    for (int i = 0; i < alike->values.count; i++)
        if (alike->values.items[i] && !hint && type_is_line(alike->values.items[i]->type))
            hint = alike->values.items[i]->type;
    for (int i = 0; i < alike->values.count; i++)
        if (!alike->values.items[i] && is_bare_string(alike->nodes[i]))
            alike->values.items[i] = check_value(checker, alike->nodes[i], hint);
    return most_open;
}

static void check_open_values(Checker *checker, const Alike *alike, const Type *hint) {
    for (int i = 0; i < alike->values.count; i++) {
        if (alike->values.items[i]) continue;
        Expr *value = check_value(checker, alike->nodes[i], hint);
        bool lacks_context = !hint || (hint->kind != TYPE_ENUM && !type_is_number(hint));
        if (is_error(value) && lacks_context) hint = value->type; // the rest would say the same
        alike->values.items[i] = value;
    }
}

const Type *check_alike(Checker *checker, Alike alike) {
    Open open = check_closed_values(checker, &alike);
    const Expr *widest = widest_of(alike.values);
    bool may_take_hint = alike.only_selects && alike.hint && alike.hint->kind != TYPE_ERROR;
    const Type *beside = widest ? widest->type : NULL;
    if (may_take_hint && all_widen_to(alike.values, alike.hint)) beside = alike.hint;
    check_open_values(checker, &alike, hint_for_open(open, beside, alike.hint));

    // A mismatch is blamed on a literal rather than on the value beside it.
    const Expr *overall = widest_of(alike.values);
    if (is_error(overall)) return overall->type;
    if (!widest || type_widens_to(widest->type, overall->type)) widest = overall;
    const Type *type = may_take_hint && all_widen_to(alike.values, alike.hint) ? alike.hint : widest->type;
    FOR_EACH(Expr *, item, alike.values) {
        Expr *value = *item;
        if (type_widens_to(value->type, type)) {
            *item = convert(checker, value, type, value->span);
            continue;
        }
        reject(checker, value->span, "%s must have one type, but this is `%s` and `%s` is `%s`", alike.what,
               value->type->name, quote(checker, widest->span), type->name);
        if (type_is_integer(type) && type_is_float(value->type))
            advise_on_mismatch(checker, widest, value->type);
        else
            advise_on_mismatch(checker, value, type);
        return basic_type(TYPE_ERROR);
    }
    return type;
}
