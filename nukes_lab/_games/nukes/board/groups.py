"""The regions that a symmetry ties together, and so must be dealt as one."""

from collections.abc import Iterable, Mapping, Sequence

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board.hexes import CENTRE, Region, labels
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import cut_from
from nukes_lab._games.nukes.board.symmetry import echoes, image_for, images, matches, orbit


def tile_groups(
    symmetry: str | None, homes: Sequence[Region], regions: Iterable[Region]
) -> list[list[Region]]:
    """The regions around the centre, in groups that must each be of one biome."""
    around = [region for region in regions if region != CENTRE]
    if symmetry is None:
        return [[region] for region in around]
    maps = images(symmetry, homes)
    if not maps:
        paired = symmetry == "mirror" and len(homes) == 2
        advice = "they must be opposite corners" if paired else "choose another symmetry or size"
        raise InputError(f"No {symmetry} swaps these homes: {advice}.")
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
    tiles, image = dict(fixed), image_for(symmetry, homes)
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
