"""The editor's board and its check, for a cell further down a notebook."""

from typing import Any

import ipywidgets as w

from nukes_lab._games.nukes.drawing.svg import board_svg
from nukes_lab._widgets import parts


class Preview(parts.Shown):
    def __init__(self, editor: Any) -> None:
        self._editor = editor
        self._picture = parts.styled(w.HTML(layout={"flex": "none"}), "nl-thumb")
        self._words = w.HTML(layout={"flex": "1"})
        card = parts.styled(w.HBox([self._picture, self._words]), "nl-card")
        self.widget = parts.stack(card, name="nl-preview")

    def _repr_mimebundle_(self, **options: object) -> dict[str, Any]:
        # Until it is shown, no stroke need wait for a second picture.
        if self._follow not in self._editor._watchers:
            self._editor._watchers.append(self._follow)
            self._follow()
        return super()._repr_mimebundle_(**options)

    def _follow(self) -> None:
        self._picture.value = self._still()
        name = self._editor.layout.name or "The board"
        self._words.value = parts.title(name) + self._editor._verdict()

    def _still(self) -> str:
        return board_svg(self._editor.layout)
