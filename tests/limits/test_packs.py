"""A program at each of the language's limits is packed, loaded and interpreted, and gives the right answer.

Most of these take a C compiler minutes, so they run only interpreted.
"""

import unittest

from support import TestCase

NESTING = 200
LINKS = 10_000
FIELDS = 16_384
COMPONENTS = 4096
MIB = 1 << 20


def each(template, count, between=" "):
    """`@` becomes each number, and `#` the one after it."""
    return between.join(template.replace("@", str(i)).replace("#", str(i + 1)) for i in range(count))


def nested(forms, core):
    """`forms` are listed by the greatest depth that is allowed them. Each goes inside itself at its `@`."""
    for depth, own in forms.items():
        for form in own:
            before, after = form.split("@")
            yield form, before * depth + core + after * depth


class AtTheLimits(TestCase):
    def passes(self, declarations, test):
        self.write("large.tenet", f'{declarations}\ntest "it" {{ {test} }}')
        result = self.tenet("test", "large.tenet", status=None)
        errors = [line[:200] for line in result.stderr.splitlines() if "error" in line or "pack" in line][:3]
        self.assertEqual((result.stdout, errors), ("ok    it\n1 passed, 0 failed\n", []))

    def test_nested_expressions(self):
        forms = {200: ["(1 * @)", "same(@)", "clamp(@, 0, 9)", "(n > 0 ? @ : 0)", "(n < 0 ? 0 : @)", "ONES[@]",
                       "(n > 0 && @ == 1) as i32", "Box(@).n", "[@][0]", "pick [@]", "(@ in ONES) as i32"],
                 199: ["(nobody().Box.n ?? @)"],
                 100: ["-(-@)", "(match Same(@) ?? 0)", "(n < 0 || !(@ in 2..5)) as i32"]}
        for form, deep in nested(forms, "n"):
            with self.subTest(form):
                self.passes(f"""const ONES = [1, 1]; component Box {{ n: i32; }} fn same(n: i32) -> i32 {{ return n; }}
                    fn nobody() -> entity {{ return none; }} ruleset Same(n: i32) -> i32 {{ rule it => n; }}
                    fn deep(n: i32) -> i32 {{ return {deep}; }}""", "expect deep(1) == 1;")

    def test_nested_criteria(self):
        forms = {200: ["(1 * @)", "clamp(@, 0, 9)", "ONES[@]", "(e.Box.n ?? @)", "(n > 0 && @ == 1) as i32",
                       "(@ in ONES) as i32"],
                 198: ["(n > 0 ? @ : e.Box.n)"],
                 100: ["(e has Box || !(@ in 2..5)) as i32"]}
        for form, deep in nested(forms, "n"):
            with self.subTest(form):
                self.passes(f"""const ONES = [1, 1]; component Box {{ n: i32; }}
                    ruleset Deep(n: i32, e: entity) {{ rule it when {deep} == 1 {{}} }}""",
                            "expect Deep(1, none) picks it;")

    def test_nested_blocks(self):
        forms = {200: ["if n > 0 { @ }", "if n < 0 { } else { @ }", "for _i in 0..n { @ }", "for _x in [n] { @ }",
                       "while total == 0 { @ }", "for _e has (Box) { @ }", "if let _b = first(Box) { @ }",
                       "if n < 0 { } else if let _b = first(Box) { @ }"]}
        for form, deep in nested(forms, "total += n;"):
            with self.subTest(form):
                self.passes(f"""component Box {{ n: i32; }}
                    fn deep(n: i32) -> i32 {{ var total = 0; {deep} return total; }}""",
                            "spawn(Box); expect deep(1) == 1;")

    def test_nested_structs(self):
        depth = NESTING - 1
        self.passes(each("struct S@ { a: S#; }", depth) + f"struct S{depth} {{ n: i32 = 7; }}" +
                    each("fn f@(s: S@) -> i32 { return f#(s.a); }", depth) +
                    f"fn f{depth}(s: S{depth}) -> i32 {{ return s.n; }}", "expect f0(S0()) == 7;")

    def test_chains(self):
        count = LINKS - 1
        chains = {"n" + " + n" * count: LINKS, "n" + " * n" * count: 1, "(n > 0" + " && n != 7" * 4000 + ") as i32": 1,
                  "(" + each("n == -#", count, " || ") + ") as i32": 0, "e.Box.n ?? " * count + "n": 1,
                  "n" + " + (e.Box.n ?? 1)" * count: LINKS, "(n + e.Box.n" + " + n" * (count - 2) + ") ?? 5": 5,
                  "n" + " + same(n)" * count: LINKS}
        for chain, value in chains.items():
            with self.subTest(chain[:30]):
                self.passes(f"""component Box {{ n: i32; }} fn same(n: i32) -> i32 {{ return n; }}
                    fn long(n: i32, e: entity) -> i32 {{ return {chain}; }}
                    ruleset Long(n: i32, e: entity) {{ rule it when ({chain}) == {value} {{}} }}""",
                            f"expect long(1, none) == {value}; expect Long(1, none) picks it;")

    def test_a_chain_of_ifs(self):
        for arm in "if n == @ { return @; }", "if let x = (n == @ ? e : none).Box.n { return n + x; }":
            with self.subTest(arm):
                arms = each(arm, LINKS, " else ")
                self.passes(f"component Box {{ n: i32; }} fn find(n: i32, e: entity) -> i32 {{ {arms} return -1; }}",
                            f"expect find({LINKS - 1}, spawn(Box)) == {LINKS - 1} && find({LINKS}, none) == -1;")

    def test_a_chain_of_calls(self):
        """No call can recurse, so none counts as nesting."""
        self.passes(each("fn f@(n: i32) -> i32 { return f#(n) + 1; }", 2500) + "fn f2500(n: i32) -> i32 { return n; }",
                    "expect f0(1) == 2501;")

    def test_a_chain_of_rulesets(self):
        self.passes(each("ruleset R@(n: i32) -> i32 { rule it when n > 0 => (match R#(n) ?? 0) + 1; }", 300) +
                    "ruleset R300(n: i32) -> i32 { rule it => n; }", "expect (match R0(1) ?? 0) == 301;")

    def test_a_chain_of_events(self):
        self.passes("singleton Tally { n: i32; } event E300;" +
                    each("event E@; system S@ { on E@ { Tally.n += 1; send(E#); } }", 300),
                    "send(E0); expect Tally.n == 300;")

    def test_chains_of_named_criteria(self):
        for link in "c@ && x != -#", "!(!c@ || x * x == -#)", "(c@ ? x : 0) > 0":
            with self.subTest(link):
                self.passes(f"""ruleset Deep(x: i32) {{ criterion c0 = x > 0; {each(f"criterion c# = {link};", 1500)}
                                                        rule it when c1500 {{}} }}""",
                            "expect Deep(1) picks it; expect Deep(0) picks none;")

    def test_a_chain_of_entities_in_a_criterion(self):
        self.passes(f"""component Link {{ to: entity; }}
            ruleset Far(e: entity) {{ rule it when e{".Link.to" * (NESTING // 2)} has Link {{}} }}""",
                    "let e = spawn(Link); expect Far(e) picks none; e.Link.to = e; expect Far(e) picks it;")

    def test_components(self):
        last = COMPONENTS - 1
        self.passes(each("component C@ { n: i32 = @; }", COMPONENTS) +
                    f"prefab All {{ {each('C@', COMPONENTS, ', ')} }}"
                    f"ruleset Has(e: entity has ({each('C@', COMPONENTS, ', ')})) {{ rule it {{}} }}",
                    f"""let e = spawn(All); expect e.C{last}.n == {last} && count({each('C@', COMPONENTS, ', ')}) == 1;
                    expect Has(e) picks it; remove(e, C{last}); expect Has(e) picks none;""")

    def test_fields_and_parameters(self):
        last, parameters, ones = FIELDS - 1, each("p@: u8", FIELDS, ", "), "1, " * (FIELDS - 1)
        self.passes(f"""component Wide {{ {each("f@: u8 = 3;", FIELDS)} }}
            fn wide({parameters}) -> u8 {{ return p0 + p{last}; }}
            ruleset Asks({parameters}) {{ rule it when p{last} == 2 {{}} }}""",
                    f"""let e = spawn(Wide(f{last}: 9)); expect e.Wide.f0 + e.Wide.f{last} == 12;
                    expect wide({ones} 2) == 3; expect Asks({ones} 2) picks it;""")

    def test_rules_that_read_many_facts(self):
        self.passes(each("singleton S@ { n: i32 = @; } component C@ { n: i32 = 1; }", 300) + f"""
            ruleset Worldly() {{ rule it when {each("S@.n == @", 300, ", ")} {{}} }}
            ruleset Crowded({each("e@: entity has (C0)", 300, ", ")}) {{
                rule it once per e299 when {each("e@.C0.n == 1", 300, ", ")} {{}} }}
            ruleset Held() {{
                rule it for h has ({each("c@: C@", 300, ", ")}) when {each("c@.n", 300, " + ")} == 300 {{}} }}
            ruleset Choosy(n: i32) {{ rule it prefer {each("n > @", 300, ", ")} {{}} }}""",
                    f"""expect Worldly() picks it; S299.n = 0; expect Worldly() picks none;
                    let e = spawn({each("C@", 300, ", ")}); expect Crowded({"e, " * 300}) picks it;
                    expect Held() picks it; expect score(Choosy(280)) == 280;""")

    def test_the_largest_values(self):
        self.passes(f"""struct Bytes {{ all: [u8; {MIB}]; }} singleton Store {{ bytes: Bytes; }}
            component Load {{ bytes: Bytes; }} @align(4096) component Page {{ n: i32 = 4; }}
            fn copy(e: entity has (Load)) {{ {"e.Load.bytes = Store.bytes;" * 300} }}
            fn dive(n: i32) -> i32 {{ var all: [i32; 16000]; all[n] = n; return n > 1 ? dive(n - 1) + all[n] : 1; }}""",
                    f"""let e = spawn(Load, Page); Store.bytes.all[{MIB - 1}] = 5; copy(e);
                    expect e.Load.bytes.all[{MIB - 1}] == 5 && e.Page.n == 4 && dive(128) == 8256;""")

    def test_the_furthest_scores(self):
        self.passes("""ruleset Far(n: i32) {
            rule high when n == 1 weight 2147483647 {}
            rule low when n == 2 weight -2147483648 {}
            rule swing when n == 3 weight 0 prefer n * n == 9 weight -2147483647, n * n == 4 weight 2147483647 {} }""",
                    """expect score(Far(1)) == 2147483647 && score(Far(2)) == -2147483648;
                    expect score(Far(3)) == -2147483647;""")


if __name__ == "__main__":
    unittest.main()
