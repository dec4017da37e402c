"""What an edge is worth: how many times longer the worse seat must think to draw level."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import special

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.counting import is_mostly_drawn, is_stalled, starters_in
from nukes_lab._analysis.curve import Curve, Role
from nukes_lab._analysis.intervals import ALPHA
from nukes_lab._analysis.phrases import when, who
from nukes_lab._analysis.verdicts import FAIR
from nukes_lab._core.policy import Player, request_of
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted
from nukes_lab._simulation.results import study_of, variety_of
from nukes_lab._simulation.running import run_job
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.study import Study

_MULTIPLES = (2, 4, 8, 16)
# The better seat thinks less, so no game costs more than one of the level's own. With a quarter of
# the level's games, this is at most a fifth of the run.
_SHARE_OF_GAMES = 4
# The fit tries these multiples as powers of two, and these gains in log odds for each doubling.
_DOUBLINGS = np.concatenate([np.linspace(0, 6, 241), np.geomspace(6.1, 1e4, 200)])
_SLOPES = np.geomspace(1e-4, 20, 600)


class Worth(NamedTuple):
    """`times`, `low` and `high` are None where they lie beyond `most`, the largest tried."""

    times: float | None
    low: float | None
    high: float | None
    most: float
    games: int
    players: str


@dataclass(frozen=True)
class _InTurn:
    """Game n is of study n modulo their number, and each study starts at another of its nets."""

    studies: tuple[Study, ...]

    def play(self, start: int, count: int) -> NDArray[Any]:
        turns = (divmod(game, len(self.studies)) for game in range(start, start + count))
        return np.concatenate([self.studies[n].play(turn + n, 1) for turn, n in turns])


def has_worth(curve: Curve) -> bool:
    """Say whether the strongest level has an edge, and players who could think it away."""
    results, row = curve.results[curve.top], curve.rows[curve.top]
    players = set(study_of(results).players)
    searches = len(players) == 1 and getattr(players.pop(), "nodes", 0) >= _MULTIPLES[1]
    has_edge = curve.verdicts[curve.top] != FAIR and not row["low"] <= curve.even <= row["high"]
    return searches and has_edge and not (is_stalled(results) or is_mostly_drawn(results))


def measure_worth(curve: Curve, games: int, run: RunOptions) -> Worth:
    """Cut the better seats' nodes by several multiples, at a level that plans so many `games`."""
    results, row, role = curve.results[curve.top], curve.rows[curve.top], curve.role
    base, ahead = study_of(results), row["share"] > curve.even
    setup, player = base.setup, base.players[0]
    nodes = getattr(player, "nodes", 0)
    firsts = starters_in(results) if role.first is None else [role.first]
    trials = [(nodes // m, first) for first in firsts for m in _MULTIPLES if nodes >= m]
    seats = np.array([role.seat_when(first, setup.seats) for _, first in trials])

    def study(number: int) -> Study:
        (fewer, first), own = trials[number], seats[number]
        hurried = _with_nodes(setup, player, fewer)
        table = [hurried if (seat == own) == ahead else player for seat in range(setup.seats)]
        asked = None if base.first is None else first
        return Study(setup, tuple(table), child_seed(base.seed, number + 1), asked)

    job, held = _InTurn(tuple(map(study, range(len(trials))))), list[NDArray[Any]]()
    total = max(len(trials), games // _SHARE_OF_GAMES // len(trials) * len(trials))
    run_job(job, job.studies[0].batch.parallel, total, run, held, job.studies[0].as_frame)
    run.insist_on_finishing()
    rows = np.concatenate(held).reshape(-1, len(trials))
    # Where the game decides who starts, only the games that began as supposed count.
    counts = (rows["winner"] >= 0) & (rows["first"].clip(0) == [first for _, first in trials])
    won = counts & (rows["winner"] ^ (rows["taken"] if setup.has_pie else 0) == seats)
    multiples = [1.0, *(nodes / fewer for fewer, _ in trials)]
    hits, played = np.r_[row["wins"], won.sum(axis=0)], np.r_[row["games"], counts.sum(axis=0)]
    variety = variety_of(results)
    worse = (played - hits, 1 - curve.even) if ahead else (hits, curve.even)
    fit = level_at(multiples, worse[0] * variety, played * variety, worse[1])
    times, low, high = (value if value <= max(multiples) else None for value in fit)
    return Worth(times, low, high, max(multiples), int(counts.sum()), player.name)


def _with_nodes(setup: ResolvedSetup, player: Player, nodes: int) -> Player:
    request = request_of(player)
    return setup.roster.player(replace(request, options={**request.options, "nodes": nodes}))


def level_at(
    multiples: ArrayLike, hits: ArrayLike, games: ArrayLike, even: float
) -> tuple[float, float, float]:
    """Give the multiple at which a rising share reaches `even`, and its interval.

    The log odds are fitted as a line in the log of the multiple. The interval is that of the
    profile likelihood, which stays sound where the line hardly rises.
    """
    beyond = np.log2(multiples) - _DOUBLINGS[:, None, None]
    odds = special.logit(even) + _SLOPES[:, None] * beyond
    fits = special.log_expit(odds) @ np.asarray(hits, float)
    fits += special.log_expit(-odds) @ np.subtract(games, hits, dtype=float)
    profile = fits.max(axis=1)
    kept = _DOUBLINGS[2 * (profile.max() - profile) <= special.chdtri(1, ALPHA)]
    best, low, high = 2 ** np.minimum([_DOUBLINGS[profile.argmax()], kept[0], kept[-1]], 64)
    return float(best), float(low), float(high)


def worth_finding(worth: Worth, role: Role, found: Advantage) -> str:
    seats, subject = len(found.by_home), who(role, found)
    others = "the other seat" if seats == 2 else "the other seats"
    ahead = role.row(found)["share"] > 1 / seats
    worse, better = (others, subject) if ahead else (subject, others)
    most = f"more than {worth.most:.0f}"
    times = most if worth.times is None else f"about {_amount(worth.times)}"
    span = "no less was enough"
    if worth.low is not None:
        high = "or more" if worth.high is None else f"to {_amount(worth.high)}"
        span = f"likely {_amount(worth.low)} {high}"
    return (
        f"To draw level{when(role)}, {worse} must think {times} times as long as {better} "
        f"({span}; {counted(worth.games, 'game')} between {worth.players} players, with the "
        "better side's thinking cut short)."
    )


def _amount(times: float) -> str:
    return f"{round(times, 1 if times < 3 else 0):g}"
