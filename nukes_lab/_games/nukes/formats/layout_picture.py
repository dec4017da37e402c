"""A layout typed as it looks: a line, or a row of a spreadsheet, for each row of the board."""

import functools
import itertools
import re

from nukes_lab._core.errors import InputError
from nukes_lab._core.wording import counted
from nukes_lab._games.nukes.board.biomes import as_biome
from nukes_lab._games.nukes.board.hexes import MAX_RINGS, Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.formats import numbering, seat_columns
from nukes_lab._games.nukes.formats.grids import Grid
from nukes_lab._games.nukes.formats.reading import MOST_TITLE_ROWS, Reading, in_row

_HOME = re.compile(r"(?:city|base|home)[ _-]?\(?(?:seat ?|player ?|p)?([\da-h])\)?", re.IGNORECASE)
_WORD = re.compile(
    rf"{_HOME.pattern}(?!\w)|river(?:[ :-]+[ns]?[ew]\b)+|row ?\d+|\w+", re.IGNORECASE
)
# What labels a row or a column, or fills an indent.
_NOT_A_TILE = re.compile(r"(row|col|column|[qr])?[\W\d_]*|[a-z]\W?", re.IGNORECASE)
# A flat-topped board takes two rows of a spreadsheet for each of its own.
_MOST_LINES = MOST_TITLE_ROWS + 4 * MAX_RINGS + 1
_LONGEST_CELL, _MOST_WORDS, _LEAST_ROW = 1_000, 50, 3

_Words = list[tuple[int, str]]
_Found = tuple[numbering.Placing, dict[numbering.Cell, tuple[int, str]]]


def read(grid: Grid, name: str) -> Reading | None:
    """Read the picture, or give None if the cells do not look like one."""
    rows = {
        number: words
        for number, line in itertools.islice(grid, _MOST_LINES)
        if _is_row(words := _words(line))
    }
    if not (full := [number for number, words in rows.items() if len(words) >= _LEAST_ROW]):
        return None
    # A short line above or below may be a title such as "Twin forests", or a key.
    inner = {number: words for number, words in rows.items() if full[0] <= number <= full[-1]}
    for lines in (rows, inner):
        without_notes = {number: _longest_run(words) for number, words in lines.items()}
        for picture in (lines, without_notes):
            if found := _placed(picture):
                layout, notices = _layout(*found, name)
                return Reading(layout, notices + _assumed(picture, found[0]))
    for number, words in inner.items():
        for _, word in words:
            with in_row(number):
                as_biome(_tile(word))
    raise InputError(_why_no_hexagon({number: len(words) for number, words in inner.items()}))


def _words(line: list[str]) -> _Words:
    """Give the words that might be tiles, each with its column."""
    words = (
        (column, word[0])
        for column, cell in enumerate(line)
        for word in _WORD.finditer(cell[:_LONGEST_CELL])
        if not _NOT_A_TILE.fullmatch(word[0])
    )
    return list(itertools.islice(words, _MOST_WORDS))


def _is_row(words: _Words) -> bool:
    """Tell a row of tiles from a title or a note, which may name a biome too."""
    mostly = 2 * sum(_is_tile(word) for _, word in words) > len(words)
    return mostly or len(_longest_run(words)) >= _LEAST_ROW


def _longest_run(words: _Words) -> _Words:
    runs = itertools.groupby(words, lambda word: _is_tile(word[1]))
    return max((list(run) for of_tiles, run in runs if of_tiles), key=len, default=[])


def _tile(word: str) -> str:
    return "city" if _HOME.fullmatch(word) else word


@functools.lru_cache(maxsize=256)
def _is_tile(word: str) -> bool:
    try:
        return bool(as_biome(_tile(word)))
    except InputError:
        return False


def _placed(rows: dict[int, _Words]) -> _Found | None:
    """Find the hexagon, and give the line and the word of each of its cells."""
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
    return None


def _layout(
    placing: numbering.Placing, cells: dict[numbering.Cell, tuple[int, str]], name: str
) -> Reading:
    tiles: dict[Region, str] = {}
    marks = []
    for cell, (number, word) in cells.items():
        with in_row(number):
            region, tiles[region] = placing.tile(cell, _tile(word))
        marks += [(region, home[1])] if (home := _HOME.fullmatch(word)) else []
    homes, notices = seat_columns.seated(marks, tiles, "picture")
    return Reading(Layout(tiles, homes or None, name=name), notices)


def _assumed(rows: dict[int, _Words], placing: numbering.Placing) -> tuple[str, ...]:
    if placing.turned:
        return ("The picture's hexes are flat-topped, so it was turned a quarter turn clockwise.",)
    for number, words in rows.items():
        if len({b - a for (a, _), (b, _) in itertools.pairwise(words)} - {0}) > 1:
            return (f"Row {number} has uneven gaps, which were closed to make a hexagon.",)
    return ()


def _why_no_hexagon(lengths: dict[int, int]) -> str:
    height = len(lengths)
    if height % 2 and 5 <= height <= 2 * MAX_RINGS + 1:
        for row, (number, length) in enumerate(lengths.items()):
            if length != (wanted := height - abs(row - height // 2)):
                return (
                    f"Row {number} has {counted(length, 'tile')}, where a hexagon of {height} rows "
                    f"has {wanted}: mend it, or give a board of another shape in q and r."
                )
    return (
        f"The picture has {counted(height, 'row')} of tiles, from row {min(lengths)} to row "
        f"{max(lengths)}, and a hexagon has an odd number from 5 to {2 * MAX_RINGS + 1}: mend it, "
        "or give a board of another shape in q and r."
    )
