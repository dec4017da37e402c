"""Numbers by region, as marks on a board."""

import math
from collections.abc import Mapping

import pandas as pd

from nukes_lab._core.marks import INK, PAPER, Mark, Point, Shape, Words
from nukes_lab._games.nukes.analyses.reachability import Reachability
from nukes_lab._games.nukes.analyses.tables import by_region, regions_of
from nukes_lab._games.nukes.board.hexes import Region, position
from nukes_lab._games.nukes.drawing import scene, symbols
from nukes_lab._games.nukes.drawing.scene import at
from nukes_lab._games.nukes.engine.action import Action
from nukes_lab._plots import style

_EMPTY, _TIED = "#f1f2f4", "#fbf7d0"
# One hue from dark to light, so that the order needs no colour vision.
_RAMP = ("#3b2a6e", "#5f4b9b", "#8878bd", "#b3a9d8", "#d5cfea", "#e9e6f4")
UNIT_LETTERS = {"infantry": "I", "artillery": "A", "airborne": "F", "nuke": "N"}


def cell(region: Region, biome: str, fill: str, text: str, small: str = "") -> list[Mark]:
    """A hex in any colour, with a number in the middle and its biome's symbol above."""
    ink = PAPER if fill in _RAMP[:3] else INK
    symbol = scene.scaled(symbols.symbol_of(biome), 0.6)
    size = 0.62 if len(text) < 3 and "%" not in text else 0.46 if len(text) < 5 else 0.38
    return [
        scene.hexagon(region, fill),
        Shape(at(region, down=-0.56), symbol, None, ink if text else "#9ca3af", 0.04),
        Words(at(region, down=0.02 if small else 0.12), text, size, ink),
        Words(at(region, down=0.48), small, 0.27, ink),
    ]


def turns_map(tiles: Mapping[Region, str], turns: Mapping[Region, int]) -> list[Mark]:
    marks = []
    for region, biome in tiles.items():
        turn = turns.get(region)
        fill = _EMPTY if turn is None else _RAMP[min(turn, len(_RAMP) - 1)]
        marks += cell(region, biome, fill, "" if turn is None else str(turn))
    return marks


def shares_map(tiles: Mapping[Region, str], table: pd.DataFrame) -> list[Mark]:
    """Each region's share, with its interval under it."""
    marks, top = [], max(table["share"].max(), 1e-9)
    for region, row in zip(regions_of(table), table.itertuples(), strict=True):
        fill = _RAMP[round((1 - row.share / top) * (len(_RAMP) - 1))] if row.share else _EMPTY
        share = "<1%" if 0 < row.share < 0.005 else f"{row.share:.0%}"
        span = f"{math.floor(100 * row.low)}\u2013{math.ceil(100 * row.high)}"
        marks += cell(region, tiles[region], fill, share, span)
    return marks


def race_map(reach: Reachability) -> list[Mark]:
    """Who comes to each region first, and in how many turns."""
    first, turns, marks = by_region(reach.regions, "first"), by_region(reach.regions, "turns"), []
    for region, biome in reach.tiles.items():
        seat = first.get(region)
        fill = _EMPTY if region not in turns else _TIED if seat is None else style.SEAT_TINTS[seat]
        whose = "" if region not in turns else "tied" if seat is None else f"seat {seat}"
        marks += cell(region, biome, fill, str(turns.get(region, "")), whose)
    return marks


def structure_map(reach: Reachability) -> list[Mark]:
    marks = []
    for region, row in zip(reach.tiles, reach.regions.itertuples(), strict=True):
        flags = {"dead": row.dead, "choke": row.chokepoint, "cut": row.cut}
        words = next((word for word, flag in flags.items() if flag), "")
        fill = _RAMP[round((1 - min(row.through, 1)) * 5)] if row.through else _EMPTY
        marks += cell(region, row.biome, fill, f"{row.through:.0%}" if row.through else "", words)
    return marks + [scene.outline(r, style.FAULT) for r in {*reach.cuts, *reach.chokepoints}]


def threat_map(tiles: Mapping[Region, str], table: pd.DataFrame) -> list[Mark]:
    """Which units come to one home from each region."""
    marks = []
    for region, row in zip(regions_of(table), table.to_dict("records"), strict=True):
        letters = "".join(letter for unit, letter in UNIT_LETTERS.items() if row[unit])
        marks += cell(
            region, tiles[region], _RAMP[5 - len(letters)] if letters else _EMPTY, letters
        )
    return marks


def arrow(origin: Region, target: Region, colour: str, width: float = 0.11) -> list[Mark]:
    if origin == target:
        return [Shape(at(origin), [style.polygon(24, 0.6)], None, colour, width)]
    (x0, y0), (x1, y1) = position(origin), position(target)
    length = math.hypot(x1 - x0, y1 - y0)

    def point(along: float, aside: float = 0) -> Point:
        dx, dy = (x1 - x0) / length, (y1 - y0) / length
        return along * dx - aside * dy, along * dy + aside * dx

    tip = length - 0.4
    strokes = [
        [point(0.3), point(tip)],
        [point(tip - 0.3, 0.2), point(tip), point(tip - 0.3, -0.2)],
    ]
    halo = Shape((x0, y0), strokes, None, PAPER, width + 0.1)
    return [halo, Shape((x0, y0), strokes, None, colour, width)]


def route_marks(route: str, seat: int) -> list[Mark]:
    """An arrow for each move of a route, and at its end the number of the turn."""
    arrows: list[Mark] = []
    turns: dict[Region, list[int]] = {}
    for number, turn in enumerate(route.split(" | "), start=1):
        for action in (Action(a) for a in turn.split("; ") if a.startswith(("move", "nuke"))):
            assert action.origin and action.target
            colour = style.FAULT if action.kind == "nuke" else style.SEAT_COLOURS[seat]
            arrows += arrow(action.origin, action.target, colour)
            turns.setdefault(action.target, []).append(number)
    return arrows + [
        Words(at(region, down=0.5), ",".join(map(str, sorted(set(numbers)))), 0.5, bold=True)
        for region, numbers in turns.items()
    ]


def plain_map(tiles: Mapping[Region, str]) -> list[Mark]:
    return [mark for region, biome in tiles.items() for mark in cell(region, biome, _EMPTY, "")]
