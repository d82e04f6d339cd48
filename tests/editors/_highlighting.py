"""What both editors' grammars must do.

A subclass gives `kinds`, which names the kind of each character of some texts, and `script_kinds` for talker scripts.
"""

import random
import re
import runpy

from support import ROOT, tenet

WORDS = dict((word, kind) for kind, word in re.findall(r'CLASS_(RESERVED|CONTEXTUAL), "(\w+)"',
                                                       (ROOT / "grammar/tokens.def").read_text(encoding="utf-8")))
CONTEXTUAL = sorted(word for word, kind in WORDS.items() if kind == "CONTEXTUAL")
TOKEN = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:[^"\\]|\\.)*"|#?\w+', re.DOTALL)
EXAMPLES = [path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("examples/*/*.tenet"))]

UPDATER = runpy.run_path(str(ROOT / "grammar/update_builtins.py"))
CALLED_BUILTINS, BARE_BUILTINS = UPDATER["builtin_names"]()

# The lexer takes these for names. The grammars know them as types, modes, triggers, choices and built-ins.
OTHER_WORDS = {*"bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 string line choice entity pointer".split(),
               *"shuffle cycle enter exit change plural select selectordinal".split(),
               *CALLED_BUILTINS, *BARE_BUILTINS}

EVERY_KEYWORD = """module tour; import "other.tenet";
enum Mood { calm, @was("mad") cross } extend enum Mood { glad }
struct Pair { left: i32; } singleton Sky { timed rain: bool = false; } component Tag; event Ping;
@single @cascade relation Owns; relation Likes { gifts: [i32; ..LIMIT]; by: [i32; Mood] = [.calm: much]; }
prefab Base { Tag } override prefab Child: Base { !Tag } query Tagged has (Tag);
const LIMIT = 3; extern pure fn sees(who: entity) -> bool;
export fn walk(rest: [i32; LIMIT]) -> entity {
    var total = 0;
    for item in rest { if item > 1 { continue; } else { break; } }
    while true { let half = total as f32; Sky.rain = true for 2; }
    return none;
}
@complete ruleset Talk(who: entity, mood: Mood?) -> string {
    criterion calm = mood == .calm weight 2;
    when calm {
        rule greet priority level odds chances utility worth title label
            once per who cooldown pause per who when seen weight much prefer near
            => pick shuffle [short odds often, "b" odds 2] else "c";
        rule wrapped // why
            once
            priority -level
            when sees(who) /* so */ weight (much),
                seen
                weight much
            prefer !near
        { return "d"; }
    }
}
system Move after Input, Think before Draw {
    init { } load { } shutdown { } update { } update every period { }
    on hit: Ping for target has (Tag) priority level { cancel; }
    on Ping priority level { } on enter for target has Tag { }
}
test "talk" { expect Talk(who: me) picks greet; explain Talk(who: me); match Talk(who: me); }
"""

