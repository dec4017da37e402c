"""The scenario editor."""

import functools
import threading
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._games.steampunk.drawing.scene import scene
from nukes_lab._games.steampunk.opening import steampunk_setup
from nukes_lab._games.steampunk.scenario import editing
from nukes_lab._games.steampunk.scenario.board import Board
from nukes_lab._games.steampunk.scenario.hexes import Hex
from nukes_lab._games.steampunk.scenario.scenario import Scenario
from nukes_lab._games.steampunk.scenario.symmetry import twins_for_painting
from nukes_lab._games.steampunk.scenario.terrain import TERRAINS
from nukes_lab._games.steampunk.setup import SteampunkSetup
from nukes_lab._games.steampunk.widgets.army_panel import ArmyPanel
from nukes_lab._games.steampunk.widgets.board_view import BoardView
from nukes_lab._games.steampunk.widgets.figure_panel import FigurePanel
from nukes_lab._games.steampunk.widgets.file_panel import FilePanel
from nukes_lab._games.steampunk.widgets.overlay_panel import OverlayPanel
from nukes_lab._games.steampunk.widgets.panel import Change, Panel
from nukes_lab._games.steampunk.widgets.steps import Step, Steps
from nukes_lab._widgets import parts
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, note, row

_HOMES = {"Blue home": 0, "Orange home": 1, "No home": None}
_LOOK, _ADD, _REMOVE = "Look", "Add hex", "Remove hex"
_HINTS = {
    **{kind: f"Click or drag to paint {kind}." for kind in TERRAINS},
    **dict.fromkeys(_HOMES, "Click or drag to say where each army may be placed."),
    _ADD: "Click an outline beside the board.",
    _REMOVE: "Click a hex to take it off the board.",
    _LOOK: "Click the hex to look from.",
}
_MOST_SHOWN = 8


