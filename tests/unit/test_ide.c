// Hover, definitions, references, renaming and completion. A `$` in a text marks the cursor.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "base/text.h"
#include "ide/ide.h"

static const char world[] = "/// How hurt it is.\n"
                            "component Health { current: i32 = 100; timed shield: u8; }\n"
                            "component Frozen;\n"
                            "singleton Map { name: string; }\n"
                            "enum Mood { calm, angry }\n"
                            "event Hit { damage: i32; }\n"
                            "const MOST = 4 * 8;\n"
                            "prefab Guard { Health }\n"
                            "fn heal(e: entity, amount: i32 = 1) -> bool { return amount > MOST; }\n"
                            "ruleset Bark(speaker: entity has (Health), mood: Mood, range: f32?) -> string {\n"
                            "    criterion hurt = speaker.Health.current < 30 weight 2;\n"
                            "    when mood == .angry {\n"
                            "        /// A cry.\n"
                            "        rule moan priority 3 when hurt prefer range < 5 => \"Ow\";\n"
                            "    }\n"
                            "    rule hum => \"Hm\";\n"
                            "}\n"
                            "system Walk { var steps: i32; update { steps += 1; } }\n"
                            "/// Who owes whom.\n"
                            "relation Owes { sum: i32; by: [i32; Mood]; gifts: [Mood; ..4]; }\n"
                            "@single @cascade relation PartOf;\n";

typedef struct {
    Arena arena;
    const char *names[2], *texts[2];
    Question question;
} Scene;

static FileContents read_text(void *user, Arena *arena, const char *path) {
    (void)arena;
    const Scene *scene = user;
    for (int i = 0; i < 2; i++)
        if (strcmp(path, scene->names[i]) == 0)
            return (FileContents){READ_OK, scene->texts[i], strlen(scene->texts[i]), scene->names[i], NULL};
    return (FileContents){.status = READ_NOT_FOUND, .reason = "not there"};
}

// The program is `top`, which imports `base` on a line of its own.
static const Question *ask(void **state, const char *base, const char *top) {
    Scene *scene = *state;
    Arena *arena = &scene->arena;
    arena_free(arena);
    *scene = (Scene){.names = {"base", "top"}};
    scene->texts[0] = base;
    scene->texts[1] = arena_format(arena, "import \"base\";\n%s", top);
    scene->question = (Question){.arena = arena, .reader = {.read = read_text, .user = scene}};
    PUSH(arena, scene->question.roots, "top");
    for (int i = 0; i < 2; i++) {
        const char *text = scene->texts[i];
        const char *cursor = strchr(text, '$');
        if (!cursor) continue;
        scene->question.path = scene->names[i];
        scene->question.offset = (uint32_t)(cursor - text);
        scene->texts[i] = arena_format(arena, "%.*s%s", (int)(cursor - text), text, cursor + 1);
    }
    return &scene->question;
}

static const char *places(const Question *question, SpanList spans) {
    Text text = {.arena = question->arena};
    FOR_EACH(Span, span, spans)
        text_format(&text, "%s%s:%d:%d", text.length ? " " : "", span->source->path, span_start(*span).line,
                    span_start(*span).column);
    return text_string(&text);
}

static void assert_contains(const char *text, const char *part) {
    if (!text || !strstr(text, part)) fail_msg("\"%s\" lacks \"%s\"", text ? text : "(nothing)", part);
}

// ---- Hover ----

