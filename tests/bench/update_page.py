#!/usr/bin/env python3
"""Puts what tests/bench/run printed into docs/performance.md, and draws the chart again from that page.

Each table replaces the one whose first heading is the same, so the output of any suites will do.
"""

import re
import sys
from collections import defaultdict

sys.dont_write_bytecode = True
import chart  # noqa: E402
from tools import ROOT  # noqa: E402

PAGE = ROOT / "docs/performance.md"
TABLE = re.compile(r"^\| (.*?) \|.*\n(?:\|.*\n)+", re.MULTILINE)


def tables_in(text):
    return {found[1]: found[0] for found in TABLE.finditer(text)}


def updated(page, output):
    new = tables_in(output)
    if strays := new.keys() - tables_in(page).keys():
        sys.exit(f"the page has no table headed {' or '.join(sorted(strays))}")
    return TABLE.sub(lambda found: new.get(found[1], found[0]), page)


def rows_of(table):
    heading, _, *rows = ([cell.strip(" *") for cell in line.split("|")[1:-1]] for line in table.splitlines())
    return [(label, list(zip(heading[1:], cells))) for label, *cells in rows]


def number(text):
    return float(re.search(r"\d[\d,.]*", text)[0].replace(",", ""))


def draw_chart(page):
    tables = tables_in(page)
    rules = {shape: {size: number(cell.split(" ns,")[1]) for size, cell in cells}
             for shape, cells in rows_of(tables["`match`, and its speedup"])}
    world = defaultdict(dict)
    for job, cells in rows_of(tables["For each entity"]):
        for title, cell in cells:
            if title.endswith(" entities"):
                count = title.split()[0]
            else:
                world[job][f"{title.split()[1]}, {count}"] = number(cell)
    panels = [chart.Panel("Rules: Tenet's speedup over an indexed interpreter", rules),
              chart.Panel("The world: Tenet's speedup over each library, by number of entities", world)]
    return chart.draw([panel for panel in panels if panel.speedups])


def main():
    if len(sys.argv) > 1:
        sys.exit(f"usage: tests/bench/update_page.py < OUTPUT\n\n{__doc__}")
    page = updated(PAGE.read_text(encoding="utf-8"), sys.stdin.read())
    PAGE.with_suffix(".svg").write_text(draw_chart(page), encoding="utf-8")
    PAGE.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
