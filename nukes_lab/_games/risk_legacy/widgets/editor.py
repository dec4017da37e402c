"""The map editor."""

import functools
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as w

from nukes_lab._core.errors import InputError, checked_seed
from nukes_lab._games.risk_legacy.analyses.opening import risk_setup
from nukes_lab._games.risk_legacy.board import editing
from nukes_lab._games.risk_legacy.board.board import Board
from nukes_lab._games.risk_legacy.board.editing import LAND, ONE_WAY, SEA
from nukes_lab._games.risk_legacy.drawing.plan import HALF
from nukes_lab._games.risk_legacy.drawing.scene import Overlay, scene
from nukes_lab._games.risk_legacy.setup import RiskSetup
from nukes_lab._games.risk_legacy.widgets.file_box import FileBox
from nukes_lab._games.risk_legacy.widgets.forms import Forms
from nukes_lab._games.risk_legacy.widgets.map_view import MapView, Touch
from nukes_lab._games.risk_legacy.widgets.steps import Step, Steps
from nukes_lab._widgets import parts
from nukes_lab._widgets.kept import Kept
from nukes_lab._widgets.parts import button, note, row

_JOIN = "Drag from one territory to another, or click one and then the other. Again removes it."
_TOOLS = {
    "Choose": "Click a territory to change it in the fields, or drag it to move it.",
    "Add": "Click an empty place. The new territory joins the continent that is chosen.",
    "Border": _JOIN,
    "Sea border": _JOIN,
    "One way": _JOIN,
    "Group": "Click territories to put them in the continent that is chosen.",
    "Remove": "Click a territory to remove it, with its borders and marks.",
}
_BORDERS = {"Border": LAND, "Sea border": SEA, "One way": ONE_WAY}
# Empty room round the map, and the least size of the sheet, in which to add territories.
_SPARE, _SHEET = 1.2, complex(24, 13)


