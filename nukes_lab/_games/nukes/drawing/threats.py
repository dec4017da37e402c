"""The chart of threats, turn by turn."""

from matplotlib.ticker import MaxNLocator, PercentFormatter

from nukes_lab._games.nukes.analyses.exposure import Exposure
from nukes_lab._games.nukes.analyses.marches import ANY
from nukes_lab._games.nukes.drawing.maps import played
from nukes_lab._plots import style
from nukes_lab._plots.canvas import Picture, chart, new_figure


def threat_chart(exposure: Exposure) -> Picture:
    table = played(exposure.by_turn)
    games, players = table["games"].max(), table["players"].iloc[0]
    note = (
        f"Of the games that reached each turn, from {games:,} games, {players}. "
        "Bands are 95% intervals. Turns that under a twentieth of the games reached are left out."
    )
    figure = new_figure(2.8, note, exposure.notice)
    axes = figure.subplots()
    chart(axes, "How often a rival could strike at each home at once")
    for seat, rows in table[(table["way"] == ANY) & (table["games"] >= games / 20)].groupby("seat"):
        colour, look = style.SEAT_COLOURS[seat], style.SEAT_MARKERS[seat] + style.SEAT_DASHES[seat]
        axes.fill_between(rows["turn"], rows["low"], rows["high"], color=colour, alpha=0.15, lw=0)
        axes.plot(rows["turn"], rows["share"], look, color=colour, ms=4, label=f"home {seat}")
    axes.set_xlabel("the rival's turn", fontsize=9)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.legend(fontsize=9, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    return figure
