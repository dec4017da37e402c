"""Who beats whom: every player against every other, from every seat."""

import itertools
import threading
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import insist_on_rivals
from nukes_lab._analysis.counting import wins_by_player
from nukes_lab._analysis.intervals import percent, shares
from nukes_lab._analysis.ratings import ratings_from
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.files import PathLike
from nukes_lab._core.lists import as_list
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress
from nukes_lab._core.running import RunOptions, Stopped
from nukes_lab._simulation.results import variety_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_each
from nukes_lab._simulation.storage import Shelf
from nukes_lab._simulation.study import Study, checked_games


@dataclass(frozen=True, repr=False, eq=False)
class Tournament:
    """`payoffs` has each player's share against each other, `by_seat` the same by its seat.

    That is the seat in which it began. With more than two, the other holds all the rest.
    `ratings` are in Elo points about a mean of 0.
    """

    payoffs: pd.DataFrame
    by_seat: pd.DataFrame
    ratings: pd.DataFrame
    interrupted: bool
    notice: str | None

    def __repr__(self) -> str:
        lines = [
            f"{r.player:>12} {r.rating:6.0f} ({r.low:.0f} to {r.high:.0f}; {r.games:,} games)"
            for r in self.ratings.itertuples()
        ]
        lines += [
            f"{row['player']} against {row['rival']}: {percent(row)} of {row['games']:,} games"
            for row in self.payoffs.to_dict("records")
        ]
        stopped = "It was stopped early." * self.interrupted
        return "\n".join(filter(None, [self.notice, "Ratings:", *lines, stopped]))


def tournament(
    layouts: Any,
    policies: Iterable[PolicyLike],
    *,
    games: int = 120,
    seed: int = 0,
    rules: Any = None,
    out: PathLike | None = None,
    workers: int | None = None,
    client: Any = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Tournament:
    """Play `games` on each layout or set-up for each pairing and seat. Seat 0 moves first.

    If it is stopped before the first layout is through, it raises KeyboardInterrupt. With a folder
    `out`, the same call goes on from where it was.
    """
    setups = [resolve(source, rules, edition) for source in as_list(layouts)]
    policies, seed, games = as_list(policies), checked_seed(seed), checked_games(games)
    if len({setup.seats for setup in setups}) != 1:
        raise InputError("A tournament needs boards that all have the same number of seats.")
    names = [setups[0].player(source).name for source in policies]
    if len(set(names)) < max(2, len(names)):
        raise InputError("A tournament needs at least two players, each with a name of its own.")
    seats, count = setups[0].seats, len(names)
    insist_on_rivals(seats)
    # With two seats, a pairing's games count for both of its players.
    pairs = (itertools.combinations if seats == 2 else itertools.permutations)(range(count), 2)
    fixtures = list(itertools.product(setups, pairs, range(seats)))

    def studies() -> Iterator[tuple[Study, int]]:
        for number, (setup, (one, other), seat) in enumerate(fixtures):
            table = [policies[one if s == seat else other] for s in range(seats)]
            yield Study.checked(setup, table, child_seed(seed, number), None), games

    won, decided = np.zeros((2, count, count, seats), np.int64)
    total, played, evidence = len(fixtures) * games, 0, 0.0
    with RunOptions(workers, progress, stop, client) as run:
        with run.interruptible():
            runs = run_each(studies(), total, run, None if out is None else Shelf(out))
            for results, (_, (one, other), seat) in zip(runs, fixtures, strict=False):
                wins = wins_by_player(results)
                won[one, other, seat] += wins[seat]
                decided[one, other, seat] += wins.sum()
                played, evidence = (
                    played + len(results),
                    evidence + variety_of(results) * len(results),
                )
        if played < total // len(setups):
            # Players who have not all met from every seat cannot be rated against each other.
            raise Stopped
    variety = evidence / played
    ratings = ratings_from(won * variety, decided * variety, seed)
    ratings.insert(0, "player", names)
    ratings["games"] = (decided.sum(axis=(1, 2)) + decided.sum(axis=(0, 2))).tolist()
    ratings["players"] = ", ".join(names)
    if seats == 2:
        won, decided = (
            won + (decided - won).swapaxes(0, 1)[..., ::-1],
            decided + decided.swapaxes(0, 1)[..., ::-1],
        )

    def table_of(cells: list[Any], hits: Any, among: Any) -> pd.DataFrame:
        keys = pd.DataFrame([(names[a], names[b], *rest) for a, b, *rest in cells])
        keys.columns = ["player", "rival", "seat"][: len(cells[0])]
        at = tuple(np.transpose(cells))
        who = (
            keys["player"] + (" vs " + keys["rival"]) * (seats - 1)
            if seats < 4
            else keys["player"] + f" vs {seats - 1} of " + keys["rival"]
        )
        return keys.assign(**shares(hits[at], among[at], "", variety=variety) | {"players": who})

    meetings = list(itertools.permutations(range(count), 2))
    return Tournament(
        table_of(meetings, won.sum(axis=2), decided.sum(axis=2)),
        table_of([(*pair, seat) for pair in meetings for seat in range(seats)], won, decided),
        ratings.sort_values("rating", ascending=False, ignore_index=True),
        run.interrupted,
        next(filter(None, (setup.notice for setup in setups)), None),
    )
