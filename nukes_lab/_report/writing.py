"""A board's report: the analyses run, and written to a folder."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import MARGIN
from nukes_lab._analysis.balance import Balance, balance
from nukes_lab._analysis.exposure import Exposure, exposure
from nukes_lab._analysis.reachability import Reachability, reachability
from nukes_lab._board.layout import Layout
from nukes_lab._board.validation import checked_layout
from nukes_lab._files import PathLike, check_writable, file_name, write_whole
from nukes_lab._formats.layouts import layout_text
from nukes_lab._formats.tables import csv_text
from nukes_lab._games.standard.rules import Rules
from nukes_lab._progress import Progress
from nukes_lab._report.page import page
from nukes_lab._wording import one_line

_REPLAYED = {"quick": 1_200, "normal": 6_000, "deep": 30_000}


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """The analyses behind a report, and `path`, its page."""

    path: Path
    balance: Balance
    reachability: Reachability
    exposure: Exposure

    @property
    def verdict(self) -> str:
        return self.balance.verdict

    def __repr__(self) -> str:
        return f"{self.balance}\nReport: {one_line(str(self.path))}"


def report(
    layout: Layout,
    out: PathLike | None = None,
    *,
    effort: str = "normal",
    rules: Rules | Mapping[str, Any] | None = None,
    seed: int = 0,
    margin: float = MARGIN,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Report:
    """Write report.html, with its tables as CSV, to `out` or to reports/<the layout's name>."""
    name = file_name(checked_layout(layout).name)
    folder = Path("reports", name) if out is None else Path(out).expanduser()
    check_writable(folder)
    found = balance(
        layout,
        effort=effort,
        rules=rules,
        seed=seed,
        margin=margin,
        workers=workers,
        progress=progress,
        stop=stop,
    )
    games, replayed = found.results[found.leading], _REPLAYED[found.effort]
    reach = reachability(games, replayed=replayed, progress=progress)
    exposed = exposure(games, replayed=replayed, progress=progress)
    tables = _tables(found, reach, exposed)
    html = page(found, reach, exposed, list(tables))
    for table_name, table in tables.items():
        cells = table.astype(object).where(table.notna(), None)
        write_whole(folder / table_name, csv_text(list(table), cells.itertuples(index=False)))
    write_whole(folder / "layout.json", layout_text(layout))
    return Report(write_whole(folder / "report.html", html), found, reach, exposed)


def _tables(found: Balance, reach: Reachability, exposed: Exposure) -> dict[str, pd.DataFrame]:
    def of_all_players(table: str) -> pd.DataFrame:
        return pd.concat([getattr(one, table) for one in found.advantages.values()])

    tables = {
        "advantage": found.table,
        "advantage-by-start": of_all_players("by_start"),
        "endings": of_all_players("endings"),
        "lengths": of_all_players("lengths"),
        "reachability": reach.table,
        "reachability-regions": reach.regions,
        "reachability-in-play": reach.in_play,
        "exposure": exposed.table,
        "exposure-regions": exposed.regions,
        "exposure-in-play": exposed.in_play,
        "exposure-by-turn": exposed.by_turn,
        "exposure-sources": exposed.sources,
    }
    return {f"{name}.csv": table for name, table in tables.items()}
