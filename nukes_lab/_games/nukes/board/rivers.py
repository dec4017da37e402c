"""River tiles, written with their open sides as "river e-w", and the channels that they form."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed, quoted
from nukes_lab._games.nukes.board.hexes import Region, distance, in_order, neighbours

RIVER = "river"
# In the order of the directions.
SIDES = ("e", "se", "sw", "w", "nw", "ne")


def river(sides: Iterable[int]) -> str:
    return f"{RIVER} {'-'.join(SIDES[side] for side in sorted(set(sides)))}"


def as_river(text: str) -> str:
    """From a tile such as "River: E, W"."""
    names = set(re.findall(r"\w+", text.lower())[1:])
    if len(names) < 2 or not names <= set(SIDES):
        raise InputError(
            f"A river names two or more open sides among {listed(SIDES)}, "
            f"such as 'river e-w', unlike {quoted(text)}."
        )
    return river(map(SIDES.index, names))


def sides_of(tile: str) -> tuple[int, ...]:
    """The directions in which a river is open, and none for any other tile."""
    return tuple(map(SIDES.index, re.findall(r"\w+", tile)[1:])) if tile.startswith(RIVER) else ()


def biome_of(tile: str) -> str:
    return tile.partition(" ")[0]


def cut_from(tile: str) -> str:
    """The tile that it counts as, in a hand."""
    return "water" if tile.startswith(RIVER) else tile


class Channel(NamedTuple):
    tiles: list[Region]
    ends: list[Region]


def channels(tiles: Mapping[Region, str]) -> list[Channel]:
    """River tiles chain where both are open. A side that meets a closed one leads nowhere."""
    found, unvisited = [], [region for region, tile in tiles.items() if sides_of(tile)]
    while unvisited:
        chain, ends = [unvisited.pop(0)], set()
        for region in chain:
            for other in open_toward(tiles, region):
                if other in unvisited:
                    chain.append(unvisited.pop(unvisited.index(other)))
                elif other not in chain:
                    ends.add(other)
        found.append(Channel(chain, in_order(ends)))
    return found


def open_toward(tiles: Mapping[Region, str], region: Region) -> list[Region]:
    """The neighbours on the board that no closed side of a river parts the region from."""

    def is_open(place: Region, side: int) -> bool:
        return not (sides := sides_of(tiles[place])) or side in sides

    return [
        other
        for side, other in enumerate(neighbours(region))
        if other in tiles and is_open(region, side) and is_open(other, (side + 3) % 6)
    ]


def links(tiles: Mapping[Region, str]) -> Iterator[tuple[Region, Region, bool]]:
    """Each pair of neighbours, and whether only a channel makes them so."""
    for region in tiles:
        yield from ((region, other, False) for other in open_toward(tiles, region))
    for channel in channels(tiles):
        pairs = itertools.combinations(channel.ends, 2)
        yield from ((a, b, True) for a, b in pairs if distance(a, b) > 1)
