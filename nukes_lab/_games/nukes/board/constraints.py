"""What every way of building a board starts from: its size, its homes, and the tiles that stay."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np

from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.wording import CARDINALS, ORDINALS, listed
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES, tiles_of
from nukes_lab._games.nukes.board.board_rules import Allotment, board_rules_of
from nukes_lab._games.nukes.board.hexes import CENTRE, Region, RegionLike, label, labels
from nukes_lab._games.nukes.board.layout import Layout, layout_tiles, read_homes
from nukes_lab._games.nukes.board.rivers import cut_from, sides_of
from nukes_lab._games.nukes.board.seating import are_clockwise, are_even, evenly_spaced
from nukes_lab._games.nukes.board.symmetry import images
from nukes_lab._games.nukes.editions import EDITIONS, how_to_choose


class BoardConstraints(NamedTuple):
    allotment: Allotment
    homes: tuple[Region, ...]
    # The tiles that are fixed, homes included.
    fixed: dict[Region, str]


def board_constraints(
    edition: str,
    seats: int,
    rings: int | None,
    locked: Mapping[Any, str] | None,
    homes: Iterable[RegionLike] | None,
    symmetry: str | None = None,
    rules: Mapping[str, Any] | None = None,
) -> BoardConstraints:
    """Refuses what cannot be legal."""
    board_rules = board_rules_of(edition)
    seats = _within(edition, "seats", seats)
    rings = board_rules.usual_rings(seats) if rings is None else _within(edition, "rings", rings)
    allotment, fixed = board_rules.allotment(seats, rings), layout_tiles(locked or {})
    if outside := [region for region in fixed if hexes.distance(region) > rings]:
        size = CARDINALS[rings]
        raise InputError(f"The locked {labels(outside)} cannot be on a board of {size} rings.")
    if not board_rules.has_rivers and any(map(sides_of, fixed.values())):
        raise InputError(f"The {edition} edition has no rivers.")
    chosen = _usual_homes(allotment, fixed, symmetry) if homes is None else read_homes(homes)
    placed = len(set(chosen)) == len(chosen) == seats and hexes.distance(chosen[0]) == rings
    if not (placed and are_even(chosen) and are_clockwise(chosen)):
        raise InputError(
            f"A legal board for {seats} seats has {seats} homes, "
            f"evenly spaced and clockwise on the {ORDINALS[rings - 1]} ring."
        )
    for home in chosen:
        if fixed.setdefault(home, "city") != "city":
            raise InputError(f"{label(home)} is a home, so it cannot be locked as {fixed[home]}.")
    if CENTRE in fixed and cut_from(fixed[CENTRE]) not in allotment.centres:
        raise InputError(f"With {seats} seats the centre cannot be a {fixed[CENTRE]}.")
    allotment = board_rules.narrowed(allotment, rules or {})
    if CENTRE in fixed and cut_from(fixed[CENTRE]) not in allotment.centres:
        raise InputError(f"Under these rules the centre cannot be a {fixed[CENTRE]}: unlock it.")
    tiles_left(fixed, allotment)
    return BoardConstraints(allotment, chosen, fixed)


def as_options(rules: Any) -> Any:
    """Give `Rules`, or names and values, in the form that a layout carries."""
    return rules.to_dict() if hasattr(rules, "to_dict") else rules


def fitting(layout: Layout) -> Layout:
    """Give the layout, unless its rules cannot be read or do not fit it."""
    for fault in board_rules_of(layout.edition).faults(layout) if layout.rules else ():
        if fault.code == "rules":
            raise InputError(fault.message)
    return layout


def _within(edition: str, what: str, number: object) -> int:
    allowed = getattr(board_rules_of(edition), what)
    for other in EDITIONS if number not in allowed else ():
        if number in getattr(board_rules_of(other), what):
            raise InputError(
                f"Only the {other} edition has boards with {number} {what}: {how_to_choose(other)}."
            )
    return whole_number(f"The number of {what}", number, allowed[0], allowed[-1])


def _usual_homes(
    allotment: Allotment, fixed: Mapping[Region, str], symmetry: str | None
) -> tuple[Region, ...]:
    """From a locked city, or else from the east corner or as near it as the symmetry allows."""
    ring, corner = hexes.ring(allotment.rings), (allotment.rings, 0)
    cities = [region for region in ring if fixed.get(region) == "city"]
    choices = [
        evenly_spaced(first, allotment.seats) for first in cities or hexes.clockwise(ring, corner)
    ]
    return next((homes for homes in choices if symmetry and images(symmetry, homes)), choices[0])


def around_centre(tiles: Mapping[Region, str]) -> Counter[str]:
    return Counter(cut_from(tile) for region, tile in tiles.items() if region != CENTRE)


def tiles_left(fixed: Mapping[Region, str], allotment: Allotment) -> tuple[Counter[str], int]:
    """What the hands still hold, and how many spare tiles are still to come."""
    used = around_centre(fixed)
    if over := allotment.surplus(used):
        surplus = listed(tiles_of(number, biome) for biome, number in over.items())
        raise InputError(f"The locked tiles make {surplus} too many for a legal board.")
    return allotment.dealt - used, allotment.spare - (used - allotment.dealt).total()


def spare_tile(rng: np.random.Generator) -> str:
    return str(rng.choice([biome for biome in BIOMES if biome != "city"]))
