"""How each first turn fares in played games."""

import collections
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from nukes_lab._analysis.counting import wins_of
from nukes_lab._analysis.hooks import analysis_hooks
from nukes_lab._analysis.intervals import Confidence, across_nets
from nukes_lab._analysis.phrases import share_of_games
from nukes_lab._core.effort import Tier
from nukes_lab._core.entry import resolve
from nukes_lab._core.errors import InputError, whole_number
from nukes_lab._core.policy import PolicyLike
from nukes_lab._core.progress import Progress, watched
from nukes_lab._core.running import RunOptions
from nukes_lab._core.wording import counted
from nukes_lab._players.examining import chances_of
from nukes_lab._plots.canvas import Picture
from nukes_lab._plots.dispatch import register
from nukes_lab._review import opening_chart, words
from nukes_lab._review.first_turns import MOST_LISTED, FirstTurn, first_turns, reply_in
from nukes_lab._review.hooks import ReviewHooks, review_hooks
from nukes_lab._simulation.faults import blamed
from nukes_lab._simulation.results import (
    Results,
    first_games,
    lines_of,
    study_of,
    tally_of,
    variety_of,
)
from nukes_lab._simulation.seeds import child_seed
from nukes_lab._simulation.simulate import run_study
from nukes_lab._simulation.study import Study, checked_games

_COLUMNS = ["actions", "share", "low", "high", "games", "reply", "reply_share", "seat", "players"]
# The games that are looked through for replies, and the fewest in a heat of many turns.
_REPLIES, _HEAT = 300, 6
_MOST_DEALS = 10_000


@dataclass(frozen=True, repr=False, eq=False)
class Openings:
    """`table` has a row for each first turn, best first: the `share` of games that its player won.

    A draw counts as shared. `reply` is the commonest answer, which came in `reply_share` of the
    games. `turns` is how many first turns were found, of which the table may have only the best.
    """

    table: pd.DataFrame
    turns: int
    players: str
    interrupted: bool
    cautions: tuple[str, ...]
    notice: str | None
    _start: Any = field(kw_only=True)
    _hooks: ReviewHooks = field(kw_only=True)

    @property
    def findings(self) -> list[str]:
        if self.table.empty:
            return ["The run was stopped before its first game."]
        best, worst = self.table.iloc[0], self.table.iloc[-1]
        lead = "The only first turn is" if self.turns == 1 else "The first turn that did best is"
        said = [f"{lead} {words.turn_text(best['actions'])}: it won {share_of_games(best)}."]
        if len(self.table) > 1:
            close = int((self.table["high"][1:] >= best["low"]).sum())
            said.append(
                f"These games cannot tell {counted(close, 'other')} apart from it."
                if close
                else "It is clearly ahead of the others."
            )
            said.append(
                f"The worst listed is {words.turn_text(worst['actions'])}: "
                f"it won {share_of_games(worst)}."
            )
        return said

    @property
    def basis(self) -> str:
        setup, listed = self._hooks.setup, len(self.table)
        which = "Every first turn was" if listed == self.turns else ""
        which = which or f"Of {counted(self.turns, 'first turn')}, {listed:,} were"
        pie = " A share is the opener's, whichever seat they ended in." * setup.has_pie
        return f"{which} played on by {self.players}{setup.conditions}. {words.SHARED_DRAWS}{pie}"

    def __repr__(self) -> str:
        rows = [
            f"  {place}. {turn}: {share}" + f"; main reply {reply}" * bool(reply)
            for place, turn, share, reply in _cells(self.table)
        ]
        said = [self.notice, *self.findings, *rows, self.basis, *self.cautions]
        return "\n".join(filter(None, said))

    def _repr_html_(self) -> str:
        headings = ["", "First turn", "Its player won", "Main reply"]
        text = words.paragraphs([self.notice, " ".join(self.findings)])
        text += words.html_table(headings, _cells(self.table))
        text += words.small_print([self.basis, *self.cautions])
        with blamed():
            best = [] if self.table.empty else self.table["actions"].iloc[0]
            return words.side_by_side(self._hooks.picture(self._start, best), text)


def _cells(table: pd.DataFrame) -> list[tuple[int, str, str, str]]:
    return [
        (
            place,
            words.turn_text(row["actions"])
            + f" (seat {row['seat']})" * (table["seat"].nunique() > 1),
            share_of_games(row),
            f"{words.turn_text(row['reply'])} ({row['reply_share']:.0%})" * bool(row["reply"]),
        )
        for place, row in enumerate(table.to_dict("records"), start=1)
    ]


def openings(
    layout: Any,
    policies: PolicyLike | Iterable[PolicyLike] | None = None,
    games: int = 300,
    seed: int = 0,
    workers: int | None = None,
    *,
    most: int = 24,
    first: int | None = None,
    rules: Any = None,
    edition: str | None = None,
    progress: Progress = True,
    stop: threading.Event | None = None,
) -> Openings:
    """Play `games` on from each first turn of a layout or any set-up.

    Where there are over `most`, heats pick the best, which then play games of their own. `first`
    is the seat that opens. A turn goes up to the first action of chance or of another seat. Where
    chance deals first, a turn is played on from fresh deals, in those that allow it.
    """
    setup = resolve(layout, rules, edition)
    policies = setup.usual_player(Tier.JUDGING) if policies is None else policies
    if isinstance(first, str):
        raise InputError("First turns are those of one seat, so `first` must be its number.")
    study, games = Study.checked(setup, policies, seed, first), checked_games(games)
    most = whole_number("The most first turns", most, 1, MOST_LISTED)
    with RunOptions(workers, progress, stop) as run:
        return openings_of(study, games, most, run)


