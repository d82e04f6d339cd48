"""`tenet rules`: the list of rules, and the strings that each can return."""

import json
import unittest

from support import TestCase

BARKS = """\
const HELLO = "Hi \\"you\\"";
ruleset Bark(n: i32, idle: i32) -> string {
    /// Said at the door.
    /// Keep it short.
    rule greet priority 2 when n > 1 weight 3 prefer n > 5 weight 2, n > 9 weight -1 => pick [HELLO, "Ça va?"];
    rule silent => "";
}
"""


class Rules(TestCase):
    def listed(self, text):
        self.write("game.tenet", text)
        result = self.tenet("rules", "game.tenet", "--format", "json")
        self.assertEqual(result.stderr, "")
        return [json.loads(line) for line in result.stdout.splitlines()]

    def strings(self, text):
        return {rule["rule"]: [string["text"] for string in rule["strings"]] for rule in self.listed(text)}

    def test_json_has_no_warnings_among_the_rules(self):
        greet, silent = self.listed(BARKS)
        self.assertEqual(greet, {
            "ruleset": "Bark", "rule": "greet", "id": 1, "file": "game.tenet", "line": 5, "column": 10,
            "score": 3, "min_score": 2, "max_score": 5, "priority": 2, "doc": "Said at the door.\nKeep it short.",
            "strings": [{"text": 'Hi "you"', "file": "game.tenet", "line": 1, "column": 15},
                        {"text": "Ça va?", "file": "game.tenet", "line": 5, "column": 102}]})
        self.assertEqual((silent["id"], silent["score"], silent["doc"]), (2, 0, ""))

    def test_text(self):
        self.write("game.tenet", BARKS)
        self.assertEqual(self.tenet("rules", "game.tenet").stdout.splitlines(), [
            "Bark.greet: id 1, score 2 to 5, priority 2  game.tenet:5:10",
            "    /// Said at the door.",
            "    /// Keep it short.",
            '    "Hi \\"you\\""  game.tenet:1:15',
            '    "Ça va?"  game.tenet:5:102',
            "Bark.silent: id 2, score 0  game.tenet:6:10",
            '    ""  game.tenet:6:20'])

    def test_an_error_stops_the_list(self):
        self.write("game.tenet", BARKS)
        self.assertEqual(self.tenet("rules", "game.tenet", "-Werror", status=1).stdout, "")
        self.write("game.tenet", BARKS + "const A = nowhere;")
        self.assertEqual(self.tenet("rules", "game.tenet", status=1).stdout, "")

    def test_values_are_followed_and_other_strings_are_not(self):
        self.assertEqual(self.strings("""
            component Name { value: string; }
            struct Line { text: string = "default"; sound: string = "beep"; }
            const LINES = ["zero", "one"];
            fn echo(unsaid: string, said: string = "left out") -> string { print(unsaid); return said; }
            fn relay(said: string) -> string { return echo("no", said); }
            fn ping(n: i32, s: string) -> string { return n > 0 ? pong(n - 1, "ping") : s; }
            fn pong(n: i32, s: string) -> string { return n > 0 ? ping(n - 1, "pong") : s; }
            fn line(text: string) -> Line { return Line(text: text, sound: "boop"); }
            ruleset Inner(word: string) -> string { rule own when word == "" => "inner"; rule given => word; }
            ruleset Bark(e: entity, n: i32, word: string = "unset") -> string {
                rule choice when word == "no" => word == "no" ? "yes" : pick cycle ["first"] else "last";
                rule fallback => e.Name.value ?? "stranger";
                rule element => LINES[1];
                rule any_element => LINES[n];
                rule loop { for text in LINES { if n > 0 { return text; } } return "after"; }
                rule local { let unsaid = "no"; print(unsaid); var s = "a"; if n > 0 { s = "b"; } return s; }
                rule field { var l: Line; l.sound = "no"; if n > 0 { l.text = "set"; } return l.text; }
                rule argument => relay("mine");
                rule other_argument => relay("yours");
                rule left_out => echo("no");
                rule recursive => ping(n, "start");
                rule field_of_call => line("text").text;
                rule nested { if let s = match Inner(word: "passed") { return s; } return "none"; }
                rule fact => word;
            }
            ruleset Whole() -> Line { rule whole => Line(text: "spoken"); }
            ruleset Silent() { rule nothing { print("no"); } }
        """), {
            "own": ["inner"], "given": [], "choice": ["yes", "first", "last"], "fallback": ["stranger"],
            "element": ["one"], "any_element": ["zero", "one"], "loop": ["zero", "one", "after"], "local": ["a", "b"],
            "field": ["default", "set"], "argument": ["mine"], "other_argument": ["yours"], "left_out": ["left out"],
            "recursive": ["ping", "pong", "start"], "field_of_call": ["text"], "nested": ["inner", "passed", "none"],
            "fact": ["unset"], "whole": ["beep", "spoken"], "nothing": []})

    def test_values_are_followed_through_lists_and_tables(self):
        self.assertEqual(self.strings("""
            enum Mood { calm, cross, sad }
            struct Line { text: string = "padding"; }
            const LINES: [Line; ..4] = [Line(text: "only")];
            ruleset Bark(n: i32, word: string) -> string {
                rule constant => LINES[n].text;
                rule pushed { var l: [string; ..4]; push(l, "one"); insert(l, 0, "two"); return l[n]; }
                rule popped { var l: [string; ..4] = ["last", word]; return pop(l) ?? "empty"; }
                rule moved { var l: [string; ..4] = [word, "up"]; remove_at(l, 0); return l[0]; }
                rule keyed { let t: [string; Mood] = [.sad: "alas", .calm: word, .cross: "no"]; return t[.sad]; }
            }
        """), {"constant": ["only"], "pushed": ["one", "two"], "popped": ["last", "empty"], "moved": ["up"],
               "keyed": ["alas"]})

    def test_many_rules_share_a_long_chain_of_calls(self):
        size = 5000
        functions = "".join(f"fn f{i}(s: string) -> string {{ return f{i + 1}(s); }}\n" for i in range(size))
        rules = "".join(f'rule r{i} when n == {i} => f0("{i}");\n' for i in range(size))
        found = self.strings(f"{functions} fn f{size}(s: string) -> string {{ return s; }}"
                             f"ruleset Bark(n: i32) -> string {{ {rules} }}")
        self.assertEqual(found, {f"r{i}": [str(i)] for i in range(size)})


if __name__ == "__main__":
    unittest.main()
