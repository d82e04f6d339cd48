"""Sources of many megabytes: the limits that only they reach, and that refusing one stays within 2 GB.

TENET_HEAVY_TESTS=1 adds those that take a minute and 6 GB, and also caps each refusal at 10 s. It needs a Release build
without sanitizers.
"""

import os
import resource
import unittest

from support import TestCase, cap_memory

MIB = 1 << 20
MAX_SOURCE = 64 * MIB
LARGE = 4 * MIB
IS_HEAVY = bool(os.environ.get("TENET_HEAVY_TESTS"))
heavy = unittest.skipUnless(IS_HEAVY, "set TENET_HEAVY_TESTS=1")


def cap():
    cap_memory(2_000_000_000)
    if IS_HEAVY:
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))


def repeat(head, unit, tail, count):
    """Each `@` in the unit becomes its number."""
    if "@" not in unit:
        return head + unit * count + tail
    return head + "".join(unit.replace("@", str(i)) for i in range(count)) + tail


def fill(head, unit, tail, size=MAX_SOURCE):
    return repeat(head, unit, tail, (size - len(head) - len(tail)) // len(unit.replace("@", "1234567")))


def large(text):
    return text + " " * LARGE


def rules(count):
    return repeat("ruleset R(n: i32) {\n", "rule r@ when n == @ {}\n", "}", count)


class LargeSources(TestCase):
    def accept(self, text):
        self.tenet("check", self.write("large.tenet", text).name)

    def refuse(self, text, name="large.tenet"):
        return self.tenet("check", self.write(name, text).name, status=1, preexec_fn=cap).stderr

    def assert_limit(self, text, words):
        self.assertRegex(self.refuse(text), rf"\Alarge.tenet:[0-9:]* error: .*{words}.* \[limit\]\n")

    def test_a_file_of_64_mib(self):
        self.accept("//".ljust(MAX_SOURCE))
        self.assert_limit("//".ljust(MAX_SOURCE + 1), "64 MiB")

    def test_other_files_have_the_same_limit(self):
        with open(self.folder / "huge.txt", "wb") as huge:
            huge.truncate(MAX_SOURCE + 1)
        self.assert_limit('import "huge.txt";', "64 MiB")
        self.assertIn("64 MiB", self.tenet("check", "huge.txt", status=1).stderr)
        self.write("small.tenet", rules(1))
        self.assertIn("64 MiB", self.tenet("explain", "small.tenet", "R", "--queries", "huge.txt", status=1).stderr)

    def test_ten_thousand_files(self):
        for i in range(10_000):
            self.write(f"{i}.tenet", f'import "base.tenet";\nextend ruleset R {{ rule r{i} when n == {i} {{}} }}')
        self.write("base.tenet", "ruleset R(n: i32) {}")
        errors = self.refuse(repeat("", 'import "@.tenet";', "extend ruleset R { rule r9999 {} }", 10_000))
        self.assertRegex(errors, r"\Alarge.tenet:.*`r9999`.*\[duplicate-name\]")

    def test_one_rule_too_many(self):
        errors = self.refuse(repeat("ruleset R() {\n", "rule r@{}\n", "}", 1_000_001))
        self.assertRegex(errors, r"\Alarge.tenet:1000002:6: error: a program may have at most 1000000 rules")

    def test_a_large_file_is_counted_exactly(self):
        for head, unit, tail, limit, words in [("", "component C@;", "", 4096, "4096 components"),
                                               ("event E {", "f@: [u8; 1];", "}", 16384, "16384 fields"),
                                               ("extern fn f(", "p@: u8,", ");", 16384, "16384 parameters")]:
            with self.subTest(words):
                self.accept(large(repeat(head, unit, tail, limit)))
                self.assert_limit(large(repeat(head, unit, tail, limit + 1)), words)

    def test_keywords_that_are_names_are_not_counted(self):
        self.accept(large(repeat("struct event { n: i32; } export fn f() -> event { var component = 0;",
                                 "component += 1;", "return event(component); }", 17000)))

    def test_a_large_file_stops_at_its_first_limit(self):
        text = "const A = " + "1 + " * 10001 + "1; const B = unknown;"
        self.assertIn("unknown-name", self.refuse(text))
        errors = self.refuse(large(text))
        self.assertRegex(errors, r"(?s)10000 links.*note: checking stopped here")
        self.assertNotIn("unknown-name", errors)

    def test_errors_stop_at_a_hundred_thousand(self):
        errors = self.refuse("$\n" * 100_005)
        self.assertEqual(errors.count(": error: "), 100_000)
        self.assertTrue(errors.endswith("note: checking stopped here, after 100000 errors\n"))

    def test_warnings_of_one_kind_stop_at_a_hundred_thousand(self):
        self.write("large.txt", "#include absent\n" * 100_005)
        warnings = self.tenet("check", "large.txt").stderr
        self.assertEqual(warnings.count("[missing-include]"), 100_000)
        self.assertIn("only the first 100000 warnings", warnings)

    @heavy
    def test_a_million_rules(self):
        self.accept(rules(1_000_000))

    @heavy
    def test_the_longest_array(self):
        def array(count):
            return large(repeat("const A = [", "true,", "];", count))

        self.accept(array(MIB))
        self.assert_limit(array(MIB + 1), "1 MiB")

    @heavy
    def test_the_rules_of_all_files_count(self):
        for part in range(20):
            self.write(f"{part}.tenet", repeat(f"ruleset R{part}(n: i32) {{", "rule r@ when n == @ {}", "}", 50_000))
        errors = self.refuse(repeat("", 'import "@.tenet";', "ruleset Last() { rule last {} }", 20))
        self.assertIn("at most 1000000 rules", errors)

    @heavy
    def test_far_past_each_limit(self):
        for *parts, words in [("ruleset R(a: bool) {", "rule r@ when " + "a," * 15 + "a {}", "}", "rules"),
                              ("", "component C@;", "", "components"),
                              ("struct S {", "f@:u8;", "}", "fields"),
                              ("fn f(", "p@:u8,", ") {}", "parameters"),
                              ("const A = ", "1+", "1;", "links"),
                              ("fn f() { if true {}", "else if true {}", "}", "links"),
                              ("const A = ", "(", "", "nested"),
                              ("const A = a", ".a", ";", "nested"),
                              ("const A = [", "0,", "];", "1 MiB"),
                              ("fn f() ", "{", "", "nested")]:
            with self.subTest(parts[1]):
                self.assert_limit(fill(*parts), words)

    @heavy
    def test_64_mib_of_errors(self):
        for parts in ("", "$\n", ""), ("", ";", ""), ("", "a ", ""), ('const A = "', "\\q", '";'):
            with self.subTest(parts[1]):
                self.assertIn("[syntax]", self.refuse(fill(*parts)))

    @heavy
    def test_what_needs_more_memory_than_there_is_ends_with_a_message(self):
        for parts in ("export fn f() {", "{}", "}"), ("", "const C@=0;", ""), ("export fn f() {", "g();", "}"):
            with self.subTest(parts[1]):
                self.assertEqual(self.refuse(fill(*parts)), "tenet: error: out of memory\n")


if __name__ == "__main__":
    unittest.main()
