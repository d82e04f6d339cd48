// Tenet's grammar. It is only ever given tokens that it accepts: syntax/parse.c asks first, and recovers from errors.

%name Lemon
%token_prefix LEMON_
%token_type {Token}
%extra_context {Builder *b}
%start_symbol file

// Room for MAX_NESTING groups, blocks and brackets, with an operator of each precedence waiting in every bracket.
%stack_size 10000

%include {
#define YYNOERRORRECOVERY
#include "syntax/build.h"
#include "syntax/grammar.h"

#define ADD(list, ...) PUSH(b->context->arena, list, __VA_ARGS__)
#define SPAN(first, last) span_join((first).span, (last).span)
}

%code {
#include "automaton.inc"
}

%left OR.
%left AND.
%left FALLBACK.
%left BAR.
%left CARET.
%left AMPERSAND.
%left SHIFT_LEFT SHIFT_RIGHT.
%left PLUS MINUS.
%left STAR SLASH PERCENT.
%left AS.
%right BANG.

// Names. Every word that is not reserved is one.

%type name {Name}
name(A) ::= NAME|AFTER|BEFORE|COMPONENT|COOLDOWN|CRITERION|ENUM|EVENT|EVERY|EXPORT|EXTEND|EXTERN|IMPORT
           |INIT|LOAD|MODULE|ODDS|ON|ONCE|OVERRIDE|PER|PICKS|PREFAB|PREFER|PRIORITY|PURE|QUERY|RULE|RULESET|SHUTDOWN
           |RELATION|SINGLETON|STRUCT|SYSTEM|TEST|TITLE|UPDATE|UTILITY|WEIGHT(T).
    { A = build_name(b, T.span); }

// These can be a keyword where a name can start too, and lemon only sees that in a rule of their own.
name(A) ::= EXPLAIN(T). { A = build_name(b, T.span); }
name(A) ::= TIMED(T).   { A = build_name(b, T.span); }

%type names {NameList}
names(A) ::= name(N).                { A = (NameList){0}; ADD(A, N); }
names(A) ::= names(A) COMMA name(N). { ADD(A, N); }

comma_opt ::= .
comma_opt ::= COMMA.

// Attributes

%type preamble {Preamble}
preamble(A) ::= .                         { A = (Preamble){0}; }
preamble(A) ::= preamble(A) attribute(T). { ADD(A.attributes, T); }

%type attribute {AttributeNode}
attribute(A) ::= AT(K) name(N). { A = (AttributeNode){.span = SPAN(K, N), .name = N}; }
attribute(A) ::= AT(K) name(N) LEFT_PAREN RIGHT_PAREN(Z). { A = (AttributeNode){.span = SPAN(K, Z), .name = N}; }
attribute(A) ::= AT(K) name(N) LEFT_PAREN settings(L) comma_opt RIGHT_PAREN(Z).
    { A = (AttributeNode){SPAN(K, Z), N, L}; }

%type settings {ExprNodeList}
settings(A) ::= setting(E).                   { A = (ExprNodeList){0}; ADD(A, E); }
settings(A) ::= settings(A) COMMA setting(E). { ADD(A, E); }

%type setting {ExprNode *}
setting(A) ::= hyphenated(S).           { A = build_named(b, NODE_NAME, S, build_name(b, S)); }
setting(A) ::= INTEGER|STRING|ERROR(T). { A = build_literal(b, T); }

%type hyphenated {Span}
hyphenated(A) ::= name(N).                     { A = N.span; }
hyphenated(A) ::= hyphenated(A) MINUS name(N). { A.end = N.span.end; }
// So that `never-match` is told the right spelling, and not that `match` is reserved.
hyphenated(A) ::= hyphenated(A) MINUS MATCH(T). { A.end = T.span.end; }

// Declarations

file ::= declarations.

declarations ::= .
declarations ::= declarations preamble(P) declaration(D).
    { D->preamble = build_preamble(b, P, D->span); ADD(b->file->declarations, D); }

