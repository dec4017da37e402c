"""Units on the board. The seats differ in shape as well as in colour."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from nukes_lab._core.marks import INK, PAPER, Mark, Point, Shape, Words
from nukes_lab._games.steampunk.drawing.tiles import beside, scaled, towards
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS
from nukes_lab._games.steampunk.scenario.terrain import is_flying
from nukes_lab._plots.scenes import breadth
from nukes_lab._plots.style import FAULT, SEAT_COLOURS, polygon

RADIUS = 0.42
_WING = [(0.3, -0.1), (0.74, -0.42), (0.66, -0.16), (0.56, 0.02), (0.3, 0.16), (0.3, -0.1)]
_WINGS = [_WING, [(-x, y) for x, y in _WING]]
_SQUARE = [towards(1.5 * n + 0.75 + d, 0.47) for n in range(4) for d in (-0.18, 0.18)]
_BODIES = (polygon(24, RADIUS), [*_SQUARE, _SQUARE[0]])
_CONDITIONS = ("burning", "acid", "minor_acid", "poison", "bleeding")
_LONGEST_ID = 6


class Badge(NamedTuple):
    """`text` gives what it shows for a unit in a position, or nothing."""

    meaning: str
    sample: str
    colour: str
    # In sixths of a turn from the front, so that it never hides which way a unit faces.
    turn: float
    text: Callable[[Mapping[str, Any]], str]


BADGES = (
    Badge("shaken", "!", FAULT, 1.7, lambda unit: "!" * bool(unit.get("shaken"))),
    Badge("wounds", "2", INK, 3, lambda unit: str(unit.get("wounds") or "")),
    Badge(
        "fire, acid, poison or bleeding",
        "+",
        "#8b3fb5",
        4.3,
        lambda unit: "+" * any(unit.get(kind) for kind in _CONDITIONS),
    ),
)


def body(point: Point, seat: int, text: str, scale: float = 1, hollow: bool = False) -> list[Mark]:
    colour = SEAT_COLOURS[seat]
    text = text if len(text) <= _LONGEST_ID else text[: _LONGEST_ID - 1] + "\u2026"
    size = scale * min(0.36, 0.62 / max(breadth(text), 0.1))
    fill, line = (PAPER, colour) if hollow else (colour, PAPER)
    return [
        Shape(point, scaled([_BODIES[seat]], scale), fill, line, 0.05 * scale),
        Words(beside(point, 0, -0.04 * scale), text, size, line, True),
    ]


def wings(point: Point, scale: float = 1) -> list[Mark]:
    return [Shape(point, scaled(_WINGS, scale), PAPER, INK, 0.035 * scale)]


def badge(point: Point, text: str, colour: str, scale: float = 1) -> list[Mark]:
    return [
        Shape(point, [polygon(12, 0.16 * scale)], colour, PAPER, 0.025 * scale),
        Words(point, text, scale * (0.22 if len(text) < 2 else 0.16), PAPER, True),
    ]


def counter(
    point: Point, name: str, seat: int, state: Mapping[str, Any], models: int, scale: float
) -> list[Mark]:
    """`state` is the unit in a position, and `models` is how many it began with."""
    facing = DIRECTIONS.index(state["facing"])
    nose = [towards(facing - 0.55, 0.38), towards(facing, 0.74), towards(facing + 0.55, 0.38)]
    marks = wings(point, scale) if is_flying(state["speed"]) else []
    marks.append(Shape(point, scaled([[*nose, nose[0]]], scale), INK, PAPER, 0.03 * scale))
    marks += body(point, seat, name, scale, state.get("hidden", False))
    if models > 1:
        ink = SEAT_COLOURS[seat] if state.get("hidden") else PAPER
        left = f"{state.get('models', models)}/{models}"
        marks.append(Words(beside(point, 0, 0.24 * scale), left, 0.18 * scale, ink, True))
    for one in BADGES:
        if text := one.text(state):
            place = beside(point, *towards(facing + one.turn, 0.53 * scale))
            marks += badge(place, text, one.colour, scale)
    return marks


def places(point: Point, number: int) -> list[tuple[Point, float]]:
    """Give a point and a scale for each of so many counters in one hex."""
    if number == 1:
        return [(point, 1.0)]
    reach, scale = (0.42, 0.72) if number == 2 else (0.48, 0.6 if number < 5 else 0.45)
    turns = (3.4 + 6 * n / number for n in range(number))
    return [(beside(point, *towards(turn, reach)), scale) for turn in turns]
