"""What the design tools may change in a map: its rules, bonuses, scars, cities and borders."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._design.hooks import Bounds, Change, DesignHooks
from nukes_lab._design.spaces import SearchSpace
from nukes_lab._games.risk_legacy.analyses.chokepoints import chokepoints_of
from nukes_lab._games.risk_legacy.analyses.continents import with_bonuses
from nukes_lab._games.risk_legacy.analyses.opening import risk_setup
from nukes_lab._games.risk_legacy.board import editing
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._simulation.checking import no_placement

# Marks are tried on so many of the territories that most routes cross.
_BUSIEST = 8
# How far a bonus may move, and the share that a candidate must gain for each troop of change.
_REACH, _PRICE = 3, 0.002
# The options that matter only in what follows a game, or to a board with something on it.
_CAMPAIGNS_ONLY = ("minor_anywhere",)


class _Bonuses(SearchSpace):
    """The maps that differ from one in the bonuses of its continents, but for the `locked`."""

    start: RiskSetup

    def __init__(self, setup: RiskSetup, locked: list[Any]) -> None:
        names = setup.board.continents
        self.start = setup
        self.locked = sorted(editing.named_among("continent", name, names) for name in locked)
        self._own = self._bonuses(setup)
        self._places = [place for place, name in enumerate(names) if name not in self.locked]

    def insist_on_choice(self) -> None:
        if not self._places:
            raise InputError("Every continent is locked, so there is nothing to search.")

    def _bonuses(self, setup: ResolvedSetup) -> NDArray[np.int64]:
        board = risk_setup(setup).board
        return np.array(list(map(board.bonus, board.continents)))

    def _with(self, bonuses: NDArray[np.int64]) -> RiskSetup:
        within = bonuses.clip(self._own - _REACH, self._own + _REACH).clip(0)
        return self.start.with_board(with_bonuses(self.start.board, within.tolist()))

    def drawn(self, seed: int) -> RiskSetup:
        bonuses = self._own.copy()
        bonuses[self._places] += np.random.default_rng(seed).integers(-2, 3, len(self._places))
        return self._with(bonuses)

    def neighbour(self, setup: ResolvedSetup, rng: np.random.Generator) -> RiskSetup:
        bonuses = self._bonuses(setup)
        bonuses[rng.choice(self._places)] += rng.choice([-1, 1])
        return self._with(bonuses)

    def position(self, setup: ResolvedSetup) -> NDArray[np.float64]:
        return self._bonuses(setup) / _REACH

    def price(self, setup: ResolvedSetup) -> float:
        return float(_PRICE * abs(self._bonuses(setup) - self._own).sum())


class _RiskDesign(DesignHooks):
    setup: RiskSetup
    kinds: ClassVar[Mapping[str, int]] = dict.fromkeys(
        ("options", "bonuses", "scars", "cities", "borders"), 2_000
    )

    @property
    def starter(self) -> int | None:
        return None if self.setup.usual_first is None else 0

    def handicaps(self) -> list[ResolvedSetup]:
        if self.starter is None:
            raise InputError(
                "On this board the draft decides who moves first, so there is no "
                "starter to handicap."
            )
        return super().handicaps()

    def changes(self, kind: str, biome: str | None) -> Iterator[Change]:
        if kind == "options":
            every = super().changes(kind, biome)
            yield from (one for one in every if one[0]["option"] not in _CAMPAIGNS_ONLY)
            return
        for what, board in _changed(self.setup.board, kind):
            if board != self.setup.board:
                yield {"what": shown(what)}, self.setup.with_board(board)

    def space(self, bounds: Bounds) -> SearchSpace:
        if bounds.placement is not None:
            raise no_placement(self.setup)
        if bounds.vary is not None and list(bounds.vary) != ["bonuses"]:
            raise InputError("On a map of Risk only the bonuses are varied: leave `vary` out.")
        return _Bonuses(self.setup, bounds.locked)

    def offered(self, setup: ResolvedSetup, note: str, name: str | None = None) -> ResolvedSetup:
        return setup.renamed(name) if name else setup


def _changed(board: Board, kind: str) -> Iterator[tuple[str, Board]]:
    if kind == "bonuses":
        for name, one in board.continents.items():
            for bonus in {max(0, one.bonus - 2), one.bonus + 2}:
                yield f"{name} with a bonus of {bonus}", editing.with_bonus(board, name, bonus)
    elif kind == "borders":
        for a, b in board.borders:
            if board.continent_of[a] != board.continent_of[b]:
                yield f"no border from {a} to {b}", editing.with_border(board, a, b, None)
    else:
        marks = {
            "scars": {"a bunker": "bunker", "an ammo shortage": "ammo"},
            "cities": {"a major city": "major"},
        }
        for name in chokepoints_of(board).table.nlargest(_BUSIEST, "routes")["territory"]:
            for words, mark in marks[kind].items():
                yield f"{words} in {name}", editing.with_entry(board, kind, name, mark)


HOOKS = _RiskDesign
