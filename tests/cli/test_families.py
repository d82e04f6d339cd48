"""Bodies and functions that differ only in their constants share code, and still do just what each one says."""

import shutil
import unittest

from support import CC, TENET_INCLUDE, WARNINGS_AS_ERRORS, TestCase, build_host, run

COUNT = 12
MOODS = ["calm", "cross", "glad"]


def each(pattern):
    return "".join(pattern(i) + "\n" for i in range(COUNT))


def program():
    fields = each(lambda i: f"timed said{i}: i32;")
    return f"""
        enum Mood {{ {", ".join(MOODS)} }}
        struct Span {{ low: f32 = -1; high: f64; }}
        struct Reply {{ text: string; mood: Mood; wait: Span; voice: line; }}
        component Memory {{ {fields} slots: [i32; 4]; }}
        singleton Scene {{ {fields} }}

        fn odd_one(n: i32) -> i32 {{ return n * n; }}
        {each(lambda i: f"fn plus{i}(n: i32) -> i32 {{ return n + {i}; }}")}
        {each(lambda i: f"fn times{i}(n: i32) -> i32 {{ return n * {-i}; }}")}
        {each(lambda i: f"fn listed{i}() -> [i32; 2] {{ return [{i}, {i * i}]; }}")}
        {each(lambda i: f'fn reply{i}() -> Reply {{ return Reply(text: "r{i}", mood: .{MOODS[i % 3]}, '
                        f'wait: Span(high: {i}.1), voice: "Line {i}." #line{i}); }}')}
        {each(lambda i: f'fn drawn{i}() -> Reply {{ return pick cycle [Reply(text: "a{i}"), '
                        f'Reply(text: "b{i}", wait: Span(low: {i})), Reply(mood: .glad)]; }}')}

        ruleset Act(who: entity has (Memory), cue: i32) -> i32 {{
            {each(lambda i: f'''rule act{i} when cue == {i} {{
                who.Memory.said{i} = {i + 1} for {i + 0.5};
                Scene.said{COUNT - 1 - i} += {i};
                print(reply{i}(), listed{i}(), drawn{i}(), pick cycle ["x{i}", "y{i}"]);
                return {["plus" + str(i), "times" + str(i), "odd_one"][i % 3]}(10);
            }}''')}
            rule constant when cue == -1 => 7;
            rule other when cue == -2 => plus3(cue);
        }}
        ruleset Spoil(who: entity has (Memory), cue: i32) {{
            {each(lambda i: f"rule spoil{i} when cue == {i} {{ who.Memory.slots[cue] = 1; }}")}
        }}
    """


def expectations(i):
    return f"""
        test "{i}" {{
            let who = spawn(Memory);
            expect match Act(who, {i}) == {[10 + i, -10 * i, 100][i % 3]};
            expect who.Memory.said{i} == {i + 1} && who.Memory.said{(i + 1) % COUNT} == 0;
            expect Scene.said{COUNT - 1 - i} == {i};
            let reply = reply{i}();
            expect reply.text == "r{i}" && reply.mood == .{MOODS[i % 3]} && reply.wait.high == {i}.1;
            expect reply.wait.low == -1 && listed{i}()[1] == {i * i};
            let second = drawn{i}();
            let third = drawn{i}();
            expect second.text == "b{i}" && second.wait.low == {i} && second.mood == .calm;
            expect third.text == "" && third.wait.low == -1 && third.mood == .glad;
            step({i + 0.25});
            expect who.Memory.said{i} == {i + 1};
            step(0.25);
            expect who.Memory.said{i} == 0;
            expect match Act(who, -1) == 7 && match Act(who, -2) == 1;
        }}"""


class Families(TestCase):
    def generated(self, source, *options):
        self.tenet("build", self.write("game.tenet", source), "-o", "out", *options)
        return {path.name: path.read_text(encoding="utf-8") for path in (self.folder / "out").iterdir()}

    def test_each_member_does_what_it_says(self):
        self.write("game.tenet", program() + each(expectations))
        self.assertIn("voice: Line 5.", self.both_ways("test", "game.tenet").stdout.replace('"', ""))

    def test_a_fault_names_its_own_line(self):
        source = program() + 'test "spoil" { match Spoil(spawn(Memory), 9); }'
        self.write("game.tenet", source)
        result = self.both_ways("test", "game.tenet", status=1)
        self.assertIn(f"game.tenet:{source[:source.index('rule spoil9')].count(chr(10)) + 1}:", result.stdout)

    def test_the_code_is_written_once_and_has_no_warning(self):
        code = self.generated(program())["game.c"]
        self.assertEqual((code.count("tn_expire_after("), code.count("tn_pick(")), (1, 2))
        for level in (["-O0"], ["-O2", "-DNDEBUG"]):
            run(*CC, *WARNINGS_AS_ERRORS, *level, "-I", TENET_INCLUDE, "-c", "out/game.c", cwd=self.folder)

    def test_a_pick_of_choices_is_data(self):
        self.write("game.tenet", """
            ruleset Deed() { rule rest {} rule roam {} }
            fn next() -> choice { return pick cycle [Deed.rest, Deed.roam]; }
            test "in turn" { expect next() == Deed.rest && next() == Deed.roam; }
        """)
        self.both_ways("test", "game.tenet")

    @unittest.skipUnless(shutil.which("gdb"), "needs gdb")
    def test_members_and_constant_results_take_breakpoints(self):
        rules = each(lambda i: f"rule r{i} when cue == {i} {{\nif loud {{\nprint({i});\n}}\nreturn cue + {i};\n}}")
        rules += "rule plain when cue == 12 => 1;\nrule long\nwhen cue == 12, loud\n=> 2;\n"
        path = self.write("game.tenet", f"ruleset Say(cue: i32, loud: bool) -> i32 {{\n{rules}}}\n")
        host = self.write("host.c", """
            #include <stdio.h>
            #include "game.h"
            int main(void) {
                tn_world *w = game_world_new(NULL);
                for (int32_t i = 0; i < 26; i++) {
                    fprintf(stderr, "turn %d\\n", (int)i);
                    game_Say_match(w, &(game_Say_query){.cue = i % 13, .loud = i >= 13}, NULL);
                }
                return tn_world_free(w);
            }\n""")
        executable = build_host(path, host, self.folder, "-O0", "-g")
        self.assertIn("_like_", (self.folder / "game.c").read_text(encoding="utf-8"))
        for line, turn in ((2 + 6 * 5 + 4, 5), (2 + 6 * 5 + 2, 18), (2 + 6 * COUNT + 3, 25)):
            result = run("gdb", "-nx", "-batch", f"-ex=break game.tenet:{line}", "-ex=run", executable,
                         cwd=self.folder, env={"DEBUGINFOD_URLS": ""})
            self.assertRegex(result.stdout, rf"Breakpoint [\d.]+, .*game\.tenet:{line}\n")
            self.assertEqual([text for text in result.stderr.splitlines() if "turn" in text][-1], f"turn {turn}")


if __name__ == "__main__":
    unittest.main()
