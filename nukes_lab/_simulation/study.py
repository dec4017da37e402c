"""Everything that decides a run's games."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.engine.edition import edition_named
from nukes_lab._games.nukes.engine.game import Game
from nukes_lab._games.nukes.engine.rules import Rules, RulesLike, is_uneven
from nukes_lab._games.nukes.engine.setting import in_edition, rules_for
from nukes_lab._games.nukes.players.base import Policy
from nukes_lab._games.nukes.players.batch import Table
from nukes_lab._games.nukes.players.players import PolicyLike, policy

ROTATE = "rotate"
# The names of stored parts give a game's number twelve digits.
_MOST_GAMES = 10**12


@dataclass(frozen=True)
class Study:
    layout: Layout
    rules: Rules
    policies: tuple[Policy, ...]
    seed: int
    first: int | str

    @classmethod
    def checked(
        cls,
        layout: Layout,
        rules: RulesLike,
        policies: PolicyLike | Iterable[PolicyLike],
        seed: int,
        first: int | str,
    ) -> "Study":
        layout = in_edition(layout, None, rules)
        seats = Game.new(layout, rules).seats
        if isinstance(first, str) and first != ROTATE:
            raise InputError(f"first must be a seat or 'rotate', not {quoted(first)}.")
        if first != ROTATE:
            first = whole_number("The seat that moves first", first, 0, seats - 1)
        return cls(
            layout, rules_for(layout, rules), seated(policies, layout), checked_seed(seed), first
        )

    @functools.cached_property
    def table(self) -> Table:
        starters = range(self.layout.seats) if self.first == ROTATE else [int(self.first)]
        openings = [Game.new(self.layout, self.rules, first=seat) for seat in starters]
        return Table(openings, self.policies, self.seed)

    def play(self, start: int, count: int) -> NDArray[Any]:
        return self.table.play(start, count)

    def as_frame(self, rows: NDArray[Any], start: int) -> pd.DataFrame:
        """The kernel's rows as users see them. Its narrow integers would overflow in their sums."""
        columns: dict[str, Any] = {"game": np.arange(start, start + len(rows), dtype=np.int64)}
        columns |= {name: rows[name].astype(np.int64) for name in rows.dtype.names or ()}
        columns["winner"] = pd.arrays.IntegerArray(columns["winner"], columns["winner"] < 0)
        columns["ending"] = pd.Categorical.from_codes(
            columns["ending"], list(edition_named(self.layout.edition).endings)
        )
        return pd.DataFrame(columns, copy=False)

    def no_games(self) -> pd.DataFrame:
        return self.as_frame(np.zeros(0, Table.row), 0)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "table"}


def checked_games(games: object, what: str = "The number of games", least: int = 1) -> int:
    return whole_number(what, games, least, _MOST_GAMES)


def usual_first(layout: Layout, rules: RulesLike) -> int | str:
    """A handicap belongs to a seat that moves first or does not, so its starter cannot rotate."""
    return 0 if is_uneven(rules_for(layout, rules)) else ROTATE


def is_single(given: object) -> bool:
    """Whether it is one thing, where a list of such things would do as well."""
    return isinstance(given, str | Mapping) or not isinstance(given, Iterable)


def as_list(given: Any) -> list[Any]:
    return [given] if is_single(given) else list(given)


def seated(policies: Any, layout: Layout) -> tuple[Policy, ...]:
    """One policy a seat, from a list of them or from one for all."""
    seats = layout.seats
    players = tuple(policy(source, edition=layout.edition) for source in as_list(policies))
    if not is_single(policies) and len(players) != seats:
        raise InputError(
            f"The board has {seats} seats, so it needs {seats} policies, not {len(players)}."
        )
    return players * (seats // len(players))
