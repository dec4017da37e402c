"""A verdict as the balance panel shows it."""

from html import escape
from typing import Any

from nukes_lab._analysis.advantage import FAIR, UNFAIR, Advantage, compare
from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.intervals import percent, points
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import note

_KEY = "The intervals are 95%, and hold however often you look. Green is the fair band."


def balance_html(found: Balance, pinned: Balance | None, running: bool) -> str:
    mood = {FAIR: "good", UNFAIR: "bad"}.get(found.verdict, "doubt")
    lead = "So far: " if running else "Cancelled. " * found.interrupted
    rows = (cells for name, one in found.advantages.items() for cells in _rungs(name, one))
    html = note(found.notice, "doubt") + note(lead + found.headline, mood)
    html += parts.table(["Player", "Who", "0 to 100% of wins", "Share", "Games", ""], rows)
    html += "" if running else parts.bullets(found.findings)
    if pinned and found.leading in pinned.results:
        before, after = (one.results[found.leading] for one in (pinned, found))
        html += parts.title("Against the pinned board") + parts.bullets(
            f"{r['who']}: {r['before']:.1%} to {r['after']:.1%}, {points(r)}; "
            f"{r['games_before']:,} and {r['games']:,} games, {r['players']}"
            for r in _distinct(compare(before, after, anytime=True), after.layout.seats)
        )
    return html + parts.faint(_KEY)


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