static void hovers_give_types_docs_scores_and_sizes(void **state) {
    static const char *const cases[][2] = {
        {"prefab P { Hea$lth }", "component Health {\n    current: i32 = 100;\n    timed shield: u8;\n}\n```\n\nHow "
                                 "hurt it is.\n\nSize: 8 bytes, aligned to 4."},
        {"prefab P { Frozen$ }", "A tag: 0 bytes"},
        {"fn f() { reset(Bark.$moan); }", "A cry.\n\nRule 1 of `Bark`: score 3 to 4, priority 3, odds 1."},
        {"fn f() { reset(Bark.$moan); }", "when   mood == .angry,\n           hurt // +2\n    prefer range < 5"},
        {"extend ruleset Bark { rule r when $hurt => \"\"; }",
         "criterion hurt = speaker.Health.current < 30\n```\n\nWeight: 2."},
        {"extend ruleset $Bark { }",
         "ruleset Bark(speaker: entity has (Health), mood: Mood, range: f32?) -> string\n```\n\n2 rules."},
        {"extend ruleset Bark { rule $r once cooldown 2.5 per speaker => \"\"; }",
         "rule r once cooldown 2.5 per speaker\n"},
        {"extend ruleset Bark { rule $r once per (speaker, mood) cooldown now / 2 => \"\"; }",
         "rule r once per (speaker, mood) cooldown now / 2\n"},
        {"const C: f64 = $MOST;", "const MOST = 32\n```\n\nTakes the type that each use needs. Here it is `f64`."},
        {"const $C: u8 = MOST;", "const C: u8 = 32\n```"},
        {"const $C = MOST * 100_000_000;",
         "const C = 3200000000\n```\n\nTakes the type that each use needs. In C it is `i64`."},
        {"fn f() { let $x = 1.5; }", "let x: f32"},
        {"fn f() { for e has (h: Health) { $h.current = 1; } }", "h: Health\n```\n\nHow hurt it is."},
        {"fn f() { print(Map.$name); }", "name: string\n```\n\nIn `Map`, at offset 0."},
        {"fn f() { $heal(none); }", "fn heal(e: entity, amount: i32 = 1) -> bool"},
        {"fn f() { heal(none, $amount: 2); }", "amount: i32 = 1"},
        {"const C: Mood = .$calm;", "Mood.calm"},
        {"fn f() { print($clamp(1, 2, 3), now); }", "clamp(x, low, high)"},
        {"fn f() { print($now", "now: f64"},
        {"fn f(e: entity) { e.$Owes[e].sum = 1; }",
         "relation Owes {\n    sum: i32;\n    by: [i32; Mood];\n    gifts: [Mood; ..4];\n}\n```\n\nWho owes whom."},
        {"fn f(e: entity) { link(e, $PartOf, e); }", "@single @cascade relation PartOf\n"},
        {"fn f(e: entity) { for x in $sources(Owes, e) { } }", "sources(Relation, target)"},
        {"fn f() { for m in $Mood { } }", "enum Mood"},
        {"const T = [Mood.calm: 1, .$angry: 2];", "Mood.angry"},
        {"fn f(c: $choice) { }", "A rule that `top` has offered"},
        {"struct choice { n: i32; } fn f(c: $choice) { }", "struct choice {"},
        {"fn f(c: choice) { print(c.$chosen); }", "chosen: entity\n```\n\nThe entity from `any`"},
        {"@rank($fresh) ruleset R() { }", "A rule that has never run"},
        {"@rank(utility, fresh) ruleset $R() { rule a utility 1 { } }", "1 rule. Ranked by `utility`, then `fresh`."},
        {"ruleset R(n: i32) { rule $a utility 0.5 odds n + 1 title \"Go\" #go { } }",
         "rule a\n    utility 0.5\n    odds n + 1\n    title \"Go\" #go\n```\n\nRule 1 of `R`: score 0, priority 0. "
         "Ranked by `score`, then `utility`."},
    };
    for (int i = 0; i < COUNT_OF(cases); i++)
        assert_contains(find_hover(ask(state, world, cases[i][0])).markdown, cases[i][1]);
    assert_null(find_hover(ask(state, world, "// Hea$lth")).markdown);
    assert_null(find_hover(ask(state, world, "const C = \"Hea$lth\";")).markdown);
}

// ---- Definitions, references and renaming ----

