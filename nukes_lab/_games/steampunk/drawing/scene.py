"""A board as marks: terrain, homes, clouds and units, with a key below."""

import functools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nukes_lab._core.marks import FAINT, INK, PAPER, Mark, Point, Shape, Words
from nukes_lab._games.steampunk.drawing import counters, tiles
from nukes_lab._games.steampunk.drawing.tiles import HEXAGON, beside, centre, scaled, towards
from nukes_lab._games.steampunk.scenario.board import Board
from nukes_lab._games.steampunk.scenario.hexes import Hex, as_hex, hex_text, neighbours
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS, is_flying
from nukes_lab._plots.scenes import Box, Scene, breadth
from nukes_lab._plots.style import FAULT, SEAT_COLOURS, polygon

# What to draw at a point, and what it means.
KeyEntry = tuple[Callable[[Point], list[Mark]], str]

VEIL = "#2a2e3699"
_KEY_SIZE, _KEY_ROW, _NARROWEST = 0.3, 0.8, 11.0
_CHOSEN = "#ffd21f"


@dataclass(frozen=True)
class Overlay:
    """What is laid over the terrain. Colours may end in two digits of opacity."""

    fills: Mapping[Hex, str] = field(default_factory=dict)
    # A few letters in the middle of a hex.
    labels: Mapping[Hex, str] = field(default_factory=dict)
    outlined: Collection[Hex] = ()
    faulty: Collection[Hex] = ()
    # From, to and the colour.
    arrows: Sequence[tuple[Hex, Hex, str]] = ()
    key: Sequence[KeyEntry] = ()


def swatch(colour: str, text: str) -> KeyEntry:
    return (lambda at: [Shape(at, scaled([HEXAGON], 0.32), colour, FAINT, 0.02)]), text


def bounds(hexes: Iterable[Hex]) -> Box:
    xs, ys = zip(*map(centre, hexes), strict=True)
    return min(xs) - 1.05, min(ys) - 1.2, max(xs) + 1.05, max(ys) + 1.2


def scene(
    scenario: Scenario,
    position: Mapping[str, Any] | None = None,
    overlay: Overlay | None = None,
    *,
    spare: Collection[Hex] = (),
) -> Scene:
    """Draw the board, with the state keys of a position or of a seat's view.

    `spare` hexes are off the board, and are drawn as faint outlines.
    """
    position, overlay, board = position or {}, overlay or Overlay(), scenario.board
    terrain = dict(board.terrain)
    for painted in (position.get("terrain", {}), *position.get("designs", ())):
        terrain |= {as_hex(at): kind for at, kind in painted.items()}
    clouds = {as_hex(at): kinds for at, kinds in position.get("markers", {}).items() if kinds}
    marks: list[Mark] = [Shape(centre(at), [HEXAGON], None, "#c9ccd2", 0.03) for at in spare]
    marks += ground(board, terrain)
    marks += [Shape(centre(at), [HEXAGON], fill) for at, fill in overlay.fills.items()]
    marks += [mark for at, kinds in clouds.items() for mark in tiles.haze(centre(at), kinds)]
    for hexes, colour in ((overlay.faulty, FAULT), (overlay.outlined, _CHOSEN)):
        marks += [Shape(centre(at), [polygon(6, 0.9)], None, INK, 0.14) for at in hexes]
        marks += [Shape(centre(at), [polygon(6, 0.9)], None, colour, 0.09) for at in hexes]
    marks += [mark for arrow in overlay.arrows for mark in _arrow(*arrow)]
    marks += [mark for at, text in overlay.labels.items() for mark in _label(centre(at), text)]
    marks += _units(scenario, position)
    marks += [m for at, kinds in clouds.items() for m in tiles.cloud_labels(centre(at), kinds)]
    key = [*overlay.key, *_key(scenario, set(terrain.values()), position)]
    return with_key(Scene(marks, bounds([*terrain, *spare])), key)


def ground(board: Board, terrain: Mapping[Hex, str]) -> list[Mark]:
    """Give the hexes with their coordinates, and a line round each home."""
    marks = [mark for at, kind in terrain.items() for mark in tiles.tile(centre(at), kind)]
    marks += [Words(beside(centre(at), 0, 0.53), hex_text(at), 0.22, "#3d4148") for at in terrain]
    for seat, home in enumerate(map(set, board.homes)):
        for at in home:
            sides = [n for n, near in enumerate(neighbours(at)) if near not in home]
            edges = [[towards(n - 0.5, 0.97), towards(n + 0.5, 0.97)] for n in sides]
            marks += [Shape(centre(at), edges, None, SEAT_COLOURS[seat], 0.1)] * bool(edges)
    return marks


