"""The clickable board."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from nukes_lab._core.marks import Mark
from nukes_lab._games.nukes.board.biomes import TILE_KINDS
from nukes_lab._games.nukes.board.hexes import Region, as_region, coordinates, label, position
from nukes_lab._games.nukes.drawing import scene, svg
from nukes_lab._plots import vector
from nukes_lab._plots.scenes import Scene
from nukes_lab._widgets.hex_board import CSS, HexBoard


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


_TILES = "".join(
    f'.nl-{biome} {{ background-image: url("data:image/svg+xml,{quote(svg.swatch(biome))}"); }}'
    for biome in TILE_KINDS
)


class Board(HexBoard):
    """Calls `touched(region, stroke)`, and the function in `keys` for a key."""

    _css = CSS + _source("designer.css") + _TILES

    def __init__(
        self,
        touched: Callable[[Region, str], None],
        keys: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__(lambda name, stroke: touched(as_region(name), stroke), keys)

    def show(
        self,
        marks: Iterable[Mark],
        tiles: Mapping[Region, str],
        *,
        marked: Collection[object] = (),
        brush: str | None = None,
        paints: Callable[[Region], Sequence[Region]] = lambda region: (),
        drags: bool = False,
    ) -> None:
        """`brush` is the biome that the browser echoes at once on what a touch `paints`."""
        cells = [
            {
                "name": coordinates(region),
                "x": round(100 * position(region)[0]),
                "y": round(100 * position(region)[1]),
                "biome": biome,
                "marked": region in marked,
                "label": f"{label(region)}, {biome or 'empty'}",
                "paints": [coordinates(twin) for twin in paints(region)] if brush else [],
            }
            for region, biome in tiles.items()
        ]
        drawn = Scene(list(marks), scene.bounds(tiles))
        title = "The board. Arrow keys move, and Enter acts on a region."
        self.draw(drawn, cells, scene.tile((0, 0), brush)[:2] if brush else (), drags, title)

    def still(self) -> str:
        return vector.picture(self._drawn.marks, self._drawn.box, "A Nukes board")
