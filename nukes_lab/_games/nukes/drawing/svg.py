"""Boards as SVG."""

import textwrap
from typing import Any

from nukes_lab._core.marks import PAPER, Shape, Words
from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import RIVER, river
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import scene
from nukes_lab._games.nukes.drawing.set_up import hazard_marks, layout_marks
from nukes_lab._plots.vector import picture


def board_svg(board: Any) -> str:
    """A layout, a draft or a game."""
    marks = scene.board(board.tiles, board.homes, getattr(board, "units", None))
    marks += hazard_marks(board) if isinstance(board, Layout) else []
    return picture(marks, scene.bounds(board.tiles), getattr(board, "name", "") or "A Nukes board")


def captioned_svg(layout: Layout) -> str:
    """The board as a file of its own, with its name, credit and any notice under it."""
    left, top, right, bottom = scene.bounds(layout.tiles)
    middle, width = (left + right) / 2, max(right - left, 8)
    marks = layout_marks(layout)
    for text, size in ((layout.name, 0.45), (layout.credit, 0.26), (notice_for(layout), 0.26)):
        for line in textwrap.wrap(one_line(text or ""), int(width / size / 0.6)):
            marks.append(Words((middle, bottom + 0.7 * size), line, size))
            bottom += 1.4 * size
    left, right, bottom = middle - width / 2, middle + width / 2, bottom + 0.2
    paper = Shape((0, 0), [[(left, top), (right, top), (right, bottom), (left, bottom)]], PAPER)
    return (
        picture([paper, *marks], (left, top, right, bottom), layout.name or "A Nukes board") + "\n"
    )


def swatch(biome: str) -> str:
    tile = river((0, 3)) if biome == RIVER else biome
    return picture(scene.tile((0, 0), tile)[:2], (-1, -1, 1, 1), biome)
