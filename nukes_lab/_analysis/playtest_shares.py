"""A club's shares on one board, and the simulated levels' shares of the same games."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy import special

from nukes_lab._analysis.balance import Balance, curve_of
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.intervals import ALPHA, difference
from nukes_lab._analysis.playtest_model import Board, SeatModel
from nukes_lab._analysis.verdicts import FAIR, MARGIN, UNFAIR, UNKNOWN, judged
from nukes_lab._core.wording import ordinal

# A level's name, players and shares, as plain data that the designer can keep.
Level: TypeAlias = dict[str, Any]
Row: TypeAlias = dict[str, Any]

CLUB = "your games"
# A seat counts as a starter once it has started this part of its fair number of games.
_OFTEN_ENOUGH = 0.2
# People and a role are one if the seating leaves under this part of the games, and under so many.
_LEAST_KEPT, _FEWEST_KEPT = 0.2, 5
# Forecasts are of the games that show a difference 4 times in 5.
_POWER = 0.8
# How much people's spread in log odds flattens a chance of winning (Zeger, Liang and Albert).
_FLATTENING = 0.35


def levels_in(found: Balance) -> list[Level]:
    curve, columns = curve_of(found), ["share", "low", "high", "games"]
    return [
        {
            "level": curve.levels[key].name,
            "players": one.players,
            "notice": one.notice,
            "order": one.by_order[columns].fillna(0).to_dict("records"),
            "home": one.by_home[columns].fillna(0).to_dict("records"),
            "start": one.by_start.dropna(subset="first")[["first", "seat", *columns]]
            .fillna(0)
            .to_dict("records"),
        }
        for key, one in found.advantages.items()
    ]


@dataclass(frozen=True)
class BoardShares:
    """`why_alone` says why a board has no levels, if they were asked for."""

    board: Board
    games: pd.DataFrame
    model: SeatModel | None
    levels: Sequence[Level] = ()
    why_alone: str = ""

    @property
    def seats(self) -> int:
        return self.board[1]

    @cached_property
    def decided(self) -> pd.DataFrame:
        return self.games[self.games["winner"].notna()]

    @cached_property
    def own_starters(self) -> list[int]:
        """The seats that started often enough to speak of."""
        counts = self.decided["first"].value_counts()
        return sorted(map(int, counts.index[counts >= _OFTEN_ENOUGH * counts.sum() / self.seats]))

    @cached_property
    def level_starters(self) -> list[int]:
        return sorted({cell["first"] for level in self.levels for cell in level["start"]})

    @property
    def has_starter(self) -> bool:
        """Only its levels can tell that a game has none."""
        return not self.levels or bool(self.level_starters)

    @cached_property
    def is_comparable(self) -> bool:
        return not self.has_starter or bool(set(self.own_starters) & set(self.level_starters))

    @cached_property
    def starters(self) -> list[int]:
        """The starters whose games the shares are of: those that the levels have too."""
        both = [seat for seat in self.own_starters if seat in self.level_starters]
        return (both or self.own_starters) * self.has_starter

    @cached_property
    def roles(self) -> list[Role]:
        """The places in the order of play and the seats, as far as the games tell them apart."""
        told = range(self.seats if self.seats > 2 else 1) if len(self.decided) else ()
        by_seat = len(self.starters) in (0, self.seats)
        return [Role(n) for n in told if self.starters] + [Role(seat=n) for n in told if by_seat]

    @property
    def alpha(self) -> float:
        """The intervals of one board hold all together."""
        return ALPHA / len(self.roles)

    def who(self, role: Role) -> str:
        if role.seat is not None:
            return f"player {role.seat + 1}'s seat"
        return f"whoever moves {ordinal(role.place)}" if role.place else "the starter"

    @cached_property
    def club(self) -> dict[Role, Row]:
        return {role: self._club_row(role) for role in self.roles}

    def _club_row(self, role: Role) -> Row:
        assert self.model
        games = self.decided
        games = games[games["first"].isin(self.starters)] if self.starters else games
        seat = (games["first"] + role.place) % self.seats if role.seat is None else role.seat
        wins = int((games["winner"] == seat).sum())
        found = self.model.share(self.board, role, self.starters, self.alpha)
        is_told = found.kept >= _LEAST_KEPT or found.kept * len(games) >= _FEWEST_KEPT
        share, low, high = found[:3] if is_told else (np.nan, 0.0, 1.0)
        # No number of losses shows that a role can win at all, and likewise for wins.
        low, high = low if wins else 0.0, high if wins < len(games) else 1.0
        [verdict] = judged(pd.Series([low]), pd.Series([high]), 1 / self.seats, MARGIN)
        return {
            **{"level": CLUB, "players": CLUB, "share": share, "low": low, "high": high},
            **{"games": len(games), "wins": wins, "counted": wins / len(games)},
            **{"verdict": verdict, "is_told": is_told, "worth": found.worth * is_told},
        }

    def level_rows(self, role: Role) -> list[Row]:
        """Give each level's share, and whether it `agrees` with the club's where that is known."""
        rows, own = [], self.club[role]
        for level in self.levels if self.is_comparable else ():
            if (row := self._level_row(level, role))["games"]:
                gap = difference(row, own)
                agrees = bool(gap["low"] <= 0 <= gap["high"]) if own["is_told"] else None
                rows.append({k: level[k] for k in ("level", "players")} | row | {"agrees": agrees})
        return rows

    def _level_row(self, level: Level, role: Role) -> Row:
        if self.starters == self.level_starters:
            return level["order"][role.place] if role.seat is None else level["home"][role.seat]
        cells = pd.DataFrame(level["start"]).set_index(["first", "seat"])
        cells = cells.reindex([(s, role.seat_when(s, self.seats)) for s in self.starters]).fillna(0)
        games = int(cells["games"].sum()) * bool(cells["games"].all())
        return cells.mean().to_dict() | {"games": games}

    @cached_property
    def agreement(self) -> dict[str, bool]:
        """Say of each level whether all its shares agree with the club's."""
        found: dict[str, bool] = {}
        for row in (row for role in self.roles for row in self.level_rows(role)):
            if row["agrees"] is not None:
                found[row["level"]] = found.get(row["level"], True) and row["agrees"]
        return found

    @cached_property
    def shown(self) -> list[Role]:
        """The least even place in the order of play, and the least even seat."""

        def weight(role: Role) -> tuple[bool, float]:
            row = self.club[role]
            return row["verdict"] == UNFAIR, np.nan_to_num(
                abs(row["share"] - 1 / self.seats), nan=-1
            )

        kinds = ([r for r in self.roles if (r.seat is None) == order] for order in (True, False))
        return [max(roles, key=weight) for roles in kinds if roles]

    @property
    def verdict(self) -> str:
        verdicts = {row["verdict"] for row in self.club.values()}
        return UNFAIR if UNFAIR in verdicts else FAIR if verdicts == {FAIR} else UNKNOWN

    def more_games(self, role: Role, share: float, other: float, power: float = _POWER) -> float:
        """Foretell the games, with seats and start swapped, that tell a true share from another."""
        assert self.model
        share, other = np.clip([share, other], 0.02, 0.98)
        # The arcsine makes the luck of a game the same at every share.
        gap = 2 * abs(np.arcsin(np.sqrt(share)) - np.arcsin(np.sqrt(other)))
        needed = (special.ndtri([1 - self.alpha / 2, power]).sum() / max(gap, 1e-6)) ** 2
        each = 1 / np.sqrt(1 + 2 * _FLATTENING * self.model.spread**2)
        each *= len(self.decided) / len(self.games)
        return float(max(needed - self.club[role]["worth"], 0) / each)

    @property
    def table(self) -> pd.DataFrame:
        rows = [
            {"board": self.board[0], "seats": self.seats, "who": self.who(role)} | row
            for role in self.roles
            for row in [self.club[role], *self.level_rows(role)]
        ]
        columns = ["board", "seats", "who", "level", "share", "low", "high", "games", "players"]
        return pd.DataFrame(rows, columns=[*columns, "counted", "agrees"])
