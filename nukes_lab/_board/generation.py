"""Legal boards from a seed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from nukes_lab._board import hexes
from nukes_lab._board.biomes import BIOMES
from nukes_lab._board.building import building_of
from nukes_lab._board.drafting import Draft
from nukes_lab._board.groundwork import groundwork, spare_tile, tiles_left
from nukes_lab._board.hexes import CENTRE, Region, RegionLike, labels
from nukes_lab._board.layout import Layout
from nukes_lab._board.rivers import cut_from
from nukes_lab._board.symmetry import ROTATIONS, SYMMETRIES, echoes, images, matches, orbit
from nukes_lab._editions import edition_name
from nukes_lab._errors import InputError, checked_seed, one_of
from nukes_lab._wording import listed

METHODS = (*SYMMETRIES, "draft", "random")
_SYMMETRICAL = "symmetrical"
# The classic rulebook's words.
_OTHER_NAMES = {"reference": _SYMMETRICAL} | dict.fromkeys(
    ("terraform", "terraformed", "terraforming"), "draft"
)


def generate(
    method: str | None = None,
    *,
    seats: int | None = None,
    seed: int,
    locked: Mapping[Any, str] | None = None,
    homes: Iterable[RegionLike] | None = None,
    edition: str | None = None,
    rings: int | None = None,
) -> Layout:
    """A legal board, by half-turn, mirror, third-turn, sixth-turn, draft (terraform) or random.

    The method, the seats and the rings each default to what suits the others. `locked` maps
    regions to the tiles that they keep.
    """
    rng, edition = np.random.default_rng(checked_seed(seed)), edition_name(edition)
    building = building_of(edition)
    method = one_of("method", method or _SYMMETRICAL, [*METHODS, _SYMMETRICAL, *_OTHER_NAMES])
    method = _OTHER_NAMES.get(method, method)
    seats = building.symmetries.get(method, building.seats)[0] if seats is None else seats
    if method == _SYMMETRICAL:
        method = next(iter(building.suited(seats)), "random")
    symmetry = method if method in SYMMETRIES else None
    allotment, chosen, fixed = groundwork(edition, seats, rings, locked, homes, symmetry)
    if symmetry and symmetry not in building.suited(seats):
        suited = listed(building.suited(seats), "or")
        raise InputError(f"A {method} board does not suit {seats} seats: use {suited}.")
    if method == "draft":
        draft = Draft.new(
            seats, seed=seed, locked=fixed, homes=chosen, edition=edition, rings=rings
        )
        tiles = draft.finish("self-interested", seed=seed).tiles
    else:
        centre = building.usual_centre or str(rng.choice(allotment.centres))
        groups = tile_groups(symmetry, chosen, hexes.disc(allotment.rings))
        tiles = with_images({CENTRE: centre, **fixed}, groups, symmetry, chosen)
        free = [group for group in groups if group[0] not in tiles]
        tiles |= _dealt(free, *tiles_left(tiles, allotment), rng)
    name = f"{method}-{seats}-seats-seed-{seed}"
    return Layout(tiles, chosen, name=name, symmetry=symmetry, edition=edition)


def dealt_anew(layout: Layout, locked: Iterable[Region], seed: int) -> Layout:
    """A legal board with its tiles dealt again, but for the locked ones and the rivers."""
    kept = {r: layout.tiles[r] for r in (*locked, *layout.rivers) if r in layout.tiles}
    if building_of(layout.edition).binding(layout.seats, layout.tiles):
        dealt = generate(
            layout.symmetry or "random",
            seats=layout.seats,
            seed=seed,
            locked=kept,
            homes=layout.homes,
            edition=layout.edition,
            rings=layout.rings,
        )
        return layout.replace(tiles=dealt.tiles)
    # No hands say what it is made of, so its own tiles change places.
    free = movable_groups(layout, kept)
    deck = Counter(layout.tiles[region] for group in free for region in group)
    return layout.with_tiles(_dealt(free, deck, 0, np.random.default_rng(seed)))


def tile_groups(
    symmetry: str | None, homes: Sequence[Region], regions: Iterable[Region]
) -> list[list[Region]]:
    """The regions around the centre, in groups that must each be of one biome."""
    around = [region for region in regions if region != CENTRE]
    if symmetry is None:
        return [[region] for region in around]
    maps = images(symmetry, homes)
    if not maps:
        advice = ": they must be opposite corners" * (symmetry == "mirror" and len(homes) == 2)
        raise InputError(f"No {symmetry} swaps these homes{advice}.")
    orbits = [orbit(region, maps[0]) for region in around]
    if not {region for group in orbits for region in group} <= set(around):
        raise InputError(f"The board's shape has no {symmetry} symmetry: drop the claim.")
    groups = [group for group in orbits if len(group) > 1 and group[0] == min(group)]
    axis = [group for group in orbits if len(group) == 1]
    # With two seats every total is even, so two lone tiles on a mirror's axis must match.
    paired = len(axis) == len(homes) == 2
    return [*groups, axis[0] + axis[1]] if paired else groups + axis


def movable_groups(layout: Layout, locked: Iterable[Region]) -> list[list[Region]]:
    kept = {*locked, *layout.homes, *layout.rivers}
    groups = tile_groups(layout.symmetry, layout.homes, layout.tiles)
    return [group for group in groups if kept.isdisjoint(group)]


def with_images(
    fixed: Mapping[Region, str],
    groups: Iterable[list[Region]],
    symmetry: str | None,
    homes: Sequence[Region],
) -> dict[Region, str]:
    """The fixed tiles, and all that the symmetry ties to them."""
    tiles, image = dict(fixed), images(symmetry, homes)[0] if symmetry else ROTATIONS[0]
    for group in [*groups, [CENTRE]]:
        if given := [region for region in group if region in fixed]:
            first = fixed[given[0]]
            tiles |= dict.fromkeys(group, cut_from(first)) | echoes(given[0], first, image)
            if any(tiles[r] != fixed[r] or not matches(tiles, r, image) for r in given):
                raise InputError(
                    f"The symmetry needs {labels(group)} to match, "
                    f"but they are locked as {listed(sorted({fixed[r] for r in given}))}."
                )
    return tiles


def _dealt(
    groups: list[list[Region]], left: Counter[str], spare: int, rng: np.random.Generator
) -> dict[Region, str]:
    size = max(map(len, groups), default=1)
    for _ in range(spare // size):
        left[spare_tile(rng)] += size
    odd = [biome for biome in left if left[biome] % size]
    left.update([next((b for b in odd if b != "city"), BIOMES[0])] * (spare % size))
    # A mirror's axis takes one of each biome whose total is odd, and then pairs.
    axis = [group for group in groups if len(group) < size]
    singles = [biome for biome in left if left[biome] % size]
    if len(singles) > len(axis):
        raise InputError("No board with this symmetry can be made of these tiles: unlock some.")
    deck = list((left - Counter(singles)).elements())[::size]
    while len(singles) < len(axis):
        singles += [deck.pop(rng.integers(len(deck)))] * size
    tiles: dict[Region, str] = {}
    for places, cards in (([g for g in groups if len(g) == size], deck), (axis, singles)):
        for group, card in zip(places, rng.permutation(len(cards)), strict=True):
            tiles.update(dict.fromkeys(group, cards[card]))
    return tiles
