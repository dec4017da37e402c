"""A verdict as the balance panel shows it."""

import math
from html import escape
from typing import Any

from nukes_lab._analysis.advantage import compare
from nukes_lab._analysis.balance import Balance, curve_of
from nukes_lab._analysis.explanation import order_and_home, other_share, terms
from nukes_lab._analysis.fairer import BETTER, WORSE, Imbalance, change
from nukes_lab._analysis.intervals import percent, points
from nukes_lab._analysis.phrases import share_of_games, when, who
from nukes_lab._analysis.verdicts import FAIR, UNFAIR, UNKNOWN
from nukes_lab._report.cautions import cautions
from nukes_lab._widgets import parts
from nukes_lab._widgets.hooks import WidgetHooks
from nukes_lab._widgets.parts import note

_KEY = "A share is fair if all its line, the range in which it likely lies, is in the green."
_PALE = " Pale levels do not count."
_CHANGES = {
    BETTER: ("Better: this {noun} is fairer than the pinned one, {between}.", "good"),
    WORSE: ("Worse: this {noun} is less fair than the pinned one, {between}.", "bad"),
    UNKNOWN: ("Better or worse is not yet known, {between}.", "doubt"),
}


def balance_html(found: Balance, running: bool, remedy: str = "") -> str:
    """Give the verdict under the headings of a report. `remedy` says where to find changes."""
    mood = {FAIR: "good", UNFAIR: "bad"}.get(found.verdict, "doubt")
    lead = "So far: " if running else "Cancelled. " * found.interrupted
    html = note(found.notice, "doubt") + note(lead + found.headline, mood) + _curve_html(found)
    if running:
        return html
    curve, kept = curve_of(found), cautions(found)
    sections = {
        "Why": [line for line in order_and_home(curve) if line not in kept],
        "What to try": [remedy] * bool(remedy and found.verdict == UNFAIR),
        "Keep in mind": kept,
    }
    html += parts.faint(" ".join(terms(curve)))
    return html + "".join(
        parts.title(title) + parts.bullets(lines) for title, lines in sections.items() if lines
    )


def _curve_html(found: Balance) -> str:
    curve, top = curve_of(found), found.advantages[found.leading]

    def level(key: str) -> str:
        row, name = curve.rows[key], curve.levels[key].name
        verdict = curve.verdicts.get(key, "not counted")
        words = share_of_games(row) if row["games"] else "no game had a winner"
        if other := other_share(curve, key):
            words += f", and {other}"
        label = f"<strong>{escape(name)}</strong>"
        label += f' <span class="nl-faint">{escape(key)}</span>' * (key != name)
        return (
            f'<div class="nl-level{" pale" * (key not in curve.verdicts)}">'
            f'<div class="name">{label}</div>{_scale(row, curve.even, top.margin)}'
            f"<div>{escape(words)}: {verdict}</div></div>"
        )

    title = f"How often {who(curve.role, top)} wins{when(curve.role)}, from 0 to 100%"
    key = _KEY + _PALE * (len(curve.verdicts) < len(curve.levels))
    rows = "".join(map(level, curve.levels))
    return f"<p><strong>{escape(title)}</strong></p>{rows}{parts.faint(key)}"


def _scale(row: dict[str, Any], even: float, margin: float) -> str:
    pieces = {"band": (even - margin, even + margin), "span": (row["low"], row["high"])}
    html = "".join(
        f'<div class="{kind}" style="left:{max(low, 0):.1%};width:{high - max(low, 0):.1%}"></div>'
        for kind, (low, high) in pieces.items()
    )
    html += f'<div class="dot" style="left:{row["share"]:.1%}"></div>' * bool(row["games"])
    return f'<div class="nl-scale">{html}</div>'


def pin_html(pinned: WidgetHooks, beside: str) -> str:
    """Show the pinned set-up, with the comparison or the reason for none beside it."""
    picture = pinned.picture()
    thumbnail = f'<div class="nl-thumb">{picture}</div>' * parts.is_svg(picture)
    words = parts.title(f"Pinned: {pinned.label}") + beside
    return f'<div class="nl-pin">{thumbnail}<div>{words}</div></div>'


def comparison_html(pinned: Balance, found: Balance, noun: str) -> str:
    moved = change(pinned, found, noun)
    verdict, mood = _CHANGES[moved.verdict]
    between = curve_of(found).levels[found.leading].between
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
        note(f"{verdict.format(noun=noun, between=between)} {moved.why}".strip(), mood)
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
