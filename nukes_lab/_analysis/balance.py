"""One verdict on a board, from a ladder of players of rising strength."""

import math
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import MARGIN, UNKNOWN, Advantage, advantage, checked_margin
from nukes_lab._analysis.challenger import Challenge, challenge
from nukes_lab._analysis.intervals import percent
from nukes_lab._core.errors import one_of
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.wording import CARDINALS, listed
from nukes_lab._games.nukes.analyses.trust import ENOUGH_NETS
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.rules import RulesLike
from nukes_lab._games.nukes.engine.setting import in_edition
from nukes_lab._games.nukes.players.players import PolicyLike
from nukes_lab._games.nukes.players.strong import StrongPolicy
from nukes_lab._games.nukes.players.tuning import players_of
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.simulate import cut_short, extended, unplayed
from nukes_lab._simulation.study import Study, usual_first
from nukes_lab._simulation.workers import Crew

# Games for each rung, weakest first, on a board whose games cost no more than usual.
LADDERS = {
    "quick": {"random": 1_800, "greedy": 1_800, "learned": 900},
    "normal": {"random": 18_000, "greedy": 9_000, "learned": 3_600, "expert": 720},
    "deep": {"random": 90_000, "greedy": 36_000, "learned": 18_000, "expert": 3_600},
}
# "Until known" gives up after this many times the games, as a share may lie on the margin itself.
_PATIENCE = 30
_SECONDS_BETWEEN_LOOKS = 0.7
_UNSTUDIED = (
    "The nets have not studied this board, and a player who has can do much better. Deep effort "
    "tests that with a challenger."
)
_SCRIPTS_ONLY = (
    "This holds for scripted play only. Scripts miss plans that people find, so a stronger player "
    "may reverse it."
)


@dataclass(frozen=True, repr=False, eq=False)
class Balance:
    """`advantages` and `results` go by rung, weakest first. The verdict is that of `leading`."""

    advantages: Mapping[str, Advantage]
    results: Mapping[str, Results]
    effort: str
    # The rungs that have yet to play, or that were stopped before they could.
    missing: tuple[str, ...] = ()
    interrupted: bool = False
    challenge: Challenge | None = None

    @property
    def leading(self) -> str:
        return list(self.advantages)[-1]

    @property
    def verdict(self) -> str:
        """ "fair", "unfair", or "not yet known", which it also is without the top rung's word."""
        overturned = self.challenge is not None and not self.challenge.survives
        return UNKNOWN if self.missing or overturned else self.advantages[self.leading].verdict

    @property
    def headline(self) -> str:
        who = self.missing[-1] if self.missing else self.leading
        return f"{self.verdict.capitalize()}, for {who} play."

    @property
    def findings(self) -> list[str]:
        leading = self.advantages[self.leading]
        lines = [*leading.findings, leading.basis, *self._disagreements(), *leading.cautions]
        lines += [repr(self.challenge)] if self.challenge else []
        if self.missing:
            lines.append(f"These are weaker players' figures: {listed(self.missing)} did not play.")
        elif not any(player._nets() for player in self.results[self.leading].policies):
            lines.append(_SCRIPTS_ONLY)
        elif self.leading == "learned":
            lines.append("The expert player, which comes in at normal effort, may differ.")
            if (seats := leading.layout.seats) in players_of(leading.layout.edition).weak_at:
                weak = f"With {CARDINALS[seats]} seats the learned player is weak"
                lines.append(f"{weak}: take this as a hint.")
        elif self.challenge is None and self.leading == "expert":
            lines.append(_UNSTUDIED)
        return lines

    @property
    def notice(self) -> str | None:
        return self.advantages[self.leading].notice

    @property
    def table(self) -> pd.DataFrame:
        """Every rung's shares by order of play and by home."""
        return pd.concat([found.table for found in self.advantages.values()], ignore_index=True)

    def _with(self, rung: str, results: Results, found: Advantage) -> "Balance":
        return replace(
            self,
            advantages={**self.advantages, rung: found},
            results={**self.results, rung: results},
            missing=tuple(name for name in self.missing if name != rung),
        )

    def _disagreements(self) -> list[str]:
        """The weaker rungs that differ from the leading one by more than the margin, for sure."""
        top = self.advantages[self.leading]
        rows, odd = top.table.set_index("who"), []
        for name, found in self.advantages.items():
            own = found.table.set_index("who")
            gaps = pd.concat([own["low"] - rows["high"], rows["low"] - own["high"]])
            opposed = len({found.verdict, top.verdict} - {UNKNOWN}) > 1
            if opposed or gaps.max() > top.margin:
                who = gaps.round(9).sort_index(kind="stable").idxmax()
                subject = f"the seat that {who}" if who.startswith("moves") else who
                odd.append(f"{name} gives {subject} {percent(own.loc[who])}")
        return [f"The rungs disagree: {listed(odd)}."] if odd else []

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.notice, self.headline, *self.findings]))


