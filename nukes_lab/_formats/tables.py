"""Tables as CSV that a spreadsheet opens as data, never as formulas."""

import csv
import io
from collections.abc import Iterable, Sequence

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def csv_text(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer, lineterminator="\n").writerows(
        [_inert(cell) for cell in row] for row in (header, *rows)
    )
    return buffer.getvalue()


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
