"""`tenet import talker`: the programs that it writes are compiled and run."""

import json
import os
import random
import re
import unittest
from pathlib import Path

from _imported import winners
from support import TestCase, diagnostics

CORPORA = os.environ.get("TENET_TALKER_CORPORA")


class ImportCase(TestCase):
    def convert(self, script, *options, **how):
        self.write("talker/root.txt", script)
        self.result = self.tenet("import", "talker", "talker/root.txt", "-o", "imported.tenet", *options, **how)
        self.program = self.folder / "imported.tenet"
        return self.program.read_text(encoding="utf-8") if self.program.exists() else None

    def assert_valid(self):
        self.assertEqual([found for found in diagnostics(self.program) if found["severity"] == "error"], [])

    def assert_passes(self, script, tests, *options):
        self.convert(script, *options)
        self.write("tests.tenet", 'import "imported.tenet";\n' + tests)
        self.both_ways("test", "tests.tenet")


class Winners(ImportCase):
    MATCHERS = ["0", "1", "2", "!=0", "!=1", "!=2", ">0", ">=0", "<1", "<0", ">-1,<=1.5", "1.5", "red", "!=red",
                "0.0", ""]
    VALUES = ["0", "1", "2", "-1", "1.5", "red", "blue", "0.0", "2fort"]

    def random_script(self, draw, engine):
        keys = [f"key{i}" for i in range(14)] + [f"worldkey{i}" for i in range(4)] + ["subject"]
        known = self.MATCHERS + (["&1", "~2", "&-4", "r*", "!=*e", "?ed"] if engine == "mapbase" else [])
        matchers = {key: draw.sample(known, draw.choice([1, 2, 5])) for key in keys}

        def options():
            weight = draw.choice([1, 1, 0, 0.25, 2, -1, 0.1])
            return draw.choice(["", "", " required"]) + f" weight {weight}"

        def test():
            key = draw.choice(keys)
            return f'{key} "{draw.choice(matchers[key])}"{options()}'

        lines = ["response Say print hello"]
        for i in range(60):
            children = " ".join(f"C{draw.randrange(max(i, 1))}" for _ in range(draw.randint(1, 3)))
            lines.append(f"criterion C{i} " + (f"{{ {children} }}{options()}" if i > 44 else test()))
        for i in range(40):
            lines += [f"rule R{i}", "{", "criteria " + " ".join(f"C{draw.randrange(60)}" for _ in range(i % 3 + 1))]
            lines += [f"concept c{i % 7} {draw.choice(['', 'required'])} weight 0"] if i % 10 else []
            lines += [f"topic {i % 2} required weight 0"]
            lines += [test()] if i % 4 == 0 else []
            lines += [f'applycontext "key{i % 4}:{i % 2}"'] if i < 8 else []
            lines += ["applycontexttoworld"] if i < 4 else []
            lines += ["response Say", "}"]
        return "\n".join(lines) + "\n", keys

    def test_random_scripts_pick_what_the_engine_does(self):
        for seed, engine in enumerate(["swarm", "2013", "mapbase", "mapbase"]):
            draw = random.Random(seed)
            script, keys = self.random_script(draw, engine)
            self.convert(script, "--engine", engine)
            queries = [" ".join(f"{key}={draw.choice(self.VALUES)}" for key in draw.sample(keys, draw.randint(1, 19)))
                       + f" topic={i % 2} concept=c{i % 7}" for i in range(1000)]
            self.write("queries", "\n".join(queries) + "\n")
            answers = self.tenet("explain", "talker/root.txt", "Talker", "--queries", "queries", "--format", "json",
                                 "--engine", engine)
            expected = [[int(winner["rule"][1:]) for winner in json.loads(line)["winners"]]
                        for line in answers.stdout.splitlines()]
            self.assertGreater(len({tuple(rules) for rules in expected}), 10)
            self.assertEqual(winners(self.program, queries, self.tenet), expected)

    def test_a_key_is_an_integer_only_where_the_script_shows_it_whole(self):
        bodies = ["speed 0", "gear 2", 'mood "[Mood::Angry]"', 'tally 2\napplycontext "tally:++1"']
        text = self.convert("enumeration Mood { angry 2 }\nresponse Say print hello\n" +
                            "".join(f"rule R {{\n{body}\nresponse Say\n}}\n" for body in bodies))
        for part in ("speed: f32?", "gear: f32", "mood: i32", "tally: i32", "fraction, pass 2147483647"):
            self.assertIn(part, text)
        queries = ["speed=0 gear=2 mood=2 tally=2", "speed=0.5 gear=2.5 mood=2.5 tally=2.5"]
        self.assertEqual(winners(self.program, queries, self.tenet), [[0, 1, 2, 3], []])

    def test_a_rule_needs_a_score_to_win(self):
        self.convert("""
            response Say print hello
            rule Faint { a 1 weight 0.0006
                b 1 weight 0.0006
                response Say
            }
            rule Weightless { c 1 required weight 0
                response Say
            }
            rule Outweighed { d 1 required
                e 1 weight -1
                response Say
            }
        """)
        queries = ["a=1", "a=1 b=1", "c=1", "d=1", "d=1 e=1"]
        self.assertEqual(winners(self.program, queries, self.tenet), [[], [0], [], [2], []])


