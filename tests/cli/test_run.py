"""`tenet run`: its options, hosts and faults."""

import unittest

from support import TestCase

CLOCK = """
system Clock {
    var frames = 0;
    init { print("init"); }
    update { frames += 1; }
    shutdown { print(frames, round(now * 600) as i32); }
}
test "is left out" { print("test"); }
"""

HOST = """
#include "other.h"
static int32_t answer(tn_world *world) { (void)world; return 42; }
void tenet_setup(tn_world *world) {
    game_externs externs = {0};
    externs.answer = answer;
    game_bind(world, &externs);
}
"""


class Run(TestCase):
    def run_program(self, text, *arguments, status=0):
        self.write("game.tenet", text)
        before = sorted(self.folder.rglob("*"))
        result = self.tenet("run", "game.tenet", *arguments, status=status, env={"TMPDIR": str(self.folder)})
        self.assertEqual(sorted(self.folder.rglob("*")), before)
        return result

    def test_frames_and_steps(self):
        for arguments, last_line in [
            ([], "1 10"),
            (["--frames", "0"], "0 0"),
            (["--frames", "010", "--dt=0.5"], "10 3000"),
            (["--frames=3", "--dt", "1/30"], "3 60"),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.run_program(CLOCK, *arguments).stdout, f"init\n{last_line}\n")

    def test_seeds(self):
        dice = "system Dice { init { print(random(0, 1_000_000_000)); } }"
        unstated = self.run_program(dice).stdout
        self.assertEqual(self.run_program(dice, "--seed", "0").stdout, unstated)
        self.assertNotEqual(self.run_program(dice, "--seed", str(2**64 - 1)).stdout, unstated)

    def test_wrong_values(self):
        for option, values in [
            ("--frames", ["-1", "1.5", "many", " 1", str(2**31)]),
            ("--dt", ["-1", "nan", "inf", "1e999", "1s", "1/0", "1/", "/2", "-1/-2"]),
            ("--seed", ["-1", "0x10", str(2**64)]),
        ]:
            for value in values:
                with self.subTest(option=option, value=value):
                    result = self.run_program(CLOCK, option, value, status=2)
                    self.assertRegex(result.stderr, f"`{option}` takes .*, not `{value}`")
                    self.assertEqual(result.stdout, "")

    def test_a_host_is_set_up_before_init(self):
        asking = "extern fn answer() -> i32; system Ask { init { print(answer()); } update { print(answer()); } }"
        self.write("host.c", HOST)
        self.assertEqual(self.run_program(asking, "host.c", "--name", "other").stdout, "42\n42\n")

        unbound = self.run_program(asking)
        lines = (unbound.stdout + unbound.stderr).splitlines()
        self.assertEqual((lines.count("0"), sum("answer" in line for line in lines)), (2, 1))

    def test_a_fault(self):
        result = self.run_program("system Slip { var at = 2; update { let a = [1, 2]; print(a[at]); } }", status=1)
        self.assertIn("game.tenet:1:", result.stdout + result.stderr)

    def test_a_program_with_an_error(self):
        self.assertIn("[unknown-name]", self.run_program("system Slip { init { slip(); } }", status=1).stderr)


if __name__ == "__main__":
    unittest.main()
