"""A board's report: the analyses run, and written to a folder."""

import threading
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, TypeVar

import pandas as pd

from nukes_lab._analysis.advantage import insist_on_rivals
from nukes_lab._analysis.balance import Balance, measure_balance
from nukes_lab._analysis.ladder import side_by_side
from nukes_lab._analysis.levels import planned_levels
from nukes_lab._analysis.verdicts import MARGIN, checked_margin
from nukes_lab._core.effort import Tier, effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import checked_seed
from nukes_lab._core.files import PathLike, as_path, file_name
from nukes_lab._core.progress import Progress
from nukes_lab._core.resolved import hooks_for
from nukes_lab._core.running import RunOptions
from nukes_lab._core.setup import Setup
from nukes_lab._core.tables import frame_text
from nukes_lab._core.wording import one_line
from nukes_lab._report.changes import Changes
from nukes_lab._report.commands import Commands
from nukes_lab._report.comparison import checked_hooks, compared
from nukes_lab._report.folder import PAGE, Filing
from nukes_lab._report.hooks import ReportHooks, Run
from nukes_lab._report.inquiry import Inquiry
from nukes_lab._report.page import PARTIAL, page

# Each file's table of the advantage, with every level.
_TABLES = {
    "advantage.csv": "table",
    "advantage-by-start.csv": "by_start",
    "advantage-by-net.csv": "by_net",
    "endings.csv": "endings",
    "lengths.csv": "lengths",
}
_LADDER = "ladder.csv"
_REPLAYED_AFTER_A_STOP = 24

T = TypeVar("T")


@dataclass(frozen=True, repr=False, eq=False)
class Report:
    """The analyses behind a report, and `path`, its page. `ladder` has every level's figures.

    `reachability` and `exposure` are None in a game without them.
    """

    path: Path
    balance: Balance
    reachability: Any
    exposure: Any
    ladder: pd.DataFrame
    _advice: str = field(default="", kw_only=True)

    @property
    def verdict(self) -> str:
        return self.balance.verdict

    def __repr__(self) -> str:
        last = PARTIAL if self.balance.interrupted else self._advice
        lines = [str(self.balance), last, f"Report: {one_line(str(self.path))}"]
        return "\n".join(filter(None, lines))


def _replaying(work: Callable[[int], T], games: int, run: RunOptions) -> T:
    """After a stop, do it on a few games, so that the page comes soon and keeps its verdict."""
    if not run.interrupted:
        with run.interruptible():
            return work(games)
    return work(min(games, _REPLAYED_AFTER_A_STOP))


def report(
    layout: Any,
    out: PathLike | None = None,
    *,
    effort: str = "normal",
    rules: Any = None,
    seed: int = 0,
    margin: float = MARGIN,
    until_known: bool = False,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Any:
    """Write report.html, with its tables as CSV, to `out` or to reports/<the set-up's name>.

    It replaces only a report on the same board and rules that is no deeper. If anything else would
    be lost, `out` is refused before the work, and the usual folder gets a number. A stopped run
    leaves a finished report alone, and goes into the folder `stopped` inside it.

    One set-up gives a `Report`. A list of set-ups, names or paths gives a `Comparison`: one
    sortable page, by default in reports/comparison, that says which differences are real.
    """
    # A mistake must not leave a folder behind.
    chosen, margin, seed = effort_named(effort), checked_margin(margin), checked_seed(seed)
    if isinstance(layout, Iterable) and not isinstance(layout, str | bytes | Mapping | Setup):
        every = checked_hooks(list(layout), rules, edition, chosen)
        with RunOptions(workers, progress, stop) as run:
            return compared(every, out, chosen, seed, margin, bool(until_known), run)
    hooks = hooks_for(resolve(layout, rules, edition), "report", ReportHooks)
    setup = hooks.setup
    planned_levels(setup, None, seed, chosen)
    insist_on_rivals(setup.seats)
    names = [_LADDER, *_TABLES, *hooks.tables]
    filing = Filing(Run(hooks.subject, chosen.name, bool(until_known)), hooks, names)
    wanted = Path("reports", file_name(hooks.folder_name)) if out is None else as_path(out)
    with (
        RunOptions(workers, progress, stop) as run,
        filing.claimed(wanted, or_next=out is None) as folder,
    ):
        found = measure_balance(setup, chosen, run, seed, margin, until_known)
        replayed = max(1, int(chosen.replayed / setup.cost(setup.usual_player(Tier.JUDGING))))
        extras = _replaying(lambda n: hooks.extras(found, n, run), replayed, run)
        ladder = _replaying(lambda n: side_by_side(found, extras.shares, n, run), replayed, run)
        inquiry = Inquiry(hooks, found, chosen, run)
        inquiry.carry_out()
        found, tables = replace(found, interrupted=run.interrupted), {_LADDER: ladder}
        for name, table in _TABLES.items():
            tables[name] = pd.concat(getattr(one, table) for one in found.advantages.values())
        texts = {name: frame_text(table) for name, table in {**tables, **extras.tables}.items()}
        texts |= {**extras.files, **hooks.copies}
        inquiry.found = found

        def texts_for(place: Path) -> dict[str, str]:
            changes = Changes(inquiry, Commands(place, margin))
            files = texts | {n: t for card in changes.cards for n, t in card.recipe.files.items()}
            return files | {PAGE: page(inquiry, changes, ladder, extras, list(files))}

        path = filing.write(folder, texts_for, finished=not run.interrupted)
    reach, exposed = extras.context.get("reachability"), extras.context.get("exposure")
    changes = Changes(inquiry, Commands(path.parent, margin))
    advice = ["What to try: " + " ".join(changes.gist), *filter(None, [changes.next_command])]
    return Report(path, found, reach, exposed, ladder, _advice="\n  ".join(advice))
