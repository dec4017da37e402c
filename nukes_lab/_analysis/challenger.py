"""Does a verdict survive a loser who studies this very board?"""

import threading
from dataclasses import dataclass

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import MARGIN, UNFAIR, advantage
from nukes_lab._analysis.intervals import percent
from nukes_lab._core.errors import InputError
from nukes_lab._core.progress import Progress
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.players.curriculum import curriculum_of
from nukes_lab._games.nukes.players.players import policy
from nukes_lab._players.nets import Net
from nukes_lab._simulation.results import Results, checked_results
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import simulate
from nukes_lab._simulation.study import checked_games
from nukes_lab._simulation.workers import Crew
from nukes_lab._training.training import teach, tuned_to


@dataclass(frozen=True, repr=False, eq=False)
class Challenge:
    """`table` has the seat's share before and after. `survives` is None if not yet known."""

    first: int
    seat: int
    net: Net
    table: pd.DataFrame
    survives: bool | None

    def __repr__(self) -> str:
        before, after = self.table.to_dict("records")
        outcome = {True: "survives", False: "does not survive", None: "may not survive"}
        return (
            f"The verdict {outcome[self.survives]} a challenger. With seat {self.first} starting, "
            f"seat {self.seat} won {percent(before)} of {before['games']:,} games. After "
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
    games: int = 900,
    margin: float = MARGIN,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Challenge:
    """Train the seat that does worst in these results against the others, and play again.

    An unfair verdict survives if the seat still falls short of the margin. Any other survives if
    the seat does not go beyond it. By default it trains for as many games as `train` tunes for.
    """
    players, games = checked_results(results).policies, checked_games(games)
    if not all(player._nets() for player in players):
        raise InputError("A challenger needs results between `learned` or `expert` players.")
    found = advantage(results, margin=margin)
    before = found.by_start.sort_values("share").iloc[0]
    first, seat, layout, rules = (
        int(before["first"]),
        int(before["seat"]),
        results.layout,
        results.rules,
    )
    openings = [Game.new(layout, rules, first=first)]

    def sitting(rng: np.random.Generator) -> tuple[list[Game], list[Net | None]]:
        nets = [player._nets()[rng.integers(len(player._nets()))] for player in players]
        return openings, [None if s == seat else net for s, net in enumerate(nets)]

    about = {"seed": seed, **tuned_to(layout, rules)}
    edition, start = edition_named(layout.edition), players[seat]._nets()[0]
    training_games = (
        curriculum_of(edition.name).tuning if training_games is None else training_games
    )
    net = teach(edition, sitting, start, about, training_games, Crew(workers, stop=stop), progress)
    if net.training["games"] < training_games:
        raise KeyboardInterrupt
    table = [
        policy(p, nets=net, name="challenger") if s == seat else p for s, p in enumerate(players)
    ]
    again = simulate(
        layout,
        table,
        games,
        child_seed(seed, 0),
        workers,
        rules=rules,
        first=first,
        progress=progress,
        stop=stop,
    )
    if again.interrupted:
        raise KeyboardInterrupt
    after = advantage(again, margin=margin).by_start.iloc[seat]
    edge = 1 / layout.seats + (-margin if found.verdict == UNFAIR else margin)
    survives = True if after["high"] < edge else False if after["low"] > edge else None
    rows = pd.DataFrame([before, after]).assign(when=["before", "after"]).reset_index(drop=True)
    return Challenge(first, seat, net, rows, survives)
