"""Colours and symbols. Biomes and seats differ in lightness and in shape as well as in hue."""

import math
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Stroke: TypeAlias = list[Point]

INK, FAINT, PAPER = "#22252b", "#6b7280", "#ffffff"
BIOME_COLOURS = {
    "field": "#e6f0c2",
    "forest": "#3f8a66",
    "mountain": "#aaa39c",
    "water": "#7fc0f0",
    "desert": "#eeb44f",
    "city": "#4b4466",
    "biohazard": "#1f1400",
}
_DARK = ("forest", "city", "biohazard")
# From Okabe and Ito's palette for the colour-blind.
SEAT_COLOURS = ("#0072b2", "#d55e00", "#3b3b3b")
SEAT_TINTS = ("#8fc4e8", "#f6c08e", "#9a9a9a")
SEAT_MARKERS = ("o", "s", "^")
SEAT_DASHES = ("-", "--", ":")
FAULT = "#d1003c"


def ink_on(biome: str) -> str:
    return PAPER if biome in _DARK else INK


def polygon(corners: int, radius: float, middle: Point = (0, 0)) -> Stroke:
    """A closed regular polygon with a corner on top; y grows downward."""
    angles = (math.tau * corner / corners for corner in range(corners + 1))
    return [(middle[0] + radius * math.sin(a), middle[1] - radius * math.cos(a)) for a in angles]


def _wave(y: float) -> Stroke:
    return [(x / 30, y + 0.06 * math.sin(x * math.pi / 5)) for x in range(-10, 11)]


def _tuft(x: float, y: float) -> list[Stroke]:
    return [[(x - 0.11, y - 0.16), (x, y), (x + 0.11, y - 0.16)], [(x, y), (x, y - 0.22)]]


def _blade(turn: int) -> Stroke:
    angles = [math.tau * (turn / 3 + step / 30 - 1 / 12) for step in range(6)]
    return [(0, 0), *((0.3 * math.sin(a), 0.3 * math.cos(a)) for a in angles), (0, 0)]


HEXAGON = polygon(6, 1.0)
# Line drawings about the middle of a hex of side 1.
SYMBOLS: dict[str, list[Stroke]] = {
    "field": [*_tuft(-0.18, 0.2), *_tuft(0.18, 0.05)],
    "forest": [
        [(0, -0.3), (0.16, -0.06), (0.08, -0.06), (0.24, 0.16), (-0.24, 0.16), (-0.08, -0.06)],
        [(-0.08, -0.06), (-0.16, -0.06), (0, -0.3)],
        [(0, 0.16), (0, 0.29)],
    ],
    "mountain": [
        [(-0.38, 0.22), (-0.1, -0.27), (0.07, 0.03), (0.18, -0.1), (0.38, 0.22), (-0.38, 0.22)]
    ],
    "water": [_wave(-0.11), _wave(0.11)],
    "desert": [
        [(0, 0.27), (0, -0.28)],
        [(-0.17, -0.14), (-0.17, 0.02), (-0.11, 0.08), (0, 0.08)],
        [(0.17, -0.2), (0.17, -0.07), (0.11, -0.01), (0, -0.01)],
        [(-0.26, 0.27), (0.26, 0.27)],
    ],
    "city": [
        [(-0.3, 0.25), (-0.3, -0.04), (-0.11, -0.04), (-0.11, -0.28), (0.1, -0.28), (0.1, 0.25)],
        [(0.1, -0.12), (0.3, -0.12), (0.3, 0.25), (-0.3, 0.25)],
        [(-0.11, -0.04), (-0.11, 0.25)],
    ],
    "biohazard": [_blade(turn) for turn in range(3)],
}


def seat_shape(seat: int, radius: float) -> Stroke:
    """A circle, a square or a triangle, like the seat's marker in charts."""
    if seat == 1:
        side = 0.9 * radius
        return [(-side, -side), (side, -side), (side, side), (-side, side), (-side, -side)]
    return polygon(3, 1.45 * radius, (0, 0.12 * radius)) if seat == 2 else polygon(24, radius)
