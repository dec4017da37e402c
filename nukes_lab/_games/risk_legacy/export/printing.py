"""A map at playing size, over several pages."""

from nukes_lab._core.errors import InputError
from nukes_lab._games.risk_legacy.drawing.plan import HALF
from nukes_lab._games.risk_legacy.drawing.scene import scene
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._plots.scene_figures import in_font
from nukes_lab._plots.tiling import marks_within, page_grid, tiled

_MOST_PAGES, _MOST_ROWS = 160, 26


def printed(setup: RiskSetup, paper: str, tile_mm: int) -> bytes:
    """`tile_mm` is a territory's width."""
    drawn, scale = in_font(scene(setup.board)), tile_mm / (2 * HALF.real)
    rows, columns = page_grid(drawn.box, scale, paper)
    if rows * columns > _MOST_PAGES or rows > _MOST_ROWS:
        raise InputError(
            f"With territories {tile_mm} mm wide this map takes {rows} rows of {columns} pages: "
            "choose a smaller width."
        )
    title = setup.name or "A map of Risk"
    return tiled(
        marks_within(drawn.marks), drawn.box, scale, paper, title, setup.notice, setup.credit
    )
