// What the grammar's actions call to make the tree.
#ifndef TENET_SYNTAX_BUILD_H
#define TENET_SYNTAX_BUILD_H

#include "base/context.h"
#include "base/map.h"
#include "syntax/literal.h"
#include "syntax/token.h"
#include "syntax/tree.h"

typedef struct {
    Context *context;
    FileNode *file;
    Map docs;              // from a token's offset to the `///` text before it
    ExprNodeList strings;  // each NODE_STRING so far
    LIST(uint32_t) damage; // the offsets at which text with a syntax error ends
} Builder;

// The declaration whose text reaches `offset` will be `is_broken`.
void mark_damage(Builder *builder, uint32_t offset);
void check_chain_length(Builder *builder, int links, Span last_link);

Name build_name(Builder *builder, Span span);
// Adds the docs before and between the attributes; `subject` is what they stand before.
Preamble build_preamble(Builder *builder, Preamble preamble, Span subject);
DeclNode *build_declaration(Builder *builder, DeclNodeKind kind, Span span, Name name);
DeclNode *build_record(Builder *builder, Token keyword, Name name, MemberList members, Token last);
MemberNode *build_member(Builder *builder, Preamble preamble, Span span, Name name, TypeNode *type, ExprNode *initial);
RuleItemNode *build_item(Builder *builder, RuleItemKind kind, Span span, Name name);
// The rule's options, for the caller to set the one that `keyword` starts.
RuleOptionsNode *build_option(Builder *builder, RuleItemNode *rule, Token keyword);
void build_limit(Builder *builder, RuleItemNode *rule, Token keyword, ExprNode *seconds, PerNode per);
SystemBlockNode *build_system_block(Builder *builder, SystemBlockKind kind, Span span);
TypeNode *build_type(Builder *builder, TypeNode type);
FilterNode *build_filter(Builder *builder, Span span, ArgumentList terms);

StmtNode *build_statement(Builder *builder, StmtNodeKind kind, Span span, ExprNode *value);
StmtNode *build_loop(Builder *builder, StmtNodeKind kind, Token keyword, Name name, ExprNode *value, BlockNode *block);
void build_branch(Builder *builder, StmtNode *statement, BranchNode branch);

// For `+` and `+=` alike; OP_NONE for any other token.
Operator binary_operator(TokenKind kind);

ExprNode *build_literal(Builder *builder, Token token);
ExprNode *build_tagged_string(Builder *builder, Token string, Token tag);
ExprNode *build_named(Builder *builder, ExprNodeKind kind, Span span, Name name);
ExprNode *build_parentheses(Builder *builder, Span span, ExprNode *operand);
ExprNode *build_array(Builder *builder, Span span, ExprNodeList elements);
ExprNode *build_table(Builder *builder, Token bracket);
// Gives the table.
ExprNode *build_table_entry(Builder *builder, ExprNode *table, ExprNode *key, ExprNode *value);
ExprNode *build_call(Builder *builder, Name name, ArgumentList arguments, Token last);
ExprNode *build_field(Builder *builder, ExprNode *operand, Name name);
ExprNode *build_index(Builder *builder, ExprNode *operand, ExprNode *index, Token last);
ExprNode *build_prefix(Builder *builder, Token op, ExprNode *operand);
ExprNode *build_cast(Builder *builder, ExprNode *operand, TypeNode *type);
ExprNode *build_link(Builder *builder, ExprNode *left, Token op, ExprNode *right);
ExprNode *build_comparison(Builder *builder, ExprNode *left, Token op, ExprNode *right);
ExprNode *build_in_range(Builder *builder, ExprNode *left, Token op, ExprNode *low, ExprNode *high, bool is_closed);
ExprNode *build_has(Builder *builder, ExprNode *left, FilterNode *filter);
// Adds to `choices`, which is NULL for the first. build_conditional ends them.
ExprNode *build_choice(Builder *builder, ExprNode *choices, ExprNode *condition, ExprNode *value);
ExprNode *build_conditional(Builder *builder, ExprNode *choices, ExprNode *otherwise);
ExprNode *build_pick(Builder *builder, Token keyword, Name mode, PerNode per);
ExprNode *build_pick_end(Builder *builder, ExprNode *pick, ExprNode *otherwise);

#endif
