"""`tenet explain`."""

import json
import unittest

import support

DECLARATIONS = """enum Concept { idle, on_hit }
struct Spot { x: f32 = 1; y: f32; }
component Health { current: i32 = 100; timed shaken: bool; }
component Owner { who: entity; }
component Pack { slots: [u8; 3] = [4, 5, 6]; at: Spot = Spot(y: 2); }
component Frozen;
component Red;
component Blue;
singleton Map { name: string = "circus"; }
extern pure fn sees(e: entity) -> bool;
fn health_of(e: entity has (Health)) -> i32 { return e.Health.current; }
"""
PARAMETERS = ("e: entity, other: entity?, concept: Concept, who: string, n: i32 = 7, tiny: i8, huge: u64, x: f32, "
              "range: f64?, loud: bool?, at: Spot, list: [i32; 3], handle: pointer")
BARKS = DECLARATIONS + """\
ruleset Bark(speaker: entity has (h: Health, !Frozen, Red | Blue), concept: Concept, near: i32) -> i32 {
    criterion hurt = h.current < 30;
    rule hum => 0;
    rule ouch when concept == .on_hit => 1;
    rule yell priority 2 when concept == .on_hit, hurt => 2;
    rule warn when near > 0, Map.name == "mall",
        speaker.Pack.slots[1] == 5 => 3;
}
"""


class ExplainCase(support.TestCase):
    code = ""

    def explain(self, *words, **options):
        return self.tenet("explain", "game.tenet", *words, **options)

    def answers(self, *words, **options):
        return [json.loads(line) for line in self.explain(*words, "--format", "json", **options).stdout.splitlines()]

    def ruleset(self, *rules):
        self.write("game.tenet", DECLARATIONS + self.code + f"ruleset R({PARAMETERS}) -> i32 {{\n" +
                   "".join(f"rule {rule} => 0;\n" for rule in rules) + "}\n")

    def outcomes(self, *words):
        answer, = self.answers("R", *words)
        return ([w["rule"] for w in answer["winners"]], [u["rule"] for u in answer["undecided"]],
                [miss["rule"] for miss in answer["near_misses"] if miss["outcome"] == "outranked"])

    def check(self, *cases):
        """Each case is a criterion, a query, and True, False, or None for undecided."""
        self.ruleset(*(f"r{i} when {criterion}" for i, (criterion, _, _) in enumerate(cases)))
        answers = self.answers("R", "--all", "--queries", "-", input="".join(f"{case[1]}\n" for case in cases))
        self.assertEqual(len(answers), len(cases))
        for i, (answer, case) in enumerate(zip(answers, cases)):
            verdict, = (v for key in ("winners", "undecided", "near_misses") for v in answer[key]
                        if v["rule"] == f"r{i}")
            truth = False if verdict.get("failures") else None if "criterion" in verdict else True
            self.assertEqual(truth, case[2], case)