static void definitions_follow_scopes_and_imports(void **state) {
    const Question *question = ask(state, world, "fn f(MOST: i32) { { let MOST = $MOST; print(MOST); } }");
    assert_string_equal(places(question, find_definitions(question)), "top:2:6");
    question = ask(state, world, "fn f() { send(Hit($damage: 1)); }");
    assert_string_equal(places(question, find_definitions(question)), "base:6:13");
    question = ask(state, "", "import \"ba$se\";");
    assert_string_equal(places(question, find_definitions(question)), "base:1:1");
    question = ask(state, world, "fn f() { $print(); }");
    assert_int_equal(find_definitions(question).count, 0);
}

static void references_tell_namesakes_apart(void **state) {
    const char *base = "struct A { x: i32; }\nstruct B { x: i32; }";
    const Question *question = ask(state, base, "fn f(a: A, b: B, x: i32) { print(a.$x, b.x, x, A(x: x)); }");
    assert_string_equal(places(question, find_references(question, true)), "top:2:36 top:2:49 base:1:12");
    assert_string_equal(places(question, find_references(question, false)), "top:2:36 top:2:49");
}

static void every_use_of_a_relation_or_a_tables_enum_is_renamed(void **state) {
    const Question *question =
        ask(state, "relation $R { n: i32; }",
            "fn f(e: entity) {\ne.R[e].n = 1;\nlink(e, R, e);\nlink(e, R(n: 1), e);\nunlink(e, R, e);\n"
            "for x in targets(e, R) { }\nprint(len(sources(R, e)));\nprint(linked(e, R, e));\n}");
    assert_string_equal(places(question, plan_renaming(question, "Q").places),
                        "base:1:10 top:3:3 top:4:9 top:5:9 top:6:11 top:7:21 top:8:19 top:9:17");
    const char *top = "const T: [i32; E] = [.a: 1];\nconst N = len(E) + T[.a];\nfn f() { for e in E { } }";
    question = ask(state, "enum $E { a }", top);
    assert_string_equal(places(question, plan_renaming(question, "Q").places), "base:1:6 top:2:16 top:3:15 top:4:19");
    question = ask(state, "enum E { $a }", top);
    assert_string_equal(places(question, plan_renaming(question, "q").places), "base:1:10 top:2:23 top:3:23");
}

static void an_override_and_what_it_replaces_are_one_thing(void **state) {
    const char *base = "const LIMIT = 1;\nfn f() { print(LIMIT); }\nruleset R() { rule a { reset(R.a); } }";
    const Question *question = ask(state, base, "override const $LIMIT = 2;\noverride fn f() { }");
    assert_string_equal(places(question, plan_renaming(question, "MOST").places), "top:2:16 base:1:7 base:2:16");
    question = ask(state, base, "override fn f() { $f(); }");
    assert_string_equal(places(question, find_definitions(question)), "top:2:13 base:2:4");
    question = ask(state, base, "extend ruleset R { override rule $a { } }");
    assert_string_equal(places(question, plan_renaming(question, "b").places), "top:2:34 base:3:20 base:3:32");
    question = ask(state, base, "extend ruleset $R { }");
    assert_string_equal(places(question, find_definitions(question)), "base:3:9");
    question = ask(state, "fn f(x: i32) { print($x); }", "override fn f(y: i32) { }");
    assert_contains(find_hover(question).markdown, "x: i32");
}

