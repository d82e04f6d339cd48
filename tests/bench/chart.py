"""Draws speedups as an SVG: tables of bars that grow from 1 on a log scale, to the right for a win."""

import math
from collections import namedtuple
from html import escape

from tools import figure

# `speedups` is {row: {column: ratio}}.
Panel = namedtuple("Panel", "title speedups")

# The page may be light or dark, and these show on both.
TEXT, WIN, LOSS = "#747d88", "#3987e5", "#e0622b"
LABELS, COLUMN, NUMBER, ROW, BAR, MARGIN = 215, 170, 62, 22, 12, 10


def text(x, y, words, attributes=""):
    return f'<text x="{x:.0f}" y="{y:.0f}"{attributes}>{escape(words)}</text>'


def columns_of(panel):
    return list(next(iter(panel.speedups.values())))


def height_of(panel):
    return (len(panel.speedups) + 3) * ROW


def draw_panel(panel, top):
    logs = [math.log(ratio) for row in panel.speedups.values() for ratio in row.values()]
    least, most = min(*logs, 0), max(*logs, math.log(2))
    scale = (COLUMN - NUMBER) / (most - least)
    rows = [top + (i + 3) * ROW for i in range(len(panel.speedups))]

    yield text(MARGIN, top + ROW, panel.title, ' font-size="15" font-weight="bold"')
    for y, label in zip(rows, panel.speedups):
        yield text(MARGIN, y, label)
    for i, column in enumerate(columns_of(panel)):
        left = LABELS + i * COLUMN
        even = left - least * scale
        yield text(left, top + 2 * ROW, column, ' font-weight="bold"')
        for y, row in zip(rows, panel.speedups.values()):
            length = math.log(row[column]) * scale
            is_loss = round(row[column], 2) < 1
            yield (f'<rect x="{even + min(length, 0):.1f}" y="{y - BAR + 1}" width="{abs(length):.1f}" height="{BAR}" '
                   f'fill="{LOSS if is_loss else WIN}"/>')
            yield text(even + max(length, 0) + 5, y, f"{figure(row[column])}×",
                       f' fill="{LOSS}" font-weight="bold"' if is_loss else "")
        yield f'<path d="M{even:.1f} {rows[0] - BAR - 3}V{rows[-1] + 5}" stroke="{TEXT}"/>'


def draw(panels):
    shapes = []
    top = 0
    for panel in panels:
        shapes += draw_panel(panel, top)
        top += height_of(panel)
    shapes.append(text(MARGIN, top + 5, "Bars start at equal speed, on a log scale for each table. "
                                        "Tenet loses where a bar is orange and points left."))
    width = LABELS + COLUMN * max(3, *(len(columns_of(panel)) for panel in panels))
    height = top + 5 + MARGIN
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
                      f'viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" fill="{TEXT}">',
                      "<title>Tenet's speedups</title>", *shapes, "</svg>", ""])
