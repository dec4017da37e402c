"""What the readers of layouts share: their result, their limits and their errors."""

import contextlib
from collections.abc import Iterator
from typing import NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.board.layout import Layout

MOST_TITLE_ROWS, MOST_ROWS, MOST_COLUMNS = 50, 5_000, 200


class Reading(NamedTuple):
    """A layout, and a sentence on each thing that was moved or assumed in reading it."""

    layout: Layout
    notices: tuple[str, ...] = ()


@contextlib.contextmanager
def in_row(number: int) -> Iterator[None]:
    """Put the number of the row before the message of any mistake inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Row {number}: {error}") from None
