"""One verdict on a set-up, from levels of play of rising strength."""

import functools
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from nukes_lab._analysis import explanation, studying
from nukes_lab._analysis.advantage import Advantage, advantage, insist_on_rivals
from nukes_lab._analysis.challenger import Challenge, challenged
from nukes_lab._analysis.curve import Curve
from nukes_lab._analysis.explanation import Studying
from nukes_lab._analysis.findings import rising_draws
from nukes_lab._analysis.headline import headline
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.levels import PATIENCE, planned_games, planned_levels
from nukes_lab._analysis.settling import how_to_settle
from nukes_lab._analysis.verdicts import MARGIN, UNKNOWN, checked_margin
from nukes_lab._analysis.worth import Worth, has_worth, measure_worth, worth_finding
from nukes_lab._analysis.yardsticks import OnRequest, Yardsticks
from nukes_lab._core.effort import STUDIED, Effort, effort_named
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

_SECONDS_BETWEEN_LOOKS = 0.7


@dataclass(frozen=True, repr=False, eq=False)
class Balance:
    """`advantages` and `results` go by their players' names, weakest first.

    They also answer for a game's yardsticks, such as `expert`, which then play on the spot.
    `curve` follows the least even share through those levels. `worth` says how many `times` longer
    the worse seat must think to draw level, where that was measured.
    """

    advantages: Mapping[str, Advantage]
    results: Mapping[str, Results]
    effort: str
    # The levels that have yet to play, or that were stopped before they could.
    missing: tuple[str, ...] = ()
    interrupted: bool = False
    challenge: Challenge | None = None
    worth: Worth | None = field(default=None, kw_only=True)
    _studying: Studying | None = field(default=None, kw_only=True)
    # The levels whose number of games depended on how they went, and whose intervals allow for it.
    _anytime: frozenset[str] = field(default=frozenset(), kw_only=True)

    @functools.cached_property
    def _curve(self) -> Curve:
        return Curve(self.advantages, self.results)

    @property
    def leading(self) -> str:
        return self._curve.top

    @property
    def verdict(self) -> str:
        """It is "fair", "unfair", or "not yet known", as it is until the top level has played.

        The worst level decides, leaving out those that are no guide to how people play.
        """
        return UNKNOWN if self.missing else self._curve.verdict

    @property
    def curve(self) -> pd.DataFrame:
        """A row a level, with the share of `who`. A level `counts` if it bears on the verdict."""
        return self._curve.table

    @property
    def headline(self) -> str:
        return headline(self._curve, self.missing)

    @property
    def findings(self) -> list[str]:
        curve, top = self._curve, self.advantages[self.leading]
        study = study_of(self.results[self.leading])
        lines = rising_draws(self.advantages)
        if self.verdict == UNKNOWN:
            lines.append(how_to_settle(curve, self.effort, self.missing))
        lines += [worth_finding(self.worth, curve.role, top)] if self.worth else []
        lines += [*explanation.order_and_home(curve), *explanation.by_level(curve)]
        if self._studying:
            lines.append(explanation.study_finding(self._studying, top.margin))
        elif self.challenge:
            lines.append(explanation.challenge_finding(self.challenge, study.setup.has_pie))
        lines += explanation.terms(curve)
        lines += dict.fromkeys([*self.advantages[curve.deciding].cautions, *top.cautions])
        if self.missing:
            return [
                *lines,
                f"These are weaker players' figures: {listed(self.missing)} did not play.",
            ]
        practised = bool(self._studying or self.challenge)
        return lines + analysis_hooks(study.setup).limits(study.players, practised)

    @property
    def notice(self) -> str | None:
        return self.advantages[self.leading].notice

    @property
    def table(self) -> pd.DataFrame:
        """Every level's shares by order of play and by home."""
        return pd.concat([found.table for found in self.advantages.values()], ignore_index=True)

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.notice, self.headline, *self.findings]))


def curve_of(found: Balance) -> Curve:
    return found._curve


def studying_of(found: Balance) -> Studying | None:
    return found._studying


