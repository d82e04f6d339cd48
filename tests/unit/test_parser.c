#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/limits.h"
#include "base/text.h"
#include "syntax/parse.h"
#include "syntax/token.h"

static Arena arena;
static Context context;

static int start(void **state) {
    (void)state;
    arena_free(&arena);
    context = (Context){.arena = &arena};
    return 0;
}

static const char whole_language[] =
    "module farm; import \"barn.tenet\";\n"
    "@ordered @align(16,) component Crop { timed wet: bool = true; rows: [[u8; 2]; N + 1]; } event Dawn;\n"
    "extend enum Season { @was(\"fall\") autumn, winter, }\n"
    "override prefab Wheat: Plant, Food { Crop(wet: false,), !Weed, }\n"
    "query Ripe has (c: Crop, Red | Gold,);\n"
    "extern pure fn rains(at: entity? has (Crop) = none,) -> bool;\n"
    "ruleset Chore(who: entity) -> i32 {\n"
    "    criterion idle = !who.Busy.yes weight -2;\n"
    "    when idle, now in 0..=9 {\n"
    "        rule sow odds 2 for f has Crop cooldown 5 per f once per who priority -1 when a prefer b, c => 1;\n"
    "    }\n"
    "}\n"
    "extend ruleset Chore { override rule sow { return pick cycle [1, 2 odds 3,] else 0; } }\n"
    "system Grow after Rain, Sun before Reap {\n"
    "    var days = 0;\n"
    "    update every 0.5 { for e has (c: Crop) { c.wet = true for 2; } }\n"
    "    on d: Dawn for e has (Crop) priority 3 { if let x = first(Crop) { cancel; } else if a { } else { } }\n"
    "}\n"
    "test \"chores\" { for i in 0..3 { n <<= 1; } expect Chore() picks sow, reap; explain Chore(); }\n";

static FileNode *parse(const char *text) {
    context = (Context){.arena = &arena};
    return parse_file(&context, source_new(&arena, "a.tenet", text, strlen(text)));
}

static DeclNode **parse_well(const char *text) {
    FileNode *file = parse(text);
    if (file->has_errors) fail_msg("%.200s: %s", text, context.diagnostics.items[0]->message);
    return file->declarations.items;
}

static const char *show(const ExprNode *node);

static const char *show_list(const ExprNode *node) {
    Text text = {.arena = &arena};
    for (int i = 0; node->kind == NODE_CONDITIONAL && i < node->choices.count; i++)
        text_format(&text, "%s ? %s : ", show(node->choices.items[i].condition), show(node->choices.items[i].value));
    text_add(&text, show(node->operand));
    for (int i = 0; node->kind == NODE_CHAIN && i < node->links.count; i++)
        text_format(&text, " %s %s", operator_spelling(node->links.items[i].op), show(node->links.items[i].operand));
    return arena_format(&arena, "<%s>", text_string(&text));
}

// The expression with each operator's node in angle brackets.
static const char *show(const ExprNode *node) {
    switch (node->kind) {
    case NODE_CHAIN:
    case NODE_CONDITIONAL: return show_list(node);
    case NODE_UNARY: return arena_format(&arena, "<%s%s>", operator_spelling(node->op), show(node->operand));
    case NODE_MATCH: return arena_format(&arena, "<match %s>", show(node->operand));
    case NODE_CAST: return arena_format(&arena, "<%s as %s>", show(node->operand), node->type->name.text);
    case NODE_HAS: return arena_format(&arena, "<%s has %d>", show(node->operand), node->filter->terms.count);
    case NODE_COMPARE:
        return arena_format(&arena, "<%s %s %s>", show(node->operand), operator_spelling(node->op), show(node->right));
    case NODE_IN_RANGE:
        return arena_format(&arena, "<%s in %s to %s>", show(node->operand), show(node->range.low),
                            show(node->range.high));
    default: return span_text(&arena, node->span);
    }
}

