"""Pointy-top hexes at axial coordinates, and their sectors."""

import re
import unicodedata

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import quoted
from nukes_lab._games.steampunk.scenario.limits import MOST_COORDINATE

Hex = tuple[int, int]

# Clockwise.
DIRECTIONS = ("E", "SE", "SW", "W", "NW", "NE")
OFFSETS: tuple[Hex, ...] = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
# What a list of four values reads, and which of them each direction from the front has.
SECTORS = ("front", "front sides", "rear sides", "rear")
SECTOR_OF = (0, 1, 2, 3, 2, 1)

_HEX = re.compile(r"[(\[]?\s*([-+]?[0-9]{1,9})\s*,\s*([-+]?[0-9]{1,9})\s*[)\]]?")
_DASHES = str.maketrans("\u2212\u2010\u2011\u2012\u2013\u2014", "------", "\u200b\ufeff")


def retyped(text: str) -> str:
    """Undo what a word processor does to signs and spaces."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_DASHES).split())


def as_hex(given: object) -> Hex:
    """Read "q,r", or a pair of numbers."""
    text = ",".join(map(str, given)) if isinstance(given, tuple | list) else given
    found = _HEX.fullmatch(retyped(text)) if isinstance(text, str) else None
    if not found:
        raise InputError(f"A hex is two whole numbers, such as '2,-1', not {quoted(given)}.")
    q, r = int(found[1]), int(found[2])
    if max(abs(q), abs(r)) > MOST_COORDINATE:
        raise InputError(f"The hex {q},{r} is too far out: {MOST_COORDINATE} is the limit.")
    return q, r


def hex_text(at: Hex) -> str:
    return f"{at[0]},{at[1]}"


def reading_order(at: Hex) -> Hex:
    return at[1], at[0]


def offset(start: Hex, end: Hex) -> Hex:
    return end[0] - start[0], end[1] - start[1]


def neighbours(at: Hex) -> list[Hex]:
    return [(at[0] + q, at[1] + r) for q, r in OFFSETS]


def distance(start: Hex, end: Hex) -> int:
    q, r = offset(start, end)
    return max(abs(q), abs(r), abs(q + r))


def dot(u: Hex, v: Hex) -> int:
    return (2 * u[0] + u[1]) * (2 * v[0] + v[1]) + 3 * u[1] * v[1]


def cross(u: Hex, v: Hex) -> int:
    return (2 * u[0] + u[1]) * v[1] - u[1] * (2 * v[0] + v[1])


def sectors(start: Hex, facing: int, end: Hex) -> set[int]:
    """Give the places in a list of four that `end` lies in: two on a boundary, all at `start`."""
    dots = [dot(direction, offset(start, end)) for direction in OFFSETS]
    return {SECTOR_OF[(n - facing) % 6] for n in range(6) if dots[n] == max(dots)}
