"""What a scar, a city, a border or a bonus does to the starts and the turn order."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from nukes_lab._analysis.intervals import difference, points
from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, quoted
from nukes_lab._games.risk_legacy.analyses.sample import Trial
from nukes_lab._games.risk_legacy.analyses.starts import Starts, starts_in
from nukes_lab._games.risk_legacy.board import editing
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.editing import named_among
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._games.risk_legacy.setup import RiskSetup

_WORDS = {
    "order": "Moving {}",
    "continent": "A start in the continent {}",
    "start": "A start in {}",
}
_MOST_TOLD = 8


@dataclass(frozen=True, repr=False, eq=False)
class Effect:
    """`table` has a row for each place in the turn `order`, `continent` and `start` on both boards.

    The intervals of one `kind` hold together, and `clear` marks one that leaves out 0.
    """

    before: Starts
    after: Starts
    table: pd.DataFrame

    @property
    def findings(self) -> list[str]:
        clear = self.table[self.table["clear"]].sort_values("change", key=abs, ascending=False)
        lines = [
            f"{_WORDS[row['kind']].format(shown(row['name']))} goes from {row['before']:.0%} to "
            f"{row['after']:.0%} of the wins: {points(row)}."
            for row in clear.head(_MOST_TOLD).to_dict("records")
        ]
        lines += [f"And {len(clear) - _MOST_TOLD} more."] * (len(clear) > _MOST_TOLD)
        old, new = (set(one.by_start["start"]) for one in (self.before, self.after))
        gone = [f"{shown(name)} is no longer a legal start." for name in sorted(old - new)]
        return (lines or ["No share changes by more than luck could explain."]) + gone[:_MOST_TOLD]

    def __repr__(self) -> str:
        basis = (
            f"{counted(self.after.games, 'game')} on each board between {self.after.players} "
            "players, with factions and starts dealt by lot."
        )
        lines = [self.after.setup.notice, *self.findings, basis, *self.after.cautions]
        return "\n".join(filter(None, lines))


def changed_board(
    board: Board,
    marks: Mapping[str, Mapping[str, Any] | None],
    bonuses: Mapping[str, int] | None,
    borders: Iterable[Sequence[str]],
) -> Board:
    for key, entries in {**marks, "bonuses": bonuses}.items():
        if not isinstance(entries or {}, Mapping):
            raise InputError(f"The {key} must be names with values, not {quoted(entries)}.")
    for key, entries in marks.items():
        for name, value in (entries or {}).items():
            board = editing.with_entry(
                board, key, named_among("territory", name, board.territories), value
            )
    for name, bonus in (bonuses or {}).items():
        board = editing.with_bonus(board, named_among("continent", name, board.continents), bonus)
    for pair in borders:
        if isinstance(pair, str) or len(pair) != 2:
            raise InputError(f"The borders must be a list of pairs, and {quoted(pair)} is no pair.")
        a, b = (named_among("territory", name, board.territories) for name in pair)
        board = editing.with_border(board, a, b, None if b in board.touches[a] else editing.LAND)
    return board


def effect_of(setup: RiskSetup, changed: RiskSetup, trial: Trial) -> Effect:
    played = trial.play([setup, changed], deal=True)
    before, after = (
        starts_in(s, r, trial.player.name) for s, r in zip((setup, changed), played, strict=True)
    )
    tables = []
    for kind in _WORDS:
        old, new = (
            getattr(one, f"by_{kind}").query("games > 0").set_index(kind) for one in (before, after)
        )
        names = [name for name in old.index if name in new.index]
        both = (table.loc[names].reset_index(drop=True) for table in (old, new))
        tables.append(pd.DataFrame({"kind": kind, "name": names, **difference(*both)}))
    table = pd.concat(tables, ignore_index=True)
    return Effect(before, after, table.assign(clear=(table["low"] > 0) | (table["high"] < 0)))
