"""Exact odds, and the two units that they are about."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

import pandas as pd

from nukes_lab._core.errors import InputError, one_of
from nukes_lab._games.steampunk.analyses.harm import (
    Victim,
)
from nukes_lab._games.steampunk.analyses.words import lines
from nukes_lab._games.steampunk.engine.game import Game

SECTORS = ("front", "front side", "rear side", "rear")


@dataclass(frozen=True, repr=False, eq=False)
class Odds:
    """`chances` are exact fractions, and several may come true together. `table` has them too.

    For a shot, `totals` has the chance of each total on the damage table, if it hits.
    """

    what: str
    chances: Mapping[str, Fraction]
    totals: Mapping[int, Fraction]
    cautions: tuple[str, ...]

    @property
    def table(self) -> pd.DataFrame:
        rows = [(name, float(chance), str(chance)) for name, chance in self.chances.items()]
        return pd.DataFrame(rows, columns=["outcome", "chance", "exactly"])

    def __repr__(self) -> str:
        rows = (f"  {name}: {in_words(chance)}" for name, chance in self.chances.items())
        return lines(self.what, *rows, *self.cautions)


def in_words(chance: Fraction) -> str:
    if chance.denominator == 1:
        return "always" if chance else "never"
    rounded = (
        "under 0.1%"
        if chance < 0.001
        else "over 99.9%"
        if chance > 0.999
        else f"{float(chance):.1%}"
    )
    return rounded + f" ({chance})" * (chance.denominator < 10_000)


def _victim(game: Game, name: str) -> Victim:
    state = game.units[one_of("unit on the board", name, game.units)]
    return Victim(game.scenario.units[name], state["models"], state["wounds"])


def enemies(game: Game, one: str, other: str) -> tuple[Victim, Victim]:
    both = _victim(game, one), _victim(game, other)
    if game.scenario.seat_of(one) == game.scenario.seat_of(other):
        raise InputError(f"{one} and {other} are on the same side.")
    return both
