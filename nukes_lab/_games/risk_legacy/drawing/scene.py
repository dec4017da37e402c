"""A board as marks: continents, borders, territories and what is on them, with a key below."""

import functools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nukes_lab._core.marks import FAINT, INK, PAPER, Mark, Shape, Words
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.components import SCARS
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.drawing import symbols
from nukes_lab._games.risk_legacy.drawing.plan import HALF, Plan, Route, plan_of
from nukes_lab._games.risk_legacy.drawing.symbols import OUTLINE, rounded, stroke, xy
from nukes_lab._plots.scenes import Scene, breadth
from nukes_lab._plots.style import FAULT, SEAT_TINTS

_LANDS = (
    "#f3dc8a",
    "#f2b5a0",
    "#a9cbea",
    "#d8bf9b",
    "#b5dba5",
    "#d3b7e3",
    "#9fdad3",
    "#f5bdd6",
    "#cfd3d9",
    "#d9e38b",
    "#fbc77f",
    "#b9bdf2",
)
_BORDER, _SEA = "#4b515c", "#1f6fb0"
_COAST = rounded(HALF + 0.3 + 0.3j, 0.62)
_KEY_SIZE, _KEY_ROW, _NARROWEST, _LONGEST_JOIN = 0.32, 0.8, 13.0, 9.0

# What to draw at a point, and what it means.
KeyEntry = tuple[Callable[[complex], list[Mark]], str]


@dataclass(frozen=True)
class Overlay:
    """What a picture shows beyond the board itself, mostly by territory."""

    fills: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, str] = field(default_factory=dict)
    outlined: Collection[str] = ()
    outline: str = FAULT
    troops: Mapping[str, Sequence[int]] = field(default_factory=dict)
    hqs: Mapping[str, int] = field(default_factory=dict)
    key: Sequence[KeyEntry] = ()


PLAIN = Overlay()


def scene(board: Board, overlay: Overlay = PLAIN, plan: Plan | None = None) -> Scene:
    plan, colours = plan or plan_of(board), continent_colours(board)
    # Under an overlay's own colours, the continents step back.
    lands = {n: _paler(c, 0.6) for n, c in colours.items()} if overlay.fills else colours
    marks = list(_continents(board, plan, lands))
    for route in plan.routes:
        marks += _border(board, route)
    for name, at in plan.at.items():
        plain = PAPER if overlay.fills else _paler(colours[board.continent_of[name]], 0.72)
        marks += _territory(name, at, overlay.fills.get(name, plain), overlay)
    for name, at in plan.at.items():
        marks += _marks(board, name, at, overlay)
    return _with_key(Scene(marks, plan.box), [*overlay.key, *_key(board, lands)])


def position_overlay(position: Mapping[str, Any]) -> Overlay:
    troops = position.get("troops") or {}

    def entry(seat: int, about: Mapping[str, Any]) -> KeyEntry:
        faction = f", {shown(about['faction'])}" if about.get("faction") else ""
        return lambda at: symbols.troops(
            at, seat, ""
        ), f"seat {seat}: {shown(about['player'])}{faction}"

    key = [entry(seat, about) for seat, about in enumerate(position["seats"])]
    if hqs := position.get("hqs") or {}:
        key.append((lambda at: symbols.hq(at, 2), "HQ, in the colour of who placed it"))
    fills = {name: _paler(SEAT_TINTS[seat], 0.15) for name, (seat, _) in troops.items()}
    return Overlay(fills, troops=troops, hqs=hqs, key=key)


def swatch(colour: str, text: str, line: str | None = None) -> KeyEntry:
    patch = rounded(0.3 + 0.22j, 0.1)
    return lambda at: [Shape(xy(at), [patch], colour, line or FAINT, 0.08 if line else 0.02)], text


def continent_colours(board: Board) -> dict[str, str]:
    """Give each its own colour while they last, and then one that no neighbour has."""
    colours: dict[str, str] = {}
    for name, one in board.continents.items():
        ends = (end for territory in one.territories for end in board.touches[territory])
        beside, used = {colours.get(board.continent_of[end]) for end in ends}, [*colours.values()]
        colours[name] = min(_LANDS, key=lambda colour: (colour in beside, used.count(colour)))
    return colours


def _paler(colour: str, part: float) -> str:
    return "#" + bytes(round(c + part * (255 - c)) for c in bytes.fromhex(colour[1:])).hex()


def _continents(board: Board, plan: Plan, colours: Mapping[str, str]) -> Iterator[Mark]:
    joins = {
        (route.start, route.end): route.lines[0]
        for route in plan.routes
        if board.continent_of[route.start] == board.continent_of[route.end]
        and len(route.lines) == 1
        and abs(plan.at[route.start] - plan.at[route.end]) < _LONGEST_JOIN
    }
    for (a, b), line in joins.items():
        colour = colours[board.continent_of[a]]
        yield Shape((0, 0), [stroke(line[::4])], None, colour, 1.25)
        for c in board.touches[b]:
            if (b, c) in joins and (a, c) in joins:
                yield Shape((0, 0), [stroke(plan.at[n] for n in (a, b, c, a))], colour)
    for name, at in plan.at.items():
        yield Shape(xy(at), [_COAST], colours[board.continent_of[name]])