static void a_renaming_that_would_change_the_program_is_refused(void **state) {
    static const char *const cases[][3] = {
        {"fn f($a: i32) { }", "when", "reserved word"},
        {"fn f($a: i32) { }", "two words", "is not a name"},
        {"fn f($a: i32) { }", "", "is not a name"},
        {"fn f($a: i32, b: i32) { }", "b", "`b` is already declared"},
        {"fn f(a: i32) { let $b = 1; print(a, b); }", "a", "would change what the `a` on line 2 of top means"},
        {"fn f($a: i32) { print(MOST); }", "MOST", "would change what the `MOST`"},
        {"fn $f(a: i32) -> i32 { return abs(a); }", "abs", "would change what the `abs`"},
        {"fn f() { $print(); }", "say", "built in"},
        {"fn f() { $return; }", "leave", "no name"},
        {"fn f(h: Health) { print(h.$current, oops.current); }", "left", "Fix the errors first"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Renaming renaming = plan_renaming(ask(state, world, cases[i][0]), cases[i][1]);
        assert_contains(renaming.refusal, cases[i][2]);
        assert_int_equal(renaming.places.count, 0);
    }
    assert_int_equal(plan_renaming(ask(state, world, "fn f($a: i32) { print(a, oops); }"), "rule").places.count, 2);
}

static void a_rule_is_renamed_as_a_choice_and_in_history(void **state) {
    const Question *question = ask(state, "ruleset R() { rule $a title \"A\" { } rule b when times(R.a) > 0 { } }",
                                   "singleton S { c: choice = R.a; }\n"
                                   "fn f() { print(S.c == R.a, since(R.a) ?? 0, enabled(R.a), R.a.title); }\n"
                                   "fn g() { run(R.a, R()); }");
    const char *uses = "base:1:56 top:2:29 top:3:25 top:3:36 top:3:55 top:3:61 top:4:16";
    assert_string_equal(places(question, find_references(question, false)), uses);
    assert_int_equal(plan_renaming(question, "first").places.count, 8);
}

// ---- Signatures ----

static void a_signature_shows_the_parameter_that_is_being_written(void **state) {
    static const char *const cases[][2] = {
        {"fn f(e: entity) { link($", "link(<source>, Relation(...), target)"},
        {"fn f(e: entity) { link(e, Owes(sum: 1, by: [.calm: 1, .angry: 2]), $",
         "link(source, Relation(...), <target>)"},
        {"fn f(e: entity) { link(e, Owes(by: [.calm: 1, $", "Owes(sum: i32, <by: [i32; Mood]>, gifts: [Mood; ..4])"},
        {"fn f(e: entity) { for x in sources(Owes, $", "sources(Relation, <target>)"},
        {"fn f(e: entity) { push(e.Owes[e].gifts, $); }", "push(list, <value>)"},
        {"fn f(e: entity) { heal(true ? e : $", "heal(<e: entity>, amount: i32 = 1) -> bool"},
        {"fn f(e: entity) { heal(e, (1 + $", "heal(e: entity, <amount: i32 = 1>) -> bool"},
        {"fn f(e: entity) { heal(e, 1, $", "heal(e: entity, amount: i32 = 1) -> bool"},
        {"fn f() { match Bark(range: $", "Bark(speaker: entity has (Health), mood: Mood, <range: f32?>) -> string"},
        {"fn f() { print(1, \"(\", 3, $", "print(a, b, <...>)"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Question *question = ask(state, world, cases[i][0]);
        Signature signature = find_signature(question);
        const char *shown = signature.label ? signature.label : cases[i][0];
        if (signature.active < signature.parameters.count) {
            Parameter active = signature.parameters.items[signature.active];
            shown = arena_format(question->arena, "%.*s<%.*s>%s", (int)active.begin, shown,
                                 (int)(active.end - active.begin), shown + active.begin, shown + active.end);
        }
        assert_string_equal(shown, cases[i][1]);
    }
    static const char *const outside[] = {"fn f($", "fn f() { heal(none)$", "fn f() { heal(none; $",
                                          "fn f() { nothing($"};
    for (int i = 0; i < COUNT_OF(outside); i++) assert_null(find_signature(ask(state, world, outside[i])).label);
}

// ---- Completion ----

// Each word must be offered, or with a `-` before it must not. The first must come first.
static void check_offers(void **state, const char *top, const char *words) {
    const Question *question = ask(state, world, top);
    Completion completion = find_completions(question);
    Text all = {.arena = question->arena};
    FOR_EACH(Offer, offer, completion.offers) text_format(&all, "<%.*s>", (int)strcspn(offer->text, " "), offer->text);
    const char *offered = text_string(&all);
    if (!*words && *offered) fail_msg("%s: offers %s", top, offered);
    for (const char *at = words; *at; at += strspn(at, " ")) {
        bool is_wanted = *at != '-';
        size_t length = strcspn(at, " ");
        const char *found =
            strstr(offered, arena_format(question->arena, "<%.*s>", (int)length - !is_wanted, at + !is_wanted));
        if (!found == is_wanted || (at == words && found != offered))
            fail_msg("%s: %.*s, in %s", top, (int)length, at, offered);
        at += length;
    }
}

static const char *const completions[][2] = {
    {"fn f(h: Health) { h.$", "current shield -name -Health -if"},
    {"fn f(e: entity has (Frozen)) { if e.$", "Frozen Health -Map -true"},
    {"fn f(e: entity) { print(e.Health.cu$", "current shield"},
    {"fn f() { let m = Mood.$", "calm angry"},
    {"fn f(m: Mood) { if m == .$", "calm angry -m"},
    {"fn f(m: Mood) { if m == $", ".calm .angry m true"},
    {"fn f(m: Mood) { if m in [.calm, .$", "calm angry"},
    {"fn f(a: i32) { let b = 1; { let c = 2; } $", "b a heal print let return Map MOST now -c -Bark -rule"},
    {"fn f() { heal($", "e: amount: Map"},
    {"fn f() { heal(none, $", "MOST amount: -e:"},
    {"fn f() { match $", "Bark -heal"},
    {"fn f() { match Bark($", "speaker: mood: range:"},
    {"fn f() { match Bark(mood: .calm, $", "speaker: range: -mood: -Map"},
    {"fn f() { match Bark(mood: .$", "calm"},
    {"fn f() { match Bark(spe$: none); }", "speaker mood"},
    {"fn f() { spawn($", "Health Guard"},
    {"fn f() { spawn(Health($", "current: shield:"},
    {"fn f(e: entity) { add(e.$", "Health"},
    {"fn f(e: entity) { add(e, $", "Health Frozen"},
    {"fn f(e: entity) { remove(e, $", "Health -e"},
    {"fn f(e: entity) { send(e, $", "Hit"},
    {"fn f(e: entity) { e.$", "Health Owes -PartOf"},
    {"fn f(e: entity) { e.Ow$[e].sum = 1;", "Health Owes"},
    {"fn f(e: entity) { e.Owes[$", "e"},
    {"fn f(e: entity) { e.Owes[e].$", "sum by gifts"},
    {"fn f(e: entity) { link(e, $", "Owes PartOf"},
    {"fn f(e: entity) { link(e, Owes($", "sum: by:"},
    {"fn f(e: entity) { unlink(e, $", "Owes PartOf -Health -e"},
    {"fn f(e: entity) { if linked(e, PartOf, $", "e"},
    {"fn f(e: entity) { for x in targets(e, $", "Owes PartOf -Health"},
    {"fn f(e: entity) { print(len(sources($", "Owes PartOf -e"},
    {"fn f(e: entity) { for x in $", "e Mood targets sources"},
    {"fn f(e: entity) { e.Owes[e].by[.$", "calm angry"},
    {"fn f(e: entity) { push(e.Owes[e].gifts, .$", "calm angry"},
    {"fn f(e: entity) { e.Owes[e].gifts = [.calm, .$", "calm angry"},
    {"fn f(e: entity) { print(index_of(e.Owes[e].gifts, .$", "calm angry"},
    {"fn f(e: entity) { if .$ in e.Owes[e].gifts {", "calm angry"},
    {"fn f(e: entity) { e.Owes[e].by = [.$", "calm angry"},
    {"fn f(e: entity) { e.Owes[e].by = [$", ".calm .angry"},
    {"fn f(e: entity) { e.Owes[e].by = [.calm: 1, .$", "calm angry"},
    {"const T: [i32; Mood] = [.$];", "calm angry"},
    {"const T: [i32; Mood] = [.$: 1];", "calm angry"},
    {"const T: [i32; Mood] = [.calm: 1, .$];", "calm angry"},
    {"const T: [Mood; Mood] = [.calm: .$", "calm angry"},
    {"component C { t: [i32; $", "MOST Mood"},
    {"component C { l: [i32; ..$", "MOST"},
    {"relation R { $", "timed"},
    {"fn f() { print(first($", "Health targets sources -len"},
    {"fn f() { enable($", "Bark Walk"},
    {"fn f() { enable(Bark.$", "moan hum"},
    {"fn f() { for e has (h: Health, !$", "Health Frozen -Map"},
    {"fn f() { for e $", "has in"},
    {"fn f() { let x = pick $", "shuffle cycle"},
    {"fn f(a: $", "bool i32 line choice Mood Health -heal"},
    {"fn f($", ""},
    {"const C = $", "Mood MOST max -heal -now -random -print"},
    {"component C { $", "timed"},
    {"prefab P: $", "Guard"},
    {"prefab P { $", "Health Frozen -Guard"},
    {"system S after $", "Walk"},
    {"system S { $", "var on update init -let"},
    {"system S { on $", "Hit enter"},
    {"system S { var n: i32; on hit: Hit { hit.$", "damage"},
    {"extend ruleset $", "Bark"},
    {"extend ruleset Bark { $", "when rule criterion override"},
    {"extend ruleset Bark { override rule $", "moan hum -hurt"},
    {"extend ruleset Bark { rule r $", "for when prefer once cooldown priority odds utility title"},
    {"extend ruleset Bark { rule r once per $", "mood speaker -range -hurt"},
    {"extend ruleset Bark { rule r once per (speaker, $", "mood -range"},
    {"fn f(e: entity) { print(pick cycle per $ [1, 2]);", "e"},
    {"fn f(e: entity) { unpost(e, $", "Hit"},
    {"extend ruleset Bark { rule r when $", "hurt speaker mood range Map"},
    {"extend ruleset Bark { rule r when hurt, mood == .$", "calm angry"},
    {"extend ruleset Bark { rule r when speaker.Health.$", "current"},
    {"extend ruleset Bark { when hu$", "hurt"},
    {"test \"t\" { expect Bark(speaker: none) picks $", "moan hum"},
    {"test \"t\" { expect $", "Bark match Map"},
    {"test \"t\" { expect Bark($", "speaker: mood:"},
    {"test \"t\" { expect Bark(mood: .$", "calm angry"},
    {"$", "const component relation ruleset import -let"},
    {"@$", "allow was single cascade rank"},
    {"@rank($", "score priority utility fresh -Map"},
    {"@rank(score, $) ruleset R() { }", "score priority utility fresh -Map"},
    {"extend ruleset Bark { rule r utility $", "range speaker Map"},
    {"fn f() { let c: choice = $", "Bark none"},
    {"fn f() { let c = Bark.$", "moan hum"},
    {"fn f(c: choice) { if c == $", "Bark c"},
    {"fn f(c: choice) { print(c.$", "holder chosen title -rule -key"},
    {"fn f(c: choice) { run(c, $", "Bark -heal"},
    {"fn f() { print(top(3, $", "Bark -heal"},
    {"fn f() { print(times($", "Bark -Walk"},
    {"fn f() { print(since(Bark.$", "moan hum"},
    {"fn f(e: entity) { match Bark(speaker: an$", "e any"},
    {"fn f(e: entity) { let all = [e]; match Bark(speaker: any($", "all Health targets sources -e -len"},
    {"fn f() { match Bark(speaker: any(Health, $", "Health Frozen -targets"},
    {"@allow(unused, never-m$", "never-matches shadowed -syntax"},
    {"fn f() { print(Map.name == \"marsh\", Map.name in [\"cave\", \"keep\"], \"x\", Map.name != \"$",
     "marsh cave keep -x"},
    {"fn f(who: string) { print(who == \"Ann\", Map.name == \"marsh\", who in [\"Bo\", \"A$\"]); }",
     "Ann Bo -A -marsh"},
    {"ruleset R(who: string) { rule a when who == \"Ann\" { } } fn f() { match R(who: \"Bo\"); match R(who: \"$",
     "Ann -Bo"},
    {"// Map.$", ""},
    {"const C = \"Map.$", ""},
    {"const C = 12$", ""},
};

static void completion_works_where_the_text_breaks_off(void **state) {
    for (int i = 0; i < COUNT_OF(completions); i++) check_offers(state, completions[i][0], completions[i][1]);
}

static void completion_works_before_other_code(void **state) {
    static const char *const endings[] = {"\n}\nfn g() { }\n", "\n    rule next when hurt => \"\";\n}\n",
                                          "\n    let next = 1;\n    print(next);\n}\n"};
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(completions); i++) {
        const char *text = completions[i][0];
        bool is_in_rules = strncmp(text, "extend ruleset Bark {", 21) == 0;
        if (!is_in_rules && strncmp(text, "fn f() { ", 9) != 0 && strncmp(text, "fn f(e:", 7) != 0) continue;
        check_offers(state, arena_format(&arena, "%s%s", text, endings[0]), completions[i][1]);
        check_offers(state, arena_format(&arena, "%s%s", text, endings[is_in_rules ? 1 : 2]), completions[i][1]);
    }
    arena_free(&arena);
}

static void a_long_list_is_cut_to_what_fits(void **state) {
    Arena arena = {0};
    Text base = {.arena = &arena};
    for (int i = 0; i < 3000; i++) text_format(&base, "const N%d = 1;", i);
    Completion completion = find_completions(ask(state, text_string(&base), "const C = n2999$x;"));
    assert_true(completion.is_incomplete);
    assert_int_equal(completion.offers.count, 1);
    assert_string_equal(completion.offers.items[0].label, "N2999");
    assert_int_equal(completion.end - completion.begin, 5);
    arena_free(&arena);
}

static void references_reach_into_lines_but_not_into_strings(void **state) {
    const Question *question = ask(state, "enum Mood { $calm }",
                                   "const A: line = \"\\t{M, select, calm {calm} other {}}\";\n"
                                   "const B = \"{M, select, calm {} other {}}\"; const M = Mood.calm;");
    assert_string_equal(places(question, find_references(question, false)), "top:2:32 top:3:59");
}

static int set_up(void **state) {
    static Scene scene;
    *state = &scene;
    return 0;
}

static int tear_down(void **state) {
    arena_free(&((Scene *)*state)->arena);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hovers_give_types_docs_scores_and_sizes),
        cmocka_unit_test(definitions_follow_scopes_and_imports),
        cmocka_unit_test(references_tell_namesakes_apart),
        cmocka_unit_test(references_reach_into_lines_but_not_into_strings),
        cmocka_unit_test(an_override_and_what_it_replaces_are_one_thing),
        cmocka_unit_test(a_renaming_that_would_change_the_program_is_refused),
        cmocka_unit_test(every_use_of_a_relation_or_a_tables_enum_is_renamed),
        cmocka_unit_test(a_rule_is_renamed_as_a_choice_and_in_history),
        cmocka_unit_test(a_signature_shows_the_parameter_that_is_being_written),
        cmocka_unit_test(completion_works_where_the_text_breaks_off),
        cmocka_unit_test(completion_works_before_other_code),
        cmocka_unit_test(a_long_list_is_cut_to_what_fits),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
