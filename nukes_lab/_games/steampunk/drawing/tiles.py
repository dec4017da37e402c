"""Hexes and what lies on the ground. Each kind differs in its symbol as well as in colour."""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence

from nukes_lab._core.marks import INK, Mark, Point, Shape, Stroke, Words
from nukes_lab._games.steampunk.scenario.hexes import Hex
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS
from nukes_lab._plots.style import polygon

# A hex's side is 1.
WIDTH = math.sqrt(3)
HEXAGON = polygon(6, 1.0)
COLOURS = {
    "clear": "#f3efdc",
    "swamp": "#b9d8d2",
    "rough": "#e0cfa4",
    "ruins": "#d8d2cc",
    "forest": "#9cc78c",
    "building": "#dbb0a0",
    "hill": "#dcc27e",
    "mountain": "#c2bcb8",
}
# A cloud's name in the key, its letter and its colour.
CLOUDS = {
    "smoke": ("smoke", "S", "#59606b"),
    "fire": ("fire", "F", "#e03c00"),
    "acid_cloud": ("acid cloud", "a", "#8a8f00"),
    "major_acid_cloud": ("major acid cloud", "A", "#4f7a00"),
    "poison_cloud": ("poison cloud", "P", "#8b3fb5"),
}
_EDGE = "#8d8878"


def centre(at: Hex) -> Point:
    return WIDTH * (at[0] + at[1] / 2), 1.5 * at[1]


def beside(point: Point, x: float, y: float) -> Point:
    return point[0] + x, point[1] + y


def towards(direction: float, length: float) -> Point:
    """Directions count clockwise from east, in sixths of a turn."""
    point = cmath.rect(length, direction * math.tau / 6)
    return point.real, point.imag


def scaled(strokes: Iterable[Stroke], scale: float, by: Point = (0, 0)) -> list[Stroke]:
    return [[(by[0] + scale * x, by[1] + scale * y) for x, y in stroke] for stroke in strokes]


def _closed(*points: Point) -> Stroke:
    return [*points, points[0]]


def _several(strokes: Sequence[Stroke], *places: Point) -> list[Stroke]:
    return [stroke for place in places for stroke in scaled(strokes, 1, place)]


_TREE: list[Stroke] = [_closed((0, -0.24), (0.17, 0.12), (-0.17, 0.12)), [(0, 0.12), (0, 0.22)]]
_REEDS: list[Stroke] = [[(-0.2, 0), (0.2, 0)], [(0, 0), (0, -0.2)]]
_REEDS += [[(-0.08, 0), (-0.15, -0.15)], [(0.08, 0), (0.15, -0.15)]]
_WALL = [(-0.45, 0.3), (-0.45, -0.25), (-0.28, -0.25), (-0.2, 0.02), (-0.05, -0.05), (0.02, 0.3)]
_STUB = [(0.2, 0.3), (0.2, 0.05), (0.33, -0.12), (0.45, -0.12), (0.45, 0.3)]
_HOUSE = [(-0.36, 0.36), (-0.36, -0.08), (-0.46, -0.08), (0, -0.44), (0.46, -0.08), (0.36, -0.08)]
_MOUND = [(0.11 * n, 0.22 - 0.42 * math.cos(n * math.pi / 10)) for n in range(-5, 6)]
_PEAKS = [(-0.55, 0.3), (-0.15, -0.42), (0.08, -0.02), (0.24, -0.22), (0.55, 0.3)]
_STONES = ((-0.4, -0.15), (0.05, -0.3), (0.42, -0.05), (-0.12, 0.12), (0.28, 0.28), (-0.45, 0.28))
# Each symbol's strokes, fill and line.
_SYMBOLS: dict[str, tuple[list[Stroke], str | None, str]] = {
    "swamp": (_several(_REEDS, (-0.35, -0.05), (0.35, -0.05), (0, 0.32)), None, "#2f6f6a"),
    "rough": (_several([polygon(5, 0.075)], *_STONES), "#a58d58", "#7d6838"),
    "ruins": ([_closed(*_WALL), _closed(*_STUB)], "#a9a19a", "#5f5852"),
    "forest": (_several(_TREE, (-0.4, 0.15), (0, -0.15), (0.4, 0.15)), "#4c8a45", "#2c5a2a"),
    "building": ([_closed(*_HOUSE, (0.36, 0.36))], "#b5705c", "#6e3a2c"),
    "hill": ([_closed(*_MOUND)], "#bf9f4e", "#7d6426"),
    "mountain": ([_closed(*_PEAKS)], "#7a726e", "#47413e"),
}


def tile(point: Point, kind: str, scale: float = 1.0) -> list[Mark]:
    """Each level of height is a contour line inside the hex."""
    marks: list[Mark] = [Shape(point, scaled([HEXAGON], scale), COLOURS[kind], _EDGE, 0.03)]
    if kind in _SYMBOLS:
        strokes, fill, line = _SYMBOLS[kind]
        if rings := [polygon(6, 0.92 - 0.07 * level) for level in range(TERRAINS[kind].height)]:
            marks.append(Shape(point, scaled(rings, scale), None, line, 0.03 * scale))
        marks.append(Shape(point, scaled(strokes, scale), fill, line, 0.04 * scale))
    return marks


def haze(point: Point, markers: Mapping[str, Sequence[int]]) -> list[Mark]:
    """Give a cloud in the colour of the hex's worst marker, to lie under its units."""
    worst = "fire" if "fire" in markers else [kind for kind in CLOUDS if kind in markers][-1]
    billows = [towards(n / 8, 0.66 + 0.14 * abs(math.sin(n * math.pi / 6))) for n in range(49)]
    return [Shape(point, [billows], CLOUDS[worst][2] + "55", CLOUDS[worst][2], 0.03)]


def cloud_label(point: Point, kind: str, text: str = "") -> list[Mark]:
    _, letter, colour = CLOUDS[kind]
    box = _closed((-0.17, -0.12), (0.17, -0.12), (0.17, 0.12), (-0.17, 0.12))
    return [
        Shape(point, [box], colour, INK, 0.01),
        Words(point, letter + text, 0.2, "#ffffff", True),
    ]


def cloud_labels(point: Point, markers: Mapping[str, Sequence[int]]) -> list[Mark]:
    """Give each kind's letter and its count, along the top of the hex."""
    kinds = [kind for kind in CLOUDS if kind in markers]
    marks = []
    for place, kind in enumerate(kinds):
        x = 0.35 * (place - (len(kinds) - 1) / 2)
        marks += cloud_label(beside(point, x, -0.7 + 0.4 * abs(x)), kind, str(markers[kind][0]))
    return marks
