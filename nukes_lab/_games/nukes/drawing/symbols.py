"""The biomes' colours and symbols, which differ in lightness and in shape as well as in hue."""

import math

from nukes_lab._core.marks import INK, PAPER, Stroke
from nukes_lab._games.nukes.board.rivers import biome_of, sides_of
from nukes_lab._plots.style import polygon

BIOME_COLOURS = {
    "field": "#e6f0c2",
    "forest": "#3f8a66",
    "mountain": "#aaa39c",
    "water": "#7fc0f0",
    "desert": "#eeb44f",
    "city": "#4b4466",
    "biohazard": "#1f1400",
    "river": "#1450b8",
}
_DARK = ("forest", "city", "biohazard", "river")
CHANNEL = "#7fc0f0"


def colour_of(tile: str) -> str:
    return BIOME_COLOURS[biome_of(tile)]


def ink_on(biome: str) -> str:
    return PAPER if biome_of(biome) in _DARK else INK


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


def channel(tile: str, length: float) -> list[Stroke]:
    """From the middle of a river toward each of its open sides."""
    angles = (math.tau * side / 6 for side in sides_of(tile))
    return [[(0, 0), (length * math.cos(a), length * math.sin(a))] for a in angles]


def symbol_of(tile: str) -> list[Stroke]:
    return SYMBOLS.get(tile) or channel(tile, 0.35)
