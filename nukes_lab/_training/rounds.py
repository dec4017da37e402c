"""Training round by round, with progress and checkpoints, until it is done or stopped."""

import sys
import time
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

from nukes_lab._core.progress import watched
from nukes_lab._core.running import RunOptions
from nukes_lab._simulation.study import checked_games

_SECONDS_BETWEEN_CHECKPOINTS = 5
# Large checkpoints come less often, so that at most this share of the time goes on them.
_SAVING = 0.03


class Trainee(Protocol):
    games_a_round: int
    # How many it has played.
    rounds: int

    def play_round(self, pace: float, pool: Executor) -> None:
        """Play a round and learn from it, at that share of the full learning rate."""

    def save(self, path: Path) -> None: ...

    def restore(self, path: Path) -> None: ...


def train_for(
    trainee: Trainee, games: int, run: RunOptions, checkpoint: Path | None, label: str = "Training"
) -> None:
    """Play that many more games, with a falling rate. A checkpoint's rounds count among them."""
    first, rounds = trainee.rounds, -(-checked_games(games) // trainee.games_a_round)
    if checkpoint and checkpoint.exists():
        trainee.restore(checkpoint)
    total, due = rounds * trainee.games_a_round, time.monotonic() + _SECONDS_BETWEEN_CHECKPOINTS
    with (
        run.interruptible(),
        ThreadPoolExecutor(run.cores) as pool,
        watched(run.progress, total, "games", label) as report,
    ):
        for done in range(trainee.rounds - first, rounds):
            trainee.play_round(1.02 - done / rounds, pool)
            report((done + 1) * trainee.games_a_round)
            last, now = done + 1 == rounds or run.stopping, time.monotonic()
            if checkpoint and (last or now > due):
                trainee.save(checkpoint)
                due = now + max(_SECONDS_BETWEEN_CHECKPOINTS, (time.monotonic() - now) / _SAVING)
            if last:
                break
    played = (trainee.rounds - first) * trainee.games_a_round
    if run.interrupted:
        print(f"Interrupted after {played:,} of {total:,} games.", file=sys.stderr)
    if played < total:
        run.mark_interrupted()
