"""A scenario's board on screen."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from urllib.parse import quote

from nukes_lab._games.steampunk.drawing import tiles
from nukes_lab._games.steampunk.scenario.hexes import Hex, as_hex, hex_text
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS
from nukes_lab._plots import vector
from nukes_lab._plots.scenes import Scene, as_svg
from nukes_lab._widgets.hex_board import CSS, HexBoard

_SWATCHES = "".join(
    f'.nl-ground-{kind} {{ background-image: url("data:image/svg+xml,'
    f'{quote(vector.picture(tiles.tile((0, 0), kind), (-1, -1, 1, 1), kind))}"); }}'
    for kind in TERRAINS
)


class BoardView(HexBoard):
    """Calls `touched(hex, stroke)`, and the function in `keys` for a key."""

    _css = CSS + Path(__file__).with_suffix(".css").read_text(encoding="utf-8") + _SWATCHES

    def __init__(
        self,
        touched: Callable[[Hex, str], object],
        keys: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__(lambda name, stroke: touched(as_hex(name), stroke), keys)
        self.add_class("nl-battlefield")

    def show(
        self,
        drawn: Scene,
        terrain: Mapping[Hex, str],
        *,
        marked: Collection[Hex] = (),
        brush: str | None = None,
        twins: Mapping[Hex, Hex] | None = None,
        drags: bool = False,
    ) -> None:
        """`brush` is the terrain that the browser shows at once on a touched hex and its twin."""
        cells = [
            {
                "name": hex_text(at),
                "x": round(100 * tiles.centre(at)[0]),
                "y": round(100 * tiles.centre(at)[1]),
                "biome": kind,
                "marked": at in marked,
                "label": f"{hex_text(at)}, {kind or 'off the board'}",
                "paints": [hex_text(at), hex_text((twins or {}).get(at, at))] if brush else [],
            }
            for at, kind in terrain.items()
        ]
        title = "The board. Arrow keys move, and Enter acts on a hex."
        self.draw(drawn, cells, tiles.tile((0, 0), brush) if brush else (), drags, title)

    def still(self) -> str:
        return as_svg(self._drawn, "A board of Steampunk Fantasy")
