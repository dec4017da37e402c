"""Charts of shares with their intervals."""

import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nukes_lab._analysis.advantage import Advantage
from nukes_lab._analysis.balance import Balance, curve_of
from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.intervals import shares
from nukes_lab._analysis.phrases import place_word, when, who
from nukes_lab._core.marks import FAINT, INK, PAPER
from nukes_lab._core.wording import counted, one_line
from nukes_lab._plots import style
from nukes_lab._plots.canvas import NARROW, Picture, chart, drawable, new_figure

_BAND, _GREEN, _BAR = "#dcefe3", "#1b7a4b", "#8878bd"
_MOST_BARS = 60
_BAND_NOTE = "Bars are 95% intervals; a share is fair when its whole bar lies in the shaded band."
_PIE_NOTE = "With the pie rule, a win counts for the player, whichever side they ended up with."


def shares_chart(found: Advantage) -> Picture:
    notes = _BAND_NOTE, _pie_note(found), found.basis, found.notice
    figure = new_figure(0.9 + 0.45 * len(found.by_home), *notes)
    *by_order, by_home = figure.subplots(1, 1 + found.has_starter, squeeze=False)[0]
    for axes in by_order:
        chart(axes, "Share of wins by order of play")
        _dots(axes, found.by_order, found, [f"moves {o}" for o in found.by_order["order"]])
    chart(by_home, f"Share of wins by {_place(found)}")
    _dots(by_home, found.by_home, found, _seats(found))
    return figure


