"""A verdict as the balance panel shows it."""

import math
from html import escape
from typing import Any

from nukes_lab._analysis.advantage import Advantage, compare
from nukes_lab._analysis.balance import Balance
from nukes_lab._analysis.fairer import BETTER, WORSE, Imbalance, change
from nukes_lab._analysis.intervals import percent, points
from nukes_lab._analysis.verdicts import FAIR, UNFAIR, UNKNOWN
from nukes_lab._widgets import parts
from nukes_lab._widgets.hooks import WidgetHooks
from nukes_lab._widgets.parts import note

_KEY = "The intervals are 95%, and hold however often you look. Green is the fair band."
_CHANGES = {
    BETTER: ("Better: this {noun} is fairer than the pinned one, for {level} play.", "good"),
    WORSE: ("Worse: this {noun} is less fair than the pinned one, for {level} play.", "bad"),
    UNKNOWN: ("Better or worse is not yet known, for {level} play.", "doubt"),
}


def balance_html(found: Balance, running: bool) -> str:
    mood = {FAIR: "good", UNFAIR: "bad"}.get(found.verdict, "doubt")
    lead = "So far: " if running else "Cancelled. " * found.interrupted
    seats = found.results[found.leading].setup.seats
    rows = (
        cells for name, one in found.advantages.items() for cells in _level_rows(name, one, seats)
    )
    html = note(found.notice, "doubt") + note(lead + found.headline, mood)
    html += parts.table(["Player", "Who", "0 to 100% of wins", "Share", "Games", ""], rows)
    html += "" if running else parts.bullets(found.findings)
    return html + parts.faint(_KEY)


def pin_html(pinned: WidgetHooks, beside: str) -> str:
    """Show the pinned set-up, with the comparison or the reason for none beside it."""
    picture = pinned.picture()
    thumbnail = f'<div class="nl-thumb">{picture}</div>' * parts.is_svg(picture)
    words = parts.title(f"Pinned: {pinned.label}") + beside
    return f'<div class="nl-pin">{thumbnail}<div>{words}</div></div>'


def comparison_html(pinned: Balance, found: Balance, noun: str) -> str:
    moved = change(pinned, found, noun)
    verdict, mood = _CHANGES[moved.verdict]
    before, after = (one.results[found.leading] for one in (pinned, found))
    gaps = (
        f"At its worst, a seat's share of the wins is {_gap(moved.after)} from an even share. "
        f"On the pinned {noun} it is {_gap(moved.before)}."
    )
    tables = [one.advantages[found.leading].table for one in (pinned, found)]
    tables.append(compare(before, after, anytime=True))
    rows = (
        [escape(moves["who"]), percent(old), percent(new), points(moves)]
        for old, new, moves in zip(*(_distinct(t, after.setup.seats) for t in tables), strict=True)
    )
    games = (
        f"The pinned {noun} had {len(before):,} games and this one {len(after):,}, {after.players}."
    )
    if before.first != after.first:
        games += " With a handicap seat 0 always starts, and without one the seats take turns to."
    return (
        note(f"{verdict.format(noun=noun, level=found.leading)} {moved.why}".strip(), mood)
        + parts.faint(gaps)
        + parts.table([f"Against the pinned {noun}", "Pinned", "This", "Change"], rows)
        + parts.faint(games)
    )


def _gap(gap: Imbalance) -> str:
    low, high = math.floor(100 * gap.low), math.ceil(100 * gap.high)
    return f"{100 * gap.value:.0f} points (likely {low} to {high})"


def _distinct(table: Any, seats: int) -> list[dict[str, Any]]:
    """With two seats, every second row only mirrors the one before."""
    return table.to_dict("records")[:: 2 if seats == 2 else 1]


def _level_rows(name: str, found: Advantage, seats: int) -> list[list[str]]:
    band = (1 / seats - found.margin, 2 * found.margin)

    def scale(r: dict[str, Any]) -> str:
        pieces = {"band": band, "span": (r["low"], r["high"] - r["low"])}
        html = "".join(
            f'<div class="{c}" style="left:{x:.1%};width:{d:.1%}"></div>'
            for c, (x, d) in pieces.items()
        )
        html += f'<div class="dot" style="left:{r["share"]:.1%}"></div>'
        return f'<div class="nl-scale">{html}</div>'

    return [
        [
            escape(name) * (not n),
            escape(r["who"]),
            scale(r),
            percent(r),
            f"{r['games']:,}",
            r["verdict"],
        ]
        for n, r in enumerate(_distinct(found.table, seats))
    ]
