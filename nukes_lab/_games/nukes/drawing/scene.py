"""A board as plain shapes and words, which SVG and matplotlib then draw alike."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from nukes_lab._core.marks import PAPER, Mark, Point, Shape, Stroke, Words
from nukes_lab._games.nukes.board.hexes import Region, coordinates, position, region_id
from nukes_lab._games.nukes.drawing import symbols
from nukes_lab._plots import style


def at(region: Region, right: float = 0, down: float = 0) -> Point:
    x, y = position(region)
    return x + right, y + down


def scaled(strokes: Iterable[Stroke], factor: float) -> list[Stroke]:
    return [[(x * factor, y * factor) for x, y in stroke] for stroke in strokes]


def bounds(regions: Iterable[Region]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*map(position, regions), strict=True)
    return min(xs) - 1, min(ys) - 1.1, max(xs) + 1, max(ys) + 1.1


def hexagon(region: Region, fill: str) -> Shape:
    return Shape(at(region), [symbols.HEXAGON], fill, PAPER, 0.06)


def outline(region: Region, colour: str, radius: float = 0.9) -> Shape:
    return Shape(at(region), [style.polygon(6, radius)], None, colour, 0.11)


def emblem(region: Region, biome: str, ink: str, width: float = 0.05) -> Shape:
    if water := symbols.channel(biome, 0.76):
        return Shape(at(region), water, None, symbols.CHANNEL, 0.26)
    return Shape(at(region), symbols.SYMBOLS[biome], None, ink, width)


def tile(region: Region, biome: str) -> list[Mark]:
    ink = symbols.ink_on(biome)
    return [
        hexagon(region, symbols.colour_of(biome)),
        emblem(region, biome, ink),
        Words(at(region, down=-0.53), region_id(region), 0.25, ink),
        Words(at(region, down=0.56), coordinates(region), 0.25, ink),
    ]


def badge(place: Point, seat: int, text: object, radius: float = 0.25) -> list[Mark]:
    shape = Shape(
        place,
        [style.seat_shape(seat, radius)],
        style.SEAT_COLOURS[seat % len(style.SEAT_COLOURS)],
        PAPER,
    )
    return [shape, Words(place, str(text), 1.3 * radius, PAPER, bold=True)]


def home_badges(
    homes: Sequence[Region | None], right: float = 0.6, down: float = 0
) -> Iterator[Mark]:
    for seat, home in enumerate(homes):
        if home:
            yield from badge(at(home, right, down), seat, seat, 0.2)


def board(
    tiles: Mapping[Region, str],
    homes: Sequence[Region | None],
    units: Mapping[Region, tuple[int, int]] | None = None,
    faults: Iterable[Region] = (),
) -> list[Mark]:
    marks = [mark for region, biome in tiles.items() for mark in tile(region, biome)]
    marks += [outline(region, style.FAULT) for region in faults]
    for region, (seat, tokens) in (units or {}).items():
        marks += badge(at(region), seat, tokens, 0.37)
    return [*marks, *home_badges(homes)]