def anytime_levels(found: Balance) -> frozenset[str]:
    return found._anytime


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

    Deep effort adds players who have studied the set-up, where the players can learn. `policies`
    takes the place of the levels. `until_known` plays on until the verdict is known, and `watch` is
    called with the figures so far; both use intervals that hold at every look. An interrupt, or
    setting `stop`, gives the figures so far.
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
    seeks_worth: bool = True,
) -> Balance:
    plan = planned_levels(setup, policies, seed, effort)
    insist_on_rivals(setup.seats)
    strongest, _ = list(plan.values())[-1]
    learns = effort.challenges and policies is None and all(map(nets_of, strongest.players))
    found = Balance({}, {}, effort.name, missing=(*plan, *[STUDIED] * learns))

    def note(name: str, results: Results, anytime: bool) -> None:
        nonlocal found
        measured = advantage(results, margin=margin, anytime=anytime)
        found = replace(
            found,
            advantages={**found.advantages, name: measured},
            results={**found.results, name: results},
            missing=tuple(other for other in found.missing if other != name),
            _anytime=found._anytime | {name} if anytime else found._anytime - {name},
        )

    def play(name: str, is_enough: Callable[[], bool] | None = None) -> None:
        """Play a level's planned games, or play on at that level until there are enough."""
        study, games = plan[name]
        games *= PATIENCE if is_enough else 1
        often, before = bool(watch or is_enough), found.results.get(name, unplayed(study))
        with run.interruptible(), watched(run.progress, games, "games", name) as report:
            for results in _looks(before, games, often, run, report):
                # A number of games that was fixed beforehand owes nothing to the looks on the way.
                note(name, results, bool(is_enough) or (often and len(results) < games))
                if watch:
                    watch(found)
                if is_enough and is_enough():
                    break
        if run.interrupted and name in found.results:
            # The stop may have come between two looks, when no game was cut off.
            note(name, cut_short(found.results[name], games), name in found._anytime)
        run.insist_on_finishing()

    def top_is_known() -> bool:
        name = found.leading
        has_played = len(found.results[name]) >= plan[name][1]
        return found.advantages[name].verdict != UNKNOWN or (has_played and is_known())

    def is_known() -> bool:
        return found.verdict != UNKNOWN

    with run.interruptible():
        for name in list(plan):
            play(name, top_is_known if until_known and found.missing == (name,) else None)
        if learns and (studied := studying.study_board(setup, seed, margin, run)):
            run.insist_on_finishing()
            study = Study(setup, (studied.player,) * setup.seats, seed, strongest.first)
            plan[STUDIED] = study, planned_games(study, effort)
            work = Studying(studied.games, studied.rounds, studied.gain)
            found = replace(found, _studying=work, challenge=studied.challenge)
            play(STUDIED, top_is_known if until_known else None)
        elif learns:
            run.insist_on_finishing()
            found = replace(found, missing=())
            if until_known and not top_is_known():
                play(found.leading, top_is_known)
            tried = challenged(found.results[found.leading], seed, margin, run)
            found = replace(found, challenge=tried)
        for name in list(found._curve.verdicts)[:-1] if until_known else ():
            if not is_known() and found._curve.stands_in_the_way(name):
                play(name, lambda: is_known() or not found._curve.stands_in_the_way(name))  # noqa: B023
        if seeks_worth and effort.name != "quick" and has_worth(found._curve):
            found = replace(found, worth=measure_worth(found._curve, plan[found.leading][1], run))
    if not found.results:
        run.insist_on_finishing()
    others = Yardsticks(setup, effort, seed, margin)
    return replace(
        found,
        advantages=OnRequest(found.advantages, others.advantage),
        results=OnRequest(found.results, others.results),
        interrupted=run.interrupted,
    )


def _looks(
    results: Results, games: int, often: bool, run: RunOptions, report: Callable[[int], None]
) -> Iterator[Results]:
    """Give the run as it grows, by whole rounds of starters and nets, until it is stopped."""
    batch, run = study_of(results).batch, run.showing(lambda done, _: report(done))
    step = batch.starters * batch.nets if often else games
    while len(results) < games and not run.interrupted:
        began = time.monotonic()
        results = extended(results, min(games, len(results) + step), run)
        step *= 2 if time.monotonic() - began < _SECONDS_BETWEEN_LOOKS else 1
        if len(results):
            yield cut_short(results, games) if run.interrupted else results
