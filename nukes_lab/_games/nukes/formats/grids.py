"""The cells of a CSV file or a workbook, as rows of text."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, TypeAlias

from nukes_lab._core.errors import InputError
from nukes_lab._core.files import MOST_BYTES
from nukes_lab._games.nukes.formats.reading import MOST_COLUMNS, MOST_ROWS

# The rows that hold anything, each with its number. They can be gone through once.
Grid: TypeAlias = Iterable[tuple[int, list[str]]]


def of_text(text: str, separator: str) -> Grid:
    """Split text into cells. Going through them may raise csv.Error."""
    file = io.StringIO(text, newline="")
    return of_rows(csv.reader(file, delimiter=separator, skipinitialspace=True))


def of_rows(rows: Iterable[Sequence[Any]]) -> Iterator[tuple[int, list[str]]]:
    for number, row in enumerate(rows, start=1):
        if not any(row) and 0 not in row:
            continue
        cells = ["" if cell is None else str(cell) for cell in row[:MOST_COLUMNS]]
        while cells and not cells[-1].strip(" \t\x1a"):
            cells.pop()
        if cells and number > MOST_ROWS:
            raise InputError(f"It has over {MOST_ROWS:,} rows, far more than any map.")
        if cells:
            yield number, cells


def sheets(data: bytes) -> dict[str, list[Sequence[Any]]]:
    """Give the rows of each sheet of a workbook, by its title."""
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > 10 * MOST_BYTES:
                raise InputError("The workbook is far larger than any map.")
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            limits = {"max_row": MOST_ROWS + 1, "max_col": MOST_COLUMNS, "values_only": True}
            return {sheet.title: list(sheet.iter_rows(**limits)) for sheet in book.worksheets}
    except InputError:
        raise
    except Exception:
        # openpyxl passes on whatever its zip and XML parsers raise.
        raise InputError("It is not an .xlsx workbook, or is damaged.") from None
