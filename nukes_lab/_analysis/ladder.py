"""Every figure for weak, middling and strong play, side by side."""

import threading
from collections.abc import Mapping

import pandas as pd

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.qualities import qualities, was_stopped
from nukes_lab._core.progress import Progress
from nukes_lab._games.nukes.analyses.exposure import Exposure
from nukes_lab._games.nukes.analyses.marches import ANY

_COLUMNS = ["measure", "value", "low", "high", "games", "players", "meaning"]


def side_by_side(
    found: Balance,
    exposures: Mapping[str, Exposure],
    replayed: int,
    workers: int | None,
    progress: Progress,
    stop: threading.Event | None,
) -> tuple[pd.DataFrame, bool]:
    """A row for each rung and measure, and whether the run has been stopped by now."""
    tables, stopped = [], found.interrupted
    for rung, results in found.results.items():
        one, threats = found.advantages[rung], exposures[rung].in_play
        assert threats is not None
        threats = threats[threats["way"] == ANY]
        skill_games = 0 if stopped else len(results) // 6
        parts = [
            one.table.assign(measure="wins: " + one.table["who"]),
            one.endings.assign(measure="ending: " + one.endings["ending"]),
            threats.assign(measure=[f"home {seat} under threat" for seat in threats["seat"]]),
        ]
        parts = [part.rename(columns={"share": "value"}).assign(meaning="") for part in parts]
        parts.append(
            qualities(
                results,
                replayed=replayed,
                skill_games=skill_games,
                workers=workers,
                progress=progress,
                stop=stop,
            )
        )
        stopped |= was_stopped(parts[-1], skill_games)
        tables += [part[_COLUMNS].assign(rung=rung) for part in parts]
    return pd.concat(tables, ignore_index=True)[["rung", *_COLUMNS]], stopped
