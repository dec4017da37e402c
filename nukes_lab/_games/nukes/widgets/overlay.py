"""Analyses drawn over the editor's board. A thread works them out, so painting never waits."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from html import escape
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._core.marks import Mark
from nukes_lab._games.nukes.analyses.exposure import exposure
from nukes_lab._games.nukes.analyses.marches import UNITS
from nukes_lab._games.nukes.analyses.reachability import reachability
from nukes_lab._games.nukes.board.hexes import CENTRE, Region
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import scene
from nukes_lab._games.nukes.drawing.keys import Keyed, exposure_overlay, race_overlay, reach_overlay
from nukes_lab._plots.vector import picture
from nukes_lab._widgets import parts

_REACH, _RACE, _EXPOSURE = "reach of ", "who gets there first", "exposure of home "
_CHOICES = [
    "none",
    *(_REACH + unit for unit in UNITS),
    _RACE,
]
_SAMPLE_TILE = "#d9dce1"


class Overlay:
    def __init__(
        self, editor: Any, redraw: Callable[[], None], wants_origin: Callable[[], None]
    ) -> None:
        self._editor, self._redraw, self._wants_origin = editor, redraw, wants_origin
        self._origin: Region | None = None
        self._wanted: tuple[Any, ...] = ()
        self._found: tuple[tuple[Any, ...], list[Mark]] = ((), [])
        self._thread, self._offering = ThreadPoolExecutor(1), False
        self._captioning = threading.Lock()
        self.choice, self.caption = parts.dropdown("Overlay", _CHOICES, self._chosen), w.HTML()

    @property
    def marks(self) -> list[Mark]:
        wanted, marks = self._found
        return marks if wanted == self._wanted else []

    def start_from(self, region: Region) -> None:
        self._origin = region
        if not self.choice.value.startswith(_REACH):
            self.choice.value = _CHOICES[1]

    def follow(self) -> None:
        homes = (f"{_EXPOSURE}{seat}" for seat in range(self._editor.layout.seats))
        self._offering = True
        parts.offer(self.choice, [*_CHOICES, *homes])
        self._offering = False
        wanted = (self._editor.layout, self.choice.value, self._origin)
        if wanted != self._wanted:
            with self._captioning:
                self._wanted, hidden = wanted, self.choice.value == "none"
                self.caption.value = "" if hidden else parts.faint("Working out the overlay...")
            if not hidden:
                self._thread.submit(self._work_out, wanted)

    def _chosen(self) -> None:
        if self._offering:
            return
        if self.choice.value.startswith(_REACH):
            self._wants_origin()
        self.follow()
        self._redraw()

    def _work_out(self, wanted: tuple[Any, ...]) -> None:
        if wanted is not self._wanted:
            return
        try:
            found = _analysed(*wanted)
            marks, caption = found.marks, _caption(found)
        except Exception as error:
            # A thread's traceback would go where nobody looks.
            words = error if isinstance(error, InputError) else repr(error)
            marks, caption = [], parts.note(words, "bad")
        if wanted is self._wanted:
            self._found = (wanted, marks)
            self._redraw()
        with self._captioning:
            if wanted is self._wanted:
                self.caption.value = caption


def _analysed(layout: Layout, choice: str, origin: Region | None) -> Keyed:
    if choice == _RACE:
        return race_overlay(reachability(layout))
    if choice.startswith(_REACH):
        start = origin if origin in layout.tiles else next(iter(layout.homes), None)
        return reach_overlay(reachability(layout, start=start), choice.removeprefix(_REACH))
    return exposure_overlay(exposure(layout, progress=False), int(choice.removeprefix(_EXPOSURE)))


def _caption(found: Keyed) -> str:
    def sample(marks: list[Mark]) -> str:
        return picture([scene.hexagon(CENTRE, _SAMPLE_TILE), *marks], (-1, -1, 1, 1), "A sample")

    key = "".join(f"{sample(marks)}<span>{escape(words)}</span>" for marks, words in found.key)
    return (
        parts.bullets(found.findings) * bool(found.findings)
        + f'<div class="nl-key">{key}</div>'
        + parts.faint(" ".join(found.assumptions))
    )
