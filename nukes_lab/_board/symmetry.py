"""The symmetries that carry each seat's side of a board onto another's."""

from collections.abc import Mapping, Sequence

from nukes_lab._board.hexes import REGIONS, Region, turned

SEATS_OF_SYMMETRY = {"half-turn": 2, "mirror": 2, "third-turn": 3}
SYMMETRIES = tuple(SEATS_OF_SYMMETRY)

ROTATIONS = [{region: turned(region, sixths) for region in REGIONS} for sixths in range(6)]
MIRRORS = [{(q, r): turned((r, q), sixths) for q, r in REGIONS} for sixths in range(6)]
_CANDIDATES = {"half-turn": [ROTATIONS[3]], "mirror": MIRRORS, "third-turn": [ROTATIONS[2]]}


def images(symmetry: str, homes: Sequence[Region]) -> list[dict[Region, Region]]:
    """The maps of that name that carry every home onto another home."""
    return [
        image
        for image in _CANDIDATES[symmetry]
        if all(image[home] in homes and image[home] != home for home in homes)
    ]


def orbit(region: Region, image: Mapping[Region, Region]) -> list[Region]:
    """The region and every other that must share its biome."""
    regions = [region]
    while image[regions[-1]] != region:
        regions.append(image[regions[-1]])
    return regions


def mismatches(tiles: Mapping[Region, str], image: Mapping[Region, Region]) -> list[Region]:
    return [
        region for region in tiles if len({tiles.get(twin) for twin in orbit(region, image)}) > 1
    ]


def symmetries_of(tiles: Mapping[Region, str], homes: Sequence[Region]) -> tuple[str, ...]:
    return tuple(
        symmetry
        for symmetry in SYMMETRIES
        if any(not mismatches(tiles, image) for image in images(symmetry, homes))
    )
