"""Lists, tables and relations as facts: in explanations, from words and in a running program, and in the proofs."""

import itertools
import json
import random
import re
import shlex
import unittest

from support import TestCase, diagnostics

DECLARATIONS = """enum Faction { crown, guild, cult }
enum Item { rope, lamp, key }
const KIT: [Item; ..3] = [.rope];
struct Spot { x: i32 = 4; }
component Bag { items: [Item; ..4]; words: [string; ..3] = ["hi"]; spots: [Spot; ..2]; friends: [entity; ..2]; }
singleton Standing { with: [i32; Faction] = [.cult: -50]; }
relation Likes { amount: i32 = 1; }
@single relation PartOf;
fn total(e: entity) -> i32 {
    var sum = 0;
    for other in targets(e, Likes) { sum += e.Likes[other].amount; }
    return sum;
}
"""
PARAMETERS = "a: entity has (Bag), b: entity, i: i32, f: Faction, wanted: [Item; ..2], maybe: entity?"

# A criterion that is false, the words of the query, code that brings the same about, and what is shown.
CASES = [
    (".lamp in a.Bag.items", ["a.Bag.items=[rope, .key]"], "a.Bag.items = [.rope, .key];", "a.Bag.items = [rope, key]"),
    (".lamp in a.Bag.items", ["a.Bag.items[1]=key"], "a.Bag.items = [.rope, .key];", "a.Bag.items = [rope, key]"),
    (".lamp in b.Bag.items", [], "", "b.Bag.items is missing"),
    ('"x" in a.Bag.words', [], "", 'a.Bag.words = ["hi"]'),
    ('"hi" in a.Bag.words', ['a.Bag.words=[y,"p, ]q"]'], 'a.Bag.words = ["y", "p, ]q"];',
     'a.Bag.words = ["y", "p, ]q"]'),
    ("len(a.Bag.items) > 2", ["len(a.Bag.items)=2"], "a.Bag.items = [.rope, .rope];", "len(a.Bag.items) = 2"),
    ("len(a.Bag.words) > 0", ["a.Bag.words=[]"], "clear(a.Bag.words);", "len(a.Bag.words) = 0"),
    ("a.Bag.items[0] == .rope", [], "", "a.Bag.items[0] is missing (index 0 is out of range, as the length is 0)"),
    ("a.Bag.words[i + 2] == \"\"", [], "",
     "a.Bag.words[i + 2] is missing (index 2 is out of range, as the length is 1), i = 0"),
    ("a.Bag.spots[0].x == 0", ["len(a.Bag.spots)=1"], "push(a.Bag.spots, Spot());", "a.Bag.spots[0].x = 4"),
    ("index_of(a.Bag.items, .key) == 0", ["a.Bag.items=[lamp,key]"], "a.Bag.items = [.lamp, .key];",
     "a.Bag.items = [lamp, key]"),
    ("overlaps(a.Bag.items, wanted)", ["a.Bag.items=[key]"], "push(a.Bag.items, .key);",
     "a.Bag.items = [key], wanted = []"),
    ("Standing.with[.cult] > 0", [], "", "Standing.with[.cult] = -50"),
    ("Standing.with[f] > 0", ["Standing.with[.crown]=-3"], "Standing.with[.crown] = -3;",
     "Standing.with[f] = -3, f = crown"),
    ("a.Likes[b].amount > 3", [], "", "a.Likes[b].amount = 1"),
    ("a.Likes[b].amount > 3", ["a.Likes[b].amount=2"], "a.Likes[b].amount = 2;", "a.Likes[b].amount = 2"),
    ("a.Likes[maybe].amount > 0", [], "", "a.Likes[maybe].amount is missing, maybe is missing"),
    ("a.Likes[a.Bag.friends[0]].amount * 0 > 0 || a.Likes[b].amount > 3",
     ["a.Bag.friends=[none]", "a.Likes[b]=true"], "push(a.Bag.friends, none); link(a, Likes(), b);",
     "a.Likes[a.Bag.friends[0]].amount = 1, a.Bag.friends[0] = none, a.Likes[b].amount = 1"),
    ("linked(a, Likes, b)", ["linked(b, Likes, a)=true"], "link(b, Likes(), a);", "linked(a, Likes, b) = false"),
    ("linked(a, PartOf, b)", ["a.PartOf[b]=true", "a.PartOf[a]=true"], "link(a, PartOf, b); link(a, PartOf, a);",
     "linked(a, PartOf, b) = false"),
    ("len(targets(a, Likes)) > 2", ["a.Likes[b]=true", "len(targets(a, Likes))=2"],
     "link(a, Likes(), b); link(a, Likes(), spawn());", "len(targets(a, Likes)) = 2"),
    ("len(sources(Likes, b)) == 0", ["a.Likes[b].amount=0"], "a.Likes[b].amount = 0;", "len(sources(Likes, b)) = 1"),
    ("first(sources(Likes, b)).Bag.words[0] == \"\"", ["a.Likes[b]=true"], "link(a, Likes(), b);",
     'first(sources(Likes, b)).Bag.words[0] = "hi"'),
    ("total(a.Bag.friends[0]) != 7", ["a.Bag.friends=[b]", "b.Likes[a].amount=5", "len(targets(b,Likes))=3"],
     "push(a.Bag.friends, b); b.Likes[a].amount = 5; for _i in 0..2 { link(b, Likes(), spawn()); }",
     "a.Bag.friends[0] = entity#"),
    ("KIT[i + 1] == .key", [], "", "KIT[i + 1] is missing (index 1 is out of range, as the length is 1), i = 0"),
    ("len(b.Bag.items) >= i", [], "", "len(b.Bag.items) is missing, i = 0"),
]


