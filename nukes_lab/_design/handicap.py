"""The handicap that brings a game closest to even at its worst level of play."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import Advantage, insist_on_rivals
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNFAIR, checked_margin
from nukes_lab._core.effort import effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import checked_seed
from nukes_lab._core.files import PathLike
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress, tallied
from nukes_lab._core.running import RunOptions
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import opening
from nukes_lab._design.confirming import (
    SPARE,
    Confirmation,
    Confirming,
    checked_study,
    passed_over_finding,
)
from nukes_lab._design.evolution import Evolution
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.plans import Plan
from nukes_lab._design.racing import Track, search_folder


@dataclass(frozen=True, repr=False, eq=False)
class Handicap:
    """`setup` and `layout` carry the best `rules` found, for games that seat 0 starts.

    `curve` measures them at every level, on games that had no part in the search. `confirmed` has
    the figures of the worst level, and `before` those of the board as it was, at its worst.
    """

    layout: Any
    rules: Any
    before: Advantage
    confirmed: Advantage
    setup: Setup = field(default=Setup(), kw_only=True)
    _curves: tuple[Confirmation, Confirmation] = field(kw_only=True)
    _name: str = field(kw_only=True)
    _instructions: tuple[str, ...] = field(default=(), kw_only=True)
    _remarks: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def fair(self) -> bool:
        return self._curves[1].verdict == FAIR

    @property
    def curve(self) -> pd.DataFrame:
        """A row a level, as in a verdict's."""
        return self._curves[1].table

    @property
    def table(self) -> pd.DataFrame:
        found = {"as it was": self.before, "with the handicap": self.confirmed}
        return pd.concat([f.by_home.assign(when=w) for w, f in found.items()], ignore_index=True)

    @property
    def headline(self) -> str:
        setup = resolve(self.setup)
        best = self._name
        closest = f"The closest is {best}."
        fair = f"With seat 0 starting, {best}" if setup.has_starter else opening(best)
        return {
            FAIR: f"{fair} is fair.",
            UNFAIR: f"No handicap that was tried makes this {setup.noun} fair. {closest}",
        }.get(self._curves[1].verdict, f"No handicap is yet known to be fair. {closest}")

    def __repr__(self) -> str:
        before, after = self._curves
        lines = [self.confirmed.notice, self.headline, *self._instructions]
        lines += [after.headline, *after.findings]
        lines += ["As it was:", *before.findings, after.basis, *self._remarks, *after.cautions]
        return "\n".join(filter(None, lines))


def confirmations_of(found: Handicap) -> tuple[Confirmation, Confirmation]:
    """Give the curves without the handicap and with it."""
    return found._curves


def find_handicap(
    layout: Any,
    *,
    effort: str = "normal",
    rules: Any = None,
    seed: int = 0,
    margin: float = MARGIN,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
    one_box: bool = True,
    levels: PolicyLike | Iterable[PolicyLike] | None = None,
    study: bool | None = None,
    budget: float = 1.0,
) -> Handicap:
    """Search for a small change that evens a game which seat 0 starts, at every level of play.

    In Nukes it adds and takes away hostages (in Siege, reserves), weapons and tokens at home,
    within `one_box` unless that is False. In your own game it tries the declared options. `levels`
    are players to take the place of the effort's, and `budget` multiplies its work. With `study`,
    as at deep effort, players who have trained on a finalist may rule it out. Stopping it raises
    KeyboardInterrupt, since an unconfirmed pick would flatter itself. With a folder `out`, the same
    call then goes on from where it was.
    """
    chosen, margin, seed = effort_named(effort), checked_margin(margin), checked_seed(seed)
    hooks = design_hooks(resolve(layout, rules, edition))
    given, (racing, confirming_games) = hooks.setup, chosen.handicap_games
    insist_on_rivals(given.seats)
    plan, space = Plan.checked(hooks, chosen, levels, budget), hooks.handicap_space(one_box)
    search = Evolution(space, plan, racing, 1 + SPARE, seed)
    confirming = Confirming(space, plan, confirming_games, seed, margin, checked_study(study, plan))
    with (
        RunOptions(workers, progress, stop) as run,
        search_folder(out, given, {"aim": "handicap", "effort": effort, "seed": seed}) as folder,
        tallied(progress, search.work + confirming.work(1), "Finding a handicap") as played,
    ):
        track = Track(run, played, folder)
        [after], passed_over = confirming.best(track, search.finalists(track), 1, run)
        before = confirming.before(track, given)
    found = hooks.offered(after.setup, after.note)
    return Handicap(
        found.layout,
        after.worst.rules,
        before.worst,
        after.worst,
        setup=found.given,
        _curves=(before, after),
        _name=hooks.handicap_name(found),
        _instructions=tuple(hooks.instructions(after.setup)),
        _remarks=(passed_over_finding(passed_over), *hooks.shortages(found)),
    )