%type declaration {DeclNode *}
declaration(A) ::= MODULE(K) name(N) SEMICOLON(Z).   { A = build_declaration(b, NODE_MODULE, SPAN(K, Z), N); }
declaration(A) ::= IMPORT(K) title(N) SEMICOLON(Z).  { A = build_declaration(b, NODE_IMPORT, SPAN(K, Z), N); }
declaration(A) ::= TEST(K) title(N) block(B). { A = build_declaration(b, NODE_TEST, SPAN(K, *B), N); A->block = B; }
declaration(A) ::= COMPONENT|EVENT|RELATION(K) name(N) SEMICOLON(Z). { A = build_record(b, K, N, (MemberList){0}, Z); }
declaration(A) ::= COMPONENT|EVENT|RELATION(K) name(N) LEFT_BRACE fields(L) RIGHT_BRACE(Z).
    { A = build_record(b, K, N, L, Z); }
declaration(A) ::= STRUCT|SINGLETON(K) name(N) LEFT_BRACE fields(L) RIGHT_BRACE(Z). { A = build_record(b, K, N, L, Z); }
declaration(A) ::= QUERY(K) name(N) filter(F) SEMICOLON(Z).
    { A = build_declaration(b, NODE_QUERY, SPAN(K, Z), N); A->filter = F; }
declaration(A) ::= RULESET(K) name(N) parameters(P) result(T) LEFT_BRACE items(L) RIGHT_BRACE(Z).
    { A = build_declaration(b, NODE_RULESET, SPAN(K, Z), N); A->members = P; A->type = T; A->items = L; }
declaration(A) ::= enum(A).
declaration(A) ::= replaceable(A).
declaration(A) ::= OVERRIDE(K) replaceable(D). { A = D; A->is_override = true; A->span.begin = K.span.begin; }
declaration(A) ::= EXTEND(K) extension(D).     { A = D; A->is_extension = true; A->span.begin = K.span.begin; }

%type title {Name}
title(A) ::= STRING(T). { A = (Name){string_value(b->context, T.span), T.span}; }

%type replaceable {DeclNode *}
replaceable(A) ::= CONST(K) name(N) annotation(T) ASSIGN expr(E) SEMICOLON(Z).
    { A = build_declaration(b, NODE_CONST, SPAN(K, Z), N); A->type = T; A->value = E; }
replaceable(A) ::= function(A).
replaceable(A) ::= prefab(A).
replaceable(A) ::= system_body(A) RIGHT_BRACE(Z). { A->span.end = Z.span.end; }

%type extension {DeclNode *}
extension(A) ::= enum(A).
extension(A) ::= prefab(A).
extension(A) ::= RULESET(K) name(N) LEFT_BRACE items(L) RIGHT_BRACE(Z).
    { A = build_declaration(b, NODE_RULESET, SPAN(K, Z), N); A->items = L; }

%type enum {DeclNode *}
enum(A) ::= ENUM(K) name(N) LEFT_BRACE RIGHT_BRACE(Z). { A = build_record(b, K, N, (MemberList){0}, Z); }
enum(A) ::= ENUM(K) name(N) LEFT_BRACE enum_values(L) comma_opt RIGHT_BRACE(Z). { A = build_record(b, K, N, L, Z); }

%type enum_values {MemberList}
enum_values(A) ::= enum_value(M).                      { A = (MemberList){0}; ADD(A, M); }
enum_values(A) ::= enum_values(A) COMMA enum_value(M). { ADD(A, M); }

%type enum_value {MemberNode *}
enum_value(A) ::= preamble(P) name(N). { A = build_member(b, P, N.span, N, NULL, NULL); }

%type fields {MemberList}
fields(A) ::= . { A = (MemberList){0}; }
fields(A) ::= fields(A) preamble(P) name(N) COLON type(T) initial(E) SEMICOLON(Z).
    { ADD(A, build_member(b, P, SPAN(N, Z), N, T, E)); }
fields(A) ::= fields(A) preamble(P) TIMED(K) name(N) COLON type(T) initial(E) SEMICOLON(Z).
    { ADD(A, build_member(b, P, SPAN(K, Z), N, T, E)); LAST(A)->is_timed = true; }

%type initial {ExprNode *}
initial(A) ::= .               { A = NULL; }
initial(A) ::= ASSIGN expr(E). { A = E; }

%type prefab {DeclNode *}
prefab(A) ::= PREFAB(K) name(N) parents(P) LEFT_BRACE arguments(L) RIGHT_BRACE(Z).
    { A = build_declaration(b, NODE_PREFAB, SPAN(K, Z), N); A->parents = P; A->parts = L; }

