"""A verdict as the balance panel shows it."""

import math
from html import escape
from typing import Any

from nukes_lab._analysis.advantage import Advantage, compare
from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.fairer import BETTER, WORSE, Imbalance, change
from nukes_lab._analysis.intervals import percent, points
from nukes_lab._analysis.verdicts import FAIR, UNFAIR, UNKNOWN
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.design.measurement import name_of
from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import note

_KEY = "The intervals are 95%, and hold however often you look. Green is the fair band."
_CHANGES = {
    BETTER: ("Better: this board is fairer than the pinned one, for {} play.", "good"),
    WORSE: ("Worse: this board is less fair than the pinned one, for {} play.", "bad"),
    UNKNOWN: ("Better or worse is not yet known, for {} play.", "doubt"),
}


def balance_html(found: Balance, running: bool) -> str:
    mood = {FAIR: "good", UNFAIR: "bad"}.get(found.verdict, "doubt")
    lead = "So far: " if running else "Cancelled. " * found.interrupted
    rows = (cells for name, one in found.advantages.items() for cells in _rungs(name, one))
    html = note(found.notice, "doubt") + note(lead + found.headline, mood)
    html += parts.table(["Player", "Who", "0 to 100% of wins", "Share", "Games", ""], rows)
    html += "" if running else parts.bullets(found.findings)
    return html + parts.faint(_KEY)


def pin_html(board: Layout, beside: str) -> str:
    """Show the pinned board and its name, with the comparison or the reason for none beside it."""
    thumbnail = f'<div class="nl-thumb">{board_svg(board)}</div>'
    words = parts.title(f"Pinned: {name_of(board)}") + beside
    return f'<div class="nl-pin">{thumbnail}<div>{words}</div></div>'


def comparison_html(pinned: Balance, found: Balance) -> str:
    moved = change(pinned, found)
    verdict, mood = _CHANGES[moved.verdict]
    before, after = (one.results[found.leading] for one in (pinned, found))
    gaps = (
        f"At its worst, a seat's share of the wins is {_gap(moved.after)} from an even share. "
        f"On the pinned board it is {_gap(moved.before)}."
    )
    tables = [one.advantages[found.leading].table for one in (pinned, found)]
    tables.append(compare(before, after, anytime=True))
    rows = (
        [moves["who"], percent(old), percent(new), points(moves)]
        for old, new, moves in zip(*(_distinct(t, after.layout.seats) for t in tables), strict=True)
    )
    games = (
        f"The pinned board had {len(before):,} games and this one {len(after):,}, {after.players}."
    )
    if before.first != after.first:
        games += " With a handicap seat 0 always starts, and without one the seats take turns to."
    return (
        note(f"{verdict.format(found.leading)} {moved.why}".strip(), mood)
        + parts.faint(gaps)
        + parts.table(["Against the pinned board", "Pinned", "This", "Change"], rows)
        + parts.faint(games)
    )


def _gap(gap: Imbalance) -> str:
    low, high = math.floor(100 * gap.low), math.ceil(100 * gap.high)
    return f"{100 * gap.value:.0f} points (likely {low} to {high})"


def _distinct(table: Any, seats: int) -> list[dict[str, Any]]:
    """With two seats, every second row only mirrors the one before."""
    return table.to_dict("records")[:: 2 if seats == 2 else 1]


def _rungs(name: str, found: Advantage) -> list[list[str]]:
    band = (1 / found.layout.seats - found.margin, 2 * found.margin)

    def scale(r: dict[str, Any]) -> str:
        pieces = {"band": band, "span": (r["low"], r["high"] - r["low"])}
        html = "".join(
            f'<div class="{c}" style="left:{x:.1%};width:{d:.1%}"></div>'
            for c, (x, d) in pieces.items()
        )
        html += f'<div class="dot" style="left:{r["share"]:.1%}"></div>'
        return f'<div class="nl-scale">{html}</div>'

    return [
        [escape(name) * (not n), r["who"], scale(r), percent(r), f"{r['games']:,}", r["verdict"]]
        for n, r in enumerate(_distinct(found.table, found.layout.seats))
    ]