class CriteriaTest(ExplainCase):
    def test_what_is_left_out_takes_its_default(self):
        self.check(('n == 7 && who == "" && concept == .idle && at.x == 1 && Map.name == "circus"', "", True),
                   ("e == none && handle == none && now == 0", "", True),
                   ("range != 1 || other == none || loud || e.Health.current != 3", "", False),
                   ("!loud && !(range == 1)", "", True),
                   ("e.Health.current == 100", "e.Health.shaken=true", True),
                   ("e.Pack.slots[0] == 4 && e.Pack.slots[2] == 9", "e.Pack.slots[2]=9", True),
                   ("e.Pack.at.x == 3 && e.Pack.at.y == 2", "e.Pack.at.x=3", True))

    def test_values(self):
        self.check(*(("concept == .on_hit", f"concept={v}", True) for v in ("on_hit", ".on_hit", "Concept.on_hit")),
                   ("tiny == -128 && huge == 0xFFFF_FFFF_FFFF_FFFF", "tiny=-128 huge=18446744073709551615", True),
                   ("n == 1000 && tiny == 5 && huge == 255", "n=1_000 tiny=0b101 huge=0xfF", True),
                   ("x == 0.1 && range == 0.1", "x=0.1 range=1e-1", True),
                   ("x != x && range < -1e308", "x=nan range=-inf", True),
                   ('who == "a=b\\"c"', 'who=a=b"c', True),
                   ('who == "Zoë \\"Z\\"\\t\\\\" && n == 1', 'who="Zo\\u{EB} \\"Z\\"\\t\\\\"\tn=1', True),
                   ("Map.name == who", "Map.name= who=", True),
                   ("now > 2 && handle != none", "now=2.5 handle=pointer", True),
                   ("n == 2", "n=1 n=2", True))

    def test_entities(self):
        self.check(("alive(e) && e has (!Frozen) && e != other", "e=alive other.Red=true", True),
                   ("e has Health || !alive(e)", "e.Health.current=3 e.Health=false", False),
                   ("e != none && !alive(e) && !(e has (!Red))", "e=destroyed", True),
                   ("other == none", "other=none", True),
                   ("e == other && other.Health.current == 3", "other=e e.Health.current=3", True),
                   ("e has (Red, Blue) && e.Owner.who has (Frozen, Pack)",
                    "e.Red=true other.Blue=true e.Owner.who.Frozen=true other.Owner.who.Pack=true e=other", True),
                   ("e.Owner.who.Owner.who == e", "e.Owner.who=other other.Owner.who=e", True),
                   ("e.Owner.who has (h: Health) && h.current == 3", "e.Owner.who.Health.current=3", True),
                   ("e.Owner.who has (h: Health) && h.current == 100", "e.Owner=true", False))

    def test_expressions(self):
        self.check(("tiny + 1 == -128 && n / 0 == 0 && (x as u8) == 255 && -n == -7", "tiny=127 x=1e9", True),
                   ("clamp(n, 0, 5) == 5 && sqrt(x) == 3 && max(n, 1, 9) == 9", "x=9", True),
                   ("(range ?? 2) == 2 && (loud ? 1 : n) == 7", "", True),
                   ("n in [e.Health.current, 7] && n in 7..8 && !(n in 0..7) && n in 0..=7", "", True),
                   ("n in list && list[tiny] == 7", "list[2]=7 tiny=2", True),
                   ("list[tiny] == 0 || list[tiny] != 0", "tiny=-1", False),
                   ("(list[tiny] ?? 5) == 5", "tiny=3", True),
                   ("(2 * (at + Spot(y: x)) - -at).y == 11 && [n, 2][tiny] == 7", "at.y=1 x=4", True),
                   ("Spot(x: e.Pack.at.x).y == 0", "", False))

    def test_what_needs_a_running_program_is_undecided(self):
        self.check(("sees(e)", "", None), ("!chance(0.5)", "", None), ("count(Red) > 0", "", None),
                   ("(first(Red) ?? none) == e", "", None), ("(sees(e) ? 1 : 2) == 1", "", None),
                   ("remaining(e.Health.shaken) > 0", "e.Health=true", None),
                   ("sees(e) || n == 7", "", True), ("sees(e) && n == 8", "", False), ("sees(e), n == 8", "", False),
                   ("sees(other)", "", False), ("health_of(e) > 0", "e=alive", False),
                   ("count(Red) < e.Health.current", "", False))

    def test_a_long_chain_of_named_criteria(self):
        links = "".join(f"criterion c{i} = !c{i + 1};\n" for i in range(20000))
        self.write("game.tenet", f"ruleset R(b: bool) {{ {links} criterion c20000 = b; rule r when c0 {{}} }}")
        self.assertEqual(self.outcomes("b=true"), (["r"], [], []))


class SlipsTest(ExplainCase):
    def test_facts_that_run_together_are_not_one_string(self):
        for value, cause in [("Nick,loud=true", "several facts"), ("Nick;loud=true", "several facts"),
                             ("Nick loud=true", "several facts"), ("Nick,", "separator"), ("=Nick", "second `=`"),
                             ("'Nick'", "single quotes")]:
            self.ruleset(f'meant when who == "{value}"')
            self.assertRegex(self.explain("R", f"who={value}", status=1).stderr, f"{cause}.*double quotes")
            self.assertEqual(self.outcomes(f'who="{value}"')[0], ["meant"])

    def test_a_comma_or_an_apostrophe_may_be_part_of_a_string(self):
        self.ruleset("""meant when who == "O'Neil,Jr" """)
        self.assertEqual(self.outcomes("who=O'Neil,Jr")[0], ["meant"])