%type parents {NameList}
parents(A) ::= .               { A = (NameList){0}; }
parents(A) ::= COLON names(L). { A = L; }

// Functions

%type function {DeclNode *}
function(A) ::= signature(A) block(B). { A->block = B; A->span.end = B->span.end; }
function(A) ::= EXPORT(K) signature(D) block(B). { A = D; A->is_export = true; A->block = B; A->span = SPAN(K, *B); }
function(A) ::= EXTERN(K) signature(D) SEMICOLON(Z). { A = D; A->is_extern = true; A->span = SPAN(K, Z); }
function(A) ::= EXTERN(K) PURE signature(D) SEMICOLON(Z).
    { A = D; A->is_extern = A->is_pure = true; A->span = SPAN(K, Z); }

%type signature {DeclNode *}
signature(A) ::= FN(K) name(N) parameters(P) result(T).
    { A = build_declaration(b, NODE_FUNCTION, K.span, N); A->members = P; A->type = T; }

%type result {TypeNode *}
result(A) ::= .              { A = NULL; }
result(A) ::= ARROW type(T). { A = T; }

%type parameters {MemberList}
parameters(A) ::= LEFT_PAREN RIGHT_PAREN.                             { A = (MemberList){0}; }
parameters(A) ::= LEFT_PAREN parameter_list(L) comma_opt RIGHT_PAREN. { A = L; }

%type parameter_list {MemberList}
parameter_list(A) ::= parameter(M).                         { A = (MemberList){0}; ADD(A, M); }
parameter_list(A) ::= parameter_list(A) COMMA parameter(M). { ADD(A, M); }

%type parameter {MemberNode *}
parameter(A) ::= filtered_parameter(A).
parameter(A) ::= filtered_parameter(A) ASSIGN expr(E). { A->initial = E; A->span.end = E->span.end; }

%type filtered_parameter {MemberNode *}
filtered_parameter(A) ::= typed_parameter(A).
filtered_parameter(A) ::= typed_parameter(A) filter(F). { A->filter = F; A->span.end = F->span.end; }

%type typed_parameter {MemberNode *}
typed_parameter(A) ::= preamble(P) name(N) COLON type(T). { A = build_member(b, P, SPAN(N, *T), N, T, NULL); }
typed_parameter(A) ::= preamble(P) name(N) COLON type(T) QUESTION(Z).
    { A = build_member(b, P, SPAN(N, Z), N, T, NULL); A->is_optional = true; }

// Rules

%type items {RuleItemList}
items(A) ::= .                             { A = (RuleItemList){0}; }
items(A) ::= items(A) preamble(P) item(I). { I->preamble = build_preamble(b, P, I->span); ADD(A, I); }

%type item {RuleItemNode *}
item(A) ::= named_item(A).
item(A) ::= OVERRIDE(K) named_item(I). { A = I; A->is_override = true; A->span.begin = K.span.begin; }
item(A) ::= WHEN(K) criteria(C) LEFT_BRACE items(L) RIGHT_BRACE(Z).
    { A = build_item(b, NODE_GROUP, SPAN(K, Z), (Name){0}); A->when = C; A->items = L; }

%type named_item {RuleItemNode *}
named_item(A) ::= CRITERION(K) name(N) ASSIGN criterion(C) SEMICOLON(Z).
    { A = build_item(b, NODE_CRITERION, SPAN(K, Z), N); ADD(A->when, C); }
named_item(A) ::= rule_criteria(A) block(B).                      { A->block = B; A->span.end = B->span.end; }
named_item(A) ::= rule_criteria(A) FAT_ARROW expr(E) SEMICOLON(Z). { A->result = E; A->span.end = Z.span.end; }

%type rule_criteria {RuleItemNode *}
rule_criteria(A) ::= rule_head(A) when(W) prefer(P). { A->when = W; A->prefer = P; }

%type rule_head {RuleItemNode *}
rule_head(A) ::= RULE(K) name(N).                  { A = build_item(b, NODE_RULE, K.span, N); }
rule_head(A) ::= rule_head(A) PRIORITY(K) expr(E). { build_option(b, A, K)->priority = E; }
rule_head(A) ::= rule_head(A) ODDS(K) expr(E).     { build_option(b, A, K)->odds = E; }
rule_head(A) ::= rule_head(A) UTILITY(K) expr(E).  { build_option(b, A, K)->utility = E; }
rule_head(A) ::= rule_head(A) TITLE(K) expr(E).    { build_option(b, A, K)->title = E; }
rule_head(A) ::= rule_head(A) ONCE(K) per(P).      { build_limit(b, A, K, NULL, P); }
rule_head(A) ::= rule_head(A) COOLDOWN(K) expr(E) per(P). { build_limit(b, A, K, E, P); }
rule_head(A) ::= rule_head(A) FOR(K) name(N) filter(F).
    { build_option(b, A, K)->holder = N; A->options->holder_filter = F; }

