"""Figures of tournaments, what-ifs, improvements and formats of play."""

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from nukes_lab._analysis.curve import telling_role
from nukes_lab._analysis.tournament import Tournament
from nukes_lab._core.marks import FAINT
from nukes_lab._core.wording import listed
from nukes_lab._design.format_trials import DECIDED, FAIRNESS, STRONGER
from nukes_lab._design.formats import Formats
from nukes_lab._design.improvement import Improvement, confirmations_of
from nukes_lab._design.what_if import WhatIf
from nukes_lab._plots import charts, style
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure

_MEASURES = {FAIRNESS: "Between equals", DECIDED: "Has a winner", STRONGER: "The stronger wins"}


def ratings_chart(found: Tournament) -> Picture:
    table, names = found.ratings, [drawable(name) for name in found.ratings["player"]]
    note = f"95% intervals; {found.payoffs['games'].min():,} games or more for each pairing."
    figure = new_figure(1.3 + 0.5 * len(table), note, found.notice)
    ratings, payoffs = figure.subplots(1, 2, sharey=True, width_ratios=(1, 1.6))
    chart(ratings, "Rating, in Elo points")
    ratings.hlines(range(len(table)), table["low"], table["high"], color=style.SEAT_COLOURS[0])
    ratings.plot(table["rating"], range(len(table)), "o", color=style.SEAT_COLOURS[0])
    ratings.set_yticks(range(len(table)), names, parse_math=False)
    chart(payoffs, "The row's share of wins against the column")
    places, grid = list(table["player"]), np.full((len(table), len(table)), np.nan)
    for row in found.payoffs.dropna().itertuples():
        y, x = places.index(row.player), places.index(row.rival)
        grid[y, x], words = (
            row.share,
            f"{row.share:.0%}\n{100 * row.low:.0f}\u2013{100 * row.high:.0f}",
        )
        payoffs.text(x, y, words, ha="center", va="center", fontsize=8)
    payoffs.imshow(grid, cmap="PuOr", vmin=-0.7, vmax=1.7, aspect="auto")
    payoffs.set_xticks(range(len(table)), names, parse_math=False)
    return figure


def changes_chart(found: WhatIf) -> Picture:
    names, seats = list(found.table["what"].unique()), found.table["seat"].nunique()
    figure = new_figure(1 + (0.15 + 0.12 * seats) * len(names), found.basis, found.notice)
    axes = figure.subplots()
    chart(axes, "The change in a seat's share of wins")
    for seat, rows in found.table.groupby("seat"):
        ys = np.arange(len(rows)) + min(0.25, 0.8 / seats) * (seat - (seats - 1) / 2)
        look = style.seat_look(seat)
        axes.hlines(ys, rows["low"], rows["high"], color=look["color"])
        axes.plot(rows["change"], ys, label=f"seat {seat}", **look)
    axes.axvline(0, color=FAINT, lw=0.8)
    axes.set_yticks(range(len(names)), [*map(drawable, names)], parse_math=False)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=" points"))
    axes.legend(fontsize=9, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def improvement_chart(found: Improvement) -> Picture:
    curves = confirmations_of(found)
    best = next(iter(curves.values()))
    notes = best.basis, "Each has the games named, but the start has a third as many."
    figure = new_figure(1.2 + 0.2 * len(curves) * len(best.advantages), *notes)
    axes = figure.subplots()
    chart(axes, "The share of wins that is farthest from even")
    charts.share_frame(axes, found.start, [*map(drawable, curves)])
    for number, (key, level) in enumerate(best.levels.items()):
        at = {y: one.advantages[key] for y, one in enumerate(curves.values()) if key in one.results}
        rows = pd.DataFrame([telling_role(one).row(one) for one in at.values()])
        offset = 0.7 * ((number + 0.5) / len(best.levels) - 0.5)
        label = drawable(f"{level.name}, {best.advantages[key].games:,} games")
        charts.share_bars(axes, rows, [y + offset for y in at], number, label)
    axes.legend(fontsize=9, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def formats_chart(found: Formats) -> Picture:
    table = found.table
    names, levels = list(table["format"].unique()), list(table["level"].unique())
    sizes = f"Lines are 95% intervals, on {table['games'].min():,} games or more."
    rivals = table.loc[table["measure"] == STRONGER, "players"].unique()
    skill = f"For skill: {listed(rivals)}." * bool(len(rivals))
    figure = new_figure(1.4 + 0.2 * len(names) * len(levels), sizes, skill, found.notice)
    for axes, (measure, title) in zip(
        figure.subplots(1, 3, sharey=True), _MEASURES.items(), strict=True
    ):
        chart(axes, title)
        for number, level in enumerate(levels):
            rows = table[(table["measure"] == measure) & (table["level"] == level)]
            ys = rows["format"].map(names.index) + 0.7 * ((number + 0.5) / len(levels) - 0.5)
            look = style.seat_look(number)
            axes.hlines(ys, rows["low"], rows["high"], color=look["color"])
            axes.plot(rows["share"], ys, label=drawable(level), **look)
        if measure != DECIDED:
            axes.axvline(1 / found.layout.seats, color=FAINT, lw=0.8)
        axes.set(xlim=(-0.04, 1.04), ylim=(len(names) - 0.4, -0.6), xticks=[0, 0.5, 1])
        axes.set_yticks(range(len(names)), names)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.axes[-1].legend(fontsize=9, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure
