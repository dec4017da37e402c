"""What all the answers say alike: whose games they are, and what hangs on the way of playing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from nukes_lab._analysis.causes import Row, as_row
from nukes_lab._analysis.intervals import ALPHA, shares
from nukes_lab._analysis.phrases import share_of_games
from nukes_lab._core.wording import listed
from nukes_lab._games.steampunk.scenario.building import BuiltUnit

INEXACT = (
    "* Not imported exactly. A unit that lost a special rule is weaker here than at the table."
)
WAYS_OF_PLAYING = (
    "greedy is the usual computer player, and search a stronger one. assault, shoot and evade have "
    "one-sided styles. Firing at the nearest enemy is a test of our doctrine, by which each weapon "
    "fires at its easiest target."
)


def share_row(wins: int, games: int, players: str, claims: int = 1) -> Row:
    """The intervals of so many claims hold all together."""
    return as_row(shares(wins, games, players, ALPHA / claims))


def lean(row: Mapping[str, Any], even: float = 0.5) -> int:
    """Say on which side of even the whole interval lies, or 0."""
    return int(row["low"] > even) - int(row["high"] < even)


def with_players(rows: Iterable[Row]) -> str:
    return listed(f"{share_of_games(row)} with {row['players']}" for row in rows)


def other_ways(rows: Sequence[Row]) -> str:
    """Say whether a share, the first row's, holds under the other ways of playing."""
    lead, *others = rows
    others = [row for row in others if row["games"]]
    if not others:
        return ""
    if unlike := [row for row in others if lean(row) not in (0, lean(lead))]:
        return f"That hangs on the way of playing: it wins {with_players(unlike)}."
    low, high = (pick(row["share"] for row in others) for pick in (min, max))
    found = "reverses that" if lean(lead) else "shows an edge"
    return f"No other way of playing clearly {found}: they give from {low:.0%} to {high:.0%}."


def marks(units: Iterable[BuiltUnit]) -> list[str]:
    """Give the line that explains a *, if any of these units has one."""
    return [INEXACT] * any(unit.notes for unit in units)


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))
