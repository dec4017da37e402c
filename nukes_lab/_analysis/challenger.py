"""Does a verdict survive a loser who studies this very board?"""

import threading
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.findings import seat_name
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.verdicts import MARGIN, UNFAIR, checked_margin
from nukes_lab._core.errors import InputError
from nukes_lab._core.progress import Progress
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import Net, nets_of
from nukes_lab._players.policies import policy
from nukes_lab._simulation.results import Results, checked_results, study_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_study
from nukes_lab._simulation.study import Study, checked_games
from nukes_lab._training.hooks import course_for

_GAMES = 900


@dataclass(frozen=True, repr=False, eq=False)
class Challenge:
    """`table` has the seat's share before and after. `survives` is None if not yet known."""

    first: int
    seat: int
    net: Net
    table: pd.DataFrame
    survives: bool | None
    _has_pie: bool = field(default=False, kw_only=True)

    def __repr__(self) -> str:
        before, after = self.table.to_dict("records")
        outcome = {True: "survives", False: "does not survive", None: "may not survive"}
        return (
            f"The verdict {outcome[self.survives]} a challenger. With seat {self.first} starting, "
            f"{seat_name(self.seat, self._has_pie)} won {percent(before)} of "
            f"{before['games']:,} games. After "
            f"{self.net.training['games']:,} games of training against the winner on this board, "
            f"it won {percent(after)} of {after['games']:,}, {after['players']}."
            + " The other side had no such training."
            * (not self.survives)
        )


def challenge(
    results: Results,
    *,
    seed: int,
    training_games: int | None = None,
    games: int = _GAMES,
    margin: float = MARGIN,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Challenge:
    """Train the seat that does worst in these results against the others, and play again.

    An unfair verdict survives if the seat still falls short of the margin. Any other survives if
    the seat does not go beyond it. By default it trains for as many games as `train` tunes for.
    """
    results, margin = checked_results(results), checked_margin(margin)
    with RunOptions(workers, progress, stop) as run:
        return challenged(results, seed, margin, run, checked_games(games), training_games)


def challenged(
    results: Results,
    seed: int,
    margin: float,
    run: RunOptions,
    games: int = _GAMES,
    training_games: int | None = None,
) -> Challenge:
    setup, players = study_of(results).setup, study_of(results).players
    if not all(map(nets_of, players)):
        raise InputError("A challenger needs results between `learned` or `expert` players.")
    found = advantage(results, margin=margin)
    before = found.by_start.sort_values("share").iloc[0]
    first, seat = int(before["first"]), int(before["seat"])
    openings, start = [setup.start(first)], nets_of(players[seat])[0]

    def matchup(rng: np.random.Generator) -> tuple[list[Any], list[Net | None]]:
        nets = [own[rng.integers(len(own))] for own in map(nets_of, players)]
        table = [None if s == seat else net for s, net in enumerate(nets)]
        # Under the pie rule the challenger may end up with either side, so it studies both.
        return openings, table[::-1] if setup.has_pie and rng.integers(2) else table

    # Only here, so that a game which is played in Python never loads numba.
    from nukes_lab._training.fitting import fit

    course, about = course_for(start.edition), {"seed": seed, **setup.to_document()}
    training_games = course.tuning if training_games is None else training_games
    net = fit(course, matchup, start, about, training_games, run)
    run.insist_on_finishing()
    table = [
        policy(p, nets=net, name="challenger") if s == seat else p for s, p in enumerate(players)
    ]
    again = run_study(Study.checked(setup, table, child_seed(seed, 0), first), games, run)
    run.insist_on_finishing()
    after = advantage(again, margin=margin).by_start.iloc[seat]
    edge = 1 / setup.seats + (-margin if found.verdict == UNFAIR else margin)
    survives = True if after["high"] < edge else False if after["low"] > edge else None
    rows = pd.DataFrame([before, after]).assign(when=["before", "after"]).reset_index(drop=True)
    return Challenge(first, seat, net, rows, survives, _has_pie=setup.has_pie)
