"""Tables as CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Any

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "".join(map(_line, (header, *rows)))


def frame_text(table: Any) -> str:
    cells = table.astype(object).where(table.notna(), None)
    return csv_text(list(table), cells.itertuples(index=False))


def _line(cells: Sequence[object]) -> str:
    # The writer quotes a cell with a carriage return only if its own lines end in one.
    buffer = io.StringIO()
    csv.writer(buffer).writerow(map(_inert, cells))
    return buffer.getvalue().removesuffix("\r\n") + "\n"


def plain_cell(cell: str) -> str:
    """The text that `csv_text` was given."""
    return cell[1:] if cell[:1] == "'" and _inert(cell[1:]) == cell else cell


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.6g}"
    risky = isinstance(cell, str) and (
        cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS)
    )
    return f"'{cell}" if risky else cell
