"""The cells of a workbook or a CSV file, in rows that are numbered as a spreadsheet shows them."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import MOST_BYTES, decoded
from nukes_lab._core.tables import plain_cell

MOST_ROWS, MOST_COLUMNS, MOST_SHEETS = 20_000, 200, 100
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_SEPARATORS = ",;\t|"
_TOO_LARGE = (
    f"It has cells beyond row {MOST_ROWS:,} or column {MOST_COLUMNS}, which are the limits."
)


class Sheet(NamedTuple):
    """`rows` holds those with anything in them, by number. An empty cell is ""."""

    title: str
    rows: dict[int, list[Any]]
    is_hidden: bool = False


def sheets_in(data: bytes, is_header: Callable[[Sequence[Any]], object]) -> list[Sheet]:
    """Read a file, whatever it is called. Text is split at the separator that gives a header."""
    if len(data) > MOST_BYTES:
        raise InputError(f"It is over {MOST_BYTES // 10**6} MB, which is the limit.")
    if data.startswith((_ZIP, _OLD_EXCEL)):
        return _of_workbook(data)
    # Excel takes the separator from such a line, and neither shows nor counts it.
    text = re.sub(r'\A"?sep=.*?(\r\n|\r|\n)', "", re.sub("[\0\x1a\ufeff]", "", decoded(data)))
    for separator in sorted(_SEPARATORS, key=text.count, reverse=True):
        if any(map(is_header, _split(text, separator))):
            _insist_on_closed_quotes(text, separator)
            rows = ([plain_cell(cell) for cell in row] for row in _split(text, separator))
            return [Sheet("", _numbered(rows))]
    return [Sheet("", _numbered(_split(text, max(_SEPARATORS, key=text.count))))]


def _split(text: str, separator: str) -> Iterable[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for number, row in enumerate(reader):
            if number >= MOST_ROWS and any(row):
                raise InputError(_TOO_LARGE)
            yield row
    except csv.Error:
        raise InputError(
            "It is not a spreadsheet, or a quotation mark in it is left open."
        ) from None


def _insist_on_closed_quotes(text: str, separator: str) -> None:
    """Refuse a text in which one cell has swallowed all the rows after it."""
    *rows, last = _split(f"{text}\n.", separator)
    if last != ["."]:
        raise InputError(f"Row {len(rows) + 1} opens a quotation mark that is never closed.")


def _numbered(rows: Iterable[Sequence[Any]]) -> dict[int, list[Any]]:
    found = {}
    for number, row in enumerate(rows, start=1):
        cells = [*map(_tidied, row)] if any(cell != "" for cell in row) else []
        while cells and cells[-1] == "":
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise InputError(_TOO_LARGE)
        if cells:
            found[number] = cells
    return found


def _tidied(cell: Any) -> Any:
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 2**53:
        return int(cell)
    return cell.strip() if isinstance(cell, str) else cell


def _of_workbook(data: bytes) -> list[Sheet]:
    import python_calamine as calamine

    try:
        if data.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(data)) as archive:
                if sum(part.file_size for part in archive.infolist()) > 10 * MOST_BYTES:
                    raise InputError(f"It unpacks to over {MOST_BYTES // 10**5} MB, the limit.")
        with calamine.CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            if len(book.sheet_names) > MOST_SHEETS:
                raise InputError(f"It has over {MOST_SHEETS} sheets, which is the limit.")
            return [
                Sheet(
                    about.name,
                    _numbered(_cells(book.get_sheet_by_name(about.name))),
                    about.visible != calamine.SheetVisibleEnum.Visible,
                )
                for about in book.sheets_metadata
                if about.typ == calamine.SheetTypeEnum.WorkSheet
            ]
    except calamine.PasswordError:
        raise InputError("It is locked with a password: save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        damaged = "It is not an .xlsx, .xls or .ods workbook, or is damaged."
        raise InputError(_TOO_LARGE if "limit exceeded" in str(error) else damaged) from None


def _cells(sheet: Any) -> list[list[Any]]:
    """Give a sheet's cells, with a merged cell's value on each of its rows."""
    if sheet.end is None:
        return []
    if sheet.end[0] >= MOST_ROWS or sheet.end[1] >= MOST_COLUMNS:
        raise InputError(_TOO_LARGE)
    rows = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in sheet.merged_cell_ranges or ():
        for row in rows[top + 1 : bottom + 1] if left <= sheet.end[1] else ():
            row[left] = rows[top][left]
    return rows
