"""Shares of wins in sentences."""

from collections.abc import Callable, Mapping
from typing import Any

import pandas as pd

from nukes_lab._analysis.counting import DRAW
from nukes_lab._analysis.intervals import percent
from nukes_lab._analysis.pie import OPENING_SIDE, TAKEN
from nukes_lab._analysis.verdicts import UNFAIR, most_telling
from nukes_lab._core.wording import opening, ordinal


def seat_label(seat: int, pie: pd.DataFrame | None) -> str:
    """Label a seat's row of shares, which under the pie rule is a player's."""
    return f"seat {seat}" if pie is None else f"begins in seat {seat}"


def seat_name(seat: int, has_pie: bool) -> str:
    """Name in a sentence whoever a seat's share belongs to."""
    return f"the player who begins in seat {seat}" if has_pie else f"seat {seat}"


def side_name(found: Any, seat: int) -> str:
    """Name a seat of a game that nobody starts, where its `home` is what people call it."""
    name = found.by_home["home"][seat]
    return f"the {name} side" if name else f"seat {seat}"


def share_findings(found: Any) -> list[str]:
    """Give a sentence on the order of play and one on the seats, for an `Advantage`."""
    draws = found.endings.set_index("ending").loc[DRAW]
    lead = [f"Most games are drawn: {percent(draws)}."] if draws["share"] > 0.5 else []
    if lead and not found.by_home["games"].any():
        return lead
    among = " of the other games" * bool(lead)

    def wins(row: Any) -> str:
        return f"wins {percent(row)}{among}" + f": {row['verdict']}" * (not lead) + "."

    seats, starters = len(found.by_home), found.by_start["first"].unique()
    if found.pie is not None:
        return lead + _under_pie(found, wins)
    if not found.has_starter:
        rows = found.by_home.head(seats if seats > 2 else 1).to_dict("records")
        return lead + [f"{opening(side_name(found, row['seat']))} {wins(row)}" for row in rows]
    if len(starters) == 1:
        return lead + [
            f"{_seat(row)} moves {ordinal((row['seat'] - starters[0]) % seats)} and {wins(row)}"
            for row in found.by_home.head(seats if seats > 2 else 1).to_dict("records")
        ]
    order, home = most_telling(found.by_order), most_telling(found.by_home)
    lines = [f"The seat that moves {order['order']} {wins(order)}", f"{_seat(home)} {wins(home)}"]
    if found.verdict == UNFAIR and UNFAIR not in (order["verdict"], home["verdict"]):
        cell = most_telling(found.by_start)
        lines.append(f"When seat {cell['first']} starts, seat {cell['seat']} {wins(cell)}")
    return lead + lines


def _under_pie(found: Any, wins: Callable[[Any], str]) -> list[str]:
    opener, home = found.by_order.iloc[0], most_telling(found.by_home)
    lines = [f"With the pie rule, the player who opens {wins(opener)}"]
    if found.by_start["first"].nunique() > 1:
        lines.append(f"The player who begins in seat {home['seat']}{_at(home)} {wins(home)}")
        if found.verdict == UNFAIR and UNFAIR not in (opener["verdict"], home["verdict"]):
            cell = most_telling(found.by_start.query("first == seat"))
            lines.append(f"The player who opens from seat {cell['first']} {wins(cell)}")
    return [*lines, pie_finding(found)]


def pie_finding(found: Any) -> str:
    pie = found.pie.set_index("measure")
    return (
        f"The second player took over the opener's side in {percent(pie.loc[TAKEN])} of the games. "
        f"That side won {percent(pie.loc[OPENING_SIDE])}, whoever held it."
    )


def _seat(row: Any) -> str:
    return f"Seat {row['seat']}{_at(row)}"


def _at(row: Any) -> str:
    return f", at {row['home']}," if row["home"] else ""


def rising_draws(advantages: Mapping[str, Any]) -> list[str]:
    """Doubt an unfair verdict that rests on the few games that better players have yet to draw."""
    draws = [found.endings.set_index("ending").loc[DRAW] for found in advantages.values()]
    *_, top = advantages.values()
    if top.verdict != UNFAIR or len(draws) < 2 or draws[-1]["low"] <= max(0.5, draws[-2]["high"]):
        return []
    return [
        f"The next weaker players drew only {percent(draws[-2])}, so the wins that are left may "
        "be mistakes."
    ]
