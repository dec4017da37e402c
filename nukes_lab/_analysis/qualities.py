"""Fair is not yet good: what else makes games on a board worth playing."""

import threading
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._analysis.intervals import ALPHA, mean, percent, shares
from nukes_lab._core.progress import Progress
from nukes_lab._games.nukes.analyses.surveys import BY_THE_CLOCK, regions_entered
from nukes_lab._games.nukes.players.players import PolicyLike
from nukes_lab._games.nukes.players.strong import commentator
from nukes_lab._simulation.results import Results, checked_results, lines_of
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import played
from nukes_lab._simulation.study import Study, checked_games
from nukes_lab._simulation.workers import Crew

MEANINGS = {
    "decisiveness": "share of games won outright, before the hostages ran out",
    "length": "turns of all seats in a game",
    "variety of endings": "chance that two games end in different ways",
    "lead changes": "times in a game that another seat became the clear favourite",
    "comebacks": "share of games whose winner once had under half an even chance",
    "board used": "share of the regions in which a move ended, in one game",
    "skill pays": "share of games won against the next weaker player, from every seat",
}
AMOUNTS = ("length", "lead changes")
_WEAKER = {"expert": "learned", "learned": "greedy", "search": "greedy", "random": None}
# A seat is the clear favourite when it is this far ahead of the next.
_CLEAR_LEAD = 0.2


def qualities(
    results: Results,
    *,
    replayed: int = 2_000,
    skill_games: int = 180,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> pd.DataFrame:
    """A row for each measure, with its interval. A shipped net says who leads.

    `skill_games` are played anew against a weaker player, and 0 leaves that measure out.
    """
    tally, players = checked_results(results)._tally, results.players
    variety = results.distinct_games / len(results)
    outright = tally["games"][(tally["winner"] >= 0) & (tally["ending"] != BY_THE_CLOCK)]
    skill_games = checked_games(skill_games, "The games for skill", 0)
    sample = results._head(checked_games(replayed, "The number of games to replay"))
    changes, comebacks, used = _replayed(results, sample)

    def share(hits: int, among: int, who: str = players) -> dict[str, object]:
        columns = shares(hits, among, who, variety=variety)
        return {"value" if k == "share" else k: np.asarray(v).item() for k, v in columns.items()}

    def average(values: Any, counts: Any = None, step: float = 1.0) -> dict[str, object]:
        counts = np.ones(len(values)) if counts is None else counts
        found = mean(values, counts, players, variety, step)
        return vars(found) | {"low": max(found.low, 0.0)}

    rows = {
        "decisiveness": share(outright.sum(), len(results)),
        "length": average(tally["turns"], tally["games"]),
        "variety of endings": _variety(results, variety),
        "lead changes": average(changes),
        "comebacks": share(sum(comebacks), len(sample)),
        "board used": average(used, step=1 / len(results.layout.tiles)),
    }
    weaker = _WEAKER.get(results.policies[0].name, "random")
    if skill_games and weaker and len(set(results.policies)) == 1:
        won, among = _skill(results, weaker, skill_games, Crew(workers, stop=stop), progress)
        rows["skill pays"] = share(won, among, f"{results.policies[0].name} vs {weaker}")
    return pd.DataFrame([{"measure": m, **row, "meaning": MEANINGS[m]} for m, row in rows.items()])


def was_stopped(table: pd.DataFrame, skill_games: int) -> bool:
    """Whether `qualities` was stopped before it had played so many games for skill."""
    return bool((table["games"][table["measure"] == "skill pays"] < skill_games).any())


def _replayed(results: Results, sample: pd.DataFrame) -> tuple[list[int], list[bool], list[float]]:
    judge, changes, comebacks, used = commentator(results.layout.edition), [], [], []
    winners = sample["winner"].fillna(-1).tolist()
    for winner, (opening, line) in zip(winners, lines_of(results, sample), strict=True):
        chances = judge(opening, line)
        changes.append(lead_changes(chances))
        comebacks.append(winner >= 0 and chances[:, winner].min() < 0.5 / opening.seats)
        used.append(regions_entered(line) / len(results.layout.tiles))
    return changes, comebacks, used


def lead_changes(chances: NDArray[np.float64]) -> int:
    ranked = np.sort(chances, axis=1)
    leaders = chances.argmax(axis=1)[ranked[:, -1] - ranked[:, -2] > _CLEAR_LEAD]
    return int(np.count_nonzero(np.diff(leaders)))


def _variety(results: Results, variety: float) -> dict[str, object]:
    """One less Simpson's index, with the middle of its posterior under Jeffreys's prior."""
    counts = results._counts("ending").to_numpy()
    draws = np.random.default_rng(results.seed).dirichlet(counts * variety + 0.5, 4_000)
    low, high = np.quantile(1 - (draws**2).sum(axis=1), [ALPHA / 2, 1 - ALPHA / 2])
    value = 1 - ((counts / counts.sum()) ** 2).sum()
    ends = {"low": min(low, value), "high": max(high, value)}
    return {"value": value, **ends, "games": len(results), "players": results.players}


def _skill(
    results: Results, weaker: PolicyLike, games: int, crew: Crew, progress: Progress
) -> tuple[int, int]:
    seats, won, among = results.layout.seats, 0, 0
    for seat in range(seats):
        table = [results.policies[0] if s == seat else weaker for s in range(seats)]
        study = Study.checked(
            results.layout, results.rules, table, child_seed(results.seed, seat), results.first
        )
        run = played(study, -(-games // seats), crew, progress, None)
        won, among = won + int((run.games["winner"] == seat).sum()), among + len(run)
        if run.interrupted:
            break
    return won, among


def quality_text(row: Any) -> str:
    if not row["games"]:
        return "no games"
    if row["measure"] in AMOUNTS:
        return f"{row['value']:.1f} ({row['low']:.1f} to {row['high']:.1f})"
    return percent({**row, "share": row["value"], "high": min(row["high"], 1)})
