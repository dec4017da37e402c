"""The legal boards, homes and starting tokens among which a search looks."""

from collections.abc import Collection, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.batch import First
from nukes_lab._core.errors import InputError
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.spaces import SearchSpace
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import BIOMES
from nukes_lab._games.nukes.board.board_rules import board_rules_of
from nukes_lab._games.nukes.board.generation import dealt_anew
from nukes_lab._games.nukes.board.groups import movable_groups
from nukes_lab._games.nukes.board.hexes import CENTRE, as_region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.placement import Placement, PlacementLike, is_met
from nukes_lab._games.nukes.board.seating import is_whole
from nukes_lab._games.nukes.board.symmetry import image_for, orbit
from nukes_lab._games.nukes.design.handicaps import Tokens
from nukes_lab._games.nukes.design.repair import changes, make_legal
from nukes_lab._games.nukes.engine.setting import own_rules, with_rules
from nukes_lab._games.nukes.engine.stocks import values_by_seat
from nukes_lab._games.nukes.setup import NukesSetup

TILES, HOMES, TOKENS, STARTER = "tiles", "homes", "tokens", "starter"
# The parts that may vary, and how often a step changes each.
PARTS = {TILES: 0.42, HOMES: 0.08, TOKENS: 0.44, STARTER: 0.06}
# How often a change of tiles deals them all again.
_DEALT_ANEW = 0.15
# Boards count as unlike when at least this many tiles differ.
_UNLIKE = 8
# How many steps are tried in search of one that meets the placement rules.
_STEPS = 100
# A set-up must be this much of a share fairer for each token that it moves for every seat.
_PRICE = 0.003


class TokenHandicaps(SearchSpace):
    """The handicap finder's: the starting tokens alone, for games that seat 0 starts."""

    def __init__(self, layout: Layout, one_box: bool) -> None:
        self._tokens, self.locked = Tokens(layout, one_box), []
        self.start = NukesSetup(self._tokens.start)
        self._known_doubts = _doubts(self.start)

    def insist_on_choice(self) -> None:
        pass

    def first(self, setup: ResolvedSetup) -> First:
        return 0

    def openers(self, rng: np.random.Generator) -> list[ResolvedSetup]:
        return list(map(NukesSetup, self._tokens.openers()))

    def step(
        self, setup: ResolvedSetup, shares: NDArray[np.float64], rng: np.random.Generator
    ) -> ResolvedSetup:
        return NukesSetup(self._tokens.stepped(setup.layout, shares, rng))

    def position(self, setup: ResolvedSetup) -> NDArray[np.float64]:
        return self._tokens.position(setup.layout)

    def price(self, setup: ResolvedSetup) -> float:
        return _PRICE * self._tokens.moved(setup.layout)

    def is_sound(self, setup: ResolvedSetup) -> bool:
        """Refuse a new kind of fault or warning, such as a win on the first turn."""
        return _doubts(setup) - {"too-few-tokens"} <= self._known_doubts


