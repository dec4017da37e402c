"""A map at playing size, over several pages."""

import numpy as np

from nukes_lab._core.errors import InputError
from nukes_lab._core.marks import Mark, Shape
from nukes_lab._games.risk_legacy.drawing.figures import in_font
from nukes_lab._games.risk_legacy.drawing.plan import HALF, Box
from nukes_lab._games.risk_legacy.drawing.scene import scene
from nukes_lab._games.risk_legacy.drawing.symbols import breadth
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._plots.tiling import page_grid, tiled

_MOST_PAGES, _MOST_ROWS = 160, 26


def printed(setup: RiskSetup, paper: str, tile_mm: int) -> bytes:
    """`tile_mm` is a territory's width."""
    (marks, box), scale = in_font(scene(setup.board)), tile_mm / (2 * HALF.real)
    rows, columns = page_grid(box, scale, paper)
    if rows * columns > _MOST_PAGES or rows > _MOST_ROWS:
        raise InputError(
            f"With territories {tile_mm} mm wide this map takes {rows} rows of {columns} pages: "
            "choose a smaller width."
        )
    extents = np.array(list(map(_extent, marks)))

    def marks_in(part: Box) -> list[Mark]:
        seen = (extents[:, :2] < part[2:]).all(axis=1) & (extents[:, 2:] > part[:2]).all(axis=1)
        return [marks[place] for place in np.flatnonzero(seen)]

    title = setup.name or "A map of Risk"
    return tiled(marks_in, box, scale, paper, title, setup.notice, setup.credit)


def _extent(mark: Mark) -> list[float]:
    if isinstance(mark, Shape):
        points, reach = np.concatenate(mark.strokes) + mark.at, np.full(2, mark.width / 2)
    else:
        points, reach = np.array([mark.at]), mark.size * np.array([0.6 * breadth(mark.text), 0.7])
    return [*(points.min(axis=0) - reach), *(points.max(axis=0) + reach)]
