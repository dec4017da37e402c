"""Policy-value nets that all learn from the games that any of them plays."""

import math
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._core.arrays import read_arrays, write_arrays
from nukes_lab._players.nets import Net
from nukes_lab._training.hooks import MasterCourse, Seat
from nukes_lab._training.policy_learner import PolicyLearner
from nukes_lab._training.replay import ReplayBuffer

# From a generator and the league's nets: the openings of one board, and who sits in each seat.
Pairing: TypeAlias = Callable[
    [np.random.Generator, Sequence[Net]], tuple[Sequence[Any], Sequence[Seat]]
]

_BOARDS = 16
_RATE = 0.001
# How many of the latest samples are kept, on many boards and on one.
_REMEMBERED, _REMEMBERED_OF_ONE = 400_000, 100_000
# About how often a net is fitted to each sample.
_REPEATS = 2
# Examples are large, so they are made and learned in two chunks of this many at a time.
_CHUNK = 1_024


class League:
    """`about` has its seed, and its set-up if it has only one. Threads change nothing in it."""

    def __init__(
        self,
        course: MasterCourse,
        starts: Sequence[Sequence[Net]],
        about: Mapping[str, Any],
        pairing: Pairing,
    ) -> None:
        self._course, self._pairing, self._seed = course, pairing, about["seed"]
        self._about = [{**about, "start": " ".join(n.digest for n in nets)} for nets in starts]
        self._learners = [
            PolicyLearner(start, np.random.default_rng([self._seed, 0, number]))
            for number, start in enumerate(starts)
        ]
        self._is_tuned = len(about) > 1
        room = _REMEMBERED_OF_ONE if self._is_tuned else _REMEMBERED
        self._buffer = ReplayBuffer(room, course.sample)
        self._chunks = np.empty((2, _CHUNK), course.example).view(np.recarray)
        self.games_a_round = _BOARDS * course.games_per_board
        self._reach(0)

    def _reach(self, rounds: int) -> None:
        games = {"games": rounds * self.games_a_round}
        pairs = zip(self._learners, self._about, strict=True)
        self.nets, self.rounds = tuple(one.net(about | games) for one, about in pairs), rounds

    def play_round(self, pace: float, pool: Executor) -> None:
        course, seed, each = self._course, self._seed, self._course.games_per_board

        def play(number: int) -> Any:
            openings, seats = self._pairing(np.random.default_rng([seed, 1, number]), self.nets)
            starts = [openings[(number * each + game) % len(openings)] for game in range(each)]
            return course.self_play(starts, seats, seed, number * each)

        before = self._buffer.taken
        for samples in pool.map(play, range(self.rounds * _BOARDS, (self.rounds + 1) * _BOARDS)):
            self._buffer.add(samples)
        steps = _REPEATS * (self._buffer.taken - before)
        rng = np.random.default_rng([seed, 2, self.rounds])
        draws = self._buffer.draw(steps, rng)
        for draw in np.array_split(draws, max(1, math.ceil(steps / self._chunks.size))):
            self._learn(draw, _RATE * pace, rng, pool)
        list(pool.map(lambda learner: learner.average_in(steps), self._learners))
        self._reach(self.rounds + 1)

    def _learn(self, draw: Any, rate: float, rng: np.random.Generator, pool: Executor) -> None:
        def encoded(order: Any, room: Any) -> Any:
            return room[: self._course.encode(self._buffer.samples, order, self._is_tuned, room)]

        def fit(learner: PolicyLearner, own: np.random.Generator) -> None:
            for chunk in chunks:
                learner.fit(chunk, own.permutation(len(chunk)), rate)

        chunks = list(pool.map(encoded, np.array_split(draw, len(self._chunks)), self._chunks))
        list(pool.map(fit, self._learners, rng.spawn(len(self._learners))))

    def _arrays(self) -> dict[str, Any]:
        arrays = (array for learner in self._learners for array in learner.arrays)
        return {f"weights-{number}": array for number, array in enumerate(arrays)}

    def save(self, path: Path) -> None:
        counts = np.array([self._buffer.taken, self.rounds])
        arrays = {"samples": self._buffer.filled, "counts": counts, **self._arrays()}
        write_arrays(path, arrays, packed=False)

    def restore(self, path: Path) -> None:
        own = self._arrays()
        most = 2 * (self._buffer.samples.nbytes + sum(array.nbytes for array in own.values()))
        names = ["samples", "counts", *own]
        samples, counts, *saved = read_arrays(path, names, "a checkpoint", most)
        for array, values in zip(own.values(), saved, strict=True):
            array[:] = values
        taken, rounds = counts.tolist()
        self._buffer.restore(samples, taken)
        self._reach(rounds)


def drawn_from(nets: Sequence[Net], rng: np.random.Generator) -> Net:
    return nets[int(rng.integers(len(nets)))]