%type per {PerNode}
per(A) ::= .                                          { A = (PerNode){0}; }
per(A) ::= PER(K) name(N).                            { A = (PerNode){.span = SPAN(K, N)}; ADD(A.names, N); }
per(A) ::= PER(K) LEFT_PAREN names(L) RIGHT_PAREN(Z). { A = (PerNode){SPAN(K, Z), L}; }

%type when {CriterionNodeList}
when(A) ::= .                 { A = (CriterionNodeList){0}; }
when(A) ::= WHEN criteria(L). { A = L; }

%type prefer {CriterionNodeList}
prefer(A) ::= .                   { A = (CriterionNodeList){0}; }
prefer(A) ::= PREFER criteria(L). { A = L; }

%type criteria {CriterionNodeList}
criteria(A) ::= criterion(C).                   { A = (CriterionNodeList){0}; ADD(A, C); }
criteria(A) ::= criteria(A) COMMA criterion(C). { ADD(A, C); }

%type criterion {CriterionNode}
criterion(A) ::= expr(E).                { A = (CriterionNode){E->span, E, NULL}; }
criterion(A) ::= expr(E) WEIGHT expr(W). { A = (CriterionNode){SPAN(*E, *W), E, W}; }

// Systems

%type system_head {DeclNode *}
system_head(A) ::= SYSTEM(K) name(N).              { A = build_declaration(b, NODE_SYSTEM, K.span, N); }
system_head(A) ::= system_head(A) AFTER names(L).  { FOR_EACH(Name, name, L) ADD(A->after, *name); }
system_head(A) ::= system_head(A) BEFORE names(L). { FOR_EACH(Name, name, L) ADD(A->before, *name); }

%type system_body {DeclNode *}
system_body(A) ::= system_head(A) LEFT_BRACE.
system_body(A) ::= system_body(A) preamble(P) variable(V).
    { ADD(A->members, build_member(b, P, V->span, V->name, V->type, V->value)); }
system_body(A) ::= system_body(A) preamble(P) trigger(T) block(B).
    { T->preamble = build_preamble(b, P, T->span); T->block = B; T->span.end = B->span.end; ADD(A->blocks, T); }

%type trigger {SystemBlockNode *}
trigger(A) ::= INIT(K).                 { A = build_system_block(b, NODE_INIT, K.span); }
trigger(A) ::= LOAD(K).                 { A = build_system_block(b, NODE_LOAD, K.span); }
trigger(A) ::= SHUTDOWN(K).             { A = build_system_block(b, NODE_SHUTDOWN, K.span); }
trigger(A) ::= UPDATE(K).               { A = build_system_block(b, NODE_UPDATE, K.span); }
trigger(A) ::= UPDATE(K) EVERY expr(E). { A = build_system_block(b, NODE_UPDATE, K.span); A->period = E; }
trigger(A) ::= handler(A).
trigger(A) ::= handler(A) PRIORITY expr(E). { A->priority = E; }

%type handler {SystemBlockNode *}
handler(A) ::= subject(A).
handler(A) ::= subject(A) FOR name(N).           { A->target = N; }
handler(A) ::= subject(A) FOR name(N) filter(F). { A->target = N; A->filter = F; }

%type subject {SystemBlockNode *}
subject(A) ::= ON(K) name(S). { A = build_system_block(b, NODE_HANDLER, K.span); A->subject = S; }
subject(A) ::= ON(K) name(N) COLON name(S).
    { A = build_system_block(b, NODE_HANDLER, K.span); A->binding = N; A->subject = S; }

// Statements

%type block {BlockNode *}
block(A) ::= open_block(A) RIGHT_BRACE(Z). { A->span.end = Z.span.end; }