# Each «kind:text» is a piece of that kind.
CASES = [
    "component A { «name:timed»: «type:i32»; «keyword:timed» «name:timed»: «type:bool»; «name:priority»: u8 = 3; }",
    "fn «function:f»(«name:rule»: «type:entity») { e.«name:rule» = «function:g»(«name:priority»: 3); }",
    "fn f() { «name:update» = 1; «name:event» «keyword:as» i32; «name:test».x = 1; let «name:on» = «name:once»; }",
    "ruleset R() { «keyword:rule» «function:rule» «keyword:when» «name:event» «keyword:weight» «name:weight» => 1; }",
    "«keyword:enum» «type:Mood» { «constant:once», «constant:rule» }",
    "const A = «constant:.weight»; const B = a.«name:weight»;",
    "const A = [«number:1_000», «number:0xFF_ff», «number:0b1_0», «number:0.5», «number:1e-3», «number:2.5E+1_0»];",
    "fn f() { for i in «number:0»..«number:10» { } for i in «number:1»..=«name:n» { } for i in a..«name:b» { } }",
    "const A = [«error:1.», «error:.5», «error:0x», «error:0b2», «error:1__0», «error:12px», «error:1e», «error:1_»];",
    'const A = «string:"é😀 // rule »«escape:\\n\\"\\\\\\u{1F600}»«error:\\q»«string:"» + «name:b»;',
    'const A = «string:"left open;»\n«keyword:const» B = «string:"»«escape:\\\\»«string:"»; «keyword:event» E;',
    "«doc:/// Says.»\n«doc:///»\n«comment://// A line.»\n«comment:// /* rule»\n«keyword:event» E; «doc:/// é»",
    '«comment:/* /* "»\n«comment:rule */» «keyword:event» E; «comment:/*/ */» «comment:/**/» «keyword:event» F;',
    '«attribute:@allow»(never-matches) «attribute:@was»(«string:"a"») «attribute:@align»(«number:8») event E;',
    "fn f(a: [«type:string»; 2], entity: i32) -> «type:pointer» { «builtin:count»(«type:A»); g(«name:count»); }",
    "«attribute:@single» «attribute:@cascade» «keyword:relation» «type:R» { «name:relation»: «type:entity»; }",
    "fn f(per: i32) { print(pick «builtin:cycle» «keyword:per» «name:per» [1, 2]); }",
    "ruleset R() { rule a «keyword:once» «keyword:per» («name:who», «name:title») «keyword:cooldown» 2 { } }",
    "struct S { a: «type:choice»; b: [«type:choice»; ..3]; } fn f() { let «name:choice» = «name:title»; }",
    'ruleset R() { rule a «keyword:utility» «name:title» «keyword:title» "A" «tag:#a» «keyword:odds» 2 { } }',
    "struct S { a: [«type:entity»; ..«number:16»]; b: [«type:line»; «type:Mood»]; c: [i32; ..«name:weight»]; }",
    "const A = [«constant:.calm»: «number:1», «constant:.weight»: «name:odds»];",
    "fn f() { let a = g(1, \n}\n«keyword:component» «type:Recovers» { «name:weight»: f32; }",
    "fn f() { return «keyword:pick» «builtin:cycle» [«name:cycle», «name:odds» «keyword:odds» «name:odds»]; }",
    'fn f(a: «type:line») -> «type:line» { return pick ["a" «tag:#rule» «keyword:odds» 2, «name:line»]; }',
    'const A = «string:"Hi # »{«name:who».«name:Name»}«string: and »{ «name:select» }«string:."» «tag:#hi»;',
    'const A = "{«name:n», «keyword:plural», «constant:=0» {«string:no one»} «constant:other» {«name:#» {«name:g», '
    '«keyword:select», «constant:male» {«string:# he»} other {{«name:x»}}}«string: so»}}«string: # end"»;',
    'const A = "{n, «keyword:selectordinal», other {«string:\'#\' »«name:#»«escape:\\"»}}«string: other"»;',
    "const A = «string:\"l'{a} it''s {b}' it's ''»{«name:c»}«string:'' '}'\"»;",
    'const A = «string:"{ {a b} {1} }} {a, b"» + «name:c»; «keyword:event» E;',
    'const A = "{n, plural, one {a {g, select, b {" + «name:c»; «keyword:event» E;',
    'const A = "\'{" + «name:c»; const B = "{n, plural, one {\'{\n«keyword:const» C = «number:1»;',
]
SCRIPT_CASES = [
    '«keyword:#include» «string:"talker/npc.txt"» «comment:// "rule">»',
    '«keyword:Criterion» «string:"IsIdle"» «name:state» «string:"!=»«constant:[State::Idle]»«string:"» '
    '«keyword:required»',
    "«keyword:RULE» «function:Greet»\n{\n\t«keyword:criteria» «name:IsIdle» «name:IsNear»\n"
    "\t«keyword:Response» «function:scene»\n\t«keyword:applyContext» «name:said»:«number:1»:«number:2.5»\n}",
    '«keyword:response» «comment:// why»\n{«type:scene» «string:"a // b"»«keyword:then» «name:any» «number:-.5»}',
    "«type:speak» «name:npc.rule» «name:scenes/print/a//b.vcd» «name:weight2» «name:2nd» «name:rules» «name:é1»",
    '«keyword:delay» «number:1.5,3» «type:print» «string:"say »«escape:\\"»«string: so"» «keyword:odds» «number:50»',
    '«type:print» «string:"left open»\n«keyword:enumeration» «function:State» «comment://rule»',
]
SCRIPT_KINDS = "speak sentence scene print entityio vscript vscript_file".split()
SCRIPT_KEYWORDS = """#include rule response criterion criteria enumeration required weight forceweight matchonce
    applycontext applycontexttoworld applycontexttosquad applycontexttoenemy permitrepeats sequential norepeat
    displayfirst displaylast fire then predelay nodelay defaultdelay delay speakonce noscene stop_on_nonidle odds
    respeakdelay weapondelay soundlevel""".split()
