"""Who beats whom: every player against every other, from every seat."""

import itertools
import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import special

from nukes_lab._analysis.intervals import ALPHA, percent, shares
from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._core.progress import Progress, watched
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.setting import in_edition
from nukes_lab._games.nukes.players.players import PolicyLike, policy
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import simulate
from nukes_lab._simulation.study import as_list, checked_games

_ELO = 400 / np.log(10)
_RESAMPLES, _MOST_STEPS = 400, 1_000
# Holds players who never had a decided game together, and is too slight to move any other.
_RIDGE = 1e-9


@dataclass(frozen=True, repr=False, eq=False)
class Tournament:
    """`payoffs` has each player's share against each other, `by_seat` the same by its seat.

    With more than two seats, the other holds all the rest.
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
    layouts: Layout | Iterable[Layout],
    policies: Iterable[PolicyLike],
    *,
    games: int = 120,
    seed: int = 0,
    rules: RulesLike = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Tournament:
    """Play `games` on each layout for each pairing and seat. Seat 0 always moves first.

    If it is stopped before the first layout is through, it raises KeyboardInterrupt.
    """
    boards = [in_edition(board, edition, rules) for board in as_list(layouts)]
    players = [policy(source) for source in as_list(policies)]
    names, seed = [player.name for player in players], checked_seed(seed)
    if len(set(names)) < max(2, len(names)):
        raise InputError("A tournament needs at least two players, each with a name of its own.")
    if len({board.seats for board in boards}) != 1:
        raise InputError("A tournament needs boards that all have the same number of seats.")
    seats, count = boards[0].seats, len(players)
    # With two seats, a pairing's games count for both of its players.
    pairs = (itertools.combinations if seats == 2 else itertools.permutations)(range(count), 2)
    fixtures = list(itertools.product(boards, pairs, range(seats)))
    won, decided = np.zeros((2, count, count, seats), np.int64)
    distinct = played = 0
    total = len(fixtures) * checked_games(games)
    with watched(progress, total, "games") as report:
        for number, (board, (one, other), seat) in enumerate(fixtures):
            table = [players[one if s == seat else other] for s in range(seats)]
            results = simulate(
                board,
                table,
                games,
                child_seed(seed, number),
                workers,
                rules=rules,
                stop=stop,
                progress=lambda done, _: report(played + done),  # noqa: B023
            )
            winners = results.games["winner"].dropna()
            won[one, other, seat] += (winners == seat).sum()
            decided[one, other, seat] += len(winners)
            distinct, played = distinct + results.distinct_games, played + len(results)
            if results.interrupted:
                break
    if played < total // len(boards):
        # Players who have not all met from every seat cannot be rated against each other.
        raise KeyboardInterrupt
    variety = distinct / max(played, 1)
    ratings = _ratings(won * variety, decided * variety, seed)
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
        played < total,
        next(filter(None, (notice_for(board) for board in boards)), None),
    )


def _ratings(won: NDArray[Any], decided: NDArray[Any], seed: int) -> pd.DataFrame:
    """Bradley and Terry's model, fitted again on draws from each pairing's posterior."""
    rivals = won.shape[2] - 1
    met = decided.sum(axis=2) > 0
    # Half a game each way keeps a clean sweep from being rated infinitely.
    wins, losses = won.sum(axis=2) + met / 2, (decided - won).sum(axis=2) + met / 2
    drawn = np.random.default_rng(seed).beta(wins + ~met, losses + ~met, (_RESAMPLES, *met.shape))
    games = wins + losses
    wins = np.concatenate([wins[None], drawn * games])
    points = _ELO * _fitted(wins, games - wins, rivals)
    low, high = np.quantile(points[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return pd.DataFrame({"rating": points[0], "low": low, "high": high})


def _fitted(wins: NDArray[Any], losses: NDArray[Any], rivals: int) -> NDArray[Any]:
    """The likeliest log strengths, about a mean of 0, for each of a stack of tables (Newton)."""
    strength, eye = np.zeros(wins.shape[:2]), np.eye(wins.shape[1])
    for _ in range(_MOST_STEPS):
        lead = strength[:, :, None] - strength[:, None, :] - np.log(rivals)
        winning, losing = special.expit(lead), special.expit(-lead)
        surprise, weight = wins * losing - losses * winning, (wins + losses) * winning * losing
        slope = surprise.sum(axis=2) - surprise.sum(axis=1) - _RIDGE * strength
        weight = weight + weight.swapaxes(1, 2)
        # The 1 pins the mean, which the games say nothing about.
        curvature = eye * (weight.sum(axis=2, keepdims=True) + _RIDGE) - weight + 1
        step = np.linalg.solve(curvature, slope[..., None])[..., 0]
        # A longer step could overshoot, where the curvature changes.
        strength += step / np.maximum(np.ptp(step, axis=1, keepdims=True), 1)
        if np.abs(step).max() < 1e-6:
            break
    return strength - strength.mean(axis=1, keepdims=True)
