"""Figures of tournaments, what-ifs and improved boards."""

import numpy as np
from matplotlib.ticker import PercentFormatter

from nukes_lab._analysis.tournament import Tournament
from nukes_lab._design.optimiser import Improvement, at_worst
from nukes_lab._design.what_if import WhatIf
from nukes_lab._games.nukes.analyses.tables import regions_of
from nukes_lab._games.nukes.drawing import overlays, scene
from nukes_lab._games.nukes.drawing.maps import panels, wrapped
from nukes_lab._games.nukes.drawing.scene import Mark
from nukes_lab._plots import style
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure

_UNCLEAR = "#f1f2f4"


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


def what_if_figure(found: WhatIf) -> Picture:
    return _tile_maps(found) if found.kind == "tiles" else _changes_chart(found)


def _changes_chart(found: WhatIf) -> Picture:
    names, seats = list(found.table["what"].unique()), found.table["seat"].nunique()
    figure = new_figure(1 + (0.15 + 0.12 * seats) * len(names), found.basis, found.notice)
    axes = figure.subplots()
    chart(axes, "The change in a seat's share of wins")
    for seat, rows in found.table.groupby("seat"):
        ys, colour = (
            np.arange(len(rows)) + min(0.25, 0.8 / seats) * (seat - (seats - 1) / 2),
            style.SEAT_COLOURS[seat],
        )
        axes.hlines(ys, rows["low"], rows["high"], color=colour)
        axes.plot(rows["change"], ys, style.SEAT_MARKERS[seat], color=colour, label=f"seat {seat}")
    axes.axvline(0, color=style.FAINT, lw=0.8)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.4, -0.6)
    axes.xaxis.set_major_formatter(PercentFormatter(1, symbol=" points"))
    axes.legend(fontsize=9, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure


def _tile_maps(found: WhatIf) -> Picture:
    tiles, maps = found.layout.tiles, []
    for (seat, biome), rows in found.table.groupby(["seat", "biome"]):
        marks: list[Mark] = overlays.plain_map(
            {r: b for r, b in tiles.items() if r not in regions_of(rows)}
        )
        for region, row in zip(regions_of(rows), rows.itertuples(), strict=True):
            fill = style.SEAT_TINTS[int(row.change < 0)] if row.clear else _UNCLEAR
            span = f"{100 * row.low:+.0f} {100 * row.high:+.0f}"
            marks += overlays.cell(region, tiles[region], fill, f"{100 * row.change:+.0f}", span)
        marks += scene.home_badges(found.layout.homes, 0.55, -0.45)
        maps.append((f"As {biome}: points for seat {seat}", marks))
    key = "Under each change is its interval. Only a coloured one is clear of 0."
    return panels(wrapped(maps), tiles, (), key, found.basis, found.notice)


def improved_boards(found: Improvement) -> Picture:
    boards = enumerate(zip(found.layouts, found.advantages, strict=True), start=1)
    row, notes = [], []
    for number, (board, one) in boards:
        row.append((f"Board {number}: {one.verdict}", scene.board(board.tiles, board.homes)))
        notes.append(f"Board {number}: {at_worst(one)}")
    notes += [f"The start: {at_worst(found.start)}", f"For each: {found.start.basis}"]
    return panels(wrapped(row), found.layouts[0].tiles, (), *notes)
