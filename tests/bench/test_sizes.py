"""The runtime stays as small as docs/performance.md says."""

import platform
import tempfile
import unittest
from pathlib import Path

import size_bench
from support import CC, TENET, run


class Sizes(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory(prefix="tenet-tests-")
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        cls.bench = size_bench.SizeBench(Path(TENET).parents[1], cls.folder)

    def assert_between(self, least, size, most):
        """The lower bound shows that something was measured."""
        self.assertGreater(size, least)
        self.assertLessEqual(size, most)

    @unittest.skipUnless(platform.machine() in ("x86_64", "AMD64"), "the limits are for x86-64")
    @unittest.skipIf("clang" in run(*CC, "--version").stdout, "the limits are for gcc")
    def test_code(self):
        self.assert_between(4096, self.bench.linked_code_bytes(), size_bench.MOST_CODE)
        self.assertIn("tn_update", self.bench.symbols)
        self.assertEqual({"tn_interpret", "tn_read_pack"} & self.bench.symbols, set())
        for size in self.bench.bytes_for_packs():
            self.assert_between(4096, size, size_bench.MOST_FOR_PACKS)
        for name, feature in size_bench.FEATURES.items():
            self.assert_between(1024, size_bench.code_bytes(self.bench.objects[name]), feature.most_code)

    def test_only_a_host_that_asks_for_explanations_links_their_code(self):
        objects = self.bench.compile(size_bench.ROOT / "examples/combat/combat.tenet")
        for call in ("tn_ruleset_match", "tn_ruleset_explain"):
            self.bench.link(objects, "tn_world_open", call)
            self.assertEqual("tn_tell_story" in self.bench.symbols, call == "tn_ruleset_explain")

    def test_only_a_program_with_lines_links_their_code(self):
        for kind in ("string", "line"):
            program = self.folder / f"with_{kind}.tenet"
            program.write_text(f'singleton Log {{ last: {kind} = "Hello."; }} export fn show() {{ print(Log); }}')
            self.bench.link(self.bench.compile(program), "tn_save", "tn_load", "tn_update", "tn_function_call")
            self.assertEqual(bool(self.bench.linked("lines")), kind == "line")

    def test_only_a_program_with_relations_links_their_code(self):
        for kind in ("component", "relation"):
            program = self.folder / f"with_{kind}.tenet"
            program.write_text(f"{kind} Owes {{ coins: [i32; ..4]; }} export fn end(e: entity) {{ destroy(e); }}")
            self.bench.link(self.bench.compile(program), "tn_save", "tn_load", "tn_update", "tn_function_call")
            self.assertEqual(bool(self.bench.linked("relations")), kind == "relation")

    def test_only_a_program_with_contests_links_their_code(self):
        for option in ("priority 1", "utility x"):
            program = self.folder / f"with_{option.split()[0]}.tenet"
            program.write_text(f"ruleset Act(x: f32) {{ rule rest {option} {{}} }}")
            self.bench.link(self.bench.compile(program), "tn_update", "tn_ruleset_match")
            self.assertEqual(bool(self.bench.linked("contests")), "utility" in option)

    def test_only_a_program_with_limits_links_their_code(self):
        for option in ("priority 1", "once"):
            program = self.folder / f"limited_by_{option.split()[0]}.tenet"
            program.write_text(f"ruleset Act() -> i32 {{ rule rest {option} => pick cycle [1, 2]; }}")
            self.bench.link(self.bench.compile(program), "tn_save", "tn_load", "tn_update", "tn_ruleset_match")
            self.assertEqual(bool(self.bench.linked("limits")), option == "once")

    def test_a_program_links_only_the_maths_that_it_uses(self):
        for call, objects in ("sqrt", []), ("sin", ["trigonometry"]), ("log", ["exponential"]):
            program = self.folder / f"with_{call}.tenet"
            program.write_text(f"export fn work(x: f32) -> f32 {{ return {call}(x); }}")
            self.bench.link(self.bench.compile(program), "tn_update")
            self.assertEqual([each.stem for each in self.bench.linked("maths")], objects)

    def test_empty_world(self):
        self.assert_between(0, self.bench.empty_world_bytes(), size_bench.MOST_EMPTY_WORLD)

    def test_entity(self):
        self.assert_between(16, self.bench.bytes_for_an_entity(), size_bench.MOST_FOR_AN_ENTITY)

    def test_counting_lines(self):
        path = self.folder / "sample.c"
        path.write_text('/* one\n * two */\n\nchar *a = "/*"; // three\nchar b = \'"\'; /* four\n */ int c;\n// five\n')
        self.assertEqual(size_bench.count_lines([path]), (7, 3))


if __name__ == "__main__":
    unittest.main()