def rules_for(*groups):
    return "".join(f"rule {name} {{\nconcept {name} required\nresponse {name}\n}}\n" for name in groups)


class Running(ImportCase):
    def test_groups_draw_by_their_rules(self):
        script = """
            response bag { print a
                print b
                print c }
            response steps { sequential
                print a
                print b }
            response spent { norepeat
                print a
                print b }
            response heavy { permitrepeats
                print a weight 9
                print b }
            response light { permitrepeats
                print a weight 0.1
                print b weight 0.9 }
            response framed { print a
                print z displaylast
                print s displayfirst
                response steps }
            response rare { print a odds 25 }
            response never { print a odds 0
                print b }
            response outer { response steps }
            response full { scene "Scenes\\A.vcd" predelay "1,2" speakonce then Any Reply Foo:1 0.5
                }
            response firing { speak Hi fire Door Open 2
                }
        """.replace(" }", "\n}").replace("{ ", "{\n")
        script += rules_for(*re.findall(r"response (\w+) {", script))
        self.assert_passes(script, r"""
            fn say(concept: string) -> string { return (match Talker(concept: concept) ?? SILENCE).value; }
            fn times(concept: string, value: string) -> i32 {
                var seen = 0;
                for i in 0..1000 { if say(concept) == value { seen += 1; } }
                return seen;
            }
            test "without replacement" {
                for i in 0..20 {
                    let round = [say("bag"), say("bag"), say("bag")];
                    expect round[0] != round[1] && round[1] != round[2] && round[0] != round[2];
                }
            }
            test "in order, with state that all rules share" {
                expect say("steps") == "a";
                expect say("outer") == "b";
                expect say("steps") == "a";
            }
            test "one round" {
                expect say("spent") != say("spent");
                expect (match Talker(concept: "spent")).kind == .nothing;
            }
            test "weights and odds" {
                expect times("heavy", "a") in 850..950;
                expect times("light", "a") in 50..150;
                expect times("rare", "a") in 200..300;
                expect times("never", "b") == 1000;
            }
            test "first and last" {
                for i in 0..20 {
                    expect say("framed") == "s";
                    expect say("framed") in ["a", "b"];
                    expect say("framed") in ["a", "b"];
                    expect say("framed") == "z";
                }
            }
            test "what the host gets" {
                let full = match Talker(concept: "full") ?? SILENCE;
                expect full.kind == .scene && full.value == "Scenes\\A.vcd" && full.speakonce;
                expect full.predelay.low == 1 && full.predelay.high == 2 && full.delay.low < 0;
                expect full.then.target == "any" && full.then.concept == "reply";
                expect full.then.contexts == "foo:1" && full.then.delay == 0.5;
                let output = (match Talker(concept: "firing") ?? SILENCE).fire;
                expect output.target == "Door" && output.input == "Open" && output.delay == 2;
            }
        """)

    def test_contexts(self):
        def rule(name, *lines, response="Say"):
            return "\n".join([f"rule {name}", "{", f"concept {name} required", *lines, f"response {response}", "}\n"])

        script = "response Say print hello\nresponse Mute\n{\nprint no odds 0\n}\n" + "".join([
            rule("greet", "Met !=1 required", 'applycontext "Met:1:10,Mood:Glad"'),
            rule("up", 'applycontext "Tally:++2"', "applycontexttoworld"),
            rule("down", 'applycontext "Tally:--2"', "applycontexttoworld"),
            rule("zero", "worldTally 0 required"),
            rule("flip", 'applycontext "Lamp:!"'),
            rule("mute", 'applycontext "Met:1"', response="Mute"),
            rule("single", "matchonce")])
        self.assert_passes(script, """
            test "a context lasts its time, for one speaker" {
                let a = spawn(Memory);
                match Talker(speaker: a, concept: "greet");
                expect Talker(speaker: a, concept: "greet") picks none;
                let b = spawn(Memory);
                expect Talker(speaker: b, concept: "greet") picks greet;
                step(10);
                expect Talker(speaker: a, concept: "greet") picks greet;
                expect a.Memory.Mood == "glad";
            }
            test "a counter that is back at 0 is not absent" {
                let a = spawn(Memory);
                expect Talker(speaker: a, concept: "zero") picks none;
                match Talker(speaker: a, concept: "up");
                expect World.Tally == 2;
                match Talker(speaker: a, concept: "down");
                expect Talker(speaker: a, concept: "zero") picks zero;
            }
            test "toggles, silence and matchonce" {
                let a = spawn(Memory);
                match Talker(speaker: a, concept: "flip");
                expect a.Memory.Lamp;
                match Talker(speaker: a, concept: "flip");
                expect !a.Memory.Lamp;
                match Talker(speaker: a, concept: "mute");
                expect !a.Memory.Met;
                match Talker(speaker: a, concept: "single");
                expect Talker(speaker: a, concept: "single") picks none;
            }
        """)

    def test_odds_are_of_silence_under_2013(self):
        script = "response never print a odds 0\nresponse always print a odds 99\n" + rules_for("never", "always")
        tests = """
            fn count(concept: string) -> i32 {
                var spoken = 0;
                for _ in 0..200 {
                    if (match Talker(concept: concept) ?? SILENCE).kind == .print { spoken += 1; }
                }
                return spoken;
            }
            test "odds" { expect count("never") NEVER && count("always") ALWAYS; }
        """
        for engine, never, always in (("2013", "== 200", "< 20"), ("swarm", "== 0", "> 180")):
            self.assert_passes(script, tests.replace("NEVER", never).replace("ALWAYS", always), "--engine", engine)

    def test_what_only_mapbase_has(self):
        def rule(name, *lines):
            return "\n".join([f"rule {name}", "{", f"concept {name} required", *lines, "response Run", "}\n"])

        script = 'response Run delay 2\n{\nvscript "Say(\\"hi\\")"\n}\n' + "".join([
            rule("rally", 'applycontext "Rallied:1:5"', "applycontexttosquad", "applycontexttoworld"),
            rule("taunt", 'applycontext "Anger:++3,Anger:**4,Anger:/=5"', "applycontexttoenemy")])
        self.assert_passes(script, """
            test "a squad's and an enemy's contexts" {
                let a = spawn(Memory);
                let mate = spawn(Memory);
                let foe = spawn(Memory);
                link(a, SquadOf, mate);
                link(a, SquadOf, spawn());
                link(a, EnemyOf, foe);
                let response = match Talker(speaker: a, concept: "rally") ?? SILENCE;
                expect response.kind == .vscript && response.value == "Say(\\"hi\\")" && response.delay.low == 2;
                expect mate.Memory.Rallied && World.Rallied && !foe.Memory.Rallied && !a.Memory.Rallied;
                match Talker(speaker: a, concept: "taunt");
                expect foe.Memory.Anger == 2 && mate.Memory.Anger == 0 && a.Memory.Anger == 0;
                step(5);
                expect !mate.Memory.Rallied;
            }
        """)


