"""The symmetries that carry each seat's side of a board onto another's."""

from collections.abc import Mapping, Sequence

from nukes_lab._games.nukes.board.hexes import DIRECTIONS, REGIONS, Region, turned
from nukes_lab._games.nukes.board.rivers import river, sides_of

ROTATIONS = [{region: turned(region, sixths) for region in REGIONS} for sixths in range(6)]
MIRRORS = [{(q, r): turned((r, q), sixths) for q, r in REGIONS} for sixths in range(6)]
_CANDIDATES = {
    "half-turn": [ROTATIONS[3]],
    "mirror": MIRRORS,
    "third-turn": [ROTATIONS[2]],
    "sixth-turn": [ROTATIONS[1]],
}
SYMMETRIES = tuple(_CANDIDATES)


def images(symmetry: str, homes: Sequence[Region]) -> list[dict[Region, Region]]:
    """The maps of that name that carry every home onto another home.

    No turn suits five or seven seats, so there a mirror may pass through one home.
    """
    unmoved = int(len(homes) in (5, 7))
    return [
        image
        for image in _CANDIDATES[symmetry]
        if all(image[home] in homes for home in homes)
        and sum(image[home] == home for home in homes) <= unmoved
    ]


def image_for(symmetry: str | None, homes: Sequence[Region]) -> Mapping[Region, Region]:
    """The map that ties tiles together, which ties none if the symmetry is absent or unfit."""
    maps = images(symmetry, homes) if symmetry else []
    return maps[0] if maps else ROTATIONS[0]


def orbit(region: Region, image: Mapping[Region, Region]) -> list[Region]:
    """The region and every other that must share its biome."""
    regions = [region]
    while image[regions[-1]] != region:
        regions.append(image[regions[-1]])
    return regions


def carried(tile: str, image: Mapping[Region, Region]) -> str:
    """A river turns with the board."""
    sides = sides_of(tile)
    return river(DIRECTIONS.index(image[DIRECTIONS[side]]) for side in sides) if sides else tile


def echoes(region: Region, tile: str, image: Mapping[Region, Region]) -> dict[Region, str]:
    """The tile in that region, and its image in every other that must match it."""
    tiles = {}
    for twin in orbit(region, image):
        tiles[twin], tile = tile, carried(tile, image)
    return tiles


def matches(tiles: Mapping[Region, str], region: Region, image: Mapping[Region, Region]) -> bool:
    return all(
        twin in tiles and tiles.get(image[twin]) == carried(tiles[twin], image)
        for twin in orbit(region, image)
    )


def mismatches(tiles: Mapping[Region, str], image: Mapping[Region, Region]) -> list[Region]:
    return [region for region in tiles if not matches(tiles, region, image)]


def symmetries_of(tiles: Mapping[Region, str], homes: Sequence[Region]) -> tuple[str, ...]:
    return tuple(
        symmetry
        for symmetry in SYMMETRIES
        if any(not mismatches(tiles, image) for image in images(symmetry, homes))
    )
