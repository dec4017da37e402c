"""The parts of a record's line, and the ways in which people name a seat."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.game import CHANCE
from nukes_lab._core.wording import folded, listed, quoted

COMMENT_LINE = re.compile(r" *+(?:#|//) ?(.*)")
_TURN_NUMBER = re.compile(
    r" *+(?:(?:turn|round) *+(\d{1,9}) *+[.):,-]*|(\d{1,9}) *+(?:\.+|\)|:(?= )|-(?= )))", re.I
)
_SEAT = re.compile(r"(seat|player) ?(\d{1,9})(?: ?\(.*\))?")
_LONGEST_LABEL = 200


class Line(NamedTuple):
    """A line's number in the file, and its text."""

    number: int
    text: str


@contextlib.contextmanager
def in_line(number: int) -> Iterator[None]:
    """Put the line's number before the message of any mistake inside."""
    try:
        yield
    except InputError as error:
        named = re.match(r"Line \d", str(error))
        raise InputError(str(error) if named else f"Line {number}: {error}") from None


def turn_number(text: str) -> tuple[int | None, str]:
    """Split a turn's number from the rest of its line."""
    found = _TURN_NUMBER.match(text)
    return (int(found[1] or found[2]), text[found.end() :]) if found else (None, text)


def seat_called(word: str, names: Sequence[str]) -> int | None:
    """Find a seat by its player's name, as 'seat 0', or as 'player 1', which is seat 0."""
    key, known = folded(word), [folded(name) for name in names]
    found = _SEAT.fullmatch(key)
    if key and known.count(key) == 1 and not (found and found[1] == "seat"):
        return known.index(key)
    return int(found[2]) - (found[1] == "player") if found else None


def seat_named(word: str, names: Sequence[str], seats: int) -> int:
    seat = seat_called(word, names)
    if seat is None or not 0 <= seat < seats:
        choices = [*map(quoted, filter(None, names)), f"'seat 0' to 'seat {seats - 1}'"]
        raise InputError(
            f"{quoted(word.strip())} is not in this game: name {listed(choices, 'or')}."
        )
    return seat


def label_of(text: str, names: Sequence[str]) -> tuple[int | str | None, str]:
    """Split off the seat, or chance, that a line starts with."""
    for colon in re.finditer("[:\uff1a]", text[:_LONGEST_LABEL]):
        word = text[: colon.start()]
        seat = seat_called(word, names)
        if seat is not None or folded(word) == CHANCE:
            return CHANCE if seat is None else seat, text[colon.end() :]
    return None, text


def name_before(text: str, names: Sequence[str]) -> tuple[int, str] | None:
    """Split off a player's name that has a space or a dash after it, in place of a colon."""
    for gap in reversed([*re.finditer(" +(?:[-\u2013] +)?", text[:_LONGEST_LABEL])]):
        if (seat := seat_called(text[: gap.start()], names)) is not None:
            return seat, text[gap.end() :]
    return None
