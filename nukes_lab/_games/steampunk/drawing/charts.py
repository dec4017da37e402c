"""Charts of prices, sides and armies."""

import textwrap

import numpy as np
from matplotlib.ticker import PercentFormatter

from nukes_lab._core.marks import FAINT, INK
from nukes_lab._games.steampunk.analyses.army_table import ArmyTable
from nukes_lab._games.steampunk.analyses.prices import CHEAP, DEAR, Prices, label
from nukes_lab._games.steampunk.analyses.sides import ARMY, AS_IT_IS, HOME, Sides
from nukes_lab._games.steampunk.analyses.words import INEXACT, under
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure
from nukes_lab._plots.style import SEAT_COLOURS

_COLOURS = {CHEAP: SEAT_COLOURS[0], DEAR: SEAT_COLOURS[1]}
_WIDTH = 7.0


def prices_chart(found: Prices, small_print: bool = True, width: float = _WIDTH) -> Picture:
    table = found.table
    lead = table.iloc[0]
    key = f"Lines are likely ranges, from {lead['games']:,} battles {under(lead)}."
    notes = key, found.basis, INEXACT * bool(table["notes"].any()), found.setup.notice
    figure = new_figure(1.1 + 0.23 * len(table), *notes * small_print, width=width)
    axes = figure.subplots()
    chart(axes, "What each is worth, in points")
    ys, colours = np.arange(len(table)), [_COLOURS.get(one, FAINT) for one in table["verdict"]]
    axes.axvline(0, color=FAINT, lw=0.6)
    axes.hlines(ys, table["listed"], table["fair"], color="#d9dce1", lw=1, ls=":")
    axes.hlines(ys, table["low"], table["high"], colors=colours, lw=2)
    axes.plot(table["listed"], ys, "|", color=INK, ms=10, mew=1.8, label="now")
    for verdict, marker in ((CHEAP, ">"), (DEAR, "<"), ("other", "o")):
        rows = table["verdict"].where(table["verdict"].isin(_COLOURS), "other") == verdict
        colour = _COLOURS.get(verdict, FAINT)
        axes.plot(table["fair"][rows], ys[rows], marker, color=colour, ms=5.5, label=verdict)
    names = [textwrap.shorten(drawable(label(row)), 28) for row in table.to_dict("records")]
    axes.set_yticks(ys, names, parse_math=False)
    axes.set_ylim(len(table) - 0.4, -0.6)
    axes.tick_params(labelsize=10)
    axes.legend(fontsize=10, frameon=False, loc="lower right")
    return figure


def sides_chart(found: Sides) -> Picture:
    table, side = found.table, found.setup.homes[0]
    ways = table[table["measure"] == ARMY]
    note = "Lines are 95% ranges. The games are for the army; the other two have half as many."
    figure = new_figure(1.1 + 0.32 * len(ways), note, found.setup.notice)
    titles = {AS_IT_IS: f"The {side} side, as it is", ARMY: "Its army, from both homes"}
    titles[HOME] = "Its home, with like armies"
    for axes, (measure, title) in zip(
        figure.subplots(1, 3, sharey=True), titles.items(), strict=True
    ):
        chart(axes, title)
        rows, ys = table[table["measure"] == measure], range(len(ways))
        axes.axvline(0.5, color=FAINT, lw=0.8)
        axes.hlines(ys, rows["low"], rows["high"], color=SEAT_COLOURS[0])
        axes.plot(rows["share"], ys, "o", color=SEAT_COLOURS[0])
        names = [drawable(f"{row.players}, {row.games:,} games") for row in ways.itertuples()]
        axes.set_yticks(ys, names, parse_math=False)
        axes.set(xlim=(0, 1), ylim=(len(ways) - 0.4, -0.6))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def armies_chart(found: ArmyTable) -> Picture:
    grid, names = found.grid, [textwrap.fill(drawable(name), 16) for name in found.points]
    lead = found.table[found.table["players"] == found.table["players"].iloc[0]]
    note = f"{lead['players'].iloc[0]}; {lead['games'].min():,} games or more a pair; 95% ranges."
    size = len(names)
    figure = new_figure(1.3 + 0.65 * size, note, found.notice, width=max(5.0, 1.6 + 1.25 * size))
    axes = figure.subplots()
    chart(axes, "The row's share of wins against the column")
    axes.imshow(grid, cmap="PuOr", vmin=-0.7, vmax=1.7, aspect="auto")
    for row in lead[lead["games"] > 0].itertuples():
        words = f"{row.share:.0%}\n{np.floor(100 * row.low):.0f} to {np.ceil(100 * row.high):.0f}"
        x, y = grid.columns.get_loc(row.rival), grid.index.get_loc(row.army)
        axes.text(x, y, words, ha="center", va="center", fontsize=9)
    axes.set_yticks(range(size), names, parse_math=False)
    axes.set_xticks(range(size), names, parse_math=False)
    return figure