class FunctionTest(ExplainCase):
    code = """
fn steps(n: i32) -> i32 {
    var x = n;
    var taken = 0;
    while x != 1 { x = x % 2 == 0 ? x / 2 : 3 * x + 1; taken += 1; }
    return taken;
}
fn depth(n: i32) -> i32 { return n == 0 ? 0 : 1 + depth(n - 1); }
fn total(values: [i32; 3]) -> i32 { var sum = 0; for value in values { sum += value; } return sum; }
fn element(values: [i32; 3], i: i32) -> i32 { return values[i]; }
fn flipped(at: Spot) -> Spot { return Spot(x: at.y, y: at.x); }
fn is_at(place: string) -> bool { return Map.name == place; }
fn boss_health(e: entity) -> i32 { return e.Owner.who.Health.current ?? -1; }
fn is_late() -> bool { return now > 10 && dt < 1; }
fn notices(e: entity, n: i32) -> bool { return n > 0 && sees(e); }
fn range_to(e: entity) -> i32 { return sees(e) ? 1 : 2; }
fn reds(n: i32) -> i32 {
    var found = 0;
    if n > 0 { for red has (Red) { found += 1; } }
    return n < 0 ? count(Red) : found;
}
ruleset Inner(x: i32, by: entity) -> i32 {
    rule small once when x > 0 => 0;
    rule big when x > 0, depth(x) > 10 weight 4 => 0;
    rule lucky when x == 3, chance(0.5) => 0;
    rule held for q has (Health) once per q when x == 4, q.Health.current > x => 0;
    rule slight for q has (Red) when x == 20 => 0;
    rule each cooldown 1 per by when x == 5 weight 3 => 0;
}
system Meddler {
    init { Map.name = "changed"; }
    on enter for e has (Health) { e.Health.current = 0; }
    on change for e has (Health) { e.Health.current = 0; }
}
"""

    def test_functions_get_their_true_answers(self):
        self.check(("steps(n) == 111", "n=27", True), ("steps(n) == 111", "n=28", False),
                   ("depth(n) == 7", "", True), ("total(list) == 9", "list[0]=4 list[2]=5", True),
                   ("flipped(at).y == 1 && flipped(at).x == 3", "at.y=3", True),
                   ("is_at(who)", "who=dock Map.name=dock", True), ("is_at(who)", "who=circus", True),
                   ("health_of(e) == 100", "e.Health=true", True),
                   ("boss_health(e) == 3", "e.Owner.who.Health.current=3", True),
                   ("boss_health(e) == -1", "e.Owner.who=destroyed", True),
                   ("is_late()", "now=11", True), ("is_late()", "now=11 dt=2", False),
                   ("(e.Owner.who ?? e) has (boss: Health) && depth(boss.current) == 5",
                    "e.Owner.who.Health.current=5", True))

    def test_only_what_is_reached_is_undecided(self):
        self.check(("notices(e, n)", "n=0", False), ("notices(e, n)", "n=1", None),
                   ("reds(n) == 0", "n=0", True), ("reds(n) == 0", "n=1", None), ("reds(n) == 0", "n=-1", None),
                   ("notices(e, n) || depth(n) == 7", "", True), ("range_to(e) < e.Health.current", "", False),
                   ("range_to(e) < e.Health.current", "e.Health=true", None),
                   ("first(Red) has (h: Health) && h.current > 0", "", None))

    def test_a_fault_makes_the_value_missing(self):
        self.check(("element(list, n) == 0", "n=2", True), ("element(list, n) == 0", "n=3", False),
                   ("(element(list, n) ?? 9) == 9", "n=3", True), ("depth(n) >= 0", "n=1000", False),
                   ("depth(n) >= 0 || depth(2) == 2", "n=-1", True))

    def test_one_query_leaves_nothing_for_the_next(self):
        self.ruleset('docked when is_at("dock")', "bossed when boss_health(e) == 3", "late when is_late()")
        lines = "Map.name=dock e.Owner.who.Health.current=3 now=11\ne.Owner.who=alive\n"
        answers = self.answers("R", "--queries", "-", input=lines)
        self.assertEqual([len(answer["winners"]) for answer in answers], [3, 0])

    def test_scores(self):
        score = "(score(Inner(x: n, by: e)) ?? -1)"
        self.check((f"{score} == -1", "n=0", True), (f"{score} == 1", "n=1", True), (f"{score} == 5", "n=11", True),
                   (f"{score} == 1", "n=3", None), (f"{score} == 1", "n=4", None), (f"{score} == 5", "n=20", True),
                   (f"{score} == 1", "n=5", True), (f"{score} == 3", "n=5 e=alive", True))

    def test_an_endless_loop_is_undecided_and_says_where(self):
        self.ruleset("spins when steps(n) > 0", "plain when depth(2) == 2")
        endless, ending = self.answers("R", "--queries", "-", input="n=0\nn=2\n")
        self.assertEqual([verdict["rule"] for verdict in endless["undecided"] + endless["winners"]], ["spins", "plain"])
        note = "`steps(n) > 0` is undecided: it was still running at game.tenet:16:5 after 1000000 loop turns and calls"
        self.assertEqual(endless["notes"], [note])
        self.assertEqual((len(ending["winners"]), ending.get("notes")), (2, None))
        self.assertIn(f"  note       {note}\n", self.explain("R", "n=0").stdout)
        self.ruleset("guarded when n > 0, steps(n) > 0")
        self.assertNotIn("note", self.explain("R", "n=0").stdout)


