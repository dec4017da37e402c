"""The set-up by seat that brings a board closest to even."""

import itertools
import threading
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.advantage import FAIR, MARGIN, UNFAIR, Advantage, advantage, checked_margin
from nukes_lab._board.layout import Layout
from nukes_lab._design.racing import Track, cost_of, gap, race_cost, scout, search_folder
from nukes_lab._errors import checked_seed, one_of
from nukes_lab._files import PathLike
from nukes_lab._games.standard.game import Game
from nukes_lab._games.standard.rules import SET_UP, Rules, by_seat, described, rules_for
from nukes_lab._policies.players import policy
from nukes_lab._progress import Progress, tallied
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.workers import Crew

# The player that decides, its games in the first round of the final, and its games to confirm.
_EFFORTS = {
    "quick": ("learned", 72, 1_080),
    "normal": ("expert", 24, 540),
    "deep": ("expert", 96, 2_700),
}
_SCREENING, _FINALISTS = 36, 12
_STEPS = {"home_tokens": (-2, -1, 1, 2, 3), "isotopes": (-1, 1, 2)}
# A smaller handicap is worth this much of a share for each token that it leaves alone.
_PRICE = 0.004


@dataclass(frozen=True, repr=False, eq=False)
class Handicap:
    """`layout` carries the best `rules` found, for games that seat 0 starts.

    `confirmed` measures them on fresh seeds, and `before` the board as it was.
    """

    layout: Layout
    rules: Rules
    before: Advantage
    confirmed: Advantage

    @property
    def fair(self) -> bool:
        return self.confirmed.verdict == FAIR

    @property
    def table(self) -> pd.DataFrame:
        found = {"as it was": self.before, "with the handicap": self.confirmed}
        return pd.concat([f.by_home.assign(when=w) for w, f in found.items()], ignore_index=True)

    @property
    def headline(self) -> str:
        best = described(self.rules) or "the usual set-up"
        return {
            FAIR: f"With seat 0 starting, {best} is fair.",
            UNFAIR: f"No handicap that was tried makes this board fair. The closest is {best}.",
        }.get(
            self.confirmed.verdict, f"No handicap is yet known to be fair. The closest is {best}."
        )

    def __repr__(self) -> str:
        after = [*self.confirmed.findings, self.confirmed.basis, *self.confirmed.cautions]
        before = ["As it was:", *self.before.findings, self.before.basis]
        return "\n".join(filter(None, [self.confirmed.notice, self.headline, *after, *before]))


def find_handicap(
    layout: Layout,
    *,
    effort: str = "normal",
    rules: Rules | Mapping[str, Any] | None = None,
    seed: int = 0,
    margin: float = MARGIN,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Handicap:
    """Search hostages by seat, and then one seat's tokens or isotopes. Seat 0 moves first.

    `learned` screens; above quick effort, `expert` picks and confirms. Stopping it raises
    KeyboardInterrupt, since an unconfirmed pick would flatter itself.
    With a folder `out`, the same call then goes on from where it was.
    """
    name, games, confirming = _EFFORTS[one_of("effort", effort, _EFFORTS)]
    base, margin = Game.new(layout, rules).rules, checked_margin(margin)
    start, judge = layout.replace(rules=base.to_dict()), policy(name)

    def penalty(results: Results) -> float:
        sizes = (
            abs(new - old)
            for option in SET_UP
            for new, old in zip(
                *(by_seat(r, option, layout.seats) for r in (results.rules, base)), strict=True
            )
        )
        return gap(results) + _PRICE * sum(sizes)

    stocks = list(_stocks(start))
    field = 3 * (1 + layout.seats * sum(map(len, _STEPS.values())))
    total = race_cost(len(stocks), 2 * _SCREENING, 3) + race_cost(field, _SCREENING, _FINALISTS)
    total += cost_of(judge) * (race_cost(_FINALISTS, games, 1) + confirming * 4 // 3)
    work = {"aim": "handicap", "effort": effort, "seed": checked_seed(seed)}
    with (
        search_folder(out, start, work) as folder,
        tallied(progress, total, "Finding a handicap") as played,
    ):
        track = Track(seed, Crew(workers, stop=stop), played, folder)
        best = track.race(stocks, scout("learned"), 0, 2 * _SCREENING, 3, penalty)
        trials = [trial for stock in best for trial in (stock, *_adjusted(stock))]
        best = track.race(trials, scout("learned"), 0, _SCREENING, _FINALISTS, penalty)
        [chosen] = track.race(best, scout(name), 0, games, 1, penalty)
        confirmed = advantage(track.results(chosen, judge, 0, confirming), margin=margin)
        before = advantage(track.results(start, judge, 0, confirming // 3), margin=margin)
    return Handicap(chosen, confirmed.rules, before, confirmed)


def _shifted(layout: Layout, option: str, steps: tuple[int, ...]) -> Iterator[Layout]:
    rules, (least, most) = rules_for(layout, None), SET_UP[option]
    numbers = [
        n + step for n, step in zip(by_seat(rules, option, layout.seats), steps, strict=True)
    ]
    if least <= min(numbers) and max(numbers) <= most:
        value = numbers if len(set(numbers)) > 1 else numbers[0]
        yield layout.replace(rules=rules.replace(**{option: value}).to_dict())


def _stocks(layout: Layout) -> Iterator[Layout]:
    for steps in itertools.product(range(5 if layout.seats == 2 else 4), repeat=layout.seats):
        if min(steps) == 0:
            yield from _shifted(layout, "hostages", steps)


def _adjusted(layout: Layout) -> Iterator[Layout]:
    for option, steps in _STEPS.items():
        for seat, step in itertools.product(range(layout.seats), steps):
            yield from _shifted(
                layout, option, tuple(step * (s == seat) for s in range(layout.seats))
            )
