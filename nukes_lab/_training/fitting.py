"""The loop of self-play and gradient descent."""

import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from nukes_lab._core.progress import watched
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import Net
from nukes_lab._simulation.study import checked_games
from nukes_lab._training.hooks import Course
from nukes_lab._training.learner import Learner

# Draws the openings of one board's games, and the net in each seat, with None for the learner.
Matchup: TypeAlias = Callable[[np.random.Generator], tuple[Sequence[Any], Sequence[Net | None]]]

# The net is fitted after each round of this many boards.
_BOARDS = 10
_RATE, _TUNING_RATE = 0.002, 0.0007
_SECONDS_BETWEEN_CHECKPOINTS = 5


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
    each, seed = course.games_per_board, about["seed"]
    rounds, is_tuned = -(-checked_games(games) // (each * _BOARDS)), len(about) > 1
    about = {**about, "start": start and start.digest}
    learner = Learner(start, course, is_tuned, np.random.default_rng([seed]))
    resumed = learner.restore(checkpoint) if checkpoint and checkpoint.exists() else 0
    net, total = learner.net(about | {"games": resumed * _BOARDS * each}), rounds * _BOARDS * each
    saved = time.monotonic()

    def play(number: int) -> Any:
        openings, nets = matchup(np.random.default_rng([seed, 1, number]))
        starts = [openings[game % len(openings)] for game in range(each)]
        return course.self_play(starts, [own or net for own in nets], net, seed, number * each)

    with (
        run.interruptible(),
        ThreadPoolExecutor(run.cores) as pool,
        watched(run.progress, total, "games", "Training") as report,
    ):
        for done in range(resumed, rounds):
            numbers = range(done * _BOARDS, (done + 1) * _BOARDS)
            rng = np.random.default_rng([seed, 2, done])
            rate = (_TUNING_RATE if start else _RATE) * (1.02 - done / rounds)
            parts = [part.view(np.uint8) for part in pool.map(play, numbers)]
            learner.learn(np.concatenate(parts).view(course.sample), rate, rng)
            net = learner.net(about | {"games": numbers.stop * each})
            report(net.training["games"])
            last = done + 1 == rounds or run.stopping
            if checkpoint and (last or time.monotonic() - saved > _SECONDS_BETWEEN_CHECKPOINTS):
                learner.save(checkpoint, done + 1)
                saved = time.monotonic()
            if last:
                break
    if run.interrupted:
        print(f"Interrupted after {net.training['games']:,} of {total:,} games.", file=sys.stderr)
    if net.training["games"] < total:
        run.mark_interrupted()
    return net
