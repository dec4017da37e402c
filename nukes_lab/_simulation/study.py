"""Everything that decides a run's games."""

import functools
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nukes_lab._core.batch import ROTATE, Batch, First
from nukes_lab._core.errors import InputError, checked_seed, whole_number
from nukes_lab._core.lists import as_list, is_single
from nukes_lab._core.policy import Player, PolicyLike
from nukes_lab._core.resolved import ResolvedSetup
from nukes_lab._core.wording import quoted
from nukes_lab._simulation.hooks import simulation_hooks

# The names of stored parts give a game's number twelve digits.
_MOST_GAMES = 10**12


@dataclass(frozen=True)
class Study:
    setup: ResolvedSetup
    players: tuple[Player, ...]
    seed: int
    first: First
    # The positions that its games take in turn, if they do not start at the beginning.
    starts: tuple[Any, ...] = ()

    @classmethod
    def checked(
        cls,
        setup: ResolvedSetup,
        policies: PolicyLike | Iterable[PolicyLike],
        seed: int,
        first: First,
    ) -> "Study":
        setup.insist_on_playable()
        first = setup.checked_first(checked_first(first, setup.seats))
        return cls(setup, seated(policies, setup), checked_seed(seed), first)

    @property
    def names(self) -> str:
        """The players' names by seat, such as "greedy vs rush"."""
        names = [player.name for player in self.players]
        if len(names) > 3 and len(set(names)) == 1:
            return f"{names[0]} in all {len(names)} seats"
        return " vs ".join(names)

    @functools.cached_property
    def batch(self) -> Batch:
        if self.starts:
            return simulation_hooks(self.setup).batch_from(self.starts, self.players, self.seed)
        return self.setup.batch(self.players, self.seed, self.first)

    def play(self, start: int, count: int) -> NDArray[Any]:
        return self.batch.play(start, count)

    def as_frame(self, rows: NDArray[Any], start: int) -> pd.DataFrame:
        """Show a batch's rows as users see them. Narrow integers would overflow in their sums."""
        columns: dict[str, Any] = {"game": np.arange(start, start + len(rows), dtype=np.int64)}
        for name in self.batch.row.names or ():
            column = rows[name]
            is_text = column.dtype.kind in "OU"
            kind = np.bool_ if column.dtype.kind == "b" else np.int64
            columns[name] = pd.array(column, "str") if is_text else column.astype(kind)
        columns["winner"] = pd.arrays.IntegerArray(columns["winner"], columns["winner"] < 0)
        if not self.setup.has_starter:
            columns["first"] = pd.arrays.IntegerArray(
                columns["first"], np.ones(len(rows), np.bool_)
            )
        if rows["ending"].dtype.kind == "i":
            columns["ending"] = pd.Categorical.from_codes(columns["ending"], self.setup.endings)
        return pd.DataFrame(columns, copy=False)

    def no_games(self) -> pd.DataFrame:
        return self.as_frame(self.batch.rows([]), 0)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "batch"}


def checked_games(games: object, what: str = "The number of games", least: int = 1) -> int:
    return whole_number(what, games, least, _MOST_GAMES)


def checked_first(first: object, seats: int) -> First:
    if isinstance(first, str) and first != ROTATE:
        raise InputError(f"first must be a seat or 'rotate', not {quoted(first)}.")
    if first is None or isinstance(first, str):
        return first
    return whole_number("The seat that moves first", first, 0, seats - 1)


def seated(policies: Any, setup: ResolvedSetup) -> tuple[Player, ...]:
    """Give one player a seat, from a list of policies or from one for all."""
    seats, players = setup.seats, tuple(map(setup.player, as_list(policies)))
    if not is_single(policies) and len(players) != seats:
        raise InputError(
            f"The {setup.noun} has {seats} seats, so it needs {seats} policies, not {len(players)}."
        )
    return players * (seats // len(players))