def _border(board: Board, route: Route) -> Iterator[Mark]:
    a, b, lines = route
    is_sea = (a, b) in board.sea
    colour, width = (_SEA, 0.07) if is_sea else (_BORDER, 0.05)
    for line in lines:
        dashed = is_sea and line[0] != line[-1]
        yield Shape(
            (0, 0), symbols.dashes(line) if dashed else [stroke(line[::2])], None, colour, width
        )
        if a not in board.leads_to[b] or b not in board.leads_to[a]:
            yield symbols.arrow(line if b in board.leads_to[a] else line[::-1], colour)
    if len(lines) > 1:
        for line, other in ((lines[0][::-1], b), (lines[1], a)):
            inward = (line[1] - line[0]) / abs(line[1] - line[0])
            at = line[0] + (0.82 * inward - 0.42j if inward.real else 0.4 * inward)
            if not inward.real:
                yield Shape(xy(at), [rounded(0.85 + 0.3j, 0.1)], PAPER)
            for words in symbols.name_lines(at, f"to {shown(other)}", 2):
                yield Words(words.at, words.text, min(words.size, 0.25), colour)


def _territory(name: str, at: complex, fill: str, overlay: Overlay) -> Iterator[Mark]:
    line, width = (overlay.outline, 0.11) if name in overlay.outlined else (_BORDER, 0.03)
    yield Shape(xy(at), [OUTLINE], fill, line, width)
    if figure := overlay.figures.get(name):
        yield from symbols.name_lines(at - 0.18j, shown(name), 2)
        yield Words(xy(at + 0.33j), figure, 0.3, INK, bold=True)
    else:
        yield from symbols.name_lines(at - 0.08j * (name in overlay.troops), shown(name))


def _marks(board: Board, name: str, at: complex, overlay: Overlay) -> Iterator[Mark]:
    right, top = HALF.real - 0.12, at - 1j * (HALF.imag + 0.06)
    bottom = at + 1j * (HALF.imag + 0.06)
    if name in board.scars:
        yield from symbols.scar(top - right, board.scars[name])
    if name in board.cities:
        yield from symbols.city(top + right, board.population(name))
    if name in board.forts:
        yield from symbols.fort(top + right - 0.54 - 0.05j, board.forts[name])
    if name == board.ground_zero:
        yield from symbols.ground_zero(top - 0.25)
    if name in board.coins:
        yield from symbols.coins(bottom + right, board.coins[name])
    if name in overlay.hqs:
        yield from symbols.hq(bottom - right + 0.1, overlay.hqs[name])
    if name in overlay.troops:
        yield from symbols.troops(bottom + 0.06j, *overlay.troops[name])


def _key(board: Board, colours: Mapping[str, str]) -> Iterator[KeyEntry]:
    for name, one in board.continents.items():
        is_alone = [*colours.values()].count(colours[name]) == 1
        where = "" if is_alone else f" ({shown(one.territories[0])}\u2026)"
        named = f", named by {shown(board.named[name])}" if name in board.named else ""
        yield swatch(colours[name], f"{shown(name)} +{board.bonus(name)}{named}{where}")
    line = np.linspace(-0.35, 0.4, 5) + 0j
    if board.sea:
        yield lambda at: [Shape(xy(at), symbols.dashes(line), None, _SEA, 0.07)], "by sea"
    if board.only_one_way:
        yield lambda at: [symbols.arrow(line + at, _BORDER)], "one way"
    for kind in SCARS:
        if kind in board.scars.values():
            yield functools.partial(symbols.scar, kind=kind), kind
    if board.cities:
        yield lambda at: symbols.city(at, 2), "city, with its population"
    if board.forts:
        yield lambda at: symbols.fort(at, 10), "fort, with its charges"
    if board.coins:
        yield lambda at: symbols.coins(at, 2), "coins on its card, if not 1"
    if board.ground_zero:
        yield symbols.ground_zero, "ground zero"


def _with_key(drawn: Scene, entries: Sequence[KeyEntry]) -> Scene:
    marks, (left, top, right, bottom) = drawn
    spare = max(0, _NARROWEST - (right - left)) / 2
    left, right = left - spare, right + spare
    x, y = left + 0.3, bottom + _KEY_ROW / 2
    for symbol, text in entries:
        text = text if len(text) < 56 else f"{text[:54]}\u2026"
        width = _KEY_SIZE * breadth(text)
        if x + width + 1.1 > right and x > left + 0.3:
            x, y = left + 0.3, y + _KEY_ROW
        marks += [*symbol(complex(x + 0.35, y)), Words((x + 0.85 + width / 2, y), text, _KEY_SIZE)]
        x += width + 1.5
    return Scene(marks, (left, top, right, y + _KEY_ROW / 2 + 0.1))
