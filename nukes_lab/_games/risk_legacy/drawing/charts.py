"""Shares with their intervals, as charts."""

from collections.abc import Mapping

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from nukes_lab._core.marks import FAINT
from nukes_lab._games.risk_legacy.analyses.campaigns import Campaigns
from nukes_lab._games.risk_legacy.analyses.continents import Continents
from nukes_lab._games.risk_legacy.analyses.starts import Starts
from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure
from nukes_lab._plots.style import seat_look

_RANGES = "Lines are likely ranges, and the dashed one is an even share."


def _ranges(axes: Axes, table: pd.DataFrame, names: str, even: float, look: int = 0) -> None:
    rows, places = table.fillna({"share": 0}), [n + 0.25 * look for n in range(len(table))]
    slack = [rows["share"] - rows["low"], rows["high"] - rows["share"]]
    axes.errorbar(table["share"], places, xerr=slack, markersize=5, **seat_look(look))
    axes.axvline(even, color=FAINT, linestyle="--", linewidth=1)
    axes.set_yticks(
        range(len(table)), [drawable(shown(str(n))) for n in table[names]], parse_math=False
    )
    axes.set_ylim(len(table) - 0.4, -0.6)
    axes.xaxis.set_major_formatter(PercentFormatter(1, 0))
    axes.xaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))


def starts_chart(found: Starts) -> Picture:
    tables: Mapping[str, pd.DataFrame] = {
        "order": found.by_order,
        "continent": found.by_continent,
        "faction": found.by_faction,
        "power": found.by_power,
    }
    heights = [
        max(len(found.by_order), len(found.by_continent)) + 2,
        max(len(found.by_faction), len(found.by_power)) + 2,
    ]
    figure = new_figure(0.27 * sum(heights) + 0.6, f"{found.basis} {_RANGES}", found.setup.notice)
    grid = figure.subplots(2, 2, sharex=True, height_ratios=heights)
    titles = ("place in the turn order", "continent of the start", "faction", "power")
    for axes, (name, table), title in zip(grid.flat, tables.items(), titles, strict=True):
        _ranges(axes, table, name, found.even)
        chart(axes, f"Wins by {title}")
    return figure


def continents_chart(found: Continents) -> Picture:
    after = " Squares are with the evened bonuses." * (found.after is not None)
    figure = new_figure(
        0.35 * len(found.held) + 1.2, f"{found.basis} {_RANGES}{after}", found.setup.notice
    )
    held, starts = figure.subplots(1, 2)
    _ranges(held, found.held, "continent", float("nan"))
    chart(held, "Games in which someone holds it")
    for look, one in enumerate(filter(None, [found.before, found.after])):
        _ranges(starts, one.by_continent, "continent", one.even, look)
    chart(starts, "Wins of a seat that starts there")
    return figure


def campaigns_chart(found: Campaigns) -> Picture:
    figure, even = (
        new_figure(3.4, f"{found.basis} {_RANGES}", found.setup.notice),
        1 / found.setup.seats,
    )
    by_game, by_wins = figure.subplots(1, 2, width_ratios=[3, 2])
    for look, (who, rows) in enumerate(found.drift.groupby("who", sort=False)):
        slack = [rows["share"] - rows["low"], rows["high"] - rows["share"]]
        by_game.errorbar(
            rows["game"] + 0.2 * look,
            rows["share"],
            slack,
            label=f"the {who}",
            markersize=5,
            **seat_look(look),
        )
    by_game.axhline(even, color=FAINT, linestyle="--", linewidth=1)
    by_game.yaxis.set_major_formatter(PercentFormatter(1, 0))
    by_game.xaxis.set_major_locator(MaxNLocator(integer=True))
    by_game.legend(frameon=False, fontsize=9)
    chart(by_game, "Wins in each game of the campaign")
    _ranges(by_wins, found.by_wins, "wins", even)
    chart(by_wins, "Wins of the next game, by wins so far")
    return figure


def powers_chart(found: Campaigns) -> Picture:
    figure = new_figure(
        0.25 * len(found.powers) + 1, f"{found.basis} {_RANGES}", found.setup.notice, width=7
    )
    _ranges(
        axes := figure.subplots(),
        found.powers.sort_values("share", ascending=False),
        "power",
        1 / found.setup.seats,
    )
    chart(axes, "Wins by power, over whole campaigns")
    return figure
