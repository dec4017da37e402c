"""Choosing what is laid over the editor's board."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError
from nukes_lab._games.steampunk.drawing.scene import Overlay
from nukes_lab._games.steampunk.scenario.fields import shown
from nukes_lab._games.steampunk.scenario.hexes import DIRECTIONS, Hex
from nukes_lab._games.steampunk.widgets import overlays
from nukes_lab._games.steampunk.widgets.overlays import Finding, Stance
from nukes_lab._games.steampunk.widgets.panel import Panel, offer
from nukes_lab._widgets import parts
from nukes_lab._widgets.parts import dropdown, note, row

NOTHING, SIGHT = "nothing", "what a hex sees"
REACH, HITS = "where the chosen unit can go", "what the chosen unit can hit"
_LAYERS = [("the ground", False), ("the air", True)]
_MOST_TURNS = 6


class OverlayPanel(Panel):
    """`laid_over` is the overlay, and the position that goes with it."""

    def __init__(self, editor: Any) -> None:
        super().__init__(editor)
        self.laid_over: tuple[Overlay, dict[str, Any]] = Overlay(), {}
        self._at: Hex | None = None
        # The first overlay of each kind may compile the rules, and so is made in the background.
        self._job, self._ready, self._seat = parts.Job(self._compiled), {NOTHING}, None
        self._kind = self._on(dropdown("Show", [NOTHING, SIGHT, REACH, HITS]), self._turned_to)
        self._from, self._to = (self._on(dropdown(text, _LAYERS)) for text in ("from", "of"))
        self._facing, self._speed = (
            self._on(dropdown("facing", DIRECTIONS)),
            self._on(dropdown("at speed", [])),
        )
        self._turns = self._on(dropdown("in turns", range(1, _MOST_TURNS + 1), value=3))
        self._weapon, self._target = (
            self._on(dropdown("with", [])),
            self._on(dropdown("Target", [])),
        )
        self._its_speed = self._on(dropdown("at", []))
        self._controls = {
            NOTHING: [],
            SIGHT: [self._from, self._to],
            REACH: [self._facing, self._speed, self._turns],
            HITS: [self._facing, self._speed, self._weapon, self._target, self._its_speed],
        }
        self._row, self._words = row(), w.HTML()
        self.widget = parts.stack(self._row, self._job.message, self._words)

    def begin(self) -> None:
        if self._kind.value == NOTHING:
            self._kind.value = SIGHT

    def look_from(self, at: Hex) -> None:
        self._at = at

    def _turned_to(self, kind: str) -> None:
        if kind != NOTHING:
            self._editor._look()

    def _compiled(self) -> None:
        if not self._job.running:
            self._editor._refresh()

    def show(self) -> None:
        kind = self._kind.value
        self._row.children = [self._kind, *self._controls[kind]]
        self.laid_over, self._words.value = (Overlay(), {}), ""
        if kind == NOTHING:
            return
        try:
            find, position = self._question(kind)
            if kind in self._ready:
                found = find()
                self.laid_over, self._words.value = (found.overlay, position), note(found.words)
            elif not self._job.running:
                self._job.start(functools.partial(self._warm, kind, find))
        except InputError as error:
            self._words.value = note(error, "doubt")

    def _warm(self, kind: str, find: Callable[[], Finding]) -> None:
        # A mistake is said when it is asked again.
        try:
            with contextlib.suppress(InputError):
                find()
        finally:
            self._ready.add(kind)

    def _question(self, kind: str) -> tuple[Callable[[], Finding], dict[str, Any]]:
        scenario, seat, unit = (
            self._scenario,
            self._editor._armies.seat,
            self._editor._armies.chosen,
        )
        at = (
            self._at
            if self._at and self._at in scenario.board.terrain
            else scenario.board.middle(seat)
        )
        if kind == SIGHT:
            layers = (self._from.value, self._to.value)
            return functools.partial(overlays.sight, scenario, at, layers), {}
        if unit is None:
            raise InputError("This army has no units: add one first.")
        if self._seat != seat:
            self._seat, self._facing.value = seat, scenario.board.ahead(seat)
        stance = Stance(unit, at, self._facing.value, self._offer_speeds(self._speed, unit))
        if kind == REACH:
            find = functools.partial(overlays.reach, scenario, stance, self._turns.value)
            return find, {"units": stance.units}
        guns = ((shown(gun.name), gun.name) for gun in scenario.units[unit].guns)
        weapon, enemies = (
            offer(self._weapon, [("any weapon", ""), *guns]),
            scenario.armies[1 - seat].units,
        )
        target = offer(self._target, ((f"{n}: {shown(u.type)}", n) for n, u in enemies.items()))
        if target is None:
            raise InputError("The other army has no units to aim at: add one first.")
        speed = self._offer_speeds(self._its_speed, target)
        find = functools.partial(overlays.hits, scenario, stance, target, speed, weapon)
        return find, {"units": stance.units}

    def _offer_speeds(self, choice: w.Dropdown, unit: str) -> str:
        lists = self._scenario.units[unit].movement
        return offer(choice, ((shown(speed), speed) for speed in lists if lists[speed]))
