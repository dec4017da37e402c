"""A value net that plays, and learns from its games by temporal differences."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import Net
from nukes_lab._training.hooks import Course
from nukes_lab._training.learner import Learner
from nukes_lab._training.rounds import train_for

# Draws the openings of one board's games, and the net in each seat, with None for the learner.
Matchup: TypeAlias = Callable[[np.random.Generator], tuple[Sequence[Any], Sequence[Net | None]]]

# The net is fitted after each round of this many boards.
_BOARDS = 10
_RATE, _TUNING_RATE = 0.002, 0.0007


class _SelfPlay:
    def __init__(
        self, course: Course, matchup: Matchup, start: Net | None, about: Mapping[str, Any]
    ) -> None:
        self._course, self._matchup, self._seed = course, matchup, about["seed"]
        self._about = {**about, "start": start and start.digest}
        self._learner = Learner(start, course, len(about) > 1, np.random.default_rng([self._seed]))
        self._rate = _TUNING_RATE if start else _RATE
        self.games_a_round = _BOARDS * course.games_per_board
        self._reach(0)

    def _reach(self, rounds: int) -> None:
        about = self._about | {"games": rounds * self.games_a_round}
        self.net, self.rounds = self._learner.net(about), rounds

    def play_round(self, pace: float, pool: Executor) -> None:
        course, net, seed, each = self._course, self.net, self._seed, self._course.games_per_board

        def play(number: int) -> Any:
            openings, nets = self._matchup(np.random.default_rng([seed, 1, number]))
            starts = [openings[game % len(openings)] for game in range(each)]
            return course.self_play(starts, [own or net for own in nets], net, seed, number * each)

        numbers = range(self.rounds * _BOARDS, (self.rounds + 1) * _BOARDS)
        parts = [part.view(np.uint8) for part in pool.map(play, numbers)]
        rng = np.random.default_rng([seed, 2, self.rounds])
        self._learner.learn(np.concatenate(parts).view(course.sample), self._rate * pace, rng)
        self._reach(self.rounds + 1)

    def save(self, path: Path) -> None:
        self._learner.save(path, self.rounds)

    def restore(self, path: Path) -> None:
        self._reach(self._learner.restore(path))


def fit(
    course: Course,
    matchup: Matchup,
    start: Net | None,
    about: Mapping[str, Any],
    games: int,
    run: RunOptions,
    checkpoint: Path | None = None,
) -> Net:
    """Train a net, as far as it gets before it is stopped. `about` has its seed and its set-up."""
    trainee = _SelfPlay(course, matchup, start, about)
    train_for(trainee, games, run, checkpoint)
    return trainee.net
