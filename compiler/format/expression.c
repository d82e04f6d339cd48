// Lays out expressions, filters and types. An operator that does not fit starts the next line.
#include "format/parts.h"

void format_type(Formatter *f, const TypeNode *type) {
    if (!type) return;
    if (type->element) {
        format_type(f, type->element);
        format_expression(f, type->length);
    }
    pass_until(f, type->span.end);
}

int format_arguments(Formatter *f, Enclosure list, ArgumentList arguments) {
    int hinge = 0;
    FOR_EACH(ArgumentNode, argument, arguments) {
        begin_element(f, &list);
        hinge = format_expression(f, argument->value);
    }
    return end_list(f, &list, hinge);
}

int format_filter(Formatter *f, const FilterNode *filter) {
    if (!filter) return 0;
    pass_until(f, filter->span.begin);
    pass_piece(f);
    if (next_kind(f) == TOKEN_LEFT_PAREN) return format_arguments(f, begin_brackets(f), filter->terms);
    pass_piece(f);
    return 0;
}

void format_suffix(Formatter *f, const ExprNode *operand, int anchor) {
    if (!operand) return;
    int word = f->next;
    int hinge = format_expression(f, operand);
    allow_wrap(f, WRAP_IF_BETTER, word, hinge, anchor);
}

void format_value(Formatter *f, const ExprNode *value, int anchor) {
    if (!value) return;
    int first = pass_until(f, value->span.begin);
    int hinge = format_expression(f, value);
    allow_wrap(f, bracket_hinge(f, hinge) ? WRAP_RELUCTANTLY : WRAP_IF_BETTER, first, hinge, anchor);
}

static int format_array(Formatter *f, const ExprNode *node) {
    Enclosure list = begin_brackets(f);
    int hinge = 0;
    FOR_EACH(ExprNode *, element, node->elements) {
        begin_element(f, &list);
        hinge = format_expression(f, *element);
    }
    return end_list(f, &list, hinge);
}

static int format_table(Formatter *f, const ExprNode *node) {
    Enclosure list = begin_brackets(f);
    int hinge = 0;
    FOR_EACH(ChoiceNode, entry, node->choices) {
        begin_element(f, &list);
        format_expression(f, entry->condition);
        hinge = format_expression(f, entry->value);
    }
    return end_list(f, &list, hinge);
}

static int format_pick(Formatter *f, const ExprNode *node) {
    int first = f->next;
    while (next_kind(f) != TOKEN_LEFT_BRACKET) pass_piece(f);
    Enclosure list = begin_brackets(f);
    FOR_EACH(PickEntryNode, entry, node->pick.entries) {
        begin_element(f, &list);
        format_expression(f, entry->value);
        format_suffix(f, entry->odds, f->item);
    }
    int hinge = end_list(f, &list, 0);
    format_suffix(f, node->operand, first);
    return hinge;
}

// Conditions get a line each, since each is read on its own. The terms of a sum fill their lines.
static int format_chain(Formatter *f, const ExprNode *node) {
    int first = f->next;
    int previous = first;
    const Piece *inner = &f->pieces[format_expression(f, node->operand)];
    int first_operator = f->next;
    Operator op = node->links.items[0].op;
    int group = op == OP_AND || op == OP_OR ? add_group(f, WRAP_ALL, first, 0) : 0;
    if (group && (inner->kind == TOKEN_AND || inner->kind == TOKEN_OR)) f->groups.items[inner->group].is_inset = true;
    FOR_EACH(LinkNode, link, node->links) {
        int sign = f->next;
        int hinge = format_expression(f, link->operand);
        if (group)
            place_piece(f, sign, group, first, 1);
        else if (node->links.count == 1)
            allow_wrap(f, WRAP_IF_BETTER, sign, hinge, first);
        else
            fill_after(f, previous, sign, first);
        previous = sign;
    }
    if (group) end_group(f, group);
    return first_operator;
}

static int format_comparison(Formatter *f, const ExprNode *node) {
    int first = f->next;
    format_expression(f, node->operand);
    int sign = f->next;
    int hinge = 0;
    if (node->kind == NODE_HAS) {
        hinge = format_filter(f, node->filter);
    } else if (node->kind == NODE_IN_RANGE) {
        format_expression(f, node->range.low);
        format_expression(f, node->range.high);
    } else {
        hinge = format_expression(f, node->right);
    }
    bool ends_in_list = node->kind != NODE_COMPARE && bracket_hinge(f, hinge);
    allow_wrap(f, ends_in_list ? WRAP_RELUCTANTLY : WRAP_IF_BETTER, sign, hinge, first);
    return ends_in_list ? hinge : sign;
}

// With one condition, `?` and `:` each start a line. With more, a line holds a condition and its value.
static int format_conditional(Formatter *f, const ExprNode *node) {
    int first = f->next;
    int group = add_group(f, WRAP_ALL, first, 0);
    int hinge = 0;
    FOR_EACH(ChoiceNode, choice, node->choices) {
        int condition = pass_until(f, choice->condition->span.begin);
        format_expression(f, choice->condition);
        int question = f->next;
        if (node->choices.count > 1) {
            format_suffix(f, choice->value, condition);
        } else {
            place_piece(f, question, group, first, 1);
            format_expression(f, choice->value);
        }
        int colon = f->next;
        place_piece(f, colon, group, first, 1);
        f->pieces[colon].is_spaced = true;
        if (!hinge) hinge = node->choices.count > 1 ? colon : question;
    }
    format_expression(f, node->operand);
    end_group(f, group);
    return hinge;
}

static int format_parts(Formatter *f, const ExprNode *node) {
    int hinge = 0;
    switch (node->kind) {
    case NODE_UNARY:
        pass_piece(f);
        if (node->op == OP_NEGATE && next_kind(f) != TOKEN_MINUS) join_next(f);
        return format_expression(f, node->operand);
    case NODE_PARENTHESES:
    case NODE_MATCH: return format_expression(f, node->operand);
    case NODE_FIELD:
        hinge = format_expression(f, node->operand);
        // `1.x` would be one malformed number.
        if (node->operand->kind != NODE_INTEGER) join_next(f);
        return hinge;
    case NODE_INDEX:
        hinge = format_expression(f, node->operand);
        join_next(f);
        format_expression(f, node->right);
        return hinge;
    case NODE_CALL:
        pass_piece(f);
        join_next(f);
        return format_arguments(f, begin_brackets(f), node->arguments);
    case NODE_CAST:
        hinge = format_expression(f, node->operand);
        format_type(f, node->type);
        return hinge;
    case NODE_ARRAY: return format_array(f, node);
    case NODE_TABLE: return format_table(f, node);
    case NODE_PICK: return format_pick(f, node);
    case NODE_CHAIN: return format_chain(f, node);
    case NODE_COMPARE:
    case NODE_IN:
    case NODE_IN_RANGE:
    case NODE_HAS: return format_comparison(f, node);
    case NODE_CONDITIONAL: return format_conditional(f, node);
    case NODE_NAME:
        // In an attribute, it may have hyphens.
        for (pass_piece(f); f->pieces[f->next].begin < node->span.end; pass_piece(f)) join_next(f);
        break;
    case NODE_ERROR:
    case NODE_INTEGER:
    case NODE_FLOAT:
    case NODE_STRING:
    case NODE_BOOL:
    case NODE_NONE:
    case NODE_ENUM_VALUE: break;
    }
    return 0;
}

int format_expression(Formatter *f, const ExprNode *node) {
    if (!node) return 0;
    pass_until(f, node->span.begin);
    int hinge = format_parts(f, node);
    pass_until(f, node->span.end);
    return hinge;
}