class Editor(parts.Shown, Kept):
    """Edits a scenario's terrain, armies and figures, with Undo. `setup` is the work so far."""

    def __init__(self, source: Any = "steampunk-foundry-and-grove", *, seed: int = 0) -> None:
        self._steps, self._watchers = Steps(Step(steampunk_setup(source))), []
        # The drag that made the latest step, all of which Undo takes back at once.
        self._tool, self._stroke = "forest", ""
        # An overlay's thread shows things too, and what it sets is not a person's choice.
        self._changing, self._shower = threading.RLock(), 0
        self._twins: Mapping[Hex, Hex] = {}
        undo, redo = (functools.partial(self._travel, way) for way in ("undo", "redo"))
        self._view = BoardView(self._touch, {"ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo})
        self._tools = {name: button(name, functools.partial(self._use, name)) for name in _HINTS}
        for kind in TERRAINS:
            parts.styled(self._tools[kind], "nl-ground", f"nl-ground-{kind}")
        self._undo, self._redo = button("Undo", undo), button("Redo", redo)
        self._top, self._hint = Panel(self), w.HTML()
        self._both = self._top._on(w.Checkbox(description="Paint both sides", indent=False))
        self._name = self._top._text("Scenario", lambda text: self.scenario.replace(name=text))
        self._check = parts.styled(w.HTML(), "nl-check")
        self._armies, self._figures = ArmyPanel(self), FigurePanel(self)
        self._overlay, self._files = OverlayPanel(self), FilePanel(self, checked_seed(seed))
        self._panels = (self._armies, self._figures, self._overlay, self._files)
        self._more = w.Accordion(
            [self._figures.widget, self._files.widget], titles=["Change figures", "Open and save"]
        )
        self.widget = parts.stack(self._laid_out(), self._more, name="nl-scenario-editor")
        self._refresh()

    def _laid_out(self) -> w.Widget:
        tools = list(self._tools.values())
        left = [row(*tools[: len(TERRAINS)]), row(*tools[len(TERRAINS) :])]
        left += [row(self._undo, self._redo, self._both), self._view, self._hint]
        right = [row(parts.styled(self._name, "nl-long")), self._armies.widget, self._check]
        return parts.columns([*left, self._top.message], [*right, self._overlay.widget])

    @property
    def setup(self) -> SteampunkSetup:
        return self._steps.now.setup

    @setup.setter
    def setup(self, source: Any) -> None:
        scenario = steampunk_setup(source).scenario
        self._attempt(lambda: scenario)

    @property
    def scenario(self) -> Scenario:
        return self.setup.scenario

    def _attempt(self, change: Change, message: Any = None, stroke: str = "") -> None:
        """Take a step, or say why not. The controls then show the scenario as it is."""
        for panel in (self._top, *self._panels):
            panel.message.value = ""
        try:
            if (made := change()) is not None and made != self.scenario:
                if stroke and stroke == self._stroke:
                    self._steps.now = Step(SteampunkSetup(made))
                else:
                    self._steps.take(Step(SteampunkSetup(made)))
                self._stroke = stroke
        except InputError as error:
            (message or self._top.message).value = note(error, "bad")
        self._refresh()

    def _travel(self, way: str) -> None:
        self._stroke = ""
        self._attempt(getattr(self._steps, way))

    def _use(self, tool: str) -> None:
        self._tool = tool
        if tool == _LOOK:
            self._overlay.begin()
        self._attempt(lambda: None)

    def _look(self) -> None:
        self._tool = _LOOK

    def _touch(self, at: Hex, stroke: str) -> None:
        if self._tool == _LOOK:
            self._attempt(lambda: self._overlay.look_from(at))
        else:
            self._attempt(lambda: self.scenario.replace(board=self._painted(at)), stroke=stroke)

    def _painted(self, at: Hex) -> Board:
        board, twin = self.scenario.board, self._twins.get(at, at)
        if self._tool == _ADD:
            return board if at in board.terrain else editing.with_terrain(board, [at], "clear")
        # A slow page may still show a hex that has gone.
        if at not in board.terrain:
            return board
        if self._tool == _REMOVE:
            return editing.without_hexes(board, [at, twin])
        if self._tool in _HOMES:
            seat = _HOMES[self._tool]
            return editing.with_homes(board, {twin: None if seat is None else 1 - seat, at: seat})
        return editing.with_terrain(board, [at, twin], self._tool)

    def _refresh(self) -> None:
        with self._changing:
            self._shower = threading.get_ident()
            try:
                self._show()
            finally:
                self._shower = 0
        self._tell()

    @property
    def _is_showing(self) -> bool:
        return self._shower == threading.get_ident()

    def _show(self) -> None:
        scenario, board, check = self.scenario, self.scenario.board, self.scenario.validate()
        for panel in self._panels:
            panel.show()
        symmetry, twins = twins_for_painting(board)
        self._both.disabled, self._twins = not twins, twins if self._both.value else {}
        self._both.description = (
            f"Paint both sides ({symmetry or 'the outline is not symmetrical'})"
        )
        overlay, position = self._overlay.laid_over
        overlay = replace(overlay, faulty={at for one in check.problems for at in one.regions})
        spare = editing.rim(board) if self._tool == _ADD else set()
        self._view.show(
            scene(scenario, position, overlay, spare=spare),
            {**board.terrain, **dict.fromkeys(sorted(spare), "")},
            brush=self._tool if self._tool in TERRAINS else None,
            twins=self._twins,
            # The picture moves as its outline changes, so a drag would stray.
            drags=self._tool not in (_LOOK, _ADD, _REMOVE),
        )
        parts.choose(self._tools, self._tool)
        self._hint.value, self._name.value = parts.faint(_HINTS[self._tool]), scenario.name
        self._undo.disabled, self._redo.disabled = not self._steps.past, not self._steps.future
        said = [note(fault, "bad") for fault in check.problems]
        said += [note(warning, "doubt") for warning in check.warnings]
        more = parts.faint(f"And {len(said) - _MOST_SHOWN} more.") * (len(said) > _MOST_SHOWN)
        self._check.value = note("Legal." * check.ok, "good") + "".join(said[:_MOST_SHOWN]) + more

    def _saved(self) -> dict[str, Any]:
        return self._steps.saved()

    def _restore(self, saved: Mapping[str, Any]) -> None:
        self._steps, self._stroke = Steps.restored(saved), ""
        self._refresh()

    def _still(self) -> str:
        return self._view.still()