MARK = re.compile(r"«(\w+):(.*?)»")


def words_in(text):
    return [token for token in TOKEN.finditer(text) if re.match(r"[A-Za-z_]", token[0])]


def with_words(text, words):
    """Puts these in the place of the text's words."""
    words = iter(words)
    return TOKEN.sub(lambda token: next(words) if re.match(r"[A-Za-z_]", token[0]) else token[0], text)


def parses(text):
    return tenet("fmt", "-", input=text, status=None).returncode == 0


class Highlighting:
    def keyword_flags(self, texts):
        return [[kinds[word.start()] == "keyword" for word in words_in(text)]
                for text, kinds in zip(texts, self.kinds(texts))]

    def check_marks(self, cases, kinds_of):
        for case, kinds in zip(cases, kinds_of([MARK.sub(r"\2", case) for case in cases])):
            for mark in MARK.finditer(case):
                start = len(MARK.sub(r"\2", case[:mark.start()]))
                with self.subTest(case=case, piece=mark[0]):
                    self.assertEqual(set(kinds[start:start + len(mark[2])]), {mark[1]})

    def test_tricky_cases(self):
        self.check_marks(CASES, self.kinds)

    def test_talker_scripts(self):
        words = [f"«keyword:{word}»" for word in SCRIPT_KEYWORDS] + [f"«type:{word}»" for word in SCRIPT_KINDS]
        self.check_marks([*SCRIPT_CASES, "\n".join(words)], self.script_kinds)

    def test_the_grammar_spells_just_the_words_of_the_language(self):
        self.assertEqual(self.spelt_words() - OTHER_WORDS, set(WORDS))
        self.assertLessEqual(OTHER_WORDS, self.spelt_words())

    def test_each_builtin_of_the_table_is_shown_as_one(self):
        uses = [f"{name}()" for name in CALLED_BUILTINS] + BARE_BUILTINS
        start = "const A = "
        shown = self.kinds([f"{start}{use};" for use in uses])
        self.assertEqual([use for use, kinds in zip(uses, shown) if kinds[len(start)] != "builtin"], [],
                         "run grammar/update_builtins.py")

    def test_each_word_of_the_lexer_is_shown_as_a_keyword(self):
        self.assertTrue(parses(EVERY_KEYWORD))
        words = [word[0] for word in words_in(EVERY_KEYWORD)]
        [flags] = self.keyword_flags([EVERY_KEYWORD])
        self.assertEqual(list(zip(words, flags)), [(word, word in WORDS) for word in words])
        self.assertLessEqual(set(WORDS), set(words))

    def test_a_word_that_is_shown_as_a_name_is_one_to_the_parser(self):
        for text, flags in zip(EXAMPLES, self.keyword_flags(EXAMPLES)):
            words = [word[0] for word in words_in(text)]
            plain = with_words(text, ["x" if word in WORDS and not flag else word for word, flag in zip(words, flags)])
            self.assertTrue(parses(plain), plain)

    def test_any_name_can_be_any_contextual_word(self):
        chooser = random.Random(1)
        choices = [(EVERY_KEYWORD, [word]) for word in CONTEXTUAL]
        choices += [(text, CONTEXTUAL) for text in [EVERY_KEYWORD] * 10 + EXAMPLES]
        renamed = [with_words(text, [word[0] if word[0] in WORDS or word[0] in ("shuffle", "cycle")
                                     else chooser.choice(names) for word in words_in(text)]) for text, names in choices]
        originals = sorted({text for text, _ in choices})
        expected = dict(zip(originals, self.keyword_flags(originals)))
        for (original, _), text, flags in zip(choices, renamed, self.keyword_flags(renamed)):
            self.assertTrue(parses(text), text)
            wrong = [text[max(word.start() - 30, 0):word.end()]
                     for word, flag, right in zip(words_in(text), flags, expected[original]) if flag != right]
            self.assertEqual(wrong, [])

    def test_the_examples_show_no_error_and_end_at_the_top(self):
        self.assertGreater(len(EXAMPLES), 10)
        texts = [text + "event Last;" for text in EXAMPLES]
        for text, kinds in zip(texts, self.kinds(texts)):
            self.assertNotIn("error", kinds)
            self.assertEqual(kinds[text.rindex("event")], "keyword")
