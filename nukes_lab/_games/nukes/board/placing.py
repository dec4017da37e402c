"""Bringing a legal board into line with placement rules, or saying why that cannot be done."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import listed, quoted
from nukes_lab._games.nukes.board.arrangements import Arrangements, Choice, UndecidedError
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.board_rules import Allotment
from nukes_lab._games.nukes.board.hexes import CENTRE, Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement import Function, accepts, is_met, name_of, rules_of
from nukes_lab._games.nukes.board.placement_reading import LONGEST
from nukes_lab._games.nukes.board.placement_rule import PlacementRule
from nukes_lab._games.nukes.board.rivers import cut_from

TRIES = 2_000
# How many swaps a shuffle tries for each group of regions.
_SHUFFLE = 60
_REPAINTS = 0.2


class Placing:
    """The boards that are like a legal `layout`, keep the `fixed` tiles and meet its sentences.

    They meet the `functions` too. The `rivers` lie wherever their regions stay water.
    """

    def __init__(
        self,
        layout: Layout,
        fixed: Mapping[Region, str],
        allotment: Allotment | None,
        functions: Sequence[Function],
        rivers: Mapping[Region, str] | None = None,
    ) -> None:
        self._layout, self._allotment, self._functions = layout, allotment, functions
        self._fixed = {region: tile for region, tile in fixed.items() if region not in layout.homes}
        self._rivers = {r: layout.tiles[r] for r in layout.rivers} if rivers is None else rivers
        self._rules = rules_of(layout)
        self._ways = Arrangements(layout, self._fixed, allotment, self._rules)

    def nearest(self, cost: Callable[[Sequence[Region], str], float], seed: int) -> Layout:
        """Give the cheapest for the sentences, and then one near it that the functions accept."""
        rng, ways = np.random.default_rng(seed), self._ways
        costs = np.array([[cost(group, biome) for biome in BIOMES] for group in ways.groups])
        if (choice := self._solved(np.where(ways.allowed, costs, 0), 0)) is None:
            raise self._refusal()
        return self._accepted(choice, rng)

    def dealt(self, rng: np.random.Generator, *, shuffled: bool) -> Layout:
        """Give one at random if `shuffled`, and else one that is close to the layout."""
        ways = self._ways
        choice = ways.choice(self._layout.tiles)
        allowed = ways.allowed.copy()
        if CENTRE in self._layout.tiles:
            # The centre stays as it was dealt, unless the rules need another.
            ways.allowed[-1] &= np.arange(len(BIOMES)) == choice[-1]
        if not is_met(self._layout):
            # Without the noise, the solver would settle every tie in the same way.
            costs = (np.arange(len(BIOMES)) != choice[:, None]) + rng.random(allowed.shape) / 10
            gap, found = 1 if shuffled else 0.2, None
            with contextlib.suppress(UndecidedError):
                found = self._solved(costs, gap)
            if found is None:
                ways.allowed = allowed
                found = self._solved(costs, gap)
            if found is None:
                raise self._refusal()
            choice = found
        choice = ways.walked(choice, _SHUFFLE * len(choice) * shuffled, rng)
        ways.allowed = allowed
        return self._accepted(choice, rng)

    def _solved(self, costs: NDArray[np.float64], gap: float) -> Choice | None:
        """Ask first for any board at all, which is far quicker to find or to rule out."""
        if (found := self._ways.cheapest()) is not None:
            with contextlib.suppress(UndecidedError):
                return self._ways.cheapest(costs, gap)
        return found

    def _board(self, choice: Choice) -> Layout:
        tiles = self._ways.tiles(choice)
        rivers = {r: tile for r, tile in self._rivers.items() if tiles.get(r) == cut_from(tile)}
        return self._layout.replace(tiles=tiles | rivers)

    def _accepted(self, start: Choice, rng: np.random.Generator) -> Layout:
        """Try boards ever farther from the start, since a function gives no hint of the way."""
        refusing: dict[Function, None] = {}
        for choice in self._tries(start, rng):
            board = self._board(choice)
            refuser = next((f for f in self._functions if not accepts(f, board)), None)
            if refuser is None:
                return board
            refusing[refuser] = None
        names = listed(map(name_of, refusing))
        raise InputError(
            f"No board that meets the placement function{'s' * (len(refusing) > 1)} {names} was "
            f"found in {TRIES:,} tries, though one may exist: loosen the rule, or write it as a "
            "sentence, which is solved exactly."
        )

    def _tries(self, start: Choice, rng: np.random.Generator) -> Iterator[Choice]:
        yield (choice := start)
        for number in range(1, TRIES):
            # The first half keep setting out from the start, and the rest wander.
            origin, steps = (start, 1 + number // 50) if 2 * number < TRIES else (choice, 40)
            yield (choice := self._ways.walked(origin, steps, rng, repaints=_REPAINTS))

    def _refusal(self) -> InputError:
        """Name rules that clash, none of which is needless, and what else stands in their way."""
        layout, fixed, clash = self._layout, self._fixed, list(self._rules)

        def ways(rules: Sequence[PlacementRule], board: Layout = layout) -> Arrangements:
            return Arrangements(board, fixed, self._allotment, rules)

        if alone := next((rule for rule in clash if not _may_exist(ways([rule]))), None):
            clash = [alone]
        for rule in list(clash) if len(clash) > 2 else ():
            if not _may_exist(ways(rest := [other for other in clash if other is not rule])):
                clash = rest
        cures = ["loosen it" if len(clash) == 1 else "loosen one"]
        with contextlib.suppress(UndecidedError):
            if fixed and Arrangements(layout, {}, self._allotment, clash).cheapest() is not None:
                cures.append("unlock some tiles")
            if (
                layout.symmetry
                and ways(clash, layout.replace(symmetry=None)).cheapest() is not None
            ):
                cures.append("do without the symmetry")
        names = listed(quoted(rule.text, LONGEST) for rule in clash)
        rules = f"rule {names}" if len(clash) == 1 else f"rules {names} together"
        board = f"{layout.symmetry} board" if layout.symmetry else "board"
        parts = ["homes", *["hands of tiles"] * bool(self._allotment), *["locks"] * bool(fixed)]
        return InputError(
            f"No {board} with these {listed(parts)} can meet the placement {rules}: "
            f"{listed(cures, 'or')}."
        )


def _may_exist(ways: Arrangements) -> bool:
    try:
        return ways.cheapest() is not None
    except UndecidedError:
        return True
