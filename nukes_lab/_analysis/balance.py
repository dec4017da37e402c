"""One verdict on a board, checked against several ways of playing."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import (
    FAIR,
    MARGIN,
    UNFAIR,
    UNKNOWN,
    Advantage,
    advantage,
    checked_margin,
)
from nukes_lab._board.layout import Layout
from nukes_lab._errors import one_of
from nukes_lab._games.standard.rules import Rules
from nukes_lab._policies.players import policies
from nukes_lab._progress import Progress, watched
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.simulate import simulate
from nukes_lab._wording import listed

LEADING = "greedy"
# Games for the leading player, and for each of the others. Two and three seats divide them.
EFFORTS = {"quick": (4_200, 600), "normal": (24_000, 6_000), "deep": (240_000, 60_000)}
CAVEAT = (
    "This holds for scripted play only. Scripts look one action ahead and miss plans that "
    "people find, so a stronger player may reverse it."
)


@dataclass(frozen=True, repr=False, eq=False)
class Balance:
    """`advantages` and `results` go by player, each against itself with the starter rotated."""

    advantages: Mapping[str, Advantage]
    results: Mapping[str, Results]
    leading: str
    effort: str
    interrupted: bool

    @property
    def verdict(self) -> str:
        """The leading player's, except that one way to exploit a board puts "fair" in doubt."""
        own = self.advantages[self.leading].verdict
        return UNKNOWN if own == FAIR and (self._saying(UNFAIR) or self.interrupted) else own

    @property
    def headline(self) -> str:
        return f"{self.verdict.capitalize()}, for scripted play."

    @property
    def findings(self) -> list[str]:
        leading = self.advantages[self.leading]
        lines = [*leading.findings, leading.basis, *leading.cautions]
        views = [
            f"{view} for {listed(self._saying(view))}"
            for view in (FAIR, UNFAIR)
            if self._saying(view)
        ]
        if len(views) > 1:
            lines.append(f"The players disagree: it is {', but '.join(views)}.")
        even, margin = 1 / leading.layout.seats, leading.margin
        for table, what in (("by_order", "Moving first"), ("by_home", "The home of seat 0")):
            rows = {name: getattr(one, table).iloc[0] for name, one in self.advantages.items()}
            helped = [name for name, row in rows.items() if row["low"] > even + margin]
            harmed = [name for name, row in rows.items() if row["high"] < even - margin]
            if helped and harmed:
                lines.append(f"{what} helps {listed(helped)}, but harms {listed(harmed)}.")
        stopped = ["It was stopped early, before every player had had its games."]
        return [*lines, *stopped * self.interrupted, CAVEAT]

    @property
    def notice(self) -> str | None:
        return self.advantages[self.leading].notice

    @property
    def table(self) -> pd.DataFrame:
        """Every player's shares by order of play and by home."""
        return pd.concat([found.table for found in self.advantages.values()], ignore_index=True)

    def _saying(self, verdict: str) -> list[str]:
        return [name for name, found in self.advantages.items() if found.verdict == verdict]

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.notice, self.headline, *self.findings]))


def balance(
    layout: Layout,
    *,
    effort: str = "normal",
    rules: Rules | Mapping[str, Any] | None = None,
    seed: int = 0,
    margin: float = MARGIN,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Balance:
    """Is this board fair? `effort` is "quick", "normal" or "deep".

    An interrupt, or setting `stop`, gives the verdict on the games played so far.
    """
    effort, margin = one_of("effort", effort, EFFORTS), checked_margin(margin)
    most, fewer = EFFORTS[effort]
    plan = {LEADING: most} | {name: fewer for name in policies() if name != LEADING}
    played: dict[str, Results] = {}
    with watched(progress, sum(plan.values()), "games") as report:
        for name, games in plan.items():
            results = simulate(
                layout,
                name,
                games,
                seed,
                workers,
                rules=rules,
                first="rotate",
                progress=lambda done, _: report(done + sum(map(len, played.values()))),
                stop=stop,
            )
            if len(results):
                played[name] = results
            if results.interrupted:
                break
    if not played:
        raise KeyboardInterrupt
    found = {name: advantage(results, margin=margin) for name, results in played.items()}
    return Balance(found, played, LEADING, effort, results.interrupted)
