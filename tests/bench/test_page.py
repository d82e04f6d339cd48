"""What the benchmarks print goes into the page and its chart."""

import unittest
from xml.etree import ElementTree

import chart
import update_page

RULES = "| `match`, and its speedup | 100 rules |\n| --- | --: |\n| grid | 1,004 ns, 4.0 |\n"
WORLD = "| For each entity | 1,000 entities | Over EnTT |\n| --- | --: | --: |\n| get | 4.0 ns | **0.50** (view) |\n"


class Page(unittest.TestCase):
    def test_only_the_printed_tables_change(self):
        page, new = f"Before.\n\n{RULES}\n{WORLD}\nAfter.\n", RULES.replace("4.0", "5.0")
        self.assertEqual(update_page.updated(page, f"A note.\n\n{new}"), page.replace(RULES, new))
        with self.assertRaisesRegex(SystemExit, "no table headed For each entity"):
            update_page.updated(RULES, WORLD)

    def test_chart(self):
        svg = ElementTree.fromstring(update_page.draw_chart(f"{RULES}\n{WORLD}"))
        self.assertEqual([bar.get("fill") for bar in svg.findall("{*}rect")], [chart.WIN, chart.LOSS])
        self.assertLessEqual({"4.0×", "0.50×", "EnTT, 1,000"}, {label.text for label in svg.findall("{*}text")})

    def test_the_chart_is_that_of_the_page(self):
        self.assertEqual(update_page.PAGE.with_suffix(".svg").read_text(encoding="utf-8"),
                         update_page.draw_chart(update_page.PAGE.read_text(encoding="utf-8")),
                         "run tests/bench/update_page.py < /dev/null")


if __name__ == "__main__":
    unittest.main()
