"""A board's report: the analyses run, and written to a folder."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from nukes_lab._analysis.advantage import MARGIN, checked_margin
from nukes_lab._analysis.balance import LADDERS, Balance, balance
from nukes_lab._analysis.ladder import side_by_side
from nukes_lab._core.errors import checked_seed, one_of
from nukes_lab._core.files import PathLike, as_path, file_name
from nukes_lab._core.progress import Progress
from nukes_lab._core.tables import frame_text
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.analyses.exposure import Exposure, exposure
from nukes_lab._games.nukes.analyses.reachability import Reachability, reachability
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.provenance import derived
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.setting import with_rules
from nukes_lab._games.nukes.formats.layouts import layout_text
from nukes_lab._report.folder import LAYOUT, PAGE, Filing, Run, subject_of
from nukes_lab._report.page import PARTIAL, page
from nukes_lab._simulation.workers import checked_workers

_REPLAYED = {"quick": 450, "normal": 3_600, "deep": 18_000}
# Each file's analysis and table. Those of play have every rung, and the rest are alike for all.
_TABLES = {
    "advantage.csv": ("advantage", "table"),
    "advantage-by-start.csv": ("advantage", "by_start"),
    "advantage-by-net.csv": ("advantage", "by_net"),
    "endings.csv": ("advantage", "endings"),
    "lengths.csv": ("advantage", "lengths"),
    "reachability.csv": ("reach", "table"),
    "reachability-regions.csv": ("reach", "regions"),
    "reachability-in-play.csv": ("reach in play", "in_play"),
    "exposure.csv": ("exposure", "table"),
    "exposure-regions.csv": ("exposure", "regions"),
    "exposure-in-play.csv": ("exposure in play", "in_play"),
    "exposure-by-turn.csv": ("exposure in play", "by_turn"),
    "exposure-sources.csv": ("exposure in play", "sources"),
}
_LADDER = "ladder.csv"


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
        partial = f"{PARTIAL}\n" * self.balance.interrupted
        return f"{self.balance}\n{partial}Report: {one_line(str(self.path))}"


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
    """Write report.html, with its tables as CSV, to `out` or to reports/<the layout's name>.

    It replaces only a report on the same board and rules that is no deeper. If anything else would
    be lost, `out` is refused before the work, and the usual folder gets a number. A stopped run
    leaves a finished report alone, and goes into the folder `stopped` inside it.
    """
    played = with_rules(layout, rules, edition)
    layout = layout if played == (own := with_rules(layout, None)) else derived(own, played)
    # A mistake must not leave a folder behind.
    effort, margin = one_of("effort", effort, LADDERS), checked_margin(margin)
    seed, workers = checked_seed(seed), checked_workers(workers)
    Game.new(layout)
    filing = Filing(Run(subject_of(layout), effort, bool(until_known)), layout, [_LADDER, *_TABLES])
    wanted = Path("reports", file_name(layout.name)) if out is None else as_path(out)
    with filing.claimed(wanted, or_next=out is None) as folder:
        found = balance(
            layout,
            effort=effort,
            seed=seed,
            margin=margin,
            until_known=until_known,
            workers=workers,
            progress=progress,
            stop=stop,
        )
        replayed = int(_REPLAYED[effort] / edition_named(layout.edition).cost(layout))
        exposures = {
            rung: exposure(results, replayed=replayed, progress=progress)
            for rung, results in found.results.items()
        }
        reaches = {
            rung: reachability(results, replayed=replayed, progress=progress)
            for rung, results in found.results.items()
        }
        reach, exposed = reaches[found.leading], exposures[found.leading]
        ladder, stopped = side_by_side(found, exposures, replayed, workers, progress, stop)
        found = replace(found, interrupted=stopped)
        tables = {_LADDER: ladder} | _tables(found, reaches, exposures)
        texts = {name: frame_text(table) for name, table in tables.items()}
        texts |= {LAYOUT: layout_text(layout), PAGE: page(found, ladder, reach, exposed, [*tables])}
        path = filing.write(folder, texts, finished=not stopped)
    return Report(path, found, reach, exposed, ladder)


def _tables(
    found: Balance, reaches: Mapping[str, Reachability], exposures: Mapping[str, Exposure]
) -> dict[str, pd.DataFrame]:
    analyses: dict[str, Iterable[object]] = {
        "advantage": found.advantages.values(),
        "reach": [reaches[found.leading]],
        "reach in play": reaches.values(),
        "exposure": [exposures[found.leading]],
        "exposure in play": exposures.values(),
    }
    return {
        name: pd.concat([getattr(one, table) for one in analyses[analysis]])
        for name, (analysis, table) in _TABLES.items()
    }
