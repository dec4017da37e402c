"""The handicap that brings a game closest to even."""

import threading
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis.advantage import Advantage, advantage, insist_on_rivals
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNFAIR, checked_margin
from nukes_lab._core.effort import Tier, effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import checked_seed
from nukes_lab._core.files import PathLike
from nukes_lab._core.options import all_typed
from nukes_lab._core.progress import Progress, tallied
from nukes_lab._core.running import RunOptions
from nukes_lab._core.setup import Setup
from nukes_lab._design.hooks import design_hooks
from nukes_lab._design.racing import (
    Track,
    cost_of,
    gap,
    race_cost,
    search_folder,
    search_player,
    start_shares,
)
from nukes_lab._simulation.results import Results, study_of

_SCREENING, _LEADERS = 36, 3


@dataclass(frozen=True, repr=False, eq=False)
class Handicap:
    """`setup` and `layout` carry the best `rules` found, for games that seat 0 starts.

    `confirmed` measures them on fresh seeds, and `before` the board as it was.
    """

    layout: Any
    rules: Any
    before: Advantage
    confirmed: Advantage
    setup: Setup = field(default=Setup(), kw_only=True)

    @property
    def fair(self) -> bool:
        return self.confirmed.verdict == FAIR

    @property
    def table(self) -> pd.DataFrame:
        found = {"as it was": self.before, "with the handicap": self.confirmed}
        return pd.concat([f.by_home.assign(when=w) for w, f in found.items()], ignore_index=True)

    @property
    def headline(self) -> str:
        setup = resolve(self.setup)
        best = all_typed(setup.changed) or "the usual set-up"
        closest = f"The closest is {best}."
        return {
            FAIR: f"With seat 0 starting, {best} is fair.",
            UNFAIR: f"No handicap that was tried makes this {setup.noun} fair. {closest}",
        }.get(self.confirmed.verdict, f"No handicap is yet known to be fair. {closest}")

    def __repr__(self) -> str:
        after = [*self.confirmed.findings, self.confirmed.basis, *self.confirmed.cautions]
        before = ["As it was:", *self.before.findings, self.before.basis]
        return "\n".join(filter(None, [self.confirmed.notice, self.headline, *after, *before]))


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
) -> Handicap:
    """Search for the smallest change that evens a game in which seat 0 moves first.

    In Nukes it tries hostages by seat (in Siege, reserves), and then one seat's tokens or weapons.
    In your own game it tries the declared options.
    The quick level screens; above quick effort, the strongest picks
    and confirms. Stopping it raises KeyboardInterrupt, since an unconfirmed pick would flatter
    itself. With a folder `out`, the same call then goes on from where it was.
    """
    chosen, margin = effort_named(effort), checked_margin(margin)
    hooks = design_hooks(resolve(layout, rules, edition))
    start, (games, confirming) = hooks.setup, chosen.handicap_games
    insist_on_rivals(start.seats)
    screen, picker = (search_player(start, tier) for tier in (Tier.JUDGING, chosen.top))
    judge, candidates = start.usual_player(chosen.top), hooks.handicaps()

    def penalty(results: Results) -> float:
        return gap(results) + hooks.price(study_of(results).setup)

    finer = _LEADERS * (1 + len(hooks.adjusted(start, np.arange(start.seats, dtype=float))))
    total = race_cost(len(candidates), 2 * _SCREENING, _LEADERS)
    total += race_cost(finer, _SCREENING, hooks.finalists)
    total += cost_of(start, judge) * (race_cost(hooks.finalists, games, 1) + confirming * 4 // 3)
    work = {"aim": "handicap", "effort": effort, "seed": checked_seed(seed)}
    with (
        RunOptions(workers, progress, stop) as run,
        search_folder(out, start, work) as folder,
        tallied(progress, total, "Finding a handicap") as played,
    ):
        track, trials = Track(start, seed, run, played, folder), []
        for leader in track.race(candidates, screen, 0, 2 * _SCREENING, _LEADERS, penalty):
            shares = start_shares(track.results(leader, screen, 0, 2 * _SCREENING))[0]
            trials += [leader, *hooks.adjusted(leader, shares)]
        best = track.race(trials, screen, 0, _SCREENING, hooks.finalists, penalty)
        [winner] = track.race(best, picker, 0, games, 1, penalty)
        confirmed = advantage(track.results(winner, judge, 0, confirming), margin=margin)
        before = advantage(track.results(start, judge, 0, confirming // 3), margin=margin)
    found = hooks.offered(winner)
    return Handicap(found.layout, confirmed.rules, before, confirmed, setup=found.given)