def _label(point: Point, text: str) -> list[Mark]:
    half = 0.14 + 0.23 * breadth(text)
    plate = [(-half, -0.28), (half, -0.28), (half, 0.28), (-half, 0.28), (-half, -0.28)]
    return [Shape(point, [plate], PAPER + "dd", FAINT, 0.02), Words(point, text, 0.4, INK, True)]


def _arrow(start: Hex, end: Hex, colour: str) -> list[Mark]:
    if start == end:
        return []
    tail, head = complex(*centre(start)), complex(*centre(end))
    way = (head - tail) / abs(head - tail)
    head -= 0.5 * way
    barbs = (head - way * (0.3 + 0.17j), head, head - way * (0.3 - 0.17j))
    strokes = [[(p.real, p.imag) for p in points] for points in ((tail, head), barbs)]
    return [Shape((0, 0), strokes, None, PAPER, 0.14), Shape((0, 0), strokes, None, colour, 0.08)]


def _units(scenario: Scenario, position: Mapping[str, Any]) -> Iterator[Mark]:
    units = position.get("units", {})
    by_hex: dict[Hex, list[str | None]] = {}
    for name, state in units.items():
        by_hex.setdefault(as_hex(state["at"]), []).append(name)
    for text in position.get("tokens", ()):
        by_hex.setdefault(as_hex(text), []).append(None)
    for at, names in by_hex.items():
        for one, (point, scale) in zip(names, counters.places(centre(at), len(names)), strict=True):
            if one is None:
                yield from _token(point, scale)
            else:
                seat, models = scenario.seat_of(one), len(scenario.units[one].models)
                yield from counters.counter(point, one, seat, units[one], models, scale)


def _token(point: Point, scale: float) -> list[Mark]:
    return counters.badge(point, "?", FAINT, 2.4 * scale)


def _key(
    scenario: Scenario, kinds: Collection[str], position: Mapping[str, Any]
) -> Iterator[KeyEntry]:
    for seat, name in enumerate(scenario.army_names):
        yield functools.partial(counters.body, seat=seat, text="", scale=0.65), name[:30]
    for kind, terrain in TERRAINS.items():
        if kind in kinds:
            text = f"{kind}, height {terrain.height}" if terrain.height else kind
            yield functools.partial(tiles.tile, kind=kind, scale=0.38), text
    for kind, (name, _, _) in tiles.CLOUDS.items():
        if any(kind in here for here in position.get("markers", {}).values()):
            yield functools.partial(tiles.cloud_label, kind=kind), name
    units = position.get("units", {}).values()
    if any(is_flying(state["speed"]) for state in units):
        yield functools.partial(counters.wings, scale=0.5), "flying"
    if any(state.get("hidden") for state in units):
        yield functools.partial(counters.body, seat=0, text="", scale=0.65, hollow=True), "hidden"
    if position.get("tokens"):
        yield functools.partial(_token, scale=0.7), "a hidden enemy"
    for badge in counters.BADGES:
        if any(badge.text(state) for state in units):
            draw = functools.partial(counters.badge, text=badge.sample, colour=badge.colour)
            yield functools.partial(draw, scale=1.3), badge.meaning


def with_key(drawn: Scene, key: Iterable[KeyEntry]) -> Scene:
    marks, (left, top, right, bottom) = list(drawn.marks), drawn.box
    wider = max(0.0, (_NARROWEST - right + left) / 2)
    left, right = left - wider, right + wider
    x, y = left + 0.3, bottom + _KEY_ROW / 2
    for draw, text in key:
        width = _KEY_SIZE * breadth(text)
        if x + 0.85 + width > right and x > left + 0.3:
            x, y = left + 0.3, y + _KEY_ROW
        marks += [*draw((x + 0.35, y)), Words((x + 0.82 + width / 2, y), text, _KEY_SIZE)]
        x += 1.2 + width
    return Scene(marks, (left, top, right, y + _KEY_ROW * 0.7))
