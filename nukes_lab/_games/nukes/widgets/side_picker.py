"""Choosing the open sides of the river that is laid next."""

import functools
from collections.abc import Callable

import ipywidgets as w

from nukes_lab._games.nukes.board.biomes import as_biome
from nukes_lab._games.nukes.board.rivers import SIDES, river, sides_of
from nukes_lab._widgets.parts import button, row

_ARROWS = "\u2192\u2198\u2199\u2190\u2196\u2197"


class SidePicker:
    def __init__(self, changed: Callable[[], object]) -> None:
        self._open, self._changed = [0, 3], changed
        self._buttons = [
            button(f"{arrow} {name}", functools.partial(self._toggle, side))
            for side, (arrow, name) in enumerate(zip(_ARROWS, SIDES, strict=True))
        ]
        self.widget = row(w.Label("Open sides"), *self._buttons)
        self._show()

    @property
    def tile(self) -> str:
        return river(self._open)

    @tile.setter
    def tile(self, tile: str) -> None:
        self._open = list(sides_of(as_biome(tile))) or self._open
        self._show()

    def _toggle(self, side: int) -> None:
        if side not in self._open:
            self._open.append(side)
        elif len(self._open) > 2:
            self._open.remove(side)
        self._show()
        self._changed()

    def _show(self) -> None:
        for side, one in enumerate(self._buttons):
            (one.add_class if side in self._open else one.remove_class)("nl-chosen")
            one.tooltip = "A river has two open sides or more: open another before closing one"
