"""Who wins: the seat that moves first, or the seat with the better home?"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis import counting
from nukes_lab._analysis.cautions import cautions_for
from nukes_lab._analysis.findings import seat_label, share_findings
from nukes_lab._analysis.intervals import (
    ALPHA,
    Confidence,
    Estimate,
    across_nets,
    difference,
    mean,
    shares,
)
from nukes_lab._analysis.pie import SIDE_IN_DOUBT, may_favour_a_side, missed_choice, pie_table
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNFAIR, UNKNOWN, checked_margin, judged
from nukes_lab._core.errors import InputError
from nukes_lab._core.setup import Setup
from nukes_lab._core.wording import counted, ordinal
from nukes_lab._simulation.results import Results, checked_results, counts_by, study_of, variety_of


@dataclass(frozen=True, repr=False, eq=False)
class Advantage:
    """Shares of the decided games by order of play, by home, and by both.

    Each interval of those three tables holds 95 times in 100. `verdict` is "fair", "unfair" or
    "not yet known", for the players named and no others, and allows for the number of shares. Where
    most games are drawn, it counts each draw as shared. `unfinished` games reached the turn limit.

    Under the pie rule the shares are the players', each named by the seat in which they began.
    `pie` then says how often they changed seats, and what each side won, whoever held it.
    In a game that nobody starts, `by_order` has no rows, and `first` is empty in `by_start`.
    """

    layout: Any
    rules: Any
    players: str
    games: int
    distinct_games: int
    margin: float
    verdict: str
    by_order: pd.DataFrame
    by_home: pd.DataFrame
    by_start: pd.DataFrame
    by_net: pd.DataFrame
    endings: pd.DataFrame
    lengths: pd.DataFrame
    mean_turns: Estimate
    cautions: tuple[str, ...]
    notice: str | None
    unfinished: int = 0
    setup: Setup = field(default=Setup(), kw_only=True)
    pie: pd.DataFrame | None = field(default=None, kw_only=True)
    _conditions: str = field(default="", kw_only=True)

    @property
    def has_starter(self) -> bool:
        return not self.by_order.empty

    @property
    def table(self) -> pd.DataFrame:
        """`by_order` and `by_home` as one table."""
        order = self.by_order.assign(who=[f"moves {name}" for name in self.by_order["order"]])
        homes = self.by_home.assign(who=[seat_label(s, self.pie) for s in self.by_home["seat"]])
        columns = ["who", "wins", "share", "low", "high", "games", "players", "verdict"]
        return pd.concat([order] * self.has_starter + [homes], ignore_index=True)[columns]

    @property
    def findings(self) -> list[str]:
        """One sentence on the order of play, and one on the homes."""
        return share_findings(self)

    @property
    def basis(self) -> str:
        repeats = self.games - self.distinct_games
        again = f" ({repeats:,} of them repeating an earlier game)" * bool(repeats)
        return (
            f"{counted(self.games, 'game')}{again}, {self.players}"
            f"{self._conditions}; fair means within {100 * self.margin:g} points of "
            f"{1 / len(self.by_home):.0%}."
        )

    def __repr__(self) -> str:
        head = f"{self.verdict.capitalize()} between these players."
        lines = [self.notice, head, *self.findings, self.basis, *self.cautions]
        return "\n".join(filter(None, lines))


def advantage(results: Results, *, margin: float = MARGIN, anytime: bool = False) -> Advantage:
    """Measure first-player and home advantage. Simulate with first="rotate" to tell the two apart.

    A share is fair when its whole interval lies within `margin` of an even share. `anytime` gives
    wider intervals, which hold however often you look and whenever you choose to stop.
    """
    return advantage_at(checked_results(results), checked_margin(margin), ALPHA, anytime, False)


def insist_on_rivals(seats: int) -> None:
    if seats < 2:
        raise InputError("A game for one seat has no balance to measure.")


def claims_of(results: Results) -> int:
    """Count the shares that a verdict looks at."""
    seats, starters = study_of(results).setup.seats, len(counting.starters_in(results))
    # With two seats, each table's second row only mirrors its first.
    claims = (starters + 2 if starters > 1 else 1) * (seats if seats > 2 else 1)
    return claims + counting.is_mostly_drawn(results)


def advantage_at(
    results: Results, margin: float, alpha: float, anytime: bool, together: bool = True
) -> Advantage:
    """Measure the advantage with intervals that fail with probability `alpha` at most.

    That is for all of them `together`, as comparisons need, or else for each and for the verdict.
    """
    setup, players, variety = study_of(results).setup, results.players, variety_of(results)
    seats, wins, starters = setup.seats, counting.wins_of(results), counting.starters_in(results)
    insist_on_rivals(seats)
    claims = claims_of(results)
    band = None if together else (1 / seats - margin, 1 / seats + margin)
    confidence = Confidence(alpha, claims, anytime, band)
    # An edge in the decided games weighs as much as those games do among all.
    weights = [1.0]
    if counting.is_mostly_drawn(results):
        decisive = shares(wins.sum(), len(results), players, alpha / claims, variety, anytime)
        weights = [float(decisive["low"]), float(decisive["high"])]

    pie, look = pie_table(results, anytime), (results, margin, alpha / claims, anytime)
    missed = missed_choice(*look)
    unproven = {FAIR} if missed or may_favour_a_side(*look) else set()
    unproven |= {FAIR, UNFAIR} if counting.is_stalled(results) else set()

    def table(names: dict[str, Any], won: Any, games: Any) -> pd.DataFrame:
        columns = across_nets(won, games, players, confidence, variety)
        low, high = (np.outer(weights, columns[end] - 1 / seats) for end in ("low", "high"))
        verdicts = judged(low.min(axis=0), high.max(axis=0), 0, margin)
        verdicts = [UNKNOWN if verdict in unproven else verdict for verdict in verdicts]
        return pd.DataFrame(names | columns | {"verdict": verdicts})

    decided, at_home = wins.sum(axis=(1, 2))[:, None], wins.sum(axis=1)
    in_order, places = counting.in_order_of_play(wins), [*map(ordinal, range(seats))]
    by_order = table({"order": places}, in_order, decided)
    by_home = table({"seat": range(seats), "home": list(setup.homes)}, at_home, decided)
    cells = {"first": np.repeat(starters, seats), "seat": np.tile(range(seats), len(starters))}
    started = wins[:, starters]
    by_start = table(
        cells, started.reshape(len(wins), -1), started.sum(axis=2).repeat(seats, axis=1)
    )
    who = [*(f"moves {name}" for name in places), *(seat_label(s, pie) for s in range(seats))]
    nets = {"net": np.repeat(range(len(wins)), len(who)), "who": who * len(wins)}
    won = np.hstack([in_order, at_home]).ravel()
    by_net = pd.DataFrame(nets | shares(won, decided.repeat(len(who)), players, variety=variety))
    if not setup.has_starter:
        by_order, by_start = by_order[:0], by_start.assign(first=pd.NA)
        by_net = by_net[by_net["who"].isin(who[seats:])].reset_index(drop=True)
    main = {*by_order["verdict"], *by_home["verdict"]}
    unfair = UNFAIR in main | set(by_start["verdict"])
    lengths = counts_by(results, "turns")
    verdict = UNFAIR if unfair else FAIR if main == {FAIR} else UNKNOWN
    # Without this, nothing would explain an open verdict on a share that lies inside the margin.
    inside = pie is not None and FAIR in judged(by_order["low"], by_order["high"], 0.5, margin)
    doubt = missed or SIDE_IN_DOUBT * (inside and unproven == {FAIR})
    return Advantage(
        layout=results.layout,
        rules=results.rules,
        players=players,
        games=len(results),
        distinct_games=results.distinct_games,
        margin=margin,
        verdict=verdict,
        by_order=by_order,
        by_home=by_home,
        by_start=by_start,
        by_net=by_net,
        endings=counting.endings_of(results),
        lengths=pd.DataFrame(
            {"turns": lengths.index, **shares(lengths, len(results), players, variety=variety)}
        ),
        mean_turns=mean(lengths.index, lengths, players, variety),
        cautions=tuple(filter(None, [doubt, *cautions_for(results).values()])),
        notice=results.notice,
        unfinished=counting.unfinished_in(results),
        setup=results.setup,
        pie=pie,
        _conditions=setup.conditions,
    )


def compare(before: Results, after: Results, *, anytime: bool = False) -> pd.DataFrame:
    """Say how the shares by order of play and by home changed, each with its interval."""
    if checked_results(before).setup.seats != checked_results(after).setup.seats:
        raise InputError("Boards for different numbers of seats cannot be compared.")
    alpha = ALPHA / (1 + anytime)
    old, new = (advantage_at(run, MARGIN, alpha, anytime).table for run in (before, after))
    return pd.DataFrame({"who": new["who"], **difference(old, new, added=anytime)})
