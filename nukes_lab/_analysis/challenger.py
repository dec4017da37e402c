"""Does a verdict survive a loser who studies this very board?"""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import advantage
from nukes_lab._analysis.findings import seat_name
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.verdicts import MARGIN, UNFAIR, checked_margin
from nukes_lab._core.errors import InputError
from nukes_lab._core.policy import Player
from nukes_lab._core.progress import Progress
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._players.nets import MASTER, Net, nets_of
from nukes_lab._players.policies import policy
from nukes_lab._simulation.results import Results, checked_results, study_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_study
from nukes_lab._simulation.study import Study, checked_games
from nukes_lab._training.hooks import Seat, course_for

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
        raise InputError(
            "A challenger needs results between `learned`, `expert` or `master` players."
        )
    found = advantage(results, margin=margin)
    before = found.by_start.sort_values("share").iloc[0]
    first, seat = int(before["first"]), int(before["seat"])
    net = _trained_against(setup, players, first, seat, seed, training_games, run)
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


def gain_of(tried: Challenge) -> dict[str, Any]:
    """Give how much more of its games the seat won with the challenger, by Newcombe's interval."""
    before, after = tried.table.to_dict("records")
    gain = after["share"] - before["share"]
    low = gain - math.hypot(after["share"] - after["low"], before["high"] - before["share"])
    high = gain + math.hypot(after["high"] - after["share"], before["share"] - before["low"])
    return {"share": gain, "low": low, "high": high} | {k: after[k] for k in ("games", "players")}


def _trained_against(
    setup: ResolvedSetup,
    players: Sequence[Player],
    first: int,
    seat: int,
    seed: int,
    games: int | None,
    run: RunOptions,
) -> Net:
    # Only here, so that a game which is played in Python never loads numba.
    from nukes_lab._training.fitting import fit
    from nukes_lab._training.league import League, drawn_from
    from nukes_lab._training.rounds import train_for

    openings, start = [setup.start(first)], nets_of(players[seat])[0]
    course, about = course_for(start.edition), {"seed": seed, **setup.to_document()}
    if {net.player for player in players for net in nets_of(player)} != {start.player}:
        raise InputError("A challenger needs `master` in every seat, or in none.")

    def matchup(rng: np.random.Generator) -> tuple[list[Any], list[Net | None]]:
        nets = [drawn_from(own, rng) for own in map(nets_of, players)]
        table = [None if s == seat else net for s, net in enumerate(nets)]
        # Under the pie rule the challenger may end up with either side, so it studies both.
        return openings, table[::-1] if setup.has_pie and rng.integers(2) else table

    def pairing(rng: np.random.Generator, own: Sequence[Net]) -> tuple[list[Any], list[Seat]]:
        return openings, [Seat(net or own[0], learns=net is None) for net in matchup(rng)[1]]

    if start.player != MASTER:
        return fit(course, matchup, start, about, course.tuning if games is None else games, run)
    league = League(course.for_master, [[start]], about, pairing)
    train_for(league, course.for_master.tuning if games is None else games, run, None)
    return league.nets[0]
