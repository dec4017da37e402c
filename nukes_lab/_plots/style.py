"""Colours and shapes. Seats differ in lightness and in shape as well as in hue."""

import math
from typing import Any

from nukes_lab._core.marks import Point, Stroke

# The first two are from Okabe and Ito's palette. All stay apart for the colour-blind.
SEAT_COLOURS = (
    "#0072b2",
    "#d55e00",
    "#3b3b3b",
    "#1ca3ab",
    "#b04880",
    "#a58533",
    "#5b3a9e",
    "#7a200f",
)
SEAT_TINTS = (
    "#8fc4e8",
    "#f6c08e",
    "#9a9a9a",
    "#8fe0dc",
    "#f0b3d3",
    "#e3cd62",
    "#bfaaf0",
    "#d98c86",
)
SEAT_MARKERS = ("o", "s", "^", "D", "p", "v", "h", "P")
SEAT_DASHES = ("-", "--", ":", "-.") * 2
FAULT = "#d1003c"


def polygon(corners: int, radius: float, middle: Point = (0, 0)) -> Stroke:
    """A closed regular polygon with a corner on top; y grows downward."""
    angles = (math.tau * corner / corners for corner in range(corners + 1))
    return [(middle[0] + radius * math.sin(a), middle[1] - radius * math.cos(a)) for a in angles]


def seat_shape(seat: int, radius: float) -> Stroke:
    """The shape of the seat's marker in charts."""
    side, arm = 0.9 * radius, 0.62 * radius
    triangle = polygon(3, 1.45 * radius, (0, 0.12 * radius))
    quarter = [complex(-arm, -1.15 * radius), complex(arm, -1.15 * radius), complex(arm, -arm)]
    cross = [point * 1j**turn for turn in range(5) for point in quarter][:13]
    return [
        polygon(24, radius),
        [(-side, -side), (side, -side), (side, side), (-side, side), (-side, -side)],
        triangle,
        polygon(4, 1.3 * radius),
        polygon(5, 1.15 * radius),
        [(x, -y) for x, y in triangle],
        polygon(6, 1.1 * radius),
        [(point.real, point.imag) for point in cross],
    ][seat % len(SEAT_COLOURS)]


def seat_look(seat: int) -> dict[str, Any]:
    """Give a seat's marker and colour in a chart. Beyond eight seats they come round again."""
    place = seat % len(SEAT_COLOURS)
    return {"marker": SEAT_MARKERS[place], "color": SEAT_COLOURS[place], "linestyle": "none"}
