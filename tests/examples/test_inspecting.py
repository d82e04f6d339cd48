"""Types commands into the inspector, with its own program and with one that it has never seen."""

import os
import unittest
from pathlib import Path

from support import ROOT, TestCase, compile_c, run

INSPECTOR = Path(os.environ["TENET_BUILD"], "examples/inspector/inspector")
CAT, RAT, RACK = "100000000", "100000001", "100000002"

INTEGERS = {f"{sign}{bits}": (-2 ** (bits - 1), 2 ** (bits - 1) - 1) if sign == "i" else (0, 2 ** bits - 1)
            for sign in "iu" for bits in (8, 16, 32, 64)}


def answers(*commands, inspector=INSPECTOR):
    return [line.strip() for line in run(inspector, "-", input="\n".join(commands)).stdout.splitlines()]


@unittest.skipUnless(INSPECTOR.is_file(), "the examples are not built")
class Cellar(TestCase):
    def test_the_program_sees_what_is_written(self):
        self.assertEqual(
            answers(f"set {CAT}.Hunter.temper furious", f"set {CAT}.Hunter.prey {RAT}", f"remove {RAT} Hidden",
                    "step 1", f"show {RAT}.Health", f"show {CAT}.Hunter", "show Hunt.bites"),
            ["Health(left: 2, most: 3)", f"Hunter(temper: furious, prey: {RAT}, pouncing: false)", "1"])

    def test_change_handlers_run(self):
        self.assertEqual(
            answers(f"set {RAT}.Health.left 99", f"show {RAT}.Health.left", f"set {RAT}.Name.text  Sir Émile Rat\r",
                    f"set {RAT}.Health.left -1", f"show {RAT}"),
            ["3", "Sir Émile Rat is no more", f"There is no entity `{RAT}`."])

    def test_inner_fields_and_singletons_are_written(self):
        self.assertEqual(
            answers(f"set {RACK}.Shelves.jars.1 255", f"show {RACK}.Shelves.jars", f"set {CAT}.Place.at.y -0.1",
                    f"show {CAT}.Place.at", "set Room.lit true", "set Room.damp 1e-3", "show Room"),
            ["[2, 255, 5]", "Spot(x: 0, y: -0.1)", "Room(lit: true, damp: 0.001)"])

    def test_entities_come_and_go(self):
        new = "100000003"
        self.assertEqual(
            answers("spawn", f"add {new} Health", f"add {new} Hidden", f"show {new}", f"destroy {CAT}",
                    f"destroy {RAT}", "list", "quit", "spawn Cat"),
            [f"{new}:", "Health(left: 10, most: 10)", "Hidden", f"{RACK}: Name Shelves", f"{new}: Health Hidden",
             "Room(lit: false, damp: 0.25)", "Hunt(bites: 0)"])

    def test_a_mistake_is_named_and_changes_nothing(self):
        mistakes = {
            "show": "There is no entity ``.",
            "destroy cat": "There is no entity `cat`.",
            f"add {CAT} Wings": "There is no component `Wings`.",
            f"show {CAT}.Shelves": "The entity has no `Shelves`.",
            f"show {RAT}.Hidden.well": "There is no field or index `well`.",
            f"set {RACK}.Shelves.jars.3 1": "There is no field or index `3`.",
            f"set {CAT}.Health.left.over 1": "There is no field or index `over`.",
            f"set {CAT} 1": "Set one field at a time.",
            f"set {CAT}.Place.at 1": "Set one field at a time.",
            f"set {CAT}.Health.left 1x": "`1x` is no i16.",
            f"set {CAT}.Place.at.x 1e39": "`1e39` is no f32.",
            f"set {CAT}.Hunter.temper glad": "`glad` is no Temper.",
            f"set {CAT}.Hunter.prey 5": "`5` is no entity.",
            "set Room.lit": "`` is no bool.",
            "step soon": "`soon` is no number of seconds.",
        }
        everything = ["list", f"show {CAT}", f"show {RAT}", f"show {RACK}"]
        self.assertEqual(answers(*mistakes, "spawn Dog", "step -1", *everything),
                         [*mistakes.values(), *answers(*everything)])


class AnotherProgram(TestCase):
    def inspector_of(self, program):
        self.write("other.tenet", f"module other; {program}")
        self.tenet("build", "other.tenet", "-o", ".")
        return compile_c(self.folder / "inspector", "-Dcellar_world_new=other_world_new", self.folder / "other.c",
                         *ROOT.glob("examples/inspector/*.c"))

    def test_lists_tables_lines_and_links(self):
        inspector = self.inspector_of("""
            enum Side { left, right }
            singleton All { list: [u8; ..4] = [5, 6]; empty: [u8; ..1]; table: [u8; Side]; said: line = "Hi" #hi; }
            component Thing;
            relation Likes { amount: i32; }
            relation Near;
            system S { init { let a = spawn(Thing); let b = spawn(Thing); a.Likes[b].amount = 3; link(a, Near, a); } }
        """)
        self.assertEqual(
            answers("set All.list.1 7", "set All.list.2 1", "set All.list 1", "set All.table.right 9",
                    "set All.table.0 1", "show All", "show 100000000", "show 100000001", inspector=inspector),
            ["There is no field or index `2`.", "Set one field at a time.", "There is no field or index `0`.",
             "All(list: [5, 7], empty: [], table: [left: 0, right: 9], said: #hi)",
             "Thing", "Likes(amount: 3) -> 100000001", "Near -> 100000000", "Thing"])

    def test_each_integer_takes_just_its_range(self):
        fields = " ".join(f"an_{name}: {name};" for name in INTEGERS)
        inspector = self.inspector_of(f"singleton All {{ {fields} host: pointer; }}")
        commands, expected = ["types", "show All.host", "set All.host 1"], ["none", "`1` is no pointer."]
        for name, (least, most) in INTEGERS.items():
            for end, past in (least, least - 1), (most, most + 1):
                commands += [f"set All.an_{name} {end}", f"set All.an_{name} {past}", f"show All.an_{name}"]
                expected += [f"`{past}` is no {name}.", str(end)]
        self.assertEqual(answers(*commands, inspector=inspector), expected)


if __name__ == "__main__":
    unittest.main()
