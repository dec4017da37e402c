"""The kinds of terrain."""

from typing import NamedTuple


class Terrain(NamedTuple):
    height: int = 0
    # The level at which it blocks sight, if it does.
    blocks: int | None = None
    cover: bool = False


TERRAINS = {
    "clear": Terrain(),
    "swamp": Terrain(),
    "rough": Terrain(),
    "ruins": Terrain(),
    "forest": Terrain(blocks=0, cover=True),
    "building": Terrain(blocks=0, cover=True),
    "hill": Terrain(height=1, blocks=1),
    "mountain": Terrain(height=2, blocks=2),
}
FLYING_HEIGHT = 2


def is_flying(speed: str) -> bool:
    return speed.endswith("_fly")


def is_closed(terrain: str, infantry: bool, flying: bool = False) -> bool:
    return terrain == "building" and not infantry and not flying
