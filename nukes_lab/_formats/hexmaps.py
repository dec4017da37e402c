"""The three forms of Hexmaps, the publisher's map tool."""

import re
from collections.abc import Iterator
from typing import Any

from nukes_lab._board.hexes import MINUS_SIGNS, Region, as_region, label
from nukes_lab._board.layout import Layout, read_tiles
from nukes_lab._errors import InputError
from nukes_lab._wording import quoted

_ENTRY = re.compile(
    r"(\(?[-+]?\d{1,9}\s*,\s*[-+]?\d{1,9}\)?|R\d(?:D\d{1,2})?)\s*:\s*([^\W\d_]+)", re.IGNORECASE
)
_BETWEEN = re.compile(r"[\s,;]*")


def looks_like_string(text: str) -> bool:
    return _ENTRY.search(text.translate(MINUS_SIGNS)) is not None


def read_string(text: str) -> Layout:
    return Layout(read_tiles(_string_entries(text.translate(MINUS_SIGNS))))


def _string_entries(text: str) -> Iterator[tuple[str, str]]:
    at, last = 0, "at the start"
    while (gap := _BETWEEN.match(text, at)) and gap.end() < len(text):
        entry = _ENTRY.match(text, gap.end())
        if entry is None:
            raise InputError(
                f"The map has {quoted(text[gap.end() :], 24)} {last}, "
                "where an entry such as 3,0:base should be."
            )
        yield entry[1], entry[2]
        at, last = entry.end(), f"after {quoted(entry[0])}"


def read_json(document: dict[str, Any]) -> Layout:
    game = document.get("game") or "nukes"
    if str(game).strip().lower() != "nukes":
        raise InputError(f"This is a map for {quoted(game)}, not for Nukes.")
    if not isinstance(document["hexes"], list):
        raise InputError("The map's 'hexes' must be a list.")
    entries = enumerate(document["hexes"], start=1)
    return Layout(read_tiles(_hex(entry, f"Hex {place}") for place, entry in entries))


def read_rings(rings: list[Any]) -> Layout:
    if not all(isinstance(ring, list) for ring in rings):
        raise InputError("A map given as a list must hold one list for each ring.")
    return Layout(
        read_tiles(
            _hex(entry, f"Entry {place} of ring {n}")
            for n, ring in enumerate(rings)
            for place, entry in enumerate(ring, start=1)
        )
    )


def _hex(entry: object, place: str) -> tuple[Region, object]:
    if not isinstance(entry, dict):
        raise InputError(f"{place} is {quoted(entry)}, not a region with a type.")
    names = [f"{_plain(entry['q'])},{_plain(entry['r'])}"] if "q" in entry and "r" in entry else []
    names += [entry["id"]] if entry.get("id") else []
    if not names:
        raise InputError(f"{place} has neither q and r nor an id.")
    region = as_region(names[0])
    if as_region(names[-1]) != region:
        raise InputError(f"{place} lies at {label(region)} but has the id {quoted(names[-1])}.")
    biome = entry.get("type", entry.get("t"))
    if biome is None:
        raise InputError(f"{place}, {label(region)}, has no type.")
    return region, biome


def _plain(number: object) -> object:
    return int(number) if isinstance(number, float) and number.is_integer() else number
