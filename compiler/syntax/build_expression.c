// Makes the syntax tree's expressions, for the grammar's actions. The driver limits how deep brackets go; operators
// that nest without brackets are counted here.
#include <string.h>

#include "base/limits.h"
#include "syntax/build.h"
#include "syntax/token_errors.h"

static void cover(ExprNode *node, const ExprNode *part) {
    if (part && part->height > node->height) node->height = part->height;
}

static void cover_arguments(ExprNode *node, ArgumentList arguments) {
    FOR_EACH(ArgumentNode, argument, arguments) cover(node, argument->value);
}

static ExprNode *new_node(Builder *builder, ExprNodeKind kind, Span span, ExprNode *operand) {
    ExprNode *node = NEW(builder->context->arena, ExprNode);
    node->kind = kind;
    node->span = span;
    node->operand = operand;
    cover(node, operand);
    return node;
}

static ExprNode *spoil(Builder *builder, ExprNode *node) {
    mark_damage(builder, node->span.end);
    *node = (ExprNode){.kind = NODE_ERROR, .span = node->span, .height = node->height};
    return node;
}

// Adds a level to `node`, whose height so far is that of its deepest operand, and checks it against the limit.
static ExprNode *nest(Builder *builder, ExprNode *node) {
    if (++node->height <= MAX_NESTING) return node;
    if (node->height == MAX_NESTING + 1)
        report(builder->context, CODE_LIMIT, node->span, "this expression is nested more than %d deep", MAX_NESTING);
    return spoil(builder, node);
}

ExprNode *build_literal(Builder *builder, Token token) {
    ExprNode *node = new_node(builder, NODE_ERROR, token.span, NULL);
    switch (token.kind) {
    case TOKEN_INTEGER:
        node->kind = NODE_INTEGER;
        if (integer_value(token.span, &node->integer)) break;
        report(builder->context, CODE_TYPE, token.span, "%s does not fit any integer type: it needs more than 64 bits",
               quote_span(builder->context->arena, token.span));
        node->kind = NODE_ERROR;
        break;
    case TOKEN_FLOAT:
        node->kind = NODE_FLOAT;
        node->text = float_digits(builder->context, token.span);
        break;
    case TOKEN_STRING:
        node->kind = NODE_STRING;
        node->text = string_value(builder->context, token.span);
        node->doc = map_get_number(&builder->docs, token.span.begin);
        PUSH(builder->context->arena, builder->strings, node);
        break;
    case TOKEN_TRUE:
    case TOKEN_FALSE:
        node->kind = NODE_BOOL;
        node->integer = token.kind == TOKEN_TRUE;
        break;
    case TOKEN_NONE: node->kind = NODE_NONE; break;
    default: break;
    }
    return node;
}

ExprNode *build_tagged_string(Builder *builder, Token string, Token tag) {
    ExprNode *node = build_literal(builder, string);
    node->span.end = tag.span.end;
    tag.span.begin++;
    node->name = build_name(builder, tag.span);
    PUSH(builder->context->arena, builder->file->tags, node->name.text);
    return node;
}

Span quoted_part(const ExprNode *string) {
    Lexer lexer = {.source = string->span.source, .offset = string->span.begin};
    return string->name.text ? next_token(&lexer).span : string->span;
}

ExprNode *build_named(Builder *builder, ExprNodeKind kind, Span span, Name name) {
    ExprNode *node = new_node(builder, kind, span, NULL);
    node->name = name;
    return node;
}

ExprNode *build_parentheses(Builder *builder, Span span, ExprNode *operand) {
    return new_node(builder, NODE_PARENTHESES, span, operand);
}

ExprNode *build_array(Builder *builder, Span span, ExprNodeList elements) {
    ExprNode *node = new_node(builder, NODE_ARRAY, span, NULL);
    node->elements = elements;
    FOR_EACH(ExprNode *, element, elements) cover(node, *element);
    return node;
}

ExprNode *build_table(Builder *builder, Token bracket) { return new_node(builder, NODE_TABLE, bracket.span, NULL); }

ExprNode *build_table_entry(Builder *builder, ExprNode *table, ExprNode *key, ExprNode *value) {
    PUSH(builder->context->arena, table->choices, (ChoiceNode){key, value});
    cover(table, key);
    cover(table, value);
    return table;
}

ExprNode *build_call(Builder *builder, Name name, ArgumentList arguments, Token last) {
    ExprNode *node = build_named(builder, NODE_CALL, span_join(name.span, last.span), name);
    node->arguments = arguments;
    cover_arguments(node, arguments);
    return node;
}

ExprNode *build_field(Builder *builder, ExprNode *operand, Name name) {
    ExprNode *node = new_node(builder, NODE_FIELD, span_join(operand->span, name.span), operand);
    node->name = name;
    return nest(builder, node);
}

ExprNode *build_index(Builder *builder, ExprNode *operand, ExprNode *index, Token last) {
    ExprNode *node = new_node(builder, NODE_INDEX, span_join(operand->span, last.span), operand);
    node->right = index;
    cover(node, index);
    return nest(builder, node);
}

ExprNode *build_prefix(Builder *builder, Token op, ExprNode *operand) {
    ExprNodeKind kind = op.kind == TOKEN_MATCH ? NODE_MATCH : NODE_UNARY;
    ExprNode *node = new_node(builder, kind, span_join(op.span, operand->span), operand);
    if (op.kind == TOKEN_MINUS) node->op = OP_NEGATE;
    if (op.kind == TOKEN_BANG) node->op = OP_NOT;
    if (op.kind == TOKEN_TILDE) node->op = OP_COMPLEMENT;
    return nest(builder, node);
}

