// Makes the syntax tree's declarations, rules and statements, for the grammar's actions.
#include "syntax/build.h"

#include "base/limits.h"
#include "base/text.h"
#include "syntax/keywords.h"

void mark_damage(Builder *builder, uint32_t offset) { PUSH(builder->context->arena, builder->damage, offset); }

void check_chain_length(Builder *builder, int links, Span last_link) {
    if (links != MAX_CHAIN_LINKS + 1) return;
    report(builder->context, CODE_LIMIT, last_link, "this chain has more than %d links; split it up", MAX_CHAIN_LINKS);
    mark_damage(builder, last_link.end);
}

Name build_name(Builder *builder, Span span) {
    return (Name){intern_bytes(builder->context, span.source->text + span.begin, span.end - span.begin), span};
}

static void add_doc(Builder *builder, Text *text, Span documented) {
    const char *doc = map_get_number(&builder->docs, documented.begin);
    if (!doc) return;
    if (text->bytes) text_add_char(text, '\n');
    text_add(text, doc);
}

Preamble build_preamble(Builder *builder, Preamble preamble, Span subject) {
    Text text = {.arena = builder->context->arena};
    FOR_EACH(AttributeNode, attribute, preamble.attributes) add_doc(builder, &text, attribute->span);
    add_doc(builder, &text, subject);
    preamble.doc = text.bytes;
    return preamble;
}

DeclNode *build_declaration(Builder *builder, DeclNodeKind kind, Span span, Name name) {
    DeclNode *node = NEW(builder->context->arena, DeclNode);
    *node = (DeclNode){.kind = kind, .span = span, .name = name};
    return node;
}

DeclNode *build_record(Builder *builder, Token keyword, Name name, MemberList members, Token last) {
    DeclNodeKind kind = NODE_STRUCT;
    declaration_kind_of(keyword.kind, &kind);
    DeclNode *node = build_declaration(builder, kind, span_join(keyword.span, last.span), name);
    node->members = members;
    return node;
}

MemberNode *build_member(Builder *builder, Preamble preamble, Span span, Name name, TypeNode *type, ExprNode *initial) {
    MemberNode *node = NEW(builder->context->arena, MemberNode);
    *node = (MemberNode){.span = span, .name = name, .type = type, .initial = initial};
    node->preamble = build_preamble(builder, preamble, span);
    return node;
}

RuleItemNode *build_item(Builder *builder, RuleItemKind kind, Span span, Name name) {
    RuleItemNode *node = NEW(builder->context->arena, RuleItemNode);
    *node = (RuleItemNode){.kind = kind, .span = span, .name = name};
    return node;
}

static bool has_option(const RuleOptionsNode *options, TokenKind keyword) {
    switch (keyword) {
    case TOKEN_PRIORITY: return options->priority != NULL;
    case TOKEN_ODDS: return options->odds != NULL;
    case TOKEN_UTILITY: return options->utility != NULL;
    case TOKEN_TITLE: return options->title != NULL;
    case TOKEN_COOLDOWN:
    case TOKEN_ONCE: return false; // there may be several
    default: return options->holder_filter != NULL;
    }
}

RuleOptionsNode *build_option(Builder *builder, RuleItemNode *rule, Token keyword) {
    if (!rule->options) rule->options = NEW(builder->context->arena, RuleOptionsNode);
    if (has_option(rule->options, keyword.kind)) {
        report(builder->context, CODE_SYNTAX, keyword.span, "this rule already has `%s`", token_spelling(keyword.kind));
        mark_damage(builder, keyword.span.end);
    }
    return rule->options;
}

void build_limit(Builder *builder, RuleItemNode *rule, Token keyword, ExprNode *seconds, PerNode per) {
    RuleOptionsNode *options = build_option(builder, rule, keyword);
    PUSH(builder->context->arena, options->limits, (LimitNode){keyword.span, seconds, per});
}

SystemBlockNode *build_system_block(Builder *builder, SystemBlockKind kind, Span span) {
    SystemBlockNode *node = NEW(builder->context->arena, SystemBlockNode);
    *node = (SystemBlockNode){.kind = kind, .span = span};
    return node;
}

TypeNode *build_type(Builder *builder, TypeNode type) {
    TypeNode *node = NEW(builder->context->arena, TypeNode);
    *node = type;
    return node;
}

FilterNode *build_filter(Builder *builder, Span span, ArgumentList terms) {
    FilterNode *node = NEW(builder->context->arena, FilterNode);
    *node = (FilterNode){span, terms};
    return node;
}

StmtNode *build_statement(Builder *builder, StmtNodeKind kind, Span span, ExprNode *value) {
    StmtNode *node = NEW(builder->context->arena, StmtNode);
    *node = (StmtNode){.kind = kind, .span = span, .value = value};
    return node;
}

StmtNode *build_loop(Builder *builder, StmtNodeKind kind, Token keyword, Name name, ExprNode *value, BlockNode *block) {
    StmtNode *node = build_statement(builder, kind, span_join(keyword.span, block->span), value);
    node->name = name;
    node->block = block;
    return node;
}

void build_branch(Builder *builder, StmtNode *statement, BranchNode branch) {
    check_chain_length(builder, statement->branches.count, branch.condition->span);
    PUSH(builder->context->arena, statement->branches, branch);
    statement->span.end = branch.block->span.end;
}
