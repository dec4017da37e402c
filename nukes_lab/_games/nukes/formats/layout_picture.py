"""A layout typed as it looks: a line, or a row of a spreadsheet, for each row of the board."""

import re

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.biomes import as_biome
from nukes_lab._games.nukes.board.hexes import MAX_RINGS, Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.formats import numbering, seat_columns
from nukes_lab._games.nukes.formats.grids import Grid
from nukes_lab._games.nukes.formats.reading import MOST_TITLE_ROWS, Reading

_HOME = re.compile(r"(?:city|base|home)[ _-]?\(?(?:seat ?|player ?|p)?([\da-h])\)?", re.IGNORECASE)
_WORD = re.compile(
    rf"{_HOME.pattern}(?!\w)|river(?:[ :-]+[ns]?[ew]\b)+|row ?\d+|\w+", re.IGNORECASE
)
# What labels a row or a column, or fills an indent.
_NOT_A_TILE = re.compile(r"(row|col|column|[qr])?[\W\d_]*|[a-z]\W?", re.IGNORECASE)
# A flat-topped board takes two rows of a spreadsheet for each of its own.
_MOST_LINES = MOST_TITLE_ROWS + 4 * MAX_RINGS + 1
_LONGEST_CELL, _LEAST_ROW = 1_000, 3


def read(grid: Grid, name: str) -> Reading | None:
    """Read the picture, or give None if the cells do not look like one."""
    rows: dict[int, list[tuple[int, str]]] = {}
    for (number, line), _ in zip(grid, range(_MOST_LINES), strict=False):
        words = [
            (column, word[0])
            for column, cell in enumerate(line)
            for word in _WORD.finditer(cell[:_LONGEST_CELL])
            if not _NOT_A_TILE.fullmatch(word[0])
        ]
        # A title or a note may name a biome too.
        if len(words) <= 4 * MAX_RINGS and 2 * sum(_is_tile(w) for _, w in words) > len(words):
            rows[number] = words
    if max(map(len, rows.values()), default=0) < _LEAST_ROW:
        return None
    tiles: dict[Region, str] = {}
    marks = []
    placing, cells = _placed(rows)
    for cell, (number, word) in cells.items():
        home = _HOME.fullmatch(word)
        try:
            region, tiles[region] = placing.tile(cell, "city" if home else word)
        except InputError as error:
            raise InputError(f"Row {number}: {error}") from None
        marks += [(region, home[1])] if home else []
    homes, notices = seat_columns.seated(marks, tiles, "picture")
    if placing.turned:
        notices += (
            "The picture's hexes are flat-topped, so it was turned a quarter turn clockwise.",
        )
    return Reading(Layout(tiles, homes or None, name=name), notices)


def _is_tile(word: str) -> bool:
    try:
        return bool(_HOME.fullmatch(word) or as_biome(word))
    except InputError:
        return False


def _placed(
    rows: dict[int, list[tuple[int, str]]],
) -> tuple[numbering.Placing, dict[numbering.Cell, tuple[int, str]]]:
    """Find the hexagon, and give each of its cells' line and word."""
    # The lengths of the rows say where each starts, whatever its indent.
    along = {
        (2 * place - len(words), row): (number, word)
        for row, (number, words) in enumerate(rows.items())
        for place, (_, word) in enumerate(words)
    }
    in_cells = {
        (column, number): (number, word) for number, words in rows.items() for column, word in words
    }
    for cells in (along, in_cells):
        if len(cells) == len(along) and (placing := numbering.whole_hexagon(cells)):
            return placing, cells
    # A short line above or below may be a title such as "Twin forests", or a key.
    full = [number for number, words in rows.items() if len(words) >= _LEAST_ROW]
    inner = {number: words for number, words in rows.items() if full[0] <= number <= full[-1]}
    if inner != rows:
        return _placed(inner)
    raise InputError(_why_no_hexagon({number: len(words) for number, words in rows.items()}))


def _why_no_hexagon(lengths: dict[int, int]) -> str:
    height = len(lengths)
    if height % 2 and 3 <= height <= 2 * MAX_RINGS + 1:
        for row, (number, length) in enumerate(lengths.items()):
            if length != (wanted := height - abs(row - height // 2)):
                return (
                    f"Row {number} has {counted(length, 'tile')}, where a hexagon of {height} rows "
                    f"has {wanted}: mend it, or give a board of another shape in q and r."
                )
    return (
        f"The picture has {counted(height, 'row')} of tiles, from row {min(lengths)} to row "
        f"{max(lengths)}, and a hexagon has an odd number from 3 to {2 * MAX_RINGS + 1}: mend it, "
        "or give a board of another shape in q and r."
    )
