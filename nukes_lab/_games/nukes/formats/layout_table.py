"""A layout as a table with a row a region: our CSV, and what people make in a spreadsheet."""

import itertools
import json
import re
from collections.abc import Mapping
from typing import Any

from nukes_lab._core.documents import checked_version, parse_json, stamp
from nukes_lab._core.errors import InputError
from nukes_lab._core.tables import csv_text, plain_cell
from nukes_lab._core.wording import quoted
from nukes_lab._games.nukes.board.hexes import Region, as_region, label, region_id
from nukes_lab._games.nukes.board.layout import Layout, read_tiles
from nukes_lab._games.nukes.formats import numbering, seat_columns
from nukes_lab._games.nukes.formats.grids import Grid
from nukes_lab._games.nukes.formats.layout_json import VERSION, version_for
from nukes_lab._games.nukes.formats.reading import MOST_TITLE_ROWS, Reading, in_row

# Where a table has several of these headings, the first counts.
_BIOME = ("biome", "type", "terrain")
_OTHER_BIOME = ("biome_type", "terrain_type", "tile_type", "hex_type", "landscape", "land", "kind")
_PLACE = ("id", "region", "region_id", "hex", "q,r")
_OTHER_PLACE = ("hex_id", "tile_id", "coordinates", "coordinate", "coords", "position", "location")
_AXIAL = ("q", "r")
_PAIRS = (
    _AXIAL,
    ("hex_q", "hex_r"),
    ("axial_q", "axial_r"),
    ("col", "row"),
    ("column", "row"),
    ("x", "y"),
    ("c", "r"),
)
# These hold one value for the whole board, which we write on the first row.
_ABOUT = ("name", "notes", "credit", "symmetry", "rules", "version", "edition", "placement")
_ID = re.compile(r"\s*R\d(D\d+)?\s*", re.IGNORECASE)

Row = dict[str, str]


def write(layout: Layout) -> str:
    rules = json.dumps(dict(layout.rules)) if layout.rules else ""
    about = [layout.name, layout.notes, layout.credit, layout.symmetry, rules, version_for(layout)]
    about += [layout.edition] * (version_for(layout) > 1)
    about += ["; ".join(layout.placement)] * bool(layout.placement)
    seats = {home: seat for seat, home in enumerate(layout.homes)}
    rows = (
        [
            region_id(region),
            *region,
            biome,
            seats.get(region),
            *([None] * len(about) if place else about),
        ]
        for place, (region, biome) in enumerate(layout.tiles.items())
    )
    return csv_text(
        [
            "id",
            "q",
            "r",
            "biome",
            seat_columns.OURS,
            *(f"board_{key}" for key in _ABOUT[: len(about)]),
        ],
        rows,
    )


def read(grid: Grid, name: str) -> Reading | None:
    """Read the table, or give None if no header names a biome and a place."""
    lines = iter(grid)
    for _, cells in itertools.islice(lines, MOST_TITLE_ROWS):
        header = list(map(_heading, cells))
        biome = next((key for key in (*_BIOME, *_OTHER_BIOME, "tile") if key in header), None)
        pair = next((pair for pair in _PAIRS if set(pair) <= set(header)), ())
        places = [key for key in _PLACE if key in header]
        places = places or [key for key in (*_OTHER_PLACE, "tile") if key in header and not pair]
        if biome and (pair or set(places) - {biome}):
            break
    else:
        return None
    if twice := [key for key in (biome, *pair, *places) if header.count(key) > 1]:
        raise InputError(f"The table has two columns called {twice[0]!r}.")
    rows = {
        number: dict(zip(header, line, strict=False))
        for number, line in lines
        if _holds_a_region(line, header, biome)
    }
    if not rows:
        raise InputError("The table has a header but no regions.")
    return _layout(rows, biome, pair, places, name)


def _heading(cell: str) -> str:
    return re.sub(r"[\s_-]+", "_", cell.strip(" \t\xa0\ufeff:?*").lower()).replace(",_", ",")


def _holds_a_region(line: list[str], header: list[str], biome: str) -> bool:
    """Tell a region from a rule of dashes, a comment, or the header again."""
    tile = "".join(line[header.index(biome) :][:1])
    if line[0].startswith(("#", "//")) and not tile:
        return False
    return bool("".join(line).strip(" \t\x1a-:")) and _heading(tile) != biome