def unnumbered(facts):
    return re.sub(r"entity#[\w.:]*", "entity#", facts)


class Explanations(TestCase):
    def setUp(self):
        super().setUp()
        text = DECLARATIONS
        for number, (criterion, _, code, _) in enumerate(CASES):
            text += f"ruleset R{number}({PARAMETERS}) {{ rule r when {criterion} {{}} }}\n"
            text += (f'test "{number}" {{ let a = spawn(Bag); let b = spawn(); {code} '
                     f"explain R{number}(a: a, b: b); expect !(match R{number}(a: a, b: b) ?? false); }}\n")
        self.write("game.tenet", text)

    def miss(self, number, *words):
        answer = json.loads(self.tenet("explain", "game.tenet", f"R{number}", "--format", "json", *words).stdout)
        return answer["near_misses"][0]["facts"]

    def test_from_facts(self):
        for number, (criterion, words, _, shown) in enumerate(CASES):
            self.assertEqual(unnumbered(self.miss(number, *words)), shown, criterion)

    def test_in_a_running_program(self):
        lines = self.both_ways("test", "game.tenet").stdout.splitlines()
        self.assertEqual([unnumbered(line.split("` is false: ")[1]) for line in lines if "` is false" in line],
                         [shown for _, _, _, shown in CASES])

    def test_a_file_of_queries_may_have_spaces_after_commas(self):
        self.write("queries.txt", 'linked(a, Likes, b)=true a.Bag.words=["p q", r] i=1\n')
        answer = json.loads(self.tenet("explain", "game.tenet", "R4", "--queries", "queries.txt", "--format",
                                       "json").stdout)
        self.assertEqual(answer["near_misses"][0]["facts"], 'a.Bag.words = ["p q", "r"]')

    def test_links_become_one_with_their_ends(self):
        self.assertEqual(self.miss(20, "a.Likes[b].amount=2", "a.Likes[maybe]=true"), "len(targets(a, Likes)) = 2")
        self.assertEqual(self.miss(20, "a.Likes[b].amount=2", "a.Likes[maybe]=true", "maybe=b"),
                         "len(targets(a, Likes)) = 1")

    def test_mistakes(self):
        for words, message in [
            (["a.Bag.items=lamp"], "expected a list for `a.Bag.items`"),
            (["a.Bag.items=["], "expected a list for `a.Bag.items`"),
            (["a.Bag.items=[lamb]"], "did you mean `lamp`?"),
            (["wanted=[key,key,key]"], "`wanted` holds at most 2, but this has 3 elements"),
            (["wanted[2]=key"], "takes an index from `[0]` to `[1]`"),
            (["wanted.count=9"], "which has no fields"),
            (["len(wanted)=-1"], "expected an integer from 0 to 2 for `len(wanted)`"),
            (["len(i)=1"], "has no length"),
            (["Standing.with[2]=1"], "`Faction` has no value `2`"),
            (["Standing.with=1"], "as `Standing.with[.crown]`"),
            (["a.Likes.amount=1"], "needs a target, as in `a.Likes[other]`"),
            (["a.Like[b]=true"], "did you mean `Likes`?"),
            (["a.Likes[i]=true"], "`i` is of type `i32`, not `entity`"),
            (["b=none", "a.Likes[b]=true"], "has an end that was said not to be alive"),
            (["a.Likes[b]=true", "b=destroyed"], "contradicts an earlier fact"),
            (["len(targets(a,Likes))=0", "a.Likes[b]=true"], "contradicts an earlier fact"),
            (["len(targets(a,PartOf))=2"], "expected an integer from 0 to 1"),
            (["linked(a,b)=true"], "is no fact"),
            (["a.Likes[" * 40 + "b" + "]" * 40 + "=true"], "only 32 deep"),
        ]:
            self.assertIn(message, self.tenet("explain", "game.tenet", "R0", *words, status=1).stderr, words)