def openings_of(study: Study, games: int, most: int, run: RunOptions) -> Openings:
    """Play on from each first turn of a study, whose `first` is a seat or None."""
    setup, hooks, first = study.setup, review_hooks(study.setup), study.first
    assert not isinstance(first, str)
    with blamed():
        start = setup.start(first)
        turns, is_all = first_turns(start, min(games, _MOST_DEALS), child_seed(study.seed))
    if not turns:
        raise InputError(f"No seat has a turn to choose in {setup.name}.")
    cautions = analysis_hooks(setup).cautions(study.players)
    if not is_all:
        cautions.append(f"There are more first turns than the {len(turns):,} that were tried.")
    rows = _played(study, _best(study, turns, games, most, run), games, 0, run, hooks)
    table = pd.DataFrame([row for _, row in rows], columns=_COLUMNS)
    if run.interrupted:
        cautions.append("The run was stopped, so first turns or games are missing.")
    return Openings(
        table.sort_values("share", ascending=False, kind="stable", ignore_index=True),
        len(turns),
        study.names,
        run.interrupted,
        tuple(cautions),
        setup.notice,
        _start=start,
        _hooks=hooks,
    )


def _best(
    study: Study, turns: list[FirstTurn], games: int, most: int, run: RunOptions
) -> list[FirstTurn]:
    """Halve the field heat by heat. The heats' games are not reported: they flatter the winners."""
    heat = 0
    while len(turns) > most and not run.stopping:
        heat, each = heat + 1, max(_HEAT, games * most // (2 * len(turns)))
        ranked = sorted(_played(study, turns, each, heat, run), key=lambda one: -one[1]["share"])
        turns = [turn for turn, _ in ranked[: max(most, len(turns) // 2)]]
    return turns[:most]


def _played(
    study: Study,
    turns: Sequence[FirstTurn],
    games: int,
    heat: int,
    run: RunOptions,
    hooks: ReviewHooks | None = None,
) -> list[tuple[FirstTurn, dict[str, Any]]]:
    """Give each turn's row, with its main reply if `hooks` are given."""
    is_dealt = any(len(turn.ends) > 1 for turn in turns)
    # No deal is played twice, since two games of one deal would be alike.
    fixtures = [
        (
            replace(study, seed=child_seed(study.seed, heat, n), first=None, starts=(*turn.ends,)),
            min(games, len(turn.ends)) if is_dealt else games,
        )
        for n, turn in enumerate(turns)
    ]
    rows, total = [], sum(count for _, count in fixtures)
    with run.interruptible(), watched(run.progress, total, "games", "Openings") as report:
        done, shown = 0, run.showing(lambda more, _: report(done + more))
        for turn, (fixture, count) in zip(turns, fixtures, strict=True):
            row: dict[str, Any] = {"actions": turn.actions, "seat": turn.seat}
            row |= {"reply": [], "reply_share": 0.0, "players": study.names}
            if not is_dealt and (result := turn.ends[0].result) is not None:
                share = chances_of({result.winner: 1.0}, study.setup.seats)[turn.seat]
                rows.append((turn, row | dict.fromkeys(_COLUMNS[1:4], share) | {"games": count}))
                continue
            if len(results := run_study(fixture, count, shown)):
                row |= _share(results, turn.seat) | (_reply(results, turn, hooks) if hooks else {})
                rows.append((turn, row))
            run.insist_on_finishing()
            done += count
    return rows


def _share(results: Results, seat: int) -> dict[str, Any]:
    study, tally = study_of(results), tally_of(results)
    seats, nets = study.setup.seats, study.batch.nets
    games = np.bincount(tally["net_index"], tally["games"], nets).astype(np.int64)
    wins = wins_of(results).sum(axis=1)
    # Counted in a seat's parts of a game, so that a shared draw is a whole number.
    parts = seats * wins[:, seat] + (games - wins.sum(axis=1)) * (seats > 1)
    weight = variety_of(results) / seats
    found = across_nets(parts[:, None], seats * games[:, None], "", Confidence(), weight)
    return {name: float(found[name][0]) for name in _COLUMNS[1:4]} | {"games": len(results)}


def _reply(results: Results, turn: FirstTurn, hooks: ReviewHooks) -> dict[str, Any]:
    sample, batch = first_games(results, _REPLIES), study_of(results).batch
    replies = collections.Counter(
        tuple(reply_in(start, batch.record(game, line), turn.seat, hooks.exchange))
        for game, (start, line) in zip(sample["game"], lines_of(results, sample), strict=True)
    )
    [(reply, times)] = replies.most_common(1)
    return {"reply": list(reply), "reply_share": times / len(sample)}


def _chart(found: Openings) -> Picture:
    if found.table.empty:
        raise InputError("The run was stopped before its first game, so it shows nothing.")
    return opening_chart.chart_of(found.table, found._hooks.setup.seats, found.basis, found.notice)


def _on_board(found: Openings) -> Picture:
    notes = found.basis, found.notice
    drawn = not found.table.empty and found._hooks.openings_figure(
        found._start, found.table, *notes
    )
    return drawn or _chart(found)


register(Openings, {"board": _on_board, "shares": _chart})
