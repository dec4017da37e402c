"""The ways to give a board's regions their biomes, as an integer program."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import csr_array

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.board_rules import Allotment
from nukes_lab._games.nukes.board.groups import tile_groups
from nukes_lab._games.nukes.board.hexes import CENTRE, Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement_rule import PlacementRule
from nukes_lab._games.nukes.board.rivers import cut_from

# For each group of regions, the number of its biome.
Choice = NDArray[np.intp]

# Nodes bound the work in the same way on any machine. The seconds only guard against a hang.
_NODES_FOR_ANY, _NODES_FOR_CHEAPEST, _MOST_SECONDS = 2_000, 100, 20
_INFEASIBLE = 2


class UndecidedError(InputError):
    """The solver reached its limit with neither a board nor a proof."""


class _Limit(NamedTuple):
    """The weights of the pairs of a region and a biome that a board has sum to at most `most`."""

    weights: Mapping[tuple[Region, str], int]
    most: int


class Arrangements:
    """Those with the layout's shape, homes and symmetry, and with the `fixed` tiles.

    They use the hands of `allotment`, if there is one, and meet the `rules`.
    """

    def __init__(
        self,
        layout: Layout,
        fixed: Mapping[Region, str],
        allotment: Allotment | None,
        rules: Sequence[PlacementRule],
    ) -> None:
        self.groups = tile_groups(layout.symmetry, layout.homes, layout.tiles)
        self.groups += [[CENTRE]] * (CENTRE in layout.tiles)
        place = {region: number for number, group in enumerate(self.groups) for region in group}
        self.allowed = np.ones((len(self.groups), len(BIOMES)), bool)
        for region, tile in [*fixed.items(), *((home, "city") for home in layout.homes)]:
            self.allowed[place[region]] &= np.equal(BIOMES, cut_from(tile))
        if allotment and CENTRE in place:
            self.allowed[place[CENTRE]] &= np.isin(BIOMES, allotment.centres)
        limits = list(_hands(layout, allotment)) if allotment else []
        limits += [limit for rule in rules for limit in _limits(rule, layout)]
        # What each biome in each group adds to the sum of each limit.
        self._adds = np.zeros((*self.allowed.shape, len(limits)), np.int16)
        for number, limit in enumerate(limits):
            for (region, biome), weight in limit.weights.items():
                self._adds[place[region], BIOMES.index(biome), number] += weight
        self._most = np.array([limit.most for limit in limits], np.int16)

    def tiles(self, choice: Choice) -> dict[Region, str]:
        pairs = zip(self.groups, choice, strict=True)
        return {region: BIOMES[biome] for group, biome in pairs for region in group}

    def choice(self, tiles: Mapping[Region, str]) -> Choice:
        return np.array([BIOMES.index(cut_from(tiles[group[0]])) for group in self.groups])

    def cheapest(self, costs: NDArray[np.float64] | None = None, gap: float = 0) -> Choice | None:
        """Give one that costs at most that share too much, or None if there is provably none."""
        groups, biomes = self.allowed.shape
        limits = [LinearConstraint(csr_array(np.kron(np.eye(groups), np.ones(biomes))), 1, 1)]
        if len(self._most):
            sums = csr_array(self._adds.reshape(groups * biomes, -1).T).astype(float)
            limits.append(LinearConstraint(sums, ub=self._most))
        nodes = _NODES_FOR_ANY if costs is None else _NODES_FOR_CHEAPEST
        found = milp(
            np.zeros(groups * biomes) if costs is None else costs.ravel(),
            constraints=limits,
            integrality=1,
            bounds=Bounds(0, self.allowed.ravel()),
            options={"mip_rel_gap": gap, "node_limit": nodes, "time_limit": _MOST_SECONDS},
        )
        if found.status == _INFEASIBLE:
            return None
        if found.x is None:
            raise UndecidedError(
                "The placement rules are so tight that the search found neither a board nor a "
                "proof that there is none: loosen one."
            )
        return np.asarray(found.x.reshape(groups, biomes).argmax(axis=1))

    def walked(
        self, start: Choice, steps: int, rng: np.random.Generator, *, repaints: float = 0
    ) -> Choice:
        """Try so many random swaps, and keep each that breaks no limit.

        A swap is as likely as its reverse, so a long walk favours no board that it can reach.
        That share of the steps `repaints` one group instead.
        """
        choice, adds, free = start.copy(), self._adds, np.flatnonzero(self.allowed.sum(axis=1) > 1)
        if not len(free):
            return choice
        room = self._most - adds[np.arange(len(choice)), choice].sum(axis=0)
        pairs, paints = rng.choice(free, (steps, 2)), rng.integers(len(BIOMES), size=steps)
        for (a, b), paint, alone in zip(pairs, paints, rng.random(steps) < repaints, strict=True):
            if not alone and len(self.groups[a]) != len(self.groups[b]):
                continue
            new = {a: paint} if alone else {a: choice[b], b: choice[a]}
            if any(choice[g] == biome or not self.allowed[g, biome] for g, biome in new.items()):
                continue
            left = room - sum(adds[g, biome] - adds[g, choice[g]] for g, biome in new.items())
            if left.min(initial=0) >= 0:
                room, choice[list(new)] = left, list(new.values())
        return choice


def _hands(layout: Layout, allotment: Allotment) -> Iterator[_Limit]:
    around = [region for region in layout.tiles if region != CENTRE]
    for biome in BIOMES:
        least, spare = allotment.dealt[biome], allotment.spare * (biome != "city")
        yield _Limit(_each(around, [biome], 1), least + spare)
        yield _Limit(_each(around, [biome], -1), -least)


def _limits(rule: PlacementRule, layout: Layout) -> Iterator[_Limit]:
    biomes, near = sorted(rule.biomes), sorted(rule.near)
    areas = list(rule.areas(layout.tiles, layout.homes))
    if near and rule.most == 0 and (both := sorted(rule.biomes & rule.near)):
        # One tile at most among regions that all reach each other: this makes proofs quick.
        for clique in sorted(map(sorted, nx.find_cliques(nx.Graph(dict(areas))))):
            yield _Limit(_each(clique, both, 1), 1)
        if biomes == near:
            return
    for middle, area in areas:
        # A limit around a tile holds only if that tile is one of `near`.
        there = [middle] if near and middle is not None else []
        if rule.least:
            lack = _each(area, biomes, -1) | _each(there, near, rule.least)
            yield _Limit(lack, 0 if there else -rule.least)
        if there and rule.most == 0 and len(area) <= 6:
            yield from (_Limit(_each([r], biomes, 1) | _each(there, near, 1), 1) for r in area)
        elif rule.most < len(area):
            excess = _each(area, biomes, 1) | _each(there, near, len(area) - rule.most)
            yield _Limit(excess, len(area) if there else rule.most)


def _each(
    regions: Sequence[Region], biomes: Sequence[str], weight: int
) -> dict[tuple[Region, str], int]:
    return dict.fromkeys(itertools.product(regions, biomes), weight)