class Matcher(TestCase):
    def test_a_plan_scores_as_the_criteria_do_one_by_one(self):
        tests = ([f"a.Bag.items[{at}] == .{item}" for at in range(3) for item in ("rope", "key")] +
                 [f"len(a.Bag.items) {test}" for test in ("== 0", "> 1", "< i", ">= i")] +
                 [f"Standing.with[.{key}] > {least}" for key in ("crown", "cult") for least in (0, 1)] +
                 [f"a.Likes[b].amount {test}" for test in ("== 1", "> 1", "< i", ">= i")] +
                 ["b.Bag.items[0] != .key", "len(b.Bag.items) < i", "linked(a, Likes, b)", ".key in a.Bag.items"])
        dice = random.Random(2)
        rules = [[dice.choice(["{}", "!({})"]).format(test) for test in dice.sample(tests, dice.randint(1, 5))]
                 for _ in range(40)]
        parameters = "(a: entity has (Bag), b: entity, i: i32)"
        text = DECLARATIONS + f"ruleset All{parameters} -> i32 {{\n"
        text += "".join(f"rule r{number} priority {number} when {', '.join(rule)} => {number};\n"
                        for number, rule in enumerate(rules)) + "}\n"
        text += "".join(f"ruleset One{number}{parameters} {{ rule r when {test} {{}} }}\n"
                        for number, test in enumerate(tests))
        text += f"fn best{parameters} -> i32 {{\n"
        text += "".join(f"let t{number} = match One{number}(a: a, b: b, i: i) ?? false;\n"
                        for number in range(len(tests)))
        for number, rule in sorted(enumerate(rules), key=lambda each: (-len(each[1]), -each[0])):
            truths = [f"t{tests.index(test)}" if test in tests else f"!t{tests.index(test[2:-1])}" for test in rule]
            text += f"if {' && '.join(truths)} {{ return {number}; }}\n"
        text += """return -1; }
            test "random worlds" {
                let a = spawn(Bag);
                let others = [a, spawn(), none];
                for round in 0..300 {
                    let b = others[round % 3];
                    a.Bag.items = [.key, .rope, .key];
                    for at in 0..3 { if chance(0.5) { a.Bag.items[at] = .rope; } }
                    while chance(0.5) { pop(a.Bag.items); }
                    for f in Faction { Standing.with[f] = pick [0, 1, 2]; }
                    if chance(0.5) { a.Likes[b].amount = pick [0, 1, 2]; } else { unlink(a, Likes, b); }
                    expect (match All(a: a, b: b, i: round % 4) ?? -1) == best(a, b, round % 4);
                }
            }"""
        self.write("game.tenet", text)
        self.assertIn("1 passed", self.both_ways("test", "game.tenet").stdout)