class RankingTest(ExplainCase):
    def test_an_undecided_rule_counts_only_if_it_could_win(self):
        self.ruleset("sure when n > 0, n < 9", "weak when sees(e)", "equal when sees(e), n == 1",
                     "held for q has (Red) when n == 2 weight 5")
        self.assertEqual(self.outcomes(), (["sure"], [], ["weak"]))
        self.assertEqual(self.outcomes("n=1"), (["sure"], ["equal"], ["weak"]))
        self.assertEqual(self.outcomes("n=9"), ([], ["weak"], []))
        self.assertEqual(self.answers("R", "n=2")[0]["undecided"][0]["criterion"], "for q has (Red)")

    def test_an_undecided_preference(self):
        self.ruleset("low", "keen when n > 0 prefer sees(e)", "rival when n == 1 weight 2",
                     "shy when n == 2 prefer sees(e)")
        self.assertEqual(self.outcomes(), (["keen"], [], ["low"]))
        self.assertEqual(self.outcomes("n=1"), (["rival"], ["keen"], ["low"]))
        self.assertEqual(self.outcomes("n=2"), ([], ["keen", "shy"], ["low"]))

    def test_limits_are_ready_but_need_their_entity(self):
        self.ruleset("first_time once cooldown 5", "each once per e", "other_one cooldown 1 per other")
        self.assertEqual(self.outcomes()[0], ["first_time"])
        self.assertEqual(self.outcomes("e=alive", "other=e")[0], ["first_time", "each", "other_one"])

    def test_only_the_nearest_misses_are_shown(self):
        self.ruleset(*(f"far{i} when n == 0, tiny == 1" for i in range(30)),
                     *(f"near{i} when n == 0, tiny == 0 weight {i}" for i in range(10)))
        answer, = self.answers("R")
        self.assertEqual([miss["rule"] for miss in answer["near_misses"]], [f"near{i}" for i in range(9, 1, -1)])
        self.assertEqual(answer["omitted"], 32)
        self.assertIn("... and 32 more", self.explain("R").stdout)
        self.assertEqual(self.explain("R", "--all").stdout.count("is false"), 40)
        self.assertEqual(self.answers("R", "--all")[0]["near_misses"][10]["rule"], "far0")


