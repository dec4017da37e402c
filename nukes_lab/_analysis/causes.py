"""Where an edge comes from: how games end, games with one thing changed, and an example."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from nukes_lab._analysis.counting import wins_of
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.intervals import ALPHA, Confidence, across_nets, difference, shares
from nukes_lab._core.game import ending_of
from nukes_lab._core.record import GameRecord
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._simulation.results import Results, first_games, study_of, tally_of, variety_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_each
from nukes_lab._simulation.study import Study

# A share with its interval, games and players, or the difference between two.
Row: TypeAlias = dict[str, Any]
# A set-up, and the seat that starts its games.
Case: TypeAlias = tuple[ResolvedSetup, int]

_SEARCHED = 5_000


class Experiment(NamedTuple):
    """One thing changed, as `what` says. Its `cases` share the games equally."""

    title: str
    what: str
    role: Role
    cases: Sequence[Case]


class Outcome(NamedTuple):
    experiment: Experiment
    before: Row
    after: Row
    change: Row

    @property
    def is_clear(self) -> bool:
        return is_clear(self.change)


def is_clear(change: Row) -> bool:
    return bool(change["low"] > 0 or change["high"] < 0)


def outcomes(
    experiments: Sequence[Experiment], before: Results, games: int, seed: int, run: RunOptions
) -> list[Outcome]:
    """Let the players of `before` play each experiment. The intervals hold all together."""
    base, found, alpha = study_of(before), [], ALPHA / max(len(experiments), 1)
    for number, experiment in enumerate(experiments):
        cases, nets = experiment.cases, base.batch.nets
        each = nets * max(1, round(games / len(cases) / nets))
        studies = (
            (Study(setup, base.players, child_seed(seed, number, n), first), each)
            for n, (setup, first) in enumerate(cases)
        )
        played = list(run_each(studies, each * len(cases), run))
        run.insist_on_finishing()
        firsts = sorted({first for _, first in cases})
        old, new = (_share(runs, experiment.role, firsts, alpha) for runs in ([before], played))
        if old["games"] and new["games"]:
            found.append(Outcome(experiment, old, new, difference(old, new)))
    return found


def _share(runs: Sequence[Results], role: Role, firsts: Sequence[int], alpha: float) -> Row:
    wins = np.sum([wins_of(results) for results in runs], axis=0)
    won = sum(wins[:, first, role.seat_when(first, wins.shape[1])] for first in firsts)
    games, variety = wins[:, firsts].sum(axis=(1, 2)), float(np.mean([*map(variety_of, runs)]))
    return as_row(
        across_nets(np.c_[won], np.c_[games], runs[0].players, Confidence(alpha), variety)
    )


def as_row(columns: Mapping[str, Any]) -> Row:
    """Give the columns of a single share as plain numbers."""
    return {name: np.ravel(value)[0].item() for name, value in columns.items()}


def by_ending(results: Results, role: Role) -> list[tuple[str, Row, Row]]:
    """Give each way of winning, commonest first, its share of the games and the role's of it."""
    tally, seats = tally_of(results).query("winner >= 0"), study_of(results).setup.seats
    tally = tally if role.first is None else tally[tally["first"] == role.first]
    own = [role.seat_when(first, seats) for first in tally["first"]]
    tally = tally.assign(won=tally["games"] * ((tally["winner"] ^ tally["taken"]) == own))
    sums = tally.groupby("ending", observed=True)[["games", "won"]].sum()

    def row(hits: int, games: int) -> Row:
        return as_row(shares(hits, games, results.players, variety=variety_of(results)))

    return [
        (str(ending), row(games, sums["games"].sum()), row(won, games))
        for ending, games, won in sums.sort_values("games", ascending=False).itertuples()
    ]


class Typical(NamedTuple):
    """`alike` of `among` games ended as it did."""

    number: int
    record: GameRecord
    alike: int
    among: int

    @property
    def ending(self) -> str:
        return ending_of(self.record.result) if self.record.result else "unfinished"


def typical_game(results: Results, role: Role) -> Typical:
    """Pick a game of middle length among those with the commonest ending and outcome."""
    games, seats = first_games(results, _SEARCHED), study_of(results).setup.seats
    winners = games["winner"].fillna(-1).astype(int)
    players = winners ^ games["taken"].astype(int) if "taken" in games else winners
    won = players == [role.seat_when(first, seats) for first in games["first"].fillna(0)]
    kinds = games.groupby([games["ending"], won, winners < 0], observed=True)
    alike = max((rows for _, rows in kinds), key=len).sort_values("turns", kind="stable")
    number = int(alike["game"].iloc[len(alike) // 2])
    return Typical(number, results.replay(number), len(alike), len(games))
