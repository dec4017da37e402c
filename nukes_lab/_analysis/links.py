"""Which early choices go with winning. A link is seen in the games, and need not be a cause."""

import collections
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import special

from nukes_lab._analysis.intervals import ALPHA
from nukes_lab._core.game import CHANCE
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.record import GameRecord, begins_turn
from nukes_lab._simulation.results import Results, first_games, lines_of, study_of

# How many of each seat's turns count as early.
EARLY = 4
# A choice is tested only if it was made, and left out, in at least so many games.
_FEWEST = 30
# No more actions than this are read for each early turn.
_ACTIONS = 12


class Start(NamedTuple):
    """A game's early turns, each as its seat and the actions that the seat chose."""

    first: int
    net: int
    winner: int
    # The winner by the seat in which they began, which the pie rule may have had them leave.
    player: int
    turns: list[tuple[int, list[Any]]]
    # The same turns, each up to where chance or another seat first acted in it.
    unbroken: Sequence[Sequence[Any]] = ()


class Link(NamedTuple):
    """The seat's share of the wins was higher by `change` in the `games` that had this choice."""

    seat: int
    choice: Any
    change: float
    low: float
    high: float
    games: int


class Links(NamedTuple):
    """`clear` are those that luck does not explain among so many `tested`, the surest first.

    `usual` has every seat's choices, each with its number of games, the commonest first.
    """

    clear: list[Link]
    usual: list[tuple[int, Any, int]]
    tested: int
    games: int


def starts_of(results: Results, most: int, progress: Progress) -> list[Start]:
    """Read how a run's first games began, without those that repeat another and prove nothing."""
    study, games = study_of(results), first_games(results, most)
    games = games.drop_duplicates("fingerprint") if study.setup.discounts_repeats else games
    early, starts = EARLY * study.setup.seats, []
    with watched(progress, len(games), "games", "Reading") as report:
        for row, (_, line) in zip(
            games.fillna({"winner": -1}).itertuples(), lines_of(results, games), strict=True
        ):
            cut = line[: early * _ACTIONS] if study.setup.is_repeatable else line
            turns, unbroken = _turns(study.batch.record(row.game, cut), early)
            player = row.winner ^ getattr(row, "taken", 0) if row.winner >= 0 else -1
            net = study.batch.net_index(row.game)
            starts.append(Start(row.first, net, row.winner, player, turns, unbroken))
            report(len(starts))
    return starts


def _turns(record: GameRecord, most: int) -> tuple[list[tuple[int, list[Any]]], list[list[Any]]]:
    turns: list[tuple[int, list[Any]]] = []
    game, unbroken, is_broken = record.start, list[list[Any]](), False
    for action in record:
        seat = game.to_move
        if seat != CHANCE and (not turns or begins_turn(game, turns[-1][0])):
            if len(turns) == most:
                break
            turns.append((seat, []))
            unbroken.append([])
            is_broken = False
        if turns and seat == turns[-1][0]:
            turns[-1][1].append(action)
            unbroken[-1] += [action] * (not is_broken)
        else:
            is_broken = True
        game = game.play(action)
    return turns, unbroken


def links_in(starts: Sequence[Start], choices: Callable[[Any], Iterable[Hashable]]) -> Links:
    """Test every common choice, which `choices` reads from an action, in the games with a winner.

    Games are compared only with those of the same starter and nets, since either could bring about
    both a choice and a win. The intervals hold all together.
    """
    decided = [start for start in starts if start.winner >= 0]
    made: dict[tuple[int, Hashable], set[int]] = collections.defaultdict(set)
    for number, start in enumerate(decided):
        for seat, actions in start.turns:
            for action in actions:
                for choice in choices(action):
                    made[seat, choice].add(number)
    common = {key: at for key, at in made.items() if _FEWEST <= len(at) <= len(decided) - _FEWEST}
    usual = sorted(((*key, len(at)) for key, at in made.items()), key=lambda one: -one[2])
    if not common:
        return Links([], usual, 0, len(decided))
    _, strata = np.unique([s[:2] for s in decided], axis=0, return_inverse=True)
    winners = np.array([start.winner for start in decided])
    bar, found = -special.ndtri(ALPHA / 2 / len(common)), []
    for (seat, choice), at in common.items():
        chose = np.isin(np.arange(len(decided)), list(at))
        change, error, slack = _stratified(chose, winners == seat, strata.ravel())
        if abs(change) > (reach := bar * error + slack):
            ends = max(change - reach, -1), min(change + reach, 1)
            found.append((abs(change) / reach, Link(seat, choice, change, *ends, len(at))))
    found.sort(key=lambda pair: -pair[0])
    return Links([link for _, link in found], usual, len(common), len(decided))


def _stratified(
    chose: NDArray[np.bool_], won: NDArray[np.bool_], strata: NDArray[np.int64]
) -> tuple[float, float, float]:
    """Give Mantel and Haenszel's difference, its error under no link, and Yates's correction."""
    games = np.bincount(strata).astype(float)
    made, wins, both = (np.bincount(strata, flags) for flags in (chose, won, chose & won))
    weights = made * (games - made) / games
    if not (weight := weights.sum()):
        return 0.0, 0.0, 0.0
    variance = weights * wins * (games - wins) / games / np.maximum(games - 1, 1)
    excess = (both - made * wins / games).sum()
    return float(excess / weight), float(np.sqrt(variance.sum()) / weight), float(0.5 / weight)
