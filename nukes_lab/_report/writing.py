"""A board's report: the analyses run, and written to a folder."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import pandas as pd

from nukes_lab._analysis.advantage import MARGIN
from nukes_lab._analysis.balance import Balance, balance
from nukes_lab._analysis.ladder import side_by_side
from nukes_lab._core.files import PathLike, check_writable, file_name, write_whole
from nukes_lab._core.progress import Progress
from nukes_lab._core.tables import frame_text
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.analyses.exposure import Exposure, exposure
from nukes_lab._games.nukes.analyses.reachability import Reachability, reachability
from nukes_lab._games.nukes.board.layout import Layout, checked_layout
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.setting import in_edition
from nukes_lab._games.nukes.formats.layouts import layout_text
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._report.page import page

_REPLAYED = {"quick": 450, "normal": 3_600, "deep": 18_000}


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """The analyses behind a report, and `path`, its page. `ladder` has every rung's figures."""

    path: Path
    balance: Balance
    reachability: Reachability
    exposure: Exposure
    ladder: pd.DataFrame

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
    rules: RulesLike = None,
    seed: int = 0,
    margin: float = MARGIN,
    until_known: bool = False,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Report:
    """Write report.html, with its tables as CSV, to `out` or to reports/<the layout's name>."""
    layout = in_edition(layout, edition, rules)
    name = file_name(checked_layout(layout).name)
    folder = Path("reports", name) if out is None else Path(out).expanduser()
    check_writable(folder)
    found = balance(
        layout,
        effort=effort,
        rules=rules,
        seed=seed,
        margin=margin,
        until_known=until_known,
        workers=workers,
        progress=progress,
        stop=stop,
    )
    replayed = int(_REPLAYED[found.effort] / players_of(layout.edition).cost(layout))
    exposures = {
        rung: exposure(results, replayed=replayed, progress=progress)
        for rung, results in found.results.items()
    }
    reaches = {
        rung: reachability(results, replayed=replayed, progress=progress)
        for rung, results in found.results.items()
    }
    reach, exposed = reaches[found.leading], exposures[found.leading]
    ladder = side_by_side(found, exposures, replayed, workers, progress, stop)
    tables = {"ladder.csv": ladder} | _tables(found, reaches, exposures)
    html = page(found, ladder, reach, exposed, list(tables))
    for table_name, table in tables.items():
        write_whole(folder / table_name, frame_text(table))
    write_whole(folder / "layout.json", layout_text(layout))
    return Report(write_whole(folder / "report.html", html), found, reach, exposed, ladder)


def _tables(
    found: Balance, reaches: Mapping[str, Reachability], exposures: Mapping[str, Exposure]
) -> dict[str, pd.DataFrame]:
    def of_all_rungs(analyses: Mapping[str, object], table: str) -> pd.DataFrame:
        return pd.concat([getattr(one, table) for one in analyses.values()])

    reach, exposed = reaches[found.leading], exposures[found.leading]
    tables = {
        "advantage": found.table,
        "advantage-by-start": of_all_rungs(found.advantages, "by_start"),
        "advantage-by-net": of_all_rungs(found.advantages, "by_net"),
        "endings": of_all_rungs(found.advantages, "endings"),
        "lengths": of_all_rungs(found.advantages, "lengths"),
        "reachability": reach.table,
        "reachability-regions": reach.regions,
        "reachability-in-play": of_all_rungs(reaches, "in_play"),
        "exposure": exposed.table,
        "exposure-regions": exposed.regions,
        "exposure-in-play": of_all_rungs(exposures, "in_play"),
        "exposure-by-turn": of_all_rungs(exposures, "by_turn"),
        "exposure-sources": of_all_rungs(exposures, "sources"),
    }
    return {f"{name}.csv": table for name, table in tables.items()}