class CommandTest(ExplainCase):
    def setUp(self):
        super().setUp()
        self.write("game.tenet", BARKS)

    def test_json(self):
        answer, = self.answers("Bark", "concept=on_hit", "h.current=5", "near=1")
        self.assertEqual(answer["winners"],
                         [{"rule": "yell", "file": "game.tenet", "line": 16, "score": 2, "priority": 2}])
        self.assertEqual(answer["near_misses"][-1],
                         {"rule": "warn", "file": "game.tenet", "line": 17, "score": 1, "priority": 0, "failures": 2,
                          "outcome": "fails", "criterion": 'Map.name == "mall"', "facts": 'Map.name = "circus"'})

    def test_it_tells_the_story_that_the_statement_tells(self):
        self.write("game.tenet", BARKS + """test "t" {
            explain Bark(speaker: spawn(Health(current: 40), Red), concept: .on_hit, near: -2);
        }""")
        result = self.explain("Bark", "concept=on_hit", "speaker.Health.current=40", "near=-2", env={"CC": "false"})
        self.assertIn("`hurt` is false: speaker.Health.current = 40\n", result.stdout)
        self.assertIn(result.stdout, self.tenet("test", "game.tenet").stdout)

    def test_filters(self):
        for fact in ("speaker.Frozen=true", "speaker.Health=false", "speaker=none"):
            answer, = self.answers("Bark", fact)
            self.assertEqual(answer["winners"], [])
            self.assertRegex(answer["unmet_filter"], r"^`speaker` does not pass .*h: Health, !Frozen")
        self.assertIn("`speaker` does not pass", self.explain("Bark", "speaker=none").stdout)
        self.write("game.tenet", DECLARATIONS + "ruleset R(e: entity has (Red | Blue), o: entity? has (Red)) {\n"
                   "rule red when e has Red {} rule blue when e has Blue {} rule given when o has Red {} }")
        self.assertEqual(self.outcomes()[0], ["red"])
        self.assertEqual(self.outcomes("e.Blue=true")[0], ["blue"])
        self.assertEqual(self.outcomes("e.Red=false", "o=alive")[0], ["blue", "given"])

    def test_each_line_is_a_query(self):
        self.write("my queries é.txt", "\ufeffconcept=on_hit\r\n\r\n \tconcept=on_hit  h.current=1")
        answers = self.answers("Bark", "--queries", "my queries é.txt")
        self.assertEqual([answer["winners"][0]["rule"] for answer in answers], ["ouch", "hum", "yell"])
        self.assertEqual(self.answers("Bark", "--queries", "-", input=""), [])
        text = self.explain("Bark", "concept=on_hit", "--queries", "-", input="\nconcept=idle\n").stdout
        self.assertIn("<stdin>:1:\nBark: ouch wins\n", text)
        self.assertIn("<stdin>:2: concept=idle\nBark: hum wins\n", text)

    def test_a_bad_line_has_its_place_and_spares_the_others(self):
        self.write("q.txt", "near=1\nnear=1 concept=on_hat neer=1\nnear=\0\nconcept=on_hit\n")
        self.assertIn("q.txt:2:16: error:", self.explain("Bark", "--queries", "q.txt", status=1).stderr)
        first, error, nul, last = self.answers("Bark", "--queries", "q.txt", status=1)
        self.assertEqual((first["winners"][0]["rule"], last["winners"][0]["rule"]), ("hum", "ouch"))
        self.assertEqual((error["code"], error["line"], nul["code"], nul["line"]), ("unknown-name", 2, "syntax", 3))
        self.assertIn("cannot read `gone.txt`", self.explain("Bark", "--queries", "gone.txt", status=1).stderr)

    def test_wrong_calls(self):
        self.explain(status=2)
        self.assertIn("did you mean `Bark`?", self.explain("Berk", status=1).stderr)

    def test_the_program_s_errors_are_shown_and_its_warnings_are_not(self):
        self.write("game.tenet", "ruleset R(n: i32, idle: bool) { rule r when n > 1, n < 1 {} }")
        self.assertEqual(self.explain("R", "-Werror").stderr, "")
        self.write("game.tenet", "ruleset R() { rule r when n > 1 {} }")
        self.assertIn("[unknown-name]", self.explain("R", status=1).stderr)

    def test_bad_facts(self):
        self.ruleset("r")
        cases = {
            "concpet=idle": "did you mean `concept`?", "map.name=x": "did you mean `Map`?",
            "e.Helth.current=1": "did you mean `Health`?", "e.Health.curent=1": "did you mean `current`?",
            "concept=onhit": "did you mean `on_hit`?", "concept=7": "expected `idle` or `on_hit`",
            "loud=ture": "did you mean `true`?", "e=othr": "did you mean `other`?", "e=n": "another entity",
            "tiny=128": "from -128 to 127", "huge=-1": "from 0 to", "huge=18446744073709551616": "from 0 to",
            "n=1.5": "an integer", "n=": "found nothing", "n=0x": "an integer", "x=1e39": "fits `f32`",
            "x=fast": "a number", 'who="open': "no closing quote", 'who="a\\': "no closing quote",
            'who="\\q"': "unknown escape", 'who="a"b': "after the closing quote", "n": "FACT=VALUE", "=1": "FACT=VALUE",
            "list[3]=1": "`[0]` to `[2]`", "list[99999999999]=1": "`[0]` to `[2]`", "list[=1": "`[0]` to `[2]`",
            "list[1]x=1": "must be followed", "n[0]=1": "no elements", "n.x=1": "no fields", "at=1": "`at.x`",
            "e.=1": "no component", "e.Health=3": "`true` or `false`", "e=none e.Red=true": "not to be alive",
            "e.Red=true e=none": "contradicts", "e.Red=true other.Red=false e=other": "contradicts",
        }
        errors = self.answers("R", "--queries", "-", input="\n".join(cases), status=1)
        self.assertEqual(len(errors), len(cases))
        for (query, message), error in zip(cases.items(), errors):
            self.assertIn(message, error.get("message", ""), query)


if __name__ == "__main__":
    unittest.main()
