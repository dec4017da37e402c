"""What every way of building a board starts from: the homes, and the tiles that must stay."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from nukes_lab._board import box, hexes
from nukes_lab._board.biomes import tiles_of
from nukes_lab._board.hexes import CENTRE, Region, RegionLike, label, labels
from nukes_lab._board.layout import layout_tiles, read_homes
from nukes_lab._board.validation import evenly_spaced
from nukes_lab._errors import InputError, whole_number
from nukes_lab._wording import listed

_USUAL_FIRST_HOME = (box.RINGS, 0)


def groundwork(
    seats: int, locked: Mapping[Any, str] | None, homes: Iterable[RegionLike] | None
) -> tuple[dict[Region, str], tuple[Region, ...]]:
    """The tiles that are fixed, homes included, and the homes. Refuses what cannot be legal."""
    seats = whole_number("The number of seats", seats, min(box.SIDE), max(box.SIDE))
    fixed = layout_tiles(locked or {})
    if outside := [region for region in fixed if region not in box.BOARD]:
        raise InputError(f"The locked {labels(outside)} cannot be on a board of three rings.")
    cities = [r for r in hexes.ring(box.RINGS) if fixed.get(r) == "city"]
    if homes is None:
        chosen = evenly_spaced(cities[0] if cities else _USUAL_FIRST_HOME, seats)
    else:
        chosen = read_homes(homes)
        on_edge = bool(chosen) and hexes.distance(chosen[0]) == box.RINGS
        if not on_edge or chosen != evenly_spaced(chosen[0], seats):
            raise InputError(
                f"A legal board for {seats} seats has {seats} homes, "
                "evenly spaced and clockwise on the third ring."
            )
    for home in chosen:
        if fixed.setdefault(home, "city") != "city":
            raise InputError(f"{label(home)} is a home, so it cannot be locked as {fixed[home]}.")
    if fixed.get(CENTRE, box.DEFAULT_CENTRE) not in box.centres(seats):
        raise InputError(f"With {seats} seats the centre cannot be a {fixed[CENTRE]}.")
    tiles_left(fixed, seats)
    return fixed, chosen


def tiles_left(fixed: Mapping[Region, str], seats: int) -> Counter[str]:
    used = Counter(biome for region, biome in fixed.items() if region != CENTRE)
    if over := used - box.all_sides(seats):
        surplus = listed(tiles_of(number, biome) for biome, number in over.items())
        raise InputError(f"The locked tiles make {surplus} too many for a legal board.")
    return box.all_sides(seats) - used
