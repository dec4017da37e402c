"""Legal boards from a seed."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from nukes_lab._board import box
from nukes_lab._board.drafting import Draft
from nukes_lab._board.groundwork import groundwork, tiles_left
from nukes_lab._board.hexes import CENTRE, Region, RegionLike, labels
from nukes_lab._board.layout import Layout
from nukes_lab._board.symmetry import SEATS_OF_SYMMETRY, SYMMETRIES, images, orbit
from nukes_lab._errors import InputError, checked_seed, one_of
from nukes_lab._wording import listed

METHODS = (*SYMMETRIES, "draft", "random")


def generate(
    method: str | None = None,
    *,
    seats: int | None = None,
    seed: int,
    locked: Mapping[Any, str] | None = None,
    homes: Iterable[RegionLike] | None = None,
) -> Layout:
    """A legal board, by half-turn, mirror, third-turn, draft or random.

    The method and the seats each default to what suits the other. `locked` maps regions to the
    biomes that they keep. The centre is a field unless it is locked or drafted.
    """
    rng = np.random.default_rng(checked_seed(seed))
    method = one_of("method", method or ("third-turn" if seats == 3 else "half-turn"), METHODS)
    seats = SEATS_OF_SYMMETRY.get(method, 2) if seats is None else seats
    fixed, chosen = groundwork(seats, locked, homes)
    if method == "draft":
        draft = Draft.new(seats, seed=seed, locked=fixed, homes=chosen)
        tiles = draft.finish("self-interested", seed=seed).tiles
    else:
        tiles = _dealt(tile_groups(method, chosen), fixed, seats, rng)
    return Layout(
        tiles,
        chosen,
        name=f"{method}-{seats}-seats-seed-{seed}",
        symmetry=method if method in SYMMETRIES else None,
    )


def tile_groups(method: str, homes: Sequence[Region]) -> list[list[Region]]:
    """The regions around the centre, in equal groups that must each be of one biome."""
    regions = [region for region in box.BOARD if region != CENTRE]
    if method not in SYMMETRIES:
        return [[region] for region in regions]
    if SEATS_OF_SYMMETRY[method] != len(homes):
        suited = listed((s for s, n in SEATS_OF_SYMMETRY.items() if n == len(homes)), "or")
        raise InputError(
            f"A {method} board has {SEATS_OF_SYMMETRY[method]} seats: "
            f"for {len(homes)}, use {suited}."
        )
    maps = images(method, homes)
    if not maps:
        raise InputError("No mirror swaps these homes: they must be opposite corners.")
    orbits = [orbit(region, maps[0]) for region in regions]
    groups = [group for group in orbits if len(group) > 1 and group[0] == min(group)]
    # Every total is even, so the two tiles on a mirror's axis must match each other.
    axis = [group[0] for group in orbits if len(group) == 1]
    return [*groups, axis] if axis else groups


def _dealt(
    groups: list[list[Region]], fixed: Mapping[Region, str], seats: int, rng: np.random.Generator
) -> dict[Region, str]:
    tiles, free = {CENTRE: box.DEFAULT_CENTRE, **fixed}, []
    for group in groups:
        biomes = sorted({fixed[region] for region in group if region in fixed})
        if len(biomes) > 1:
            raise InputError(
                f"The symmetry needs {labels(group)} to match, "
                f"but they are locked as {listed(biomes)}."
            )
        if biomes:
            tiles.update(dict.fromkeys(group, biomes[0]))
        else:
            free.append(group)
    deck = list(tiles_left(tiles, seats).elements())[:: len(groups[0])]
    for group, card in zip(free, rng.permutation(len(deck)), strict=True):
        tiles.update(dict.fromkeys(group, deck[card]))
    return tiles
