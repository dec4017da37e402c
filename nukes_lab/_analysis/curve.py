"""One share of the wins, followed from the weakest level of play to the strongest."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import pandas as pd

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.counting import is_stalled
from nukes_lab._analysis.findings import rising_draws, seat_label
from nukes_lab._analysis.intervals import difference
from nukes_lab._analysis.levels import Level, level_of
from nukes_lab._analysis.verdicts import FAIR, SEVERITY, UNFAIR, UNKNOWN, judged
from nukes_lab._core.effort import Tier
from nukes_lab._core.wording import ordinal
from nukes_lab._simulation.results import Results, study_of

RISES, FALLS, WAVERS, FLAT = "rises", "falls", "wavers", "flat"


class Role(NamedTuple):
    """Whose wins a share counts: a `place` in the order of play, or a `seat`.

    With `first`, it counts only the games which that seat started.
    """

    place: int | None = None
    seat: int | None = None
    first: int | None = None

    def row(self, found: Advantage) -> dict[str, Any]:
        if self.place is not None:
            return found.by_order.iloc[self.place].to_dict()
        if self.first is None:
            return found.by_home.iloc[self.seat].to_dict()
        cells = found.by_start.set_index(["first", "seat"])
        if (self.first, self.seat) in cells.index:
            return cells.loc[self.first, self.seat].to_dict()
        unseen = {"share": float("nan"), "low": 0.0, "high": 1.0, "games": 0, "wins": 0}
        return unseen | {"players": found.players, "verdict": UNKNOWN}

    def seat_when(self, first: int, seats: int) -> int:
        """Give the seat that has this role in a game which `first` starts."""
        return (first + (self.place or 0)) % seats if self.seat is None else self.seat

    def label(self, found: Advantage) -> str:
        if self.seat is None:
            return f"moves {ordinal(self.place or 0)}"
        when = "" if self.first is None else f" when seat {self.first} starts"
        return seat_label(self.seat, found.pie) + when


def rotates(found: Advantage) -> bool:
    return bool(found.by_start["first"].nunique() > 1)


def _most_unequal(found: Advantage, roles: list[Role]) -> Role:
    def weight(role: Role) -> tuple[int, float]:
        row = role.row(found)
        gap = row["share"] - 1 / len(found.by_home) if row["games"] else 0.0
        # Of two shares that are as far from even, the favoured one is the easier to speak of.
        return SEVERITY[row["verdict"]], round(abs(gap), 9) + 1e-10 * (gap > 0)

    return max(roles, key=weight)


def order_role(found: Advantage) -> Role:
    """Pick the place in the order of play that is least even: with two seats, the starter's.

    Where nobody starts, it picks a seat.
    """
    seats = len(found.by_home)
    if not found.has_starter:
        return home_role(found)
    return _most_unequal(found, [Role(place) for place in range(seats if seats > 2 else 1)])


def home_role(found: Advantage) -> Role:
    return _most_unequal(found, [Role(seat=seat) for seat in range(len(found.by_home))])


def telling_role(found: Advantage) -> Role:
    """Pick the share that a level's verdict rests on."""
    if not rotates(found):
        return order_role(found)
    role = _most_unequal(found, [order_role(found), home_role(found)])
    if found.verdict == UNFAIR and role.row(found)["verdict"] != UNFAIR:
        cells = found.by_start[["seat", "first"]].to_numpy().tolist()
        return _most_unequal(found, [Role(None, seat, first) for seat, first in cells])
    return role


def is_nearly_fair(table: pd.DataFrame, even: float, margin: float) -> bool:
    """Say whether every share was measured within the margin, and is surely within twice it."""
    close = ((table["share"] - even).abs() <= margin).all()
    return bool(close) and set(judged(table["low"], table["high"], even, 2 * margin)) == {FAIR}


class Trend(NamedTuple):
    """How a share moves from the level `weak` to the level `strong`, if it surely does."""

    way: str
    weak: str
    strong: str


@dataclass(frozen=True)
class Curve:
    """The levels of a verdict, weakest first, by their players' names."""

    advantages: Mapping[str, Advantage]
    results: Mapping[str, Results]

    @property
    def top(self) -> str:
        return list(self.advantages)[-1]

    @property
    def even(self) -> float:
        return 1 / len(self.advantages[self.top].by_home)

    @cached_property
    def levels(self) -> dict[str, Level]:
        return {key: level_of(self.results[key]) for key in self.advantages}

    @cached_property
    def verdicts(self) -> dict[str, str]:
        """The verdict of each level that counts: the strongest, and any that guides to people."""
        counting = [key for key, level in self.levels.items() if level.guide or key == self.top]
        verdicts = {key: self.advantages[key].verdict for key in counting}
        return verdicts | ({self.top: UNKNOWN} if rising_draws(self.advantages) else {})

    def stands_in_the_way(self, key: str) -> bool:
        """Say whether a level keeps the set-up from being called fair."""
        found = self.advantages[key]
        if self.verdicts[key] != UNKNOWN or key == self.top:
            return self.verdicts[key] != FAIR
        # Under the pie rule, even shares prove nothing by themselves.
        trusted = found.pie is None and not is_stalled(self.results[key])
        return not (trusted and is_nearly_fair(found.table, self.even, found.margin))

    @cached_property
    def deciding(self) -> str:
        """The strongest of the levels with the worst verdict."""
        against = [key for key in reversed(self.verdicts) if self.stands_in_the_way(key)]
        return max(against, key=lambda key: SEVERITY[self.verdicts[key]], default=self.top)

    @property
    def verdict(self) -> str:
        return self.verdicts[self.deciding]

    @cached_property
    def role(self) -> Role:
        return telling_role(self.advantages[self.deciding])

    @cached_property
    def rows(self) -> dict[str, dict[str, Any]]:
        return {key: self.role.row(found) for key, found in self.advantages.items()}

    @property
    def table(self) -> pd.DataFrame:
        who = self.role.label(self.advantages[self.top])
        rows = [
            row | {"level": self.levels[key].name, "who": who, "counts": key in self.verdicts}
            for key, row in self.rows.items()
        ]
        columns = ["level", "players", "share", "low", "high", "games", "who", "verdict", "counts"]
        return pd.DataFrame(rows)[columns]

    @cached_property
    def trend(self) -> Trend | None:
        """Test the share's change over the levels that count, or else from the level below."""
        keys = list(self.verdicts)
        if len(keys) < 2:
            keys = [key for key in self.advantages if _thinks(self.results[key])][-2:]
        keys = [key for key in keys if self.rows[key]["games"]]
        if len(keys) < 2:
            return None

        def way(weak: str, strong: str) -> str:
            moved = difference(self.rows[weak], self.rows[strong])
            return RISES if moved["low"] > 0 else FALLS if moved["high"] < 0 else FLAT

        ways = {way(weak, strong) for n, weak in enumerate(keys) for strong in keys[n + 1 :]}
        overall = way(keys[0], keys[-1])
        return Trend(overall if ways <= {overall, FLAT} else WAVERS, keys[0], keys[-1])


def _thinks(results: Results) -> bool:
    return any(player.tier > Tier.RANDOM for player in study_of(results).players)
