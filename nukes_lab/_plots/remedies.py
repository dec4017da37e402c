"""Figures of tournaments, what-ifs and improvements."""

import numpy as np
import pandas as pd
from matplotlib.ticker import PercentFormatter

from nukes_lab._analysis.tournament import Tournament
from nukes_lab._core.marks import FAINT
from nukes_lab._design.improvement import Improvement, worst_cell
from nukes_lab._design.what_if import WhatIf
from nukes_lab._plots import charts, style
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure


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
    names, measured = found.table["board"].unique(), (*found.advantages, found.start)
    rows = pd.DataFrame([worst_cell(one) for one in measured])
    figure = new_figure(1 + 0.4 * len(rows), f"For each: {found.start.basis}")
    axes = figure.subplots()
    chart(axes, "The share of wins that is farthest from even")
    charts.share_frame(axes, found.start, [*map(drawable, names)])
    charts.share_bars(axes, rows, list(range(len(rows))), 0)
    return figure