static const char *grouped(const char *expression) {
    return show(parse_well(arena_format(&arena, "const X = %s;", expression))[0]->value);
}

static void operators_group_by_precedence(void **state) {
    (void)state;
    assert_string_equal(grouped("a || b && c == d ?? e | f ^ g & h << i + j * k"),
                        "<a || <b && <c == <d ?? <e | <f ^ <g & <h << <i + <j * k>>>>>>>>>>");
    assert_string_equal(grouped("a * b + c << d & e ^ f | g ?? h != i && j || k"),
                        "<<<<<<<<<<a * b> + c> << d> & e> ^ f> | g> ?? h> != i> && j> || k>");
    assert_string_equal(grouped("-a.b[0] as u8 * ~c"), "<<<-a.b[0]> as u8> * <~c>>");
    assert_string_equal(grouped("match R() ?? 1"), "<<match R()> ?? 1>");
    assert_string_equal(grouped("!e has C && x in -1..n + 1"), "<<<!e> has 1> && <x in <-1> to <n + 1>>>");
}

static void chains_are_flat(void **state) {
    (void)state;
    assert_string_equal(grouped("a - b + c * d / e % f - (g - h)"), "<a - b + <c * d / e % f> - (g - h)>");
    assert_string_equal(grouped("a ? b : c ? d ? e : f : .g"), "<a ? b : c ? <d ? e : f> : .g>");
}

static void declarations_keep_their_parts(void **state) {
    (void)state;
    DeclNode **nodes = parse_well(whole_language);
    assert_string_equal(nodes[1]->name.text, "barn.tenet");
    assert_int_equal(nodes[2]->preamble.attributes.items[1].arguments.items[0]->integer, 16);
    assert_true(nodes[2]->members.items[0]->is_timed);
    assert_string_equal(nodes[2]->members.items[1]->type->element->element->name.text, "u8");
    assert_true(nodes[3]->kind == NODE_EVENT && nodes[4]->is_extension && nodes[4]->members.count == 2);
    assert_true(nodes[5]->is_override && nodes[5]->parents.count == 2 && nodes[5]->parts.count == 2);
    assert_string_equal(nodes[6]->filter->terms.items[0].name.text, "c");
    const MemberNode *at = nodes[7]->members.items[0];
    assert_true(nodes[7]->is_pure && at->is_optional && at->filter && at->initial->kind == NODE_NONE);

    assert_string_equal(show(nodes[8]->items.items[0]->when.items[0].weight), "<-2>");
    const RuleItemNode *sow = nodes[8]->items.items[1]->items.items[0];
    assert_true(sow->when.count == 1 && sow->prefer.count == 2 && sow->result && sow->options->limits.count == 2);
    assert_string_equal(sow->options->limits.items[0].per.names.items->text, "f");
    assert_string_equal(sow->options->limits.items[1].per.names.items->text, "who");
    const ExprNode *pick = nodes[9]->items.items[0]->block->statements.items[0]->value;
    assert_true(pick->pick.mode == PICK_CYCLE && pick->pick.entries.items[1].odds && pick->operand);

    assert_true(nodes[10]->after.count == 2 && nodes[10]->before.count == 1 && nodes[10]->members.count == 1);
    const SystemBlockNode *handler = nodes[10]->blocks.items[1];
    assert_string_equal(handler->subject.text, "Dawn");
    assert_true(handler->binding.text && handler->target.text && handler->filter && handler->priority);
    assert_int_equal(handler->block->statements.items[0]->branches.count, 2);
    StmtNode **statements = nodes[11]->block->statements.items;
    assert_int_equal(statements[0]->block->statements.items[0]->op, OP_SHIFT_LEFT);
    assert_true(statements[1]->rules.count == 2 && statements[2]->kind == NODE_EXPLAIN);
}

static const char *with_word(const char *pattern, const char *word) {
    Text text = {.arena = &arena};
    for (; *pattern; pattern++) *pattern == '$' ? text_add(&text, word) : text_add_char(&text, *pattern);
    return text_string(&text);
}