def curve_chart(balance: Balance, small_print: bool = True) -> Picture:
    """Draw the least even share against skill, narrow enough to read on a phone."""
    curve, table = curve_of(balance), balance.curve
    top, xs = balance.advantages[balance.leading], np.arange(len(table))
    played = [
        f"{level.name}: {counted(curve.rows[key]['games'], 'game')}"
        + f" of {key}" * (key != level.name)
        for key, level in curve.levels.items()
    ]
    notes = [
        "A share is fair if all its line (the 95% range) is in the green.",
        "Hollow points are no guide to people, and do not count." * (not table["counts"].all()),
        "; ".join(played),
    ]
    figure = new_figure(3.3, *[*notes, _pie_note(top), top.notice] * small_print, width=NARROW)
    axes = figure.subplots()
    title = f"How often {who(curve.role, top)} wins{when(curve.role)}"
    chart(axes, "")
    axes.set_title(textwrap.fill(drawable(title), 36), fontsize=12, color=INK, parse_math=False)
    band = curve.even - top.margin, curve.even + top.margin
    axes.axhspan(*band, color=_BAND, lw=0)
    axes.axhline(curve.even, color=FAINT, lw=0.6)
    axes.text(
        1.01, curve.even, "fair", transform=axes.get_yaxis_transform(), va="center", color=_GREEN
    )
    colour = style.SEAT_COLOURS[0]
    axes.plot(xs, table["share"], color=colour, lw=1, alpha=0.45)
    for x, row in enumerate(table.itertuples()):
        if not row.games:
            axes.text(x, curve.even, "no\nwinner", ha="center", va="center", fontsize=10)
            continue
        look: dict[str, Any] = {"color": colour, "mfc": colour if row.counts else PAPER}
        axes.errorbar(x, row.share, _errors(table.iloc[[x]]), fmt="o", ms=7, capsize=4, **look)
        axes.annotate(
            f"{row.share:.0%}",
            (x, row.high),
            (0, 4),
            textcoords="offset points",
            ha="center",
            fontsize=11,
            color=INK if row.counts else FAINT,
        )
    drawn = table[table["games"] > 0]
    low, high = min([band[0], *drawn["low"]]), max([band[1], *drawn["high"]])
    axes.set_yticks(
        [
            tick
            for tick in MaxNLocator(6, steps=[1, 2, 5]).tick_values(low - 0.08, high + 0.1)
            if tick <= 1
        ]
    )
    axes.set(xlim=(-0.5, len(table) - 0.5), ylim=(max(low - 0.08, -0.02), high + 0.1))
    names = [textwrap.fill(drawable(name), 42 // len(table)) for name in table["level"]]
    axes.set_xticks(xs, names, parse_math=False)
    axes.set_xlabel("Level of play, from weak to strong" * (len(table) > 1), fontsize=10)
    axes.tick_params(labelsize=10)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def players_chart(balance: Balance) -> Picture:
    leading, found = balance.advantages[balance.leading], list(balance.advantages.values())
    seats = len(leading.by_home)
    notes = _BAND_NOTE, _pie_note(leading), leading.notice
    figure = new_figure(1.2 + 0.12 * seats * len(found), *notes)
    sides = figure.subplots(1, 1 + leading.has_starter, sharey=True, squeeze=False)[0]
    names = [f"{one_line(name)}, {one.games:,} games" for name, one in balance.advantages.items()]
    # With two seats, the second row only mirrors the first.
    shown = range(seats if seats > 2 else 1)
    places = [f"moves {order}" for order in leading.by_order["order"]]
    panels = [
        ("Wins by order of play", [f.by_order for f in found], places),
        (f"Wins by {_place(leading)}", [f.by_home for f in found], _seats(leading)),
    ]
    for axes, (title, tables, labels) in zip(sides, panels[-len(sides) :], strict=True):
        chart(axes, title if seats > 2 else f"{title}: {labels[0]}")
        share_frame(axes, leading, names)
        for seat in shown:
            rows = pd.DataFrame([table.iloc[seat] for table in tables])
            offset = min(0.25, 0.8 / seats) * (seat - (len(shown) - 1) / 2)
            share_bars(axes, rows, [y + offset for y in range(len(found))], seat, labels[seat])
        if seats > 2:
            axes.legend(fontsize=8, ncols=3, frameon=False, loc="upper center", columnspacing=1)
            axes.set_ylim(top=-1.2)
    return figure


def endings_chart(found: Advantage) -> Picture:
    note = f"Lines are 95% intervals. {found.games:,} games, {found.players}."
    figure = new_figure(2.5, note, found.notice)
    endings, lengths = figure.subplots(1, 2)
    chart(endings, "How games ended")
    table = found.endings
    endings.set_yticks(range(len(table)), [*map(drawable, table["ending"])], parse_math=False)
    endings.barh(range(len(table)), table["share"], xerr=_errors(table), color=_BAR, height=0.65)
    for y, row in enumerate(table.itertuples()):
        endings.text(row.high + 0.015, y, f"{row.share:.1%}", va="center", fontsize=9)
    endings.set(xlim=(0, 1.15), xticks=[0, 0.25, 0.5, 0.75, 1], ylim=(len(table) - 0.4, -0.6))
    endings.xaxis.set_major_formatter(PercentFormatter(1))
    turns, table = found.mean_turns, found.lengths
    chart(
        lengths,
        f"Turns of all seats: {turns.value:.1f} a game ({turns.low:.1f} to {turns.high:.1f})",
    )
    width = 1 + int(table["turns"].max() - table["turns"].min()) // _MOST_BARS
    if width > 1:
        hits = (table["share"] * found.games).round().groupby(table["turns"] // width).sum()
        columns = shares(hits, found.games, "", variety=found.distinct_games / found.games)
        table = pd.DataFrame({"turns": (hits.index + 0.5) * width, **columns})
    look = {"yerr": _errors(table), "color": _BAR, "error_kw": {"lw": 0.7}}
    lengths.bar(table["turns"], table["share"], 0.8 * width, **look)
    lengths.xaxis.set_major_locator(MaxNLocator(integer=True))
    lengths.yaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _pie_note(found: Advantage) -> str | None:
    return None if found.pie is None else _PIE_NOTE


def _place(found: Advantage) -> str:
    place = place_word(found)
    return place if found.pie is None else f"starting {place}"


def _seats(found: Advantage) -> list[str]:
    return [
        drawable(who(Role(seat=seat), found)) if not found.has_starter else f"seat {seat}"
        for seat in found.by_home["seat"]
    ]


def _errors(table: pd.DataFrame) -> list[pd.Series]:
    return [(table["share"] - table["low"]).abs(), (table["high"] - table["share"]).abs()]


def share_frame(axes: Axes, found: Advantage, names: list[str]) -> None:
    even = 1 / len(found.by_home)
    axes.axvspan(even - found.margin, even + found.margin, color=_BAND, lw=0)
    axes.axvline(even, color=FAINT, lw=0.6)
    axes.set_yticks(range(len(names)), names, parse_math=False)
    axes.set(xlim=(-0.02, 1.02), ylim=(len(names) - 0.4, -0.6))
    axes.xaxis.set_major_formatter(PercentFormatter(1))


def share_bars(axes: Axes, rows: pd.DataFrame, ys: list[float], seat: int, label: str = "") -> None:
    look: dict[str, Any] = {**style.seat_look(seat), "label": label}
    axes.errorbar(rows["share"], ys, xerr=_errors(rows), ms=4.5, capsize=2.5, **look)


def _dots(axes: Axes, table: pd.DataFrame, found: Advantage, names: list[str]) -> None:
    share_frame(axes, found, names)
    for y, row in enumerate(table.itertuples()):
        if not row.games:
            axes.text(0.5, y, "no game had a winner", va="center", ha="center", fontsize=9)
            continue
        share_bars(axes, table.iloc[[y]], [y], y)
        left = row.share > 0.6
        x, side = (row.low - 0.025, "right") if left else (row.high + 0.025, "left")
        axes.text(x, y, f"{row.share:.1%}, {row.verdict}", va="center", ha=side, fontsize=9)
