"""A board of hexes that can be clicked and painted."""

import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import traitlets

from nukes_lab._core.marks import Mark
from nukes_lab._plots import vector
from nukes_lab._plots.scenes import Scene
from nukes_lab._widgets.scripted import CONNECTION, Scripted, script
from nukes_lab._widgets.style import STYLE

CSS = STYLE + Path(__file__).with_suffix(".css").read_text(encoding="utf-8")
# A board with more hexes than this gets more of the page.
_ROOMY = 61


class HexBoard(Scripted):
    """Calls `touched(name, stroke)` with a cell's name, and the function in `keys` for a key."""

    _esm = script(CONNECTION, Path(__file__).with_suffix(".js"))
    _css = CSS
    picture = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        touched: Callable[[str, str], object],
        keys: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        super().__init__()
        self._touched, self._shortcuts, self._drawing = touched, keys or {}, threading.RLock()
        self._seen: dict[str, int] = {}
        self.on_msg(self._heard)

    def draw(
        self,
        drawn: Scene,
        cells: Sequence[Mapping[str, Any]],
        brush: Sequence[Mark],
        drags: bool,
        title: str,
    ) -> None:
        """The browser echoes `brush` at once on the cells that a touched cell `paints`.

        A cell also has a `name`, `x` and `y` in hundredths of a side, a `biome`, a spoken `label`,
        and whether it is `marked`.
        """
        with self._drawing:
            (self.add_class if len(cells) > _ROOMY else self.remove_class)("nl-large")
            self._drawn = drawn
            self.picture = {
                "box": vector.view_box(drawn.box),
                "marks": vector.drawn(drawn.marks),
                "cells": cells,
                "brush": vector.drawn(brush) if brush else "",
                "drags": drags,
                "keys": list(self._shortcuts),
                "seen": dict(self._seen),
                "title": title,
            }

    def _heard(self, _: object, message: dict[str, Any], buffers: object) -> None:
        try:
            if "key" in message:
                self._shortcuts[message["key"]]()
            else:
                self._touched(message["region"], message["stroke"])
        finally:
            # The browser shows a stroke until it is answered, whatever became of it.
            with self._drawing:
                self._seen[message["view"]] = message["number"]
                self.picture = self.picture | {"seen": dict(self._seen)}
