"""One verdict on a set-up, from levels of play of rising strength."""

import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import Advantage, advantage, insist_on_rivals
from nukes_lab._analysis.challenger import Challenge, challenged
from nukes_lab._analysis.findings import disagreements, rising_draws
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.levels import planned_levels
from nukes_lab._analysis.verdicts import MARGIN, UNKNOWN, checked_margin
from nukes_lab._core.effort import Effort, effort_named
from nukes_lab._core.entry import resolve
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import listed
from nukes_lab._players.nets import nets_of
from nukes_lab._simulation.results import Results, study_of
from nukes_lab._simulation.simulate import cut_short, extended, unplayed
from nukes_lab._simulation.study import Study

# "Until known" gives up after this many times the games, as a share may lie on the margin itself.
_PATIENCE = 30
_SECONDS_BETWEEN_LOOKS = 0.7


@dataclass(frozen=True, repr=False, eq=False)
class Balance:
    """`advantages` and `results` go by level, weakest first. The verdict is that of `leading`."""

    advantages: Mapping[str, Advantage]
    results: Mapping[str, Results]
    effort: str
    # The levels that have yet to play, or that were stopped before they could.
    missing: tuple[str, ...] = ()
    interrupted: bool = False
    challenge: Challenge | None = None

    @property
    def leading(self) -> str:
        return list(self.advantages)[-1]

    @property
    def verdict(self) -> str:
        """It is "fair", "unfair", or "not yet known", as it is until the top level has played."""
        overturned = self.challenge is not None and not self.challenge.survives
        if self.missing or overturned or rising_draws(self.advantages):
            return UNKNOWN
        return self.advantages[self.leading].verdict

    @property
    def headline(self) -> str:
        who = self.missing[-1] if self.missing else self.leading
        return f"{self.verdict.capitalize()}, for {who} play."

    @property
    def findings(self) -> list[str]:
        top, study = self.advantages[self.leading], study_of(self.results[self.leading])
        lines = [*top.findings, *rising_draws(self.advantages), top.basis]
        lines += [*disagreements(self.advantages), *top.cautions]
        lines += [repr(self.challenge)] if self.challenge else []
        if self.missing:
            return [
                *lines,
                f"These are weaker players' figures: {listed(self.missing)} did not play.",
            ]
        return lines + analysis_hooks(study.setup).limits(study.players, bool(self.challenge))

    @property
    def notice(self) -> str | None:
        return self.advantages[self.leading].notice

    @property
    def table(self) -> pd.DataFrame:
        """Every level's shares by order of play and by home."""
        return pd.concat([found.table for found in self.advantages.values()], ignore_index=True)

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.notice, self.headline, *self.findings]))


def balance(
    layout: Any,
    *,
    effort: str = "normal",
    policies: PolicyLike | Iterable[PolicyLike] | None = None,
    rules: Any = None,
    seed: int = 0,
    margin: float = MARGIN,
    until_known: bool = False,
    watch: Callable[[Balance], None] | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Balance:
    """Say whether a layout or any set-up is fair. `effort` is "quick", "normal" or "deep".

    Deep effort adds a challenger, where the players can learn. `policies` takes the place of the
    levels. `until_known` plays the top level until the verdict is known, and `watch` is called
    with the figures so far; both use intervals that hold at every look. An interrupt, or setting
    `stop`, gives the figures so far.
    """
    setup, margin = resolve(layout, rules, edition), checked_margin(margin)
    with RunOptions(workers, progress, stop) as run:
        return measure_balance(
            setup, effort_named(effort), run, seed, margin, until_known, policies, watch
        )


def measure_balance(
    setup: ResolvedSetup,
    effort: Effort,
    run: RunOptions,
    seed: int,
    margin: float,
    until_known: bool,
    policies: Any = None,
    watch: Callable[[Balance], None] | None = None,
) -> Balance:
    plan, anytime = planned_levels(setup, policies, seed, effort), until_known or watch is not None
    insist_on_rivals(setup.seats)
    found = Balance({}, {}, effort.name, missing=tuple(plan))

    def with_level(name: str, results: Results) -> Balance:
        measured = advantage(results, margin=margin, anytime=anytime)
        return replace(
            found,
            advantages={**found.advantages, name: measured},
            results={**found.results, name: results},
            missing=tuple(other for other in found.missing if other != name),
        )

    for name, (study, games) in plan.items():
        open_ended = until_known and len(found.missing) == 1
        games *= _PATIENCE if open_ended else 1
        with run.interruptible(), watched(run.progress, games, "games", name) as report:
            for results in _looks(study, games, anytime, run, report):
                found = with_level(name, results)
                if watch:
                    watch(found)
                if open_ended and found.advantages[name].verdict != UNKNOWN:
                    break
        if run.interrupted:
            if name in found.results:
                # The stop may have come between two looks, when no game was cut off.
                found = with_level(name, cut_short(found.results[name], games))
            break
    else:
        if effort.challenges and policies is None and all(map(nets_of, study.players)):
            with run.interruptible():
                found = replace(found, challenge=challenged(results, seed, margin, run))
    if not found.results:
        run.insist_on_finishing()
    return replace(found, interrupted=run.interrupted)


def _looks(
    study: Study, games: int, often: bool, run: RunOptions, report: Callable[[int], None]
) -> Iterator[Results]:
    """Give the run as it grows, by whole rounds of starters and nets, until it is stopped."""
    results, run = unplayed(study), run.showing(lambda done, _: report(done))
    step = study.batch.starters * study.batch.nets if often else games
    while len(results) < games and not run.interrupted:
        began = time.monotonic()
        results = extended(results, min(games, len(results) + step), run)
        step *= 2 if time.monotonic() - began < _SECONDS_BETWEEN_LOOKS else 1
        if len(results):
            yield cut_short(results, games) if run.interrupted else results
