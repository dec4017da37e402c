"""The chart of threats, turn by turn."""

from matplotlib.ticker import MaxNLocator, PercentFormatter

from nukes_lab._games.nukes.analyses.exposure import Exposure
from nukes_lab._games.nukes.analyses.marches import ANY
from nukes_lab._games.nukes.drawing.maps import played
from nukes_lab._plots import style
from nukes_lab._plots.canvas import NARROW, Picture, chart, new_figure


def threat_chart(exposure: Exposure, narrow: bool = False) -> Picture:
    """Draw the threats to each home by turn. A `narrow` chart is for a page with a caption."""
    table = played(exposure.by_turn)
    games, players = table["games"].max(), table["players"].iloc[0]
    note = (
        f"Of the games that reached each turn, from {games:,} games, {players}. "
        "Bands are 95% intervals. Turns that under a twentieth of the games reached are left out."
    )
    figure = new_figure(3.2, width=NARROW) if narrow else new_figure(2.8, note, exposure.notice)
    axes = figure.subplots()
    chart(axes, "How often a rival could strike at once")
    for seat, rows in table[(table["way"] == ANY) & (table["games"] >= games / 20)].groupby("seat"):
        colour, look = style.SEAT_COLOURS[seat], style.SEAT_MARKERS[seat] + style.SEAT_DASHES[seat]
        axes.fill_between(rows["turn"], rows["low"], rows["high"], color=colour, alpha=0.15, lw=0)
        axes.plot(rows["turn"], rows["share"], look, color=colour, ms=4, label=f"home {seat}")
    axes.set_xlabel("the rival's turn", fontsize=10)
    axes.tick_params(labelsize=10)
    axes.set_ylim(bottom=0)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    place = "outside upper center" if narrow else "outside right upper"
    figure.legend(fontsize=10, frameon=False, loc=place, ncols=3 if narrow else 1)  # type: ignore[call-overload]
    return figure