class Text(ImportCase):
    def test_any_name_becomes_a_valid_one(self):
        names = ["if", "2nd", "a-b", "a_b", "a_b_2", "int", "int_", "has_x", "x", "tn_w", "World", "speaker", "draw",
                 "min", "now", "dt", "Response", "SILENCE", "caf\u00e9", "i32", "Talker", "_", "NULL", "Memory", "self"]
        script = "".join(f'criterion "{name}" "{name}" 0\nresponse "{name}" {{\nprint a odds 5\n}}\n' for name in names)
        script += "".join(f'rule "{name}" {{\ncriteria "{name}"\nresponse "{name}"\napplycontext "{name}:1"\n'
                          "applycontexttoworld\n}\n" for name in names * 2)
        self.convert(script)
        self.assertEqual(winners(self.program, ["if=0", "a-b=0"], self.tenet), [[0, 25], [2, 27]])

    def test_structure_and_comments_are_kept(self):
        self.write("talker/more.txt", b"// Caf\xe9 talk\r\nresponse Hello\r\n{\r\nscene a.vcd // Hi there\r\n}\r\n")
        many = [f"AVeryLongNameOfACriterion{i}" for i in range(12)]
        text = self.convert('#include "talker/more.txt"\n' + "".join(f"criterion {name} k{name} 1\n" for name in many) +
                            f"// {'word ' * 60}\nrule Greet {{\ncriteria {' '.join(many)}\nresponse Hello\n}}\n"
                            "rule Lost {\ncriteria Unknown\nresponse Hello\n}\n")
        for part in ("// ==== more.txt", "// Caf\u00e9 talk\nfn Hello()", "// Hi there", "rule Greet\n", "rule Lost\n"):
            self.assertIn(part, text)
        self.assertLessEqual(max(map(len, text.splitlines())), 120)
        self.assertIn("Left out 1 rule that the engine discards", self.result.stdout)
        self.assertIn("[discarded-rule]", self.result.stderr)
        self.assert_valid()

    def test_an_empty_script_is_a_program(self):
        self.convert("")
        self.assert_valid()

    def test_what_is_changed_is_reported(self):
        for bodies in (["a 1 weight 60000", "b 1 weight 0.0001"], ["a 1 weight 4000\nb 1 weight 0.1"],
                       ['a 1\napplycontext "worldx:1"', 'a 1\napplycontext "x:1"\napplycontexttoworld']):
            self.convert("response S print a\n" + "".join(f"rule R {{\n{body}\nresponse S\n}}\n" for body in bodies))
            self.assertIn("[not-imported]", self.result.stderr)
            self.assert_valid()

    def test_nothing_is_written_after_an_error(self):
        self.assertIsNone(self.convert("nonsense here\n", status=1))
        self.assertIsNone(self.convert("rule R {\ncriteria Unknown\n}\n", "-Werror", status=1))
        self.tenet("import", "talker", "talker/root.txt", status=2)
        self.tenet("import", "talker", "talker/root.txt", "-o", "talker/root.txt", status=2)


