"""A whole drawing as marks in a box, and as SVG."""

import textwrap
from dataclasses import replace
from html import escape
from typing import NamedTuple

from nukes_lab._core.marks import PAPER, Mark, Shape, Words
from nukes_lab._core.wording import one_line
from nukes_lab._plots import vector

Box = tuple[float, float, float, float]

# At this many pixels to a unit a name is 11 pixels high, so a large map is a large picture.
PIXELS = 38


class Scene(NamedTuple):
    marks: list[Mark]
    box: Box


def as_svg(drawn: Scene, title: str) -> str:
    left, top, right, bottom = drawn.box
    paper = Shape((0, 0), [[(left, top), (right, top), (right, bottom), (left, bottom)]], PAPER)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{(right - left) * PIXELS:.0f}" height="{(bottom - top) * PIXELS:.0f}" '
        f'viewBox="{vector.view_box(drawn.box)}"><title>{escape(one_line(title))}</title>'
        f"{vector.drawn([paper, *drawn.marks])}</svg>"
    )


def captioned(drawn: Scene, title: str, *small_print: str | None) -> Scene:
    marks, (left, top, right, bottom) = list(drawn.marks), drawn.box
    for text, size in ((title, 0.55), *((line, 0.3) for line in small_print)):
        for line in textwrap.wrap(
            one_line(text or ""), int((right - left) / size / 0.6), max_lines=6
        ):
            marks.append(Words(((left + right) / 2, bottom + 0.7 * size), line, size))
            bottom += 1.4 * size
    return Scene(marks, (left, top, right, bottom + 0.2))


def side_by_side(one: Scene, other: Scene) -> Scene:
    shift = one.box[2] - other.box[0]
    moved = [replace(mark, at=(mark.at[0] + shift, mark.at[1])) for mark in other.marks]
    top, bottom = min(one.box[1], other.box[1]), max(one.box[3], other.box[3])
    return Scene([*one.marks, *moved], (one.box[0], top, other.box[2] + shift, bottom))


def breadth(text: str) -> float:
    """Estimate a text's width, in multiples of its size."""

    def width(letter: str) -> float:
        if letter in "mwMW%" or letter > "\u2e7f":
            return 0.97
        return 0.34 if letter in " iljtfrI.,'-()" else 0.7 if letter.isupper() else 0.62

    return sum(map(width, text))
