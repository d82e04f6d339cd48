"""Lines at their limits, and the C that hostile ones make."""

import shutil
import unittest

from support import CC, CLANG, TENET_INCLUDE, WARNINGS_AS_ERRORS, TestCase, diagnostics, run

HOSTILE = r"*/ /* ??/ %n \\ \" \u{1}7 \u{202E} \u{1F3F9}f\n//\\"


def nested(depth):
    return "{n, plural, other {" * depth + "#" + "}}" * depth


def function(name, text):
    return f'export fn {name}(n: i32) -> line {{ return "{text}"; }}\n'


class Lines(TestCase):
    def test_beyond_the_limits(self):
        for text, message in [(nested(33), "nested more than 32 deep"), ("a" * 65537, "at most 64 KiB"),
                              ("{n" + ".n" * 30000 + "}", "fields deep")]:
            with self.subTest(message):
                found = diagnostics(self.write("game.tenet", function("say", text)), "-Wno-unused")
                self.assertEqual([message in each["message"] for each in found], [True], found)

    def test_at_the_limits(self):
        cases = [(nested(32), "7"), ("a" * 65536, "a" * 65536), ("{n}" * 21845, "7" * 21845),
                 ("{n, plural, other {" + "#" * 65515 + "}}", "7" * 65515), (HOSTILE + "{n}f", HOSTILE + "7f")]
        self.write("game.tenet", "".join(
            function(f"say{number}", text) + f'test "{number}" {{ expect text(say{number}(7)) == "{result}"; }}\n'
            for number, (text, result) in enumerate(cases)))
        self.assertIn("5 passed", self.both_ways("test", "game.tenet").stdout)

    def test_the_c_is_free_of_warnings(self):
        texts = [HOSTILE, "{n}" + HOSTILE, "\u00e9" * 2500, "{n}0a" * 1000, "{n} ??/", "{n} \\\\"]
        self.write("game.tenet", "".join(function(f"say{number}", text) for number, text in enumerate(texts)) + f"""
            const N = 1; const SIGN: line = "{{N}}{HOSTILE}";
            component Sign {{ text: line = SIGN; all: [line; 2]; }} event Said {{ what: line = "a"; }}
            extern fn hear(said: line) -> line;
            ruleset Reply(heard: line, before: line?) -> line {{ rule echo when before == SIGN => hear(heard); }}""")
        for folder, options in (("whole", []), ("shards", ["--shards", "3"])):
            self.tenet("build", "game.tenet", "-o", folder, *options)
            sources = sorted((self.folder / folder).glob("*.c"))
            for compiler in [CC] + [[CLANG]] * bool(CLANG):
                run(*compiler, *WARNINGS_AS_ERRORS, "-I", TENET_INCLUDE, "-c", *sources, cwd=self.folder)
        self.write("host.cpp", '#include "whole/game.h"\n')
        for compiler in filter(shutil.which, ("g++", "clang++")):
            run(compiler, "-std=c++11", *WARNINGS_AS_ERRORS[1:], "-I", TENET_INCLUDE, "-fsyntax-only", "host.cpp",
                cwd=self.folder)


if __name__ == "__main__":
    unittest.main()
