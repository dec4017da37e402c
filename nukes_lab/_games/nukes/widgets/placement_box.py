"""Typing the board's placement rules."""

from typing import Any

import ipywidgets as w

from nukes_lab._core.wording import listed
from nukes_lab._games.nukes.board.layout import placement_lines
from nukes_lab._games.nukes.board.placement import UNREADABLE, name_of
from nukes_lab._games.nukes.board.placement_reading import EXAMPLES
from nukes_lab._widgets import parts

_FEWEST_ROWS, _MOST_ROWS = 2, 6


class PlacementBox:
    """The rules are part of the editor's layout, so Undo, Save and the autosave keep them."""

    def __init__(self, editor: Any) -> None:
        self._editor, self._shown = editor, tuple[str, ...]()
        self._refusal, self._notes = parts.Message(), w.HTML()
        self.text = w.Textarea(
            description="Placement",
            rows=_FEWEST_ROWS,
            placeholder=f"Your own rules, one a line, such as\n{EXAMPLES[0]}",
            tooltip="Generate, Make legal and Improve obey these rules",
            layout={"width": "98%"},
        )
        self.text.observe(lambda _: self._refusal.guard(self._typed)(), "value")
        self.widget = parts.styled(w.VBox([self.text, self._refusal, self._notes]), "nl-placement")
        editor._watchers.append(self._follow)

    def _typed(self) -> None:
        self.text.rows = min(max(self.text.value.count("\n") + 1, _FEWEST_ROWS), _MOST_ROWS)
        self._shown = placement_lines(self.text.value)
        if self._shown != self._editor.layout.placement:
            self._editor._edit(self._editor.layout.replace(placement=self._shown), "placement")

    def _follow(self) -> None:
        editor = self._editor
        # What is being typed keeps its own spaces and empty lines.
        if editor.layout.placement != self._shown:
            self.text.value = "\n".join(editor.layout.placement)
        errors = [fault for fault in editor._validation.problems if fault.code == UNREADABLE]
        names = listed(map(name_of, editor._bench.functions))
        self._notes.value = "".join(parts.note(error, "bad") for error in errors) + (
            parts.faint(f"From Python, and not saved with the board: {names}.") if names else ""
        )
        self.text.layout.border_left = "4px solid #e5345f" if errors else None
