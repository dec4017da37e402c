"""Checks on the entries of a position as a user gives it."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from nukes_lab._core.errors import InputError, unknown, whole_number
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.biomes import BIOHAZARD, BIOMES
from nukes_lab._games.nukes.board.hexes import NUMBER, REGIONS, Region, as_region, label
from nukes_lab._games.nukes.board.rivers import biome_of
from nukes_lab._games.nukes.kernel.geometry import SLOTS
from nukes_lab._games.nukes.kernel.tokens import FULL


def checked_entries(
    what: str, value: object, required: Sequence[str], optional: Sequence[str]
) -> Mapping[str, Any]:
    entries = checked_mapping(what, value)
    for key in entries:
        if key not in required and key not in optional:
            raise unknown("entry", key, [*required, *optional])
    for key in required:
        if key not in entries:
            raise InputError(f"{what} needs {key!r}.")
    return entries


def checked_mapping(what: str, value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a dictionary, not {quoted(value)}.")
    return value


def checked_list(what: str, value: object, least: int, most: int) -> Sequence[Any]:
    if not isinstance(value, list | tuple) or not least <= len(value) <= most:
        length = least if least == most else f"{least} to {most}"
        raise InputError(f"{what} must be a list of {length} entries, not {quoted(value)}.")
    return value


def checked_seat(what: str, value: object, seats: int) -> int:
    return whole_number(what, value, 0, seats - 1)


def on_board(what: str, place: object, tiles: Mapping[Region, str]) -> int:
    region = as_region(place)
    if region not in tiles:
        raise InputError(f"{what} {label(region)} is not on the board.")
    return NUMBER[region]


def checked_units(
    units: object, tiles: Mapping[Region, str], seats: int, most: int = FULL, in_biohazard: int = 0
) -> tuple[Any, Any]:
    """Return the owner and the number of the tokens in each region, as two arrays.

    A region holds `most` tokens, or `in_biohazard` if it is that.
    """
    owners, counts = np.zeros((2, SLOTS), dtype=np.int64)
    for place, unit in checked_mapping("units", units).items():
        number = on_board("The unit at", place, tiles)
        where = label(REGIONS[number])
        if counts[number]:
            raise InputError(f"The units at {where} are given twice.")
        tile = tiles[REGIONS[number]]
        room = most if tile in BIOMES else in_biohazard * (tile == BIOHAZARD)
        if not room:
            raise InputError(f"No token can stand at {where}, which is {biome_of(tile)}.")
        seat, tokens = checked_list(f"The seat and count at {where}", unit, 2, 2)
        owners[number] = checked_seat(f"The seat at {where}", seat, seats)
        counts[number] = whole_number(f"The tokens at {where}", tokens, 1, room)
    return owners, counts