ExprNode *build_cast(Builder *builder, ExprNode *operand, TypeNode *type) {
    ExprNode *node = new_node(builder, NODE_CAST, span_join(operand->span, type->span), operand);
    node->type = type;
    for (; type; type = type->element) cover(node, type->length);
    return nest(builder, node);
}

// The first operator of those that bind as tightly as `op`.
static Operator level_of(Operator op) {
    switch (op) {
    case OP_DIVIDE:
    case OP_REMAINDER: return OP_MULTIPLY;
    case OP_SUBTRACT: return OP_ADD;
    case OP_SHIFT_RIGHT: return OP_SHIFT_LEFT;
    default: return op;
    }
}

ExprNode *build_link(Builder *builder, ExprNode *left, Token op, ExprNode *right) {
    LinkNode link = {binary_operator(op.kind), op.span, right};
    bool continues = left->kind == NODE_CHAIN && level_of(left->links.items[0].op) == level_of(link.op);
    ExprNode *chain = continues ? left : new_node(builder, NODE_CHAIN, left->span, left);
    PUSH(builder->context->arena, chain->links, link);
    check_chain_length(builder, chain->links.count, op.span);
    chain->span.end = right->span.end;
    cover(chain, right);
    return chain;
}

// The error that replaces a chain keeps its `op`, so that a further link is known to be part of the same mistake.
static ExprNode *refuse_chaining(Builder *builder, ExprNode *node, Span op) {
    const ExprNode *left = node->operand;
    bool chains =
        left->kind == NODE_COMPARE || left->kind == NODE_IN || left->kind == NODE_IN_RANGE || left->kind == NODE_HAS;
    if (chains)
        report(builder->context, CODE_SYNTAX, op, "comparisons do not chain; join them with `&&`, or add parentheses");
    if (chains || (left->kind == NODE_ERROR && left->op == OP_EQUAL)) spoil(builder, node)->op = OP_EQUAL;
    return node;
}

ExprNode *build_comparison(Builder *builder, ExprNode *left, Token op, ExprNode *right) {
    ExprNodeKind kind = op.kind == TOKEN_IN ? NODE_IN : NODE_COMPARE;
    ExprNode *node = new_node(builder, kind, span_join(left->span, right->span), left);
    node->op = binary_operator(op.kind);
    node->right = right;
    cover(node, right);
    return refuse_chaining(builder, node, op.span);
}

ExprNode *build_in_range(Builder *builder, ExprNode *left, Token op, ExprNode *low, ExprNode *high, bool is_closed) {
    ExprNode *node = new_node(builder, NODE_IN_RANGE, span_join(left->span, high->span), left);
    node->range.low = low;
    node->range.high = high;
    node->range.is_closed = is_closed;
    cover(node, low);
    cover(node, high);
    return refuse_chaining(builder, node, op.span);
}

ExprNode *build_has(Builder *builder, ExprNode *left, FilterNode *filter) {
    ExprNode *node = new_node(builder, NODE_HAS, span_join(left->span, filter->span), left);
    node->filter = filter;
    cover_arguments(node, filter->terms);
    return refuse_chaining(builder, node, filter->span);
}

ExprNode *build_choice(Builder *builder, ExprNode *choices, ExprNode *condition, ExprNode *value) {
    if (!choices) choices = new_node(builder, NODE_CONDITIONAL, condition->span, NULL);
    PUSH(builder->context->arena, choices->choices, (ChoiceNode){condition, value});
    check_chain_length(builder, choices->choices.count, condition->span);
    cover(choices, condition);
    cover(choices, value);
    return choices;
}

ExprNode *build_conditional(Builder *builder, ExprNode *choices, ExprNode *otherwise) {
    choices->operand = otherwise;
    choices->span.end = otherwise->span.end;
    cover(choices, otherwise);
    return nest(builder, choices);
}

ExprNode *build_pick(Builder *builder, Token keyword, Name mode, PerNode per) {
    ExprNode *node = new_node(builder, NODE_PICK, keyword.span, NULL);
    if (!mode.text) return node;
    if (per.names.count) {
        PerNode *kept = NEW(builder->context->arena, PerNode);
        *kept = per;
        node->pick.per = kept;
    }
    if (strcmp(mode.text, "shuffle") == 0)
        node->pick.mode = PICK_SHUFFLE;
    else if (strcmp(mode.text, "cycle") == 0)
        node->pick.mode = PICK_CYCLE;
    else {
        report(builder->context, CODE_SYNTAX, mode.span, "expected `shuffle`, `cycle` or `[`, found %s",
               quote_span(builder->context->arena, mode.span));
        mark_damage(builder, mode.span.end);
    }
    return node;
}

// An entry's `///` is for each string in it. One that starts the entry has it already.
static void share_entry_docs(Builder *builder, const ExprNode *pick) {
    int next = builder->strings.count;
    for (int i = pick->pick.entries.count; i-- > 0;) {
        Span entry = pick->pick.entries.items[i].value->span;
        const char *doc = map_get_number(&builder->docs, entry.begin);
        while (doc && next && builder->strings.items[next - 1]->span.begin > entry.begin) {
            ExprNode *string = builder->strings.items[--next];
            if (string->kind != NODE_STRING || string->span.begin >= entry.end) continue;
            string->doc = string->doc ? arena_format(builder->context->arena, "%s\n%s", doc, string->doc) : doc;
        }
    }
}

ExprNode *build_pick_end(Builder *builder, ExprNode *pick, ExprNode *otherwise) {
    share_entry_docs(builder, pick);
    FOR_EACH(PickEntryNode, entry, pick->pick.entries) {
        cover(pick, entry->value);
        cover(pick, entry->odds);
    }
    pick->operand = otherwise;
    if (otherwise) pick->span.end = otherwise->span.end;
    cover(pick, otherwise);
    return nest(builder, pick);
}
