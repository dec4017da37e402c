"""A map on screen, whose territories can be clicked and dragged."""

import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import traitlets

from nukes_lab._games.risk_legacy.board.fields import shown
from nukes_lab._plots import vector
from nukes_lab._plots.scenes import Scene, as_svg
from nukes_lab._widgets.scripted import CONNECTION, Scripted, script
from nukes_lab._widgets.style import STYLE

# A map wider than this many units scrolls, at so many pixels to a unit, and does not shrink.
_ROOMY, _LEAST_PIXELS = 36, 30
_HERE = Path(__file__)


class Touch(NamedTuple):
    """Where a click or a drag ended, and the territory that was `dragged`, if it was a drag."""

    territory: str | None
    at: complex
    dragged: str | None = None


class MapView(Scripted):
    """Calls `touched(touch)`, and the function in `keys` for a key."""

    _esm = script(CONNECTION, _HERE.with_suffix(".js"))
    _css = STYLE + _HERE.with_suffix(".css").read_text(encoding="utf-8")
    picture = traitlets.Dict({"box": "0 0 1 1", "marks": "", "cells": [], "keys": []}).tag(
        sync=True
    )

    def __init__(
        self, touched: Callable[[Touch], object], keys: Mapping[str, Callable[[], object]]
    ) -> None:
        super().__init__()
        self._touched, self._shortcuts, self._drawing = touched, keys, threading.RLock()
        self._scene, self._answers = Scene([], (0, 0, 1, 1)), 0
        self._at: Mapping[str, complex] = {}
        self.on_msg(self._heard)

    def show(self, drawn: Scene, at: Mapping[str, complex], drags: str = "") -> None:
        """A drag is echoed as a "line" or as an "outline", if `drags` says so."""
        width = drawn.box[2] - drawn.box[0]
        cells = [
            {"name": name, "label": shown(name), "x": 100 * point.real, "y": 100 * point.imag}
            for name, point in at.items()
        ]
        with self._drawing:
            (self.add_class if width > _ROOMY else self.remove_class)("nl-roomy")
            self._scene, self._at = drawn, at
            self.picture = {
                "box": vector.view_box(drawn.box),
                "marks": vector.drawn(drawn.marks),
                "cells": cells,
                "least": round(width * _LEAST_PIXELS) * (width > _ROOMY),
                "drags": drags,
                "keys": list(self._shortcuts),
            }

    def still(self) -> str:
        return as_svg(self._scene, "A map of Risk")

    def _heard(self, _: object, message: dict[str, Any], buffers: object) -> None:
        before = self.picture
        try:
            if "key" in message:
                self._shortcuts[message["key"]]()
            # A slow page may still show a territory that has gone.
            elif {message["territory"], message["dragged"]} <= {None, *self._at}:
                at = complex(message["x"], message["y"])
                self._touched(Touch(message["territory"], at, message["dragged"]))
        finally:
            # The browser waits for an answer, whatever became of its message.
            with self._drawing:
                if self.picture == before:
                    self._answers += 1
                    self.picture = self.picture | {"answers": self._answers}
