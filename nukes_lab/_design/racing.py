"""Finding the fairest of many candidates with few games, by dropping the worst in rounds."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nukes_lab._analysis.counting import (
    in_order_of_play,
    starters_in,
    unfinished_in,
    wins_of,
)
from nukes_lab._analysis.pie import wins_by_side
from nukes_lab._core.batch import First
from nukes_lab._core.effort import Tier
from nukes_lab._core.files import PathLike
from nukes_lab._core.policy import Player
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import nets_of
from nukes_lab._players.policies import policy
from nukes_lab._simulation.folders import claimed
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import more_rows, unplayed, with_rows
from nukes_lab._simulation.stretches import Stretches
from nukes_lab._simulation.study import Study

# With more seats than this, a search cannot treat every seat and starter apart.
FEW_SEATS = 3
# A few seconds of work, in games between players who judge without searching.
_STRETCH = 1_440


def search_player(setup: ResolvedSetup, tier: Tier) -> Player:
    """Give the player that picks among candidates. It leaves its last net to `holdout_player`."""
    return _with_nets(setup, tier, slice(-1))


def holdout_player(setup: ResolvedSetup, tier: Tier) -> Player:
    return _with_nets(setup, tier, slice(-1, None))


def _with_nets(setup: ResolvedSetup, tier: Tier, which: slice) -> Player:
    player = setup.usual_player(tier)
    nets = nets_of(player)[which]
    return setup.player(policy(player, nets=nets, name=player.name)) if nets else player


def start_shares(results: Results) -> NDArray[np.float64]:
    """Give each seat's share of the decided games, under each starter that was played.

    Many starters would leave each too few games, so they give the shares by home and by order.
    """
    by_net = wins_of(results)
    wins = by_net.sum(axis=0)[starters_in(results)]
    if len(wins) > FEW_SEATS:
        wins = np.array([wins.sum(axis=0), in_order_of_play(by_net).sum(axis=0)])
    return wins / np.maximum(wins.sum(axis=1, keepdims=True), 1)


def gap(results: Results, bias: ArrayLike = 0.0) -> float:
    """Say how far from even the most lopsided share is, after taking off the players' known bias.

    Unfinished games count against a candidate, which could otherwise look even by stalling.
    """
    even = 1 / study_of(results).setup.seats
    lopsided = np.abs(np.subtract(start_shares(results), bias) - even).max()
    if study_of(results).setup.has_pie:
        # Nor may it look even because the second player picks the better side badly.
        sides = wins_by_side(results)[starters_in(results)]
        lopsided = max(lopsided, (sides.max(axis=1) / sides.sum(axis=1).clip(1)).max() - even)
    return float(lopsided + unfinished_in(results) / len(results) / 2)


class Track:
    """Plays candidates, and keeps their games for later rounds."""

    def __init__(
        self,
        setup: ResolvedSetup,
        seed: int,
        run: RunOptions,
        played: Callable[[float], None],
        folder: Path | None,
    ) -> None:
        """The games go into `folder`. A search depends on them alone, so it can be rerun."""
        self._setup, self._seed, self._played = setup, seed, played
        self._run, self._stored = run.showing(False), folder and Stretches(folder)
        self._runs: dict[tuple[Any, ...], Results] = {}
        self._started = 0

    def results(self, setup: ResolvedSetup, player: Player, first: First, games: int) -> Results:
        """Play until there are so many games, or raise Stopped. Each run has a seed of its own."""
        key, cost = (setup, player, first), cost_of(self._setup, player)
        if key not in self._runs:
            self._started += 1
            seed = child_seed(self._seed, self._started)
            self._runs[key] = unplayed(Study.checked(setup, player, seed, first))
        while (before := len(self._runs[key])) < games:
            after = min(games, before + _STRETCH // cost)
            self._runs[key] = self._stretch(self._runs[key], after)
            self._played((after - before) * cost)
        return self._runs[key]

    def _stretch(self, results: Results, games: int) -> Results:
        study, span = study_of(results), range(len(results), games)
        rows = self._stored.read(study, span) if self._stored else None
        if rows is None:
            rows = more_rows(results, games, self._run)
            self._run.insist_on_finishing()
            if self._stored:
                self._stored.write(study, span, rows)
        return with_rows(results, rows, games)

    def keep(self, setups: Sequence[ResolvedSetup]) -> None:
        self._runs = {key: run for key, run in self._runs.items() if key[0] in setups}

    def race(
        self,
        setups: Sequence[ResolvedSetup],
        player: Player,
        first: First,
        games: int,
        finalists: int,
        penalty: Callable[[Results], float],
    ) -> list[ResolvedSetup]:
        """Give the best few, best first. Each round halves the field and doubles the games."""
        field = list(setups)
        while True:
            field.sort(key=lambda setup: penalty(self.results(setup, player, first, games)))
            if len(field) <= 2 * finalists:
                return field[:finalists]
            field, games = field[: -(-len(field) // 2)], 2 * games


def search_folder(
    out: PathLike | None, setup: ResolvedSetup, work: Mapping[str, Any]
) -> contextlib.AbstractContextManager[Path | None]:
    about = {"rules_version": setup.behaviour_version, **setup.to_document(), **work}
    return claimed(out, "search", about, setup.deciding)


def cost_of(setup: ResolvedSetup, player: Player) -> int:
    """Say roughly how many games without search cost as much as one of this player's."""
    return 40 if setup.tier(player) is Tier.SEARCHING else 1


def race_cost(field: int, games: int, finalists: int) -> int:
    total = field * games
    while field > 2 * finalists:
        field = -(-field // 2)
        total, games = total + field * games, 2 * games
    return total