class Proofs(TestCase):
    def warnings(self, rules, attribute=""):
        text = f"{DECLARATIONS}{attribute} ruleset R({PARAMETERS}) {{\n{rules}\n}}\n"
        return diagnostics(self.write("game.tenet", text), "-Wno-unused", "-Wno-redundant-criterion")

    def test_what_cannot_hold(self):
        for criteria, is_dead in [
            ("Standing.with[.cult] > 0, Standing.with[.cult] < 0", True),
            ("Standing.with[.cult] > 0, Standing.with[.guild] < 0", False),
            ("wanted[0] == .key, wanted[0] == .lamp", True),
            ("wanted[0] == .key, wanted[1] == .lamp", False),
            ("wanted[1] == .key, len(wanted) < 2", True),
            ("len(wanted) > 2", True),
            ("!(wanted[0] == .key), !(wanted[0] != .key)", False),
            ("!(wanted[0] == .key), !(wanted[0] != .key), len(wanted) > 0", True),
            ("(wanted[0] ?? .key) == .key, len(wanted) == 0", False),
            ("a.Bag.friends[0] has Bag, len(a.Bag.friends) == 0", True),
            ("!(a.Bag.spots[0].x < i), !(a.Bag.spots[0].x >= i)", False),
            (".key in wanted, !(.key in wanted)", True),
            ("a.Likes[b].amount > 3, a.Likes[b].amount < 2", True),
            ("a.Likes[b].amount > 3, b.Likes[a].amount < 2", False),
            ("b.Likes[a].amount == 1, b == none", False),
            ("!(a.Likes[b].amount > 3), !(a.Likes[b].amount <= 3)", True),
            ("!(a.Likes[maybe].amount > 3), !(a.Likes[maybe].amount <= 3)", False),
            ("len(targets(a, Likes)) > 2, len(targets(a, Likes)) == 0", True),
            ("len(targets(a, Likes)) > 2, len(sources(Likes, a)) == 0", False),
            ("len(targets(a, PartOf)) > 1", True),
        ]:
            codes = [each["code"] for each in self.warnings(f"rule r when {criteria} {{}}")]
            self.assertEqual(codes, ["never-matches"] * is_dead, criteria)

    def test_a_shadow(self):
        found = self.warnings("rule wide priority 1 when a.Likes[b].amount > 1 {}\n"
                              "rule narrow when a.Likes[b].amount > 3 {}")
        self.assertEqual([each["code"] for each in found], ["shadowed"])

    def test_random_rules_against_explain(self):
        tests = ["wanted[0] == .key", "wanted[1] != .lamp", "len(wanted) == 1", ".key in wanted",
                 "(wanted[1] ?? .key) == .key", "a.Likes[b].amount > 3", "a.Likes[maybe].amount == 1",
                 "linked(a, Likes, b)", "len(targets(a, Likes)) == 0", "b == none", "Standing.with[.cult] < 0",
                 'a.Bag.words[0] == "hi"', "a.Bag.friends[0] has Bag", "a.Bag.spots[1].x > 4", '"x" in a.Bag.words']
        lists = ["[]", "[key]", "[rope]", "[key,lamp]", "[rope,key]", "[lamp,rope]"]
        links = ["b=none", "b=alive", "a.Likes[b]=true", "a.Likes[b].amount=4"]
        others = ["", "maybe=b a.Bag.words=[] a.Bag.friends=[a]", "maybe=alive Standing.with[.cult]=0",
                  "a.Bag.words=[x] a.Bag.spots[1].x=5"]
        queries = [f"wanted={each} {link} {other}" for each, link, other in itertools.product(lists, links, others)]
        dice = random.Random(1)
        gaps = deaths = 0
        for _ in range(40):
            pool = dice.sample(tests, 3)
            rules = "\n".join(
                f"rule r{number} priority {number} when " +
                ", ".join(dice.choice(["{}", "!({})"]).format(test) for test in dice.sample(pool, 2)) + " {}"
                for number in range(4))
            for warning in self.warnings(rules, "@complete"):
                command = re.search(r"`tenet explain (.*)`", warning["message"])
                if warning["code"] == "incomplete" and command:
                    gaps += 1
                    answer = self.tenet("explain", *shlex.split(command[1]), "--format", "json").stdout
                    self.assertEqual(json.loads(answer)["winners"], [], rules)
                elif warning["code"] in ("never-matches", "shadowed"):
                    deaths += 1
                    self.write("queries.txt", "\n".join(queries) + "\n")
                    answers = self.tenet("explain", "game.tenet", "R", "--queries", "queries.txt", "--format", "json")
                    winners = [each["rule"] for line in answers.stdout.splitlines()
                               for each in json.loads(line)["winners"]]
                    self.assertNotIn(re.search(r"`(r\d)`", warning["message"])[1], winners, rules)
        self.assertGreater(gaps, 15)
        self.assertGreater(deaths, 5)


if __name__ == "__main__":
    unittest.main()
