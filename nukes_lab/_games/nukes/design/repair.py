"""The nearest legal board."""

import functools
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, milp

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.board_rules import Allotment, board_rules_of
from nukes_lab._games.nukes.board.constraints import board_constraints
from nukes_lab._games.nukes.board.groups import tile_groups
from nukes_lab._games.nukes.board.hexes import CENTRE, Region, RegionLike, as_region, labels
from nukes_lab._games.nukes.board.layout import Layout, checked_layout, for_edition
from nukes_lab._games.nukes.board.placement import Function, Placement, PlacementLike, is_met
from nukes_lab._games.nukes.board.provenance import derived, is_shipped
from nukes_lab._games.nukes.board.rivers import RIVER, cut_from
from nukes_lab._games.nukes.board.seating import are_even, evenly_spaced, is_whole, on_edge
from nukes_lab._games.nukes.board.symmetry import echoes, image_for, matches
from nukes_lab._games.nukes.engine.rules import lists_regions

_SPARED = 0.01
# Breaks ties between equally few changes, and is too small to outweigh a spared tile.
_NEW_CITY = 1e-5


def make_legal(
    layout: Layout,
    *,
    locked: Iterable[RegionLike] = (),
    spare: Iterable[RegionLike] = (),
    edition: str | None = None,
    placement: PlacementLike = None,
) -> Layout:
    """The legal board that differs in the fewest tiles, none of them `locked`.

    It keeps a symmetry that the layout claims, and moves homes only if they are misplaced.
    Among equals, it leaves the regions in `spare` alone, the later ones above all. A handicap for
    another number of seats is left out, and a changed board's credit says that it was adapted.
    It meets the layout's placement rules and those in `placement`. A function among them gets a
    search, which may change more tiles than it must.
    """
    given = Placement.given(placement)
    layout, spared = given.added_to(checked_layout(layout)), list(map(as_region, spare))
    fixed = {r: layout.tiles[r] for r in map(as_region, locked) if r in layout.tiles}
    legal = _legal(for_edition(layout, edition), fixed, spared)
    if not is_met(legal, given.functions):
        legal = _placed(layout, legal, fixed, spared, given.functions)
    rules = {name: value for name, value in legal.rules.items() if suits(name, value, legal.seats)}
    legal = derived(layout, legal.replace(rules=rules))
    return legal if is_shipped(layout, "notes") else legal.replace(notes=layout.notes)


def suits(name: str, value: object, seats: int) -> bool:
    """Say whether a rule's value is one for all, or one for each of that many seats."""
    if lists_regions(name):
        return True
    value = value.split(",") if isinstance(value, str) and "," in value else value
    return not isinstance(value, tuple | list) or len(value) == seats


def _placed(
    layout: Layout,
    legal: Layout,
    locked: Mapping[Region, str],
    spared: Sequence[Region],
    functions: Sequence[Function],
) -> Layout:
    """Give the board nearest to `layout` that has the shape and homes of `legal`."""
    from nukes_lab._games.nukes.board.placing import Placing

    board_rules = board_rules_of(legal.edition)
    allotment = board_rules.binding(legal.seats, legal.tiles)
    allotment = allotment and board_rules.narrowed(allotment, legal.rules)
    was = layout.replace(edition=legal.edition, symmetry=legal.symmetry)
    rivers = _with_rivers(dict.fromkeys(legal.tiles, "water"), was, legal.homes, locked, spared)
    fixed = {region: tile for region, tile in locked.items() if region in legal.tiles}
    cost = _cost_from(layout, {}, spared)
    return Placing(legal, fixed, allotment, functions, rivers).nearest(
        lambda group, biome: cost(group, biome) * (1 + _NEW_CITY * (biome == "city")), seed=0
    )


def _legal(layout: Layout, fixed: Mapping[Region, str], spared: Sequence[Region]) -> Layout:
    board_rules = board_rules_of(layout.edition)
    if layout.symmetry not in board_rules.symmetries:
        layout = layout.replace(symmetry=None)
    suited = board_rules.symmetries.get(layout.symmetry or "", board_rules.seats)
    seats = min(suited, key=lambda number: abs(number - layout.seats))
    regions, found, refusals = board_rules.legal_regions(layout), [], []
    for homes in _places(layout, regions, seats):
        try:
            board = layout.replace(
                tiles=_nearest(layout, regions, homes, fixed, spared), homes=homes
            )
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