class LegalBoards(TokenHandicaps):
    """The optimiser's, which keep a layout's symmetry claim, locked tiles and placement rules."""

    def __init__(
        self,
        layout: Layout,
        locked: Iterable[Any],
        placement: PlacementLike = None,
        vary: Collection[str] = tuple(PARTS),
        one_box: bool = True,
    ) -> None:
        kept, given = sorted(map(as_region, locked)), Placement.given(placement)
        legal = make_legal(given.added_to(layout), locked=kept, placement=given.functions)
        # Tokens that may not vary stay as they are, in the box or not.
        super().__init__(legal, one_box and TOKENS in vary)
        self.locked, self._functions = kept, given.functions
        homes = legal.homes
        idle = {
            HOMES: not is_whole(legal.tiles) or not set(homes).isdisjoint(kept),
            # Where the symmetry carries one home onto all, every starter has the same game.
            STARTER: len(orbit(homes[0], image_for(legal.symmetry, homes))) == legal.seats
            and not self._by_seat(legal),
        }
        self._parts = [part for part in PARTS if part in vary and not idle.get(part)]

    def insist_on_choice(self) -> None:
        if not self._parts:
            raise InputError("What may vary changes nothing on this board: add tiles or tokens.")

    def first(self, setup: ResolvedSetup) -> First:
        return setup.usual_first

    def openers(self, rng: np.random.Generator) -> list[ResolvedSetup]:
        found = super().openers(rng) if TOKENS in self._parts else []
        return found or [self.step(self.start, np.zeros(self.start.seats), rng) for _ in range(23)]

    def step(
        self, setup: ResolvedSetup, shares: NDArray[np.float64], rng: np.random.Generator
    ) -> ResolvedSetup:
        odds = np.array([PARTS[part] for part in self._parts])
        part = rng.choice(self._parts, p=odds / odds.sum())
        if part == TOKENS:
            return super().step(setup, shares, rng)
        if part == TILES:
            if rng.random() < _DEALT_ANEW:
                return self._dealt(setup, int(rng.integers(2**32)))
            return self.neighbour(setup, rng)
        moved = (self._with_other_homes if part == HOMES else self._with_other_starter)(
            setup.layout, rng
        )
        is_legal = not any(board_rules_of(moved.edition).faults(moved))
        laid = self._tokens.laid(moved, self._tokens.numbers(moved))
        return NukesSetup(laid) if laid and is_legal and is_met(laid, self._functions) else setup

    def drawn(self, seed: int) -> ResolvedSetup:
        return self._dealt(self.start, seed)

    def _dealt(self, setup: ResolvedSetup, seed: int) -> ResolvedSetup:
        try:
            return NukesSetup(dealt_anew(setup.layout, self.locked, seed, self._functions))
        except InputError:
            # This board meets the rules, so a deal that finds nothing need not end the search.
            return self.neighbour(setup, np.random.default_rng(seed))

    def neighbour(self, setup: ResolvedSetup, rng: np.random.Generator) -> ResolvedSetup:
        steps = (self._with_other_tiles(setup.layout, rng) for _ in range(_STEPS))
        return next((NukesSetup(one) for one in steps if is_met(one, self._functions)), setup)

    def _with_other_tiles(self, layout: Layout, rng: np.random.Generator) -> Layout:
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

    def _with_other_homes(self, layout: Layout, rng: np.random.Generator) -> Layout:
        """Move every home the same way along the edge. It swaps with the tile that lay there."""
        ring = hexes.ring(layout.rings)
        steps = int(rng.integers(1, max(2, len(ring) // layout.seats)))
        homes = [ring[(ring.index(home) + steps) % len(ring)] for home in layout.homes]
        if not set(homes).isdisjoint({*self.locked, *layout.rivers, *layout.homes}):
            return layout
        tiles = {old: layout.tiles[new] for old, new in zip(layout.homes, homes, strict=True)}
        return layout.with_tiles(tiles | dict.fromkeys(homes, "city")).replace(homes=homes)

    def _with_other_starter(self, layout: Layout, rng: np.random.Generator) -> Layout:
        """Number the seats from another home. Tokens stay with the order of play."""
        first = int(rng.integers(1, layout.seats))
        own = {name: each[first:] + each[:first] for name, each in self._by_seat(layout).items()}
        return with_rules(layout.replace(homes=layout.homes[first:] + layout.homes[:first]), own)

    def _by_seat(self, layout: Layout) -> dict[str, tuple[Any, ...]]:
        """Give what belongs to a home whoever starts, such as its power."""
        values = values_by_seat(own_rules(layout))
        return {name: each for name, each in values.items() if isinstance(each[0], str)}

    def position(self, setup: ResolvedSetup) -> NDArray[np.float64]:
        layout = setup.layout
        tiles = np.equal.outer(list(layout.tiles.values()), BIOMES).ravel() / (2 * _UNLIKE)
        return np.hstack([super().position(setup), tiles, np.ravel(layout.homes[0])])

    def are_unlike(self, one: ResolvedSetup, other: ResolvedSetup) -> bool:
        if TILES not in self._parts:
            return one != other
        return len(changes(one.layout, other.layout)) >= _UNLIKE


def _doubts(setup: ResolvedSetup) -> set[str]:
    check = setup.validate()
    return {problem.code for problem in (*check.problems, *check.warnings)}
