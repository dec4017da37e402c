"""Fair is not yet good: what else makes games on a board worth playing."""

import threading
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._analysis.counting import wins_by_player
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.intervals import ALPHA, mean, percent, shares
from nukes_lab._core.policy import Player
from nukes_lab._core.progress import Progress
from nukes_lab._core.running import RunOptions
from nukes_lab._simulation.results import (
    Results,
    checked_results,
    counts_by,
    first_games,
    lines_of,
    study_of,
    tally_of,
    variety_of,
)
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_each
from nukes_lab._simulation.study import Study, checked_games

QUALITY_COLUMNS = ["measure", "value", "low", "high", "games", "players", "meaning"]
MEANINGS = {
    "length": "turns of all seats in a game",
    "variety of endings": "chance that two games end in different ways",
    "lead changes": "times in a game that another seat became the clear favourite",
    "comebacks": "share of games whose winner once had under half an even chance",
    "skill pays": "share of games won against the next weaker player, from every seat",
}
AMOUNTS = ("length", "lead changes")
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
    """Give a row for each measure, with its interval. Where a game has nets, one says who leads.

    `skill_games` are played anew against a weaker player, and 0 leaves that measure out.
    """
    results, replayed = (
        checked_results(results),
        checked_games(replayed, "The number of games to replay"),
    )
    skill_games = checked_games(skill_games, "The games for skill", 0)
    with RunOptions(workers, progress, stop) as run:
        return measure_qualities(results, replayed, skill_games, run)


def measure_qualities(
    results: Results, replayed: int, skill_games: int, run: RunOptions
) -> pd.DataFrame:
    study, tally, players = study_of(results), tally_of(results), results.players
    hooks, variety = analysis_hooks(study.setup), variety_of(results)
    outright = tally["games"][(tally["winner"] >= 0) & (tally["ending"] != hooks.clock)]

    def share(hits: int, among: int, who: str = players) -> dict[str, object]:
        columns = shares(hits, among, who, variety=variety)
        return {"value" if k == "share" else k: np.asarray(v).item() for k, v in columns.items()}

    def average(values: Any, counts: Any = None, step: float = 1.0) -> dict[str, object]:
        counts = np.ones(len(values)) if counts is None else counts
        return vars(mean(values, counts, players, variety, step))

    meanings = MEANINGS | {"decisiveness": f"share of games {hooks.outright}"}
    rows = {
        "decisiveness": share(outright.sum(), len(results)),
        "length": average(tally["turns"], tally["games"]),
        "variety of endings": _variety(results, variety),
    }
    if hooks.looks_into_games:
        sample = first_games(results, replayed)
        games = list(lines_of(results, sample))
        # A game from a position in mid-turn may end before any turn begins.
        if (chances := hooks.win_chances(games)) and all(map(len, chances)):
            if study.setup.has_pie:
                # A seat's chances are a player's only once the second player has chosen.
                chances = [by_turn[min(1, len(by_turn) - 1) :] for by_turn in chances]
            rows["lead changes"] = average(list(map(lead_changes, chances)))
            pairs = zip(chances, sample["winner"].fillna(-1).tolist(), strict=True)
            behind = sum(
                w >= 0 and by_turn[:, w].min() < 0.5 / study.setup.seats for by_turn, w in pairs
            )
            rows["comebacks"] = share(behind, len(sample))
        for name, measure in hooks.measures(games).items():
            rows[name], meanings[name] = average(measure.values, step=measure.step), measure.meaning
    if skill_games and len(set(study.players)) == 1 and (weaker := hooks.weaker(study.players[0])):
        won, among = _skill(study, weaker, skill_games, run)
        rows["skill pays"] = share(won, among, f"{study.players[0].name} vs {weaker.name}")
    return pd.DataFrame([{"measure": m, **row, "meaning": meanings[m]} for m, row in rows.items()])


def as_qualities(table: pd.DataFrame) -> pd.DataFrame:
    """Put shares that have a `measure` into the columns of the qualities."""
    return table.rename(columns={"share": "value"}).assign(meaning="")[QUALITY_COLUMNS]


def lead_changes(chances: NDArray[np.float64]) -> int:
    ranked = np.sort(chances, axis=1)
    leaders = chances.argmax(axis=1)[ranked[:, -1] - ranked[:, -2] > _CLEAR_LEAD]
    return int(np.count_nonzero(np.diff(leaders)))


def _variety(results: Results, variety: float) -> dict[str, object]:
    """One less Simpson's index, with the middle of its posterior under Jeffreys's prior."""
    counts = counts_by(results, "ending").to_numpy()
    draws = np.random.default_rng(results.seed).dirichlet(counts * variety + 0.5, 4_000)
    low, high = np.quantile(1 - (draws**2).sum(axis=1), [ALPHA / 2, 1 - ALPHA / 2])
    value = 1 - ((counts / counts.sum()) ** 2).sum()
    ends = {"low": min(low, value), "high": max(high, value)}
    return {"value": value, **ends, "games": len(results), "players": results.players}


def _skill(study: Study, weaker: Player, games: int, run: RunOptions) -> tuple[int, int]:
    seats, won, among = range(study.setup.seats), 0, 0
    each = -(-games // len(seats))

    def fixture(seat: int) -> tuple[Study, int]:
        table = tuple(study.players[0] if s == seat else weaker for s in seats)
        return replace(study, players=table, seed=child_seed(study.seed, seat)), each

    for seat, results in enumerate(run_each(map(fixture, seats), each * len(seats), run)):
        won, among = won + int(wins_by_player(results)[seat]), among + len(results)
    return won, among


def quality_text(row: Any) -> str:
    if not row["games"]:
        return "no games"
    if row["measure"] in AMOUNTS:
        return f"{row['value']:.1f} ({row['low']:.1f} to {row['high']:.1f})"
    return percent({**row, "share": row["value"], "high": min(row["high"], 1)})
