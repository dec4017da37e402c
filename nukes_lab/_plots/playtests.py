"""A club's shares beside the simulated levels'."""

import textwrap
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from nukes_lab._analysis.curve import Role
from nukes_lab._analysis.playtest_shares import BoardShares
from nukes_lab._analysis.playtests import Playtests, boards_of
from nukes_lab._analysis.verdicts import MARGIN
from nukes_lab._core.errors import InputError
from nukes_lab._core.marks import FAINT, INK
from nukes_lab._core.wording import counted
from nukes_lab._plots import style
from nukes_lab._plots.canvas import Picture, chart, drawable, new_figure

_BAND, _WIDTH, _MOST_BOARDS = "#dcefe3", 4.8, 4
_KEY = (
    "A line is the likely range, and the green is fair. Your dot allows for some people being "
    "stronger; the cross is the plain count."
)


def playtests_chart(club: Playtests, boards: Sequence[BoardShares] | None = None) -> Picture:
    """Draw a panel by order of play and one by seat, for these boards or the most played."""
    boards = [one for one in boards or boards_of(club) if one.roles]
    if not boards:
        raise InputError("No game had a winner, so there is no share to draw.")
    shown = boards[:_MOST_BOARDS]
    panels = [(one, role) for one in shown for role in one.shown]
    heights = [2.4 + len(one.level_rows(role)) for one, role in panels]
    players = {level["level"]: level["players"] for one in shown[::-1] for level in one.levels}
    notes = [
        _KEY,
        "; ".join(f"{level} is {who.split(' vs ')[0]}" for level, who in players.items()),
        f"These are the {len(shown)} most played of {len(boards)} boards." * (shown != boards),
        *dict.fromkeys(level["notice"] for one in shown for level in one.levels),
        club.title,
    ]
    figure = new_figure(0.42 * sum(heights) + 0.2, *notes, width=_WIDTH)
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=[h - 1.4 for h in heights])
    for axes, (one, role) in zip(grid[:, 0], panels, strict=True):
        _panel(axes, one, role)
    return figure


def _panel(axes: Axes, found: BoardShares, role: Role) -> None:
    own, even = found.club[role], 1 / found.seats
    rows = [own, *found.level_rows(role)]
    name = textwrap.shorten(drawable(found.board[0]), 60)[:22]
    chart(axes, "")
    title = f"{name}, {found.seats} seats:\nhow often {found.who(role)} wins"
    axes.set_title(title, fontsize=11, color=INK, parse_math=False)
    axes.axvspan(even - MARGIN, even + MARGIN, color=_BAND, lw=0)
    if own["is_told"]:
        axes.axvspan(own["low"], own["high"], color=style.SEAT_COLOURS[1], alpha=0.1, lw=0)
    else:
        axes.text(0.5, -0.3, "person or place? cannot tell", ha="center", va="center", fontsize=9)
    axes.plot(own["counted"], 0, "x", color=INK, ms=7, clip_on=False, zorder=4)
    for y, row in enumerate(rows):
        if row.get("is_told", True):
            colour = style.SEAT_COLOURS[row is own]
            axes.plot([row["low"], row["high"]], [y, y], color=colour, lw=2)
            axes.plot(row["share"], y, "o", color=colour, ms=7, clip_on=False)
            beside = axes.get_yaxis_transform()
            axes.text(1.03, y, f"{row['share']:.0%}", transform=beside, va="center", color=colour)
    labels = [f"{drawable(r['level'])[:20]}\n{counted(int(r['games']), 'game')}" for r in rows]
    axes.set_yticks(range(len(rows)), labels, parse_math=False)
    axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.6), xticks=[0, 0.25, 0.5, 0.75, 1])
    axes.axvline(even, color=FAINT, lw=0.6)
    axes.tick_params(labelsize=9.5)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
