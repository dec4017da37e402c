"""The nearest legal board."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from nukes_lab._board import box, hexes
from nukes_lab._board.generation import tile_groups
from nukes_lab._board.groundwork import groundwork
from nukes_lab._board.hexes import CENTRE, Region, RegionLike, as_region
from nukes_lab._board.layout import Layout
from nukes_lab._board.symmetry import SEATS_OF_SYMMETRY
from nukes_lab._board.validation import checked_layout, evenly_spaced
from nukes_lab._errors import InputError

_LOCKED, _SPARED = 10_000, 0.01


def make_legal(
    layout: Layout, *, locked: Iterable[RegionLike] = (), spare: Iterable[RegionLike] = ()
) -> Layout:
    """The legal board that differs in the fewest tiles, none of them `locked`.

    It keeps a symmetry that the layout claims, and moves homes only if they are misplaced.
    Among equals, it leaves the regions in `spare` alone, the later ones above all.
    """
    tiles, spared = checked_layout(layout).tiles, [as_region(region) for region in spare]
    fixed = {r: tiles[r] for r in map(as_region, locked) if r in tiles}
    seats = SEATS_OF_SYMMETRY.get(layout.symmetry or "", min(max(layout.seats, 2), 3))
    places = [evenly_spaced(first, seats) for first in hexes.ring(box.RINGS)]
    found, refusals = [], []
    for homes in sorted(places, key=lambda homes: homes[:1] != layout.homes[:1]):
        try:
            board = layout.replace(tiles=_nearest(layout, homes, fixed, spared), homes=homes)
        except InputError as refusal:
            refusals.append(refusal)
            continue
        if set(homes) == set(layout.homes):
            return board
        found.append(board)
    if not found:
        raise refusals[0]
    return min(found, key=lambda board: len(changes(layout, board)))


def changes(before: Layout, after: Layout) -> list[Region]:
    regions = {*before.tiles, *after.tiles}
    return hexes.in_order(r for r in regions if before.tiles.get(r) != after.tiles.get(r))


def _nearest(
    layout: Layout, homes: Sequence[Region], locked: Mapping[Region, str], spared: Sequence[Region]
) -> dict[Region, str]:
    fixed, _ = groundwork(len(homes), locked, homes)
    groups = tile_groups(layout.symmetry or "random", homes)
    deck = list(box.all_sides(len(homes)).elements())[:: len(groups[0])]
    age = {region: (1 + place) / len(spared) for place, region in enumerate(spared)}

    def cost(group: Collection[Region], biome: str) -> float:
        changed = [region for region in group if layout.tiles.get(region) != biome]
        barred = sum(fixed.get(region, biome) != biome for region in group)
        return len(changed) + _LOCKED * barred + _SPARED * sum(age.get(r, 0) for r in changed)

    costs = np.array([[cost(group, biome) for biome in deck] for group in groups])
    rows, cards = linear_sum_assignment(costs)
    if costs[rows, cards].sum() >= _LOCKED:
        raise InputError(f"No legal {layout.symmetry} board keeps the locked tiles: unlock some.")
    centre = layout.tiles.get(CENTRE, "")
    tiles = {CENTRE: centre if centre in box.centres(len(homes)) else box.DEFAULT_CENTRE}
    return tiles | {r: deck[card] for group, card in zip(groups, cards, strict=True) for r in group}