static void only_reserved_words_are_refused_as_names(void **state) {
    (void)state;
    static const char *const places[] = {
        "module $;",
        "struct $ { }",
        "component C {\n$: i32;\n timed $: $; }",
        "enum E {\n$,\n$ }",
        "fn $(\n$: $) { }",
        "fn f() { let $ = 1;\n$ = $;\n$.$[$] += $($: $) for $;\n$($);\nfor $ in $ { }\n$; }",
        "ruleset R() {\nrule $ priority $ once per $ for $ has $ when $ weight $,\n$\nprefer $ => pick [$ odds $]; }",
        "system $ after $ before $ { on $: $ for $ priority $ { expect $ picks $; explain $(); } }",
    };
    for (TokenKind kind = TOKEN_END; kind < TOKEN_COUNT; kind++) {
        for (int i = 0; i < COUNT_OF(places) && token_class(kind) >= CLASS_RESERVED; i++) {
            const char *text = with_word(places[i], token_spelling(kind));
            if (token_is_name(kind))
                parse_well(text);
            else if (!parse(text)->has_errors || !strstr(context.diagnostics.items[0]->message, "reserved word"))
                fail_msg("%s", text);
        }
    }
}

static void docs_gather_around_attributes(void **state) {
    (void)state;
    DeclNode **nodes = parse_well("/// One.\r\n///\r\n// no\n@allow(never-matches, tie)\n///  Two.\n"
                                  "component C { /// Three.\n timed x: i32; y: i32; }");
    assert_string_equal(nodes[0]->preamble.doc, "One.\n\n Two.");
    assert_string_equal(nodes[0]->preamble.attributes.items[0].arguments.items[0]->name.text, "never-matches");
    assert_string_equal(nodes[0]->members.items[0]->preamble.doc, "Three.");
    assert_null(nodes[0]->members.items[1]->preamble.doc);
}

typedef struct {
    const char *before, *open, *middle, *close, *after;
} Tower;

static const char *repeat(Tower tower, int count) {
    Text text = {.arena = &arena};
    text_add(&text, tower.before);
    for (int i = 0; i < count; i++) text_add(&text, tower.open);
    text_add(&text, tower.middle);
    for (int i = 0; i < count; i++) text_add(&text, tower.close);
    text_format(&text, "%s\nconst NEXT = 1;", tower.after);
    return text_string(&text);
}

static void expect_limit(Tower tower, int limit) {
    start(NULL);
    parse_well(repeat(tower, limit));
    const int counts[] = {limit + 1, 12000};
    for (int i = 0; i < COUNT_OF(counts); i++) {
        const FileNode *file = parse(repeat(tower, counts[i]));
        if (context.error_count != 1) fail_msg("%s%s: %d errors", tower.open, tower.close, context.error_count);
        assert_int_equal(LAST(context.diagnostics)->code, CODE_LIMIT);
        assert_string_equal(LAST(file->declarations)->name.text, "NEXT");
        assert_false(LAST(file->declarations)->is_broken);
    }
}

static void nesting_is_limited(void **state) {
    (void)state;
    static const Tower towers[] = {
        {"fn f() {", "if a {", "print(1);", "}", "}"},
        {"ruleset R() { rule r {", "{", "", "}", "} }"},
        {"ruleset R() {", "when a {", "rule r { }", "}", "}"},
        {"fn f() { let x = ", "(", "-1", ")", "; }"},
        {"const X = ", "a || b && c == d ?? e | f ^ g & h << i + j * f(x: ", "1", ")", ";"},
        {"const X = ", "[", "1", "]", ";"},
        {"const X = ", "!", "a", "", ";"},
        {"const X = ", "", "a", ".b", ";"},
        {"const X = ", "", "a", "[0]", ";"},
        {"const X = ", "", "a", " as u8", ";"},
        {"const X = ", "a ? ", "b", " : c", ";"},
        {"const X = ", "pick [1] else ", "2", "", ";"},
        {"struct S { x: ", "[", "u8", "; 1]", "; }"},
    };
    for (int i = 0; i < COUNT_OF(towers); i++) expect_limit(towers[i], MAX_NESTING);
}

