"""The three forms of Hexmaps, the publisher's map tool."""

import itertools
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from nukes_lab._core.documents import parse_json
from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted, listed, quoted
from nukes_lab._games.nukes.board import hexes
from nukes_lab._games.nukes.board.biomes import PUBLISHERS_NAMES
from nukes_lab._games.nukes.board.hexes import (
    MINUS_SIGNS,
    Region,
    as_region,
    coordinates,
    label,
    labels,
    region_id,
)
from nukes_lab._games.nukes.board.layout import Layout, edge_cities, read_tiles
from nukes_lab._games.nukes.board.rivers import cut_from
from nukes_lab._games.nukes.editions import DEFAULT_EDITION
from nukes_lab._games.nukes.formats.numbering import as_cell, from_axial
from nukes_lab._games.nukes.formats.reading import MOST_ROWS, Reading

_ENTRY = re.compile(
    r"(\(?[-+]?\d{1,9}\s*,\s*[-+]?\d{1,9}\)?|R\d(?:D\d{1,2})?)\s*:\s*"
    r"(river(?:[ -](?:[ns]?[ew])\b)++|[^\W\d_]+)",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[\s,;]*")


def looks_like_string(text: str) -> bool:
    return _ENTRY.search(text.translate(MINUS_SIGNS)) is not None


def read_string(text: str) -> Reading:
    return _placed(_string_entries(text.translate(MINUS_SIGNS)))


def _placed(entries: Iterable[tuple[Region | str, object]]) -> Reading:
    """Read regions and biomes, and recentre the board if no id pins it down."""
    given = list(itertools.islice(entries, MOST_ROWS + 1))
    if len(given) > MOST_ROWS:
        raise InputError(f"The map has over {MOST_ROWS:,} entries, far more than any board.")
    cells = [cell for place, _ in given if isinstance(place, str) and (cell := as_cell(place))]
    if len(cells) < len(given):
        return Reading(Layout(read_tiles(given)))
    placing = from_axial(cells)
    tiles = (placing.tile(cell, biome) for cell, (_, biome) in zip(cells, given, strict=True))
    return Reading(Layout(read_tiles(tiles)), placing.notices)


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


def read_json(document: dict[str, Any]) -> Reading:
    _check_game(document.get("game"))
    if not isinstance(document["hexes"], list):
        raise InputError("The map's 'hexes' must be a list.")
    entries = enumerate(document["hexes"], start=1)
    return _placed(_hex(entry, f"Hex {place}") for place, entry in entries)


def is_reply(document: dict[str, Any]) -> bool:
    """Tell whether this is what Hexmaps' embedded page answers with."""
    return "data" in document and not str(document.get("format")).startswith("nukes-lab-")


def read_reply(document: dict[str, Any]) -> Reading:
    _check_game(document.get("format"))
    data = document["data"]
    data = parse_json(data) if isinstance(data, str) else data
    if isinstance(data, dict) and "hexes" in data:
        return read_json(data)
    if not isinstance(data, list):
        raise InputError(f"The map's 'data' must hold one list for each ring, not {quoted(data)}.")
    return read_rings(data)


def _check_game(game: object) -> None:
    if game and str(game).strip().lower() != "nukes":
        raise InputError(f"This is a map for {quoted(game)}, not for Nukes.")


def read_rings(rings: list[Any]) -> Reading:
    if not all(isinstance(ring, list) for ring in rings):
        raise InputError("A map given as a list must hold one list for each ring.")
    return _placed(
        _hex(entry, f"Entry {place} of ring {n}")
        for n, ring in enumerate(rings)
        for place, entry in enumerate(ring, start=1)
    )


def _hex(entry: object, place: str) -> tuple[Region | str, object]:
    """Give the entry's region, or its bare "q,r" if it has no id, and its type."""
    if not isinstance(entry, dict):
        raise InputError(f"{place} is {quoted(entry)}, not a region with a type.")
    pair = f"{_plain(entry['q'])},{_plain(entry['r'])}" if "q" in entry and "r" in entry else ""
    region = as_region(entry["id"]) if entry.get("id") else None
    if not (pair or region):
        raise InputError(f"{place} has neither q and r nor an id.")
    if pair and region and as_region(pair) != region:
        raise InputError(
            f"{place} lies at {label(as_region(pair))} but has the id {quoted(entry['id'])}."
        )
    biome = entry.get("type", entry.get("t"))
    if biome is None:
        raise InputError(f"{place}, {label(region) if region else quoted(pair)}, has no type.")
    return region or pair, biome


def _plain(number: object) -> object:
    return int(number) if isinstance(number, float) and number.is_integer() else number


def write_string(layout: Layout) -> str:
    return ",".join(f"{coordinates(r)}:{name}" for r, name in _types(layout).items()) + "\n"


def write_json(layout: Layout) -> str:
    entries = [
        {"id": region_id((q, r)), "q": q, "r": r, "type": name}
        for (q, r), name in _types(layout).items()
    ]
    head = {"game": "nukes", "seed": 0, "size": layout.rings, "players": layout.seats}
    return json.dumps(head | {"hexes": entries}, indent=2) + "\n"


def write_rings(layout: Layout) -> str:
    types = _types(layout)
    rings = [
        [
            {"id": region_id(region), "t": types[region]}
            for region in hexes.ring(n)
            if region in types
        ]
        for n in range(layout.rings + 1)
    ]
    return json.dumps(rings) + "\n"


def _types(layout: Layout) -> dict[Region, str]:
    if layout.rings < 2:
        raise InputError(f"Hexmaps takes 2 to 6 rings, and this board has {layout.rings}.")
    return {region: PUBLISHERS_NAMES[cut_from(biome)] for region, biome in layout.tiles.items()}


def losses(layout: Layout, form: str = "hexmaps-json") -> Iterator[str]:
    """Say what stands in the way of importing that form, and what it loses of this layout."""
    if form == "hexmaps-string":
        yield (
            "Hexmaps cannot import this string, which is the setup line of the publisher's rules "
            "files: for Hexmaps, export hexmaps-json."
        )
    if form == "hexmaps-rings":
        yield (
            f"Set Hexmaps' size to {counted(layout.rings, 'ring')} before you import this file, "
            "since it only repaints the board that is open."
        )
    lost = [f for f in ("name", "notes", "credit", "symmetry", "rules") if getattr(layout, f)]
    if lost := lost + ["placement rules"] * bool(layout.placement):
        yield f"Hexmaps has no place for the board's {listed(lost)}."
    if layout.edition != DEFAULT_EDITION:
        yield f"Hexmaps does not name the edition: open it with --edition {layout.edition}."
    if layout.rivers:
        yield f"Hexmaps has no rivers, and gets water at {labels(layout.rivers)}."
    if (implied := edge_cities(layout.tiles)) != layout.homes:
        named = ",".join(map(region_id, layout.homes))
        yield (
            f"Hexmaps does not say who sits where, so the homes will read back as "
            f"{listed(map(label, implied)) or 'none'}"
            + (f": open it with --homes {named}." if named else ".")
        )
    if gaps := len(hexes.disc(layout.rings)) - len(layout.tiles):
        yield f"Hexmaps draws whole rings, and this board lacks {counted(gaps, 'region')} of them."