@unittest.skipUnless(CORPORA, "TENET_TALKER_CORPORA names no folder")
class Corpora(ImportCase):
    def places_of_rules(self, scripts, text):
        """The `file:line` of each imported rule: a section has its file's rules, in order."""
        lines, places = {}, []
        for name, body in re.findall(r"^// ==== (?:More of )?(\S+)\n(.*?)(?=^// ==== |\Z)", text, re.M | re.S):
            if name not in lines:
                discarded = re.findall(r"discards it: rule (\S+)", body)
                source = next(scripts.rglob(name)).read_bytes().decode("latin-1").split("\n")
                starts = [(i, re.match(r'\s*rule\s+"?([^\s"\']+)', line, re.I)) for i, line in enumerate(source, 1)]
                lines[name] = iter([i for i, start in starts if start and start.group(1) not in discarded])
            places += [f"{name}:{next(lines[name])}".lower() for _ in re.findall(r"^    rule ", body, re.M)]
        return places

    def test_compiled_programs_pick_the_expected_winners(self):
        for listed in sorted(Path(str(CORPORA)).glob("*/winners.txt")):
            with self.subTest(listed.parent.name):
                scripts = listed.parent / "scripts" / "talker"
                root = next(path for path in (scripts / "terror_player.txt", scripts / "response_rules.txt")
                            if path.exists())
                program = self.folder / "imported.tenet"
                self.tenet("import", "talker", root, "-o", program,
                           "--engine", "swarm" if root.name == "terror_player.txt" else "2013")
                places = self.places_of_rules(scripts, program.read_text(encoding="utf-8"))
                queries = (listed.parent / "queries.txt").read_text().splitlines()
                found = [sorted(places[rule] for rule in rules) for rules in winners(program, queries, self.tenet)]
                expected = [sorted(line.lower().split()) for line in listed.read_text().splitlines()]
                self.assertEqual(len(found), len(expected))
                self.assertEqual([wrong for wrong in zip(queries, found, expected) if wrong[1] != wrong[2]][:3], [])


if __name__ == "__main__":
    unittest.main()