def _layout(
    rows: dict[int, Row], biome: str, pair: tuple[str, ...], places: list[str], name: str
) -> Reading:
    about: dict[str, Any] = {
        key: plain_cell(row[f"board_{key}"])
        for row in rows.values()
        for key in _ABOUT
        if row.get(f"board_{key}")
    }
    if version := about.pop("version", None):
        checked_version(stamp("layout", VERSION) | {"version": version.strip()}, "layout", VERSION)
    about["rules"] = parse_json(about.get("rules", "{}"))
    about.setdefault("name", "" if version else name)

    # Beside a pair of columns, a column of ids may be the user's own numbering.
    named = [plain_cell(row.get(key, "")) for row in rows.values() for key in places]
    has_ids = any(map(_ID.fullmatch, named))
    if pair != _AXIAL and (has_ids or any(map(numbering.as_cell, named))):
        pair = ()
    if pair == ("x", "y") and all(map(_is_cube, rows.values())):
        pair = ("x", "z")
    # What we wrote, and what has the publisher's ids, lies where it says.
    pinned = has_ids or (version and pair in (_AXIAL, ()))
    cells = {} if pinned else _cells(rows, pair, places)
    offset = pair and not pair[0].endswith("q")
    placing = (numbering.from_columns_and_rows if offset else numbering.from_axial)(cells.values())

    tiles: dict[Region, str] = {}
    regions: dict[int, Region] = {}
    for number, row in rows.items():
        with in_row(number):
            if cells:
                region, tile = placing.tile(cells[number], row.get(biome, ""))
            else:
                region, tile = _region(row, pair, places), row.get(biome, "")
            earlier = [(region, tiles[region])] if region in tiles else []
            tiles |= read_tiles([*earlier, (region, tile)])
            regions[number] = region

    used = {biome, *pair, *places, *(f"board_{key}" for key in _ABOUT)}
    columns: dict[str, list[tuple[Region, str]]] = {}
    for number, row in rows.items():
        for key, cell in row.items():
            if cell and key not in used:
                columns.setdefault(key, []).append((regions[number], _whole(cell)))
    homes, notices = seat_columns.homes_in(columns, tiles, only_ours=bool(version))
    return Reading(Layout(tiles, homes, **about), placing.notices + notices)


def _cells(
    rows: Mapping[int, Row], pair: tuple[str, ...], places: list[str]
) -> dict[int, numbering.Cell]:
    """Give each row's two numbers, unchecked against the size of a board."""
    cells = {}
    for number, row in rows.items():
        text = _place(row, pair, places)
        if (cell := numbering.as_cell(text)) is None:
            both = f"a number for {' and one for '.join(pair)}" if pair else "it as 3,0 or as R3D5"
            raise InputError(f"Row {number}: {quoted(text)} is not a region: write {both}.")
        cells[number] = cell
    return cells


def _is_cube(row: Row) -> bool:
    """Tell whether x, y and z add up to 0, as cube coordinates do, whose row is z."""
    xy, xz = (numbering.as_cell(_place(row, ("x", other), [])) for other in "yz")
    return xy is not None and xz is not None and sum(xy) + xz[1] == 0


def _whole(cell: str) -> str:
    """A whole number as a spreadsheet may write it: 3.00, 3,0 or 3E+00."""
    return re.sub(r"(?<=\d)([.,]0+)?([eE][-+]0+)?$", "", cell.strip().lstrip("'"))


def _place(row: Row, pair: tuple[str, ...], places: list[str]) -> str:
    parts = [_whole(row.get(key, "")) for key in pair]
    if not any(parts):
        return next((plain_cell(row[key]) for key in places if row.get(key, "").strip()), "")
    if pair[1] == "row":
        # As a spreadsheet names its own columns.
        parts = [str(ord(p.upper()) - 64) if re.fullmatch("[A-Za-z]", p) else p for p in parts]
    return ",".join(parts)


def _region(row: Row, pair: tuple[str, ...], places: list[str]) -> Region:
    region = as_region(_place(row, pair, places))
    for place in (plain_cell(row.get(key, "")) for key in places):
        if _ID.fullmatch(place) and as_region(place) != region:
            raise InputError(f"The region lies at {label(region)} but has the id {quoted(place)}.")
    return region
