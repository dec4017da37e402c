"""A layout as a table with a row a region: our CSV, and what people make in a spreadsheet."""

import csv
import io
import itertools
import json
import re
import warnings
import zipfile
from collections.abc import Iterable, Sequence
from typing import Any

from nukes_lab._core.documents import checked_version, parse_json, stamp
from nukes_lab._core.errors import InputError
from nukes_lab._core.files import MOST_BYTES
from nukes_lab._core.tables import csv_text, plain_cell
from nukes_lab._core.wording import listed, quoted
from nukes_lab._games.nukes.board.hexes import Region, as_region, label, region_id
from nukes_lab._games.nukes.board.layout import Layout, read_tiles
from nukes_lab._games.nukes.formats.layout_json import VERSION, version_for

_BIOME = ("biome", "type", "terrain")
_PLACE = ("id", "region", "region_id", "hex", "q,r")
_HOME = "home_of_seat"
# These hold one value for the whole board, which we write on the first row.
_ABOUT = ("name", "notes", "credit", "symmetry", "rules", "version", "edition")
_MOST_TITLE_ROWS, _MOST_ROWS, _MOST_COLUMNS = 50, 5_000, 200

Row = dict[str, str]


def write(layout: Layout) -> str:
    rules = json.dumps(dict(layout.rules)) if layout.rules else ""
    about = [layout.name, layout.notes, layout.credit, layout.symmetry, rules, version_for(layout)]
    about += [layout.edition] * (version_for(layout) > 1)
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
        ["id", "q", "r", "biome", _HOME, *(f"board_{key}" for key in _ABOUT[: len(about)])], rows
    )


def read(text: str, name: str) -> Layout | None:
    """None if the text has no header that names a biome and a place."""
    for separator in ",;\t|":
        try:
            lines = csv.reader(
                io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
            )
            if layout := _from_rows(lines, name):
                return layout
        except csv.Error:
            continue
    return None


def read_workbook(data: bytes, name: str) -> Layout:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 10 * MOST_BYTES:
                raise InputError("The workbook is far larger than any map.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            limits = {"max_row": _MOST_ROWS + 1, "max_col": _MOST_COLUMNS, "values_only": True}
            sheets = {sheet.title: list(sheet.iter_rows(**limits)) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:
        # openpyxl passes on whatever its zip and XML parsers raise.
        raise InputError("It is not an .xlsx workbook, or is damaged.") from None
    found = {title: layout for title, rows in sheets.items() if (layout := _from_rows(rows, name))}
    if len(set(found.values())) > 1:
        raise InputError(f"The sheets {listed(map(quoted, found))} each hold a map: keep one.")
    if not found:
        raise InputError("No sheet has a header with the columns q, r (or id) and biome.")
    return next(iter(found.values()))


def _from_rows(lines: Iterable[Sequence[Any]], name: str) -> Layout | None:
    numbered = enumerate((["" if c is None else str(c) for c in line] for line in lines), start=1)
    for _, cells in itertools.islice(numbered, _MOST_TITLE_ROWS):
        header = [
            re.sub(r"\s+", "_", c.strip(" \t\ufeff").lower()).replace(",_", ",") for c in cells
        ]
        if set(header) & set(_BIOME) and ({"q", "r"} <= set(header) or set(header) & set(_PLACE)):
            break
    else:
        return None
    if twice := [key for key in ("q", "r", *_BIOME, *_PLACE) if header.count(key) > 1]:
        raise InputError(f"The table has two columns called {twice[0]!r}.")
    rows: dict[int, Row] = {}
    for number, cells in numbered:
        # A blank row, the header again, or a rule of dashes under it.
        if "".join(cells).strip(" \t\x1a-:") and [c.strip().lower() for c in cells] != header:
            if number > _MOST_ROWS:
                raise InputError(f"The table has over {_MOST_ROWS:,} rows, far more than any map.")
            rows[number] = dict(zip(header, cells, strict=False))
    if not rows:
        raise InputError("The table has a header but no regions.")
    return _layout(rows, next(key for key in _BIOME if key in header), name)


def _layout(rows: dict[int, Row], biome: str, name: str) -> Layout:
    about: dict[str, Any] = {
        key: plain_cell(row[f"board_{key}"])
        for row in rows.values()
        for key in _ABOUT
        if row.get(f"board_{key}")
    }
    if version := about.pop("version", None):
        checked_version(stamp("layout", VERSION) | {"version": version.strip()}, "layout", VERSION)
    tiles: dict[Region, str] = {}
    homes: dict[str, Region] = {}
    for number, row in rows.items():
        try:
            region = _region(row)
            tiles = read_tiles([*tiles.items(), (region, row.get(biome, ""))])
            if (seat := _whole(row.get(_HOME, ""))) and homes.setdefault(seat, region) != region:
                raise InputError(f"Seat {quoted(seat)} is given a second home.")
        except InputError as error:
            raise InputError(f"Row {number}: {error}") from None
    seats = [str(seat) for seat in range(len(homes))]
    if set(homes) != set(seats):
        raise InputError(
            f"The column {_HOME} must count from 0, not hold {listed(map(quoted, homes))}."
        )
    about["rules"] = parse_json(about.get("rules", "{}"))
    named = [homes[seat] for seat in seats] if homes or version else None
    about.setdefault("name", "" if version else name)
    return Layout(tiles, named, **about)


def _whole(cell: str) -> str:
    """A whole number as a spreadsheet may write it: 3.00, 3,0 or 3E+00."""
    return re.sub(r"(?<=\d)([.,]0+)?([eE][-+]0+)?$", "", cell.strip().lstrip("'"))


def _region(row: Row) -> Region:
    q, r = _whole(row.get("q", "")), _whole(row.get("r", ""))
    places = [plain_cell(row[key]) for key in _PLACE if row.get(key, "").strip()]
    if not (q or r):
        return as_region(places[0] if places else "")
    region = as_region(f"{q},{r}")
    # Beside q and r, a column of ids may be the user's own numbering.
    for place in places:
        if re.fullmatch(r"\s*R\d(D\d+)?\s*", place, re.IGNORECASE) and as_region(place) != region:
            raise InputError(f"The region lies at {label(region)} but has the id {quoted(place)}.")
    return region