%type open_block {BlockNode *}
open_block(A) ::= LEFT_BRACE(K).              { A = NEW(b->context->arena, BlockNode); A->span = K.span; }
open_block(A) ::= open_block(A) statement(S). { ADD(A->statements, S); }

%type statement {StmtNode *}
statement(A) ::= variable(A).
statement(A) ::= LET(K) name(N) annotation(T) ASSIGN expr(E) SEMICOLON(Z).
    { A = build_statement(b, NODE_LET, SPAN(K, Z), E); A->name = N; A->type = T; }
statement(A) ::= expr(L) assignment(O) expr(E) duration(D) SEMICOLON(Z).
    { A = build_statement(b, NODE_ASSIGN, SPAN(*L, Z), E); A->target = L; A->op = O; A->limit = D; }
statement(A) ::= branches(A).
statement(A) ::= branches(A) ELSE block(B). { A->block = B; A->span.end = B->span.end; }
statement(A) ::= WHILE(K) expr(E) block(B). { A = build_statement(b, NODE_WHILE, SPAN(K, *B), E); A->block = B; }
statement(A) ::= FOR(K) name(N) IN value(E) range(R) value(H) block(B).
    { A = build_loop(b, NODE_FOR_RANGE, K, N, E, B); A->limit = H; A->is_closed = R; }
statement(A) ::= FOR(K) name(N) IN expr(E) block(B). { A = build_loop(b, NODE_FOR_ARRAY, K, N, E, B); }
statement(A) ::= FOR(K) name(N) filter(F) block(B).
    { A = build_loop(b, NODE_FOR_ENTITIES, K, N, NULL, B); A->filter = F; }
statement(A) ::= block(B).                        { A = build_statement(b, NODE_BLOCK, B->span, NULL); A->block = B; }
statement(A) ::= BREAK(K) SEMICOLON(Z).           { A = build_statement(b, NODE_BREAK, SPAN(K, Z), NULL); }
statement(A) ::= CONTINUE(K) SEMICOLON(Z).        { A = build_statement(b, NODE_CONTINUE, SPAN(K, Z), NULL); }
statement(A) ::= CANCEL(K) SEMICOLON(Z).          { A = build_statement(b, NODE_CANCEL, SPAN(K, Z), NULL); }
statement(A) ::= RETURN(K) SEMICOLON(Z).          { A = build_statement(b, NODE_RETURN, SPAN(K, Z), NULL); }
statement(A) ::= RETURN(K) expr(E) SEMICOLON(Z).  { A = build_statement(b, NODE_RETURN, SPAN(K, Z), E); }
statement(A) ::= expr(E) SEMICOLON(Z).            { A = build_statement(b, NODE_EVALUATE, SPAN(*E, Z), E); }
statement(A) ::= EXPLAIN(K) call(E) SEMICOLON(Z). { A = build_statement(b, NODE_EXPLAIN, SPAN(K, Z), E); }
statement(A) ::= EXPECT(K) expr(E) SEMICOLON(Z).  { A = build_statement(b, NODE_EXPECT, SPAN(K, Z), E); }
statement(A) ::= EXPECT(K) expr(E) PICKS winners(L) SEMICOLON(Z).
    { A = build_statement(b, NODE_EXPECT_PICKS, SPAN(K, Z), E); A->rules = L; }

%type winners {NameList}
winners(A) ::= NONE. { A = (NameList){0}; }
winners(A) ::= names(A).

%type variable {StmtNode *}
variable(A) ::= VAR(K) name(N) COLON type(T) initial(E) SEMICOLON(Z).
    { A = build_statement(b, NODE_VAR, SPAN(K, Z), E); A->name = N; A->type = T; }
variable(A) ::= VAR(K) name(N) ASSIGN expr(E) SEMICOLON(Z).
    { A = build_statement(b, NODE_VAR, SPAN(K, Z), E); A->name = N; }

%type assignment {Operator}
assignment(A) ::= ASSIGN|STAR_ASSIGN|SLASH_ASSIGN|PERCENT_ASSIGN|PLUS_ASSIGN|MINUS_ASSIGN|SHIFT_LEFT_ASSIGN
                 |SHIFT_RIGHT_ASSIGN|AMPERSAND_ASSIGN|CARET_ASSIGN|BAR_ASSIGN(T). { A = binary_operator(T.kind); }

%type duration {ExprNode *}
duration(A) ::= .            { A = NULL; }
duration(A) ::= FOR expr(E). { A = E; }

