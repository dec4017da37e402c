"""The clickable board."""

import threading
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

import traitlets

from nukes_lab._core.marks import Mark
from nukes_lab._games.nukes.board.biomes import TILE_KINDS
from nukes_lab._games.nukes.board.hexes import Region, as_region, coordinates, label, position
from nukes_lab._games.nukes.drawing import scene, svg
from nukes_lab._plots import vector
from nukes_lab._widgets.scripted import CONNECTION, Scripted, script
from nukes_lab._widgets.style import STYLE

# A board with more regions than this gets more of the page.
_ROOMY = 61


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


_TILES = "".join(
    f'.nl-{biome} {{ background-image: url("data:image/svg+xml,{quote(svg.swatch(biome))}"); }}'
    for biome in TILE_KINDS
)


class Board(Scripted):
    """Calls `touched(region, stroke)`, and the function in `keys` for a key."""

    _esm = script(CONNECTION, Path(__file__).with_suffix(".js"))
    _css = STYLE + _source("designer.css") + _TILES
    picture = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        touched: Callable[[Region, str], None],
        keys: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__()
        self._touched, self._shortcuts, self._drawing = touched, keys or {}, threading.RLock()
        self._seen: dict[str, int] = {}
        self.on_msg(self._heard)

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
        with self._drawing:
            (self.add_class if len(tiles) > _ROOMY else self.remove_class)("nl-large")
            self._marks, self._box = list(marks), scene.bounds(tiles)
            self.picture = {
                "box": vector.view_box(self._box),
                "marks": vector.drawn(self._marks),
                "cells": cells,
                "brush": vector.drawn(scene.tile((0, 0), brush)[:2]) if brush else "",
                "drags": drags,
                "keys": list(self._shortcuts),
                "seen": dict(self._seen),
                "title": "The board. Arrow keys move, and Enter acts on a region.",
            }

    def still(self) -> str:
        return vector.picture(self._marks, self._box, "A Nukes board")

    def _heard(self, _: object, message: dict[str, Any], buffers: object) -> None:
        try:
            if "key" in message:
                self._shortcuts[message["key"]]()
            else:
                self._touched(as_region(message["region"]), message["stroke"])
        finally:
            # The browser shows a stroke until it is answered, whatever became of it.
            with self._drawing:
                self._seen[message["view"]] = message["number"]
                self.picture = self.picture | {"seen": dict(self._seen)}
