"""The marks that sit on a territory. Each differs in shape or letter as well as in colour."""

import textwrap
from collections.abc import Iterable

import numpy as np

from nukes_lab._core.marks import INK, PAPER, Mark, Point, Shape, Stroke, Words
from nukes_lab._games.risk_legacy.drawing.plan import HALF
from nukes_lab._plots.scenes import breadth
from nukes_lab._plots.style import SEAT_COLOURS, polygon, seat_shape

NAME_SIZE = 0.29
_SCARS = {
    "bunker": ("B", "#3d5a80"),
    "ammo": ("A", "#b4530a"),
    "biohazard": ("X", "#a4133c"),
    "mercenary": ("M", "#2d6a4f"),
}
_GOLD = "#ffd95e"


def xy(point: complex) -> Point:
    return point.real, point.imag


def stroke(points: Iterable[complex]) -> Stroke:
    return list(map(xy, points))


def rounded(half: complex, radius: float) -> Stroke:
    """A closed oblong with round corners."""
    inner = half - radius * (1 + 1j)
    corners = (inner, -inner.conjugate(), -inner, inner.conjugate())
    arcs = [
        corner + radius * np.exp(0.5j * np.pi * (quarter + step / 4))
        for quarter, corner in enumerate(corners)
        for step in range(5)
    ]
    return stroke([*arcs, arcs[0]])


OUTLINE = rounded(HALF, 0.36)


def name_lines(at: complex, name: str, most: int = 3) -> list[Words]:
    """Fit a name into a territory, on as few lines and in as large a type as will do."""
    for letters in (11, 13, 15, 17):
        lines = textwrap.wrap(name, letters, break_long_words=letters == 17)
        if len(lines) <= most and max(map(len, lines), default=0) <= letters:
            break
    lines = lines if len(lines) <= most else [*lines[: most - 1], f"{lines[most - 1][:15]}\u2026"]
    size = min(NAME_SIZE, (2 * HALF.real - 0.14) / max(map(breadth, lines), default=1))
    top = at - 0.53j * size * (len(lines) - 1)
    return [Words(xy(top + 1.06j * size * row), line, size) for row, line in enumerate(lines)]


def scar(at: complex, kind: str) -> list[Mark]:
    letter, colour = _SCARS[kind]
    return [
        Shape(xy(at), [polygon(4, 0.33)], colour, PAPER, 0.03),
        Words(xy(at), letter, 0.27, PAPER, bold=True),
    ]


def city(at: complex, population: int) -> list[Mark]:
    house = [(-0.24, 0.22), (0.24, 0.22), (0.24, -0.14), (0, -0.36), (-0.24, -0.14), (-0.24, 0.22)]
    return [
        Shape(xy(at), [house], INK, PAPER, 0.03),
        Words(xy(at), str(population), 0.28, PAPER, bold=True),
    ]


def fort(at: complex, charges: int) -> list[Mark]:
    shield = [(-0.25, -0.24), (0.25, -0.24), (0.25, 0.1), (0, 0.3), (-0.25, 0.1), (-0.25, -0.24)]
    return [
        Shape(xy(at), [shield], "#d9dce1", INK, 0.03),
        Words(xy(at - 0.02j), str(charges), 0.26, bold=True),
    ]


def coins(at: complex, worth: int) -> list[Mark]:
    return [
        Shape(xy(at), [polygon(16, 0.21)], _GOLD if worth else PAPER, INK, 0.02),
        Words(xy(at), str(worth), 0.26, bold=True),
    ]


def ground_zero(at: complex) -> list[Mark]:
    rays = [(0.34 - 0.17 * (n % 2)) * np.exp(1j * np.pi * n / 8) for n in range(17)]
    return [Shape(xy(at), [stroke(rays)], "#ff7b00", INK, 0.02)]


def troops(at: complex, seat: int, count: int | str) -> list[Mark]:
    size = 0.32 if len(str(count)) < 3 else 0.23
    return [
        Shape(xy(at), [seat_shape(seat, 0.32)], SEAT_COLOURS[seat], PAPER, 0.03),
        Words(xy(at), str(count), size, PAPER, bold=True),
    ]


def hq(at: complex, seat: int) -> list[Mark]:
    """A star, in the colour of the seat that placed it."""
    rays = [-1j * (0.4 - 0.22 * (n % 2)) * np.exp(1j * np.pi * n / 5) for n in range(11)]
    return [Shape(xy(at), [stroke(rays)], SEAT_COLOURS[seat], PAPER, 0.04)]


def arrow(line: np.ndarray, colour: str, size: float = 0.26) -> Shape:
    """An arrowhead in the middle of a line, which points to its end."""
    middle = len(line) // 2
    way = line[middle + 1] - line[middle - 1]
    way = size * way / (abs(way) or 1)
    corners = way * np.array([1, -0.8 + 0.7j, -0.8 - 0.7j, 1])
    return Shape(xy(line[middle]), [stroke(corners)], colour, PAPER, 0.02)


def dashes(line: np.ndarray) -> list[Stroke]:
    along = np.concatenate([[0], np.cumsum(abs(np.diff(line)))])
    starts = np.arange(0, along[-1], 0.3)
    return [stroke(np.interp([start, start + 0.13], along, line)) for start in starts]
