"""A drawing at playing size, over several pages that are cut and joined."""

import itertools
import math
import string
from collections.abc import Callable, Sequence

import numpy as np

from nukes_lab._core.marks import Mark, Shape
from nukes_lab._plots.canvas import draw
from nukes_lab._plots.pages import PAPERS, Page, pdf
from nukes_lab._plots.scenes import Box, breadth

_SIDE_MARGIN, _TOP_MARGIN, _FOOT = 12.0, 14.0, 34.0
_RULER = 100


def page_grid(box: Box, scale: float, paper: str) -> tuple[int, int]:
    """Count the rows and columns of pages, at `scale` millimetres to a unit."""
    width, height = _room(paper)
    return math.ceil((box[3] - box[1]) * scale / height), math.ceil(
        (box[2] - box[0]) * scale / width
    )


def tiled(
    marks_in: Callable[[Box], Sequence[Mark]],
    box: Box,
    scale: float,
    paper: str,
    title: str,
    notice: str | None,
    credit: str,
) -> bytes:
    """Print a page for each part of the box that has marks."""
    (width, height), (rows, columns) = _room(paper), page_grid(box, scale, paper)
    across, down, pages = width / scale, height / scale, []
    left, top = (box[0] + box[2] - columns * across) / 2, (box[1] + box[3] - rows * down) / 2
    for row, column in itertools.product(range(rows), range(columns)):
        x, y = left + column * across, top + row * down
        if not (marks := marks_in(part := (x, y, x + across, y + down))):
            continue
        page = Page(paper)
        draw(page.window(_SIDE_MARGIN, _TOP_MARGIN, width, height), marks, part)
        _cut_marks(page, width, height)
        foot = _TOP_MARGIN + height + 6
        _ruler(page, foot + 4)
        last = string.ascii_uppercase[rows - 1]
        where = f"Row {string.ascii_uppercase[row]} of {last}, column {column + 1} of {columns}"
        start, room = _SIDE_MARGIN + _RULER + 10, width - _RULER - 12
        page.write(start, page.write(start, foot - 1, where, 9, room, bold=True), title, 8, room, 1)
        below = page.write(_SIDE_MARGIN + 3, foot + 10, notice or "", 6.5, width - 6, lines=2)
        page.write(_SIDE_MARGIN + 3, below, credit, 6.5, width - 6, lines=1)
        pages.append(page)
    return pdf(pages, title)


def marks_within(marks: Sequence[Mark]) -> Callable[[Box], list[Mark]]:
    """Give a function that picks the marks which reach into a box."""
    extents = np.array(list(map(_extent, marks)))

    def marks_in(part: Box) -> list[Mark]:
        seen = (extents[:, :2] < part[2:]).all(axis=1) & (extents[:, 2:] > part[:2]).all(axis=1)
        return [marks[place] for place in np.flatnonzero(seen).tolist()]

    return marks_in


def _extent(mark: Mark) -> list[float]:
    if isinstance(mark, Shape):
        points, reach = np.concatenate(mark.strokes) + mark.at, np.full(2, mark.width / 2)
    else:
        points, reach = np.array([mark.at]), mark.size * np.array([0.6 * breadth(mark.text), 0.7])
    return [*(points.min(axis=0) - reach), *(points.max(axis=0) + reach)]


def _room(paper: str) -> tuple[float, float]:
    width, height = PAPERS[paper]
    return width - 2 * _SIDE_MARGIN, height - _TOP_MARGIN - _FOOT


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