def balance(
    layout: Layout,
    *,
    effort: str = "normal",
    policies: PolicyLike | Iterable[PolicyLike] | None = None,
    rules: RulesLike = None,
    seed: int = 0,
    margin: float = MARGIN,
    until_known: bool = False,
    watch: Callable[[Balance], None] | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Balance:
    """Is this board fair? `effort` is "quick", "normal" or "deep", which adds a challenger.

    `policies` takes the place of the ladder. `until_known` plays the top rung until the verdict is
    known, and `watch` is called with the figures so far; both use intervals that hold at every
    look. An interrupt, or setting `stop`, gives the figures so far.
    """
    layout = in_edition(layout, edition, rules)
    effort, margin = one_of("effort", effort, LADDERS), checked_margin(margin)
    plan = _plan(layout, rules, policies, seed, effort)
    anytime, crew = until_known or watch is not None, Crew(workers, stop=stop)
    found = Balance({}, {}, effort, missing=tuple(plan))

    def seeing(name: str, results: Results) -> Balance:
        return found._with(name, results, advantage(results, margin=margin, anytime=anytime))

    try:
        for name, (study, games) in plan.items():
            open_ended = until_known and len(found.missing) == 1
            games *= _PATIENCE if open_ended else 1
            with watched(progress, games, "games", name) as report:
                try:
                    for results in _looks(study, games, anytime, crew, report):
                        found = seeing(name, results)
                        if watch:
                            watch(found)
                        if open_ended and found.verdict != UNKNOWN and not results.interrupted:
                            break
                except KeyboardInterrupt:
                    # It may have come between two looks, when no game was cut off.
                    if name in found.results:
                        found = seeing(name, cut_short(found.results[name], games))
                    raise
        if effort == "deep" and policies is None:
            tried = challenge(
                results, seed=seed, margin=margin, workers=workers, progress=progress, stop=stop
            )
            found = replace(found, challenge=tried)
    except KeyboardInterrupt:
        if not found.results:
            raise
        return replace(found, interrupted=True)
    return found


def _looks(
    study: Study, games: int, often: bool, crew: Crew, report: Callable[[int], None]
) -> Iterator[Results]:
    """The run as it grows, by whole rounds of starters and nets. Raises if it is stopped."""
    results = unplayed(study)
    step = len(study.table.openings) * study.table.casts if often else games
    while len(results) < games:
        began = time.monotonic()
        results = extended(
            results, min(games, len(results) + step), crew, lambda done, _: report(done)
        )
        step *= 2 if time.monotonic() - began < _SECONDS_BETWEEN_LOOKS else 1
        if len(results):
            yield cut_short(results, games) if results.interrupted else results
        if results.interrupted:
            raise KeyboardInterrupt


def _plan(
    layout: Layout, rules: Any, policies: Any, seed: int, effort: str
) -> dict[str, tuple[Study, int]]:
    def study(players: Any) -> Study:
        return Study.checked(layout, rules, players, seed, usual_first(layout, rules))

    if policies is None:
        return {name: _fitted(study(name), games) for name, games in LADDERS[effort].items()}
    chosen = study(policies)
    names = [player.name for player in chosen.policies]
    name = names[0] if len(set(chosen.policies)) == 1 else " vs ".join(names)
    return {name: _fitted(chosen, games_for(chosen, effort))}


def _fitted(study: Study, games: int) -> tuple[Study, int]:
    """Fewer games where strong players cost more, in whole rounds of the starters and the nets."""
    layout, a_round = study.layout, study.layout.seats * ENOUGH_NETS
    strong = any(isinstance(player, StrongPolicy) for player in study.policies)
    cost = players_of(layout.edition).cost(layout) if strong else 1
    return study, a_round * math.ceil(games / cost / a_round)


def games_for(study: Study, effort: str) -> int:
    """As many as the rung of the ladder that costs about the same."""
    ladder = LADDERS[effort]
    if not study.table.compiled or any(getattr(player, "nodes", 0) for player in study.policies):
        return ladder.get("expert", 180)
    return ladder["learned" if any(player._nets() for player in study.policies) else "greedy"]
