"""The limits that only a generated program reaches, each from both sides, and long chains that have no limit."""

import unittest

from support import TestCase, diagnostics


def lines(template, count):
    return "".join(template.format(i=i, next=i + 1) + "\n" for i in range(count))


class LargePrograms(TestCase):
    def errors(self, text):
        found = diagnostics(self.write("large.tenet", text))
        return [diagnostic["code"] for diagnostic in found if diagnostic["severity"] == "error"]

    def assert_limit(self, limit, make):
        self.assertEqual(self.errors(make(limit)), [])
        self.assertEqual(self.errors(make(limit + 1)), ["limit"])

    def test_components(self):
        self.assert_limit(4096, lambda count: lines("component C{i};", count))

    def test_fields(self):
        self.assert_limit(16384, lambda count: "component C {" + lines("f{i}: u8;", count) + "}")

    def test_parameters(self):
        self.assert_limit(16384, lambda count: "extern fn f(" + lines("p{i}: u8,", count) + ");")

    def test_nested_structs(self):
        self.assert_limit(200, lambda count: lines("struct S{i} {{ a: S{next}; }}", count) + f"enum S{count} {{ a }}")

    def test_nested_imports(self):
        def make(count):
            for i in range(1, count + 1):
                self.write(f"{i}.tenet", f'import "{i + 1}.tenet";' if i < count else "")
            return 'import "1.tenet";'

        self.assert_limit(200, make)

    def test_a_chain_of_constants_is_worked_out_from_its_far_end(self):
        chain = lines("const C{i} = C{next} + 1;", 10000) + "const C10000 = 0;"
        self.assertEqual(self.errors(chain + "const FITS: [i32; C0 - 9999] = [1];"), [])
        self.assertEqual(self.errors(chain + "const FITS: [i32; C0 - 9998] = [1];"), ["type"])

    def test_a_chain_of_constants_is_worked_out_once_in_each_type(self):
        chain = lines("const C{i} = C{next} * 2 - C{next};", 30000) + "const C30000 = 100;"
        uses = "".join(f"const AS_{name}: {name} = C0;" for name in "i8 u16 i64 f32 f64".split())
        self.assertEqual(self.errors(chain + uses), [])
        self.assertEqual(self.errors(chain.replace("= 100;", "= 201 / 2;") + uses), ["type", "type"])

    def test_loops_nested_to_the_limit_are_searched_for_lost_writes(self):
        body = "var copy = n;" + "for _i in 0..n {" * 199 + "copy += 1;" + "}" * 199
        found = diagnostics(self.write("large.tenet", f"export fn f(n: i32) {{ {body} }}"))
        self.assertEqual([diagnostic["code"] for diagnostic in found], ["lost-write"])

    def test_a_long_cycle_is_one_error(self):
        self.assertEqual(self.errors(lines("const C{i} = C{next};", 10000) + "const C10000 = C0;"), ["type"])

    def test_a_chain_of_prefabs_passes_its_components_on(self):
        chain = "component C { n: i32; }" + lines("prefab P{i}: P{next} {{ }}", 10000)
        use = "export fn f() -> i32 { let e = spawn(P0); return e.C.n; }"
        self.assertEqual(self.errors(chain + "prefab P10000 { C }" + use), [])
        self.assertEqual(self.errors(chain + "prefab P10000 { }" + use), ["maybe-missing"])
        self.assertEqual(self.errors(chain + "prefab P10000: P0 { }" + use), ["type"])

    def test_a_chain_of_systems(self):
        chain = lines("system S{i} after S{next} {{ }}", 10000)
        self.assertEqual(self.errors(chain + "system S10000 { }"), [])
        self.assertEqual(self.errors(chain + "system S10000 after S0 { }"), ["order-cycle"])


if __name__ == "__main__":
    unittest.main()