static void chains_are_limited(void **state) {
    (void)state;
    expect_limit((Tower){"const X = ", "1 + ", "1", "", ";"}, MAX_CHAIN_LINKS);
    expect_limit((Tower){"const X = ", "a && ", "a", "", ";"}, MAX_CHAIN_LINKS);
    expect_limit((Tower){"const X = ", "a ? b : ", "c", "", ";"}, MAX_CHAIN_LINKS);
    expect_limit((Tower){"fn f() { if a { }", " else if a { }", " else { }", "", "}"}, MAX_CHAIN_LINKS);
}

static void a_missing_semicolon_loses_nothing(void **state) {
    (void)state;
    const FileNode *file = parse("const A = 1  // note\n\nconst B = 2;");
    assert_int_equal(context.error_count, 1);
    assert_int_equal(LAST(context.diagnostics)->span.begin, strlen("const A = 1"));
    assert_int_equal(file->declarations.count, 2);
    assert_false(file->declarations.items[0]->is_broken);
}

static void half_typed_code_is_kept(void **state) {
    (void)state;
    DeclNode **nodes = parse("const A = 1; ) \nfn f() { let x = ; print(x); }\nconst B = 2;\n"
                             "ruleset R(a: i32) { rule r when a > 1, max(a, ")
                           ->declarations.items;
    assert_int_equal(context.error_count, 3);
    assert_true(!nodes[0]->is_broken && nodes[1]->is_broken && !nodes[2]->is_broken && nodes[3]->is_broken);
    assert_int_equal(nodes[1]->block->statements.count, 2);
    assert_int_equal(nodes[1]->block->statements.items[0]->value->kind, NODE_ERROR);
    assert_int_equal(nodes[3]->items.items[0]->when.items[1].condition->kind, NODE_CALL);
}

static void a_file_cut_short_has_one_error_at_most(void **state) {
    for (size_t length = 0; length < sizeof whole_language; length++) {
        start(state);
        const char *prefix = arena_copy(&arena, whole_language, length);
        parse(prefix);
        if (context.error_count > 1) fail_msg("%s", prefix);
    }
}

static void recovery_ends_whatever_is_damaged(void **state) {
    uint32_t seed = 1;
    for (int round = 0; round < 1000; round++) {
        start(state);
        Text text = {.arena = &arena};
        for (const char *at = whole_language; *at; at++) {
            seed = seed * 1664525U + 1013904223U;
            if (seed >> 26 != 0)
                text_add_char(&text, *at);
            else
                text_format(&text, "\n%s ", token_spelling((TokenKind)((seed >> 8) % TOKEN_COUNT)));
        }
        parse(text_string(&text));
        FOR_EACH(Diagnostic *, error, context.diagnostics) {
            assert_in_range((*error)->span.end, (*error)->span.begin, text.length);
            assert_null(strstr((*error)->message, "expected ,"));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(operators_group_by_precedence, start),
        cmocka_unit_test_setup(chains_are_flat, start),
        cmocka_unit_test_setup(declarations_keep_their_parts, start),
        cmocka_unit_test_setup(only_reserved_words_are_refused_as_names, start),
        cmocka_unit_test_setup(docs_gather_around_attributes, start),
        cmocka_unit_test_setup(nesting_is_limited, start),
        cmocka_unit_test_setup(chains_are_limited, start),
        cmocka_unit_test_setup(a_missing_semicolon_loses_nothing, start),
        cmocka_unit_test_setup(half_typed_code_is_kept, start),
        cmocka_unit_test_setup(a_file_cut_short_has_one_error_at_most, start),
        cmocka_unit_test_setup(recovery_ends_whatever_is_damaged, start),
    };
    return cmocka_run_group_tests(tests, NULL, start);
}
