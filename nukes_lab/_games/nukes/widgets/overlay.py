"""Analyses drawn over the editor's board. A thread works them out, so painting never waits."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._games.nukes.analyses.exposure import exposure
from nukes_lab._games.nukes.analyses.marches import UNITS
from nukes_lab._games.nukes.analyses.reachability import reachability
from nukes_lab._games.nukes.board.hexes import Region, label
from nukes_lab._games.nukes.board.layout import Layout
from nukes_lab._games.nukes.drawing import editing
from nukes_lab._games.nukes.drawing.scene import Mark
from nukes_lab._widgets import parts

_REACH, _RACE, _EXPOSURE = "reach of ", "who gets there first", "exposure of home "
_CHOICES = [
    "none",
    *(_REACH + unit for unit in UNITS),
    _RACE,
]


class Overlay:
    def __init__(
        self, editor: Any, redraw: Callable[[], None], wants_origin: Callable[[], None]
    ) -> None:
        self._editor, self._redraw, self._wants_origin = editor, redraw, wants_origin
        self._origin: Region | None = None
        self._wanted: tuple[Any, ...] = ()
        self._found: tuple[tuple[Any, ...], list[Mark]] = ((), [])
        self._thread, self._offering = ThreadPoolExecutor(1), False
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
            marks, lines = _analysed(*wanted)
            caption = parts.bullets(lines)
        except InputError as error:
            marks, caption = [], parts.note(error, "bad")
        if wanted is self._wanted:
            self._found = (wanted, marks)
            self._redraw()
            self.caption.value = caption


def _analysed(layout: Layout, choice: str, origin: Region | None) -> tuple[list[Mark], list[str]]:
    if choice == _RACE:
        reach = reachability(layout)
        key = "A coin has the turn of the first arrival, and that seat's colour; white is a tie."
        return editing.race_coins(reach), [key, *reach.findings]
    if choice.startswith(_REACH):
        start = origin if origin in layout.tiles else next(iter(layout.homes), None)
        unit, reach = choice.removeprefix(_REACH), reachability(layout, start=start)
        key = f"The fewest turns for {unit} from {label(reach.starts[0])}; Origin moves that."
        return editing.reach_coins(reach, unit), [key]
    seat, exposed = int(choice.removeprefix(_EXPOSURE)), exposure(layout, progress=False)
    key = "One move away: I infantry, A artillery, F airborne, N nuke. Arrows: the fastest attack."
    return editing.exposure_coins(exposed, seat), [exposed.findings[seat], key]