class Editor(parts.Shown, Kept):
    """Edits a map of Risk and its marks, with Undo. `setup` is the work as it stands."""

    def __init__(self, source: Any = "risk-world", *, seed: int = 0) -> None:
        self._steps, self._watchers = Steps(Step(risk_setup(source))), []
        self._tool, self._territory, self._continent = "Choose", "", ""
        # The first end of a border that is being drawn by clicks.
        self._pending: str | None = None
        undo, redo = (functools.partial(self._travel, way) for way in ("undo", "redo"))
        self._view = MapView(self._touch, {"ctrl+z": undo, "ctrl+y": redo, "ctrl+shift+z": redo})
        self._tools = {name: button(name, functools.partial(self._use, name)) for name in _TOOLS}
        self._undo, self._redo = button("Undo", undo), button("Redo", redo)
        self._two_way = button("Make them two-way", lambda: self._attempt(self.board.two_way))
        self._message, self._hint = parts.Message(), w.HTML()
        self._check, self._forms = parts.styled(w.HTML(), "nl-check"), Forms(self)
        self._files = FileBox(lambda: self.setup, self._open, checked_seed(seed))
        name = self._forms._text("Map", lambda: self.setup.name, lambda t: self.setup.renamed(t))
        left = [row(*self._tools.values(), self._undo, self._redo), self._hint, self._view]
        right = [row(name), self._forms.territory, self._forms.continent, self._message]
        self._more = w.Accordion(
            [self._files.widget, self._forms.campaign], titles=["Open and save", "Your campaign"]
        )
        top = parts.columns(left, [*right, self._check, row(self._two_way)])
        self.widget = parts.stack(top, self._more, name="nl-map-editor")
        self._refresh()

    @property
    def setup(self) -> RiskSetup:
        return self._steps.now.setup

    @setup.setter
    def setup(self, source: Any) -> None:
        self._open(risk_setup(source))

    @property
    def board(self) -> Board:
        return self.setup.board

    def _open(self, setup: RiskSetup) -> None:
        self._attempt(lambda: Step(setup))

    def _attempt(self, change: Callable[[], Board | RiskSetup | Step | None]) -> None:
        """Take a step, or say why not. The fields then show the board as it is."""
        self._message.value, chosen = "", (self._territory, self._continent)
        try:
            made = change()
            made = self.setup.with_board(made) if isinstance(made, Board) else made
            made = self._steps.now._replace(setup=made) if isinstance(made, RiskSetup) else made
            if made is not None:
                self._steps.take(made)
        except InputError as error:
            self._message.value, (self._territory, self._continent) = note(error, "bad"), chosen
        self._refresh()

    def _travel(self, way: str) -> None:
        self._pending = None
        self._attempt(getattr(self._steps, way))

    def _use(self, tool: str) -> None:
        self._tool, self._pending = tool, None
        self._attempt(lambda: None)

    def _touch(self, touch: Touch) -> None:
        self._attempt(lambda: self._touched(touch))

    def _touched(self, touch: Touch) -> Board | Step | None:
        (territory, at, dragged), board, now = touch, self.board, self._steps.now
        if self._tool in _BORDERS:
            return self._join(dragged or self._pending, territory)
        if dragged or (self._tool == "Add" and not territory):
            name = self._territory = dragged or editing.unused_name("Territory", board.territories)
            gaps = (point - at for other, point in now.plan.at.items() if other != name)
            if any(abs(gap.real) < 2 * HALF.real and abs(gap.imag) < 2 * HALF.imag for gap in gaps):
                raise InputError("It would cover another territory there.")
            self._continent = board.continent_of.get(name, self._continent)
            return now.placed(
                board if dragged else editing.in_continent(board, name, self._continent), {name: at}
            )
        if territory is None:
            return None
        self._territory = territory
        if self._tool == "Group":
            return editing.in_continent(board, territory, self._continent)
        if self._tool == "Remove":
            return now.placed(editing.without_territory(board, territory), {})
        self._continent = board.continent_of[territory]
        return None

    def _join(self, start: str | None, end: str | None) -> Board | Step | None:
        self._pending = None if start else end
        if not start or not end or start == end:
            return None
        kind, board = _BORDERS[self._tool], self.board
        is_there = editing.border_between(board, start, end) == kind
        joined = editing.with_border(board, start, end, None if is_there else kind)
        # A map without positions is laid out by its borders, and would jump.
        is_fixed = len(board.positions) == len(board.territories)
        return joined if is_fixed else self._steps.now.placed(joined, {})

    def _refresh(self) -> None:
        board, plan, check = self.board, self._steps.now.plan, self.setup.validate()
        if self._territory not in board.continent_of:
            self._territory = board.territories[0]
        if self._continent not in board.continents:
            self._continent = board.continent_of[self._territory]
        if self._pending not in board.continent_of:
            self._pending = None
        left, top, right, bottom = plan.box
        wider = max(_SPARE, (_SHEET.real - right + left) / 2)
        taller = max(_SPARE, (_SHEET.imag - bottom + top) / 2)
        plan = plan._replace(box=(left - wider, top - taller, right + wider, bottom + taller))
        is_joining = self._tool in _BORDERS
        chosen = [self._pending or ""] if is_joining else [self._territory]
        drags = "line" if is_joining else "outline" * (self._tool in ("Choose", "Add"))
        self._view.show(scene(board, Overlay(outlined=chosen), plan), plan.at, drags)
        self._forms.fill()
        parts.choose(self._tools, self._tool)
        self._hint.value = parts.faint(_TOOLS[self._tool])
        self._undo.disabled, self._redo.disabled = not self._steps.past, not self._steps.future
        self._check.value = (
            note("Legal." * check.ok, "good")
            + "".join(note(problem, "bad") for problem in check.problems)
            + "".join(note(warning, "doubt") for warning in check.warnings)
        )
        parts.reveal(self._two_way, board.only_one_way)
        self._tell()

    def _saved(self) -> dict[str, Any]:
        return self._steps.saved()

    def _restore(self, saved: Mapping[str, Any]) -> None:
        self._steps = Steps.restored(saved)
        self._refresh()

    def _still(self) -> str:
        return self._view.still()
