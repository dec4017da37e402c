"""Finding the fairest of many candidates with few games, by dropping the worst in rounds."""

import threading
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from nukes_lab._analysis.advantage import wins_of
from nukes_lab._board.layout import Layout
from nukes_lab._policies.base import Policy
from nukes_lab._policies.nets import shipped_nets
from nukes_lab._policies.players import policy
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import extended, unplayed
from nukes_lab._simulation.study import Study


def scout(name: str) -> Policy:
    """The player that searches. It leaves the last shipped net to the `referee`."""
    return policy(name, nets=shipped_nets()[:-1], name=name)


def referee(name: str) -> Policy:
    return policy(name, nets=shipped_nets()[-1], name=name)


def gap(results: Results) -> float:
    """How far from even the most lopsided share is, under any starter that was played."""
    wins = wins_of(results).sum(axis=0)
    wins = wins[wins.any(axis=1)]
    if not len(wins):
        return 1.0
    return float(np.abs(wins / wins.sum(axis=1, keepdims=True) - 1 / wins.shape[1]).max())


class Track:
    """Plays candidates, each a layout with its rules, and keeps their games for later rounds."""

    def __init__(
        self,
        seed: int,
        workers: int | None,
        stop: threading.Event | None,
        played: Callable[[float], None],
    ) -> None:
        self._seed, self._workers, self._stop, self._played = seed, workers, stop, played
        self._runs: dict[tuple[Any, ...], Results] = {}
        self._started = 0

    def results(self, layout: Layout, player: Policy, first: int | str, games: int) -> Results:
        """Raises KeyboardInterrupt if it is stopped. Every run has a seed that no other has had."""
        key = (layout, player, first)
        if key not in self._runs:
            self._started += 1
            seed = child_seed(self._seed, self._started)
            self._runs[key] = unplayed(Study.checked(layout, None, player, seed, first))
        if len(self._runs[key]) < games:
            before = len(self._runs[key])
            self._runs[key] = extended(self._runs[key], games, self._workers, False, self._stop)
            if self._runs[key].interrupted:
                raise KeyboardInterrupt
            self._played((games - before) * cost_of(player))
        return self._runs[key]

    def keep(self, layouts: Sequence[Layout]) -> None:
        self._runs = {key: run for key, run in self._runs.items() if key[0] in layouts}

    def race(
        self,
        layouts: Sequence[Layout],
        player: Policy,
        first: int | str,
        games: int,
        finalists: int,
        penalty: Callable[[Results], float] = gap,
    ) -> list[Layout]:
        """The best few, best first. Each round halves the field and doubles the games."""
        field = list(layouts)
        while True:
            field.sort(key=lambda layout: penalty(self.results(layout, player, first, games)))
            if len(field) <= 2 * finalists:
                return field[:finalists]
            field, games = field[: -(-len(field) // 2)], 2 * games


def cost_of(player: Policy) -> int:
    """Roughly, in games between `learned` players: for progress bars."""
    return 40 if getattr(player, "nodes", 0) else 1


def race_cost(field: int, games: int, finalists: int) -> int:
    total = field * games
    while field > 2 * finalists:
        field = -(-field // 2)
        total, games = total + field * games, 2 * games
    return total
