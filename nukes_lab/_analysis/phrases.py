"""A share of the wins, and whose it is, in a designer's words."""

import math
from fractions import Fraction
from typing import Any

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.counting import DRAW
from nukes_lab._analysis.curve import Role, rotates
from nukes_lab._analysis.findings import seat_name, side_name
from nukes_lab._core.wording import counted, opening, ordinal

_RARE = [Fraction(1, n) for n in (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 50, 100)]
_RARE += [Fraction(2, 5), Fraction(3, 10)]
_FRACTIONS = [*_RARE, *(1 - fraction for fraction in _RARE)]


def sentence(text: str) -> str:
    return f"{opening(text)}."


def likely(row: Any) -> str:
    """Give an interval as 'likely 9 to 18%'. The ends round outward."""
    return f"likely {math.floor(100 * row['low'])} to {math.ceil(100 * row['high'])}%"


def whole_percent(share: float) -> str:
    """Round a share, but never to none or to all."""
    return "under 1%" if 0 < share < 0.01 else "over 99%" if 0.99 < share < 1 else f"{share:.0%}"


def share_of_games(row: Any) -> str:
    """Give a share as '13% of 900 games (likely 9 to 18%)'."""
    amount = {0: "none", 1: "all"}.get(row["share"]) or whole_percent(row["share"])
    return f"{amount} of {counted(int(row['games']), 'game')} ({likely(row)})"


def how_often(row: Any) -> str:
    """Give a share as 'about 1 game in 8 (13% of 900 games, likely 9 to 18%)', if one is near."""
    share = row["share"]
    near = min(_FRACTIONS, key=lambda fraction: abs(fraction - share))
    if abs(near - share) > min(0.015, 0.15 * min(share, 1 - share)):
        return share_of_games(row)
    return (
        f"about {counted(near.numerator, 'game')} in {near.denominator} "
        f"({whole_percent(share)} of {counted(int(row['games']), 'game')}, {likely(row)})"
    )


def draws_of(found: Advantage) -> Any:
    """Give the share of draws if most games are drawn, or else None."""
    draws = found.endings.set_index("ending").loc[DRAW]
    return draws if draws["share"] > 0.5 else None


def place_word(found: Advantage) -> str:
    if not found.has_starter:
        return "side"
    return "home" if found.by_home["home"].any() else "seat"


def who(role: Role, found: Advantage) -> str:
    """Name whoever has a role, as the subject of a sentence."""
    has_pie = found.pie is not None
    if role.seat is not None:
        return seat_name(role.seat, has_pie) if found.has_starter else side_name(found, role.seat)
    if role.place == 0:
        return "the player who opens" if has_pie else "the starter"
    return f"the seat that moves {ordinal(role.place or 0)}"


def when(role: Role) -> str:
    """Say which games a seat's share is of, to follow its verb."""
    if role.first is not None:
        return " when it starts" if role.first == role.seat else f" when seat {role.first} starts"
    return ""


def fixed_starter(found: Advantage) -> int | None:
    is_fixed = found.has_starter and not rotates(found)
    return int(found.by_start["first"].iloc[0]) if is_fixed else None


def wins(role: Role, found: Advantage, plain: bool = False) -> str:
    """Say 'the starter wins about 1 game in 8 (...)', or with `plain` only the percentage."""
    row = role.row(found)
    if not row["games"]:
        return "no game had a winner"
    among = "of the games with a winner, " * (draws_of(found) is not None)
    amount = share_of_games(row) if plain else how_often(row)
    return f"{among}{who(role, found)} wins {amount}{when(role)}"
