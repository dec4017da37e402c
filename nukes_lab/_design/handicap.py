"""The set-up by seat that brings a board closest to even."""

import itertools
import threading
from collections.abc import Collection, Iterator
from dataclasses import dataclass

import pandas as pd

from nukes_lab._analysis.advantage import FAIR, MARGIN, UNFAIR, Advantage, advantage, checked_margin
from nukes_lab._core.errors import checked_seed, one_of
from nukes_lab._core.files import PathLike
from nukes_lab._core.progress import Progress, tallied
from nukes_lab._design.racing import (
    FEW_SEATS,
    Track,
    cost_of,
    gap,
    race_cost,
    scout,
    search_folder,
    start_shares,
)
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.provenance import derived
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike, described
from nukes_lab._games.nukes.engine.setting import rules_for, with_rules
from nukes_lab._games.nukes.players.players import policy
from nukes_lab._simulation.results import Results
from nukes_lab._simulation.workers import Crew

# The player that decides, its games in the first round of the final, and its games to confirm.
_EFFORTS = {
    "quick": ("learned", 72, 1_080),
    "normal": ("expert", 24, 540),
    "deep": ("expert", 96, 2_700),
}
_SCREENING, _FINALISTS = 36, 12
_TOKEN_STEPS, _WEAPON_STEPS = (-2, -1, 1, 2, 3), (-1, 1, 2)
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
    rules: RulesLike = None,
    seed: int = 0,
    margin: float = MARGIN,
    out: PathLike | None = None,
    workers: int | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
    edition: str | None = None,
) -> Handicap:
    """Search hostages by seat, and then one seat's tokens or weapons. Seat 0 moves first.

    `learned` screens; above quick effort, `expert` picks and confirms. Stopping it raises
    KeyboardInterrupt, since an unconfirmed pick would flatter itself.
    With a folder `out`, the same call then goes on from where it was.
    """
    name, games, confirming = _EFFORTS[one_of("effort", effort, _EFFORTS)]
    start, margin = with_rules(layout, rules, edition), checked_margin(margin)
    base = Game.new(start).rules._set_up(start)
    judge, screen = policy(name, edition=start.edition), scout("learned", start.edition)

    def penalty(results: Results) -> float:
        numbers = results.rules._set_up(start)
        sizes = (abs(a - b) for key in base for a, b in zip(numbers[key], base[key], strict=True))
        return gap(results) + _PRICE * sum(sizes)

    stocks = list(_stocks(start))
    field = 3 * (1 + min(start.seats, FEW_SEATS) * len(_TOKEN_STEPS + _WEAPON_STEPS))
    total = race_cost(len(stocks), 2 * _SCREENING, 3) + race_cost(field, _SCREENING, _FINALISTS)
    total += cost_of(judge) * (race_cost(_FINALISTS, games, 1) + confirming * 4 // 3)
    work = {"aim": "handicap", "effort": effort, "seed": checked_seed(seed)}
    with (
        search_folder(out, start, work) as folder,
        tallied(progress, total, "Finding a handicap") as played,
    ):
        track = Track(seed, Crew(workers, stop=stop), played, folder)
        best = track.race(stocks, screen, 0, 2 * _SCREENING, 3, penalty)
        runs = [track.results(stock, screen, 0, 2 * _SCREENING) for stock in best]
        trials = [trial for run in runs for trial in (run.layout, *_adjusted(run))]
        best = track.race(trials, screen, 0, _SCREENING, _FINALISTS, penalty)
        [chosen] = track.race(best, scout(name, start.edition), 0, games, 1, penalty)
        confirmed = advantage(track.results(chosen, judge, 0, confirming), margin=margin)
        before = advantage(track.results(start, judge, 0, confirming // 3), margin=margin)
    return Handicap(derived(with_rules(layout, None), chosen), confirmed.rules, before, confirmed)


def _shifted(layout: Layout, option: str, steps: tuple[int, ...]) -> Iterator[Layout]:
    rules = rules_for(layout, None)
    least, most = rules._numbers[option]
    numbers = [n + step for n, step in zip(rules._set_up(layout)[option], steps, strict=True)]
    if least <= min(numbers) and max(numbers) <= most:
        value = numbers if len(set(numbers)) > 1 else numbers[0]
        yield with_rules(layout, {option: value}) if any(steps) else layout


def _stocks(layout: Layout) -> Iterator[Layout]:
    seats = range(layout.seats)
    if layout.seats <= FEW_SEATS:
        choices = list(itertools.product(range(5 if layout.seats == 2 else 4), repeat=layout.seats))
    else:
        slopes = [tuple(int(slope * seat) for seat in seats) for slope in (0, 0.5, 1)]
        singles = [tuple(2 * (seat == one) for seat in seats) for one in seats]
        choices = list(dict.fromkeys([*slopes, *(steps[::-1] for steps in slopes), *singles]))
    for steps in choices:
        if min(steps) == 0:
            yield from _shifted(layout, "hostages", steps)


def _adjusted(run: Results) -> Iterator[Layout]:
    """Changes for each of few seats. Of many: for the best off, for the worst off, and for all."""
    seats, shares = range(run.layout.seats), start_shares(run)[0]
    whose: list[Collection[int]] = [[seat] for seat in seats]
    if len(seats) > FEW_SEATS:
        whose = [[int(shares.argmax())], [int(shares.argmin())], seats]
    for option, steps in (("home_tokens", _TOKEN_STEPS), (f"{run.rules._weapon}s", _WEAPON_STEPS)):
        for chosen, step in itertools.product(whose, steps):
            yield from _shifted(
                run.layout, option, tuple(step * (seat in chosen) for seat in seats)
            )
