"""A board at playing size, over several pages."""

import itertools
import math
import string

from nukes_lab._core.marks import Mark, Shape, Words
from nukes_lab._games.nukes.board.hexes import Region, coordinates, position, region_id
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.board.rivers import biome_of
from nukes_lab._games.nukes.board.validation import notice_for
from nukes_lab._games.nukes.drawing import scene, symbols
from nukes_lab._games.nukes.drawing.scene import at
from nukes_lab._games.nukes.drawing.set_up import hazard_marks, hazards
from nukes_lab._games.nukes.export.pages import PAPERS, Page, pdf
from nukes_lab._plots import style
from nukes_lab._plots.canvas import draw

_SIDE_MARGIN, _TOP_MARGIN, _FOOT = 12.0, 14.0, 34.0
_RULER = 100
# Pale enough for black lines to show on any printer.
_TINTS = {
    "field": "#f4f8e2",
    "forest": "#a9d3bb",
    "mountain": "#d5d1cd",
    "water": "#c9e5fa",
    "desert": "#fbe3b4",
    "city": "#ffffff",
    "river": "#fbf8f0",
}


def printed(layout: Layout, paper: str, tile_mm: float) -> bytes:
    """`tile_mm` is a hex's width from flat to flat."""
    scale, (paper_width, paper_height) = tile_mm / math.sqrt(3), PAPERS[paper]
    width, height = paper_width - 2 * _SIDE_MARGIN, paper_height - _TOP_MARGIN - _FOOT
    left, top, right, bottom = scene.bounds(layout.tiles)
    across, down = width / scale, height / scale
    columns, rows = math.ceil((right - left) / across), math.ceil((bottom - top) / down)
    left, top = (left + right - columns * across) / 2, (top + bottom - rows * down) / 2
    title, notice, pages = layout.name or "A Nukes board", notice_for(layout), []
    for row, column in itertools.product(range(rows), range(columns)):
        x, y = left + column * across, top + row * down
        near = [
            region
            for region in layout.tiles
            if x - 0.87 < position(region)[0] < x + across + 0.87
            and y - 1 < position(region)[1] < y + down + 1
        ]
        if not near:
            continue
        page = Page(paper)
        marks = [mark for region in near for mark in _tile(layout, region)]
        marks += hazard_marks(layout)
        draw(
            page.window(_SIDE_MARGIN, _TOP_MARGIN, width, height),
            marks,
            (x, y, x + across, y + down),
        )
        _cut_marks(page, width, height)
        foot = _TOP_MARGIN + height + 6
        _ruler(page, foot + 4)
        last = string.ascii_uppercase[rows - 1]
        where = f"Row {string.ascii_uppercase[row]} of {last}, column {column + 1} of {columns}"
        start, room = _SIDE_MARGIN + _RULER + 10, width - _RULER - 12
        page.write(start, page.write(start, foot - 1, where, 9, room, bold=True), title, 8, room, 1)
        below = page.write(_SIDE_MARGIN + 3, foot + 10, notice or "", 6.5, width - 6, lines=2)
        page.write(_SIDE_MARGIN + 3, below, layout.credit, 6.5, width - 6, lines=1)
        pages.append(page)
    return pdf(pages, title)


def _tile(layout: Layout, region: Region) -> list[Mark]:
    biome = layout.tiles[region]
    name = f"home of seat {layout.homes.index(region)}" if region in layout.homes else biome
    if is_hazard := region in hazards(layout):
        name = f"biohazard on {biome_of(biome)}"
    rim = [style.polygon(6, 0.93)] * (biome == "city")
    return [
        Shape(at(region), [symbols.HEXAGON, *rim], _TINTS[biome_of(biome)], "black", 0.02),
        scene.emblem(region, biome, "black", 0.028),
        Words(
            at(region, down=0.5 if is_hazard else 0.42),
            name,
            0.11 if is_hazard else 0.14,
            "black",
            bold=True,
        ),
        Words(at(region, down=-0.62), f"{region_id(region)}  {coordinates(region)}", 0.1, "black"),
    ]


def _cut_marks(page: Page, width: float, height: float) -> None:
    for x, outward in ((_SIDE_MARGIN, -1), (_SIDE_MARGIN + width, 1)):
        for y, downward in ((_TOP_MARGIN, -1), (_TOP_MARGIN + height, 1)):
            page.rule([x + outward, x + 6 * outward], [y, y])
            page.rule([x, x], [y + downward, y + 6 * downward])


def _ruler(page: Page, y: float) -> None:
    x = _SIDE_MARGIN + 3
    page.rule([x, x + _RULER], [y, y])
    for mm in range(0, _RULER + 1, 10):
        page.rule([x + mm] * 2, [y, y - (3 if mm % 50 == 0 else 1.5)])
    page.write(
        x, y + 1, f"This ruler is {_RULER} mm at actual size. Cut at the marks, and join.", 7.5, 110
    )