%type branches {StmtNode *}
branches(A) ::= IF(K) branch(B). { A = build_statement(b, NODE_IF, K.span, NULL); build_branch(b, A, B); }
branches(A) ::= branches(A) ELSE IF branch(B). { build_branch(b, A, B); }

%type branch {BranchNode}
branch(A) ::= expr(E) block(B).                    { A = (BranchNode){.condition = E, .block = B}; }
branch(A) ::= LET name(N) ASSIGN expr(E) block(B). { A = (BranchNode){N, E, B}; }

// Types

%type type {TypeNode *}
type(A) ::= name(N). { A = build_type(b, (TypeNode){.span = N.span, .name = N}); }
type(A) ::= LEFT_BRACKET(K) type(T) SEMICOLON expr(E) RIGHT_BRACKET(Z).
    { A = build_type(b, (TypeNode){.span = SPAN(K, Z), .element = T, .length = E}); }
type(A) ::= LEFT_BRACKET(K) type(T) SEMICOLON RANGE expr(E) RIGHT_BRACKET(Z).
    { A = build_type(b, (TypeNode){.span = SPAN(K, Z), .element = T, .length = E, .is_list = true}); }

%type annotation {TypeNode *}
annotation(A) ::= .              { A = NULL; }
annotation(A) ::= COLON type(T). { A = T; }

// Expressions, loosest first

%type expr {ExprNode *}
expr(A) ::= outcome(A).
expr(A) ::= choices(C) outcome(E). { A = build_conditional(b, C, E); }

// Left-recursive, so that a long `a ? b : c ? d : ...` costs no stack.
%type choices {ExprNode *}
choices(A) ::= logic(C) QUESTION expr(E) COLON.            { A = build_choice(b, NULL, C, E); }
choices(A) ::= choices(A) logic(C) QUESTION expr(E) COLON. { A = build_choice(b, A, C, E); }

%type outcome {ExprNode *}
outcome(A) ::= logic(A).
outcome(A) ::= pick(P).              { A = build_pick_end(b, P, NULL); }
outcome(A) ::= pick(P) ELSE expr(E). { A = build_pick_end(b, P, E); }

%type pick {ExprNode *}
pick(A) ::= pick_entries(A) comma_opt RIGHT_BRACKET(Z). { A->span.end = Z.span.end; }

%type pick_entries {ExprNode *}
pick_entries(A) ::= pick_head(A) LEFT_BRACKET pick_entry(E). { ADD(A->pick.entries, E); }
pick_entries(A) ::= pick_entries(A) COMMA pick_entry(E). { ADD(A->pick.entries, E); }

%type pick_head {ExprNode *}
pick_head(A) ::= PICK(K).                { A = build_pick(b, K, (Name){0}, (PerNode){0}); }
pick_head(A) ::= PICK(K) name(M) per(P). { A = build_pick(b, K, M, P); }

%type pick_entry {PickEntryNode}
pick_entry(A) ::= expr(E).              { A = (PickEntryNode){E, NULL}; }
pick_entry(A) ::= expr(E) ODDS expr(O). { A = (PickEntryNode){E, O}; }

%type logic {ExprNode *}
logic(A) ::= comparison(A).
logic(A) ::= logic(A) OR(O) logic(R).  { A = build_link(b, A, O, R); }
logic(A) ::= logic(A) AND(O) logic(R). { A = build_link(b, A, O, R); }

// Comparisons do not chain; those that try are parsed so that the message can say so.
%type comparison {ExprNode *}
comparison(A) ::= value(A).
comparison(A) ::= comparison(A) EQUAL|NOT_EQUAL|LESS|LESS_EQUAL|GREATER|GREATER_EQUAL(O) value(R).
    { A = build_comparison(b, A, O, R); }
comparison(A) ::= comparison(A) IN(O) value(R).                   { A = build_comparison(b, A, O, R); }
comparison(A) ::= comparison(A) IN(O) value(L) range(R) value(H). { A = build_in_range(b, A, O, L, H, R); }
comparison(A) ::= comparison(A) filter(F).                        { A = build_has(b, A, F); }

%type range {bool}
range(A) ::= RANGE|RANGE_CLOSED(T). { A = T.kind == TOKEN_RANGE_CLOSED; }

