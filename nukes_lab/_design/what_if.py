"""What one change does to the shares of wins."""

import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import Advantage, advantage_at, insist_on_rivals
from nukes_lab._analysis.cautions import FIXED_STARTER, cautions_for
from nukes_lab._analysis.counting import is_stalled
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.intervals import ALPHA, difference, percent, points
from nukes_lab._analysis.pie import missed_choice
from nukes_lab._analysis.verdicts import MARGIN
from nukes_lab._core.effort import Tier
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, checked_seed, one_of
from nukes_lab._core.policy import Player, PolicyLike
from nukes_lab._core.progress import Progress
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.running import RunOptions, Stopped
from nukes_lab._core.wording import counted, listed
from nukes_lab._design.hooks import Change, design_hooks
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_each
from nukes_lab._simulation.study import Study, checked_games, seated

# Every comparison shares the unchanged set-up, so it gets more games.
_BASELINE = 4
# Games have different words for their usual kind of change, and each word serves in any game.
_USUAL = ("options", "rulings", "rules")
_MOST_NAMED = 4
_PIE = "Under the pie rule, seat 0 is the player who opened, whichever side they ended up with."


@dataclass(frozen=True, repr=False, eq=False)
class WhatIf:
    """`table` has a row for each change and seat. `clear` marks an interval that leaves out 0.

    The intervals hold all together 95 times in 100. `before` is the unchanged board.
    """

    layout: Any
    kind: str
    before: pd.DataFrame
    table: pd.DataFrame
    interrupted: bool
    cautions: tuple[str, ...]
    notice: str | None
    _starter: int | None = field(default=0, kw_only=True)

    @property
    def basis(self) -> str:
        row, starts = self.table.iloc[0], "starts and " * (self._starter is not None)
        return (
            f"Unchanged, seat 0 {starts}wins {percent(self.before.iloc[0])} of "
            f"{row['games_before']:,} games. {counted(self.table['what'].nunique(), 'change')} of "
            f"{row['games']:,} games each, {row['players']}; the intervals hold together 95 times "
            "in 100."
        )

    def __repr__(self) -> str:
        clear = self.table[self.table["clear"]].sort_values("change", key=abs, ascending=False)
        lines = [
            f"{r['what']}: seat {r['seat']} {points(r)}" for r in clear.head(12).to_dict("records")
        ]
        lines += [f"And {len(clear) - 12} more."] * (len(clear) > 12)
        found = lines or ["No change has a clear effect at this number of games."]
        stopped = "It was stopped before the last change." * self.interrupted
        return "\n".join(filter(None, [self.notice, *found, self.basis, *self.cautions, stopped]))


def what_if(
    layout: Any,
    kind: str | None = None,
    *,
    biome: str | None = None,
    policies: PolicyLike | Iterable[PolicyLike] | None = None,
    games: int | None = None,
    rules: Any = None,
    seed: int = 0,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> WhatIf:
    """Measure the effect of each change of one kind, in games that seat 0 starts.

    In Nukes it changes each of the "rulings" or "tiles", forbids a seat its "tools", or tries the
    "variants", the deals of "powers", the other "rulebook" or the "house rules". `biome`
    tries tiles as that biome alone. In your own game it changes each of the "options". `games` is
    for each change. The players are by default "learned", or "mcts" in a game without it.
    """
    hooks, seed = design_hooks(resolve(layout, rules, edition)), checked_seed(seed)
    setup, usual = hooks.setup, next(iter(hooks.kinds))
    insist_on_rivals(setup.seats)
    kind = usual if kind in (None, *_USUAL) else one_of("kind of change", kind, hooks.kinds)
    if biome is not None and kind != "tiles":
        raise InputError("A biome can be named only for changing tiles.")
    if not (changes := list(hooks.changes(kind, biome))):
        raise InputError(f"No change of its {kind} leaves a game for the same seats.")
    games = hooks.kinds[kind] if games is None else checked_games(games)
    players = seated(setup.usual_player(Tier.JUDGING) if policies is None else policies, setup)
    studies = (
        (
            Study.checked(one, players, child_seed(seed, number), hooks.starter),
            games * (1 if number else _BASELINE),
        )
        for number, one in enumerate([setup, *(changed for _, changed in changes)])
    )
    measures: list[Advantage] = []
    cautions: dict[str, str] = {}
    doubts: list[str] = []
    with RunOptions(workers, progress, stop) as run:
        with run.interruptible():
            for results in run_each(studies, games * (_BASELINE + len(changes)), run):
                if len(results) == results.requested:
                    cautions = cautions if measures else cautions_for(results)
                    measures.append(advantage_at(results, MARGIN, ALPHA / len(changes), False))
                    doubts.append(_doubt(results))
        if len(measures) < 2:
            raise Stopped
    # With two seats, one's share only mirrors the other's.
    shown = setup.seats if setup.seats > 2 else 1
    before = measures[0].by_home.head(shown)
    table = pd.concat(
        [
            pd.DataFrame(
                about | {"seat": range(shown)} | difference(before, after.by_home.head(shown))
            )
            for (about, _), after in zip(changes, measures[1:], strict=False)
        ],
        ignore_index=True,
    )
    table["clear"] = (table["low"] > 0) | (table["high"] < 0)
    cautions.pop(FIXED_STARTER, None)
    played = changes[: len(measures) - 1]
    said = [_PIE] * any(one.pie is not None for one in measures) + list(cautions.values())
    names = ["the game as it is", *(about["what"] for about, _ in played)]
    for doubt in dict.fromkeys(filter(None, doubts)):
        under = [name for name, one in zip(names, doubts, strict=True) if one == doubt]
        said.append(f"{doubt} under {_some(under)}, so those figures say little.")
    if strange := _unlearned(setup, played, players):
        said.append(f"These players were not trained for {_some(strange)}, and may misjudge that.")
    stopped = len(played) < len(changes)
    return WhatIf(
        setup.layout,
        kind,
        before,
        table,
        stopped,
        tuple(said),
        setup.notice,
        _starter=hooks.starter,
    )


def _doubt(results: Results) -> str:
    if is_stalled(results):
        return "Too many games reached the turn limit"
    return "The players used the pie rule badly" * bool(
        missed_choice(results, MARGIN, ALPHA, False)
    )


def _unlearned(setup: ResolvedSetup, changes: list[Change], players: Sequence[Player]) -> list[str]:
    """Name the changes that give a new reason to doubt the players."""
    known = set(analysis_hooks(setup).cautions(players))
    return [
        about["what"]
        for about, one in changes
        if set(analysis_hooks(one).cautions(players)) - known
    ]


def _some(names: list[str]) -> str:
    more = names[_MOST_NAMED:]
    return listed(names[:_MOST_NAMED] + [counted(len(more), "more change")] * bool(more))
