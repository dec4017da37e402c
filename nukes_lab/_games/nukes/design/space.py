"""The legal boards among which the optimiser searches."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.hooks import SearchSpace
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.generation import dealt_anew
from nukes_lab._games.nukes.board.groups import movable_groups
from nukes_lab._games.nukes.board.hexes import CENTRE, as_region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement import Placement, PlacementLike, is_met
from nukes_lab._games.nukes.design.repair import changes, make_legal
from nukes_lab._games.nukes.setup import NukesSetup

# Boards count as unlike when at least this many tiles differ.
_UNLIKE = 8
# How many steps are tried in search of one that meets the placement rules.
_STEPS = 100


class LegalBoards(SearchSpace):
    """Those that keep a layout's homes, its symmetry claim, locked tiles and placement rules."""

    def __init__(
        self, layout: Layout, locked: Iterable[Any], placement: PlacementLike = None
    ) -> None:
        self.locked, given = sorted(map(as_region, locked)), Placement.given(placement)
        self._functions = given.functions
        legal = make_legal(given.added_to(layout), locked=self.locked, placement=given.functions)
        self.start = NukesSetup(legal)

    def insist_on_choice(self) -> None:
        pass

    def drawn(self, seed: int) -> ResolvedSetup:
        try:
            return NukesSetup(dealt_anew(self.start.layout, self.locked, seed, self._functions))
        except InputError:
            if not (self._functions or self.start.layout.placement):
                raise
            # The start meets the rules, so a deal that finds nothing need not end the search.
            return self.neighbour(self.start, np.random.default_rng(seed))

    def neighbour(self, setup: ResolvedSetup, rng: np.random.Generator) -> ResolvedSetup:
        steps = (self._stepped(setup.layout, rng) for _ in range(_STEPS))
        return next((NukesSetup(one) for one in steps if is_met(one, self._functions)), setup)

    def _stepped(self, layout: Layout, rng: np.random.Generator) -> Layout:
        """Let a few pairs of tiles change places, with their images."""
        kept, tiles = {*self.locked, *layout.homes, *layout.rivers}, dict(layout.tiles)
        groups = movable_groups(layout, self.locked)
        for _ in range(rng.integers(1, 4) if len(groups) > 1 else 0):
            one, other = (groups[n] for n in rng.choice(len(groups), 2, replace=False))
            if len(one) == len(other):
                tiles |= dict.fromkeys(one, tiles[other[0]]) | dict.fromkeys(other, tiles[one[0]])
        if CENTRE in tiles and CENTRE not in kept and rng.random() < 0.2:
            board_rules = board_rules_of(layout.edition)
            allotment = board_rules.allotment(layout.seats, layout.rings)
            tiles[CENTRE] = str(rng.choice(board_rules.narrowed(allotment, layout.rules).centres))
        return layout.replace(tiles=tiles)

    def are_unlike(self, one: ResolvedSetup, other: ResolvedSetup) -> bool:
        return len(changes(one.layout, other.layout)) >= _UNLIKE
