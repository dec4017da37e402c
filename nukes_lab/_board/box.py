"""The tiles in the box, and how the rulebook shares them out."""

from collections import Counter

from nukes_lab._board.biomes import BIOMES
from nukes_lab._board.hexes import disc

RINGS = 3
BOARD = tuple(disc(RINGS))
DEFAULT_CENTRE = "field"


def _tiles(*numbers: int) -> Counter[str]:
    return Counter(dict(zip(BIOMES, numbers, strict=True)))


BOX = _tiles(13, 9, 7, 7, 5, 3)
# One seat's tiles, its home among them, by the number of seats.
SIDE = {2: _tiles(5, 4, 3, 3, 2, 1), 3: _tiles(4, 2, 2, 2, 1, 1)}


def all_sides(seats: int) -> Counter[str]:
    """The 36 tiles around the centre."""
    return Counter({biome: number * seats for biome, number in SIDE[seats].items()})


def centres(seats: int) -> list[str]:
    """The biomes that the sides leave in the box."""
    return list(BOX - all_sides(seats))
