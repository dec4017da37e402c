"""Every figure for weak, middling and strong play, side by side."""

import threading
from collections.abc import Mapping

import pandas as pd

from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.qualities import qualities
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
) -> pd.DataFrame:
    """A row for each rung and measure."""
    tables = []
    for rung, results in found.results.items():
        one, threats = found.advantages[rung], exposures[rung].in_play
        assert threats is not None
        threats = threats[threats["way"] == ANY]
        skill_games = 0 if found.interrupted else len(results) // 6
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
        tables += [part[_COLUMNS].assign(rung=rung) for part in parts]
    return pd.concat(tables, ignore_index=True)[["rung", *_COLUMNS]]
