"""What all the answers say alike: whose games they are, and what hangs on the way of playing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from nukes_lab._analysis.causes import Row, as_row, is_clear
from nukes_lab._analysis.intervals import ALPHA, difference, shares
from nukes_lab._analysis.phrases import share_of_games
from nukes_lab._core.wording import listed
from nukes_lab._games.steampunk.scenario.building import BuiltUnit

DEPENDS = "depends on play"
INEXACT = (
    "* Not imported exactly. A unit that lost a special rule is weaker here than at the table."
)
WAYS_OF_PLAYING = (
    "Each finding is tried in six ways. Beginners are the computer player greedy, and casual "
    "players are search. Three more have one style each: assault, shoot and evade. In the last, "
    "greedy leaves our doctrine, by which each weapon fires at its easiest target."
)
_UNDER = {
    "greedy": "between beginners",
    "search": "between casual players",
    "assault": "when both sides close in",
    "shoot": "when both sides stand and shoot",
    "evade": "when both sides keep away",
    "greedy firing at the nearest": "when weapons fire at the nearest enemy",
}


def under(row: Mapping[Any, Any] | pd.Series) -> str:
    """Say in a designer's words how a row's games were played."""
    return _UNDER.get(row["players"], f"between {row['players']} players")


def share_under(row: Mapping[Any, Any] | pd.Series) -> str:
    return f"{share_of_games(row)} {under(row)}"


def share_row(wins: int, games: int, players: str, claims: int = 1) -> Row:
    """The intervals of so many claims hold all together."""
    return as_row(shares(wins, games, players, ALPHA / claims))


def lean(row: Mapping[str, Any], even: float = 0.5) -> int:
    """Say on which side of even the whole interval lies, or 0."""
    return int(row["low"] > even) - int(row["high"] < even)


def other_ways(rows: Sequence[Row], in_brief: bool = False) -> str:
    """Say whether a share, the first row's, holds under the other ways of playing."""
    lead, *others = rows
    others = [row for row in others if row["games"]]
    if not others:
        return ""
    if unlike := [row for row in others if lean(row) not in (0, lean(lead))]:
        return f"That hangs on the way of playing: it wins {listed(map(share_under, unlike))}."
    said = f"No other way of playing clearly {'reverses that' if lean(lead) else 'shows an edge'}"
    if in_brief or not (unlike := [row for row in others if is_clear(difference(lead, row))]):
        return f"{said}."
    return f"{said}, though it wins {listed(map(share_under, unlike))}."


def marks(units: Iterable[BuiltUnit]) -> list[str]:
    """Give the line that explains a *, if any of these units has one."""
    return [INEXACT] * any(unit.notes for unit in units)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))
