"""What the readers of layouts give back, and the limits that they share."""

from typing import NamedTuple

from nukes_lab._games.nukes.board.layout import Layout

MOST_TITLE_ROWS, MOST_ROWS, MOST_COLUMNS = 50, 5_000, 200


class Reading(NamedTuple):
    """A layout, and a sentence on each thing that was moved or assumed in reading it."""

    layout: Layout
    notices: tuple[str, ...] = ()
