"""First turns as a chart of shares."""

import textwrap

import pandas as pd
from matplotlib.ticker import PercentFormatter

from nukes_lab._core.marks import FAINT
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure
from nukes_lab._plots.style import SEAT_COLOURS
from nukes_lab._review.words import turn_text

_MOST_ROWS = 40


def chart_of(table: pd.DataFrame, seats: int, *notes: str | None) -> Picture:
    table = table.head(_MOST_ROWS)
    figure = new_figure(1 + 0.28 * len(table), "Lines are 95% intervals.", *notes, width=7)
    axes, rows = figure.subplots(), range(len(table))
    chart(axes, "How often each first turn won")
    errors = [table["share"] - table["low"], table["high"] - table["share"]]
    axes.errorbar(table["share"], rows, xerr=errors, fmt="o", color=SEAT_COLOURS[0], capsize=3)
    axes.axvline(1 / seats, color=FAINT, lw=0.6)
    labels = [textwrap.shorten(drawable(turn_text(turn)), 48) for turn in table["actions"]]
    axes.set_yticks(rows, labels, parse_math=False)
    axes.set(xlim=(-0.02, 1.02), ylim=(len(table) - 0.5, -0.5))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
