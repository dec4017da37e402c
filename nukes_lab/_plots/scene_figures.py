"""Scenes as matplotlib figures."""

from dataclasses import replace

from nukes_lab._core.marks import PAPER, Words
from nukes_lab._plots.canvas import Picture, draw, drawable
from nukes_lab._plots.scenes import Scene

_INCHES_A_UNIT = 0.46


def figure(drawn: Scene) -> Picture:
    """The figure grows with the map, so that its names keep their size."""
    left, top, right, bottom = drawn.box
    size = ((right - left) * _INCHES_A_UNIT, (bottom - top) * _INCHES_A_UNIT)
    picture = Picture(figsize=size, facecolor=PAPER)
    draw(picture.add_axes((0, 0, 1, 1)), in_font(drawn).marks, drawn.box)
    return picture


def in_font(drawn: Scene) -> Scene:
    """Put a box for each letter that the font lacks."""
    marks = [replace(m, text=drawable(m.text)) if isinstance(m, Words) else m for m in drawn.marks]
    return Scene(marks, drawn.box)