def _places(layout: Layout, regions: Sequence[Region], seats: int) -> list[tuple[Region, ...]]:
    """Where the homes could legally be, with the layout's own first."""
    if not is_whole(regions):
        if layout.seats != seats:
            raise InputError("A joined board does not say where its homes go: place them first.")
        edge = [region for region in regions if on_edge(regions, region)]
        homes: list[Region] = []
        for home in layout.homes:
            free = (r for r in edge if r == home or r not in (*homes, *layout.homes))
            homes.append(min(free, key=functools.partial(hexes.distance, home)))
        return [tuple(homes)]
    ring = hexes.ring(max(map(hexes.distance, regions)))
    places = [evenly_spaced(first, seats) for first in ring]
    if layout.seats == seats and layout.homes[0] in ring and are_even(layout.homes):
        places.insert(0, tuple(hexes.clockwise(layout.homes, layout.homes[0])))
    return sorted(places, key=lambda homes: homes[:1] != layout.homes[:1])


def _nearest(
    layout: Layout,
    regions: Sequence[Region],
    homes: Sequence[Region],
    locked: Mapping[Region, str],
    spared: Sequence[Region],
) -> dict[Region, str]:
    board_rules, symmetry = board_rules_of(layout.edition), layout.symmetry
    allotment = board_rules.binding(len(homes), regions)
    if allotment:
        allotment = board_constraints(
            layout.edition, len(homes), allotment.rings, locked, homes, None, layout.rules
        ).allotment
    groups, fixed = tile_groups(symmetry, homes, regions), dict.fromkeys(homes, "city")
    if clash := [home for home in homes if locked.get(home, "city") != "city"]:
        raise InputError(f"{labels(clash)} would be a home, and is locked as no city.")
    fixed |= {region: cut_from(tile) for region, tile in locked.items()}
    cost = _cost_from(layout, fixed, spared)
    costs = np.array([[cost(group, biome) for biome in BIOMES] for group in groups])
    chosen = _cheapest(costs, list(map(len, groups)), allotment)
    if chosen is None:
        raise InputError(f"No legal {symmetry} board keeps the locked tiles: unlock some.")
    tiles = {r: BIOMES[place] for group, place in zip(groups, chosen, strict=True) for r in group}
    if CENTRE in regions:
        centres = allotment.centres if allotment else BIOMES
        centre = fixed.get(CENTRE, cut_from(layout.tiles.get(CENTRE, "")))
        tiles[CENTRE] = (
            centre if centre and centre in centres else board_rules.usual_centre or centres[0]
        )
    return _with_rivers(tiles, layout, homes, locked, spared)


def _ages(spared: Sequence[Region]) -> dict[Region, float]:
    return {region: (1 + place) / len(spared) for place, region in enumerate(spared)}


def _cost_from(
    layout: Layout, fixed: Mapping[Region, str], spared: Sequence[Region]
) -> Callable[[Collection[Region], str], float]:
    """Give what it costs to turn a group of the layout's regions into a biome."""
    was, age = {region: cut_from(tile) for region, tile in layout.tiles.items()}, _ages(spared)

    def cost(group: Collection[Region], biome: str) -> float:
        if any(fixed.get(region, biome) != biome for region in group):
            return np.inf
        return sum(1 + _SPARED * age.get(r, 0) for r in group if was.get(r) != biome)

    return cost


def _with_rivers(
    tiles: dict[Region, str],
    layout: Layout,
    homes: Sequence[Region],
    locked: Collection[Region],
    spared: Sequence[Region],
) -> dict[Region, str]:
    """Lay the layout's rivers, and their images, where these tiles are water."""
    board_rules, age = board_rules_of(layout.edition), _ages(spared)
    image = image_for(layout.symmetry, homes)
    # Where rivers and their images differ, the locked and the latest have their way.
    for region in sorted(layout.rivers, key=lambda r: (r in locked, age.get(r, 0))):
        twins = echoes(region, layout.tiles[region], image)
        if board_rules.has_rivers and tiles.get(region, "").startswith(("water", RIVER)):
            tiles |= twins if matches(twins, region, image) else {}
    return tiles


def _cheapest(costs: NDArray[np.float64], sizes: list[int], allotment: Allotment | None) -> Any:
    """A biome for each group of regions, such that they use the hands. None if there is no way."""
    groups, biomes = costs.shape
    limits = [LinearConstraint(np.kron(np.eye(groups), np.ones(biomes)), 1, 1)]
    if allotment:
        least = [allotment.dealt[biome] for biome in BIOMES]
        most = [allotment.dealt[b] + allotment.spare * (b != "city") for b in BIOMES]
        limits.append(LinearConstraint(np.kron(sizes, np.eye(biomes)), least, most))
    allowed = np.isfinite(costs).ravel()
    found = milp(
        np.where(allowed, costs.ravel(), 0),
        constraints=limits,
        integrality=1,
        bounds=Bounds(0, allowed),
        options={"mip_rel_gap": 0},
    )
    return found.x.reshape(costs.shape).argmax(axis=1) if found.success else None