%type filter {FilterNode *}
filter(A) ::= HAS(K) LEFT_PAREN arguments(L) RIGHT_PAREN(Z). { A = build_filter(b, SPAN(K, Z), L); }
filter(A) ::= HAS(K) name(N). {
    A = build_filter(b, SPAN(K, N), (ArgumentList){0});
    ADD(A->terms, (ArgumentNode){.value = build_named(b, NODE_NAME, N.span, N)});
}

%type value {ExprNode *}
value(A) ::= postfix(A).
value(A) ::= value(A) FALLBACK(O) value(R).               { A = build_link(b, A, O, R); }
value(A) ::= value(A) BAR(O) value(R).                    { A = build_link(b, A, O, R); }
value(A) ::= value(A) CARET(O) value(R).                  { A = build_link(b, A, O, R); }
value(A) ::= value(A) AMPERSAND(O) value(R).              { A = build_link(b, A, O, R); }
value(A) ::= value(A) SHIFT_LEFT|SHIFT_RIGHT(O) value(R). { A = build_link(b, A, O, R); }
value(A) ::= value(A) PLUS|MINUS(O) value(R).             { A = build_link(b, A, O, R); }
value(A) ::= value(A) STAR|SLASH|PERCENT(O) value(R).     { A = build_link(b, A, O, R); }
value(A) ::= value(A) AS type(T).                         { A = build_cast(b, A, T); }
value(A) ::= BANG|MINUS|TILDE|MATCH(O) value(E). [BANG]   { A = build_prefix(b, O, E); }

%type postfix {ExprNode *}
postfix(A) ::= INTEGER|FLOAT|TRUE|FALSE|NONE|ERROR(T).           { A = build_literal(b, T); }
postfix(A) ::= STRING(T).                                        { A = build_literal(b, T); }
postfix(A) ::= STRING(T) TAG(G).                                 { A = build_tagged_string(b, T, G); }
postfix(A) ::= name(N).                                          { A = build_named(b, NODE_NAME, N.span, N); }
postfix(A) ::= DOT(K) name(N).                                   { A = build_named(b, NODE_ENUM_VALUE, SPAN(K, N), N); }
postfix(A) ::= call(A).
postfix(A) ::= LEFT_PAREN(K) expr(E) RIGHT_PAREN(Z).             { A = build_parentheses(b, SPAN(K, Z), E); }
postfix(A) ::= LEFT_BRACKET(K) RIGHT_BRACKET(Z).                 { A = build_array(b, SPAN(K, Z), (ExprNodeList){0}); }
postfix(A) ::= LEFT_BRACKET(K) elements(L) comma_opt RIGHT_BRACKET(Z). { A = build_array(b, SPAN(K, Z), L); }
postfix(A) ::= table(A) comma_opt RIGHT_BRACKET(Z).              { A->span.end = Z.span.end; }
postfix(A) ::= postfix(A) DOT name(N).                           { A = build_field(b, A, N); }
postfix(A) ::= postfix(A) LEFT_BRACKET expr(E) RIGHT_BRACKET(Z). { A = build_index(b, A, E, Z); }

%type call {ExprNode *}
call(A) ::= name(N) LEFT_PAREN arguments(L) RIGHT_PAREN(Z). { A = build_call(b, N, L, Z); }

%type elements {ExprNodeList}
elements(A) ::= expr(E).                   { A = (ExprNodeList){0}; ADD(A, E); }
elements(A) ::= elements(A) COMMA expr(E). { ADD(A, E); }

%type table {ExprNode *}
table(A) ::= LEFT_BRACKET(K) expr(N) COLON expr(E). { A = build_table_entry(b, build_table(b, K), N, E); }
table(A) ::= table(A) COMMA expr(N) COLON expr(E).  { build_table_entry(b, A, N, E); }

%type arguments {ArgumentList}
arguments(A) ::= . { A = (ArgumentList){0}; }
arguments(A) ::= argument_list(A) comma_opt.

%type argument_list {ArgumentList}
argument_list(A) ::= argument(G).                        { A = (ArgumentList){0}; ADD(A, G); }
argument_list(A) ::= argument_list(A) COMMA argument(G). { ADD(A, G); }

%type argument {ArgumentNode}
argument(A) ::= expr(E).               { A = (ArgumentNode){.value = E}; }
argument(A) ::= name(N) COLON expr(E). { A = (ArgumentNode){N, E}; }
