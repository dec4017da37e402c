"""Boards as SVG, which needs no matplotlib and so shows at once."""

import textwrap
from collections.abc import Iterable
from html import escape
from typing import Any

from nukes_lab._core.wording import one_line
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import RIVER, river
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import scene
from nukes_lab._games.nukes.drawing.scene import Mark, Shape, Words
from nukes_lab._plots.style import PAPER

_PIXELS_A_SIDE, _MOST_PIXELS = 38, 760


def board_svg(board: Any) -> str:
    """A layout, a draft or a game."""
    marks = scene.board(board.tiles, board.homes, getattr(board, "units", None))
    return picture(marks, scene.bounds(board.tiles), getattr(board, "name", "") or "A Nukes board")


def captioned_svg(layout: Layout) -> str:
    """The board as a file of its own, with its name, credit and any notice under it."""
    left, top, right, bottom = scene.bounds(layout.tiles)
    middle, width = (left + right) / 2, max(right - left, 8)
    marks = scene.board(layout.tiles, layout.homes)
    for text, size in ((layout.name, 0.45), (layout.credit, 0.26), (notice_for(layout), 0.26)):
        for line in textwrap.wrap(one_line(text or ""), int(width / size / 0.6)):
            marks.append(Words((middle, bottom + 0.7 * size), line, size))
            bottom += 1.4 * size
    left, right, bottom = middle - width / 2, middle + width / 2, bottom + 0.2
    paper = Shape((0, 0), [[(left, top), (right, top), (right, bottom), (left, bottom)]], PAPER)
    return (
        picture([paper, *marks], (left, top, right, bottom), layout.name or "A Nukes board") + "\n"
    )


def picture(marks: Iterable[Mark], box: tuple[float, float, float, float], title: str) -> str:
    left, top, right, bottom = box
    scale = min(_PIXELS_A_SIDE, _MOST_PIXELS / (right - left))
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" role="img" '
        f'width="{(right - left) * scale:.0f}" height="{(bottom - top) * scale:.0f}" '
        f'viewBox="{view_box(box)}">'
        f"<title>{escape(one_line(title))}</title>{drawn(marks)}</svg>"
    )


def swatch(biome: str) -> str:
    tile = river((0, 3)) if biome == RIVER else biome
    return picture(scene.tile((0, 0), tile)[:2], (-1, -1, 1, 1), biome)


def view_box(box: tuple[float, float, float, float]) -> str:
    left, top, right, bottom = box
    return " ".join(map(_units, (left, top, right - left, bottom - top)))


def drawn(marks: Iterable[Mark]) -> str:
    return (
        '<g font-family="DejaVu Sans, Verdana, sans-serif" text-anchor="middle" '
        f'stroke-linejoin="round" stroke-linecap="round">{"".join(map(_element, marks))}</g>'
    )


def _units(length: float) -> str:
    # Browsers lay out tiny fonts badly, so a side is a hundred units.
    return f"{100 * length:.0f}"


def _element(mark: Mark) -> str:
    x, y = mark.at
    if isinstance(mark, Shape):
        path = "".join(
            "M" + " ".join(f"{_units(x + dx)},{_units(y + dy)}" for dx, dy in stroke)
            for stroke in mark.strokes
        )
        paint = f'fill="{mark.fill or "none"}" stroke="{mark.line or "none"}"'
        return f'<path d="{path}" {paint} stroke-width="{_units(mark.width)}"/>'
    weight = ' font-weight="bold"' * mark.bold
    return (
        f'<text x="{_units(x)}" y="{_units(y + 0.36 * mark.size)}" fill="{mark.colour}" '
        f'font-size="{_units(mark.size)}"{weight}>{escape(one_line(mark.text))}</text>'
    )
