"""The biomes and the names that they go by."""

import re
import unicodedata
from collections import Counter

from nukes_lab._core.errors import InputError, unknown
from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.rivers import RIVER, as_river

# Those that exist as tiles. Only play creates biohazard.
BIOMES = ("field", "forest", "mountain", "water", "desert", "city")
# With the river, all that can be painted or laid.
TILE_KINDS = (*BIOMES, RIVER)
BIOHAZARD = "biohazard"

PUBLISHERS_NAMES = dict(
    zip(BIOMES, ("grass", "trees", "mount", "water", "sand", "base"), strict=True)
)
_PLURALS = {biome: f"{biome}s" for biome in BIOMES} | {"water": "water", "city": "cities"}
_SINGULAR_NAMES = (
    {biome: biome for biome in (*BIOMES, BIOHAZARD)}
    | {name: biome for biome, name in PUBLISHERS_NAMES.items()}
    | {"tree": "forest", "tundra": "field", "headquarters": "city"}
)
_NAMES = (
    _SINGULAR_NAMES
    | {f"{name}s": biome for name, biome in _SINGULAR_NAMES.items() if not name.endswith("s")}
    | {"cities": "city", "grasses": "field"}
)


def as_biome(name: object, place: str = "") -> str:
    """Our name for a biome, from ours, the publisher's or the classic edition's."""
    if isinstance(name, str) and re.match(r"\s*rivers?\b", name, re.IGNORECASE):
        try:
            return as_river(name)
        except InputError as fault:
            raise InputError(f"At {place}, a{str(fault)[1:]}" if place else str(fault)) from None
    biome = (
        _NAMES.get(unicodedata.normalize("NFKC", name).strip().lower())
        if isinstance(name, str)
        else None
    )
    if biome is None:
        error = unknown("biome", name, list(dict.fromkeys([*BIOMES, *PUBLISHERS_NAMES.values()])))
        raise InputError(f"At {place}, u{str(error)[1:]}") if place else error
    return biome


def tiles_of(number: int, biome: str) -> str:
    """'1 field', '2 fields', '2 water'."""
    return counted(number, biome, _PLURALS.get(biome))


def hand_of(*numbers: int) -> Counter[str]:
    """So many of each biome, in their order."""
    return Counter(dict(zip(BIOMES, numbers, strict=True)))
