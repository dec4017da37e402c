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


def _inert(cell: object) -> object:
    if isinstance(cell, float):
        return f"{cell:.6g}"
    risky = isinstance(cell, str) and (
        cell.startswith(_FORMULA_STARTS) or cell.lstrip().startswith(_FORMULA_STARTS)
    )
    return f"'{cell}" if risky else cell
