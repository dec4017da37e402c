"""A row of buttons that changes with the position."""

import threading
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import traitlets

from nukes_lab._widgets.scripted import Scripted, script


class Choices(Scripted):
    """Each offer is a round, and a click on an earlier round's button does nothing."""

    _esm = script(Path(__file__).with_suffix(".js"))
    offer = traitlets.Dict({"labels": [], "round": 0, "answered": 0}).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._actions: list[Callable[[], object]] = []
        self._offering = threading.RLock()
        self.on_msg(lambda _, message, buffers: self.press(message["round"], message["place"]))

    def show(self, buttons: Iterable[tuple[str, Callable[[], object]]]) -> None:
        buttons = list(buttons)
        with self._offering:
            self._actions = [action for _, action in buttons]
            self._update(labels=[label for label, _ in buttons], round=self.offer["round"] + 1)

    def press(self, offered: int, place: int) -> None:
        with self._offering:
            action = self._actions[place] if offered == self.offer["round"] else None
        try:
            if action:
                action()
        finally:
            with self._offering:
                self._update(answered=self.offer["answered"] + 1)

    def _update(self, **entries: Any) -> None:
        self.offer = self.offer | entries
